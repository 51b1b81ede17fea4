"""Months as Fantasy-Calendar and Calendarium both save them. They call a month a timespan."""

from msgspec import Struct

from rules.calendar.model import LeapRule, LeapTerm, Month
from saves.calendars.builder import NamedStruct


class Timespan(Struct):
    name: str = ""
    type: str = "month"
    length: int = 0
    interval: int = 1
    offset: int = 0
    week: tuple[str | NamedStruct, ...] = ()

    def month(self) -> Month:
        """Convert it to a month."""
        festival = self.type == "intercalary"
        years = (LeapTerm(self.interval, self.offset % self.interval),) if self.interval > 1 else ()
        week = tuple(day if isinstance(day, str) else day.name for day in self.week)
        return Month(self.name, self.length, years, festival, not festival, weekdays=week)

    def rule_by_year(self, rule: LeapRule, year_zero: bool = False) -> LeapRule:
        """Convert a leap rule that counts this month's occurrences to one that counts years."""
        if self.interval <= 1:
            return rule
        first = self.offset % self.interval
        # Years count from 0 where there is a year zero, and so do a month's occurrences.
        zeroth = first if year_zero or not first else first - self.interval
        return tuple(
            LeapTerm(x.every * self.interval, zeroth + x.offset * self.interval, x.leap) for x in rule
        )
