"""A list with a cursor. It reads only as many items as it shows, so a long journal costs nothing to open."""

from collections.abc import Callable, Hashable, Iterator
from time import perf_counter
from typing import Any

from rules.base.text import search_key
from tui.text.lines import Line, OnClick, Span, fit, muted, plain, wrapped
from tui.text.listing import Listing, Order

_SLICE = 0.008  # seconds of reading between keys
_SAMPLE = 60  # rows that set the widths of the columns
_END = 10**9


def rows_moved(key: str, page: int) -> int:
    """Return how many rows a key moves down a list or a text. Up is negative, and any other key is 0."""
    steps = {"down": 1, "j": 1, "up": -1, "k": -1}
    leaps = {"pagedown": page, "pageup": -page, "end": _END, "home": -_END}
    return (steps | leaps).get(key, 0)


class Rows:
    def __init__(
        self,
        listing: Listing,
        activate: Callable[[], object],
        identify: Callable[[Any], Hashable] = lambda _: None,
    ) -> None:
        """`identify` tells one subject from another, so that the cursor and the marks outlast a reload."""
        self._identify = identify
        self.cursor = self._top = 0
        self.search = ""
        self.order: Order | None = None
        self.on_header_click: Callable[[int], object] | None = None  # it is given the column
        self.marked: set[Hashable] = set()
        self._activate, self._height = activate, 15
        self.items: list[Any] = []
        self.load(listing)

    def _identity(self, item: Any) -> Hashable:
        return self._identify(self.listing.subject(item))

    def load(self, listing: Listing, follow: bool = True) -> None:
        """Replace the rows. With `follow`, the cursor stays on its item."""
        was = self._identity(self.items[self.cursor]) if follow and self.cursor < len(self.items) else None
        if self.order and self.order.column < len(listing.titles):
            listing = listing.sorted(self.order)
        self.listing, self.items = listing, []
        self._source: Iterator[Any] | None = iter(listing.items)
        self._words = search_key(self.search).split()
        self._drawn: dict[int, list[Span]] = {}
        self._layout: tuple[int, object, list[int]] = (0, None, [])
        if isinstance(listing.items, list) and not self._words:
            self.items, self._source = listing.items, None
        self._wanted = self.cursor if follow else 0
        self.read()
        if was is not None:
            self.point_at(was)

    def point_at(self, identity: Hashable) -> None:
        place = next(
            (place for place, item in enumerate(self.items) if self._identity(item) == identity), None
        )
        if place is not None:
            self.cursor = self._wanted = place

    def _matches(self, item: Any) -> bool:
        if not self._words:
            return True
        text = search_key(" ".join([*map(plain, self.listing.cells(item)), self.listing.keywords(item)]))
        return all(word in text for word in self._words)

    @property
    def needs_more(self) -> bool:
        """Whether `read` should be called again."""
        return self._source is not None and len(self.items) <= self._wanted + max(_SAMPLE, self._height)

    def read(self) -> None:
        deadline = perf_counter() + _SLICE
        while self._source is not None and self.needs_more:
            if (item := next(self._source, None)) is None:
                self._source = None
            elif self._matches(item):
                self.items.append(item)
            if perf_counter() > deadline and (self._words or len(self.items) > _SAMPLE):
                break
        self._place_cursor(1)

    def _place_cursor(self, step: int) -> None:
        """Put the cursor on the nearest row that is not a heading."""
        last = len(self.items) - 1
        place = min(max(self._wanted, 0), last)
        onward, back = (range(place, last + 1), range(place, -1, -1))[::step]
        rows = (each for places in (onward, back) for each in places if each >= 0)
        self.cursor = next((each for each in rows if self.listing.subject(self.items[each]) is not None), 0)
        if self._source is None or self._wanted <= last:
            self._wanted = self.cursor

    @property
    def subject(self) -> Any:
        return self.listing.subject(self.items[self.cursor]) if self.cursor < len(self.items) else None

    @property
    def chosen(self) -> list[Any]:
        """The marked items, even those that the search now hides. A markable listing must be a list."""
        if not self.marked:
            return []
        return [item for item in self.listing.items if self._identity(item) in self.marked]

    def mark(self, everything: bool) -> None:
        """Toggle the mark on the row. With `everything`, mark every row shown, or clear the marks if any."""
        if everything:
            self._wanted, wanted = _END, self._wanted
            while self.needs_more:
                self.read()
            self._wanted, self.marked = wanted, set() if self.marked else set(map(self._identity, self.items))
            self._place_cursor(1)
        elif self.items:
            self.marked ^= {self._identity(self.items[self.cursor])}
            self.press("down")

    def press(self, key: str) -> bool:
        if step := rows_moved(key, max(self._height - 1, 1)):
            self.move(step)
        return bool(step)

    def move(self, step: int) -> None:
        wanted = self._wanted = max(self.cursor + step, 0)
        self.read()
        self._wanted = wanted
        self._place_cursor(1 if step > 0 else -1)

    def _click(self, place: int) -> None:
        if place == self.cursor:
            self._activate()
        elif place < len(self.items):
            self._wanted = place
            self._place_cursor(1)

    @property
    def position_text(self) -> str:
        """Such as "3 of 12", with a + while more rows are unread."""
        marked = f"{len(self.marked):,} marked · " if self.marked else ""
        if not self.items:
            return marked.removesuffix(" · ")
        return f"{marked}{self.cursor + 1:,} of {len(self.items):,}{'+' if self._source else ''}"

    def _header(self) -> list[Line]:
        header = self.listing.header
        if click := self.on_header_click:
            return [span._replace(click=OnClick(click, column)) for column, span in enumerate(header)]
        return list(header)

    def _scroll(self, height: int) -> None:
        # Half a page at a time: scrolling by one line would send the whole list for each key.
        if not self._top <= self.cursor < self._top + height:
            self._top = self.cursor - height // 2
        if self.cursor < min(height, 3):
            self._top = 0
        self._top = max(min(self._top, len(self.items) - height), 0)

    def _why_empty(self) -> str:
        if self._source:
            return "Searching…"
        return f"Nothing matches “{self.search}”." if self._words else self.listing.empty

    def draw(self, width: int, height: int) -> list[Line]:
        listing, room = self.listing, width - 2
        if not self.items:
            return ["", *wrapped([muted(f"  {self._why_empty()}")], width)]
        titled = any(title.strip(">") for title in listing.titles)
        self._height = height - titled
        self._scroll(self._height)
        shown = range(self._top, min(self._top + self._height, len(self.items)))
        if self._layout[:2] != (room, (self._top, len(shown))):
            widths = listing.widths(self.items[shown.start : shown.stop + 1], room)
            self._layout, self._drawn = (room, (self._top, len(shown)), widths), {}
        widths = self._layout[2]
        lines: list[Line] = [["  ", *listing.row(self._header(), widths, room)]] if titled else []
        for place in shown:
            item, click = self.items[place], OnClick(self._click, place)
            if place not in self._drawn:
                self._drawn[place] = [
                    s._replace(click=click) for s in listing.row(listing.cells(item), widths, room)
                ]
            row = self._drawn[place]
            mark = "*" if self.marked and self._identity(item) in self.marked else " "
            if self.listing.subject(item) is None:
                lines.append(row if row and row[0].role == "title" else ["  ", *row])
            elif place == self.cursor:
                lines.append(Span(plain(fit(f"›{mark}{plain(row)}", width)), "cursor", click))
            else:
                lines.append([Span(f" {mark}", "key" if mark == "*" else ""), *row])
        return lines
