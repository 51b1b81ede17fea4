"""Converting between a campaign's days and the dates of its calendar."""

from collections.abc import Iterator

from rules.calendar.day_numbers import DatedMonth, calendar_math
from rules.calendar.model import Calendar, Date, Era
from rules.calendar.moons import MoonPhase, phase_on

_MAX_ADJACENT = 12  # a calendar may have several years in a row with nothing but festivals


class Almanac:
    """A calendar aligned with a campaign: the date, weekday, season and moons of any campaign day.

    `offset` is the calendar's own day number for campaign day 0.
    """

    def __init__(self, calendar: Calendar, offset: int) -> None:
        self.calendar = calendar
        self.offset = offset
        self.math = calendar_math(calendar)

    @classmethod
    def anchored(cls, calendar: Calendar, date: Date, day: int) -> "Almanac":
        """Return the almanac in which the campaign's `day` has this date."""
        return cls(calendar, calendar_math(calendar).day_number(date) - day)

    def locate(self, day: int) -> tuple[DatedMonth, int]:
        """Return the month that contains a day, and the day of that month, counted from 1."""
        dated = self.math.month_at(day + self.offset)
        return dated, day + self.offset - dated.start + 1

    def day_in(self, dated: DatedMonth, day_of_month: int) -> int:
        """Return the campaign day for a day of a month, or for its last day if it is too short."""
        return dated.start + min(day_of_month, dated.length) - 1 - self.offset

    def nearest_day(self, year_index: int, index: int, day_of_month: int) -> int:
        """Return the campaign day for a date, or for the last date before it that the year has."""
        dated_months = self.math.months_of_year(year_index)
        earlier = [dated for dated in dated_months if dated.index <= index]
        if not earlier:
            return self.day_in(dated_months[0], 1)
        last = earlier[-1]
        return self.day_in(last, day_of_month if last.index == index else last.length)

    def months_between(self, first: int, last: int) -> Iterator[DatedMonth]:
        """Yield each month or festival that contains any day from `first` to `last`."""
        while first <= last:
            dated, day_of_month = self.locate(first)
            yield dated
            first += dated.length - day_of_month + 1

    def date(self, day: int) -> Date:
        """Return the date of a campaign day."""
        dated, day_of_month = self.locate(day)
        return Date(self.math.year_number(dated.year_index), dated.index, day_of_month)

    def year(self, day: int) -> int:
        """Return the year of a day. It is quicker than `date`, which works out the year's months."""
        return self.math.year_number(self.math.days.year_of(day + self.offset))

    def day_of(self, date: Date) -> int:
        """Return the campaign day of a date, and refuse a date that does not exist."""
        return self.math.day_number(date) - self.offset

    def month_name(self, day: int) -> str:
        """Return the name of the month or festival that contains a day."""
        return self.locate(day)[0].month.name

    def is_one_day_festival(self, index: int) -> bool:
        """Return whether the month at this index is written without a day number."""
        return self.calendar.months[index].festival and self.math.max_length(index) == 1

    def _without_year(self, date: Date) -> str:
        name = self.calendar.months[date.month].name
        return name if self.is_one_day_festival(date.month) else f"{date.day} {name}"

    def text(self, day: int) -> str:
        """Return a day's date with the year's prefix and era, such as "3 Harvest 412 AF"."""
        date = self.date(day)
        era = self._era(date)
        suffix = era.label if era and era.label else self.calendar.year_suffix
        parts = self._without_year(date), self.calendar.year_prefix, str(date.year), suffix
        return " ".join(part for part in parts if part)

    def short(self, day: int) -> str:
        """Return a day's date without the year's labels, such as "3 Harvest 412"."""
        date = self.date(day)
        return f"{self._without_year(date)} {date.year}"

    def dated(self, day: int) -> str:
        """Return a day as messages give it, such as "day 113 (24 Kindle 412)"."""
        return f"day {day} ({self.short(day)})"

    def month_title(self, day: int) -> str:
        """Return a day's month and year, such as "Harvest 412"."""
        return f"{self.month_name(day)} {self.year(day)}"

    def _era(self, date: Date) -> Era | None:
        begun = [era for era in self.calendar.eras if era.start is None or era.start <= date]
        return max(begun, key=lambda era: (era.start is not None, era.start or date), default=None)

    def era(self, day: int) -> str | None:
        """Return the name of a day's era, if it has one."""
        era = self._era(self.date(day))
        return era.name if era else None

    def weekday_index(self, day: int) -> int | None:
        """Return a day's position in the week from 0, or None if it is outside the week."""
        return self.math.weekday_index(*self.locate(day))

    def weekday(self, day: int) -> str | None:
        """Return the name of a day's weekday, or None if it is outside the week."""
        dated, day_of_month = self.locate(day)
        column = self.math.weekday_index(dated, day_of_month)
        return None if column is None else self.math.week(dated)[column]

    def festival(self, day: int) -> str | None:
        """Return the name of the festival or named leap day on a day, if there is one."""
        dated, day_of_month = self.locate(day)
        if day_of_month in dated.leap_days and dated.leap_days[day_of_month].name:
            return dated.leap_days[day_of_month].name
        return dated.month.name if dated.month.festival else None

    def season(self, day: int) -> str | None:
        """Return the name of a day's season, or None if the calendar has no seasons."""
        seasons = self.calendar.seasons
        if not seasons:
            return None
        if cycle := sum(season.days for season in seasons):
            left = (day + self.offset - self.calendar.seasons_start) % cycle
            for season in seasons:
                left -= season.days
                if left < 0:
                    break
            return season.name
        dated, day_of_month = self.locate(day)
        begun = [season for season in seasons if (season.month, season.day) <= (dated.index, day_of_month)]
        return max(begun or seasons, key=lambda season: (season.month, season.day)).name

    def moons(self, day: int) -> list[MoonPhase]:
        """Return the phase of each moon on a day."""
        return [phase_on(self.math, moon, day + self.offset) for moon in self.calendar.moons]

    def month_days(self, day: int) -> range:
        """Return all the campaign days of the month that contains a day."""
        dated, day_of_month = self.locate(day)
        return range(day - day_of_month + 1, day - day_of_month + 1 + dated.length)

    def adjacent_festivals(self, day: int) -> tuple[list[range], list[range]]:
        """Return the days of each festival just before a day's month, and of each just after it."""
        before: list[range] = []
        after: list[range] = []
        days = self.month_days(day)
        while self.locate(days[0] - 1)[0].month.festival and len(before) < _MAX_ADJACENT:
            days = self.month_days(days[0] - 1)
            before.insert(0, days)
        days = self.month_days(day)
        while self.locate(days[-1] + 1)[0].month.festival and len(after) < _MAX_ADJACENT:
            days = self.month_days(days[-1] + 1)
            after.append(days)
        return before, after

    def week_names(self, day: int) -> tuple[str, ...]:
        """Return the weekday names of the month that contains a day."""
        return self.math.week(self.locate(day)[0])

    def month_grid(self, day: int) -> list[list[int | None]]:
        """Return a day's month as rows of one week each. A day outside the week has its own row."""
        dated, _ = self.locate(day)
        rows: list[list[int | None]] = []
        row: list[int | None] = []
        for day_of_month, each in enumerate(self.month_days(day), 1):
            column = self.math.weekday_index(dated, day_of_month)
            if column is None:
                rows.append([each])
                row = []
                continue
            if column == 0 or not row:
                row = [None] * len(self.math.week(dated))
                rows.append(row)
            row[column] = each
        return rows

    def month_and_day(self, day: int) -> tuple[int, int]:
        """Return a day's running month number and its day of the month.

        A festival counts as the last day of the month before it.
        """
        dated, day_of_month = self.locate(day)
        number = self.math.month_number(dated)
        if dated.month.festival:
            return number, self.math.numbered_month(number).length
        return number, day_of_month

    def add_months(self, day: int, n: int) -> int:
        """Return the day `n` months later, or the last day of that month if it is too short."""
        if n == 0:
            return day
        number, day_of_month = self.month_and_day(day)
        return self.day_in(self.math.numbered_month(number + n), day_of_month)

    def add_years(self, day: int, n: int) -> int:
        """Return the same date `n` years later, or the last day before it if that year lacks it."""
        dated, day_of_month = self.locate(day)
        return self.nearest_day(dated.year_index + n, dated.index, day_of_month)
