"""Converting between a calendar's day numbers and its years and months.

A "year index" has no gaps: index 0 comes before year 1, even if the calendar has no year 0.
"""

from bisect import bisect_right
from functools import cached_property, lru_cache

from msgspec import Struct

from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.calendar.leaps import YearlyTotal, rule_matches
from rules.calendar.model import Calendar, Date, LeapDay, LeapRule, Month


class DatedMonth(Struct, frozen=True):
    """One month of one particular year."""

    year_index: int
    index: int  # into Calendar.months
    month: Month
    start: int  # the day number of its first day
    length: int
    weekdays_before: int  # days with a weekday since year 1 began
    leap_days: dict[int, LeapDay]  # by day of the month

    def in_week(self, day_of_month: int) -> bool:
        """Return whether this day of the month has a weekday."""
        return self.month.in_week and (
            day_of_month not in self.leap_days or self.leap_days[day_of_month].in_week
        )

    def weekdays_in_first(self, days_of_month: int) -> int:
        """Return how many of the month's first days have a weekday."""
        outside = sum(
            day_of_month <= days_of_month and not leap.in_week
            for day_of_month, leap in self.leap_days.items()
        )
        return days_of_month - outside if self.month.in_week else 0


class CalendarMath:
    """Date arithmetic for one calendar. It takes the same time for any year, however distant."""

    def __init__(self, calendar: Calendar) -> None:
        self.calendar = calendar
        months = calendar.months
        # Each part of a year: its days, its month, its own leap rule, and whether it has weekdays.
        parts: list[tuple[int, Month, LeapRule, bool]] = [(month.days, month, (), True) for month in months]
        parts += [
            (leap.days, months[leap.month], leap.years, leap.in_week or leap.days < 0)
            for leap in calendar.leap_days
        ]
        self.days = YearlyTotal((days, month.years, rule) for days, month, rule, _ in parts)
        self._week = YearlyTotal(
            (days, month.years, rule) for days, month, rule, inside in parts if inside and month.in_week
        )
        anchor = self._week.before(self.year_index(calendar.first_weekday_year))
        self._week_shift = calendar.first_weekday - anchor
        self.months = YearlyTotal((1, month.years, ()) for month in months if not month.festival)
        self._leaps: dict[int, list[LeapDay]] = {}
        for leap in calendar.leap_days:
            self._leaps.setdefault(leap.month, []).append(leap)
        self.months_of_year = lru_cache(maxsize=4096)(self._months_of_year)

    def year_index(self, year: int) -> int:
        """Return the index of a year as the GM writes it."""
        return year + 1 if year < 0 and not self.calendar.year_zero else year

    def year_number(self, year_index: int) -> int:
        """Return the year as the GM writes it for a year index."""
        return year_index - 1 if year_index < 1 and not self.calendar.year_zero else year_index

    def max_length(self, index: int) -> int:
        """Return the length of the month at this index with all its leap days."""
        return self.calendar.months[index].days + sum(max(x.days, 0) for x in self._leaps.get(index, ()))

    def _months_of_year(self, year_index: int) -> list[DatedMonth]:
        dated_months = []
        start, week_days = self.days.before(year_index), self._week.before(year_index)
        for index, month in enumerate(self.calendar.months):
            if not rule_matches(month.years, year_index):
                continue
            leaps = [leap for leap in self._leaps.get(index, ()) if rule_matches(leap.years, year_index)]
            plain = month.days + sum(min(leap.days, 0) for leap in leaps)
            positions = [(plain if leap.after is None else min(leap.after, plain), leap) for leap in leaps]
            added: dict[int, LeapDay] = {}
            for after, leap in sorted(positions, key=lambda pair: pair[0]):
                for _ in range(leap.days):
                    added[after + len(added) + 1] = leap
            dated = DatedMonth(year_index, index, month, start, plain + len(added), week_days, added)
            dated_months.append(dated)
            start += dated.length
            week_days += dated.weekdays_in_first(dated.length)
        return dated_months

    @cached_property
    def _leaps_in_festivals(self) -> YearlyTotal:
        months = self.calendar.months
        leaps = (x for x in self.calendar.leap_days if x.in_week and not months[x.month].in_week)
        return YearlyTotal((leap.days, months[leap.month].years, leap.years) for leap in leaps)

    def skipped_before(self, dated: DatedMonth) -> int:
        """Return the days outside the week before a month, less any ordinary leap days among them."""
        earlier = (x for x in self.months_of_year(dated.year_index) if x.index < dated.index)
        leaps = sum(leap.in_week for x in earlier if not x.month.in_week for leap in x.leap_days.values())
        return dated.start - dated.weekdays_before - self._leaps_in_festivals.before(dated.year_index) - leaps

    def month_at(self, number: int) -> DatedMonth:
        """Return the month that contains a day number."""
        dated_months = self.months_of_year(self.days.year_of(number))
        return dated_months[bisect_right(dated_months, number, key=lambda dated: dated.start) - 1]

    def find_month(self, year_index: int, index: int) -> DatedMonth | None:
        """Return a month of a year, or None if it is a leap month that the year lacks."""
        dated_months = self.months_of_year(year_index)
        if 0 <= index < len(dated_months) == len(self.calendar.months):  # the year has every month
            return dated_months[index]
        return next((dated for dated in dated_months if dated.index == index), None)

    def month_number(self, dated: DatedMonth) -> int:
        """Return the count of months since year 1 began. A festival shares that of the month before."""
        passed = sum(
            not x.month.festival for x in self.months_of_year(dated.year_index) if x.index <= dated.index
        )
        return self.months.before(dated.year_index) + passed - 1

    def numbered_month(self, number: int) -> DatedMonth:
        """Return the month that has this `month_number`."""
        year_index = self.months.year_of(number)
        months = [dated for dated in self.months_of_year(year_index) if not dated.month.festival]
        return months[number - self.months.before(year_index)]

    def day_number(self, date: Date) -> int:
        """Return the day number of a date, and refuse a date that does not exist."""
        months = self.calendar.months
        if not 0 <= date.month < len(months):
            raise Refusal(f"There is no month {date.month + 1}. Give one from 1 to {len(months)}.")
        if date.year == 0 and not self.calendar.year_zero:
            raise Refusal("This calendar has no year 0. The year before 1 is -1.")
        name, dated = months[date.month].name, self.find_month(self.year_index(date.year), date.month)
        if dated is None:
            raise Refusal(f"There is no {name} in the year {date.year}. Give a year that has one.")
        if not 1 <= date.day <= dated.length:
            raise Refusal(
                f"{name} {date.year} has {plural(dated.length, 'day')}, so there is no day {date.day}. "
                f"Give a day from 1 to {dated.length}."
            )
        return dated.start + date.day - 1

    def week(self, dated: DatedMonth) -> tuple[str, ...]:
        """Return the weekday names that a month uses."""
        return dated.month.weekdays or self.calendar.weekdays

    def weekday_index(self, dated: DatedMonth, day_of_month: int) -> int | None:
        """Return a day's position in the week from 0, or None if it is outside the week."""
        if not dated.in_week(day_of_month):
            return None
        if dated.month.first_weekday is not None:
            first = dated.month.first_weekday
        elif self.calendar.weeks_restart or dated.month.weekdays:
            first = 0
        else:
            first = dated.weekdays_before + self._week_shift
        return (first + dated.weekdays_in_first(day_of_month - 1)) % len(self.week(dated))


@lru_cache(maxsize=16)
def calendar_math(calendar: Calendar) -> CalendarMath:
    """Return the shared `CalendarMath` for a calendar."""
    return CalendarMath(calendar)
