"""The festivals, changes of season and moon phases that fall in a range of days."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.calendar.almanac import Almanac


class CalendarEvent(NamedTuple):
    day: int  # the first on which it falls
    name: str
    times: int = 1


def festivals_between(almanac: Almanac, first: int, last: int) -> list[CalendarEvent]:
    """Return the festivals that begin on these days, each listed once with how often it begins."""
    found: dict[str, CalendarEvent] = {}
    for dated in almanac.months_between(first, last):
        names = {1: dated.month.name} if dated.month.festival else {}
        names |= {at: leap.name for at, leap in dated.leap_days.items() if leap.name}
        for at, name in names.items():
            falls = almanac.day_in(dated, at)
            if first <= falls <= last and names.get(at - 1) != name:
                if name in found:
                    found[name] = found[name]._replace(times=found[name].times + 1)
                else:
                    found[name] = CalendarEvent(falls, name)
    return sorted(found.values())


def _possible_season_starts(almanac: Almanac, first: int, last: int) -> Sequence[int]:
    """Return the days on which a season may start: its date, or the next month's first day."""
    seasons = almanac.calendar.seasons
    if any(season.days for season in seasons):
        return range(first, last + 1)
    days: set[int] = set()
    for dated in almanac.months_between(first, last):
        days_of_month = [1, *(season.day for season in seasons if season.month == dated.index)]
        days.update(almanac.day_in(dated, day_of_month) for day_of_month in days_of_month)
    return sorted(day for day in days if first <= day <= last)


def season_changes(almanac: Almanac, first: int, last: int) -> list[CalendarEvent]:
    """Return each season that starts on these days. It may check every day, so pass a year at most."""
    before = almanac.season(first - 1)
    if not before:
        return []
    found = []
    for day in _possible_season_starts(almanac, first, last):
        season = almanac.season(day)
        if season and season != before:
            found.append(CalendarEvent(day, season))
        before = season
    return found
