"""Upcoming events, and those that an advance passed."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from rules.base.draws import CERTAIN
from rules.base.record import day_ref, escape_refs, ref
from rules.base.text import plural
from rules.calendar.calendar_events import festivals_between, season_changes
from rules.calendar.occurrences import occurrences
from rules.derived.raids import fading_order
from rules.records.schedule import Tick
from rules.records.search import Hunt, Stage
from rules.records.story import Topic
from rules.records.travel import Journey
from rules.records.world import Creature, Party, Raid, Region
from rules.search.modifiers import active_raids, last_penalty_day
from rules.state.campaign import World
from rules.state.earlier import world_on
from rules.supplies.levels import levels, supplies_in_use
from rules.world.raids import raid_summary
from rules.world.reminders import reminders_between
from rules.world.scheduled import next_of_each, scheduled_items

_SEASON_DAYS = 400  # of a longer advance, only the seasons at its end are listed
_CLOCK_DAYS = 1000  # how far ahead a clock is followed
_MOST_LISTED = 4


class Happening(NamedTuple):
    day: int
    text: str  # journal text
    subject: object = None  # the record that causes it, if any


def penalties_ending(world: World, first: int, last: int) -> list[tuple[int, Raid]]:
    """Return the first days on which a region is free of its -1, each with the raid that faded last."""
    month, found = world.rulings.month_days, []
    near = (raid for raid in world.all(Raid) if raid.until is None or raid.until + month + 1 >= first)
    longest: dict[int, Raid] = {}  # by region, of the raids so far
    for raid in sorted((raid for raid in near if not raid.retired), key=lambda raid: raid.day):
        before = longest.get(raid.region, raid)
        if before.until is not None and before.until + month + 1 < raid.day:
            found.append(before)
        longest[raid.region] = max(before, raid, key=fading_order)
    days = [(raid.until + month + 1, raid) for raid in (*found, *longest.values()) if raid.until is not None]
    return sorted(
        (each for each in days if first <= each[0] <= last), key=lambda each: (each[0], each[1].region)
    )


def _outings(world: World, parties: Collection[int] | None) -> list[Happening]:
    found = []
    for hunt in world.all(Hunt):
        ahead = hunt.stage is Stage.SEARCHING and hunt.due > world.party_day(hunt.party)
        if ahead and (parties is None or hunt.party in parties):
            text = f"Save of {ref(Party, hunt.party)}, for {ref(Creature, hunt.creature)}"
            found.append(Happening(hunt.due, text, hunt))
    for journey in world.all(Journey):
        from rules.travel.journeys import goal_ref

        if parties is None or journey.party in parties:
            text = f"Arrival of {ref(Party, journey.party)} in {goal_ref(world, journey)}"
            found.append(Happening(journey.due, text, journey))
    return found


def _shortages(world: World, last: int, parties: Collection[int] | None) -> Iterator[Happening]:
    """Yield the day, up to `last`, on which each supply runs out if nothing is added."""
    for party in world.active(Party) if supplies_in_use(world) else ():
        for level in levels(world, party.id) if parties is None or party.id in parties else ():
            if level.runs_out is not None and world.day < level.runs_out <= last and not level.is_short:
                text = f"{ref(Party, party.id)} short of {escape_refs(level.name)}"
                yield Happening(level.runs_out, text, party)


def _clocks_filling(world: World) -> Iterator[Happening]:
    """Yield the day on which each clock fills, if it ticks by itself and without a chance."""
    for item, move in scheduled_items(world, ticks=True) if world is world.now else ():
        topic = world.get(Topic, move.topic)
        if topic and not (topic.closed or topic.retired) and move.chance == CERTAIN:
            days = occurrences(world.almanac, item.day, item.repeat, world.day + 1, world.day + _CLOCK_DAYS)
            left = topic.segments - topic.filled
            for day in islice(days, left - 1, left) if left > 0 else ():
                yield Happening(day, f"Clock of {ref(Topic, topic.id)} fills", topic)


def _played_ahead(world: World, last: int) -> Iterator[Happening]:
    """Yield the raids and the full clocks that the world has had after the day of a group that is behind."""
    for raid in world.all(Raid):
        if world.day < raid.day <= last and not raid.retired:
            yield Happening(raid.day, f"{raid_summary(raid)}, as played already", raid)
    running = {topic.id for topic in world.active(Topic) if topic.segments and not topic.is_full}
    for tick in sorted(world.index().during(Tick, world.day + 1, last), key=lambda tick: tick.day):
        if tick.topic in running and (topic := world_on(world, tick.day).require(Topic, tick.topic)).is_full:
            running.remove(topic.id)
            yield Happening(tick.day, f"Clock of {ref(Topic, topic.id)} fills", topic)


def upcoming_events(world: World, days: int, parties: Collection[int] | None = None) -> list[Happening]:
    """Return in order what will halt an advance, the ends of penalties, and some calendar days."""
    almanac, today = world.almanac, world.day
    found = [*_outings(world, parties), *_shortages(world, today + days, parties), *_clocks_filling(world)]
    if parties is not None and today < world.now.day:
        found += [*_played_ahead(world, today + days), *_clocks_filling(world.now)]
    for reminder, falls in reminders_between(world, today, today + days):
        found.append(Happening(falls[0], escape_refs(reminder.text), reminder))
    for due in next_of_each(world):
        if due.day > today:
            found.append(Happening(due.day, f"{due.text}, scheduled", due))
    for raid in active_raids(world, today).values():
        if (end := last_penalty_day(world, raid)) is not None:
            found.append(Happening(end, f"Last day of the -1 in {ref(Region, raid.region)}", raid))
    for day, name, _ in season_changes(almanac, today + 1, today + days):
        found.append(Happening(day, f"{escape_refs(name[:1].upper() + name[1:])} begins"))
    for day, name, _ in festivals_between(almanac, today, today + days):
        found.append(Happening(day, escape_refs(name)))
    return sorted(found, key=lambda happening: happening.day)


def _briefly(found: list[Happening], what: str) -> list[Happening]:
    if len(found) <= _MOST_LISTED + 1:
        return found
    rest = Happening(found[_MOST_LISTED].day, f"{len(found) - _MOST_LISTED:,} more {what}")
    return [*found[:_MOST_LISTED], rest]


def _rivals_misses(world: World, start: int, end: int) -> Iterator[Happening]:
    """Yield each rival that rolled Saves in these days and still searches. An advance reports the others."""
    for hunt in world.all(Hunt):
        if hunt.stage is not Stage.SEARCHING or not world.require(Party, hunt.party).rival:
            continue
        if days := [save.day for save in hunt.saves if start < save.day <= end]:
            missed = f"{ref(Party, hunt.party)} found no {ref(Creature, hunt.creature)}"
            yield Happening(days[-1], f"{missed} in {plural(len(days), 'Save')}", hunt)


def passed_events(world: World, start: int, end: int) -> list[Happening]:
    """Return in short the festivals, seasons, ends of penalties and rivals' misses from `start` to `end`."""
    almanac = world.almanac
    feasts = [
        Happening(day, f"{escape_refs(name)} ({f'{times:,} times from ' if times > 1 else ''}{day_ref(day)})")
        for day, name, times in festivals_between(almanac, start + 1, end)
    ]
    seasons = [
        Happening(day, f"{escape_refs(name)} began ({day_ref(day)})")
        for day, name, _ in season_changes(almanac, max(start + 1, end - _SEASON_DAYS), end)[-_MOST_LISTED:]
    ]
    faded = [
        Happening(day, f"the -1 in {ref(Region, raid.region)} ended ({day_ref(day - 1)})", raid)
        for day, raid in penalties_ending(world, start + 1, end)
    ]
    found = [*_briefly(feasts, "festivals"), *seasons, *_briefly(faded, "penalties ended")]
    found += _briefly(list(_rivals_misses(world, start, end)), "rivals found nothing")
    return sorted(found, key=lambda happening: happening.day)
