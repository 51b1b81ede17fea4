"""Finding the records in a note: the whole note, or its sections."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

from rules.base.refusal import Refusal
from rules.base.text import name_key
from saves.imports.headers import Headers, RecordSigns, header_key
from saves.sheets.records import plain_value, property_parts, text_parts
from saves.sheets.sheet import MAX_NOTE_LINES, Part, Row, Sheet, too_many_lines
from saves.sheets.yaml_text import FRONT_MATTER, yaml_documents

_TAG_KEYS = {"type", "tag", "category", "kind", "notetype", "cssclas", "cssclasse"}
_HEADING = re.compile(r"[> ]*+(#{1,6})[ \xa0]+(.+)")
_BOLD_START = re.compile(r"[> ]*+(?:[-*+] |[0-9]+\. )?(?:\*\*|__)([^*_\n]{2,60}+)(?:\*\*|__)(.*)")
_LIST_ITEM = re.compile(r"(?:[-*+]|[0-9]+\.) (.{1,80}?)(?:(?::\**| [-–—]) (.*))?")
_NAME_LINE = re.compile(r'(?i)[> ]*+["*]*name["*]*::?\** +(.+)')
# Headings that divide one record's text, or a book's, and so name no record.
_SUBHEADING = re.compile(
    r"(?:\w+ )?(?:action|stat|statistic|abilitie|attack|trait|note|feature|skill|spell|variant|hook|table)"
    r"|stat ?block|description|appearance|behaviou?r|lore|ecology|habitat|diet|tactic|combat|loot|treasure"
    r"|reaction|attribute|defen[cs]e|offen[cs]e|weaknesse|special|lair|rarity|encounter|history|background"
    r"|overview|summary|intro(?:duction)?|(?:table of )?content|index|credit|licen[cs]e|reference|source"
    r"|see also|related|personality|relationship|secret|(?:how to|using|reading|about) .*|.?"
)
_LIST_TITLE = re.compile(r"(?i)[^\Wsui]s\b|bestiar|menagerie|fauna|wildlife|gazetteer|people|folk|\blist\b")


class SectionStart(NamedTuple):
    """A line that may start a record."""

    line: int  # from 0
    level: int  # a heading's; 7 for any other line
    title: str
    rest: str = ""  # what follows the title on its line


class MarkdownNote:
    """A Markdown or plain text file, with its front matter apart."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        if len(self.lines) > MAX_NOTE_LINES:
            raise too_many_lines()
        self.properties: tuple[Part, ...] = ()
        self.first = 0  # the index of the first line below the front matter
        if front := FRONT_MATTER.match(text):
            self.is_template = bool(re.search(r"<%|\{\{", front[1]))
            values = [] if self.is_template else yaml_documents(front[1], "Its front matter", 2)
            if all(isinstance(value, dict | None) for value in values):
                self.properties = property_parts(values[0] or {}) if values else ()
                self.first = front[0].rstrip("\n").count("\n") + 1
        else:
            self.is_template = bool(re.search(r"(?im)^\W*(?:name: *)?\W?(?:<%|\{\{ ?title)", text))
        self._values = {part.key.lower(): part.value for part in self.properties}

    def value(self, *keys: str) -> str:
        """Return the first of these properties that the note has."""
        return next((self._values[key] for key in keys if key in self._values), "")

    def text(self, start: int, end: int) -> str:
        return "\n".join(self.lines[start:end]) + "\n"

    def _stands_alone(self, index: int) -> bool:
        is_short = index >= self.first and re.fullmatch(r"\w.{0,60}", self.lines[index])
        return bool(is_short and (index == self.first or not self.lines[index - 1]))

    @cached_property
    def headings(self) -> list[SectionStart]:
        """Return the headings that are outside code and comments."""
        found, closing = [], ""
        for index in range(self.first, len(self.lines)):
            line = self.lines[index]
            if closing:
                closing = "" if closing in line else closing
            elif opening := re.match(r"[> ]*+(```|~~~|%%|<!--)", line):
                closing = opening[1].replace("<!--", "-->")
                closing = "" if closing in line[opening.end() :].lstrip("`") else closing
            elif heading := _HEADING.match(line):
                found.append(SectionStart(index, len(heading[1]), heading[2][:300]))
            elif re.fullmatch(r"={3,}|-{4,}", line) and self._stands_alone(index - 1):
                found.append(SectionStart(index - 1, 1 if "=" in line else 2, self.lines[index - 1]))
        return found

    def row(self, start: SectionStart, end: int, title: str, first: Iterable[Part] = ()) -> Row:
        """Return the record that runs from the start to the line before `end`."""
        below = re.sub(r"\A(?:={3,}|-{4,})\n", "", self.text(start.line + 1, end))  # a heading's underline
        return Row(start.line + 1, [title], last=end, parts=(*first, *text_parts(f"{start.rest}\n{below}")))


