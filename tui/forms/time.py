"""Forms for what has a date: advancing, raids, notes, reminders, and looking at other days."""

from collections.abc import Callable

from rules.base.refusal import Refusal
from rules.calendar.repeats import repeat_text
from rules.play import clock, raids
from rules.play.raids import RaidRequest
from rules.records.scales import RaidKind
from rules.records.world import Note, Raid, Region, Reminder
from rules.state.days import typed_day
from rules.state.entries import Entry
from rules.state.turn import Turn
from rules.world import notes, reminders
from rules.world.notes import NoteRequest
from saves.store.ledger import Done
from tui.dialogs.fields import Field, Values
from tui.dialogs.form import Form
from tui.forms.pickers import WHEN, day_field, pick, selected_name
from tui.forms.searching import rule_on
from tui.state import UiState
from tui.wording.calendar import date_text
from tui.wording.lines import Line, Span, title
from tui.wording.search import day_text, doubt_text


def chosen_day(ui: UiState) -> int:
    """The day that the calendar or the journal is on."""
    if ui.pages.page.name == "Month":
        return ui.pages.month.day
    return (
        ui.subject.dated
        if isinstance(ui.subject, Entry) and ui.pages.page.name == "Journal"
        else ui.campaign.day
    )


def advanced(ui: UiState, done: Done[clock.Advanced]) -> None:
    left = done.value.left
    ui.say(done.text + (f". Stopped with {left:,} of the days to go" if left else ""), warnings=done.warnings)
    ui.unread = True


def advance_form(ui: UiState) -> None:
    def preview(values: Values) -> list[Line]:
        done = ui.ledger.preview(clock.advance, values["span"])
        early = [Span("It stops early.", "warn")] * bool(done.value.left)
        return [
            title(f"To {day_text(ui.campaign, ui.campaign.day + done.value.days)}"),
            *early,
            done.text,
        ]

    clock.refuse_while_due(ui.campaign)
    day = chosen_day(ui)
    span = ui.campaign.almanac.short(day) if day > ui.campaign.day else "1"
    field = Field("span", "By", span, hint="Days, a span such as 2w or 1 month, or a date to stop on.")
    ui.ask(
        Form(
            "Advance",
            [field],
            lambda v: advanced(ui, ui.do(clock.advance, v["span"])),
            "Advance",
            preview=preview,
            preview_rows=6,
            slow=True,
        )
    )


def raided(ui: UiState, done: Done[raids.Raided]) -> None:
    if done.value.affects:
        rule_on(ui, done.value.affects[0])


def raid_form(ui: UiState, old: Raid | None = None) -> None:
    def act(turn: Turn, v: Values) -> raids.Raided:
        changes = v.changes(old)
        request = RaidRequest(
            region=changes.text("region"),
            kind=changes.text("kind"),
            on=changes.text("on"),
            until=changes.text("until"),
            notes=changes.text("notes"),
        )
        return raids.edit_raid(turn, old.id, request) if old else raids.add_raid(turn, request)

    def preview(values: Values) -> list[Line]:
        done = ui.ledger.preview(act, values)
        raid, affects = done.value
        ends = (
            "a month after it is lifted"
            if raid.until is None
            else day_text(ui.campaign, raid.until + ui.campaign.rulings.month_days)
        )
        bears: list[Line] = [
            "",
            title("It bears on these Saves:"),
            *(doubt_text(ui.campaign, each) for each in affects[:20]),
        ]
        return [
            title(f"On {day_text(ui.campaign, raid.day)}"),
            f"-1 to Saves there until {ends}.",
            *bears * bool(affects),
        ]

    lifted = old.until if old and old.kind is RaidKind.BESIEGED else None
    fields = [
        pick(
            ui,
            Region,
            ui.campaign.the(Region, old.region).name
            if old
            else selected_name(ui, Region) * (ui.pages.page.name != "Today"),
        ),
        Field(
            "kind",
            "Kind",
            old.kind if old else "",
            "pick",
            [kind.value for kind in RaidKind],
            "A siege counts until it is lifted, and for a month more.",
        ),
        day_field(
            ui,
            old.day
            if old
            else min(chosen_day(ui), ui.campaign.day)
            if ui.pages.page.name == "Month"
            else None,
        ),
        Field(
            "until",
            "Lifted",
            "" if lifted is None else ui.campaign.almanac.short(lifted),
            blank="not yet",
            hint=f"For a siege. {WHEN}",
            extra=True,
        ),
        Field("notes", "Notes", old.notes if old else "", blank="none", extra=True),
    ]
    ui.ask(
        Form(
            "Correct a raid" if old else "Record a raid",
            fields,
            lambda v: raided(ui, ui.do(act, v)),
            "Record",
            preview=preview,
            preview_rows=13,
            slow=True,
        )
    )


