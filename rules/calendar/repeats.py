"""How a reminder repeats, and the days on which it falls."""

import re
from collections.abc import Iterator
from itertools import count
from typing import Literal

from msgspec import Struct

from rules.base import limits
from rules.base.refusal import Refusal, within
from rules.base.text import one_line, unknown
from rules.calendar.almanac import Almanac
from rules.calendar.model import Quarter
from rules.calendar.moons import quarter_days
from rules.calendar.typed import span_parts, tidy
from rules.calendar.words import loose

Kind = Literal["once", "days", "weekly", "monthly", "yearly", "moon"]


class Repeat(Struct, frozen=True, omit_defaults=True):
    kind: Kind = "once"
    every: int = 1  # days, months or years
    moon: str = ""
    quarter: Quarter = "full"


_WORDS = {
    "": Repeat(),
    "once": Repeat(),
    "never": Repeat(),
    "daily": Repeat("days"),
    "weekly": Repeat("weekly"),
    "monthly": Repeat("monthly"),
    "yearly": Repeat("yearly"),
    "annually": Repeat("yearly"),
}
_QUARTERS: dict[str, Quarter] = {
    "new": "new",
    "first quarter": "first quarter",
    "full": "full",
    "last quarter": "last quarter",
    "third quarter": "last quarter",
}
_UNITS: dict[str, Kind] = {"d": "days", "w": "weekly", "m": "monthly", "y": "yearly"}


def _moon_named(almanac: Almanac, typed: str) -> str:
    names = [moon.name for moon in almanac.calendar.moons]
    if not names:
        raise Refusal("This calendar has no moon. Repeat by days instead, as in every 28 days.")
    bare = re.sub(r"^(moon ?)?(of )?| moon$", "", typed)
    found = [name for name in names if loose(name) == typed]
    found = found or [name for name in names if loose(name) == bare]
    found = found or [name for name in names if loose(name).startswith(bare)]
    if len(found) > 1:
        raise Refusal(f"That moon could be {' or '.join(found)}. Name one, as in full {found[0]}.")
    if not found:
        raise unknown("moon", bare, names)
    return found[0]


def parse_repeat(almanac: Almanac, text: str) -> Repeat:
    rule = re.sub(r"^(every|each|on)( the)? ", "", tidy(text))
    if rule in _WORDS:
        return _WORDS[rule]
    if match := re.fullmatch(rf"({'|'.join(_QUARTERS)})(?:[ -](.+))?", rule):
        return Repeat("moon", moon=_moon_named(almanac, match[2] or ""), quarter=_QUARTERS[match[1]])
    parts = span_parts(rule) or span_parts(f"1 {rule}") or span_parts(f"{rule}d") or {}
    if "w" in parts and parts != {"w": 1}:
        parts["d"] = parts.get("d", 0) + parts.pop("w") * len(almanac.calendar.weekdays)
    if len(parts) != 1:
        raise Refusal(
            f"“{one_line(text)[:60]}” is not a way to repeat. "
            "Type once, every 10 days, weekly, monthly, yearly or full moon."
        )
    [(unit, every)] = parts.items()
    return Repeat(_UNITS[unit], within(every, 1, limits.COUNT, "The time between repeats"))


def repeat_text(repeat: Repeat) -> str:
    if repeat.kind == "moon":
        return f"{repeat.quarter} {repeat.moon}"
    if repeat.every == 1:
        return "daily" if repeat.kind == "days" else repeat.kind
    unit = {"monthly": "months", "yearly": "years"}.get(repeat.kind, "days")
    return f"every {repeat.every} {unit}"


def _stepping(first: int, step: int, start: int) -> int:
    """The earliest of first, first + step, ... that is not before start."""
    return start + (first - start) % step


def _weekly(almanac: Almanac, first: int, start: int, end: int) -> Iterator[int]:
    reckoner = almanac.reckoner
    column = reckoner.column(*almanac.locate(first))
    if column is None:
        week = len(almanac.calendar.weekdays)
        yield from range(_stepping(first, week, start), end + 1, week)
        return
    while start <= end:
        page, place = almanac.locate(start)
        left = page.length - place + 1
        while place <= page.length:
            now = reckoner.column(page, place)
            if now == column:
                yield almanac.day_in(page, place)
            # Days outside the week only delay the weekday, so this step cannot pass it.
            place += 1 if now is None else (column - now - 1) % len(reckoner.week(page)) + 1
        start += left


def _monthly(almanac: Almanac, first: int, every: int, start: int) -> Iterator[int]:
    origin, place = almanac.month_place(first)
    yield first
    for number in count(_stepping(origin, every, max(almanac.month_place(start)[0], origin + 1)), every):
        yield almanac.day_in(almanac.reckoner.numbered_month(number), place)


def _yearly(almanac: Almanac, first: int, every: int, start: int, end: int) -> Iterator[int]:
    origin, place = almanac.locate(first)
    leap = origin.added.get(place)
    low, high = almanac.locate(start)[0].count, almanac.locate(end)[0].count
    for year in range(_stepping(origin.count, every, low), high + 1, every):
        page = almanac.reckoner.page(year, origin.index)
        # A leap day's reminder waits for the next leap day, and does not fall on whatever takes its place.
        if page and place <= page.length and (leap is None or place in page.added):
            yield almanac.day_in(page, place)


def _candidates(almanac: Almanac, first: int, repeat: Repeat, start: int, end: int) -> Iterator[int]:
    every = max(repeat.every, 1)
    match repeat.kind:
        case "once":
            yield first
        case "days":
            yield from count(_stepping(first, every, start), every)
        case "weekly":
            yield from _weekly(almanac, first, start, end)
        case "monthly":
            yield from _monthly(almanac, first, every, start)
        case "yearly":
            yield from _yearly(almanac, first, every, start, end)
        case "moon":
            offset = almanac.offset
            if moon := next((x for x in almanac.calendar.moons if loose(x.name) == loose(repeat.moon)), None):
                yield from (
                    x - offset for x in quarter_days(moon, repeat.quarter, start + offset, end + offset)
                )


def occurrences(almanac: Almanac, first: int, repeat: Repeat, start: int, end: int) -> Iterator[int]:
    """The days from start to end, in order, on which something first due on `first` falls."""
    start = max(start, first)
    if start > end:
        return
    for day in _candidates(almanac, first, repeat, start, end):
        if day > end:
            return
        if day >= start:
            yield day
