"""The parts of a calendar. They are saved in campaigns, so add fields with defaults and change none.

Months and weekdays are indexes from 0. A "day number" counts from 0 on the first day of year 1.
"""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from rules.base.text import search_key

Quarter = Literal["new", "first quarter", "full", "last quarter"]
QUARTERS: tuple[Quarter, ...] = ("new", "first quarter", "full", "last quarter")


class Date(Struct, frozen=True, order=True):
    year: int
    month: int  # index into Calendar.months, festivals included
    day: int  # of the month, from 1


class LeapTerm(Struct, frozen=True, omit_defaults=True):
    """Matches the years in which (year - offset) divides by `every`. Without a year zero, -1 tests as 0."""

    every: int
    offset: int = 0
    leap: bool = True


# The first term that matches a year decides it, and no match means no. No terms at all means every year.
LeapRule = tuple[LeapTerm, ...]
ONE_YEAR = 1_000_000_000  # as a term's `every`, it matches only the year of its offset


class Month(Struct, frozen=True, omit_defaults=True):
    name: str
    days: int
    years: LeapRule = ()
    festival: bool = False  # comes between the months, and is not counted as one
    in_week: bool = True
    first_weekday: int | None = None  # the weekday on which it always starts
    weekdays: tuple[str, ...] = ()  # a week of its own, which starts with the month


class LeapDay(Struct, frozen=True, omit_defaults=True):
    """Days added to a month, or taken from its end when `days` is negative."""

    month: int
    years: LeapRule = ()
    name: str = ""
    days: int = 1
    after: int | None = None  # 0 is before the first day; None is the end of the month
    in_week: bool = True


class Season(Struct, frozen=True, omit_defaults=True):
    """A season that starts on a date each year or, if it has `days`, follows the one before by length."""

    name: str
    month: int = 0
    day: int = 1
    days: float = 0.0


class Phase(Struct, frozen=True, omit_defaults=True):
    name: str
    days: float
    quarter: Quarter | None = None


class MoonReset(Struct, frozen=True, omit_defaults=True):
    """A moon that counts from a month of the latest reset year, and gains a day in each `every` years."""

    years: LeapRule
    every: int
    month: int
    first_year: int | None = None  # if set, a reset year itself still counts from this year


class Moon(Struct, frozen=True, omit_defaults=True):
    name: str
    cycle: float
    new: float = 0.0  # the day number of any new moon; with a reset, its days after that month starts
    phases: tuple[Phase, ...] = ()  # named by the GM, in order from the new moon
    skips_festivals: bool = False  # it does not count the days of earlier months that are outside the week
    reset: MoonReset | None = None


class Era(Struct, frozen=True, omit_defaults=True):
    name: str
    start: Date | None = None  # None means since the beginning of time
    label: str = ""  # follows the year, in place of the calendar's suffix


class Calendar(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    name: str
    months: tuple[Month, ...]
    weekdays: tuple[str, ...]
    weeks_restart: bool = False
    first_weekday: int = 0  # of the first day inside the week in `first_weekday_year`
    first_weekday_year: int = 1
    year_zero: bool = False
    leap_days: tuple[LeapDay, ...] = ()
    seasons: tuple[Season, ...] = ()
    seasons_start: float = 0.0  # for seasons by length: a day number on which the first one starts
    moons: tuple[Moon, ...] = ()
    eras: tuple[Era, ...] = ()
    year_prefix: str = ""
    year_suffix: str = ""

    @property
    def all_weekdays(self) -> list[str]:
        """Return every weekday name, including those of months that have a week of their own."""
        own = (name for month in self.months for name in month.weekdays)
        return list(dict.fromkeys((*self.weekdays, *own)))


@lru_cache(maxsize=2048)
def date_key(text: str) -> str:
    """Return the form in which dates and names are compared: `search_key` without punctuation."""
    return " ".join(re.sub(r"[,()\[\]]|\.(?!\S)", " ", search_key(text)).split())
