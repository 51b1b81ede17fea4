"""Moon phases. A moon counts every day, unless it was imported with another rule."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, floor

from msgspec import Struct

from rules.calendar.day_numbers import CalendarMath, DatedMonth
from rules.calendar.leaps import rule_matches
from rules.calendar.model import QUARTERS, Moon, Quarter

_PHASES_BETWEEN_QUARTERS = ("waxing crescent", "waxing gibbous", "waning gibbous", "waning crescent")
# Keeps a phase that starts exactly on a day from slipping to the next through rounding.
_EPSILON = 1e-6


class MoonPhase(Struct, frozen=True):
    moon: str
    phase: str
    quarter: Quarter | None
    age: float  # the fraction of the cycle that has passed, from 0 to 1


@lru_cache(maxsize=256)
def _quarter_age(moon: Moon, quarter: Quarter) -> float:
    """Return the moon's age in days at a quarter. It falls on the first day at least this old."""
    start = 0.0
    for phase in moon.phases:
        if phase.quarter == quarter:
            return start + max(phase.days - 1, 0) // 2
        start += phase.days
    return QUARTERS.index(quarter) * moon.cycle / 4 - 0.5


def _new_in(math: CalendarMath, moon: Moon, dated: DatedMonth) -> float:
    if moon.skips_festivals:
        return moon.new + math.skipped_before(dated)
    if not (reset := moon.reset):
        return moon.new
    year = dated.year_index
    latest = year - (year - reset.years[-1].offset) % reset.every
    if not rule_matches(reset.years, latest):  # a Gregorian century
        latest -= reset.every
    counted_from = reset.first_year if latest == year and reset.first_year is not None else latest
    earlier = (each.length for each in math.months_of_year(counted_from) if each.index < reset.month)
    return math.days.before(counted_from) + sum(earlier) + moon.new - (year - latest) / reset.every


def new_moon(math: CalendarMath, moon: Moon, number: int) -> float:
    """Return the day number of a new moon from which the moon's phase on a day number is counted."""
    return _new_in(math, moon, math.month_at(number)) if moon.reset or moon.skips_festivals else moon.new


def quarter_days(math: CalendarMath, moon: Moon, quarter: Quarter, start: int, end: int) -> Iterator[int]:
    """Yield the day numbers from `start` to `end` on which the quarter falls."""
    while start <= end:
        last = end
        if moon.reset or moon.skips_festivals:  # it runs evenly only within a month
            dated = math.month_at(start)
            last = min(end, dated.start + dated.length - 1)
        origin = new_moon(math, moon, start) + _quarter_age(moon, quarter) - _EPSILON
        cycles = floor((start - 1 - origin) / moon.cycle)
        while (number := ceil(origin + cycles * moon.cycle)) <= last:
            if number >= start:
                yield number
            cycles += 1
        start = last + 1


def phase_on(math: CalendarMath, moon: Moon, number: int) -> MoonPhase:
    """Return a moon's phase on a day number."""
    age = (number - new_moon(math, moon, number) + _EPSILON) % moon.cycle
    quarter = next((q for q in QUARTERS if number in quarter_days(math, moon, q, number, number)), None)
    name = quarter or _PHASES_BETWEEN_QUARTERS[min(int(4 * age / moon.cycle), 3)]
    if moon.phases:
        name = moon.phases[0].name  # where the phases add up to less than the cycle
        left = age
        for phase in moon.phases:
            if 0 <= left < phase.days:
                name = phase.name
            left -= phase.days
    return MoonPhase(moon.name, name, quarter, age / moon.cycle)
