"""Ranking regions and game by the mean days to a find."""

from collections.abc import Iterator, Mapping
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.text import plural, unknown_name
from rules.map.atlas import Atlas
from rules.records.search import Outfit
from rules.records.world import Creature, Party, Region
from rules.search.modifiers import CROWD_STEPS, Search, active_raids, last_penalty_day
from rules.search.plan import Plan, plan
from rules.state.campaign import World
from rules.state.turn import Turn
from rules.supplies.levels import yield_of, yielded_supplies
from rules.travel.plans import days_to_regions
from rules.world.groups import move_to_party_day
from rules.world.overlaps import people_away
from rules.world.places import place_of, travels_by_default


class Improvement(NamedTuple):
    what: str
    mean_days: float  # with any waiting counted in
    wait: int  # days before they set out


def rank_regions(
    world: World, party_name: str, creature_name: str, outfit: Outfit, travel: Mapping[int, int] | None = None
) -> list[Plan]:
    """Return a plan for each of a creature's regions, quickest first. `travel` has the days to each."""
    party, creature = world.named(Party, party_name), world.named(Creature, creature_name)
    away = people_away(world, party.id, world.moment)
    searches = (Search(party, creature, region, outfit, away) for region in world.homes(creature))
    plans = [plan(world, each, 0, 0 if travel is None else travel.get(each.region.id)) for each in searches]
    if not plans:
        raise Refusal(f"{creature.name} is not known in any region. Set its population first.")
    return sorted(plans, key=lambda each: (each.expected_days or inf, bool(each.none_to_find), -each.net))


def _travel_days(turn: Turn, party: Party, travel: bool | None) -> dict[int, int] | None:
    """Return the days to each region, or None if the road does not count.

    By default it counts as for a hunt, which has no journey to or from a place that is not on the map.
    """
    if travel is not None or not travels_by_default(turn.world):
        return days_to_regions(turn, party.id) if travel else None
    atlas, origin = Atlas(turn.world), place_of(turn.campaign, party.id, turn.today)
    if not atlas.has_place(origin):
        return None
    off_the_map = {region.id: 0 for region in turn.world.all(Region) if not atlas.hexes_of(region.id)}
    return days_to_regions(turn, party.id) | off_the_map


def where_to_hunt(
    turn: Turn, party_name: str, creature: str, outfit: Outfit, travel: bool | None = None
) -> list[Plan]:
    """Rank a creature's regions from a party's own day and place."""
    party = turn.campaign.named(Party, party_name)
    move_to_party_day(turn, party.id)
    return rank_regions(turn.world, party_name, creature, outfit, _travel_days(turn, party, travel))


def daily_yield(plan: Plan, supply: str) -> float:
    """Return how much of a supply a search brings for each day, on average, at one kill for each find."""
    return yield_of(plan.search.creature, supply) / (plan.expected_days or inf)


def rank_game(
    turn: Turn, party_name: str, supply: str, outfit: Outfit, travel: bool | None = None
) -> list[Plan]:
    """Return a plan for each creature that yields a supply in each of its regions, by daily yield."""
    party = turn.campaign.named(Party, party_name)
    move_to_party_day(turn, party.id)
    world, days = turn.world, _travel_days(turn, party, travel)
    game = [each for each in world.active(Creature) if yield_of(each, supply) and world.homes(each)]
    if not game:
        raise unknown_name(
            "game that yields", supply, yielded_supplies(world), "Give a creature that yield first."
        )
    plans = [
        each for creature in game for each in rank_regions(world, party_name, creature.name, outfit, days)
    ]
    return sorted(plans, key=lambda each: -daily_yield(each, supply))


def improvements(world: World, base: Plan) -> list[Improvement]:
    """Return the single changes that would shorten the search, best first."""
    found = []
    for what, outfit, wait in _changes(world, base):
        mean = plan(world, base.search._replace(outfit=outfit), wait, base.travel_days).expected_days
        if mean is not None and mean + wait < (base.expected_days or inf):
            found.append(Improvement(what, mean + wait, wait))
    return sorted(found, key=lambda each: each.mean_days)


def _changes(world: World, base: Plan) -> Iterator[tuple[str, Outfit, int]]:
    search, outfit = base.search, base.search.outfit
    if not search.has(world, "bait"):
        yield "bait", replace(outfit, bait=True), 0
    if not search.has(world, "harpy"):
        yield "a harpy scout", replace(outfit, harpy=True), 0
    if search.size >= CROWD_STEPS[0]:
        yield f"a party under {CROWD_STEPS[0]}", replace(outfit, size=CROWD_STEPS[0] - 1), 0
    if larger := next((step for step in CROWD_STEPS if step > search.size), None):
        yield f"a party of {larger}", replace(outfit, size=larger), 0
    raid = active_raids(world, base.due, search.region.id).get(search.region.id)
    if raid and (last := last_penalty_day(world, raid)) is not None:
        wait = last + 1 - base.due
        yield f"waiting {plural(wait, 'day')}", outfit, wait
