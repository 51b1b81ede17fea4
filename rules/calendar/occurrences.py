"""The days on which a repeating reminder falls."""

from array import array
from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from itertools import count

from rules.calendar.almanac import Almanac
from rules.calendar.day_numbers import DatedMonth
from rules.calendar.model import date_key
from rules.calendar.moons import quarter_days
from rules.calendar.repeats import Repeat


def _first_from(first: int, step: int, start: int) -> int:
    """Return the earliest of first, first + step, ... that is not before `start`."""
    return start + (first - start) % step


def _days_on_weekday(almanac: Almanac, dated: DatedMonth, column: int) -> Iterator[int]:
    """Yield the days of a month that fall on one weekday."""
    math, day_of_month = almanac.math, 1
    while day_of_month <= dated.length:
        now = math.weekday_index(dated, day_of_month)
        if now == column:
            yield day_of_month
        if now is None:
            day_of_month += 1
        else:  # days outside the week only delay the weekday, so this step cannot pass it
            day_of_month += (column - now - 1) % len(math.week(dated)) + 1


def _weekly(almanac: Almanac, first: int, start: int, end: int) -> Iterator[int]:
    column = almanac.weekday_index(first)
    if column is None:
        week = len(almanac.calendar.weekdays)
        yield from range(_first_from(first, week, start), end + 1, week)
        return
    for dated in almanac.months_between(start, end):
        for day_of_month in _days_on_weekday(almanac, dated, column):
            yield almanac.day_in(dated, day_of_month)


def _nth(almanac: Almanac, repeat: Repeat, start: int, end: int) -> Iterator[int]:
    """Yield days such as each first Monday. Festivals, and months without such a day, are skipped."""
    weekday = date_key(repeat.weekday)
    if weekday and weekday not in map(date_key, almanac.calendar.all_weekdays):
        return
    for dated in almanac.months_between(start, end):
        week = [date_key(name) for name in almanac.math.week(dated)]
        if dated.month.festival or (weekday and weekday not in week):
            continue
        days: Sequence[int] = range(1, dated.length + 1)
        if weekday:
            days = list(_days_on_weekday(almanac, dated, week.index(weekday)))
        if abs(repeat.nth) <= len(days):
            index = repeat.nth - 1 if repeat.nth > 0 else repeat.nth
            yield almanac.day_in(dated, days[index])


def _monthly(almanac: Almanac, first: int, every: int, start: int) -> Iterator[int]:
    origin, day_of_month = almanac.month_and_day(first)
    yield first
    for number in count(_first_from(origin, every, max(almanac.month_and_day(start)[0], origin + 1)), every):
        yield almanac.day_in(almanac.math.numbered_month(number), day_of_month)


def _yearly(almanac: Almanac, first: int, every: int, start: int, end: int) -> Iterator[int]:
    origin, day_of_month = almanac.locate(first)
    leap = origin.leap_days.get(day_of_month)
    low, high = almanac.locate(start)[0].year_index, almanac.locate(end)[0].year_index
    for year in range(_first_from(origin.year_index, every, low), high + 1, every):
        dated = almanac.math.find_month(year, origin.index)
        # A leap day's reminder waits for the next leap day, and does not fall on whatever takes its place.
        if dated and day_of_month <= dated.length and (leap is None or day_of_month in dated.leap_days):
            yield almanac.day_in(dated, day_of_month)


def _candidates(almanac: Almanac, first: int, repeat: Repeat, start: int, end: int) -> Iterator[int]:
    every = max(repeat.every, 1)
    match repeat.kind:
        case "once":
            yield first
        case "days":
            yield from count(_first_from(first, every, start), every)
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
            for moon in almanac.calendar.moons:
                if date_key(moon.name) == date_key(repeat.moon):
                    numbers = quarter_days(almanac.math, moon, repeat.quarter, start + offset, end + offset)
                    yield from (number - offset for number in numbers)
                    break


def occurrences(almanac: Almanac, first: int, repeat: Repeat, start: int, end: int) -> Iterator[int]:
    """Yield in order the days from `start` to `end` on which a repeat that begins on `first` falls."""
    start = max(start, first)
    if start > end:
        return
    for day in _candidates(almanac, first, repeat, start, end):
        if day > end:
            return
        if day >= start:
            yield day


class OccurrenceCache:
    """The days of many repeats over one range. Repeats that fall together share one list.

    Ask for the repeats in the order of their first days.
    """

    def __init__(self, almanac: Almanac, start: int, end: int) -> None:
        self.almanac, self.start, self.end = almanac, start, end
        self._shared: dict[tuple[Repeat, Hashable], memoryview] = {}

    def days(self, first: int, repeat: Repeat) -> Sequence[int]:
        """Return the days in the range on which a repeat that begins on `first` falls."""
        start, every = max(self.start, first), max(repeat.every, 1)
        if start > self.end:
            return ()
        if repeat.kind == "once":
            return (first,) if first == start else ()
        if repeat.kind == "days":
            return range(_first_from(first, every, start), self.end + 1, every)
        key = repeat, self._sharing_key(first, repeat)
        if key not in self._shared:
            days = occurrences(self.almanac, first, repeat, start, self.end)
            self._shared[key] = memoryview(array("q", days))
        shared = self._shared[key]
        return shared[bisect_left(shared, start) :]

    def _sharing_key(self, first: int, repeat: Repeat) -> Hashable:
        """Return a key that two equal repeats share if they fall on the same days once both begin."""
        almanac, every = self.almanac, max(repeat.every, 1)
        dated, day_of_month = almanac.locate(first)
        match repeat.kind:
            case "weekly" if dated.in_week(day_of_month):
                return "weekday", almanac.math.weekday_index(dated, day_of_month)
            case "weekly":
                return "outside the week", first % len(almanac.calendar.weekdays)
            case "monthly" if dated.month.festival:
                return first
            case "monthly":
                return almanac.math.month_number(dated) % every, day_of_month
            case "yearly":
                return dated.year_index % every, dated.index, day_of_month, day_of_month in dated.leap_days
        return None
