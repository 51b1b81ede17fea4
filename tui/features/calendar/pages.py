"""The month page: a grid with a selected day, and that day's agenda."""

from rules.base import limits
from tui.features.calendar.editor import edit_calendar_in_use
from tui.features.calendar.forms import run_advance, view_past
from tui.features.calendar.grid import Cells, MonthGrid
from tui.features.calendar.wording import Mark, agenda_lines, day_marks, legend
from tui.kit.dialogs import Hints, Reader, offer
from tui.shell.pages import Page, Section
from tui.shell.state import UiState
from tui.text.lines import Line, Span, clipped, muted, title, wrapped
from tui.text.panels import side_by_side


class MonthPage(Page):
    name = "Month"
    section = Section.CALENDAR
    add_action = "reminder"
    hints = "go advance past calendar reminder"
    picks_day = True

    def __init__(self, ui: UiState) -> None:
        self.ui = ui
        self.world = ui.world
        self.day = ui.world.day
        self._day_of_month = 1
        self._marks: tuple[range, dict[int, list[Mark]]] = (range(0), {})
        self._cells: Cells = {}

    def reload(self) -> None:
        world = self.ui.world
        if world.day != self.world.day:
            self.day = world.day
        self.world, self._marks = world, (range(0), {})

    @property
    def _month_marks(self) -> dict[int, list[Mark]]:
        if self.day not in self._marks[0]:
            days = self.world.almanac.month_days(self.day)
            before, after = self.world.almanac.adjacent_festivals(self.day)
            shown = [*before, days, *after]
            self._marks = days, day_marks(self.world, range(shown[0].start, shown[-1].stop))
            self._cells.clear()
        return self._marks[1]

    def _week_away(self, step: int) -> int:
        """Return the day above or below on the grid, where a festival has a row of its own."""
        almanac = self.world.almanac
        weeks = almanac.month_grid(self.day)
        row = next(place for place, week in enumerate(weeks) if self.day in week)
        other = weeks[row + step] if 0 <= row + step < len(weeks) else []
        below = other[min(weeks[row].index(self.day), len(other) - 1)] if other else None
        return self.day + step * len(weeks[row]) if below is None else below

    def _month_away(self, step: int) -> int:
        """Return the same day of the next or previous month, stopping on any festival between."""
        almanac = self.world.almanac
        dated, place = almanac.locate(self.day)
        if not dated.month.festival:
            self._day_of_month = place
        days = almanac.month_days(self.day)
        dated, _ = almanac.locate(days[-1] + 1 if step > 0 else days[0] - 1)
        return almanac.day_in(dated, 1 if dated.month.festival else self._day_of_month)

    def own_hints(self) -> Hints:
        return [] if self.ui.past_view else [(key, "edit") for key, _ in self.ui.actions.hints(["edit"])]

    def press(self, key: str) -> bool:
        day = self.day
        match key:
            case "left" | "right":
                day += 1 if key == "right" else -1
            case "up" | "k" | "down" | "j":
                day = self._week_away(1 if key in ("down", "j") else -1)
            case "pageup" | "[" | "pagedown" | "]":
                day = self._month_away(1 if key in ("pagedown", "]") else -1)
            case "home":
                day = self.world.day
            case _ if key == self.ui.actions.key("edit"):
                self.ui.require_today()
                edit_calendar_in_use(self.ui)
            case _:
                return False
        self.day = min(max(day, -limits.COUNT), limits.COUNT)
        return True

    def _click(self, day: int) -> None:
        if day == self.day:
            self.open()
        self.day = day

    def agenda(self) -> list[Line]:
        """Return the lines that describe the selected day."""
        return agenda_lines(self.world, self.day, self._month_marks.get(self.day, []))

    @property
    def chosen_day(self) -> int:
        return self.day

    def go_to(self, day: int) -> None:
        self.day = day

    def open(self) -> bool:
        ui, day = self.ui, self.day
        today = ui.group_world.day
        look = ("See the world then", "regions, raids and numbers as they stood", lambda: view_past(ui, day))
        if day == today and not ui.past_view:
            ui.open(Reader(ui, "Today", self.agenda()))
        elif day <= today:
            offer(ui, "A day gone by", self.agenda(), look)
        else:
            onward = (
                "Advance to it",
                "stopping early for a Save",
                lambda: run_advance(ui, str(day - today)),
            )
            remind = ("Add a reminder", "", lambda: ui.actions.run(ui, "reminder"))
            played = [look] if day <= ui.ledger.campaign.day else []  # by a group that is ahead
            offer(ui, "A day to come", self.agenda(), onward, remind, *played)
        return True

    def corner(self) -> list[str | Span]:
        return [title(self.world.almanac.month_title(self.day))]

    def draw(self, width: int, height: int) -> list[Line]:
        grid = MonthGrid(self.world, self.day, self._month_marks, self._click, self._cells).lines(
            width, height - max(4, height // 4 - 1)
        )
        gap = [""] if height - len(grid) > 6 else []
        agenda = clipped(
            wrapped(self.agenda(), width - 2), height - len(grid) - len(gap) - 1, "… Enter shows all"
        )
        return [
            *grid,
            muted(f" {legend(self.world, width)}"),
            *gap,
            *side_by_side([" "] * len(agenda), agenda),
        ]
