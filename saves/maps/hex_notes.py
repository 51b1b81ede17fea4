"""A hex key that is not a table: a note, a heading or a line for each hex."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from rules.hexes.labels import clean_label
from rules.hexes.land_text import split_land
from rules.hexes.lands import is_land_word, land_words
from saves.imports.headers import Headers, RecordSigns
from saves.imports.notes import MarkdownNote, SectionStart, whole_note
from saves.sheets.records import plain_value
from saves.sheets.sheet import Part, Sheet

_LABEL = re.compile(
    r"(?P<marks>[#>*_\[(`\s+•-]*+)(?P<word>(?i:hex)[ _:#*-]*+[\[(]*+)?"
    r"(?:(?P<digits>[0-9]{4}(?:[0-9]{2})?+)[a-z]?|(?P<lettered>[A-Z]{1,2}[-.]?[0-9]{1,3})"
    r"|(?P<separated>[0-9]{1,3}(?:[-.]|, ?)[0-9]{1,3})|(?P<short>[0-9]{3}))"
    r"(?![^\W_]|[-–.,][0-9])(?P<closing>[*_\])`]*+)(?![ ]*+[,;|\t])[ .:)=_–—-]*+(?P<rest>.*)"
)
_SEVERAL = re.compile(r"[#>*_\[(\s+•-]*+(?i:hex(?:es)? )?[0-9]{4} ?(?:[-–,/&]|and|to) ?[0-9]{4}\b")
_WRAPPED = re.compile(r"(?i)\b(?:see|hex|in|at|to|from|of|and|near) *$")  # a label on the next line goes on
_STYLES = ("digits", "lettered", "separated", "short")


def _id_as_label(parts: Sequence[Part]) -> list[Part]:
    ids = (part.value for part in parts if part.key.lower() in ("id", "key", "label"))
    return [Part("hex", text, "", "hint") for text in ids if _LABEL.fullmatch(text)]


SIGNS = RecordSigns("hex", hints=_id_as_label)


def _title_parts(title: str, prose: str) -> tuple[list[Part], str]:
    """Return the name and the land that a hex's title and first words give, and the prose that is left."""
    land, name = split_land(plain_value(title))
    said = "" if name == plain_value(title) else land  # the words that are taken out of the text
    if (not said and "::" not in prose and not re.match(r"\W*\w[\w ]{0,30}[*_]*:[*_]* ", prose)) or not title:
        in_prose, rest = split_land(re.sub(r"\A[*_]++([^*_]++)[*_]++", r"\1", prose))
        if in_prose and (len(rest) < len(prose) or not land):
            land, said, prose = in_prose, in_prose, rest
    parts = [Part("name", name.strip(" .:"), "")] if name.strip(" .:") else []
    return [*parts, *([Part("terrain", land, f"{said}\n" * bool(said), "hint")] if land else [])], prose


def _hex_starts(note: MarkdownNote) -> list[tuple[SectionStart, str]]:
    """Return the lines that start a hex, with their labels. Only the commonest style of label counts."""
    levels = {start.line: start.level for start in note.headings}
    found = []
    for index in range(note.first, len(note.lines)):
        if not (match := _LABEL.match(note.lines[index].replace("\xa0", " "))):
            continue
        style = next(style for style in _STYLES if match[style])
        label, rest = match[style], match["rest"]
        level = levels.get(index, 7)
        is_marked = bool(level < 7 or match["word"] or match["closing"] or "**" in match["marks"])
        in_sentence = rest[:1].islower() and not is_land_word(land_words(rest)[0])
        if in_sentence and not is_marked and _WRAPPED.search(note.lines[index - 1][-20:]):
            continue
        if not (is_marked or label[0] == "0") and (
            in_sentence or not (style == "digits" or split_land(rest)[0])
        ):
            continue
        if (
            style != "digits"
            and not match["word"]
            and re.fullmatch(r"[1-9][0-9]?[-.][1-9][0-9]?|D[0-9]+", label)
        ):
            style += " doubtful"  # as dice, ranges and a chapter's sections are written
        title, prose = ("", rest) if level == 7 else (rest, "")
        if level == 7 and "**" in match["marks"] and "**" not in match["closing"]:
            title, _, prose = rest.partition("**")
        elif level == 7 and rest.startswith("**") and not re.match(r"\*\*(?i:terrain|biome)", rest):
            title, _, prose = rest[2:].partition("**")
        rank = 8 if level < 7 else 2 if is_marked else 1
        found.append((SectionStart(index, level, title, prose.lstrip(" :.–—-")), label, style, rank))
    scores: Counter[tuple[str, int]] = Counter()
    for _, label, style, rank in {(x[1], x[3]): x for x in found}.values():
        scores[style, rank] += rank * (style != "separated doubtful" or "." in label)
    if not any(scores.values()):
        return []
    best_style, best_rank = max(scores, key=scores.__getitem__)
    if best_style == "separated doubtful" and not any(split_land(x[0].title or x[0].rest)[0] for x in found):
        return []
    styles = (best_style.split()[0], f"{best_style.split()[0]} doubtful")
    return [(start, label) for start, label, style, rank in found if style in styles and rank >= best_rank]


