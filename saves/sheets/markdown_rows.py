"""Markdown's cells and list items as rows."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from saves.sheets.markdown_inline import InlineText
from saves.sheets.numbered_lines import row_start
from saves.sheets.sheet import Row

BLOCK_ID = re.compile(r"(?:^|\s)(\^[\w-]+)$")


def row_of(number: int, pieces: list[InlineText]) -> Row:
    links = (link._replace(column=place) for place, each in enumerate(pieces) for link in each.links)
    secret = " ".join(each.secret for each in pieces if each.secret)
    return Row(number, [each.text for each in pieces], tuple(links), secret)


def is_struck_out(pieces: list[InlineText]) -> bool:
    """Whether its name or its result is struck out."""
    words = (each for each in pieces if each.struck or any(map(str.isalpha, each.text)))
    return next(words, InlineText("")).struck


def cut_remarks(lines: list[int]) -> tuple[str, ...]:
    return (f"Struck out, and so left out: line {', '.join(map(str, lines[:8]))}.",) if lines else ()


@dataclass
class ListItem:
    line: int
    marker: str  # its number, in a numbered list
    source: str = ""
    below: list[str] = field(default_factory=list)  # the items nested in it
    is_title: bool = False  # of a numbered list that is nested in it


def _rolls(items: list[ListItem]) -> list[str]:
    """The numbers as typed if they rise, or else as Markdown shows them."""
    if not items[0].marker:
        return [""] * len(items)
    numbers = [int(item.marker) for item in items]
    if all(earlier < later for earlier, later in pairwise(numbers)):
        return [str(number) for number in numbers]
    return [str(numbers[0] + place) for place in range(len(items))]


def split_leading_rolls(rows: list[Row]) -> list[Row]:
    """Bullets such as "1-2: Herons". Empty unless all start with rolls that follow on."""
    starts = [start for row in rows if not row.cells[0] and (start := row_start(row.cells[1])) and start.rest]
    if len(starts) < len(rows) or not starts:
        return []
    marked = all(start.mark for start in starts) and all(a.low < b.low for a, b in pairwise(starts))
    if not (marked or (starts[0].low <= 2 and all(b.follows(a) for a, b in pairwise(starts)))):
        return []
    if all(not start.mark and start.low == start.high and start.rest[:1].islower() for start in starts):
        return []  # "2 wolves" and "3 bears"
    return [row._replace(cells=[start.roll, start.rest]) for row, start in zip(rows, starts, strict=True)]


def list_rows(items: list[ListItem], read: Callable[[str], InlineText]) -> tuple[list[Row], tuple[str, ...]]:
    """Rows of a roll and a result, and remarks on them. A bullet's roll is empty."""
    rows, cut = [], []
    for item, roll in zip(items, _rolls(items), strict=True):
        piece = read(item.source)
        below = "; ".join(read(BLOCK_ID.sub("", source)).text for source in item.below)
        if piece.struck:
            cut.append(item.line)
        elif piece.text:
            rows.append(
                row_of(
                    item.line, [InlineText(roll), piece._replace(secret=f"{piece.secret} {below}".strip())]
                )
            )
    remarks = cut_remarks(cut)
    if any(item.below for item in items):
        remarks += ("Items nested in a list go to the notes of the row above them.",)
    return rows, remarks
