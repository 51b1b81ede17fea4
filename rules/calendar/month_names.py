"""Dates typed with the name of a month or a festival: `3 Harvest 412`, `harvest 3`, `Midwinter`."""

import re
from collections.abc import Iterator

from msgspec import Struct

from rules.base.refusal import Refusal
from rules.base.text import plural, unknown_name
from rules.calendar.almanac import Almanac
from rules.calendar.model import Calendar, Date, LeapDay, date_key

_DAY = r"(?P<day>[0-9]{1,12})(?P<th>st|nd|rd|th)?"
_YEAR = r"(?P<year>-?[0-9]{1,12})"
_NAME = r"(?P<name>.+)"
# Names may hold digits, so every pattern is tried. The best match of a name wins, then the first pattern.
_PATTERNS = (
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
    """One way to read a typed date."""

    exact: bool  # the whole name was typed
    name: str
    month: int
    leap: LeapDay | None
    day: int | None
    year: int | None
    may_be_year: bool  # there is one number, after the name, so it could be a day or a year


def _without_year_labels(calendar: Calendar, text: str) -> Iterator[str]:
    """Yield the text without the year's prefix, suffix or era, and then as it was typed."""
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


def _match_rank(typed: str, name: str) -> int | None:
    """Return 0 for the whole name, 1 for its start, 2 for the start of a later word, or None."""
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
    """Return the best ways to read normalized text as a date. More than one means it is ambiguous."""
    found: dict[tuple[int, int], list[NamedDate]] = {}
    names = _names(calendar)
    for each in dict.fromkeys(_without_year_labels(calendar, text)):
        for order, pattern in enumerate(_PATTERNS):
            if not (match := re.fullmatch(pattern, each)):
                continue
            parts = match.groupdict()
            day, year = (int(parts[key]) if parts.get(key) else None for key in ("day", "year"))
            may_be_year = year is None and day is not None and match.start("name") == 0 and not parts["th"]
            for name, month, leap in names:
                if (rank := _match_rank(parts["name"], date_key(name))) is not None:
                    candidate = NamedDate(rank == 0, name, month, leap, day, year, may_be_year)
                    found.setdefault((rank, order), []).append(candidate)
    if not found:
        return []
    by_name: dict[str, NamedDate] = {}
    for candidate in found[min(found)]:
        by_name.setdefault(candidate.name, candidate)
    return list(by_name.values())


def unknown_month(calendar: Calendar, text: str) -> Refusal | None:
    """Return a refusal if the text looks like a date but names no month."""
    match = re.fullmatch(rf"{_DAY} (?:of )?(?P<name>\D+?)(?: {_YEAR}\D*)?", text) or re.fullmatch(
        rf"(?P<name>\D+) {_DAY}(?: {_YEAR})?", text
    )
    names = (name for name, _, _ in _names(calendar))
    return match and unknown_name("month", match["name"], names, "Type a month of this calendar.")


def _in_year(almanac: Almanac, candidate: NamedDate, year_index: int, day: int) -> int | None:
    dated = almanac.math.find_month(year_index, candidate.month)
    if dated is None:
        return None
    if candidate.leap is None:
        return almanac.day_in(dated, day) if day <= dated.length else None
    leap_days = [number for number, leap in dated.leap_days.items() if leap == candidate.leap]
    return almanac.day_in(dated, leap_days[day - 1]) if day <= len(leap_days) else None


def _next_occurrence(almanac: Almanac, candidate: NamedDate, day: int, today: int, step: int) -> int | None:
    """Return the first day with this date, searching from today forwards (`step` 1) or backwards (-1)."""
    this_year = almanac.locate(today)[0].year_index
    for years_away in range(_SEARCH_YEARS):
        found = _in_year(almanac, candidate, this_year + step * years_away, day)
        if found is not None and (found - today) * step >= 0:
            return found
    return None


def resolve(almanac: Almanac, candidate: NamedDate, today: int, prefer: str) -> int:
    """Return the campaign day of a typed date. `prefer` chooses the year if none was typed."""
    math, name = almanac.math, candidate.name
    longest = candidate.leap.days if candidate.leap else math.max_length(candidate.month)
    festival = candidate.leap is not None or almanac.calendar.months[candidate.month].festival
    day = 1 if candidate.day is None else candidate.day
    year = candidate.year
    if candidate.may_be_year and festival and (longest == 1 or day > max(longest, 99)):
        day, year = 1, day  # "Midwinter 1492"
    if year is not None and not candidate.leap:
        return almanac.day_of(Date(year, candidate.month, day))
    if not 1 <= day <= longest:
        hint = f" For the year {day}, type 1 {name} {day}." if candidate.may_be_year and day > 99 else ""
        raise Refusal(
            f"{name} has {plural(longest, 'day')}, so there is no day {day}. "
            f"Give a day from 1 to {longest}.{hint}"
        )
    if year is not None:
        almanac.day_of(Date(year, candidate.month, 1))  # refuses a year that lacks the month
        if (found := _in_year(almanac, candidate, math.year_index(year), day)) is None:
            raise Refusal(f"There is no {name} in the year {year}. Give a year that has one.")
        return found
    nearest = []
    for step in {"past": (-1,), "future": (1,)}.get(prefer, (1, -1)):
        if (found := _next_occurrence(almanac, candidate, day, today, step)) is not None:
            nearest.append(found)
    if not nearest:
        raise Refusal(f"No year near this one has {day} {name}. Type the year too.")
    return min(nearest, key=lambda each: abs(each - today))
