"""Calendarium for Obsidian: its data.json, or one exported calendar. Months count from 0, days from 1."""

from itertools import zip_longest
from math import lcm
from typing import Any

from msgspec import field
from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.calendar.checks import MAX_MONTH_DAYS
from rules.calendar.leaps import MAX_CLASSES, rule_matches
from rules.calendar.model import Calendar, Date, LeapDay, LeapRule, LeapTerm, Moon, Season
from saves.calendars.builder import (
    MULTI_DAY_NOTES,
    ONCE,
    UNSUPPORTED_REPEATS,
    CalendarBuilder,
    CamelCaseStruct,
    NamedStruct,
    convert,
)
from saves.calendars.result import CalendarFile
from saves.calendars.timespans import Timespan

_YEARS_COMPARED = 20  # on each side of today


class _Date(CamelCaseStruct):
    year: int = 1
    month: int | None = None
    day: int = 1


class _Interval(CamelCaseStruct):
    interval: int = 0
    exclusive: bool = False
    ignore: bool = False  # the offset, but only when past leap days are counted


class _LeapDay(NamedStruct):
    timespan: int = 0
    intercalary: bool = False
    after: int = 0
    numbered: bool = False
    offset: int = 0
    interval: tuple[_Interval, ...] = ()

    @property
    def terms(self) -> list[_Interval]:
        return sorted((term for term in self.interval if term.interval > 0), key=lambda term: term.interval)


class _Moon(NamedStruct):
    cycle: float = 0
    offset: float = 0


class _Era(NamedStruct):
    date: _Date = field(default_factory=_Date)
    start: _Date | None = None  # the date, in older files
    end: _Date | None = None
    is_starting_era: bool = False
    ends_year: bool = False
    restart: bool = False

    @property
    def first_day(self) -> Date | None:
        when = self.start or self.date
        return None if self.is_starting_era else Date(when.year, when.month or 0, when.day)


class _Season(NamedStruct):
    month: int = 0
    day: int = 1
    duration: float = 0


class _Seasonal(CamelCaseStruct):
    type: str = "Dated"
    offset: float = 0
    seasons: tuple[_Season, ...] = ()
    weather: dict[str, Any] = field(default_factory=dict)


class _Static(CamelCaseStruct):
    months: tuple[Timespan, ...]
    weekdays: tuple[NamedStruct, ...] = ()
    overflow: bool = True
    first_week_day: int = 0
    offset: int = 0
    leap_days: tuple[_LeapDay, ...] = ()
    moons: tuple[_Moon, ...] = ()
    eras: tuple[_Era, ...] = ()
    seasonal: _Seasonal | None = None


class _Calendar(CamelCaseStruct):
    static: _Static
    name: str = ""
    current: _Date = field(default_factory=_Date)
    seasonal: _Seasonal = field(default_factory=_Seasonal)
    events: tuple[dict[str, Any], ...] = ()


# A part of a date is a number, a range of them with open ends, or nothing.
_Part = int | tuple[int | None, int | None] | None


class _When(CamelCaseStruct):
    year: _Part = None
    month: _Part = None
    day: _Part = None


class _Event(NamedStruct):
    description: str = ""
    date: _When = field(default_factory=_When)
    end: _When | None = None


def _is_leap_year(terms: list[_Interval], year: int) -> bool:
    """Return the plugin's answer for a year, given the terms from the shortest interval to the longest.

    Any one term can make a leap year, and an exclusion cancels only the term just before it.
    An exclusion that comes first means every other year.
    """
    if terms[0].exclusive and year % terms[0].interval != 0:
        return True
    for term, following in zip_longest(terms, terms[1:]):
        excluded = following is not None and following.exclusive and year % following.interval == 0
        if not term.exclusive and year % term.interval == 0 and not excluded:
            return True
    return False


def _leap_rule(terms: list[_Interval]) -> LeapRule | None:
    """Return a rule that gives the same leap years as the plugin's terms, or None if there are none."""
    # Every year is divisible by the same intervals as one of their common multiples, so these are all the
    # cases. Each case gets a term, unless the terms of the shorter ones already give the right answer.
    cases = {1}
    for term in terms:
        cases |= {lcm(case, term.interval) for case in cases}
        if len(cases) > MAX_CLASSES:
            raise Refusal("The leap rules have too many terms. Simplify them.")
    rule: LeapRule = ()
    for year in sorted(cases):
        leap = _is_leap_year(terms, year)
        if leap != (bool(rule) and rule_matches(rule, year)):
            rule = (LeapTerm(year, leap=leap), *rule)
    return rule or None


def _leap_days(builder: CalendarBuilder, static: _Static) -> list[LeapDay]:
    leap_days = []
    for leap in static.leap_days:
        rule = _leap_rule(leap.terms) if leap.terms else None
        if rule is None or not 0 <= leap.timespan < len(static.months):
            builder.leave_out("Leap days that never come", leap.name)
            continue
        # The offset shifts every term, whatever its "ignore" key says.
        rule = tuple(LeapTerm(term.every, leap.offset, term.leap) for term in rule)
        after = leap.after if leap.intercalary else None
        leap_days.append(LeapDay(leap.timespan, rule, leap.name, after=after, in_week=not leap.intercalary))
        if leap.intercalary and not leap.numbered:
            builder.leave_out("Leap days without a number (they take one here)", leap.name)
    return leap_days