def _name_in(title: str) -> str:
    """Return a heading without its markup, its number, and any figures or rarity in brackets."""
    name = plain_value(re.sub(r"\{[#:.][^{}]*\}|\s\^[\w-]+$|\s#+$", "", title))
    name = re.sub(
        r"^(?:[0-9]+(?:[-–.][0-9]+)*(?:[.):]| [-–—])|[0-9]+(?:\.[0-9]+)+) +|^[^\w\"'“‘(]+ ", "", name
    )
    remark = r"(?i) +[(\[](?:[^()]*[0-9][^()]*|(?:un)?common|rare|legendary|unique)[)\]]$"
    return re.sub(remark, "", name).strip(" .:")


def _remark_in(title: str) -> list[Part]:
    """Return the whole title as prose, if its name leaves out a remark in brackets."""
    whole = plain_value(title)
    is_cut = whole.endswith((")", "]")) and not _name_in(title).endswith(whole[-1])
    return [Part("", "", f"{whole}\n")] if is_cut else []


def _signs_in(signs: RecordSigns, text: str, parts: Iterable[Part]) -> set[str | int | None]:
    """Return the fields, by name, and the statistics, by number, that suggest a record of the kind."""
    keys = {header_key(part.key) for part in parts if part.key} | (
        {"statblock"} if re.search("(?:```|~~~) ?statblock", text) else set()
    )
    return {*keys & signs.keys, *(found.lastindex for found in re.finditer(signs.statistics, text[:20_000]))}


def _is_enough(found: set[str | int | None]) -> bool:
    return len(found) > 1 or any(isinstance(sign, str) for sign in found)


class _Sections:
    """Splits a note at some of its starts. The text under the others stays with the section above."""

    def __init__(
        self, note: MarkdownNote, starts: list[SectionStart], signs: RecordSigns, table_lines: set[int]
    ) -> None:
        self.note, self.signs, self.table_lines = note, signs, table_lines
        named = [(start, name_key(_name_in(start.title))) for start in starts]
        # A statblock often repeats the heading just above it.
        named = [pair for place, pair in enumerate(named) if not place or pair[1] != named[place - 1][1]]
        self.starts = [start for start, _ in named]
        self.clear: list[SectionStart] = []  # the sections with enough signs, once `with_signs` has looked
        # A title that recurs over text, such as Diet, divides each record. A table of contents has no text.
        bounds = pairwise([*(start.line for start in self.starts), len(note.lines)])
        written = (bool(note.text(first + 1, end).strip()) for first, end in bounds)
        times = Counter(name for (_, name), has_text in zip(named, written, strict=True) if has_text)
        self.titles = [
            start
            for start, name in named
            if times[name] <= (2 if len(named) > 20 else 1)
            and not (_SUBHEADING.fullmatch(header_key(name)) or _is_enough(_signs_in(signs, name, ())))
        ]

    def ends(self, records: list[SectionStart]) -> dict[SectionStart, int]:
        """Return where each ends: at the next record, or at a heading that is not under it."""
        ends, chosen, latest = dict.fromkeys(records, len(self.note.lines)), set(records), None
        for start in self.starts:
            if latest and (start in chosen or (start.level <= latest.level and start.level < 7)):
                ends[latest], latest = start.line, None
            if start in chosen:
                latest = start
        return ends

    def _own_signs(self, start: SectionStart, end: int) -> set[str | int | None]:
        lines = (self.note.lines[x] for x in range(start.line, end) if x + 1 not in self.table_lines)
        text = "\n".join(lines)
        return _signs_in(self.signs, text, text_parts(text))

    def with_signs(self) -> list[SectionStart]:
        """Return the sections that show signs of the kind. None, unless two show the same sign."""
        found = {start: self._own_signs(start, end) for start, end in self.ends(self.titles).items()}
        clear = self.clear = [start for start in self.titles if _is_enough(found[start])]
        shared = {
            sign for sign, times in Counter(x for start in clear for x in found[start]).items() if times > 1
        }
        if not shared:
            return []
        levels = {start.level for start in clear} - {7}
        is_record = dict.fromkeys(self.titles, False) | dict.fromkeys(clear, True)
        for start, end in self.ends(self.titles).items():  # among these, one statistic at the top will do
            if start.level in levels and self._own_signs(start, min(start.line + 3, end)) & shared:
                is_record[start] = True
        # A section without signs counts if it follows such a record at its level, and holds none itself.
        records: list[SectionStart] = []
        level = 0
        for start, following in zip(self.titles, [*self.titles[1:], None], strict=True):
            holds_more = following and following.level > start.level and is_record[following]
            if is_record[start] or (start.level == level < 7 and not holds_more):
                records.append(start)
                level = start.level
            elif start.level <= level < 7:
                level = 0
        return records

    def commonest_level(self) -> list[SectionStart]:
        """Return the sections at the level that has the most, preferring those with text of their own."""
        ends = self.ends(self.titles)
        written = [x.level for x in self.titles if self.note.text(x.line + 1, ends[x]).strip()]
        levels = Counter(written or [start.level for start in self.titles])
        level = max(levels, key=lambda each: (levels[each], -each), default=0)
        records = [start for start in self.titles if start.level == level]
        return records if len(records) > 1 else []

    def sheet(self, records: list[SectionStart]) -> Sheet:
        ends = self.ends(records).items()
        rows = [
            self.note.row(start, end, _name_in(start.title), _remark_in(start.title)) for start, end in ends
        ]
        return Sheet("", rows, shape="records")


