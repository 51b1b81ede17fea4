"""A calendar laid over a campaign's days."""

from collections.abc import Iterator

from rules.calendar.day_numbers import DatedMonth, calendar_math
from rules.calendar.model import Calendar, Date, Era
from rules.calendar.moons import MoonPhase, phase_on

_MOST_BESIDE = 12  # years on end may hold nothing but festivals


class Almanac:
    """Names campaign days. `offset` is the calendar's own day number of campaign day 0."""

    def __init__(self, calendar: Calendar, offset: int) -> None:
        self.calendar = calendar
        self.offset = offset
        self.math = calendar_math(calendar)

    @classmethod
    def anchored(cls, calendar: Calendar, date: Date, day: int) -> "Almanac":
        return cls(calendar, calendar_math(calendar).day_number(date) - day)

    def locate(self, day: int) -> tuple[DatedMonth, int]:
        """The month that holds a day, and the day's place in it."""
        dated = self.math.month_at(day + self.offset)
        return dated, day + self.offset - dated.start + 1

    def day_in(self, dated: DatedMonth, place: int) -> int:
        """The day at a place in a month, or its last day if it is too short."""
        return dated.start + min(place, dated.length) - 1 - self.offset

    def nearest_day(self, year_index: int, index: int, place: int) -> int:
        """The day at a place in a month of a year, or the last before it that the year has."""
        dated_months = self.math.months_of_year(year_index)
        earlier = [dated for dated in dated_months if dated.index <= index]
        if not earlier:
            return self.day_in(dated_months[0], 1)
        last = earlier[-1]
        return self.day_in(last, place if last.index == index else last.length)

    def months_between(self, first: int, last: int) -> Iterator[DatedMonth]:
        """Each month or festival that holds any of these days."""
        while first <= last:
            dated, place = self.locate(first)
            yield dated
            first += dated.length - place + 1

    def date(self, day: int) -> Date:
        dated, place = self.locate(day)
        return Date(self.math.year_number(dated.year_index), dated.index, place)

    def year(self, day: int) -> int:
        """Quicker than a whole date, which lays out the year's months."""
        return self.math.year_number(self.math.days.year_of(day + self.offset))

    def day_of(self, date: Date) -> int:
        return self.math.day_number(date) - self.offset

    def month_name(self, day: int) -> str:
        return self.locate(day)[0].month.name

    def is_one_day_festival(self, index: int) -> bool:
        return self.calendar.months[index].festival and self.math.max_length(index) == 1

    def _without_year(self, date: Date) -> str:
        name = self.calendar.months[date.month].name
        return name if self.is_one_day_festival(date.month) else f"{date.day} {name}"

    def text(self, day: int) -> str:
        date = self.date(day)
        era = self._era(date)
        suffix = (era and era.label) or self.calendar.year_suffix
        parts = self._without_year(date), self.calendar.year_prefix, str(date.year), suffix
        return " ".join(part for part in parts if part)

    def short(self, day: int) -> str:
        date = self.date(day)
        return f"{self._without_year(date)} {date.year}"

    def month_title(self, day: int) -> str:
        return f"{self.month_name(day)} {self.year(day)}"

    def _era(self, date: Date) -> Era | None:
        begun = [era for era in self.calendar.eras if era.start is None or era.start <= date]
        return max(begun, key=lambda era: (era.start is not None, era.start or date), default=None)

    def era(self, day: int) -> str | None:
        era = self._era(self.date(day))
        return era.name if era else None

    def column(self, day: int) -> int | None:
        """A day's place in the week, if it is inside one."""
        return self.math.column(*self.locate(day))

    def weekday(self, day: int) -> str | None:
        dated, place = self.locate(day)
        column = self.math.column(dated, place)
        return None if column is None else self.math.week(dated)[column]

    def festival(self, day: int) -> str | None:
        dated, place = self.locate(day)
        if place in dated.leap_days and dated.leap_days[place].name:
            return dated.leap_days[place].name
        return dated.month.name if dated.month.festival else None

    def season(self, day: int) -> str | None:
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
        dated, place = self.locate(day)
        begun = [season for season in seasons if (season.month, season.day) <= (dated.index, place)]
        return max(begun or seasons, key=lambda season: (season.month, season.day)).name

    def moons(self, day: int) -> list[MoonPhase]:
        return [phase_on(moon, day + self.offset) for moon in self.calendar.moons]

    def month_days(self, day: int) -> range:
        dated, place = self.locate(day)
        return range(day - place + 1, day - place + 1 + dated.length)

    def adjacent_festivals(self, day: int) -> tuple[list[range], list[range]]:
        """The days of each festival between a day's month and the month before, and the month after."""
        before: list[range] = []
        after: list[range] = []
        days = self.month_days(day)
        while self.locate(days[0] - 1)[0].month.festival and len(before) < _MOST_BESIDE:
            before.insert(0, days := self.month_days(days[0] - 1))
        days = self.month_days(day)
        while self.locate(days[-1] + 1)[0].month.festival and len(after) < _MOST_BESIDE:
            after.append(days := self.month_days(days[-1] + 1))
        return before, after

    def week_names(self, day: int) -> tuple[str, ...]:
        return self.math.week(self.locate(day)[0])

    def month_grid(self, day: int) -> list[list[int | None]]:
        """Rows as wide as the week, except that a day outside the week is a row by itself."""
        dated, _ = self.locate(day)
        rows: list[list[int | None]] = []
        row: list[int | None] = []
        for place, each in enumerate(self.month_days(day), 1):
            column = self.math.column(dated, place)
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
        """A day as a month's number and a place. A festival counts as the end of the month before it."""
        dated, place = self.locate(day)
        number = self.math.month_number(dated)
        return number, self.math.numbered_month(number).length if dated.month.festival else place

    def add_months(self, day: int, n: int) -> int:
        if n == 0:
            return day
        number, place = self.month_and_day(day)
        return self.day_in(self.math.numbered_month(number + n), place)

    def add_years(self, day: int, n: int) -> int:
        """The same date, or the last day before it in a year that lacks it."""
        dated, place = self.locate(day)
        return self.nearest_day(dated.year_index + n, dated.index, place)