def lift_form(ui: UiState) -> None:
    running = (raid for raid in ui.campaign.all(Raid) if raid.until is None and not raid.retired)
    besieged = sorted(ui.campaign.the(Region, raid.region).name for raid in running)
    if not besieged:
        raise Refusal("No region is under siege. A raid fades by itself.")
    held = selected_name(ui, Region)
    fields = [Field("region", "Region", held if held in besieged else "", "pick", besieged), day_field(ui)]
    ui.ask(
        Form(
            "Lift a siege",
            fields,
            lambda v: raided(ui, ui.do(raids.lift_siege, v["region"], v["on"])),
            "Lift",
        )
    )


def note_form(ui: UiState, old: Note | None = None) -> None:
    def submit(v: Values) -> None:
        changes = v.changes(old)
        request = NoteRequest(
            text=changes.text("text"), on=changes.text("on"), public=changes.ticked("public")
        )
        if old:
            ui.do(notes.edit_note, old.id, request)
        else:
            ui.do(notes.add_note, request)
            ui.say(f"Note saved in the journal, {'for recaps too' if request.public else 'for you alone'}.")

    fields = [
        Field(
            "text",
            "Note",
            old.text if old else "",
            "note",
            hint="Tab leads on to the day, and to who may see it.",
        ),
        day_field(ui, old.day if old else None, extra=True),
        Field(
            "public",
            "Public",
            bool(old and old.public),
            "tick",
            hint="Public notes go into recaps. The rest are yours alone.",
            extra=True,
        ),
    ]
    ui.ask(Form("Edit note" if old else "Write a note", fields, submit))


def evening_form(ui: UiState) -> None:
    field = Field("title", "Title", blank="none", hint="Recaps begin at the latest mark.")
    ui.ask(
        Form("Begin an evening of play", [field], lambda v: ui.do(notes.begin_evening, v["title"]), "Begin")
    )


def reminder_form(ui: UiState, old: Reminder | None = None) -> None:
    def submit(v: Values) -> None:
        changes = v.changes(old)
        if old:
            ui.do(
                reminders.edit_reminder,
                old.id,
                changes.text("text"),
                changes.text("on"),
                changes.text("repeat"),
                changes.ticked("public"),
                changes.ticked("stop"),
            )
        else:
            ui.do(
                reminders.add_reminder, v["text"], v["on"], v["repeat"], v.ticked("public"), v.ticked("stop")
            )

    moons = [
        f"{phase} {moon.name}" for moon in ui.campaign.almanac.calendar.moons for phase in ("full", "new")
    ]
    fields = [
        Field("text", "Reminder", old.text if old else ""),
        day_field(ui, old.day if old else max(chosen_day(ui), ui.campaign.day)),
        Field(
            "repeat",
            "Repeats",
            repeat_text(old.repeat) if old else "",
            "open",
            ["every 10 days", "weekly", "monthly", "yearly", *moons],
            "Pick one, or type your own, as in every 3 days.",
            "once",
        ),
        Field("stop", "Stops", bool(old and old.stop), "tick", hint="An advance stops on its day."),
        Field("public", "Public", bool(old and old.public), "tick", hint="It goes into recaps."),
    ]
    ui.ask(Form("Edit reminder" if old else "Add a reminder", fields, submit))


def _day_form(ui: UiState, heading: str, value: int | None, lean: str, act: Callable[[int], object]) -> None:
    def day(values: Values) -> int:
        return typed_day(ui.ledger.campaign, values["on"], lean)

    def preview(values: Values) -> list[Line]:
        return [title(f"Day {day(values)}"), date_text(ui.campaign.almanac, day(values))]

    ui.ask(
        Form(
            heading,
            [day_field(ui, value, label="Day")],
            lambda v: act(day(v)),
            "Go",
            preview=preview,
            preview_rows=4,
        )
    )


def go_form(ui: UiState) -> None:
    def go(day: int) -> None:
        ui.pages.show("Month")
        ui.pages.month.day = day

    _day_form(ui, "Go to a date", None, "near", go)


def view_past(ui: UiState, day: int) -> None:
    ui.view(day)
    ui.pages.show("Today")
    ui.say(f"The world at the end of day {day}. Every page shows it so." if ui.then else "That is today.")


def past_form(ui: UiState) -> None:
    day = chosen_day(ui)
    _day_form(
        ui,
        "See the world on a day",
        day if day < ui.ledger.campaign.day else None,
        "past",
        lambda day: view_past(ui, day),
    )
