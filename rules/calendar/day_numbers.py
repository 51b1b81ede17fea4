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

    count: int
    index: int
    month: Month
    start: int
    length: int
    week_days_before: int
    added: dict[int, LeapDay]  # by place in the month

    def in_week(self, place: int) -> bool:
        return self.month.in_week and (place not in self.added or self.added[place].in_week)

    def week_days(self, places: int) -> int:
        """How many of the month's first days are inside the week."""
        outside = sum(place <= places and not leap.in_week for place, leap in self.added.items())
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
        anchor = self._week.before(self.count(calendar.first_weekday_year))
        self._week_shift = calendar.first_weekday - anchor
        self.months = YearlyTotal((1, month.years, ()) for month in months if not month.festival)
        self._leaps: dict[int, list[LeapDay]] = {}
        for leap in calendar.leap_days:
            self._leaps.setdefault(leap.month, []).append(leap)
        self.pages = lru_cache(maxsize=4096)(self._pages)

    def count(self, year: int) -> int:
        return year + 1 if year < 0 and not self.calendar.year_zero else year

    def year(self, count: int) -> int:
        return count - 1 if count < 1 and not self.calendar.year_zero else count

    def longest(self, index: int) -> int:
        return self.calendar.months[index].days + sum(max(x.days, 0) for x in self._leaps.get(index, ()))

    def _pages(self, count: int) -> list[DatedMonth]:
        pages = []
        start, week_days = self.days.before(count), self._week.before(count)
        for index, month in enumerate(self.calendar.months):
            if not rule_matches(month.years, count):
                continue
            leaps = [leap for leap in self._leaps.get(index, ()) if rule_matches(leap.years, count)]
            plain = month.days + sum(min(leap.days, 0) for leap in leaps)
            places = [(plain if leap.after is None else min(leap.after, plain), leap) for leap in leaps]
            added: dict[int, LeapDay] = {}
            for after, leap in sorted(places, key=lambda pair: pair[0]):
                for _ in range(leap.days):
                    added[after + len(added) + 1] = leap
            page = DatedMonth(count, index, month, start, plain + len(added), week_days, added)
            pages.append(page)
            start += page.length
            week_days += page.week_days(page.length)
        return pages

    def page_at(self, number: int) -> DatedMonth:
        pages = self.pages(self.days.year_of(number))
        return pages[bisect_right(pages, number, key=lambda page: page.start) - 1]

    def page(self, count: int, index: int) -> DatedMonth | None:
        pages = self.pages(count)
        if 0 <= index < len(pages) == len(self.calendar.months):  # the year leaves none out
            return pages[index]
        return next((page for page in pages if page.index == index), None)

    def month_number(self, page: DatedMonth) -> int:
        """Months since year 1 began. A festival has the number of the month before it."""
        passed = sum(not x.month.festival for x in self.pages(page.count) if x.index <= page.index)
        return self.months.before(page.count) + passed - 1

    def numbered_month(self, number: int) -> DatedMonth:
        count = self.months.year_of(number)
        months = [page for page in self.pages(count) if not page.month.festival]
        return months[number - self.months.before(count)]

    def number(self, date: Date) -> int:
        months = self.calendar.months
        if not 0 <= date.month < len(months):
            raise Refusal(f"There is no month {date.month + 1}. Give one from 1 to {len(months)}.")
        if date.year == 0 and not self.calendar.year_zero:
            raise Refusal("This calendar has no year 0. The year before 1 is -1.")
        name, page = months[date.month].name, self.page(self.count(date.year), date.month)
        if page is None:
            raise Refusal(f"There is no {name} in the year {date.year}. Give a year that has one.")
        if not 1 <= date.day <= page.length:
            raise Refusal(
                f"{name} {date.year} has {plural(page.length, 'day')}, so there is no day {date.day}. "
                f"Give a day from 1 to {page.length}."
            )
        return page.start + date.day - 1

    def week(self, page: DatedMonth) -> tuple[str, ...]:
        return page.month.weekdays or self.calendar.weekdays

    def column(self, page: DatedMonth, place: int) -> int | None:
        """A day's place in the week."""
        if not page.in_week(place):
            return None
        if page.month.first_weekday is not None:
            first = page.month.first_weekday
        elif self.calendar.weeks_restart or page.month.weekdays:
            first = 0
        else:
            first = page.week_days_before + self._week_shift
        return (first + page.week_days(place - 1)) % len(self.week(page))


@lru_cache(maxsize=16)
def calendar_math(calendar: Calendar) -> CalendarMath:
    return CalendarMath(calendar)
