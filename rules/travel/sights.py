"""What a day's march comes upon: hexes with a name or notes, and other parties."""

from collections.abc import Collection, Iterable, Iterator
from itertools import combinations
from math import ceil
from textwrap import shorten
from typing import NamedTuple

from rules.base.record import day_ref, escape_refs, ref
from rules.derived.order import end_of
from rules.records.map import HexMap, Site
from rules.records.travel import Journey, Place
from rules.records.world import Party
from rules.state.campaign import Campaign
from rules.state.day_events import DayEvent
from rules.state.earlier import world_on
from rules.state.turn import Turn
from rules.travel.placing import goal_place, place_ref
from rules.world.places import map_edition, whereabouts

_IN_PASSING, _AT_A_HALT = 100, 600  # characters of a hex's notes


class Arrival(NamedTuple):
    """A party in a hex. With no journey, it stood there all day."""

    time: float  # in days
    journey: Journey | None = None
    step: int = 0


class Sight(NamedTuple):
    event: DayEvent
    arrivals: tuple[Arrival, ...]

    @property
    def time(self) -> float:
        return max(arrival.time for arrival in self.arrivals)


class _Path(NamedTuple):
    """One party's day."""

    start: int  # the hex of the night before
    hexes: dict[int, Arrival]  # those that it entered, or else the one that it stood in

    @property
    def first(self) -> Arrival:
        return next(iter(self.hexes.values()))


def marching_days(journeys: Iterable[Journey], start: int, end: int) -> list[int]:
    """Return the days after `start`, up to `end`, on which any of some journeys enters a hex."""
    days = {
        ceil(journey.time_of(step))
        for journey in journeys
        for step in range(journey.reach_on(start) + 1, journey.reach_on(end) + 1)
    }
    return sorted(day for day in days if start < day <= end)


def key_text(site: Site, most: int = _AT_A_HALT) -> str:
    """Return the GM's key for a hex as journal text that follows its label, or ""."""
    name = f" {site.name} (secret)" if site.name and site.secret else ""
    notes = shorten(site.notes, most, placeholder="…").rstrip(".")
    return escape_refs(name + (f": {notes}" if notes else ""))


def _paths(campaign: Campaign, day: int) -> dict[int, _Path]:
    """Return the path of each party that is on the map on a day."""
    world = world_on(campaign, day)
    before, after = (whereabouts(campaign, end_of(each)) for each in (day - 1, day))
    entered: dict[int, dict[int, Arrival]] = {party.id: {} for party in world.active(Party)}
    for journey in campaign.index().during(Journey, day, day):
        if journey.party not in entered or journey.edition != map_edition(world):
            continue
        if not journey.costs and journey.started < day < journey.span[1]:
            del entered[journey.party]  # nobody knows where they are
            continue
        last = journey.step_on(day) if journey.stopped else journey.reach_on(day)
        for step in range(journey.reach_on(day - 1) + 1, last + 1):
            key = journey.hexes[step] if journey.costs else after.place(journey.party).hex
            entered[journey.party].setdefault(key, Arrival(journey.time_of(step), journey, step))
    return {
        party: _Path(before.place(party).hex, hexes or {after.place(party).hex: Arrival(day - 1)})
        for party, hexes in entered.items()
        if after.place(party).hex
    }


def _shared_hex(one: _Path, other: _Path) -> tuple[int, tuple[Arrival, Arrival]] | None:
    """Return the earliest hex in which two parties meet, with the arrival of each."""
    shared = {key: (arrival, other.hexes[key]) for key, arrival in one.hexes.items() if key in other.hexes}
    if not shared and one.start in other.hexes and other.start in one.hexes:  # they change places
        waiting = other.first._replace(time=0, step=other.first.step - 1)
        shared[other.start] = one.hexes[other.start], waiting
    return min(shared.items(), key=lambda item: max(each.time for each in item[1]), default=None)


def _meetings(
    turn: Turn, parties: Collection[int], day: int, paths: dict[int, _Path], rivals: Collection[int]
) -> Iterator[Sight]:
    campaign = turn.campaign
    moving = {*parties, *rivals}
    if day > turn.before.day:  # rivals move with the world
        moving |= {party for party in paths if campaign.require(Party, party).rival}
    for pair in combinations(
        sorted(paths, key=lambda party: (party not in parties, party not in moving, party)), 2
    ):
        one, other = (paths[party] for party in pair)
        meeting = _shared_hex(one, other) if pair[0] in moving and one.start != other.start else None
        if meeting is None or not (journeys := [each.journey for each in meeting[1] if each.journey]):
            continue
        their_day = day if pair[1] in moving else campaign.party_day(pair[1])
        # A party that was left standing when the journey began is still there. Of one further behind, or left
        # on the road, nothing is known yet.
        if their_day < day and (other.first.journey or their_day < journeys[0].started):
            continue
        # Two who travel in company met when they first shared a hex.
        yesterday = _paths(campaign, day - 1) if day > 1 and len(journeys) == 2 else {}
        if yesterday.keys() >= set(pair) and _shared_hex(*(yesterday[party] for party in pair)):
            continue
        world = world_on(campaign, day)
        where = place_ref(world, goal_place(world, meeting[0], 0))
        first, second = (ref(Party, party) for party in (pair if meeting[1][0].journey else pair[::-1]))
        text = f"{first} met {second} in {where}"
        if their_day > day:
            text += f" on {day_ref(day)}, a day that {ref(Party, pair[1])} has played already"
        yield Sight(DayEvent("meeting", text, halts=their_day <= day), meeting[1])


def _keyed_hexes(campaign: Campaign, party: int, day: int, path: _Path) -> Iterator[Sight]:
    """Yield the named or annotated hexes that a party passes. Steps and arrivals report their own."""
    world = world_on(campaign, day)
    for key, arrival in path.hexes.items():
        journey, site = arrival.journey, world.get(Site, key)
        if not (journey and site and (site.name or site.notes)):
            continue
        if journey.stepped or arrival.step == len(journey.hexes) - 1:
            continue
        halts = journey.explore and key not in whereabouts(campaign, end_of(day - 1)).visited.get(party, ())
        verb, most = ("reached", _AT_A_HALT) if halts else ("passed", _IN_PASSING)
        text = f"{ref(Party, party)} {verb} {place_ref(world, Place(0, key))}{key_text(site, most)}"
        yield Sight(DayEvent("place", text, halts), (arrival,))


def sights_of_day(
    turn: Turn, parties: Collection[int], day: int, rivals: Collection[int] = ()
) -> list[Sight]:
    """Return all that some parties come upon in a day's march, earliest first. It changes nothing.

    It has the meetings of `rivals` too, and of all rivals on a day that is new to the world.
    """
    paths = _paths(turn.campaign, day) if turn.campaign.get(HexMap) else {}
    sights = list(_meetings(turn, parties, day, paths, rivals))
    for party in sorted(paths.keys() & set(parties)):
        sights += _keyed_hexes(turn.campaign, party, day, paths[party])
    return sorted(sights, key=lambda sight: sight.time)
