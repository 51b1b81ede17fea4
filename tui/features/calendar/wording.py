"""The marks and agenda text of the month view."""

from collections import defaultdict
from typing import NamedTuple

from rules.base.text import plural
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Party, Raid, Region
from rules.search.modifiers import last_penalty_day
from rules.search.outcome import hunt_text
from rules.state.campaign import World
from rules.story.links import Links
from rules.story.selection import deeds_between
from rules.weather.days import weather_on
from rules.world.reminders import reminders_between
from rules.world.scheduled import scheduled_between, scheduled_items
from tui.features.travel.wording import goal_text
from tui.text.lines import Line, Span, muted, plain, title
from tui.text.phrases import date_text
from tui.text.story import deed_cell

MOONS = {"new": "●", "first quarter": "◐", "full": "○", "last quarter": "◑"}


class Mark(NamedTuple):
    sign: Span
    text: str


def legend(world: World, width: int = 78) -> str:
    """Return the line that explains the marks in use, as many as fit."""
    marks = ["• deed", "S Save", "R raid", "E -1 ends", "! reminder"]
    marks += ["A arrival"] * any(world.all(Journey)) + ["P scheduled"] * bool(scheduled_items(world))
    marks += ["~ foul"] * (world.rulings.weather == "on") + ["● new", "○ full", "[ ] today"]
    while len(marks) > 1 and len("  ".join(marks)) >= width:
        marks.pop()
    return "  ".join(marks)


def _moon_letters(world: World) -> list[str]:
    """Return what tells each moon's sign from the others': its initial, or its number if initials repeat."""
    initials = [moon.name[:1].upper() for moon in world.almanac.calendar.moons]
    if len(initials) == 1:
        return [""]
    if len(set(initials)) == len(initials):
        return initials
    return [str(number) for number in range(1, len(initials) + 1)]


def day_marks(world: World, days: range) -> dict[int, list[Mark]]:
    """Return the deeds, Saves, arrivals, raids, reminders and moon phases on each of these days."""
    found: dict[int, list[Mark]] = defaultdict(list)
    links = Links(world)
    for deed in deeds_between(world, days[0], days[-1]):
        sign = (
            Span("R", "bad")
            if isinstance(deed.record, Raid)
            else Span("•", "muted" if deed.minor else "good")
        )
        found[deed.day].append(Mark(sign, plain(deed_cell(world, links, deed))))
    for hunt in sorted(world.all(Hunt), key=world.index().moment):
        if hunt.in_progress and hunt.due in days:
            found[hunt.due].append(Mark(Span("S", "warn"), f"Save: {world.render(hunt_text(hunt))}"))
    for journey in sorted(world.all(Journey), key=world.index().moment):
        if journey.due in days:
            text = f"{world.require(Party, journey.party).name} arrive in {goal_text(world, journey)}"
            found[journey.due].append(Mark(Span("A", "good"), text))
    soonest = days[0] - world.rulings.month_days
    for raid in sorted(world.all(Raid), key=lambda raid: (raid.day, raid.id)):
        if raid.day <= days[-1] and (raid.until is None or raid.until >= soonest) and not raid.retired:
            region, last = world.require(Region, raid.region).name, last_penalty_day(world, raid)
            if last is not None and last in days:
                found[last].append(
                    Mark(Span("E", "good"), f"Last day of the -1 for {region} being {raid.kind}")
                )
    for reminder, falls in reminders_between(world, days[0], days[-1]):
        for day in falls:
            found[day].append(Mark(Span("!", "key"), reminder.labelled))
    for due in scheduled_between(world, days[0], days[-1]):
        found[due.day].append(Mark(Span("P", "warn"), f"Scheduled: {world.render(due.text)}"))
    letters = _moon_letters(world)
    for day in days:
        if (weather := weather_on(world, day)) and weather.foul:
            found[day].append(Mark(Span("~", "muted"), ""))
        for moon, letter in zip(world.almanac.moons(day), letters, strict=True):
            if moon.quarter:
                found[day].append(Mark(muted(MOONS[moon.quarter] + letter), ""))
    return found


def weather_text(world: World, day: int) -> str:
    weather = weather_on(world, day)
    return f"{weather}{', foul' if weather.foul else ''}" if weather else ""


def agenda_lines(world: World, day: int, marked: list[Mark]) -> list[Line]:
    """Return a day's date, its moons and the text of its marks."""
    almanac, away = world.almanac, day - world.day
    if away > 0:
        when = f"{plural(away, 'day')} ahead"
    elif away < 0:
        when = f"{plural(-away, 'day')} ago"
    else:
        when = "today"
    moons = [
        f"{moon.moon}{f' ({letter})' if letter.isdigit() else ''}: {moon.phase}"
        for moon, letter in zip(almanac.moons(day), _moon_letters(world), strict=True)
    ]
    sky = " · ".join(filter(None, (almanac.era(day), weather_text(world, day), *moons)))
    lines: list[Line] = [[title(date_text(almanac, day)), muted(f" · day {day}, {when}")]]
    if sky:
        lines.append(muted(sky))
    return lines + [[mark.sign, f" {mark.text}"] for mark in marked if mark.text]
