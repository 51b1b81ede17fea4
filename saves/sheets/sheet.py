"""A table as rows of text."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from rules.base.refusal import Refusal

SPARE_ROWS = 100  # titles and the header do not count against the limit
MAX_CELLS = 5_000_000
MAX_COLUMNS = 1_000
Progress = Callable[[int, int], None]  # how much is done, of how much


class Link(NamedTuple):
    """A cell's link, which may lead to another table."""

    note: str  # the file that it names, if not its own
    anchor: str  # a heading, ^block or Foundry id; empty for a whole note
    label: str
    rolled: bool  # it asks for a roll, and is no mere mention
    column: int = 0
    part: str = ""  # the header of the column to take
    target: "Target | None" = None


class Target(NamedTuple):
    number: int
    title: str


class Row(NamedTuple):
    number: int  # as the GM's editor counts it
    cells: list[str]
    links: tuple[Link, ...] = ()
    secret: str = ""  # comments and the like, which belong in the notes


class Sheet(NamedTuple):
    title: str
    rows: list[Row]
    number: int = 0  # among all that were read together, from 1
    file: str = ""  # its path, if it is one of a folder's
    anchors: tuple[str, ...] = ()  # what links may call it
    lead: str = ""  # the words just above it, which may name its dice
    shape: str = ""  # "headed" where the first row is surely the header; "list"; "note" for front matter
    skip_reason: str = ""  # why it is taken only when asked for by name or number
    remarks: tuple[str, ...] = ()  # warnings for whoever imports it
    fault: str = ""  # why a folder's file could not be read; it then has no rows


class ReadHints(NamedTuple):
    """What the readers need to know of the import."""

    is_known: Callable[[str], bool]  # a known header is the best sign of the right separator
    rolled: bool  # lists and numbered lines are tables
    max_rows: int


def too_many_rows(most: int) -> Refusal:
    return Refusal(f"The file has more than {most:,} rows. Split it, and import each part.")


def too_many_cells(most: int = MAX_CELLS) -> Refusal:
    return Refusal(
        f"The file has more than {most:,} cells, empty ones included. "
        "Delete any far from the table, or split the file."
    )


def text_of(cell: Any) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
    return "" if cell is None else str(cell).strip()


def trim_columns(number: int, cells: list[str]) -> list[str]:
    """A spreadsheet may save thousands of empty columns."""
    if len(cells) <= MAX_COLUMNS:
        return cells
    if any(cells[MAX_COLUMNS:]):
        raise Refusal(f"Row {number} has more than {MAX_COLUMNS:,} columns. Delete those far from the table.")
    return cells[:MAX_COLUMNS]


def filled_rows(rows: Iterable[tuple[int, list[str]]], most: int) -> list[Row]:
    kept = []
    for number, cells in rows:
        if any(cells):
            kept.append(Row(number, trim_columns(number, cells)))
        if len(kept) > most + SPARE_ROWS:
            raise too_many_rows(most)
    return kept
