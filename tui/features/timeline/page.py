"""The timeline as a page, with a cursor on one day of one lane."""

from collections.abc import Hashable
from typing import Any

from rules.base import limits
from rules.base.record import Named
from rules.base.refusal import Refusal
from rules.derived.order import FOREVER
from rules.play.timeline import Lane, Stretch, party_lanes, record_of, region_lanes, with_detachments
from rules.records.world import Party
from rules.state.active_group import playing_group
from tui.features.timeline.drawing import Chart, margins, point_symbols
from tui.features.timeline.window import DayWindow, span_text, zoom_levels, zoom_text
from tui.features.timeline.wording import day_lines, lane_name, stretch_line, where_text
from tui.kit.dialogs import Hints
from tui.shell.pages import Page, Section
from tui.shell.state import UiState
from tui.text.advances import behind_text
from tui.text.lines import Line, Span, clipped, muted, title
from tui.text.phrases import date_text

_FOOTER_ROWS = 5  # rows for a rule, what is under the cursor, and the legend


def _key(lane: Lane) -> Hashable:
    return (type(lane.owner), lane.owner.id, lane.detachment) if lane.owner else "no party"


class TimelinePage(Page):
    name = "Timeline"
    section = Section.CALENDAR
    hints = "details edit retire go table catch-up"
    picks_day = True

    def __init__(self, ui: UiState) -> None:
        self.ui = ui
        self._today = self._day = ui.world.day
        self._lane: Hashable = None  # the active group's, until the GM moves the cursor
        self._picked: Stretch | None = None  # the one stepped to, if several are under the cursor
        self._scale = 1
        self._width = 78
        self._window: DayWindow | None = None
        self._chart: Chart | None = None
        self._top = 0
        self._rows: list[int] = []  # the lane on each row of the screen, below the ruler
        self._here: tuple[object, list[Stretch]] = (None, [])

    def reload(self) -> None:
        self._chart = None
        if self.ui.world.day != self._today:
            self._today = self._day = self.ui.world.day
            self._lane = self._window = None

    def _window_for(self, columns: int) -> DayWindow:
        """Return a window that contains the cursor. It scrolls in jumps, so most keys redraw little."""
        window = self._window
        if window is None or window.columns != columns:
            return DayWindow(0, self._scale, columns).with_day_at(self._day, columns * 3 // 4)
        if self._day < window.first:
            return window.with_day_at(self._day, columns // 3)
        if self._day > window.last:
            return window.with_day_at(self._day, columns * 2 // 3)
        return window

    @property
    def chart(self) -> Chart:
        """Return the chart of all that has been played, whichever group is active."""
        world = self.ui.past_view or self.ui.ledger.campaign
        gutters = self._chart.left + self._chart.right if self._chart else sum(margins(world))
        window = self._window = self._window_for(max(self._width - gutters, 10))
        if self._chart is None or self._chart.window != window:
            lanes = with_detachments(party_lanes(world, window.first, window.last))
            lanes += region_lanes(world, window.first, window.last, window.scale)
            # Keep the cursor's lane even if it has nothing in the new window.
            if self._chart and self._lane not in map(_key, lanes):
                lanes += [
                    lane._replace(stretches=[]) for lane in self._chart.lanes if _key(lane) == self._lane
                ]
            self._chart = Chart(world, lanes, window)
        return self._chart

    @property
    def _lane_index(self) -> int:
        keys = [_key(lane) for lane in self.chart.lanes]
        if self._lane not in keys:
            playing = [(Party, party, 0) for party in playing_group(self.ui.world).parties]
            self._lane = next((key for key in keys if key in playing), keys[0])
        return keys.index(self._lane)

    def _under_cursor(self) -> list[Stretch]:
        """Return the stretches under the cursor. First is the one stepped to, or else the one drawn."""
        chart = self.chart
        if not chart.lanes:
            return []
        index, days = self._lane_index, chart.window.days(chart.window.column(self._day))

        def prominence(stretch: Stretch) -> tuple[bool, int]:
            ranks = [symbol.rank for day, symbol in point_symbols(stretch) if day in days]
            return stretch == self._picked, max(ranks, default=0)

        if self._here[0] != (cursor := (chart, index, days, self._picked)):
            first, last = days[0], days[-1]
            here = [
                each for each in chart.lanes[index].stretches if each.first <= last and first <= each.last
            ]
            self._here = cursor, sorted(here, key=prominence, reverse=True)
        return self._here[1]

    @property
    def subject(self) -> Any:
        if here := self._under_cursor():
            return record_of(self.chart.world, here[0])
        return self.chart.lanes[self._lane_index].owner if self.chart.lanes else None

    def named_at_cursor(self, kind: type[Named]) -> Named | None:
        owner = self.chart.lanes[self._lane_index].owner if self.chart.lanes else None
        return owner if isinstance(owner, kind) else None

    @property
    def chosen_day(self) -> int:
        return self._day

    def go_to(self, day: int) -> None:
        self._day = min(max(day, -limits.COUNT), limits.COUNT)
        self._picked = None

    def _scroll(self, columns: int) -> None:
        window = self.chart.window
        self.go_to(self._day + columns * window.scale)
        self._window = window._replace(first=window.first + columns * window.scale)

    def _zoom(self, step: int) -> None:
        window, zooms = self.chart.window, list(zoom_levels(self.chart.world.almanac))
        others = [scale for scale in zooms[::step] if (scale - self._scale) * step > 0]
        if not others:
            raise Refusal(f"This is the {'widest' if step > 0 else 'closest'} zoom.")
        self._scale = others[0]
        column = max(window.column(self._day), window.columns // 2)
        self._window = window._replace(scale=self._scale).with_day_at(self._day, column)

    def _step_lane(self, step: int) -> None:
        if lanes := self.chart.lanes:
            self._lane = _key(lanes[min(max(self._lane_index + step, 0), len(lanes) - 1)])

    def _step_item(self, step: int) -> None:
        """Move to the next or previous stretch in the lane, however far away it is."""

        def order(stretch: Stretch) -> tuple[int, str, int]:
            return stretch.first, stretch.kind, stretch.about.id

        if not self.chart.lanes:
            return
        world, here = self.chart.world, self._under_cursor()
        start = order(here[0]) if here else (self._day, "", 0)
        for reach in (100, 2_000, FOREVER):
            days = sorted((start[0], start[0] + step * reach))
            lanes = with_detachments(party_lanes(world, *days)) + region_lanes(world, *days)
            stretches = [each for lane in lanes if _key(lane) == self._lane for each in lane.stretches]
            if step > 0:
                found = min((each for each in stretches if order(each) > start), key=order, default=None)
            else:
                found = max((each for each in stretches if order(each) < start), key=order, default=None)
            if found:
                self._picked, self._day = found, found.first
                return
        raise Refusal(f"This lane holds nothing {'later' if step > 0 else 'earlier'}.")

    def press(self, key: str) -> bool:
        match key:
            case "left" | "right":
                self.go_to(self._day + (self._scale if key == "right" else -self._scale))
            case "up" | "k" | "down" | "j":
                self._step_lane(1 if key in ("down", "j") else -1)
            case "pageup" | "[" | "pagedown" | "]":
                self._scroll(self.chart.window.columns * 2 // 3 * (1 if key in ("pagedown", "]") else -1))
            case "+" | "=" | "-":
                self._zoom(1 if key == "-" else -1)
            case "<" | ">":
                self._step_item(1 if key == ">" else -1)
            case "home":
                own = self.chart.lanes[self._lane_index].today if self.chart.lanes else None
                self.go_to(self._today if own is None else own)
            case "end":
                self.go_to(self.chart.world.day)
            case _:
                return False
        return True

    def wheel(self, way: str) -> None:
        self._scroll(6 if way == "down" else -6)

    def click(self, x: int, y: int) -> None:
        """Move the cursor to the click, or open the details if it is already there."""
        chart, row = self.chart, y - len(self.chart.head())
        was = self._lane, chart.window.column(self._day)
        if 0 <= x - chart.left < chart.window.columns and x - chart.left != was[1]:
            self.go_to(chart.window.days(x - chart.left)[0])
        if 0 <= row < len(self._rows):
            self._lane = _key(chart.lanes[self._rows[row]])
            if was == (self._lane, x - chart.left):
                self.ui.actions.run(self.ui, "details")

    def own_hints(self) -> Hints:
        return [("+ -", "zoom"), ("< >", "step"), ("[ ]", "scroll")]

    def other_keys(self) -> Hints:
        return [
            ("←↑↓→", "move the cursor, as does a click"),
            ("home", "go to this lane's own today"),
            ("end", "go to the world's day"),
        ]

    def corner(self) -> list[str | Span]:
        window, almanac = self.chart.window, self.chart.world.almanac
        return [muted(f"{span_text(almanac, window)}, by "), title(zoom_text(almanac, window))]

    def _lane_lines(self, height: int, column: int) -> list[Line]:
        """Return the visible lanes. If there is room, each party gets a caption that says where it is."""
        chart, index = self.chart, self._lane_index
        captioned = {each for each, lane in enumerate(chart.lanes) if isinstance(lane.owner, Party)}
        if len(captioned) + min(len(chart.lanes), len(captioned) + 3) > height:
            captioned = set()
        rows = [each for each in range(len(chart.lanes)) for _ in range(2 if each in captioned else 1)]
        row = rows.index(index)
        self._top = max(min(self._top, row, len(rows) - height), row - height + 1, 0)
        self._rows = rows[self._top : self._top + height]
        lines = []
        for number, each in enumerate(self._rows, self._top):
            if number and rows[number - 1] == each:
                lines.append(chart.caption(each))
            else:
                lines.append(chart.bar(each, column if each == index else None))
        return lines

    def _cursor_lines(self) -> list[Line]:
        chart, here = self.chart, self._under_cursor()
        world, lane = chart.world, chart.lanes[self._lane_index]
        when: list[str | Span] = [title(date_text(world.almanac, self._day)), muted(f" · day {self._day}")]
        if len(here) > 1:
            when.append(muted(f" · {len(here):,} here: < and > step"))
        if here:
            return [when, stretch_line(world, here[0])]
        if lane.today is None:
            return [when, lane_name(lane)]
        behind = behind_text(world, lane.today)
        who = lane_name(lane) + where_text(world, lane, self._day)
        return [when, [f"{who}, now on day {lane.today}", Span(behind and f", {behind}", "warn")]]

    def draw(self, width: int, height: int) -> list[Line]:
        self._width = width
        chart = self.chart
        if not chart.lanes:
            key = self.ui.actions.key("palette")
            return [muted(f"Each party gets a lane here. To add one, press {key} and type “add party”.")]
        column = chart.window.column(self._day)
        head = chart.head(column)
        lanes = self._lane_lines(height - len(head) - _FOOTER_ROWS, column)
        hidden = len(chart.lanes) - len(set(self._rows))
        more = f" {hidden:,} more, by ↑↓ " if hidden else ""
        foot = [muted(f"{more:─^{width}}"), *self._cursor_lines(), *chart.legend(set(self._rows), width)]
        if height - _FOOTER_ROWS - len(head) - len(lanes) >= len(chart.lanes) + 2:
            lanes += [
                "",
                title(f"On day {self._day}"),
                *day_lines(chart.world, chart.lanes, self._day),
            ]
        return [*clipped([*head, *lanes], height - _FOOTER_ROWS), *clipped(foot, _FOOTER_ROWS)]
