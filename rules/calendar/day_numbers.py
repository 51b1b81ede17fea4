"""Day numbers to months and back. A "count" is a year on an unbroken scale, where 0 comes before 1."""

from bisect import bisect_right
from functools import lru_cache

from msgspec import Struct

from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.calendar.leaps import YearlyTotal, rule_matches
from rules.calendar.model import Calendar, Date, LeapDay, LeapRule, Month


class DatedMonth(Struct, frozen=True):
    """One month of one year."""

    year_index: int
    index: int
    month: Month
    start: int
    length: int
    weekdays_before: int
    leap_days: dict[int, LeapDay]  # by place in the month

    def in_week(self, place: int) -> bool:
        return self.month.in_week and (place not in self.leap_days or self.leap_days[place].in_week)

    def weekdays_in_first(self, places: int) -> int:
        """How many of the month's first days are inside the week."""
        outside = sum(place <= places and not leap.in_week for place, leap in self.leap_days.items())
        return places - outside if self.month.in_week else 0


class CalendarMath:
    def __init__(self, calendar: Calendar) -> None:
        self.calendar = calendar
        months = calendar.months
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
        return year + 1 if year < 0 and not self.calendar.year_zero else year

    def year_number(self, year_index: int) -> int:
        return year_index - 1 if year_index < 1 and not self.calendar.year_zero else year_index

    def max_length(self, index: int) -> int:
        return self.calendar.months[index].days + sum(max(x.days, 0) for x in self._leaps.get(index, ()))

    def _months_of_year(self, year_index: int) -> list[DatedMonth]:
        dated_months = []
        start, week_days = self.days.before(year_index), self._week.before(year_index)
        for index, month in enumerate(self.calendar.months):
            if not rule_matches(month.years, year_index):
                continue
            leaps = [leap for leap in self._leaps.get(index, ()) if rule_matches(leap.years, year_index)]
            plain = month.days + sum(min(leap.days, 0) for leap in leaps)
            places = [(plain if leap.after is None else min(leap.after, plain), leap) for leap in leaps]
            added: dict[int, LeapDay] = {}
            for after, leap in sorted(places, key=lambda pair: pair[0]):
                for _ in range(leap.days):
                    added[after + len(added) + 1] = leap
            dated = DatedMonth(year_index, index, month, start, plain + len(added), week_days, added)
            dated_months.append(dated)
            start += dated.length
            week_days += dated.weekdays_in_first(dated.length)
        return dated_months

    def month_at(self, number: int) -> DatedMonth:
        dated_months = self.months_of_year(self.days.year_of(number))
        return dated_months[bisect_right(dated_months, number, key=lambda dated: dated.start) - 1]

    def find_month(self, year_index: int, index: int) -> DatedMonth | None:
        dated_months = self.months_of_year(year_index)
        if 0 <= index < len(dated_months) == len(self.calendar.months):  # the year leaves none out
            return dated_months[index]
        return next((dated for dated in dated_months if dated.index == index), None)

    def month_number(self, dated: DatedMonth) -> int:
        """Months since year 1 began. A festival has the number of the month before it."""
        passed = sum(
            not x.month.festival for x in self.months_of_year(dated.year_index) if x.index <= dated.index
        )
        return self.months.before(dated.year_index) + passed - 1

    def numbered_month(self, number: int) -> DatedMonth:
        year_index = self.months.year_of(number)
        months = [dated for dated in self.months_of_year(year_index) if not dated.month.festival]
        return months[number - self.months.before(year_index)]

    def day_number(self, date: Date) -> int:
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
        return dated.month.weekdays or self.calendar.weekdays

    def column(self, dated: DatedMonth, place: int) -> int | None:
        """A day's place in the week."""
        if not dated.in_week(place):
            return None
        if dated.month.first_weekday is not None:
            first = dated.month.first_weekday
        elif self.calendar.weeks_restart or dated.month.weekdays:
            first = 0
        else:
            first = dated.weekdays_before + self._week_shift
        return (first + dated.weekdays_in_first(place - 1)) % len(self.week(dated))


@lru_cache(maxsize=16)
def calendar_math(calendar: Calendar) -> CalendarMath:
    return CalendarMath(calendar)
