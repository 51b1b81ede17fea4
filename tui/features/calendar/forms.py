"""Forms for the clock and the calendar."""

from collections.abc import Callable

from rules.play import clock
from rules.state.active_group import playing
from rules.state.days import typed_day
from saves.store.ledger import Done
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.pickers import day_field
from tui.shell.state import UiState
from tui.text.groups import nearby_lines, passed_lines, passed_nearby, passed_texts
from tui.text.lines import Line, Span, title
from tui.text.phrases import date_text, day_text


def report_advance(ui: UiState, done: Done[clock.Advanced]) -> None:
    """Show what an advance passed, and offer to record the kills of any encounter on the way."""
    from tui.features.encounters.kills import offer_last_kills

    left = done.value.left
    ui.say(done.text + (f". Stopped with {left:,} of the days to go" if left else ""), warnings=done.warnings)
    now = ui.ledger.campaign
    day = done.value.moved.day
    ui.message += passed_lines(passed_texts(now, day - done.value.days, day))
    ui.message += nearby_lines(now, passed_nearby(now, ui.past, done.value))
    offer_last_kills(ui)


def advance_form(ui: UiState) -> None:
    """Open the form that advances the days."""

    def preview(values: Values) -> list[Line]:
        done = ui.ledger.preview(clock.advance, values["span"])
        early = [Span("It stops early.", "warn")] if done.value.left else []
        nearby = nearby_lines(ui.campaign, passed_nearby(ui.campaign, ui.past, done.value))
        return [title(f"To {day_text(ui.campaign, done.value.moved.day)}"), *early, done.text, *nearby]

    clock.refuse_while_due(ui.campaign, playing(ui.campaign))
    day = ui.chosen_day
    span = ui.campaign.almanac.short(day) if day > ui.campaign.day else "1"
    field = Field("span", "By", span, hint="Days, a span such as 2w or 1 month, or a date to stop on.")
    ui.ask(
        Form(
            "Advance",
            [field],
            lambda v: report_advance(ui, ui.do(clock.advance, v["span"])),
            "Advance",
            preview=preview,
            preview_rows=4,
            slow=True,
        )
    )


def _day_form(
    ui: UiState, heading: str, value: int | None, prefer: str, act: Callable[[int], object]
) -> None:
    def day(values: Values) -> int:
        return typed_day(ui.table_world, ui.past, values["on"], prefer)

    def preview(values: Values) -> list[Line]:
        return [title(f"Day {day(values)}"), date_text(ui.campaign.almanac, day(values))]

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
    ui.say(f"The world at the end of day {day}. Every page shows it so." if ui.then else "That is today.")


def past_form(ui: UiState) -> None:
    """Open the form that asks which earlier day to view."""
    day = ui.chosen_day
    _day_form(
        ui,
        "See the world on a day",
        day if day <= ui.ledger.campaign.day and day != ui.table_world.day else None,
        "past",
        lambda day: view_past(ui, day),
    )
