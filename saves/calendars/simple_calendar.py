"""Simple Calendar for Foundry: presets and exports. It counts months and days from 0."""

from typing import Any

from msgspec import field

from rules.calendar.model import Calendar, Date, LeapDay, LeapRule, LeapTerm, Month, Moon, MoonReset
from rules.calendar.repeats import Repeat
from saves.calendars import foundry
from saves.calendars.builder import (
    MULTI_DAY_NOTES,
    ONCE,
    CalendarBuilder,
    CamelCaseStruct,
    NamedStruct,
    convert,
)
from saves.calendars.foundry import FoundryPhase
from saves.calendars.result import CalendarFile
from saves.calendars.simple_calendar_v1 import convert_to_v2

_REPEATS = {0: ONCE, 1: Repeat("weekly"), 2: Repeat("monthly")}
_YEARLY = 3
_PATHFINDER_2E = ("Abadius", 2700)  # its first month, and its year zero
_OBSERVER = 2  # the least of Foundry's permissions that lets a player read
_OWNER = 3
_INHERITED = -1  # a page's permission is that of its note


class _Date(CamelCaseStruct):
    year: int = 0
    month: int = 0
    day: int = 0


class _NewMoon(_Date):
    year_reset: str = "none"
    year_x: int = 0


class _Year(CamelCaseStruct):
    numeric_representation: int = 0
    prefix: str = ""
    postfix: str = ""
    first_weekday: int = 0
    year_zero: int = 0


class _Month(NamedStruct):
    number_of_days: int = 0
    number_of_leap_year_days: int | None = None
    numeric_representation_offset: int = 0
    intercalary: bool = False
    intercalary_include: bool = False
    starting_weekday: int = 0


class _Leap(CamelCaseStruct):
    rule: str = "none"
    custom_mod: int = 0
    starting_year: int = 0


class _Season(NamedStruct):
    starting_month: int = 0
    starting_day: int = 0


class _Moon(NamedStruct):
    cycle_length: float = 0
    cycle_day_adjust: float = 0
    first_new_moon: _NewMoon = field(default_factory=_NewMoon)
    phases: list[FoundryPhase] = field(default_factory=list)


class _Calendar(NamedStruct):
    id: str = "default"
    general: dict[str, Any] = field(default_factory=dict)
    current_date: _Date | None = None
    year: _Year = field(default_factory=_Year)
    months: tuple[_Month, ...] = ()
    weekdays: tuple[NamedStruct, ...] = ()
    leap_year: _Leap = field(default_factory=_Leap)
    seasons: tuple[_Season, ...] = ()
    moons: tuple[_Moon, ...] = ()


class _NoteData(CamelCaseStruct):
    start_date: _Date
    end_date: _Date | None = None
    repeats: int = 0


class _Page(CamelCaseStruct):
    text: dict[str, Any] = field(default_factory=dict)
    ownership: dict[str, int] = field(default_factory=dict)


class _Note(NamedStruct):
    content: str = ""
    pages: tuple[_Page, ...] = ()
    flags: dict[str, Any] = field(default_factory=dict)
    permission: dict[str, int] = field(default_factory=dict)
    ownership: dict[str, int] = field(default_factory=dict)


def _leap_rule(source: _Calendar) -> LeapRule | None:
    """Return the leap rule. Synced with Pathfinder 2e's clock, Golarion has Gregorian leap years."""
    leap, first_month = source.leap_year, source.months[0].name if source.months else ""
    if source.general.get("pf2eSync") and (first_month, source.year.year_zero) == _PATHFINDER_2E:
        return foundry.leap_rule("gregorian", 0, leap.starting_year)
    return foundry.leap_rule(leap.rule, leap.custom_mod, leap.starting_year)


def _months(
    builder: CalendarBuilder, source: _Calendar, rule: LeapRule | None
) -> tuple[list[Month], list[LeapDay], dict[int, int]]:
    """Return the months, the leap days, and our index for each of the file's months."""
    months: list[Month] = []
    leap_days, indexes = [], {}
    for index, month in enumerate(source.months):
        days, long = month.number_of_days, month.number_of_leap_year_days
        years: LeapRule = ()
        if rule is None or long is None:
            long = days
        elif not rule:
            days = long
        elif not days:
            days, years = long, rule
        elif not long:
            long, years = days, (*(LeapTerm(x.every, x.offset, not x.leap) for x in rule), LeapTerm(1))
        if not days:
            builder.leave_out("Months with no days", month.name)
            continue
        indexes[index] = len(months)
        if rule and long != days:
            leap_days.append(LeapDay(len(months), rule, days=long - days))
        if month.numeric_representation_offset:
            builder.leave_out("Day numbers that do not start at 1", month.name)
        in_week = not month.intercalary or month.intercalary_include
        first = month.starting_weekday - 1 if month.starting_weekday > 0 else None
        months.append(Month(month.name, days, years, month.intercalary, in_week, first))
    return months, leap_days, indexes


