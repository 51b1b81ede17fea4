"""Replacing the campaign's calendar, and updating the reminders and creatures that refer to it."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Protocol

from msgspec.structs import replace

from rules.base.record import escape_refs, tag
from rules.base.refusal import Refusal
from rules.base.text import first_few, name_key, plural
from rules.calendar.almanac import Almanac
from rules.calendar.date_parsing import parse_day
from rules.calendar.editing import match_months, match_names, nearest_date
from rules.calendar.model import Calendar, Date, date_key
from rules.calendar.repeats import DatedNote, Repeat
from rules.derived.edits import Edit
from rules.derived.state import SHARED
from rules.derived.timeline import FactRow
from rules.records.conditions import Condition
from rules.records.search import Hunt
from rules.records.world import CalendarInUse, Creature, Reminder
from rules.state.campaign import Campaign
from rules.state.index_writer import ChangedFact
from rules.state.turn import Turn
from rules.weather.climates import season_index
from rules.world.reminders import reminder_text
from rules.world.seasons import season_word, seasons_in_calendar


class ImportedCalendar(Protocol):
    """A built-in calendar, or one that was read from a file."""

    @property
    def calendar(self) -> Calendar: ...
    @property
    def today(self) -> Date: ...
    @property
    def notes(self) -> Sequence[DatedNote]: ...
    @property
    def warnings(self) -> Sequence[str]: ...
    @property
    def has_weather(self) -> bool: ...


def is_in_use(campaign: Campaign, calendar: Calendar) -> bool:
    """Return whether this is the campaign's own calendar again, perhaps changed since."""
    current = campaign.almanac.calendar
    same_name = name_key(current.name) == name_key(calendar.name)
    same_lengths = [month.days for month in current.months] == [month.days for month in calendar.months]
    old_names = {date_key(month.name) for month in current.months}
    new_names = {date_key(month.name) for month in calendar.months}
    same_months = 2 * len(old_names & new_names) > min(len(old_names), len(new_names))
    if campaign.day == 0:  # no day has been played, and many calendars share a name or the Gregorian months
        return same_name and same_months
    return same_months or (same_name and same_lengths)


def today_in(campaign: Campaign, calendar: Calendar) -> Date:
    """Return today's present date as a date of another version of the calendar in use."""
    date = campaign.almanac.date(campaign.day)
    months = match_months(campaign.almanac.calendar, calendar)
    return nearest_date(calendar, replace(date, month=months.get(date.month, date.month)))


def put_calendar(turn: Turn, new: Almanac) -> None:
    """Store a calendar. If it puts a hunt's days in another season, play since then is judged again."""
    campaign = turn.campaign
    before = campaign.get(CalendarInUse)
    after = turn.put(CalendarInUse(new.calendar, new.offset), day=campaign.day if before else None)
    if before == after or campaign.next_id(Hunt) == 1:
        return
    old, hunts = turn.before.almanac, turn.index.outlines(0, campaign.day)
    days = {day for hunt in hunts for day in range(hunt.first, min(hunt.last, campaign.day) + 1)}
    for day in sorted(days):
        if (old.season(day), season_index(old, day)) != (new.season(day), season_index(new, day)):
            turn.changed_facts.append(ChangedFact(SHARED, FactRow(day, 0, Edit(before, after))))
            return


def set_calendar(turn: Turn, source: ImportedCalendar, today: str | None = None, first: bool = False) -> None:
    """Make this the campaign's calendar. No event and no due day moves.

    Today takes the date typed as `today`. Without one, it keeps its date if the calendar is already in use,
    and otherwise takes the source's. `first` says that the campaign is still being made.
    """
    campaign, calendar = turn.campaign, source.calendar
    again = not first and is_in_use(campaign, calendar)
    old = campaign.almanac if again else None
    date = today_in(campaign, calendar) if again else source.today
    almanac = Almanac.anchored(calendar, date, campaign.day)
    if today and today.strip():
        almanac = Almanac.anchored(calendar, _typed_date(almanac, today, campaign.day), campaign.day)
    elif date != source.today:
        theirs = almanac.short(almanac.day_of(source.today))
        turn.warn(
            f"Today stays {almanac.short(campaign.day)}, as this calendar is already in use. "
            f"To move it to the calendar's own date, give today as {theirs}."
        )
    put_calendar(turn, almanac)
    if old and turn.changes:
        update_references(turn, old)
    added = import_notes(turn, source.notes, again)
    if turn.changes:
        name = escape_refs(calendar.name or "a new one")
        extra = f", with {plural(added, 'reminder')}" if added else ""
        shown = escape_refs(almanac.text(campaign.day))
        turn.say("calendar", f"Calendar set to {name}{extra}: today is {shown}")
    warn_of_missing_names(turn)
    for warning in source.warnings:
        turn.warn(warning)
    if source.has_weather and campaign.now.rulings.weather != "on":
        turn.warn("This calendar has weather. To have weather here too, set the ruling “weather” to on.")


def _typed_date(almanac: Almanac, text: str, today: int) -> Date:
    if text.strip().lstrip("-").isdigit():
        raise Refusal(f"Give today as a date of the new calendar, such as {almanac.short(today)}.")
    return almanac.date(parse_day(almanac, text, today))


def _renames(old: Iterable[str], new: Iterable[str]) -> dict[str, str]:
    """Return the new name for the key of each old name that still has one."""
    before, after = list(old), list(new)
    return {date_key(before[was]): after[now] for was, now in match_names(before, after).items()}


