"""A month's grid with a chosen day, and that day's agenda."""

from collections.abc import Callable

from rules.base import limits
from rules.state.campaign import Campaign
from tui.wording.calendar import LEGEND, Mark, agenda_lines, marks
from tui.wording.lines import Line, clipped, muted, wrapped
from tui.wording.month import MonthGrid


class MonthView:
    def __init__(self, campaign: Campaign, activate: Callable[[], object]) -> None:
        self.campaign, self.day, self._activate = campaign, campaign.day, activate
        self._marks: tuple[range, dict[int, list[Mark]]] = (range(0), {})

    def load(self, campaign: Campaign) -> None:
        if campaign.day != self.campaign.day:
            self.day = campaign.day
        self.campaign, self._marks = campaign, (range(0), {})

    @property
    def marked(self) -> dict[int, list[Mark]]:
        if self.day not in self._marks[0]:
            days = self.campaign.almanac.month_days(self.day)
            self._marks = days, marks(self.campaign, days)
        return self._marks[1]

    def _week_away(self, step: int) -> int:
        """The day above or below on the grid, where festivals make rows of their own."""
        almanac = self.campaign.almanac
        weeks = almanac.month_grid(self.day)
        row = next(place for place, week in enumerate(weeks) if self.day in week)
        other = weeks[row + step] if 0 <= row + step < len(weeks) else []
        below = other[min(weeks[row].index(self.day), len(other) - 1)] if other else None
        return self.day + step * len(weeks[row]) if below is None else below

    def press(self, key: str) -> bool:
        almanac, day = self.campaign.almanac, self.day
        match key:
            case "left" | "right":
                day += 1 if key == "right" else -1
            case "up" | "k" | "down" | "j":
                day = self._week_away(1 if key in ("down", "j") else -1)
            case "pageup" | "[" | "pagedown" | "]":
                day = almanac.add_months(day, 1 if key in ("pagedown", "]") else -1)
            case "home":
                day = self.campaign.day
            case _:
                return False
        self.day = min(max(day, -limits.COUNT), limits.COUNT)
        return True

    def _click(self, day: int) -> None:
        if day == self.day:
            self._activate()
        self.day = day

    def agenda(self) -> list[Line]:
        return agenda_lines(self.campaign, self.day, self.marked.get(self.day, []))

    def draw(self, width: int, height: int) -> list[Line]:
        grid = MonthGrid(self.campaign, self.day, self.marked, self._click).lines(
            width, height - max(6, height // 5)
        )
        gap = [""] * (height - len(grid) > 6)
        agenda = clipped(
            wrapped(self.agenda(), width), height - len(grid) - len(gap) - 1, "… Enter shows all"
        )
        return [*grid, muted(LEGEND), *gap, *agenda]
