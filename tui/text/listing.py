"""A list with columns, as a page shows it and as a command prints it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from tui.text.lines import Line, Span, fit, muted, width_of

GAP = 2


class Listing(NamedTuple):
    """A row with fewer cells than the others lets its last cell run on. A title of ">…" aligns right."""

    titles: Sequence[str]
    items: Iterable[Any]
    cells: Callable[[Any], Sequence[Line]]
    empty: str
    subject: Callable[[Any], Any] = lambda item: item  # what an item stands for; None for a heading

    @property
    def header(self) -> list[Line]:
        return [muted(title.removeprefix(">")) for title in self.titles]

    def widths(self, items: Iterable[Any], room: int | None = None) -> list[int]:
        """Each column is as wide as its cells, and the widest give way where there is no room."""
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
            line += [Span(" " * GAP)] * bool(place) + fit(cell, width, right)
        return line

    def lines(self, room: int | None = None) -> list[Line]:
        items = list(self.items)
        if not items:
            return [muted(self.empty)]
        widths = self.widths(items, room)
        rows = [self.cells(item) for item in items]
        rows = [self.header, *rows] if any(title.strip(">") for title in self.titles) else rows
        return [self.row(cells, widths, room) for cells in rows]
