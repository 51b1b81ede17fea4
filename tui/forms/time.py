"""Forms for what has a date: advancing, raids, notes, reminders, and looking at other days."""

from collections.abc import Callable

from rules import clock
from rules.calendar.repeats import repeat_text
from rules.days import typed_day
from rules.events import Entry
from rules.refusal import Refusal
from rules.world import notes, raids, reminders
from rules.world.kinds import RaidKind
from rules.world.records import Note, Raid, Region, Reminder
from saves.ledger import Done
from tui.desk import Desk
from tui.dialogs.fields import Field, Values
from tui.dialogs.form import Form
from tui.forms.pickers import WHEN, day_field, in_hand, pick
from tui.forms.searching import rule_on
from tui.wording.calendar import date_text
from tui.wording.lines import Line, Span, title
from tui.wording.search import day_text, doubt_text


def chosen_day(desk: Desk) -> int:
    """The day that the calendar or the journal is on."""
    if desk.pages.page.name == "Month":
        return desk.pages.month.day
    return (
        desk.subject.dated
        if isinstance(desk.subject, Entry) and desk.pages.page.name == "Journal"
        else desk.campaign.day
    )


def advanced(desk: Desk, done: Done[clock.Advanced]) -> None:
    left = done.value.left
    desk.say(
        done.text + (f". Stopped with {left:,} of the days to go" if left else ""), warnings=done.warnings
    )
    desk.unread = True


def advance_form(desk: Desk) -> None:
    def preview(values: Values) -> list[Line]:
        done = desk.ledger.preview(clock.advance, values["span"])
        early = [Span("It stops early.", "warn")] * bool(done.value.left)
        return [
            title(f"To {day_text(desk.campaign, desk.campaign.day + done.value.days)}"),
            *early,
            done.text,
        ]

    clock.refuse_while_due(desk.campaign)
    day = chosen_day(desk)
    span = desk.campaign.almanac.short(day) if day > desk.campaign.day else "1"
    field = Field("span", "By", span, hint="Days, a span such as 2w or 1 month, or a date to stop on.")
    desk.ask(
        Form(
            "Advance",
            [field],
            lambda v: advanced(desk, desk.do(clock.advance, v["span"])),
            "Advance",
            preview=preview,
            preview_rows=6,
            slow=True,
        )
    )


def raided(desk: Desk, done: Done[raids.Raided]) -> None:
    if done.value.affects:
        rule_on(desk, done.value.affects[0])


def raid_form(desk: Desk, old: Raid | None = None) -> None:
    def act(v: Values, do: Callable[..., Done[raids.Raided]]) -> Done[raids.Raided]:
        if old:
            return do(raids.edit_raid, old.id, **v.edits())
        return do(raids.add_raid, v["region"], v["kind"], v["on"], v["until"], v["notes"])

    def preview(values: Values) -> list[Line]:
        done = act(values, desk.ledger.preview)
        raid, affects = done.value
        ends = (
            "a month after it is lifted"
            if raid.until is None
            else day_text(desk.campaign, raid.until + desk.campaign.rulings.month_days)
        )
        bears: list[Line] = [
            "",
            title("It bears on these Saves:"),
            *(doubt_text(desk.campaign, each) for each in affects[:20]),
        ]
        return [
            title(f"On {day_text(desk.campaign, raid.day)}"),
            f"-1 to Saves there until {ends}.",
            *bears * bool(affects),
        ]

    lifted = old.until if old and old.kind is RaidKind.BESIEGED else None
    fields = [
        pick(
            desk,
            Region,
            desk.campaign.the(Region, old.region).name
            if old
            else in_hand(desk, Region) * (desk.pages.page.name != "Today"),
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
            desk,
            old.day
            if old
            else min(chosen_day(desk), desk.campaign.day)
            if desk.pages.page.name == "Month"
            else None,
        ),
        Field(
            "until",
            "Lifted",
            "" if lifted is None else desk.campaign.almanac.short(lifted),
            blank="not yet",
            hint=f"For a siege. {WHEN}",
            extra=True,
        ),
        Field("notes", "Notes", old.notes if old else "", blank="none", extra=True),
    ]
    desk.ask(
        Form(
            "Correct a raid" if old else "Record a raid",
            fields,
            lambda v: raided(desk, act(v, desk.do)),
            "Record",
            preview=preview,
            preview_rows=13,
            slow=True,
        )
    )


