"""The UI's actions and pages for what needs the GM today."""

from functools import partial

from rules.base.links import without_links
from rules.play.clock import rival_save_if_nothing_else
from rules.records.chase import Chase
from rules.records.doubts import Doubt
from rules.records.rulings import RULINGS
from rules.records.search import Hunt
from rules.records.story import Topic
from rules.records.travel import Journey
from rules.records.unfinished import Forage, PassedReminder
from rules.records.world import Note, Party
from rules.search.due import interrupted_forages
from rules.state.active_group import playing_group
from rules.state.campaign import World
from rules.state.turn import Past
from rules.world.notes import finish_prep
from rules.world.reminders import dismiss_reminders, waiting_reminders
from tui.features.calendar.forms import advance_form, run_advance
from tui.features.calendar.grid import MonthGrid
from tui.features.calendar.wording import agenda_lines, day_marks
from tui.features.schedule.forms import offer_waiting
from tui.features.search.foraging import resume
from tui.features.search.forms import play_hunt
from tui.features.today.briefing import briefing_parts
from tui.features.today.rows import Briefing, DayRow
from tui.features.today.setup_checklist import FirstStep
from tui.features.today.wording import waiting_decisions
from tui.kit.dialogs import Hints
from tui.shell.actions import Action
from tui.shell.feature import Feature, Kind, acted_on
from tui.shell.pages import Section
from tui.shell.panel_page import Panel, PanelPage
from tui.shell.state import UiState
from tui.text.lines import Line, muted, title


def decide(ui: UiState, subject: Hunt | Doubt | Chase) -> None:
    """Open the dialog for a hunt, a doubt or a chase that waits for the GM."""
    from tui.features.chase.forms import play_chase  # late, as the first frame needs neither
    from tui.features.doubts.feature import ask_about_doubts

    if isinstance(subject, Hunt):
        play_hunt(ui, subject)
    elif isinstance(subject, Doubt):
        ask_about_doubts(ui, subject)
    else:
        play_chase(ui, subject)


def _present(ui: UiState) -> tuple[int, ...] | None:
    """Return the active group, with the rivals if it is on the world's day. None stands for all."""
    if ui.past_view:
        return None
    world = ui.world
    rivals = (party.id for party in world.active(Party) if party.rival and world is world.now)
    return (*playing_group(world).parties, *rivals)


def _forages_to_resume(ui: UiState) -> list[Forage]:
    """Return the interrupted forages of the active group, unless the party has set out elsewhere since."""
    busy = {hunt.party for hunt in ui.world.all(Hunt) if hunt.in_progress and not hunt.forage}
    busy |= {journey.party for journey in ui.world.all(Journey)}
    return [job for job in interrupted_forages(ui.world, _present(ui)) if job.party not in busy]


def next_decision(ui: UiState) -> None:
    """Take the first decision that waits, or resume a forage, or else pass the days to a decision."""

    def decide_first() -> bool:
        if decisions := waiting_decisions(ui.world, _present(ui)):
            decide(ui, decisions[0])
        return bool(decisions)

    def after_advance() -> None:
        if not ui.dialogs:  # one that the advance opened comes first
            decide_first()

    if offer_waiting(ui) or decide_first():
        return
    if forages := _forages_to_resume(ui):
        resume(ui, forages[-1])
    elif (day := ui.ledger.preview(rival_save_if_nothing_else).value) is not None:
        advance_form(ui, day, "Nothing lies ahead but a rival's next Save.", after_advance)
    else:
        run_advance(ui, None, after_advance)


def _can_close(ui: UiState) -> bool:
    subject = acted_on(ui, ui.subject)
    return isinstance(subject, Topic) or (isinstance(subject, Note) and subject.prep)


def _done(ui: UiState) -> None:
    """Close or reopen the topic or prep note under the cursor. Elsewhere, dismiss the reminders."""
    from rules.story.topics import close_topic

    subject = acted_on(ui, ui.subject)
    if isinstance(subject, Topic):
        ui.do(close_topic, subject.name, not subject.closed)
    elif isinstance(subject, Note) and subject.prep:
        ui.do(finish_prep, subject.id, subject.is_waiting)
        ui.say(f"Done: {without_links(subject.text)}" if subject.is_waiting else "The note is back on Today.")
    else:
        ui.do(dismiss_reminders, None)


def _back(ui: UiState) -> None:
    if ui.pages.back():
        return
    if ui.past_view:
        ui.view(None)
        ui.say("Back to today.")
    else:
        ui.pages.show("Today")


class TodayPage(PanelPage):
    name = "Today"
    section = Section.TODAY
    hints = "hunt next note undo advance raid"
    keeps_cursor_on = (Topic,)  # so that a clock can be ticked twice
    words = "home briefing status"
    prefills = False  # until the GM moves the cursor, its row is not their choice

    def panels(self, world: World) -> list[Panel]:
        parts = briefing_parts(Briefing(world, self.ui.past, _present(self.ui)))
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
        if _can_close(self.ui):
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


def _take_step(ui: UiState, step: FirstStep) -> None:
    """Open a step's form, and come back to the checklist once it is saved."""
    if step.action in RULINGS:
        from tui.features.rulings.feature import ruling_form

        ruling_form(ui, RULINGS[step.action])
    else:
        ui.actions.run(ui, step.action)
    ui.after_form(lambda: ui.pages.show("Today"))


def _step_lines(world: World, step: FirstStep, past: Past | None) -> list[Line]:
    return [title(step.name), f"{step.why}.", "", muted("Enter does it. As a command:"), step.command]


def _day_lines(world: World, row: DayRow, past: Past | None) -> list[Line]:
    return agenda_lines(world, row.day, day_marks(world, range(row.day, row.day + 1))[row.day])


FEATURE = Feature(
    actions=[
        Action(
            "next",
            "Next decision: pass the days to it, and take it",
            next_decision,
            label="next decision",
            words="continue wait save go on interrupted",
        ),
        Action(
            "dismiss",
            "Done: close the topic or prep note, or else dismiss reminders",
            _done,
            label="done",
            on=(Topic, Note),
            words="resolve finish reopen",
            listed=_can_close,
        ),
        Action("back", "Back: to the page that you came from, or else to Today", _back, read_only=True),
    ],
    pages=[TodayPage],
    kinds=[
        Kind(FirstStep, _step_lines, open=_take_step, heading="Set-up", open_text="Do this step"),
        Kind(
            DayRow,
            _day_lines,
            open=lambda ui, row: ui.pages.visit(ui.pages.named("Month")).go_to(row.day),
            heading="Day",
            open_text="See it on the calendar",
        ),
    ],
)
