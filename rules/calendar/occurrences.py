"""The days on which something that repeats falls."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from itertools import count

from rules.calendar.almanac import Almanac
from rules.calendar.day_numbers import DatedMonth
from rules.calendar.moons import quarter_days
from rules.calendar.repeats import Repeat
from rules.calendar.words import date_key


def _stepping(first: int, step: int, start: int) -> int:
    """The earliest of first, first + step, ... that is not before start."""
    return start + (first - start) % step


def _places(almanac: Almanac, dated: DatedMonth, column: int) -> Iterator[int]:
    """The places in a month of one day of the week."""
    math, place = almanac.math, 1
    while place <= dated.length:
        now = math.column(dated, place)
        if now == column:
            yield place
        # Days outside the week only delay the weekday, so this step cannot pass it.
        place += 1 if now is None else (column - now - 1) % len(math.week(dated)) + 1


def _weekly(almanac: Almanac, first: int, start: int, end: int) -> Iterator[int]:
    column = almanac.column(first)
    if column is None:
        week = len(almanac.calendar.weekdays)
        yield from range(_stepping(first, week, start), end + 1, week)
        return
    for dated in almanac.months_between(start, end):
        for place in _places(almanac, dated, column):
            yield almanac.day_in(dated, place)


def _nth(almanac: Almanac, repeat: Repeat, start: int, end: int) -> Iterator[int]:
    """A festival is not a month, and a month without a fifth Monday is passed over."""
    weekday = date_key(repeat.weekday)
    if weekday and weekday not in map(date_key, almanac.calendar.all_weekdays):
        return
    for dated in almanac.months_between(start, end):
        week = [date_key(name) for name in almanac.math.week(dated)]
        if dated.month.festival or (weekday and weekday not in week):
            continue
        places = list(_places(almanac, dated, week.index(weekday))) if weekday else range(1, dated.length + 1)
        if abs(repeat.nth) <= len(places):
            yield almanac.day_in(dated, places[repeat.nth - 1 if repeat.nth > 0 else repeat.nth])


def _monthly(almanac: Almanac, first: int, every: int, start: int) -> Iterator[int]:
    origin, place = almanac.month_and_day(first)
    yield first
    for number in count(_stepping(origin, every, max(almanac.month_and_day(start)[0], origin + 1)), every):
        yield almanac.day_in(almanac.math.numbered_month(number), place)


def _yearly(almanac: Almanac, first: int, every: int, start: int, end: int) -> Iterator[int]:
    origin, place = almanac.locate(first)
    leap = origin.leap_days.get(place)
    low, high = almanac.locate(start)[0].year_index, almanac.locate(end)[0].year_index
    for year in range(_stepping(origin.year_index, every, low), high + 1, every):
        dated = almanac.math.find_month(year, origin.index)
        # A leap day's reminder waits for the next leap day, and does not fall on whatever takes its place.
        if dated and place <= dated.length and (leap is None or place in dated.leap_days):
            yield almanac.day_in(dated, place)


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
        case "nth":
            yield from _nth(almanac, repeat, start, end)
        case "yearly":
            yield from _yearly(almanac, first, every, start, end)
        case "moon":
            offset = almanac.offset
            if moon := next(
                (x for x in almanac.calendar.moons if date_key(x.name) == date_key(repeat.moon)), None
            ):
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


class OccurrenceCache:
    """The days of many repeats over one span. Those that keep step share one list, so a long span is cheap.

    Ask for them in the order of their first days.
    """

    def __init__(self, almanac: Almanac, start: int, end: int) -> None:
        self.almanac, self.start, self.end = almanac, start, end
        self._shared: dict[tuple[Repeat, Hashable], memoryview] = {}

    def days(self, first: int, repeat: Repeat) -> Sequence[int]:
        start, every = max(self.start, first), max(repeat.every, 1)
        if start > self.end:
            return ()
        if repeat.kind == "once":
            return (first,) if first == start else ()
        if repeat.kind == "days":
            return range(_stepping(first, every, start), self.end + 1, every)
        key = repeat, self._step(first, repeat)
        if key not in self._shared:
            from array import array

            days = occurrences(self.almanac, first, repeat, start, self.end)
            self._shared[key] = memoryview(array("q", days))
        shared = self._shared[key]
        return shared[bisect_left(shared, start) :]

    def _step(self, first: int, repeat: Repeat) -> Hashable:
        """What two repeats of one kind have in common when, once both have begun, they fall together."""
        almanac, every = self.almanac, max(repeat.every, 1)
        dated, place = almanac.locate(first)
        match repeat.kind:
            case "weekly" if dated.in_week(place):
                return "weekday", almanac.math.column(dated, place)
            case "weekly":
                return "outside the week", first % len(almanac.calendar.weekdays)
            case "monthly" if dated.month.festival:
                return first
            case "monthly":
                return almanac.math.month_number(dated) % every, place
            case "yearly":
                return dated.year_index % every, dated.index, place, place in dated.leap_days
        return None
