"""A page of framed panels that share the screen, such as Today."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, Literal, NamedTuple, get_args

from rules.base.record import Record
from rules.state.campaign import World
from tui.kit.rows import rows_moved
from tui.shell.pages import Page
from tui.shell.state import UiState
from tui.text.lines import Line, OnClick, Span, fit, muted, plain, spans, title, without_trailing_spaces, wrap
from tui.text.listing import GAP, Listing
from tui.text.panels import framed, side_by_side

Column = Literal["full", "left", "right"]
_FIRST_ROWS = 2  # that a panel gets before any other panel gets more
_MOST_WRAPPED = 3  # rows for one item


class Panel(NamedTuple):
    """Full-width panels are stacked at the top, above a left and a right column."""

    title: str
    content: Listing | Callable[[int, int], Sequence[Line]]  # a function draws in the room that is left over
    column: Column = "full"
    more: str = ""  # the page that lists the rest. A panel without one is shown whole if it can be
    total: int = 0  # the number of its items, to say how many are left out. 0 if that is not known


class _Item(NamedTuple):
    subject: Any
    rows: list[list[Span]]


class _Box:
    """A panel with its size."""

    def __init__(self, panel: Panel, column: Column, width: int, most_rows: int) -> None:
        self.panel, self.column, self.width = panel, column, width
        self.height = 0  # with the frame. It stays 0 if there is no room for the panel
        self.items: list[_Item] = []
        if isinstance(listing := panel.content, Listing):
            shown, room = list(islice(listing.items, most_rows)), width - 4
            widths = listing.widths(shown, room)
            self.items = [_Item(listing.subject(item), _rows(listing, item, widths, room)) for item in shown]
        self.needed = 2 + sum(len(item.rows) for item in self.items)

    @cached_property
    def shown(self) -> list[_Item]:
        """The items that fit, once the height is settled. Long ones are cut before any is left out."""
        room = max(self.height - 2, 0)
        if self.panel.more and self.needed > self.height and len(self.items) <= room:
            spare, items = room - len(self.items), []
            for item in self.items:
                extra = min(len(item.rows) - 1, spare)
                items.append(_cut(item, 1 + extra, self.width - 4))
                spare -= extra
            return items
        items = []
        for item in self.items:
            if room > 0:
                items.append(_cut(item, room, self.width - 4))
            room -= len(item.rows)
        return items


def _rows(listing: Listing, item: object, widths: list[int], room: int) -> list[list[Span]]:
    """Return an item's rows. A long last cell wraps in its column, or across the panel."""
    cells = listing.cells(item)
    if len(cells) == len(widths) and listing.titles[-1].startswith(">"):
        return [listing.row(cells, widths, room)]
    indent = sum(widths[: len(cells) - 1]) + GAP * (len(cells) - 1)
    lead = listing.row([*cells[:-1], ""], widths, indent)
    if room - indent >= 16:
        first, *rest = wrap(cells[-1], room - indent)
        rows = [[*lead, *first], *([Span(" " * indent), *row] for row in rest)]
    else:
        first, *rest = wrap([Span("  ", "label"), *lead, *spans(cells[-1])], room + 2)
        rows = [first[1:], *(fit(row, room) for row in rest)]
    return _cut(_Item(None, rows), _MOST_WRAPPED, room).rows


def _cut(item: _Item, rows: int, width: int) -> _Item:
    if len(item.rows) <= rows:
        return item
    last = without_trailing_spaces(item.rows[rows - 1])
    run_on = [*last, Span(" " + plain(item.rows[rows]).strip() + " " * width, last[-1].role if last else "")]
    return _Item(item.subject, [*item.rows[: rows - 1], fit(run_on, width)])


def _height(boxes: Sequence[_Box]) -> int:
    columns = {name: sum(box.height for box in boxes if box.column == name) for name in get_args(Column)}
    return columns["full"] + max(columns["left"], columns["right"])


def _grow(box: _Box, to: int, boxes: Sequence[_Box], height: int) -> bool:
    """Make a box as near to a height as the page allows, and return whether it grew."""
    before, box.height = box.height, to
    box.height -= max(_height(boxes) - height, 0)
    if box.height < 3:  # a frame with no row in it
        box.height = 0
    return box.height > before


