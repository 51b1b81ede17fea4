"""What the calendar itself brings over some days: festivals, new seasons and moons."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.calendar.almanac import Almanac
from rules.calendar.model import Quarter
from rules.calendar.moons import quarter_days


class CalendarEvent(NamedTuple):
    day: int  # the first on which it falls
    name: str
    times: int = 1


def festivals_between(almanac: Almanac, first: int, last: int) -> list[CalendarEvent]:
    """Those that begin on these days, each once, with how often. It walks by months."""
    found: dict[str, CalendarEvent] = {}
    for dated in almanac.months_between(first, last):
        names = {1: dated.month.name} if dated.month.festival else {}
        names |= {at: leap.name for at, leap in dated.leap_days.items() if leap.name}
        for at, name in names.items():
            falls = almanac.day_in(dated, at)
            if first <= falls <= last and names.get(at - 1) != name:
                seen = found.get(name)
                found[name] = seen._replace(times=seen.times + 1) if seen else CalendarEvent(falls, name)
    return sorted(found.values())


def _season_may_turn(almanac: Almanac, first: int, last: int) -> Sequence[int]:
    """Seasons that begin on dates turn on those, or as a month begins if the year lacks the date."""
    seasons = almanac.calendar.seasons
    if any(season.days for season in seasons):
        return range(first, last + 1)
    days: set[int] = set()
    for dated in almanac.months_between(first, last):
        places = [1, *(season.day for season in seasons if season.month == dated.index)]
        days.update(almanac.day_in(dated, place) for place in places)
    return sorted(day for day in days if first <= day <= last)


def season_changes(almanac: Almanac, first: int, last: int) -> list[CalendarEvent]:
    """It may look at each day, so keep the span to a year or so."""
    found, before = [], almanac.season(first - 1)
    for day in _season_may_turn(almanac, first, last) if before else ():
        season = almanac.season(day)
        if season and season != before:
            found.append(CalendarEvent(day, season))
        before = season
    return found


def next_full_and_new_moons(almanac: Almanac, first: int, last: int) -> list[CalendarEvent]:
    """The next full and the next new of each moon."""
    found, offset = [], almanac.offset
    quarters: tuple[Quarter, ...] = ("full", "new")
    for moon in almanac.calendar.moons:
        for quarter in quarters:
            number = next(quarter_days(moon, quarter, first + offset, last + offset), None)
            if number is not None:
                found.append(CalendarEvent(number - offset, f"{moon.name} is {quarter}"))
    return sorted(found)