def _counted_days(static: _Static, year: int) -> int:
    """Return the days that the plugin counts before a year. It omits festivals, and may miscount the rest."""
    days = (year - 1) * sum(month.length for month in static.months if month.type == "month")
    for leap in static.leap_days:
        terms = [] if leap.intercalary else leap.terms
        counts = [(year - 1 + (0 if term.ignore else leap.offset)) // term.interval for term in terms]
        for place, term in enumerate(terms):
            longer = sum(counts[x] for x in range(place + 1, len(terms)) if not terms[x].exclusive)
            days += (counts[place] - longer) * (-1 if term.exclusive else 1)
    return days


def _align_with_plugin(builder: CalendarBuilder, static: _Static, cuts: list[Date]) -> None:
    """Set the week and add the moons as the plugin has them in the current year. They run on from it."""
    calendar, math = builder.almanac.calendar, builder.almanac.math

    def leads(year: int) -> tuple[int, int]:
        """Return by how many days the plugin's week and its moons are ahead of ours in a year."""
        if year <= 1:
            return 0, 0
        first = math.months_of_year(year)[0]
        year_in_era = year - next((cut.year for cut in cuts if cut.year < year), 0)
        week = (_counted_days(static, year_in_era) - first.weekdays_before) % len(calendar.weekdays)
        months = tuple(each for each in static.months if rule_matches(each.month().years, year))
        moons = _counted_days(replace(static, months=months), year) - first.start + math.skipped_before(first)
        return week if static.overflow else 0, moons if static.moons else 0

    week, moons = now = leads(year := builder.today.year)
    if any(leads(other) != now for other in range(max(year - _YEARS_COMPARED, 1), year + _YEARS_COMPARED)):
        builder.leave_out("The jumps that Calendarium's weekdays or moons make at some new years")
    builder.begin(replace(calendar, first_weekday=calendar.first_weekday + week))
    has_festivals = not (
        all(x.in_week for x in calendar.months) and all(x.in_week for x in calendar.leap_days)
    )
    for moon in static.moons:
        with builder.skipping_bad("Moons", moon.name):
            builder.add_moon(Moon(moon.name, moon.cycle, moon.offset - moons, skips_festivals=has_festivals))


def _event(builder: CalendarBuilder, event: _Event) -> None:
    def text() -> str:
        # The plugin has no players' view, so nothing is assumed to be public.
        return builder.note_texts(event.name, event.description, False)[0][0]

    match event.date.year, event.date.month, event.date.day:
        case int(year), int(month), int(day):
            builder.add_reminder(text(), Date(year, month, day), ONCE, False)
        case None | tuple() as years, int(month), int(day):
            builder.add_yearly(text(), month, day, False, years or (None, None))
        case None | (None, None), None | (None, None), int(day):
            builder.add_monthly(text(), day, False)
        case None, None, None:
            builder.leave_out("Notes without a date", event.name)
        case _:
            builder.leave_out(UNSUPPORTED_REPEATS, event.name)
    if event.end not in (None, _When(), event.date):
        builder.leave_out(MULTI_DAY_NOTES, event.name)


def _uses_year_zero(source: _Calendar) -> bool:
    """Return whether the file has a date in year 0. Only some versions of the plugin skip that year."""
    years: list[object] = [source.current.year]
    years += [era.first_day.year for era in source.static.eras if era.first_day]
    years += [event["date"].get("year") for event in source.events if isinstance(event.get("date"), dict)]
    return 0 in years


def read(data: dict[str, Any], pick: str | None) -> CalendarFile:
    """Read a Calendarium file. `pick` chooses among several calendars."""
    builder = CalendarBuilder()
    raw = builder.pick(convert(data.get("calendars", [data]), list[dict[str, Any]]), pick)
    source = builder.read(raw, _Calendar)
    static, now = source.static, source.current
    builder.begin(
        Calendar(
            source.name,
            tuple(timespan.month() for timespan in static.months),
            tuple(weekday.name for weekday in static.weekdays),
            not static.overflow,
            static.first_week_day + static.offset,
            year_zero=_uses_year_zero(source),
            leap_days=tuple(_leap_days(builder, static)),
        )
    )
    cuts = [era.first_day for era in static.eras if era.ends_year and era.first_day]
    for cut in cuts:  # the plugin ends the year with the era's month
        builder.cut_year(Date(cut.year, cut.month, MAX_MONTH_DAYS))
    builder.set_today(now.year, now.month, now.day)
    seasonal = static.seasonal or source.seasonal
    for season in seasonal.seasons:
        if seasonal.type.casefold() == "periodic":
            builder.seasons.append(Season(season.name, days=season.duration))
            builder.seasons_start = seasonal.offset
        else:
            builder.add_season(season.name, season.month, season.day)
    _align_with_plugin(builder, static, cuts)
    for era in static.eras:
        builder.add_era(era.name, era.first_day)
        if era.end:
            builder.leave_out("The ends of eras (each lasts until the next begins)", era.name)
        if era.restart:
            builder.leave_out("Counting years afresh in an era", era.name)
    for event in source.events:
        with builder.skipping_bad("Notes", event.get("name", "")):
            _event(builder, builder.read(event, _Event, ["type"], "events."))
    builder.has_weather = bool(seasonal.weather.get("enabled"))
    builder.leave_out("Any events written in the vault's own notes, which this file does not hold")
    return builder.finish()