def _lay_out(panels: Sequence[Panel], width: int, height: int) -> list[_Box]:
    """Share the rows among panels. Earlier panels are served first, and the last may get no room."""
    one_column = not {"left", "right"} <= {panel.column for panel in panels}
    widths = {"full": width, "left": width - width // 2, "right": width // 2}
    boxes = []
    for panel in panels:
        column = "full" if one_column else panel.column
        boxes.append(_Box(panel, column, widths[column], height))
    lists = [box for box in boxes if box.items]
    for box in lists:
        wanted = min(box.needed, 2 + _FIRST_ROWS) if box.panel.more else box.needed
        _grow(box, wanted, boxes, height)
    growing = [box for box in lists if box.height]
    while growing:
        growing = [
            box for box in growing if box.height < box.needed and _grow(box, box.height + 1, boxes, height)
        ]
    for box in boxes:
        if callable(draw := box.panel.content):
            lines = draw(box.width - 4, box.height - 2) if _grow(box, height, boxes, height) else []
            box.items = [_Item(None, [spans(line)]) for line in lines]
            box.height = box.needed = len(lines) + 2 if 0 < len(lines) <= box.height - 2 else 0
    return [box for box in boxes if box.height]


class PanelPage(Page):
    """A subclass gives `panels`. The cursor moves over every row that has a subject."""

    has_frame = False
    has_details = True
    details_beside_from = 150  # it has two columns of its own
    steps_days = True
    keeps_cursor_on: tuple[type[Record], ...] = ()  # from any other row, a change puts it at the top

    def __init__(self, ui: UiState) -> None:
        self.ui = ui
        self.cursor = 0
        self._room = 80, 19  # that of the smallest terminal, until it is drawn
        self._panels: Sequence[Panel] | None = None
        self._layouts: dict[tuple[int, int], list[_Box]] = {}
        self._stops: tuple[object, list[tuple[_Box, _Item]]] = (None, [])
        self._kept: Record | None = None  # what the cursor goes back to after a reload

    def panels(self, world: World) -> Sequence[Panel]:
        """Return the panels, most useful first. An empty one is not shown. Their items must be lists."""
        raise NotImplementedError

    def reload(self) -> None:
        if self._layouts and self.cursor < len(self._stops[1]):
            subject = self._stops[1][self.cursor][1].subject
            self._kept = subject if isinstance(subject, self.keeps_cursor_on) else None
        self._panels, self._layouts, self.cursor = None, {}, 0

    def point_at(self, record: Record) -> None:
        self._kept = record

    def _boxes(self, room: tuple[int, int]) -> list[_Box]:
        if self._panels is None:
            panels = self.panels(self.ui.world)
            self._panels = [each for each in panels if callable(each.content) or each.content.items]
        if room not in self._layouts:
            boxes = _lay_out(self._panels, *room)
            self._layouts[room] = sorted(boxes, key=lambda box: get_args(Column).index(box.column))
        return self._layouts[room]

    def _selectable(self) -> list[tuple[_Box, _Item]]:
        boxes = self._boxes(self._room)
        if self._stops[0] is not boxes:
            stops = [(box, item) for box in boxes for item in box.shown if item.subject is not None]
            self._stops = boxes, stops
            kept, self._kept = self._kept, None
            for place, (_, item) in enumerate(stops):
                if kept and type(item.subject) is type(kept) and item.subject.key == kept.key:
                    self.cursor = place
        self.cursor = max(min(self.cursor, len(self._stops[1]) - 1), 0)
        return self._stops[1]

    @property
    def subject(self) -> Any:
        stops = self._selectable()
        return stops[self.cursor][1].subject if stops else None

    def press(self, key: str) -> bool:
        stops = self._selectable()
        if step := rows_moved(key, self._room[1]):
            self.cursor = max(self.cursor + step, 0)
        elif key in ("left", "right"):
            in_column = (place for place, (box, _) in enumerate(stops) if box.column == key)
            self.cursor = next(in_column, self.cursor)
        elif key in ("tab", "shift+tab") and stops:
            boxes = [box for box, _ in stops]
            order = list(dict.fromkeys(boxes))
            place = order.index(boxes[self.cursor]) + (1 if key == "tab" else -1)
            self.cursor = boxes.index(order[place % len(order)])
        else:
            return False
        return True

    def _click(self, place: int) -> None:
        if place == self.cursor:
            self.ui.actions.run(self.ui, "details")
        else:
            self.cursor = place
            self.prefills = True

    def rows_needed(self, width: int, height: int) -> int:
        return _height(self._boxes((width, height)))

    def _draw_box(self, box: _Box, height: int) -> list[Line]:
        places = {id(item): place for place, (_, item) in enumerate(self._selectable())}
        lines: list[Line] = []
        for item in box.shown:
            place = places.get(id(item))
            click = None if place is None else OnClick(self._click, place)
            for row in item.rows:
                if place == self.cursor:
                    text = f"{'›' if row is item.rows[0] else ' '} {plain(row)}"
                    lines.append(Span(plain(fit(text, box.width - 2)), "cursor", click))
                else:
                    lines.append([Span("  "), *(Span(span.text, span.role, click) for span in row)])
        panel, footer = box.panel, muted("")
        if panel.more and (hidden := panel.total - len(box.shown)) > 0:
            footer = Span(
                f"{hidden:,} more in {panel.more}", "muted", OnClick(self.ui.pages.show, panel.more)
            )
        # No border is brightened for the cursor: crossing to the next panel would then send 1,700 bytes.
        return framed(lines, box.width, height, title(panel.title), footer=footer)

    def _draw_column(self, boxes: Sequence[_Box], height: int) -> list[Line]:
        """Draw a column of boxes, stretching the last to fill the height."""
        lines = [line for box in boxes[:-1] for line in self._draw_box(box, box.height)]
        return lines + self._draw_box(boxes[-1], height - len(lines))

    def draw(self, width: int, height: int) -> Sequence[Line]:
        self._room = width, height
        boxes = self._boxes(self._room)
        full, left, right = ([box for box in boxes if box.column == name] for name in get_args(Column))
        if not (left or right):
            return self._draw_column(full, height) if full else []
        top = [line for box in full for line in self._draw_box(box, box.height)]
        rest = height - len(top)
        if not (left and right):
            return top + self._draw_column(left or right, rest)
        return top + side_by_side(self._draw_column(left, rest), self._draw_column(right, rest))
