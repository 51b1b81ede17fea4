"""Choosing a calendar, built in or from a file."""

from collections.abc import Callable
from functools import partial

from rules.calendar.editing import CalendarEdit
from saves.calendars import BUILT_IN, load_calendar, use_calendar
from saves.calendars.result import SeveralCalendars
from tui.features.calendar.editor import CalendarEditor
from tui.features.weather.feature import offer_weather
from tui.kit.dialogs import offer
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.state import UiState
from tui.text.lines import Line, Span, title


def with_chosen_calendar(ui: UiState, act: Callable[[str | None], object]) -> None:
    """Call `act`. If the file has several calendars, ask which and call it again with the name."""
    try:
        act(None)
    except SeveralCalendars as several:
        offer(ui, "Which calendar?", [], *((name, "", partial(act, name)) for name in several.names))


def calendar_fields() -> list[Field]:
    """Return the fields for choosing a calendar, which the form for a new campaign also uses."""
    return [
        Field("calendar", "Built in", "", "pick", BUILT_IN, "Or leave this, and name a file.", "from a file"),
        Field(
            "file",
            "File",
            "",
            "path",
            hint="Your own TOML, or an export from Simple Calendar, Seasons & Stars, Fantasy-Calendar, "
            "Calendarium or donjon.",
            existing=True,
            blank="none",
        ),
        Field(
            "today",
            "Today is",
            blank="automatic",
            hint="By default the file's date, or today's if this calendar is already in use. No event moves.",
        ),
    ]


def calendar_source(values: Values) -> str | None:
    """Return the file or built-in calendar that was chosen in `calendar_fields`, if any."""
    return values.maybe("file") or values.maybe("calendar")


def _edit_first(ui: UiState, source: str | None, pick: str | None, today: str | None) -> None:
    origin = load_calendar(source, pick) if source else None
    ui.open(CalendarEditor(ui, origin, [CalendarEdit(today=today)] if today else []))


def _use(ui: UiState, source: str, pick: str | None, today: str | None) -> None:
    file = ui.do(use_calendar, source, pick, today).value
    ui.pages.show("Month")
    if file.has_weather and ui.world.rulings.weather != "on":
        offer_weather(ui, "This calendar has weather.")


def calendar_form(ui: UiState) -> None:
    """Open the form that sets the calendar."""

    def submit(v: Values) -> None:
        source = calendar_source(v)
        if source is None or v.checked("edit"):
            with_chosen_calendar(ui, lambda name: _edit_first(ui, source, name, v.maybe("today")))
        else:
            with_chosen_calendar(ui, lambda name: _use(ui, source, name, v.maybe("today")))

    def preview(v: Values) -> list[Line]:
        if (source := calendar_source(v)) is None:
            return [f"In use: {ui.world.almanac.calendar.name}. Choose nothing here to edit it."]
        try:
            done = ui.ledger.preview(use_calendar, source, None, v.maybe("today"))
        except SeveralCalendars as several:
            return [f"It holds {', '.join(several.names)}. You will be asked which."]
        return [
            title(done.text or "Nothing would change."),
            *(Span(warning, "warn") for warning in done.warnings),
        ]

    edit = checkbox("edit", "Edit first", "Start your own calendar from it.")
    ui.ask(Form("Set the calendar", [*calendar_fields(), edit], submit, "Use it", preview=preview, slow=True))
