"""Fantasy-Calendar's export. It counts months from 0 and days from 1."""

import html
from typing import Any

from msgspec import Struct, field

from rules.base.refusal import Refusal, check_range
from rules.calendar.leaps import parse_rule
from rules.calendar.model import Calendar, Date, LeapDay, LeapRule, LeapTerm, Moon, Season
from saves.calendars.builder import CalendarBuilder, convert
from saves.calendars.fantasy_events import read_events
from saves.calendars.result import CalendarFile
from saves.calendars.timespans import Timespan

# We show a quarter on the nearest day. These move it to the first day after it, or the last day before it.
_ROUNDING = {"floor": 0.5, "ceil": -0.499}


class _Date(Struct):
    year: int = 1
    timespan: int = 0
    day: int = 1


class _LeapDay(Struct):
    name: str = ""
    timespan: int = 0
    intercalary: bool = False
    day: int = 0
    interval: str | int = 1
    offset: int = 0
    cyclic_interval: bool = False
    adds_week_day: bool = False
    not_numbered: bool = False
    removes_day: bool = False


class _Year(Struct):
    first_day: int = 1
    overflow: bool = True
    global_week: tuple[str, ...] = ()
    timespans: tuple[Timespan, ...] = ()
    leap_days: tuple[_LeapDay, ...] = ()


class _Moon(Struct):
    name: str = ""
    cycle: float = 0
    shift: float = 0
    custom_phase: bool = False
    hidden: bool = False  # needs nothing, since players are shown no moon
    cycle_rounding: str = "round"


class _Season(_Date):
    name: str = ""
    transition_length: float = 0
    duration: float = 0


class _SeasonSettings(Struct):
    periodic_seasons: bool = True
    season_offset: float = 0
    enable_weather: bool = False


class _Seasons(Struct):
    data: tuple[_Season, ...] = ()
    global_settings: _SeasonSettings = field(default_factory=_SeasonSettings)


class _Era(Struct):
    name: str = ""
    date: _Date = field(default_factory=_Date)
    settings: dict[str, Any] = field(default_factory=dict)


class _Static(Struct):
    year_data: _Year
    moons: tuple[_Moon, ...] = ()
    seasons: _Seasons = field(default_factory=_Seasons)
    eras: tuple[_Era, ...] = ()
    settings: dict[str, Any] = field(default_factory=dict)


class _File(Struct):
    static_data: _Static
    name: str = ""
    dynamic_data: _Date | None = None


def _unescaped(value: Any, key: str = "") -> Any:
    """Return the data with HTML entities in its names decoded, since the site saves names as HTML."""
    if isinstance(value, dict):
        return {key: _unescaped(inner, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [_unescaped(inner, key) for inner in value]
    if isinstance(value, str) and key in ("name", "global_week", "week"):
        return html.unescape(value)
    return value


def _rule(leap: _LeapDay) -> LeapRule:
    if not leap.cyclic_interval:
        return parse_rule(str(leap.interval), leap.offset)
    cycle = check_range(leap.offset, 1, 1_000_000, f"The cycle of the leap day {leap.name[:40]}")
    return tuple(
        LeapTerm(cycle, place % cycle) for place in convert(str(leap.interval).split(","), list[int])
    )


def _leap_days(builder: CalendarBuilder, year: _Year, year_zero: bool) -> list[LeapDay]:
    leap_days = []
    for leap in year.leap_days:
        if not 0 <= leap.timespan < len(year.timespans):
            builder.leave_out("The leap day of a month that the calendar lacks", leap.name)
            continue
        rule = year.timespans[leap.timespan].rule_by_year(_rule(leap), year_zero)
        if leap.removes_day:
            leap_days.append(LeapDay(leap.timespan, rule, leap.name, days=-1))
            continue
        after = leap.day if leap.intercalary else None
        leap_days.append(LeapDay(leap.timespan, rule, leap.name, after=after, in_week=not leap.intercalary))
        if leap.adds_week_day and not leap.intercalary:
            raise Refusal(
                f"The leap day {leap.name[:40]} adds a weekday, and a week here has the same length in every "
                "year. Turn that setting off, and export the calendar again."
            )
        if leap.not_numbered and leap.intercalary:
            builder.leave_out("Leap days without a number (they take one here)", leap.name)
    return leap_days


def _sky(builder: CalendarBuilder, static: _Static, origin: int) -> None:
    settings = static.seasons.global_settings
    for season in static.seasons.data:
        if settings.periodic_seasons:
            builder.seasons.append(Season(season.name, days=season.transition_length + season.duration))
            builder.seasons_start = origin + settings.season_offset
        else:
            builder.add_season(season.name, season.timespan, season.day)
    for moon in static.moons:
        if moon.custom_phase:
            builder.leave_out("Moons with a list of phases instead of a cycle", moon.name)
            continue
        with builder.skipping_bad("Moons", moon.name):
            new = origin + moon.shift + _ROUNDING.get(moon.cycle_rounding, 0)
            builder.add_moon(Moon(moon.name, moon.cycle, new))
    builder.has_weather = settings.enable_weather


def read(data: dict[str, Any], _pick: str | None) -> CalendarFile:
    """Read a Fantasy-Calendar export."""
    older = data.get("event_data") or convert(data["static_data"], dict[str, Any]).get("event_data", {})
    data = _unescaped(convert(older, dict[str, Any]) | data)
    builder = CalendarBuilder()
    file = builder.read(data, _File, known=["events", "event_data"])
    static, year = file.static_data, file.static_data.year_data
    year_zero = convert(static.settings.get("year_zero_exists", False), bool)
    first_year = 0 if year_zero else 1
    builder.begin(
        Calendar(
            file.name,
            tuple(timespan.month() for timespan in year.timespans),
            year.global_week,
            not year.overflow,
            year.first_day - 1,
            first_year,
            year_zero,
            tuple(_leap_days(builder, year, year_zero)),
        )
    )
    for era in static.eras:
        if era.settings.get("ends_year") and not era.settings.get("starting_era"):
            builder.cut_year(Date(era.date.year, era.date.timespan, era.date.day))
    if now := file.dynamic_data:
        builder.set_today(now.year, now.timespan, now.day)
    else:
        builder.set_today(first_year)
    _sky(builder, static, builder.year_start(first_year))
    for era in static.eras:
        start = Date(era.date.year, era.date.timespan, era.date.day)
        builder.add_era(era.name, None if era.settings.get("starting_era") else start)
        if era.settings.get("restart"):
            builder.leave_out("Counting years afresh in an era", era.name)
    read_events(builder, data, all_hidden=bool(static.settings.get("hide_events")))
    return builder.finish()