def _with_name_lines(note: MarkdownNote) -> list[SectionStart]:
    """Add a start at each statblock, or line such as "Name: Wolf", where one section has several."""
    starts = list(note.headings)
    for first, end in pairwise([note.first, *(start.line for start in note.headings), len(note.lines)]):
        named, fence = [], None
        for index in range(first, end):
            line = note.lines[index]
            if line.lstrip("> ").startswith("```"):
                fence = index if "statblock" in line else None
            elif not line.startswith(" ") and (found := _NAME_LINE.match(line)):
                at = index if fence is None else fence
                named.append(
                    SectionStart(at, 7, found[1].strip("\"' "), "" if fence is None else note.lines[at])
                )
        starts += named if len(named) > 1 else []
    return sorted(starts)


def _bold_starts(note: MarkdownNote, headers: Headers) -> list[SectionStart]:
    lines = enumerate(note.lines[note.first :], note.first)
    found = ((index, _BOLD_START.match(line)) for index, line in lines)
    return [
        SectionStart(index, 7, x[1], x[2].lstrip(" :.-–—"))
        for index, x in found
        if x and not headers.knows(x[1])
    ]


def _list_items(note: MarkdownNote, noun: str) -> list[Sheet]:
    """Return a note's list items as records, such as "- Wolf: hunts at night". This is only a guess."""
    items = (
        (index, _LIST_ITEM.fullmatch(line)) for index, line in enumerate(note.lines) if index >= note.first
    )
    rows = [
        note.row(SectionStart(index, 7, x[1], x[2] or ""), index + 1, _name_in(x[1]), _remark_in(x[1]))
        for index, x in items
        if x
    ]
    sheet = Sheet("", rows, shape="records", skip_reason=f"a {noun} for each list item", is_guess=True)
    return [sheet] if len(rows) > 1 else []


def _note_name(note: MarkdownNote, stem: str, parts: list[Part], by_heading: bool) -> str:
    """Return the name of a whole note. A file name such as giant-rat gives way to a spelt-out one."""
    stated = note.value("name", "creature") or note.value("monster").replace("true", "")
    if not note.properties:
        stated = next((x.value for x in parts if x.key.lower() in ("name", "monster") and x.value), "")
    spelt = [item.strip('"') for item in note.value("aliases").split("; ") if item]
    if by_heading and not note.properties:
        spelt += [_name_in(start.title) for start in note.headings[:1] if start.level == 1 or not stem]
    if not re.fullmatch(r"[a-z0-9]+(?:[-_][a-z0-9]+)+|", stem):
        spelt = [name for name in spelt if name.lower() == stem]
    return stated or note.value("title") or next(iter(spelt), stem)


def whole_note(note: MarkdownNote, file: str, by_heading: bool = True) -> Sheet:
    """Return the whole note as one record. With `by_heading`, its first heading may give its name."""
    parts = text_parts(note.text(note.first, len(note.lines)))
    stem = PurePath(file).stem
    name = _note_name(note, stem, parts, by_heading)
    for index, part in enumerate(parts):
        if part.text.strip():
            if (heading := _HEADING.match(part.text)) and name_key(_name_in(heading[2])) == name_key(name):
                del parts[index]
            break
    row = Row(1, [name], last=len(note.lines), parts=(*note.properties, *parts))
    return Sheet(name, [row], shape="note", anchors=(stem,))


