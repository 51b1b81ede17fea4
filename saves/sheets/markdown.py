"""The tables and lists of a Markdown note."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from markdown_it.token import Token

from rules.base.refusal import Refusal
from saves.left_out import LeftOut
from saves.sheets.markdown_inline import PIPE, InlineText, parse_blocks, parse_inline, prepare_markdown
from saves.sheets.markdown_rows import BLOCK_ID, ListItem, is_struck_out, list_sheet, row_of, struck_out
from saves.sheets.numbered_lines import HEADER, NAMES_DICE, numbered_sheets, row_start, split_leading_rolls
from saves.sheets.sheet import (
    MAX_NOTE_LINES,
    SPARE_ROWS,
    ReadHints,
    Row,
    Sheet,
    too_many_cells,
    too_many_lines,
    too_many_rows,
    trim_columns,
)

MAX_CELLS = 1_000_000
MAX_MARKS = 1_000_000
_RULE = re.compile(r"(?m)^[ \t>]*+\|? *+:?-+:? *+\|[-:| ]*+$")
_CAPTION = re.compile(r"\[![\w|-]+\][+-]? *(.*)|\*\*([^*]+)\*\*:?|Table: (.+)|(?![Rr]oll)([^.:]{1,40}):")
_RANDOM_TABLE = re.compile(r"encounter|\btable|random|wandering|rumou?r", re.IGNORECASE)
_ADVICE = re.compile(
    r"(?i)\b(?:how|us(?:e|age|ing)|notes?|tips?|rules?|guide\w*|contents|difficulty|frequency|modifiers?"
    r"|checks?|procedures?|running|scaling|related)\b"
)
_DIARY = re.compile(r"(?i)\b(?:session|recap|summary|prep|to.?do|agenda)\b")
_SAYS_TO_ROLL = re.compile(r"(?i)(?:^|\broll (?:an? |the )?)\W*(?:dice: ?)?[0-9]*d[0-9%][^.]*[.:]?$")
_LINE_OF_RANGE = re.compile(r"(?m)^[*_(]{0,2}[0-9]+ ?[-–—,] ?[0-9]")


@dataclass
class _Found:
    sheet: Sheet
    caption: str = ""
    blocks: list[str] = field(default_factory=list)
    plain_list: bool = False  # nothing marks it as meant for rolling
    parent: str = ""  # the heading above its own

    def extend(self, more: Sheet) -> None:
        sheet = self.sheet
        sheet.rows.extend(more.rows)
        self.sheet = sheet._replace(
            remarks=sheet.remarks + more.remarks,
            left_out=sheet.left_out + more.left_out,
            lines=sheet.lines + more.lines,
        )


class _NoteReader:
    """Reads a note's blocks, one section at a time."""

    def __init__(self, text: str, hints: ReadHints) -> None:
        self.lines = text.split("\n")
        self.hints = hints
        self.references: dict[str, Any] = {}
        self.tokens = iter(parse_blocks(text, self.references))
        self.found: list[_Found] = []
        self.broken: list[int] = []  # the lines of tables that Markdown cannot parse
        self.paragraphs = 0  # besides those that lead in to a list
        self.has_prose_section = False  # after the first, a section with prose and no table or list
        self.heading_lines: dict[str, int] = {}
        self.headings: dict[int, str] = {}  # those that it is under, by level
        # Numbered headings, with the lines of their paragraphs, by the heading above them.
        self.entries: dict[str, list[tuple[Row, tuple[int, ...]]]] = defaultdict(list)
        self._begin("", 0, 0)

    def _begin(self, heading: str, level: int, line: int) -> None:
        self.headings = {above: text for above, text in self.headings.items() if above < level}
        self.parent = next(reversed(self.headings.values()), "")
        self.heading = self.headings[level] = heading
        self.line = self.heading_lines[heading] = line
        self.lead_lines: list[int] = []  # of the caption, and of the line that says what to roll
        self.section: list[_Found] = []
        self.prose: list[tuple[int, str]] = []  # its lines, with those of its numbered lists
        self.lead = self.caption = ""
        self.roll_line = ""  # the latest line that says what to roll
        self.last: _Found | None = None  # what a block id would name

    def _inline(self, source: str) -> InlineText:
        return parse_inline(source, self.references)

    def _until_closed(self, opening: Token) -> Iterator[Token]:
        for token in self.tokens:
            if token.nesting < 0 and token.level == opening.level:
                return
            yield token

    def _add(self, sheet: Sheet, plain_list: bool = False) -> _Found:
        if not self.hints.rolled:  # only an encounter table uses the words above it
            self.lead_lines = []
        lead = self.roll_line or self.lead
        if NAMES_DICE.search(self.lead):
            lead = self._inline(self.lead).text
        self.last = _Found(
            sheet._replace(lead=lead, lines=(*sheet.lines, *self.lead_lines)),
            self.caption,
            plain_list=plain_list,
        )
        self.section.append(self.last)
        self.lead = self.caption = self.roll_line = ""
        self.lead_lines = []
        return self.last

    def _paragraph(self, token: Token) -> None:
        first = token.map[0] + 1 if token.map else 0
        if _RULE.search(token.content):
            self.broken.append(first)
        for number, line in enumerate(token.content.split("\n"), first):
            line = line.strip()
            if re.search(r"(?i)\broll|^`dice: ?[0-9d]", line) and NAMES_DICE.search(line[:300]):
                self.roll_line = self._inline(line[:300]).text
                self.lead_lines = [number]
            if BLOCK_ID.match(line) and self.last:
                self.last.blocks.append(line)
            elif not re.fullmatch(r"`dice[^`]*`|</?\w[^<>]*>", line):
                self.prose.append((number, line))
                self.last = None
                self.lead = line[:300]
                if caption := _CAPTION.fullmatch(self.lead):
                    self.caption = self._inline(caption[caption.lastindex or 0]).text
                    self.lead_lines = [*self.lead_lines[-1:], number]
                elif line.endswith("."):
                    self.paragraphs += 1

    def _table(self, opening: Token) -> None:
        sources: list[tuple[int, list[str]]] = []
        for token in self._until_closed(opening):
            if token.type == "tr_open" and token.map:
                sources.append((token.map[0] + 1, []))
            elif token.type == "inline":
                sources[-1][1].append(token.content)
        rows, cut, ids = [], [], []
        for number, cells in sources:
            # Markdown drops cells past the header's. Keeping them lets a stray | be reported.
            cells += PIPE.split(self.lines[number - 1].lstrip("> \t").removeprefix("|"))[len(cells) :]
            last = next((cell.strip() for cell in reversed(cells) if cell.strip()), "")
            if BLOCK_ID.match(last):
                ids.append(last)
                cells = [cell for cell in cells if cell.strip() != last]
            pieces = [self._inline(cell) for cell in trim_columns(number, cells)]
            if is_struck_out(pieces):
                cut.append(number)
            elif any(each.text for each in pieces):
                rows.append(row_of(number, pieces))
        has_header = rows and rows[0].number == sources[0][0]
        sheet = Sheet("", rows, left_out=tuple(map(struck_out, cut)), lines=tuple(cut))
        if found := self._continued(rows):
            found.extend(sheet._replace(rows=rows[1:], lines=(*cut, rows[0].number)))
        self.last = found or self._add(sheet._replace(shape="headed") if has_header else sheet)
        self.last.blocks += ids

    def _continued(self, rows: list[Row]) -> _Found | None:
        """Return the table that these rows continue under the same header, as after a page break."""
        above = self.section[-1].sheet.rows if self.section and self.hints.rolled else []
        if not (above and len(rows) > 1 and above[0].cells == rows[0].cells):
            return None
        last, first = row_start(above[-1].cells[0]), row_start(rows[1].cells[0])
        return self.section[-1] if last and first and not first.rest and first.follows(last) else None

    def _items(self, opening: Token) -> list[ListItem]:
        items: list[ListItem] = []
        for token in self._until_closed(opening):
            if token.type == "list_item_open" and token.level == opening.level + 1 and token.map:
                items.append(ListItem(token.map[0] + 1, token.map[1], token.info))
            elif token.type == "table_open":
                self.lead = items[-1].source[:300]
                items[-1].last = items[-1].line
                self._table(token)
            elif token.type == "ordered_list_open" and not items[-1].marker:
                self.lead, items[-1].is_title = items[-1].source[:300], True
                self.caption = self._inline(self.lead).text.removesuffix(":")
                self._list(token)
            elif token.type == "inline" and token.level == opening.level + 3:
                items[-1].source += f"\n{token.content}" if items[-1].source else token.content
            elif token.type == "inline":
                items[-1].below.append(token.content)
        return items

    def _resumed(self, rows: list[Row]) -> _Found | None:
        """Return the numbered list that these rows continue after some prose."""
        earlier = self.section[-1] if self.section else None
        if not (earlier and rows and earlier.sheet.shape == "list"):
            return None
        last = earlier.sheet.rows[-1].cells[0]
        return earlier if last.isdecimal() and rows[0].cells[0] == str(int(last) + 1) else None

    def _list(self, opening: Token) -> None:
        items = self._items(opening)
        if not self.hints.rolled or all(item.is_title for item in items):
            return
        block = BLOCK_ID.search((items[-1].below or [items[-1].source])[-1])
        for item in items:
            item.source = BLOCK_ID.sub("", item.source)
            if item.marker:
                self.prose += enumerate(f"{item.marker}. {item.source}".split("\n"), item.line)
        sheet = list_sheet(items, self._inline)
        rows = sheet.rows
        if found := self._resumed(rows):
            found.extend(sheet)
        elif len(rows) < 2 or re.match(r"\[.\] ", items[0].source):  # a list of things to do
            return
        else:
            ranged, title = split_leading_rolls(rows), f"{self.heading} {self.caption}"
            alone = not self.lead and items[0].marker and not any(row.cells[1].endswith(".") for row in rows)
            likely = (alone or _RANDOM_TABLE.search(title)) and not _ADVICE.search(title)
            called = NAMES_DICE.search(title) or _SAYS_TO_ROLL.search(self.lead)
            sheet = sheet._replace(rows=[HEADER, *(ranged or rows)])
            found = self._add(sheet, plain_list=not (ranged or likely or called))
        self.last = found
        if block:
            found.blocks.append(block[1])

    def _numbered(self) -> None:
        """Add tables of lines that start with rolls, where Markdown sees only paragraphs and lists."""
        listed = {
            row.number for each in self.section if each.sheet.shape == "list" for row in each.sheet.rows
        }
        loose = [
            line for number, line in self.prose if number not in listed and re.match(r"[*_(]*[0-9]", line)
        ]
        if not (len(loose) > 1 or any(map(_LINE_OF_RANGE.match, loose))):
            return
        lines = [row_of(number, [self._inline(line)]) for number, line in self.prose]
        for sheet in numbered_sheets([line for line in lines if line.cells[0]]):
            numbers = {row.number for row in sheet.rows[1:]}
            if numbers <= listed:
                continue
            self.section = [
                each for each in self.section if not any(row.number in numbers for row in each.sheet.rows)
            ]
            self.section.append(_Found(sheet._replace(title="", shape="list"), sheet.title))

    def _own_title(self, found: _Found) -> str:
        """Return a title for a table that shares its heading: its caption, block id, header or lead."""
        titles = [found.caption, *(block[1:] for block in found.blocks if not re.search("[0-9]", block))]
        if found.sheet.shape == "headed":
            header = [text for text in found.sheet.rows[0].cells if text]
            titles += [text for text in header[1:] if len(header) == 2 and not self.hints.is_known(text)]
        if re.fullmatch(r"(?!Roll)[^\W\d_][^\d.:!?*`\[]{2,40}", found.sheet.lead):
            titles.append(found.sheet.lead)
        return next(filter(None, titles), "")

    def _end_section(self) -> None:
        if self.hints.rolled:
            self._numbered()
        tables = [each for each in self.section if each.blocks or not each.plain_list] or self.section
        for each in self.section:
            if each is tables[0]:
                title = (len(tables) > 1 and each.caption) or self.heading
            else:
                title = self._own_title(each) or self.heading
            anchors = (*each.blocks, self.heading) if self.heading else tuple(each.blocks)
            lines = (
                (*each.sheet.lines, self.line)
                if self.hints.rolled and title == self.heading
                else each.sheet.lines
            )
            each.sheet = each.sheet._replace(title=title, anchors=anchors, lines=lines)
            each.parent = self.parent
        if self.prose and not self.section and len(self.heading_lines) > 2:
            self.has_prose_section = True
        self.found += self.section
        if self.hints.rolled and (start := row_start(self.heading)) and start.mark and start.rest:
            text = self._inline(" ".join(line for _, line in self.prose)[:2000]).text
            read = tuple(number for number, _ in self.prose) if len(text) < 1900 else ()
            self.entries[self.parent].append((Row(self.line, [start.roll, start.rest], secret=text), read))

    def _from_headings(self) -> Iterator[_Found]:
        """Yield the tables that have a heading for each row, as in "### 1. Wolves"."""
        for title, entries in self.entries.items():
            rows = [row for row, _ in entries]
            starts = [start for row in rows if (start := row_start(row.cells[0]))]
            in_step = len(rows) > 1 and all(later.follows(one) for one, later in pairwise(starts))
            if in_step and (NAMES_DICE.search(title) or _RANDOM_TABLE.search(title)):
                remarks = ("Numbered headings are taken as rows, and their paragraphs as notes.",)
                lines = (self.heading_lines[title], *(line for _, read in entries for line in read))
                sheet = Sheet(title, [HEADER, *rows], anchors=(title,), shape="headed", remarks=remarks)
                yield _Found(sheet._replace(lines=lines))

    def finished(self, found: _Found) -> Sheet:
        """Return the sheet. A plain list among prose may be only notes, and is marked as a guess."""
        if found.blocks or not found.plain_list:
            return found.sheet
        rows = found.sheet.rows[1:]
        sentences = sum(row.cells[1].endswith(".") for row in rows) * 2 > len(rows)
        is_diary = bool(_DIARY.search(f"{found.parent} {found.sheet.title}"))
        is_guess = self.has_prose_section or is_diary or (sentences and self.paragraphs > 0)
        return found.sheet._replace(skip_reason="a list that may not be a table", is_guess=is_guess)

    def read(self) -> list[_Found]:
        for token in self.tokens:
            if token.type == "heading_open":
                self._end_section()
                heading = self._inline(BLOCK_ID.sub("", next(self.tokens).content)).text
                self._begin(heading, int(token.tag[1]), token.map[0] + 1 if token.map else 0)
            elif token.type == "inline":
                self._paragraph(token)
            elif token.type == "fence" and token.info in ("", "text", "txt") and token.map:
                self.prose += enumerate(token.content.split("\n"), token.map[0] + 2)
            elif token.type == "table_open":
                self._table(token)
            elif token.type.endswith("list_open"):
                self._list(token)
        self._end_section()
        if all(each.sheet.shape == "list" for each in self.found):  # or else they explain a table's rows
            self.found += self._from_headings()
        return self.found


