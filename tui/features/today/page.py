"""The Today page. It is all that the first frame loads of any feature, so it imports no form."""

from functools import partial

from rules.records.story import Topic
from rules.records.unfinished import PassedReminder
from rules.records.world import Note, Party
from rules.state.active_group import playing_group
from rules.state.campaign import World
from rules.world.reminders import waiting_reminders
from tui.features.calendar.grid import MonthGrid
from tui.features.calendar.wording import day_marks
from tui.features.today.briefing import briefing_parts
from tui.features.today.rows import Briefing
from tui.features.today.setup_checklist import FirstStep
from tui.kit.dialogs import Hints
from tui.shell.feature import acted_on
from tui.shell.pages import Section
from tui.shell.panel_page import Panel, PanelPage
from tui.shell.state import UiState
from tui.text.lines import Line


def present_parties(ui: UiState) -> tuple[int, ...] | None:
    """Return the active group, with the rivals if it is on the world's day. None stands for all."""
    if ui.past_view:
        return None
    world = ui.world
    rivals = (party.id for party in world.active(Party) if party.rival and world is world.now)
    return (*playing_group(world).parties, *rivals)


def can_close(ui: UiState) -> bool:
    subject = acted_on(ui, ui.subject)
    return isinstance(subject, Topic) or (isinstance(subject, Note) and subject.prep)


class TodayPage(PanelPage):
    name = "Today"
    section = Section.TODAY
    hints = "hunt next note undo advance raid"
    keeps_cursor_on = (Topic,)  # so that a clock can be ticked twice
    words = "home briefing status"
    prefills = False  # until the GM moves the cursor, its row is not their choice

    def panels(self, world: World) -> list[Panel]:
        parts = briefing_parts(Briefing(world, self.ui.past, present_parties(self.ui)))
        panels = [Panel(part.heading, part.listing, part.column, part.rest, part.total) for part in parts]
        month = Panel(world.almanac.month_title(world.day), partial(_month, world), "left")
        return [*panels, month]

    def own_hints(self) -> Hints:
        subject, actions, hints = self.subject, self.ui.actions, []
        if isinstance(subject, FirstStep):
            hints = [("enter", subject.name.lower())]
        elif isinstance(subject, PassedReminder):
            hints = [("enter", "dismiss")]
        elif isinstance(subject, Topic) and subject.segments:
            hints = actions.hints(["tick"])
        dismissed_by_enter = 1 if isinstance(subject, PassedReminder) else 0
        if can_close(self.ui):
            hints += actions.hints(["dismiss"])
        elif len(waiting_reminders(self.ui.world)) > dismissed_by_enter:
            hints.append((actions.key("dismiss"), "dismiss all"))
        return hints

    def press(self, key: str) -> bool:
        before = self.cursor
        acted = super().press(key)
        self.prefills = self.prefills or self.cursor != before
        return acted

    def reload(self) -> None:
        super().reload()
        self.prefills = False


def _month(world: World, width: int, height: int) -> list[Line]:
    """Return the month's grid, or nothing if not all of it fits."""
    if height <= len(world.almanac.month_grid(world.day)):
        return []
    days = world.almanac.month_days(world.day)
    grid = MonthGrid(world, world.day, day_marks(world, days))
    return grid.lines(width, min(height, 12)) if grid.shows_whole_weeks(width) else []
