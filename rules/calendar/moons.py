"""Moon phases. A moon counts every day, including those outside the week."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, floor

from msgspec import Struct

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


def quarter_days(moon: Moon, quarter: Quarter, start: int, end: int) -> Iterator[int]:
    """Yield the day numbers from `start` to `end` on which the quarter falls."""
    origin = moon.new + _quarter_age(moon, quarter) - _EPSILON
    cycles = floor((start - 1 - origin) / moon.cycle)
    while (number := ceil(origin + cycles * moon.cycle)) <= end:
        if number >= start:
            yield number
        cycles += 1


def phase_on(moon: Moon, number: int) -> MoonPhase:
    """Return a moon's phase on a day number."""
    age = (number - moon.new + _EPSILON) % moon.cycle
    quarter = next((q for q in QUARTERS if number in quarter_days(moon, q, number, number)), None)
    name = quarter or _PHASES_BETWEEN_QUARTERS[min(int(4 * age / moon.cycle), 3)]
    if moon.phases:
        name = moon.phases[0].name  # where the phases add up to less than the cycle
        left = age
        for phase in moon.phases:
            if 0 <= left < phase.days:
                name = phase.name
            left -= phase.days
    return MoonPhase(moon.name, name, quarter, age / moon.cycle)
