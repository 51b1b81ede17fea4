"""A table as rows of text."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

from rules.base import limits
from rules.base.refusal import Refusal

SPARE_ROWS = 100  # titles and the header do not count against the limit


class Row(NamedTuple):
    number: int  # as the GM's editor counts it
    cells: list[str]


class Sheet(NamedTuple):
    title: str
    rows: list[Row]


def too_many_rows() -> Refusal:
    return Refusal(f"The file has more than {limits.FILE_ROWS:,} rows. Split it, and import each part.")


def text_of(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return "" if cell is None else str(cell).strip()


def sheet(title: str, rows: Iterable[tuple[int, Iterable[Any]]]) -> Sheet:
    """Without its empty rows."""
    filled = (Row(number, texts) for number, cells in rows if any(texts := list(map(text_of, cells))))
    kept = list(islice(filled, limits.FILE_ROWS + SPARE_ROWS))
    if len(kept) == limits.FILE_ROWS + SPARE_ROWS:
        raise too_many_rows()
    return Sheet(title, kept)
