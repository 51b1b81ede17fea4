"""Markdown's table cells and list items as rows."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from saves.left_out import LeftOut
from saves.sheets.markdown_inline import InlineText
from saves.sheets.sheet import Row, Sheet

BLOCK_ID = re.compile(r"(?:^|\s)(\^[\w-]+)$")


def row_of(number: int, pieces: list[InlineText]) -> Row:
    """Return a row of these cells, with their links and secret text."""
    links = (link._replace(column=place) for place, each in enumerate(pieces) for link in each.links)
    secret = " ".join(each.secret for each in pieces if each.secret)
    return Row(number, [each.text for each in pieces], tuple(links), secret)


def is_struck_out(pieces: list[InlineText]) -> bool:
    """Return whether a row's first cell of words, which is its name or its result, is struck out."""
    words = (each for each in pieces if each.struck or any(map(str.isalpha, each.text)))
    return next(words, InlineText("")).struck


def struck_out(line: int) -> LeftOut:
    return LeftOut(f"line {line}", "Struck out in the file.")


@dataclass
class ListItem:
    line: int
    last: int  # its last line
    marker: str  # its number, in a numbered list
    source: str = ""
    below: list[str] = field(default_factory=list)  # the items nested in it
    is_title: bool = False  # of a numbered list that is nested in it


def _rolls(items: list[ListItem]) -> list[str]:
    """Return the items' numbers: as typed if they rise, or else as Markdown shows them."""
    if not items[0].marker:
        return [""] * len(items)
    numbers = [int(item.marker) for item in items]
    if all(earlier < later for earlier, later in pairwise(numbers)):
        return [str(number) for number in numbers]
    return [str(numbers[0] + place) for place in range(len(items))]


def list_sheet(items: list[ListItem], read: Callable[[str], InlineText]) -> Sheet:
    """Return a sheet with a row for each item: its number, which is empty for a bullet, and its text."""
    rows, struck = [], []
    for item, roll in zip(items, _rolls(items), strict=True):
        inline = read(item.source)
        below = "; ".join(read(BLOCK_ID.sub("", source)).text for source in item.below)
        if inline.struck:
            struck.append(item.line)
        elif inline.text:
            inline = inline._replace(secret=f"{inline.secret} {below}".strip())
            rows.append(row_of(item.line, [InlineText(roll), inline])._replace(last=item.last))
    remarks = ["Items nested in a list go to the notes of the row above them."]
    return Sheet(
        "",
        rows,
        shape="list",
        remarks=tuple(remarks if any(item.below for item in items) else ()),
        left_out=tuple(map(struck_out, struck)),
        lines=tuple(struck),
    )
