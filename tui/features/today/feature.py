"""The UI's actions and pages for what needs the GM today."""

from rules.base.links import without_links
from rules.play.clock import rival_save_if_nothing_else
from rules.records.rulings import RULINGS
from rules.records.search import Hunt
from rules.records.story import Topic
from rules.records.travel import Journey
from rules.records.unfinished import Forage
from rules.records.world import Note
from rules.search.due import interrupted_forages
from rules.state.campaign import World
from rules.state.turn import Past
from rules.story.topics import close_topic
from rules.world.notes import finish_prep
from rules.world.reminders import dismiss_reminders
from tui.features.calendar.forms import advance_form, run_advance
from tui.features.calendar.wording import agenda_lines, day_marks
from tui.features.rulings.feature import ruling_form
from tui.features.schedule.forms import offer_waiting
from tui.features.search.foraging import resume
from tui.features.today.page import TodayPage, can_close, present_parties
from tui.features.today.rows import DayRow
from tui.features.today.setup_checklist import FirstStep
from tui.features.today.wording import waiting_decisions
from tui.shell.actions import Action
from tui.shell.feature import Feature, Kind, acted_on, kind_of
from tui.shell.state import UiState
from tui.text.lines import Line, muted, title


def _forages_to_resume(ui: UiState) -> list[Forage]:
    """Return the interrupted forages of the active group, unless the party has set out elsewhere since."""
    busy = {hunt.party for hunt in ui.world.all(Hunt) if hunt.in_progress and not hunt.forage}
    busy |= {journey.party for journey in ui.world.all(Journey)}
    return [job for job in interrupted_forages(ui.world, present_parties(ui)) if job.party not in busy]


def _decide_first(ui: UiState) -> bool:
    """Open the first hunt, doubt or chase that waits for the GM. Return whether there was one."""
    decisions = waiting_decisions(ui.world, present_parties(ui))
    if decisions and (decide := kind_of(decisions[0]).open):
        decide(ui, decisions[0])
    return bool(decisions)


def next_decision(ui: UiState) -> None:
    """Take the first decision that waits, or resume a forage, or else pass the days to a decision."""

    def after_advance() -> None:
        if not ui.dialogs:  # one that the advance opened comes first
            _decide_first(ui)

    if offer_waiting(ui) or _decide_first(ui):
        return
    if forages := _forages_to_resume(ui):
        resume(ui, forages[-1])
    elif (day := ui.ledger.preview(rival_save_if_nothing_else).value) is not None:
        advance_form(ui, day, "Nothing lies ahead but a rival's next Save.", after_advance)
    else:
        run_advance(ui, None, after_advance)


def _done(ui: UiState) -> None:
    """Close or reopen the topic or prep note under the cursor. Elsewhere, dismiss the reminders."""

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


def _take_step(ui: UiState, step: FirstStep) -> None:
    """Open a step's form, and come back to the checklist once it is saved."""
    if step.action in RULINGS:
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
            words="continue wait save go on interrupted",
        ),
        Action(
            "dismiss",
            "Done: close or reopen this, or else dismiss the reminders",
            _done,
            on=(Topic, Note),
            words="resolve finish topic",
            listed=can_close,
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
