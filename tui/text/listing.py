"""A list with columns, as a page shows it and as a command prints it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from rules.base.text import search_key
from tui.text.lines import Line, Span, fit, muted, plain, width_of

GAP = 2


class Order(NamedTuple):
    column: int
    descending: bool = False


def _natural_key(cell: Line) -> list[str | int]:
    """Return a key that sorts text alphabetically, and the numbers in it by value."""
    parts = re.split(r"([0-9][0-9,]{0,24})", search_key(plain(cell)))
    return [int(part.replace(",", "")) if place % 2 else part for place, part in enumerate(parts)]


class Listing(NamedTuple):
    """A row with fewer cells than the others lets its last cell run on. A title of ">…" aligns right."""

    titles: Sequence[str]
    items: Iterable[Any]
    cells: Callable[[Any], Sequence[Line]]
    empty: str
    subject: Callable[[Any], Any] = lambda item: item  # what an item stands for; None for a heading
    sort_keys: Mapping[str, Callable[[Any], Any]] = {}  # by title, for columns whose text sorts wrongly
    keywords: Callable[[Any], str] = lambda item: ""  # text that a search finds but no cell shows

    @property
    def header(self) -> list[Span]:
        return [muted(title.removeprefix(">")) for title in self.titles]

    def sorted(self, order: Order) -> "Listing":
        """Return the listing sorted by a column, whose title gains an arrow."""
        titles = list(self.titles)

        def by_text(item: Any) -> object:
            return _natural_key([*self.cells(item), *[""] * len(titles)][order.column])

        key: Callable[[Any], Any] = self.sort_keys.get(titles[order.column].removeprefix(">"), by_text)
        titles[order.column] += " ↓" if order.descending else " ↑"
        return self._replace(titles=titles, items=sorted(self.items, key=key, reverse=order.descending))

    def widths(self, items: Iterable[Any], room: int | None = None) -> list[int]:
        """Return each column's width: that of its cells, with the widest narrowed to fit the room."""
        widths = [width_of(cell) for cell in self.header]
        for item in items:
            cells = self.cells(item)
            for place, cell in enumerate(cells if len(cells) == len(widths) else cells[:-1]):
                widths[place] = max(widths[place], width_of(cell))
        if room is not None:
            widths = [min(width, room) for width in widths]
            while sum(widths) + GAP * (len(widths) - 1) > room and max(widths) > 1:
                widths[max(range(len(widths)), key=lambda place: (widths[place], place))] -= 1
        return widths

    def row(self, cells: Sequence[Line], widths: Sequence[int], room: int | None = None) -> list[Span]:
        line: list[Span] = []
        for place, cell in enumerate(cells):
            right = self.titles[place].startswith(">") and len(cells) == len(widths)
            width = widths[place]
            if place == len(cells) - 1 and not right:
                width = width_of(cell) if room is None else room - sum(widths[:place]) - GAP * place
            if place:
                line.append(Span(" " * GAP))
            line += fit(cell, width, right)
        return line

    def lines(self, room: int | None = None) -> list[Line]:
        items = list(self.items)
        if not items:
            return [muted(self.empty)]
        widths = self.widths(items, room)
        rows = [self.cells(item) for item in items]
        rows = [self.header, *rows] if any(title.strip(">") for title in self.titles) else rows
        return [self.row(cells, widths, room) for cells in rows]