def lift_form(desk: Desk) -> None:
    running = (raid for raid in desk.campaign.all(Raid) if raid.until is None and not raid.retired)
    besieged = sorted(desk.campaign.the(Region, raid.region).name for raid in running)
    if not besieged:
        raise Refusal("No region is under siege. A raid fades by itself.")
    held = in_hand(desk, Region)
    fields = [Field("region", "Region", held if held in besieged else "", "pick", besieged), day_field(desk)]
    desk.ask(
        Form(
            "Lift a siege",
            fields,
            lambda v: raided(desk, desk.do(raids.lift_siege, v["region"], v["on"])),
            "Lift",
        )
    )


def note_form(desk: Desk, old: Note | None = None) -> None:
    def submit(v: Values) -> None:
        if old:
            desk.do(notes.edit_note, old.id, **v.edits())
        else:
            desk.do(notes.add_note, v["text"], v["on"], v.ticked("public"))
            desk.say(
                f"Note saved in the journal, {'for recaps too' if v.ticked('public') else 'for you alone'}."
            )

    fields = [
        Field(
            "text",
            "Note",
            old.text if old else "",
            "note",
            hint="Tab leads on to the day, and to who may see it.",
        ),
        day_field(desk, old.day if old else None, extra=True),
        Field(
            "public",
            "Public",
            bool(old and old.public),
            "tick",
            hint="Public notes go into recaps. The rest are yours alone.",
            extra=True,
        ),
    ]
    desk.ask(Form("Edit note" if old else "Write a note", fields, submit))


def evening_form(desk: Desk) -> None:
    field = Field("title", "Title", blank="none", hint="Recaps begin at the latest mark.")
    desk.ask(
        Form("Begin an evening of play", [field], lambda v: desk.do(notes.begin_evening, v["title"]), "Begin")
    )


def reminder_form(desk: Desk, old: Reminder | None = None) -> None:
    def submit(v: Values) -> None:
        if old:
            desk.do(reminders.edit_reminder, old.id, **v.edits())
        else:
            desk.do(
                reminders.add_reminder, v["text"], v["on"], v["repeat"], v.ticked("public"), v.ticked("stop")
            )

    moons = [
        f"{phase} {moon.name}" for moon in desk.campaign.almanac.calendar.moons for phase in ("full", "new")
    ]
    fields = [
        Field("text", "Reminder", old.text if old else ""),
        day_field(desk, old.day if old else max(chosen_day(desk), desk.campaign.day)),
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
    desk.ask(Form("Edit reminder" if old else "Add a reminder", fields, submit))


def _day_form(desk: Desk, heading: str, value: int | None, lean: str, act: Callable[[int], object]) -> None:
    def day(values: Values) -> int:
        return typed_day(desk.ledger.campaign, values["on"], lean)

    def preview(values: Values) -> list[Line]:
        return [title(f"Day {day(values)}"), date_text(desk.campaign.almanac, day(values))]

    desk.ask(
        Form(
            heading,
            [day_field(desk, value, label="Day")],
            lambda v: act(day(v)),
            "Go",
            preview=preview,
            preview_rows=4,
        )
    )


def go_form(desk: Desk) -> None:
    def go(day: int) -> None:
        desk.pages.show("Month")
        desk.pages.month.day = day

    _day_form(desk, "Go to a date", None, "near", go)


def view_past(desk: Desk, day: int) -> None:
    desk.view(day)
    desk.pages.show("Today")
    desk.say(f"The world at the end of day {day}. Every page shows it so." if desk.then else "That is today.")


def past_form(desk: Desk) -> None:
    day = chosen_day(desk)
    _day_form(
        desk,
        "See the world on a day",
        day if day < desk.ledger.campaign.day else None,
        "past",
        lambda day: view_past(desk, day),
    )
