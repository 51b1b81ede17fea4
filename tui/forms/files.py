"""Forms that write a file or fill the clipboard, and the one that reads a calendar."""

from collections.abc import Callable
from functools import partial

from rules.base.refusal import Refusal
from rules.base.text import choose
from rules.chase.standings import todays_event
from rules.play.recap import recap
from rules.records.chase import Event
from rules.records.world import Evening, Party
from saves.backups import archive as backups
from saves.calendars import BUILT_IN
from saves.calendars.result import SeveralCalendars
from saves.exports.documents import EXPORTS, export, recap_text, standings_text
from saves.exports.formats import FORMATS
from saves.founding import use_calendar
from saves.locations import path_from
from saves.textfile import write_text
from tui.dialogs.base import offer
from tui.dialogs.fields import Field, Values
from tui.dialogs.form import Form
from tui.forms.pickers import WHEN, pick
from tui.state import UiState
from tui.wording.files import checked_text
from tui.wording.lines import Line, Span, title

_REPLACE = Field("force", "Replace", False, "tick", hint="Write over the file if it exists.", extra=True)
_TO = [
    Field(
        "file",
        "To file",
        "",
        "path",
        hint="Leave it empty to copy, which works over SSH too.",
        blank="the clipboard",
    ),
    _REPLACE,
]


def _hand_out(ui: UiState, what: str, text: str, file: str | None = None, force: bool = False) -> None:
    if file:
        ui.say(f"{what} written to {write_text(file, text, force).absolute()}")
    else:
        ui.host.copy_to_clipboard(text)
        ui.say(f"{what} sent to your terminal's clipboard. If nothing pastes, write it to a file.")


def recap_form(ui: UiState) -> None:
    def text(v: Values) -> str:
        return recap_text(ui.campaign, recap(ui.campaign, ui.past, v["party"], v.maybe("since")))

    ui.require_today()
    marked = ui.campaign.get(Evening) is not None
    since = Field("since", "Since", blank="this evening" if marked else "the beginning", hint=WHEN)
    ui.ask(
        Form(
            "Recap without spoilers",
            [pick(ui, Party), since, *_TO],
            lambda v: _hand_out(ui, "The recap was", text(v), v.maybe("file"), v.ticked("force")),
            "Hand out",
            preview=lambda v: [line for line in text(v).splitlines()[:80] if line],
            preview_rows=18,
            slow=True,
        )
    )


def export_form(ui: UiState) -> None:
    def submit(v: Values) -> None:
        what, form = (
            choose(key, v[key], {each: each for each in known})
            for key, known in (("table", EXPORTS), ("format", FORMATS))
        )
        _hand_out(
            ui,
            f"The {what} export was",
            export(ui.ledger.campaign, ui.past, what, form),
            v.maybe("file"),
            v.ticked("force"),
        )

    page = ui.pages.page.name.lower()
    fields = [
        Field(
            "table",
            "Export",
            page if page in EXPORTS else "",
            "pick",
            EXPORTS,
            "The chronicle is the whole campaign, always in Markdown.",
        ),
        Field("format", "Format", "", "pick", FORMATS),
        *_TO,
    ]
    ui.ask(Form("Export", fields, submit, "Export", choice_rows=8))


def copy_standings(ui: UiState) -> None:
    event = ui.subject if isinstance(ui.subject, Event) else todays_event(ui.campaign)
    if event is None:
        raise Refusal("No event is in hand. Choose one on the Events page of the Chase section.")
    _hand_out(ui, f"The standings of {event.name} were", standings_text(ui.campaign, ui.past, event))


def backup_form(ui: UiState) -> None:
    def submit(v: Values) -> None:
        file = path_from(v["file"])
        ui.say(
            f"Backed up to {file.absolute()}: "
            f"{checked_text(backups.backup(ui.ledger.folder, file, v.ticked('force')))}."
        )

    name = f"~/{ui.ledger.folder.resolve().name}-day-{ui.ledger.campaign.day}.zip"
    ui.ask(
        Form(
            "Back up",
            [Field("file", "To file", name, "path", hint="Keep it on another disk."), _REPLACE],
            submit,
            "Back up",
        )
    )


def check(ui: UiState) -> None:
    ui.say(f"The campaign is sound: {checked_text(backups.check(ui.ledger.folder))}.")


def picking(ui: UiState, act: Callable[[str | None], object]) -> None:
    """Acts, first asking which calendar if the file holds several."""
    try:
        act(None)
    except SeveralCalendars as several:
        offer(ui, "Which calendar?", [], *((name, "", partial(act, name)) for name in several.names))


def calendar_fields() -> list[Field]:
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
            blank="as in the calendar",
            hint="A date of the new calendar. No event and no due day moves.",
        ),
    ]


def calendar_source(values: Values) -> str | None:
    return values.maybe("file") or values.maybe("calendar")


def calendar_form(ui: UiState) -> None:
    def submit(v: Values) -> None:
        if (source := calendar_source(v)) is None:
            raise Refusal("Choose a built-in calendar, or name a file.")
        picking(ui, lambda name: ui.do(use_calendar, source, name, v.maybe("today")))
        ui.pages.show("Month")

    def preview(v: Values) -> list[Line]:
        if (source := calendar_source(v)) is None:
            return [f"In use: {ui.campaign.almanac.calendar.name}."]
        try:
            done = ui.ledger.preview(use_calendar, source, None, v.maybe("today"))
        except SeveralCalendars as several:
            return [f"It holds {', '.join(several.names)}. You will be asked which."]
        return [title(done.text), *(Span(warning, "warn") for warning in done.warnings)]

    ui.ask(Form("Set the calendar", calendar_fields(), submit, "Use it", preview=preview, slow=True))
