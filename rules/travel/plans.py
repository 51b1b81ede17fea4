"""A journey before it is begun: its route, its miles and its days."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base import limits
from rules.base.refusal import Refusal, check_range
from rules.map.atlas import Atlas
from rules.map.routes import Route, find_route, miles_to_regions
from rules.records.travel import Journey, Place
from rules.records.world import Party, Region
from rules.state.campaign import World
from rules.state.turn import Turn
from rules.supplies.levels import warn_of_shortage
from rules.travel.placing import atlas_of, goal_named, goal_place
from rules.world.groups import move_to_party_day
from rules.world.places import map_edition, place_of, place_text


class JourneyRequest(NamedTuple):
    to: str | None = None
    via: Sequence[str] | None = None
    days: int | None = None
    on: str | None = None
    explore: bool = False


def pace_of(world: World, party: int) -> int:
    """Return a party's miles a day: its own, or else the ruling's."""
    return world.require(Party, party).pace or world.rulings.miles_per_day


def _days(miles: int, pace: int) -> int:
    return -(-miles // pace)


def first_hex(atlas: Atlas, party: int, origin: Place) -> int:
    """Return the hex that a party sets out from. If only its region is known, that is the region's middle."""
    if origin.hex and atlas.get(origin.hex):
        return origin.hex
    key = atlas.middle_of(origin.region) if origin.region else 0
    if not key:
        name = atlas.world.require(Party, party).name
        raise Refusal(
            f"{name} stands in no hex. Place the party on the map first, or give the days outright.",
            field="days",
        )
    return key


def _route(world: World, party: int, origin: Place, goal: int | Region, via: Sequence[int | Region]) -> Route:
    atlas = atlas_of(world)
    if atlas is None:
        raise Refusal("There is no map to measure the way on. Give the days of the journey.", field="days")
    check_range(len(via), 0, limits.STOPS, "The number of stops")
    return find_route(atlas, first_hex(atlas, party, origin), goal, via, world.require(Party, party).boats)


def regions_along(atlas: Atlas, hexes: Sequence[int]) -> tuple[int, ...]:
    """Return the region of each hex, or 0 where it has none."""
    return tuple(region.id if region else 0 for region in map(atlas.region_of, hexes))


def build_journey(
    turn: Turn, party: int, origin: Place, goal: int | Region, via: Sequence[int | Region], days: int | None
) -> Journey:
    """Return an unsaved journey from the turn's day. If its `days` are given, it needs no route."""
    world = turn.world
    journey = Journey(
        id=turn.campaign.next_id(Journey),
        party=party,
        started=turn.today,
        days=0 if days is None else check_range(days, 1, limits.ADVANCE_DAYS, "The days of a journey"),
        hexes=(),
        regions=(),
        edition=map_edition(world),
        goal=goal.id if isinstance(goal, Region) else 0,
    )
    try:
        route = _route(world, party, origin, goal, via)
    except Refusal:
        if days is None or via:
            raise
        end = goal_place(world, goal, origin.hex)
        return replace(journey, hexes=(origin.hex, end.hex), regions=(origin.region, end.region))
    if days is None:
        pace = pace_of(world, party)
        journey = replace(journey, days=_days(route.miles, pace), pace=pace)
    regions = regions_along(Atlas(world), route.hexes)
    return replace(journey, hexes=route.hexes, regions=regions, costs=route.costs, stops=route.stops)


def journey_to(
    turn: Turn, party: int, goal: int | Region, via: Sequence[str] = (), days: int | None = None
) -> Journey:
    """Return an unsaved journey from where a party is on the turn's day."""
    origin = place_of(turn.campaign, party, turn.today)
    return build_journey(turn, party, origin, goal, [goal_named(turn.world, stop) for stop in via], days)


def _party_named(world: World, goal: str) -> Party | None:
    return None if world.lookup(Region, goal) else world.lookup(Party, goal)


def _warn_if_gone(turn: Turn, other: Party, due: int) -> None:
    """Say where a party that has played further will be by the time that a journey to it arrives."""
    day = min(due, turn.campaign.party_day(other.id))
    if day <= turn.today:
        return
    was, then = (place_of(turn.campaign, other.id, each) for each in (turn.today, day))
    if then != was:
        where = place_text(turn.world, then) or "no known place"
        turn.warn(f"{other.name} will have left: on {turn.dated(day)} they are in {where}.")


def journey_goal(turn: Turn, text: str) -> int | Region:
    """Return a hex, a region, or where another party is on the turn's day or waits before it."""
    world, other = turn.world, _party_named(turn.world, text)
    if other is None:
        return goal_named(world, text)
    place = place_of(turn.campaign, other.id, min(turn.today, turn.campaign.party_day(other.id)))
    if place == Place():
        raise Refusal(f"{other.name} has no place yet. Place that party first, or name a hex or a region.")
    return place.hex or world.require(Region, place.region)


def plan_journey(turn: Turn, party_name: str, request: JourneyRequest) -> Journey:
    """Return the journey that a request asks for, without starting it."""
    party = turn.campaign.named(Party, party_name, retired=True)
    move_to_party_day(turn, party.id, request.on, "A journey")
    journey = journey_to(
        turn, party.id, journey_goal(turn, request.to or ""), request.via or (), request.days
    )
    if other := _party_named(turn.world, request.to or ""):
        _warn_if_gone(turn, other, journey.due)
    warn_of_shortage(turn, party.id, journey.due, "their arrival")
    return replace(journey, explore=request.explore)


def days_to_regions(turn: Turn, party: int) -> dict[int, int]:
    """Return the days of travel to each region that a party can reach."""
    atlas, pace = Atlas(turn.world), pace_of(turn.world, party)
    start = first_hex(atlas, party, place_of(turn.campaign, party, turn.today))
    boats = turn.world.require(Party, party).boats
    return {region: _days(miles, pace) for region, miles in miles_to_regions(atlas, start, boats).items()}


def days_between(world: World, party: int, origin: Place, goal: int | Region) -> int | None:
    """Return the days that a party needs from one place to another, or None if there is no route."""
    try:
        return _days(_route(world, party, origin, goal, ()).miles, pace_of(world, party))
    except Refusal:
        return None