def _rename_seasons(turn: Turn, creature: int, renames: dict[str, str]) -> None:
    """Rename a creature's seasons on each day that they were set, so that the past has the new names too."""
    days = set()
    for row in turn.index.timeline(tag(Creature, creature)).rows:
        if isinstance(row.value, Edit) and (row.value.before is None or row.value.changes("seasons")):
            days.add(max(row.day, 0))
    versions = {day: turn.world_on(day).require(Creature, creature) for day in sorted(days)}
    for day, old in versions.items():
        renamed = (renames.get(date_key(name), name) for name in old.seasons)
        seasons = tuple({name_key(name): name for name in renamed}.values())
        if seasons != old.seasons:
            turn.put(replace(old, seasons=seasons), was=old, day=day)


def update_references(turn: Turn, old: Almanac) -> None:
    """Apply the calendar's renames to all that uses its names. Yearly and monthly reminders keep dates."""
    campaign, new = turn.campaign, turn.campaign.almanac
    was, now = old.calendar, new.calendar
    seasons = _renames((season.name for season in was.seasons), (season.name for season in now.seasons))
    if [season.name for season in was.seasons] != [season.name for season in now.seasons]:
        for creature in list(campaign.all(Creature)):
            _rename_seasons(turn, creature.id, seasons)
    for condition in list(campaign.all(Condition)):
        turn.put(replace(condition, season=seasons.get(date_key(condition.season), condition.season)))
    moons = _renames((moon.name for moon in was.moons), (moon.name for moon in now.moons))
    weekdays, months = _renames(was.weekdays, now.weekdays), match_months(was, now)
    years_moved = new.year(campaign.day) - old.year(campaign.day)
    for reminder in list(campaign.all(Reminder)):
        repeat, day = reminder.repeat, reminder.day
        if repeat.kind in ("monthly", "yearly") and (date := old.date(day)).month in months:
            date = replace(date, year=date.year + years_moved, month=months[date.month])
            day = new.day_of(nearest_date(now, date))
        repeat = replace(
            repeat,
            moon=moons.get(date_key(repeat.moon), repeat.moon),
            weekday=weekdays.get(date_key(repeat.weekday), repeat.weekday),
        )
        turn.put(replace(reminder, day=day, repeat=repeat))


def warn_of_missing_names(turn: Turn) -> None:
    """Warn of creatures and reminders that name a season, moon or weekday which the calendar lacks."""
    campaign, calendar = turn.campaign, turn.campaign.almanac.calendar
    lost = [c.name for c in campaign.active(Creature) if c.seasons and not seasons_in_calendar(campaign, c)]
    if lost:
        turn.warn(
            f"This calendar lacks the seasons of {first_few(lost)}. They are present all year until edited."
        )
    known = {"", *(season_word(season.name) for season in calendar.seasons)}
    conditions = (each for each in campaign.all(Condition) if not each.retired)
    if labels := [each.label for each in conditions if season_word(each.season) not in known]:
        turn.warn(f"These conditions name a season that this calendar lacks: {first_few(labels)}. Edit them.")
    reminders = [reminder for reminder in campaign.all(Reminder) if not reminder.retired]

    def short_text(reminder: Reminder) -> str:
        return campaign.render(reminder_text(campaign, reminder))[:40]

    moons = {"", *(date_key(moon.name) for moon in calendar.moons)}
    if texts := [short_text(each) for each in reminders if date_key(each.repeat.moon) not in moons]:
        turn.warn(f"These reminders follow a moon that this calendar lacks: {first_few(texts)}. Edit them.")
    weekdays = {"", *map(date_key, calendar.all_weekdays)}
    if texts := [short_text(each) for each in reminders if date_key(each.repeat.weekday) not in weekdays]:
        turn.warn(
            f"These reminders fall on a weekday that this calendar lacks: {first_few(texts)}. Edit them."
        )


def _note_key(almanac: Almanac, text: str, day: int, repeat: Repeat) -> Hashable:
    """Return what identifies a note between imports. A repeating one's first day follows the file's today."""
    date = almanac.date(day)
    if repeat.kind == "yearly":
        return text, repeat, date.year % repeat.every, date.month, date.day
    if repeat.kind == "monthly":
        return text, repeat, date.day
    return text, repeat, day


def _changed_by_gm(turn: Turn) -> Iterable[Reminder]:
    """Yield the imported reminders that the GM has struck out or edited, as they were imported."""
    yield from (each for each in turn.campaign.all(Reminder) if each.imported and each.retired)
    for entry in turn.past():
        for change in entry.changes:
            old, new = change.before, change.after
            if not (isinstance(old, Reminder) and isinstance(new, Reminder)):
                continue
            if old.imported and not new.imported and not new.retired:
                yield old


def import_notes(turn: Turn, notes: Iterable[DatedNote], again: bool) -> int:
    """Replace the previous calendar's reminders with these notes, and return how many were added.

    With `again`, a note that the GM has edited or struck out since the last import does not come back.
    """
    campaign, almanac = turn.campaign, turn.campaign.almanac
    wanted = {_note_key(almanac, note.text, almanac.day_of(note.date), note.repeat): note for note in notes}
    missing = dict(wanted)
    for reminder in list(campaign.all(Reminder)):
        if not reminder.imported or reminder.retired:
            continue
        key = _note_key(almanac, reminder.text, reminder.day, reminder.repeat)
        missing.pop(key, None)
        if key in wanted:
            turn.put(replace(reminder, public=wanted[key].public))
        else:  # clearing `imported` tells it from one that the GM struck out
            turn.put(replace(reminder, retired=True, imported=False))
    if again and missing:
        for reminder in _changed_by_gm(turn):
            missing.pop(_note_key(almanac, reminder.text, reminder.day, reminder.repeat), None)
    for note in missing.values():
        number, day = campaign.next_id(Reminder), almanac.day_of(note.date)
        turn.put(Reminder(number, note.text, day, note.repeat, public=note.public, imported=True))
    return len(missing)