def _has_list_title(note: MarkdownNote, whole: Sheet, first: SectionStart) -> bool:
    """Return whether the note's name, or a heading above its first section, is like "Beasts"."""
    titles = [whole.title, *(start.title for start in note.headings if start.line < first.line)]
    return any(map(_LIST_TITLE.search, titles))


def _single_file_sheets(
    whole: Sheet, outline: _Sections, is_one: bool, is_named: bool, has_tables: bool
) -> list[Sheet]:
    """Return the readings of a file whose sections share no sign. Where two are likely, both are guesses.

    `is_one` says that the whole text shows signs of one record, and `is_named` that its properties do.
    """
    note, noun = outline.note, outline.signs.noun
    one = whole._replace(skip_reason=f"the whole file as one {noun}", is_guess=True)
    records = outline.commonest_level()
    if not set(outline.clear) <= set(records):
        records = outline.clear
    elif is_one and not outline.clear:
        records = []
    if not records:
        if is_one or is_named:
            return [whole]
        return [] if has_tables or not any(note.lines[note.first :]) else [one, *_list_items(note, noun)]
    has_intro = re.search(r"(?m)^[^#\n]*\w", note.text(note.first, records[0].line))
    if len(records) == 1:
        return [whole if has_intro or is_named else outline.sheet(records)]
    # A few headings below some text may as well divide one record, unless the title is that of a list.
    is_list = len(records) > 8 or _has_list_title(note, whole, records[0])
    may_be_one = has_intro and (outline.clear or not is_list)
    if is_named or may_be_one or len(outline.clear) > 1 or (has_tables and not outline.clear):
        return [outline.sheet(records)._replace(skip_reason=f"a {noun} for each heading", is_guess=True), one]
    return [outline.sheet(records)]


def record_sheets(
    note: MarkdownNote, file: str, headers: Headers, tables: list[Sheet], in_folder: bool
) -> list[Sheet]:
    """Return the ways to read a note as records. A table in it that suits the kind is no sign of a record."""
    signs = headers.signs
    assert signs
    if note.is_template:
        raise Refusal("It is a template. Import the notes that were made from it.")
    whole = whole_note(note, file)
    # In a single file, a line of #tags may belong to just one of its sections.
    tag_lines = [part for part in whole.rows[0].parts if in_folder and part.text.startswith("#")]
    tags = " ".join(x.value for x in (*note.properties, *tag_lines) if header_key(x.key) in _TAG_KEYS)
    is_tagged = bool(re.search(signs.tags, tags))
    if re.search(signs.other_tags, tags) and not (is_tagged or note.value("statblock")):
        return [whole._replace(skip_reason=f"tagged as something other than a {signs.noun}", is_guess=True)]
    if _signs_in(signs, "", note.properties) or (not signs.keys and (in_folder or tags)):
        return [whole]
    table_lines = set().union(*(table.all_lines() for table in tables if not table.skip_reason))
    outline = _Sections(note, _with_name_lines(note), signs, table_lines)
    if records := outline.with_signs():
        return [outline.sheet(records)]
    text = "\n".join(line for number, line in enumerate(note.lines, 1) if number not in table_lines)
    is_one = _is_enough(_signs_in(signs, text, whole.rows[0].parts))
    is_named = is_tagged or bool(note.value("name") and not tags)
    if in_folder:
        reason = "" if is_one or is_named else f"no sign of a {signs.noun}"
        return [whole._replace(skip_reason=reason, is_guess=bool(reason) and not note.properties)]
    by_bold = _Sections(note, sorted([*note.headings, *_bold_starts(note, headers)]), signs, table_lines)
    # Two such paragraphs may be one creature's attacks.
    if len(records := by_bold.with_signs()) > 2 or (records and _has_list_title(note, whole, records[0])):
        return [by_bold.sheet(records)]
    if table_lines and not is_one:
        return []
    return _single_file_sheets(whole, outline, is_one, is_named, bool(tables))


def yaml_records(sheet: Sheet, headers: Headers, file: str) -> Sheet:
    """Return YAML items, marked if they are not of the kind. A single item may take its file's name."""
    signs, parts = headers.signs or RecordSigns(""), [part for row in sheet.rows[:200] for part in row.parts]
    has_key = headers.key in headers.guess([part.key for part in (*parts, *signs.hints(parts))])
    if sheet.shape != "note":
        return sheet._replace(skip_reason="" if has_key else f"no {headers.key} key")
    if not has_key:
        sheet = sheet._replace(rows=[sheet.rows[0]._replace(cells=[PurePath(file).stem])])
    has_signs = _signs_in(signs, "", parts) or (has_key and not signs.keys)
    return sheet._replace(skip_reason="" if has_signs else f"no sign of a {signs.noun}")
