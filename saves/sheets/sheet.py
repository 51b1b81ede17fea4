"""The types that every reader gives: sheets of rows, and the source that they came from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from rules.base.refusal import Refusal
from saves.left_out import LeftOut
from saves.sheets.exported_vault import ExportState

SPARE_ROWS = 100  # titles and the header do not count against the limit
MAX_CELLS = 5_000_000
MAX_COLUMNS = 1_000
MAX_NOTE_LINES = 200_000
Progress = Callable[[int, int], None]  # how much is done, of how much


class Link(NamedTuple):
    """A link in a cell, which may lead to another table."""

    note: str  # the file that it names, if not its own
    anchor: str  # a heading, ^block or Foundry id; empty for a whole note
    label: str
    rolled: bool  # it asks for a roll on that table, and does not just mention it
    column: int = 0
    part: str = ""  # the header of the column to roll on
    target: "Target | None" = None


class Target(NamedTuple):
    """The sheet that a link leads to."""

    number: int
    title: str


class Part(NamedTuple):
    """A piece of a record: a field with its value, or prose, which has no key."""

    key: str
    value: str
    text: str  # as it is written. This goes to the notes if no field takes the value
    # A property is in front matter or YAML. A hint is inferred, and gives way to any other part.
    origin: Literal["property", "statblock", "text", "hint"] = "text"


class Row(NamedTuple):
    number: int  # as the GM's editor counts it
    cells: list[str]  # a record has one: its title
    links: tuple[Link, ...] = ()
    secret: str = ""  # comments and other text for the GM's notes
    last: int = 0  # its last line, if it takes several
    parts: tuple[Part, ...] = ()  # of a record


class Sheet(NamedTuple):
    title: str
    rows: list[Row]
    number: int = 0  # among all that were read together, from 1
    file: str = ""  # its path, if it was read from a folder
    anchors: tuple[str, ...] = ()  # what links may call it
    lead: str = ""  # the words just above it, which may name its dice
    # In a "headed" sheet the first row is marked as the header. A "note" is a whole file as one record.
    shape: Literal["", "headed", "list", "records", "note"] = ""
    skip_reason: str = ""  # why it is not imported by default
    is_guess: bool = False  # it may be no table or record at all, so the GM must choose it by number
    remarks: tuple[str, ...] = ()  # warnings for whoever imports it
    left_out: tuple[LeftOut, ...] = ()  # parts of it that the reader did not use
    lines: tuple[int, ...] = ()  # the lines that it took besides its rows, such as its heading
    rerolls: bool | None = None  # whether a roll in a gap is rolled again, if the format says
    exported: ExportState = ""  # for a note of a vault that Gamewarden wrote

    @property
    def has_records(self) -> bool:
        return self.shape in ("records", "note")

    def all_lines(self) -> set[int]:
        spans = (range(row.number, max(row.number, row.last) + 1) for row in self.rows)
        return set(self.lines).union(*spans)


@dataclass
class Source:
    """All that was read from a file, a folder or pasted text. A file is known by its path in the folder."""

    name: str = ""  # of a single file
    sheets: list[Sheet] = field(default_factory=list)
    # For each file that is read line by line: the start of every line with words on it, by its number.
    lines: dict[str, dict[int, str]] = field(default_factory=dict)
    unread: list[LeftOut] = field(default_factory=list)  # files and tables with a fault
    ignored: list[LeftOut] = field(default_factory=list)  # files and keys that hold nothing to import

    def where(self, file: str, *places: str) -> str:
        return ", ".join(filter(None, (file or self.name, *places)))


class ReadHints(NamedTuple):
    """What the readers need to know about the import."""

    is_known: Callable[[str], bool]  # a known header is the best sign of the right separator
    rolled: bool  # lists and numbered lines are tables
    max_rows: int
    key: str  # the field that identifies a row, such as "name"


def too_many_rows(limit: int) -> Refusal:
    return Refusal(f"The file has more than {limit:,} rows. Split it, and import each part.")


def too_many_lines() -> Refusal:
    return Refusal(f"The note has more than {MAX_NOTE_LINES:,} lines. Split it, and import each part.")


def too_many_cells(limit: int = MAX_CELLS) -> Refusal:
    """Return the refusal for a file with too many cells."""
    return Refusal(
        f"The file has more than {limit:,} cells, empty ones included. "
        "Delete any far from the table, or split the file."
    )


def text_of(cell: Any) -> str:
    """Return a workbook cell's value as text. A whole number has no decimal point."""
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    return "" if cell is None else str(cell).strip()


def trim_columns(number: int, cells: list[str]) -> list[str]:
    """Return the cells within the column limit. A spreadsheet may save thousands of empty ones."""
    if len(cells) <= MAX_COLUMNS:
        return cells
    if any(cells[MAX_COLUMNS:]):
        raise Refusal(f"Row {number} has more than {MAX_COLUMNS:,} columns. Delete those far from the table.")
    return cells[:MAX_COLUMNS]


def filled_rows(rows: Iterable[tuple[int, list[str]]], limit: int) -> list[Row]:
    """Return the numbered rows that are not empty."""
    kept = []
    for number, cells in rows:
        if any(cells):
            kept.append(Row(number, trim_columns(number, cells)))
        if len(kept) > limit + SPARE_ROWS:
            raise too_many_rows(limit)
    return kept
