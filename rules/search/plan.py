"""A search before it is begun: how long, at what modifiers, with what odds."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules.base import limits
from rules.base.refusal import Refusal, check_range
from rules.records.rarity_and_terrain import RIVER_MILES, Rarity
from rules.records.search import Band, Hunt, Modifier
from rules.search.modifiers import Search, modifiers
from rules.search.odds import band_odds, find_odds, half, mean_days
from rules.state.campaign import World
from rules.state.earlier import world_on
from rules.world.parties import party_size
from rules.world.populations import holder_name, is_held, last_take, take_text
from rules.world.scheduled import raids_bearing_on
from rules.world.seasons import out_of_season


class Plan(NamedTuple):
    search: Search
    days: int
    due: int
    modifiers: tuple[Modifier, ...]
    none_to_find: str  # why there is nothing to find; empty if there is something
    travel_days: int | None = 0  # before the search begins; None where there is no way

    @property
    def net(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    @property
    def odds(self) -> dict[Band, Fraction]:
        return band_odds(self.net)

    @property
    def find(self) -> Fraction:
        return Fraction(0) if self.none_to_find else find_odds(self.net)

    @property
    def mean_days(self) -> float | None:
        return None if self.none_to_find else mean_days(self.days, self.net)

    @property
    def expected_days(self) -> float | None:
        """To a find, with the travel."""
        if self.mean_days is None or self.travel_days is None:
            return None
        return self.mean_days + self.travel_days


def search_days(world: World, search: Search) -> int:
    """Return the days from the start of a search to its first Save."""
    if search.outfit.days is not None:
        return check_range(search.outfit.days, 1, limits.ADVANCE_DAYS, "The days of a search")
    rulings, multiplier = world.rulings, search.region.terrain.multiplier
    base = {
        Rarity.COMMON: 1,
        Rarity.UNCOMMON: 3,
        Rarity.RARE: rulings.week_days,
        Rarity.LEGENDARY: rulings.month_days,
        Rarity.UNIQUE: 3 * rulings.month_days,
    }[search.creature.rarity]
    pace = rulings.river_miles_per_day
    days = base * multiplier
    if pace and search.region.river:
        days += ceil(RIVER_MILES * multiplier / pace)
    if rulings.lair_days == "half" and search.party.knows_lair(search.creature.id, search.region.id):
        return half(days)
    return days


def why_none_to_find(world: World, search: Search) -> str:
    """Return why a search can find nothing, or "" if it can."""
    creature, region = search.creature, search.region
    stock = world.stock(creature, region.id)
    if creature.rarity is Rarity.UNIQUE and (holder := holder_name(world, creature)):
        return f"{creature.name} is held by {holder}"
    if stock is None:
        return f"{creature.name} is not known in {region.name}"
    if stock.count:
        return ""
    if not creature.rarity.worldwide:
        return f"No {creature.name} is left in {region.name}"
    take = last_take(world, creature)
    if take is None:
        return f"{creature.name} is gone from the world"
    state = "is held captive" if is_held(world, creature) else "is gone from the world"
    return f"{creature.name} {state}: {world.render(take_text(take))}"


def plan(world: World, search: Search, wait: int = 0, travel_days: int | None = 0) -> Plan:
    """Return a search's days, modifiers and odds.

    The modifiers are those of its due day, as far as is known.
    """
    if not search.party.size:
        raise Refusal(f"{search.party.name} has nobody left. Record a gain first, or retire the party.")
    party_size(search.party.size if search.outfit.size is None else search.outfit.size)
    days = search_days(world, search)
    due = world.day + wait + (travel_days or 0) + days
    return _on_due_day(world, search, days, due)._replace(travel_days=travel_days)


def cautions(world: World, planned: Plan) -> list[str]:
    """Return what the GM should know of a Save, beyond its odds: the season, and scheduled raids."""
    creature, region = planned.search.creature, planned.search.region
    found = []
    if out_of_season(world, creature, planned.due):
        found.append(
            f"The Save falls in {world.almanac.season(planned.due)}, when {creature.name} is out of season. "
            f"It is about in {', '.join(creature.seasons)}."
        )
    for due in raids_bearing_on(world, region.id, planned.due)[:3]:
        when = world.almanac.short(due.day)
        found.append(f"Scheduled for {when}: {world.render(due.text)}. The odds leave out its -1.")
    return found


def coming_save(world: World, hunt: Hunt) -> Plan:
    """Return the plan for a hunt's next Save, from the world of any day."""
    if hunt.due < world.day:
        world = world_on(world, hunt.due)
    return _on_due_day(world, Search.of(world, hunt), hunt.period, hunt.due)


def _on_due_day(world: World, search: Search, days: int, due: int) -> Plan:
    then = world.known_on(due)
    search = Search.on(then, search)
    return Plan(search, days, due, modifiers(then, search, due, days), why_none_to_find(then, search))
