"""Gamewarden's own TOML format. The GM can fix this file, so a mistake is refused instead of skipped."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.base.refusal import Refusal, check_range
from rules.base.text import choose
from rules.calendar import checks, month_names
from rules.calendar.almanac import Almanac
from rules.calendar.date_parsing import normalize_time_text, parse_day
from rules.calendar.leaps import parse_rule
from rules.calendar.model import Calendar, Date, Era, LeapDay, LeapRule, Month, Moon, Season
from rules.calendar.repeats import parse_repeat
from saves.calendars.builder import CalendarBuilder, convert
from saves.calendars.result import CalendarFile


class _Table(Struct, forbid_unknown_fields=True):
    """A misspelt key is an error, as ignoring it would give a wrong calendar."""


class _Month(_Table):
    name: str
    days: int | None = None
    festival: bool = False
    in_week: bool | None = None
    years: str | int = 1
    offset: int = 0
    weekdays: tuple[str, ...] = ()


class _LeapDay(_Table):
    month: str
    years: str | int = 1
    offset: int = 0
    name: str = ""
    days: int = 1
    after: int | None = None
    in_week: bool = True


class _Season(_Table):
    name: str
    start: str


class _Moon(_Table):
    name: str
    cycle: float
    new: str = ""
    shift: float = 0.0


class _Era(_Table):
    name: str
    start: str = ""
    label: str = ""


class _Note(_Table):
    text: str
    on: str
    repeat: str = ""
    public: bool = False


class _File(_Table):
    name: str = ""
    today: str = ""
    weekday: str = ""
    months: tuple[_Month, ...] = ()
    weekdays: tuple[str, ...] | int = 7
    weeks_restart: bool = False
    year_zero: bool = False
    year_prefix: str = ""
    year_suffix: str = ""
    leap_days: tuple[_LeapDay, ...] = ()
    seasons: tuple[_Season, ...] = ()
    moons: tuple[_Moon, ...] = ()
    eras: tuple[_Era, ...] = ()
    notes: tuple[_Note, ...] = ()


@contextmanager
def _at(place: str) -> Iterator[None]:
    """Add the part of the file to the text of any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"In {place[:80]}: {refusal}") from None


def _years(entry: _Month | _LeapDay) -> LeapRule:
    return parse_rule(str(entry.years), entry.offset)


def _month(month: _Month) -> Month:
    if month.days is None and not month.festival:
        raise Refusal(f"The month {month.name[:40]} has no length. Add one, as in days = 30.")
    in_week = not month.festival if month.in_week is None else month.in_week
    days = 1 if month.days is None else month.days
    return Month(month.name, days, _years(month), month.festival, in_week, weekdays=month.weekdays)


def _frame(file: _File) -> Calendar:
    """Return the calendar with only what is needed to parse its dates."""
    indexes = {month.name: index for index, month in enumerate(file.months)}
    with _at("leap_days"):
        leap_days = tuple(
            LeapDay(choose("month", x.month, indexes), _years(x), x.name, x.days, x.after, x.in_week)
            for x in file.leap_days
        )
    weekdays = file.weekdays
    if isinstance(weekdays, int):
        weekdays = ("",) * check_range(weekdays, 1, checks.MAX_WEEKDAYS, "The number of weekdays")
    return Calendar(
        file.name,
        tuple(map(_month, file.months)),
        weekdays,
        file.weeks_restart,
        year_zero=file.year_zero,
        leap_days=leap_days,
        year_prefix=file.year_prefix,
        year_suffix=file.year_suffix,
        eras=tuple(Era(era.name, label=era.label) for era in file.eras),  # so that dates may carry labels
    )


def _date(builder: CalendarBuilder, text: str, near: int = 0, prefer: str = "future") -> Date:
    almanac = builder.almanac
    if not re.fullmatch(r"-?\d+-\d+-\d+", normalize_time_text(text)) and re.fullmatch(
        r"[-+\d ]*", normalize_time_text(text)
    ):
        raise Refusal(f"“{text[:40]}” is not a date. Write one such as {almanac.short(0)}.")
    return almanac.date(parse_day(almanac, text, near, prefer))


def _set_weekday(builder: CalendarBuilder, name: str) -> None:
    calendar, math = builder.almanac.calendar, builder.almanac.math
    dated, place = builder.almanac.locate(builder.day_number(builder.today))
    wanted = choose("weekday", name, {each: column for column, each in enumerate(math.week(dated))})
    column = math.weekday_index(dated, place)
    if column is None:
        raise Refusal("Today is outside the week. Remove weekday, or set today to a day inside it.")
    if column != wanted and (calendar.weeks_restart or dated.month.weekdays):
        raise Refusal(
            f"The week starts with the month, so today is {math.week(dated)[column]}. Remove weekday."
        )
    builder.begin(replace(calendar, first_weekday=wanted - column))


def _season(builder: CalendarBuilder, season: _Season) -> Season:
    found = month_names.match_named_dates(builder.almanac.calendar, normalize_time_text(season.start))
    date = _date(builder, season.start)
    if not found:
        raise Refusal("Give the start as a month, or a day and a month.")
    return Season(season.name, date.month, date.day)


def read(data: dict[str, Any]) -> CalendarFile:
    """Read a parsed TOML calendar."""
    file, builder = convert(data, _File), CalendarBuilder()
    builder.begin(_frame(file))
    with _at("today"):
        builder.today = _date(builder, file.today) if file.today else builder.almanac.date(0)
    today = builder.day_number(builder.today)
    if file.weekday:
        with _at("weekday"):
            _set_weekday(builder, file.weekday)
    for season in file.seasons:
        with _at(f"the season {season.name}"):
            builder.seasons.append(_season(builder, season))
    for moon in file.moons:
        with _at(f"the moon {moon.name}"):
            new = builder.day_number(_date(builder, moon.new, today, "near")) if moon.new else today
            builder.add_moon(Moon(moon.name, moon.cycle, new + moon.shift))
    for era in file.eras:
        with _at(f"the era {era.name}"):
            builder.eras.append(Era(era.name, _date(builder, era.start) if era.start else None, era.label))
    # Repeats name moons, which `_frame` leaves out.
    almanac = Almanac(builder.finish().calendar, 0)
    for note in file.notes:
        with _at(f"the note {note.text}"):
            repeat = parse_repeat(almanac, note.repeat)
            date = _date(builder, note.on, today, "past" if repeat.kind == "yearly" else "future")
            builder.add_reminder(note.text, date, repeat, note.public)
    return builder.finish()
