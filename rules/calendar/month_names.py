"""Dates typed with the name of a month or a festival: `3 Harvest 412`, `harvest 3`, `Midwinter`."""

import re
from collections.abc import Iterator

from msgspec import Struct

from rules.base.refusal import Refusal
from rules.base.text import plural, unknown_name
from rules.calendar.almanac import Almanac
from rules.calendar.model import Calendar, Date, LeapDay
from rules.calendar.words import date_key

_DAY = r"(?P<day>[0-9]{1,12})(?P<th>st|nd|rd|th)?"
_YEAR = r"(?P<year>-?[0-9]{1,12})"
_NAME = r"(?P<name>.+)"
# Names may hold digits, so every shape is tried. The best match of a name wins, then the earliest shape.
_SHAPES = (
    rf"{_DAY} {_NAME} {_YEAR}",
    rf"(?:the )?{_DAY} (?:day )?of {_NAME} {_YEAR}",
    _NAME,
    rf"{_NAME} (?:the )?{_DAY}",
    rf"{_NAME} {_YEAR}",
    rf"(?:the )?{_DAY} (?:day )?of {_NAME}",
    rf"{_DAY} ?{_NAME}",
    rf"{_NAME} {_DAY} {_YEAR}",
)
# How far to look for a date that not every year has.
_SEARCH_YEARS = 1_000


class NamedDate(Struct, frozen=True):
    exact: bool
    name: str
    month: int
    leap: LeapDay | None
    day: int | None
    year: int | None
    may_be_year: bool  # the only number follows the name


def _unlabelled(calendar: Calendar, text: str) -> Iterator[str]:
    """The text as typed, and without whatever labels its year."""
    eras = [label for era in calendar.eras for label in (era.label, era.name)]
    texts = [text]
    for label in filter(None, map(date_key, (calendar.year_suffix, *eras))):
        if text.endswith(label) and (rest := text.removesuffix(label).rstrip())[-1:].isdigit():
            texts.append(rest)
    prefix = date_key(calendar.year_prefix)
    for each in reversed(texts):
        if prefix:
            yield re.sub(rf" {re.escape(prefix)} ?(-?[0-9]+)$", r" \1", each)
        yield each


def _closeness(typed: str, name: str) -> int | None:
    if typed == name:
        return 0
    if typed.lstrip("-").isdigit():
        return None
    if name.startswith(typed):
        return 1
    return 2 if len(typed) > 2 and f" {typed}" in name else None


def _names(calendar: Calendar) -> list[tuple[str, int, LeapDay | None]]:
    months = {date_key(month.name) for month in calendar.months}
    return [
        *((month.name, index, None) for index, month in enumerate(calendar.months)),
        *((x.name, x.month, x) for x in calendar.leap_days if x.name and date_key(x.name) not in months),
    ]


def match_named_dates(calendar: Calendar, text: str) -> list[NamedDate]:
    """The best ways to read loosened text as a date. More than one is an ambiguity."""
    found: dict[tuple[int, int], list[NamedDate]] = {}
    names = _names(calendar)
    for each in dict.fromkeys(_unlabelled(calendar, text)):
        for order, shape in enumerate(_SHAPES):
            if not (match := re.fullmatch(shape, each)):
                continue
            parts = match.groupdict()
            day, year = (int(parts[key]) if parts.get(key) else None for key in ("day", "year"))
            may_be_year = year is None and day is not None and match.start("name") == 0 and not parts["th"]
            for name, month, leap in names:
                if (closeness := _closeness(parts["name"], date_key(name))) is not None:
                    reading = NamedDate(closeness == 0, name, month, leap, day, year, may_be_year)
                    found.setdefault((closeness, order), []).append(reading)
    if not found:
        return []
    by_name: dict[str, NamedDate] = {}
    for reading in found[min(found)]:
        by_name.setdefault(reading.name, reading)
    return list(by_name.values())


def unknown_month(calendar: Calendar, text: str) -> Refusal | None:
    """The refusal for text that has the shape of a date but names no month."""
    match = re.fullmatch(rf"{_DAY} (?:of )?(?P<name>\D+?)(?: {_YEAR}\D*)?", text) or re.fullmatch(
        rf"(?P<name>\D+) {_DAY}(?: {_YEAR})?", text
    )
    names = (name for name, _, _ in _names(calendar))
    return match and unknown_name("month", match["name"], names, "Type a month of this calendar.")


def _in_year(almanac: Almanac, reading: NamedDate, year_index: int, day: int) -> int | None:
    dated = almanac.math.find_month(year_index, reading.month)
    if dated is None:
        return None
    places = [p for p, leap in dated.leap_days.items() if leap == reading.leap] if reading.leap else None
    if places is None:
        return almanac.day_in(dated, day) if day <= dated.length else None
    return almanac.day_in(dated, places[day - 1]) if day <= len(places) else None


def resolve(almanac: Almanac, reading: NamedDate, today: int, prefer: str) -> int:
    math, name = almanac.math, reading.name
    longest = reading.leap.days if reading.leap else math.max_length(reading.month)
    festival = reading.leap is not None or almanac.calendar.months[reading.month].festival
    day, year = 1 if reading.day is None else reading.day, reading.year
    if reading.may_be_year and festival and (longest == 1 or day > max(longest, 99)):
        day, year = 1, day
    if year is not None and not reading.leap:
        return almanac.day_of(Date(year, reading.month, day))
    if not 1 <= day <= longest:
        hint = f" For the year {day}, type 1 {name} {day}." if reading.may_be_year and day > 99 else ""
        raise Refusal(
            f"{name} has {plural(longest, 'day')}, so there is no day {day}. "
            f"Give a day from 1 to {longest}.{hint}"
        )
    if year is not None:
        almanac.day_of(Date(year, reading.month, 1))
        if (found := _in_year(almanac, reading, math.year_index(year), day)) is None:
            raise Refusal(f"There is no {name} in the year {year}. Give a year that has one.")
        return found
    now = almanac.locate(today)[0].year_index
    nearest = []
    for step in {"past": (-1,), "future": (1,)}.get(prefer, (1, -1)):
        days = (_in_year(almanac, reading, now + step * n, day) for n in range(_SEARCH_YEARS))
        if (found := next((x for x in days if x is not None and (x - today) * step >= 0), None)) is not None:
            nearest.append(found)
    if not nearest:
        raise Refusal(f"No year near this one has {day} {name}. Type the year too.")
    return min(nearest, key=lambda each: abs(each - today))