def _sections(note: MarkdownNote, starts: list[tuple[SectionStart, str]]) -> Sheet:
    """Return a record for each hex. A line about several hexes is no part of the one above it."""
    labels, rows, latest = dict(starts), [], None
    several = (SectionStart(index, 7, "") for index, line in enumerate(note.lines) if _SEVERAL.match(line))
    stops = sorted({*note.headings, *labels, *several})
    lines = {start.line for start in labels}
    for stop in [*stops, SectionStart(len(note.lines), 0, "")]:
        if latest and stop.line > latest.line and (stop.line in lines or stop.level <= latest.level):
            body = latest.line + 1
            while not latest.rest and body < stop.line - 1 and not note.lines[body].strip():
                body += 1
            # The land may be the first words below a heading. That line is kept whole.
            below = note.lines[body] if body < stop.line and not latest.rest else ""
            parts, prose = _title_parts(latest.title, latest.rest)
            if not any(part.key == "terrain" and part.text for part in parts) and (
                land := split_land(below.strip("*_ "))[0]
            ):
                parts.insert(0, Part("terrain", land, "", "hint"))
            rows.append(note.row(latest._replace(rest=prose), stop.line, labels[latest], parts))
            latest = None
        if stop in labels:
            latest = stop
    return Sheet("", rows, shape="records")


def hex_records(
    note: MarkdownNote, file: str, headers: Headers, tables: list[Sheet], in_folder: bool
) -> list[Sheet]:
    """Return a note's hexes: the whole note if it is about one, or else a record for each label in it."""
    if note.is_template:
        return []
    stated = headers.guess([part.key for part in note.properties])
    starts = _hex_starts(note)
    titles = (note.value("title", "name"), PurePath(file).stem)
    titled = next(filter(None, map(_LABEL.match, titles)), None)
    if titled and not (titled["digits"] or titled["word"] or in_folder):
        titled = None
    label = next((titled[style] for style in _STYLES if titled[style]), "") if titled else ""
    others = {clean_label(each) for _, each in starts} - {clean_label(label)}
    if "hex" in stated or {"x", "y"} <= stated.keys():
        label = ""
    elif not label or (len(others) > 1 and not in_folder) or any(not x.skip_reason for x in tables):
        return [_sections(note, starts)] if starts else []
    sheet = whole_note(note, file, by_heading=False)
    title = titled["rest"] if titled else sheet.title
    title = title or next((start.title for start, _ in starts[:1] if start.level < 7), "")
    first = next((line for line in note.lines[note.first :] if line.strip() and line[0] != "#"), "")
    parts = _title_parts(title, "")[0]
    if land := split_land(first.strip("*_ "))[0]:
        parts.insert(0, Part("terrain", land, "", "hint"))
    if "name" in stated:
        parts = [part for part in parts if part.key != "name"]
    row = sheet.rows[0]
    heading = [f"{note.lines[start.line]}\n" for start, _ in starts[:1] if start.title == title]
    parts += [part for part in row.parts if part.text not in heading]
    return [sheet._replace(rows=[row._replace(cells=[label], parts=tuple(parts))])]