def _moon(builder: CalendarBuilder, moon: _Moon, leaps: LeapRule | None, indexes: dict[int, int]) -> Moon:
    first = moon.first_new_moon
    month, new, reset = indexes[max(first.month, 0)], first.day - moon.cycle_day_adjust, None
    if first.year_reset == "leap-year" and leaps is not None:
        years = leaps or (LeapTerm(1),)
        reset = MoonReset(years, years[-1].every, month)
    elif first.year_reset == "x-years" and first.year_x > 0:
        builder.year_start(first.year)  # refuses a year past the limit
        reset = MoonReset((LeapTerm(first.year_x),), first.year_x, month, first.year)
    else:
        new += builder.day_number(Date(first.year, month, 1))
    return Moon(moon.name, moon.cycle_length, new, foundry.phases(moon.phases), reset=reset)


def _player_ids(notes: list[dict[str, Any]]) -> set[str]:
    """Return the users whom any note gives less than ownership. The file has no list of players or GMs."""
    players = set()
    for note in notes:
        ownership = note.get("ownership") or note.get("permission")
        if isinstance(ownership, dict):
            players |= {user for user, level in ownership.items() if level != _OWNER}
    return players - {"default"}


def _is_public(ownership: dict[str, int], players: set[str], inherited: int = 0) -> bool:
    """Return whether some player may read a note or page, and no player is shut out of it."""
    levels = {user: inherited if level == _INHERITED else level for user, level in ownership.items()}
    default = levels.pop("default", inherited)
    readers = [levels.get(user, default) >= _OBSERVER for user in players]
    readers += [level >= _OBSERVER for level in levels.values() if level != _OWNER]
    return all(readers) and (default >= _OBSERVER or _OBSERVER in levels.values())


def _page_html(page: _Page, players: set[str]) -> str:
    content = str(page.text.get("content", ""))
    return content if _is_public(page.ownership, players, _OBSERVER) else f"<secret>{content}</secret>"


def _note(builder: CalendarBuilder, note: _Note, indexes: dict[int, int], players: set[str]) -> None:
    # Forks of the module keep the same data under a longer name.
    flags = [value for key, value in note.flags.items() if key.startswith("foundryvtt-simple-calendar")]
    data = convert(convert(flags[0], dict[str, Any])["noteData"], _NoteData)
    start = data.start_date
    date = Date(start.year, indexes[start.month], start.day + 1)
    body = note.content or " ".join(_page_html(page, players) for page in note.pages)
    readable = _is_public(note.ownership or note.permission, players)
    for text, public in builder.note_texts(note.name, body, readable):
        if data.repeats == _YEARLY:
            builder.add_yearly(text, date.month, date.day, public)
        else:
            builder.add_reminder(text, date, _REPEATS[data.repeats], public)
    if data.end_date not in (None, start):
        builder.leave_out(MULTI_DAY_NOTES, note.name)


def _set_today(builder: CalendarBuilder, now: _Date, indexes: dict[int, int]) -> None:
    """Set today as the module does: a month or day that is out of range becomes the first."""
    month, day = indexes.get(now.month, 0), now.day + 1
    builder.year_start(now.year)  # refuses a year past the limit
    dated = builder.almanac.math.find_month(builder.almanac.math.year_index(now.year), month)
    if dated and not 1 <= day <= dated.length:
        day = 1
    if now.month not in indexes or day != now.day + 1:
        builder.leave_out("The current date does not exist, so today takes the first month or the first day")
    builder.set_today(now.year, month, day)


def read(data: dict[str, Any], pick: str | None) -> CalendarFile:
    """Read a Simple Calendar preset or export. `pick` chooses among several calendars."""
    listed = convert(data.get("calendars", [data.get("calendar", data)]), list[dict[str, Any]])
    builder = CalendarBuilder()
    raw = builder.pick(listed, pick)
    notes = data.get("notes", [])
    raw, notes = convert_to_v2(raw, notes, counts_from_one="monthSettings" in raw and "calendars" not in data)
    source = builder.read(raw, _Calendar, known=["notes"])
    rule = _leap_rule(source)
    months, leap_days, indexes = _months(builder, source, rule)
    year = source.year
    builder.begin(
        Calendar(
            source.name or "Simple Calendar",
            tuple(months),
            tuple(weekday.name for weekday in source.weekdays),
            first_weekday=year.first_weekday,
            first_weekday_year=year.year_zero,
            year_zero=True,
            leap_days=tuple(leap_days),
            year_prefix=year.prefix,
            year_suffix=year.postfix,
        )
    )
    if now := source.current_date:
        _set_today(builder, now, indexes)
    else:
        builder.set_today(year.numeric_representation)
    for season in source.seasons:
        builder.add_season(season.name, indexes.get(season.starting_month, -1), season.starting_day + 1)
    for moon in source.moons:
        with builder.skipping_bad("Moons", moon.name):
            builder.add_moon(_moon(builder, moon, rule, indexes))
    if isinstance(notes, dict):
        ids = [each.get("id", "default") for each in listed]
        if any(kept for owner, kept in notes.items() if owner not in ids):
            builder.leave_out("Notes of a calendar that is not in the file")
        notes = notes.get(source.id, [])
    notes = convert(notes, list[dict[str, Any]])
    players = _player_ids(notes)
    for note in notes:
        with builder.skipping_bad("Notes", note.get("name", "")):
            _note(builder, builder.read(note, _Note, ["_id"], "notes."), indexes, players)
    return builder.finish()
