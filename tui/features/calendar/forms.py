"""Forms for the clock and the calendar. The rules of advancing are imported late, for the first frame."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rules.calendar.date_parsing import parse_span
from rules.state.active_group import playing_group
from rules.state.days import typed_day
from rules.state.turn import Turn
from saves.store.ledger import Done
from tui.features.schedule.forms import offer_waiting
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.kit.progress import Progress, ProgressCallback
from tui.shell.pickers import day_field
from tui.shell.state import UiState
from tui.text.advances import nearby_lines, passage_lines, passed_nearby
from tui.text.lines import Line, Span, title
from tui.text.phrases import date_text, day_text

if TYPE_CHECKING:
    from rules.play.clock import Advanced

_DAYS_TO_A_DECISION = 365  # a guess, only to choose whether to show progress


def report_advance(ui: UiState, done: Done["Advanced"]) -> None:
    """Show what an advance passed, and offer to record the kills of any encounter on the way."""
    from tui.features.encounters.kills import offer_last_kills

    left = done.value.left
    ui.say(done.text + (f". Stopped with {left:,} of the days to go" if left else ""), warnings=done.warnings)
    ui.message += passage_lines(ui.ledger.campaign, done.value)
    if any(halt.kind == "scheduled" for halt in done.value.halted):
        offer_waiting(ui)
    offer_last_kills(ui)


def _is_long(ui: UiState, span: str | None) -> bool:
    from rules.schedule.passing import is_long_advance

    world = ui.world
    days = _DAYS_TO_A_DECISION if span is None else parse_span(world.almanac, span, world.day)
    return is_long_advance(world.now, days)


def run_advance(ui: UiState, span: str | None, then: Callable[[], object] = lambda: None) -> None:
    """Advance by a span, or with None to the next halt. One that will take a while shows its progress."""
    from rules.play import clock

    def act(turn: Turn, progress: ProgressCallback | None = None) -> "Advanced":
        if span is None:
            return clock.advance_to_decision(turn, progress=progress)
        return clock.advance(turn, span, progress=progress)

    def finish(done: Done["Advanced"]) -> None:
        report_advance(ui, done)
        then()

    if not _is_long(ui, span):
        finish(ui.do(act))
        return
    ui.require_today()
    Progress(ui, "Passing the days", stoppable=True).run(
        lambda tick: ui.ledger.do(act, tick), finish, lambda why: ui.say(why, "bad")
    )


def advance_form(
    ui: UiState, to: int | None = None, intro: str = "", then: Callable[[], object] = lambda: None
) -> None:
    """Open the form that advances the days. It proposes `to`, or else the day under the cursor."""
    from rules.play import clock

    def preview(values: Values) -> list[Line]:
        if _is_long(ui, values["span"]):
            days = parse_span(ui.world.almanac, values["span"], ui.world.day)
            return [
                title(f"To {day_text(ui.world, ui.world.day + days)}"),
                "Unless something halts it.",
            ]
        done = ui.ledger.preview(clock.advance, values["span"])
        early = [Span("It stops early.", "warn")] if done.value.left else []
        nearby = nearby_lines(ui.world, passed_nearby(ui.world, done.value))
        return [title(f"To {day_text(ui.world, done.value.moved.day)}"), *early, done.text, *nearby]

    if offer_waiting(ui):
        return
    clock.refuse_while_due(ui.world, playing_group(ui.world))
    day = to or ui.chosen_day
    span = ui.world.almanac.short(day) if day > ui.world.day else "1"
    field = Field("span", "By", span, hint="Days, a span such as 2w or 1 month, or a date to stop on.")
    ui.ask(
        Form(
            "Advance",
            [field],
            lambda v: run_advance(ui, v["span"], then),
            "Advance",
            intro=[intro] if intro else [],
            preview=preview,
            preview_rows=4,
            slow=True,
        )
    )


def _day_form(
    ui: UiState, heading: str, value: int | None, prefer: str, act: Callable[[int], object]
) -> None:
    def day(values: Values) -> int:
        return typed_day(ui.group_world, values["on"], prefer)

    def preview(values: Values) -> list[Line]:
        return [title(f"Day {day(values)}"), date_text(ui.world.almanac, day(values))]

    ui.ask(
        Form(
            heading,
            [day_field(ui, value, label="Day")],
            lambda v: act(day(v)),
            "Go",
            preview=preview,
        )
    )


def go_form(ui: UiState) -> None:
    """Open the form that moves the month view or the timeline to a date."""

    def go(day: int) -> None:
        (ui.page if ui.page.picks_day else ui.pages.show("Month")).go_to(day)

    _day_form(ui, "Go to a date", None, "near", go)


def view_past(ui: UiState, day: int) -> None:
    """Make every page show the world as it was at the end of a day."""
    ui.view(day)
    if not ui.page.stays_for_past:
        ui.pages.show("Today")
    ui.say(
        f"The world at the end of day {day}. Every page shows it so." if ui.past_view else "That is today."
    )


def past_form(ui: UiState) -> None:
    """Open the form that asks which earlier day to view."""
    day = ui.chosen_day
    _day_form(
        ui,
        "See the world on a day",
        day if day <= ui.ledger.campaign.day and day != ui.group_world.day else None,
        "past",
        lambda day: view_past(ui, day),
    )
