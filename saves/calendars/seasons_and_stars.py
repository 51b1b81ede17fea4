"""Seasons & Stars for Foundry. It counts months from 1, and leaves festivals out of the count."""

from typing import Any

from msgspec import field

from rules.calendar.model import Calendar, Date, LeapDay, LeapRule, Month, Moon
from saves.calendars import foundry, load_calendar
from saves.calendars.builder import (
    MULTI_DAY_NOTES,
    UNSUPPORTED_REPEATS,
    CalendarBuilder,
    CamelCaseStruct,
    NamedStruct,
)
from saves.calendars.foundry import FoundryPhase
from saves.calendars.result import CalendarFile


class _Year(CamelCaseStruct):
    epoch: int = 0
    current_year: int = 2024
    prefix: str = ""
    suffix: str = ""
    start_day: int = 0


class _Leap(CamelCaseStruct):
    rule: str = "none"
    interval: int = 0
    offset: int = 0
    month: str = ""
    extra_days: int = 1


class _Month(NamedStruct):
    days: int = 0


class _Festival(NamedStruct):
    after: str = ""
    before: str = ""
    days: int = 1
    leap_year_only: bool = False
    counts_for_weekdays: bool = True


class _Season(NamedStruct):
    start_month: int = 1
    start_day: int = 1
    end_month: int | None = None
    end_day: int | None = None


class _Moon(NamedStruct):
    cycle_length: float = 0
    first_new_moon: Date = Date(0, 1, 1)
    phases: list[FoundryPhase] = field(default_factory=list)


class _Recurrence(CamelCaseStruct):
    type: str = ""
    month: int = 0
    day: int = 0
    interval_years: int = 1
    anchor_year: int | None = None


class _Event(NamedStruct):
    description: str = ""
    recurrence: _Recurrence = field(default_factory=_Recurrence)
    start_year: int | None = None
    end_year: int | None = None
    visibility: str = "player-visible"
    duration: str = ""
    exceptions: tuple[Any, ...] = ()


class _Calendar(CamelCaseStruct):
    id: str
    translations: dict[str, dict[str, Any]]
    # The module fills in what is missing from the Gregorian calendar.
    year: _Year = field(default_factory=lambda: _Year(start_day=6))
    leap_year: _Leap = field(default_factory=lambda: _Leap("gregorian", month="February"))
    months: tuple[_Month, ...] | None = None
    weekdays: tuple[NamedStruct, ...] | None = None
    intercalary: tuple[_Festival, ...] = ()
    seasons: tuple[_Season, ...] = ()
    moons: tuple[_Moon, ...] = ()
    events: tuple[dict[str, Any], ...] = ()


def _months(builder: CalendarBuilder, source: _Calendar, rule: LeapRule | None) -> list[Month]:
    listed = source.months
    if listed is None:
        listed = tuple(_Month(x.name, x.days) for x in load_calendar("gregorian").calendar.months)
    around: dict[tuple[str, str], list[Month]] = {}
    names = {month.name for month in listed}
    for x in source.intercalary:
        if (x.after or x.before) not in names or x.days < 1 or (x.leap_year_only and rule is None):
            builder.leave_out("Festivals that never come", x.name)
            continue
        years = rule if x.leap_year_only and rule else ()
        side = ("after", x.after) if x.after else ("before", x.before)
        around.setdefault(side, []).append(Month(x.name, x.days, years, True, x.counts_for_weekdays))
    months: list[Month] = []
    for month in listed:
        months += around.pop(("before", month.name), [])
        months += [Month(month.name, month.days), *around.pop(("after", month.name), [])]
    return months


def _event(builder: CalendarBuilder, event: _Event, indexes: dict[int, int]) -> None:
    when, first = event.recurrence, event.start_year
    if when.type not in ("fixed", "interval") or event.exceptions:
        builder.leave_out(UNSUPPORTED_REPEATS, event.name)
        return
    every = max(when.interval_years, 1)
    if when.anchor_year is not None:
        first = when.anchor_year if first is None else first + (when.anchor_year - first) % every
    for text, public in builder.note_texts(
        event.name, event.description, event.visibility == "player-visible"
    ):
        builder.add_yearly(text, indexes[when.month], when.day, public, (first, event.end_year), every)
    if event.duration.endswith(("d", "w")) and event.duration != "1d":
        builder.leave_out(MULTI_DAY_NOTES, event.name)


def _seasons(builder: CalendarBuilder, source: _Calendar, indexes: dict[int, int]) -> None:
    months = builder.almanac.calendar.months
    starts = {(season.start_month, season.start_day) for season in source.seasons}
    for season in source.seasons:
        builder.add_season(season.name, indexes.get(season.start_month, -1), season.start_day)
        month, day = season.end_month, season.end_day
        if month is None or month not in indexes:
            continue
        if day is None or day >= months[indexes[month]].days:
            after = (month % len(indexes) + 1, 1)
        else:
            after = (month, day + 1)
        if after not in starts:
            builder.leave_out("The ends of seasons (each lasts until the next begins)", season.name)


def read(data: dict[str, Any], _pick: str | None) -> CalendarFile:
    """Read a Seasons & Stars calendar."""
    builder = CalendarBuilder()
    source = builder.read(data, _Calendar)
    leap, year = source.leap_year, source.year
    rule = foundry.leap_rule(leap.rule, leap.interval, leap.offset if leap.rule == "custom" else 0)
    months = _months(builder, source, rule)
    indexes = dict(enumerate((index for index, month in enumerate(months) if not month.festival), 1))
    hosts = [index for index in indexes.values() if months[index].name == leap.month and rule is not None]
    if leap.month and rule is not None and not hosts:
        builder.leave_out("The leap day of a month that the calendar lacks", leap.month)
    if source.weekdays is None:
        *weekdays, sunday = load_calendar("gregorian").calendar.weekdays
        weekdays.insert(0, sunday)
    else:
        weekdays = [weekday.name for weekday in source.weekdays]
    words = source.translations.get("en") or next(iter(source.translations.values()), {})
    builder.begin(
        Calendar(
            str(words.get("label", source.id)),
            tuple(months),
            tuple(weekdays),
            first_weekday=year.start_day,
            first_weekday_year=year.epoch,
            year_zero=True,
            leap_days=tuple(
                LeapDay(x, rule or (), days=max(leap.extra_days, 1 - months[x].days)) for x in hosts[:1]
            ),
            year_prefix=year.prefix,
            year_suffix=year.suffix,
        )
    )
    builder.set_today(year.current_year)
    _seasons(builder, source, indexes)
    for moon in source.moons:
        with builder.skipping_bad("Moons", moon.name):
            new = moon.first_new_moon
            number = builder.day_number(Date(new.year, indexes[new.month], 1)) + new.day - 1
            builder.add_moon(Moon(moon.name, moon.cycle_length, number, foundry.phases(moon.phases)))
    for event in source.events:
        with builder.skipping_bad("Notes", event.get("name", "")):
            _event(builder, builder.read(event, _Event, path="events."), indexes)
    return builder.finish()
