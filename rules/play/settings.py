"""What holds for a whole campaign: its name, its rulings and its calendar."""

from collections.abc import Iterable
from typing import Protocol

from msgspec.structs import replace

from rules.base.record import escape_refs
from rules.base.refusal import Refusal
from rules.base.text import choose, clean_name, first_few, plural
from rules.calendar.almanac import Almanac
from rules.calendar.date_parsing import parse_day
from rules.calendar.model import Calendar, Date
from rules.calendar.repeats import Repeat
from rules.calendar.words import date_key
from rules.records.rulings import RULINGS, Rulings
from rules.records.world import CalendarInUse, Creature, Reminder, Title
from rules.state.days import played_day
from rules.state.turn import Turn
from rules.world.seasons import seasons_in_calendar


class CalendarNote(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def date(self) -> Date: ...
    @property
    def repeat(self) -> Repeat: ...
    @property
    def public(self) -> bool: ...


def rename_campaign(turn: Turn, name: str) -> Title:
    title = Title(clean_name(name, "campaign's name"))
    if title != turn.campaign.get(Title):
        turn.say("world", f"The campaign is now called {escape_refs(title.name)}")
    return turn.put(title)


def set_ruling(turn: Turn, name: str, value: str, on: str | None = None) -> Rulings:
    """Change a ruling from a day on, and return the rulings of that day."""
    ruling = choose("ruling", name, RULINGS)
    turn.move_to(played_day(turn.world, turn.past, on, "A ruling"))
    old = turn.world.rulings
    new = replace(old, **{ruling.field: ruling.parse(value)})
    if new != old:
        turn.say("ruling", f"Ruling {ruling.name} changed from {ruling.value(old)} to {ruling.value(new)}")
    return turn.put(new, was=old)


def set_calendar(
    turn: Turn, calendar: Calendar, date: Date, notes: Iterable[CalendarNote] = (), today: str | None = None
) -> Almanac:
    """Names today `date`, or the date typed as `today`. No event and no due day moves."""
    campaign = turn.campaign
    almanac = Almanac.anchored(calendar, date, turn.today)
    if today and today.strip():
        if today.strip().lstrip("-").isdigit():
            raise Refusal(f"Give today as a date of the new calendar, such as {almanac.short(turn.today)}.")
        almanac = Almanac.anchored(calendar, almanac.date(parse_day(almanac, today, turn.today)), turn.today)
    turn.put(CalendarInUse(calendar, almanac.offset))
    brought = import_notes(turn, notes)
    if turn.changes:
        extra = f", with {plural(brought, 'reminder')}" if brought else ""
        name = escape_refs(calendar.name or "a new one")
        turn.say(
            "calendar", f"Calendar set to {name}{extra}: today is {escape_refs(almanac.text(turn.today))}"
        )
    warn_of_lost_names(turn)
    return campaign.almanac


def warn_of_lost_names(turn: Turn) -> None:
    """Creatures and reminders name seasons, moons and weekdays, which a new calendar may lack."""
    campaign, calendar = turn.campaign, turn.campaign.almanac.calendar
    lost = [c.name for c in campaign.active(Creature) if c.seasons and not seasons_in_calendar(campaign, c)]
    if lost:
        turn.warn(
            f"This calendar lacks the seasons of {first_few(lost)}. They are about all year until edited."
        )
    reminders = [reminder for reminder in campaign.all(Reminder) if not reminder.retired]
    moons = {"", *(date_key(moon.name) for moon in calendar.moons)}
    if dark := [r.text[:40] for r in reminders if date_key(r.repeat.moon) not in moons]:
        turn.warn(f"These reminders follow a moon that this calendar lacks: {first_few(dark)}. Edit them.")
    weekdays = {"", *map(date_key, calendar.all_weekdays)}
    if adrift := [r.text[:40] for r in reminders if date_key(r.repeat.weekday) not in weekdays]:
        turn.warn(
            f"These reminders fall on a weekday that this calendar lacks: {first_few(adrift)}. Edit them."
        )


def import_notes(turn: Turn, notes: Iterable[CalendarNote]) -> int:
    """The notes of the calendar before leave with it, so that setting one twice doubles nothing."""
    campaign = turn.campaign
    old = {(r.text, r.day, r.repeat): r for r in campaign.all(Reminder) if r.imported and not r.retired}
    new = {(note.text, campaign.almanac.day_of(note.date), note.repeat): note.public for note in notes}
    for key, reminder in old.items():
        if key not in new:
            turn.put(replace(reminder, retired=True))
    for key, public in new.items():
        if key not in old:
            turn.put(Reminder(campaign.next_id(Reminder), *key, public=public, imported=True))
    return len(new)