def _tell_apart(found: list[_Found]) -> None:
    """Add the heading above to titles that repeat, as in “Forest: Day” and “Marsh: Day”."""
    parents = defaultdict(set)
    for each in found:
        parents[each.sheet.title, each.plain_list].add(each.parent)
    for each in found:
        if each.parent and len(parents[each.sheet.title, each.plain_list]) > 1:
            each.sheet = each.sheet._replace(title=f"{each.parent[:55]}: {each.sheet.title[:55]}")


def markdown_sheets(text: str, hints: ReadHints) -> tuple[list[Sheet], list[LeftOut]]:
    """Return the note's tables and then its lists, and the tables that are broken."""
    if text.count("\n") > MAX_NOTE_LINES:
        raise too_many_lines()
    if text.count("|") > MAX_CELLS:
        raise too_many_cells(MAX_CELLS)
    if sum(map(text.count, "[*_<`")) > MAX_MARKS:
        raise Refusal(f"The note has more than {MAX_MARKS:,} brackets, stars and other marks. Split it.")
    if len(re.findall(r"(?m)^(?:[^|\n]*+\||[-*+] |[0-9]+[.)] )", text)) > hints.max_rows + SPARE_ROWS:
        raise too_many_rows(hints.max_rows)
    note = _NoteReader(prepare_markdown(text), hints)
    found = sorted(note.read(), key=lambda each: each.sheet.shape == "list")
    _tell_apart(found)
    why = (
        "The table's header and the row of dashes below it differ in their number of cells. Make them agree."
    )
    return [note.finished(each) for each in found], [LeftOut(f"line {line}", why) for line in note.broken]
