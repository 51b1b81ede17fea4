"""A table's rows as text, one to a line: `2-4 2d4 wolves`, `5 Old stones -> Ruins %% a trap`."""

import re

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import clean_name, clean_note, one_line
from rules.encounters.ranges import RANGE, range_from_match, range_text
from rules.records.world import Encounter

_LINE = re.compile(rf"{RANGE}(?:[:.)](?: |$)| [-–—] | |$|(?=->))(?P<rest>.*)", re.IGNORECASE)
_ARROW = re.compile(r"(?<!\\)->")
_NOTES = re.compile(r"(?<![\\%])%%")  # as Obsidian opens a comment. All the rest of the line is secret
_EXAMPLE = "such as “2-4 2d4 wolves”, “12+ Bear” or “5 -> Ruins”"


def parse_rows(text: str) -> list[Encounter]:
    """Parse a table's rows. A list with no rolls at all is numbered from 1."""
    lines = [(number, one_line(line)) for number, line in enumerate(text.splitlines(), 1) if one_line(line)]
    if not 0 < len(lines) <= limits.FILE_ROWS:
        raise Refusal(f"A table needs 1 to {limits.FILE_ROWS:,} rows. Type one a line, {_EXAMPLE}.")
    if not any(_LINE.fullmatch(line) for _, line in lines):
        lines = [(number, f"{place}: {line}") for place, (number, line) in enumerate(lines, 1)]
    rows = []
    for number, line in lines:
        row = _read(line)
        if row is None:
            raise Refusal(
                f"Line {number}, “{line[:40]}”, is not a row. Give a roll, low to high, "
                f"and its result, {_EXAMPLE}."
            )
        rows.append(row)
    return rows


def _escaped(text: str) -> str:
    return re.sub(r"->|(?<!%)%%", r"\\\g<0>", text)


def _unescaped(text: str) -> str:
    return re.sub(r"\\(->|%%)", r"\1", text)


def _read(line: str) -> Encounter | None:
    match = _LINE.fullmatch(line)
    span = range_from_match(match) if match else None
    if not (match and span):
        return None
    rest, *notes = _NOTES.split(match["rest"], 1)
    if not rest:
        return None
    text, *pointer = (_unescaped(part.strip()) for part in _ARROW.split(rest, 1))
    table = clean_name(pointer[0], "name of the table after ->") if pointer else ""
    return Encounter(*span, clean_note(text), table, clean_note("".join(notes)))


def format_row(row: Encounter) -> str:
    """Return a row as a line that `parse_rows` reads back."""
    text, table = _escaped(row.text), _escaped(row.table)
    rest = f"{text} -> {table}".strip() if table else text
    if row.notes:
        rest = f"{rest} %% {row.notes}"
    roll = range_text(row.low, row.high)
    # A colon keeps text such as "to 6 wolves" from being read as part of the roll.
    return f"{roll} {rest}" if _read(f"{roll} {rest}") == row else f"{roll}: {rest}"
