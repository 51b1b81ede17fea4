"""A search before it is begun: how long, at what modifiers, with what odds."""

from fractions import Fraction
from typing import NamedTuple

from rules.base import limits
from rules.base.refusal import Refusal, check_range
from rules.records.scales import Rarity
from rules.records.search import Band, Hunt, Modifier
from rules.search.modifiers import RIVER_MILES, Search, modifiers
from rules.search.odds import band_odds, find_odds, half, mean_days
from rules.state.campaign import Campaign
from rules.state.turn import Past, world_on
from rules.world.parties import party_size
from rules.world.populations import deed_text, holder_name, is_held, last_take
from rules.world.scheduled import raids_bearing_on
from rules.world.seasons import out_of_season


class Plan(NamedTuple):
    search: Search
    days: int
    due: int
    modifiers: tuple[Modifier, ...]
    hopeless: str  # why there is nothing to find; empty if there is something
    travel_days: int | None = 0  # before the search begins; None where there is no way

    @property
    def net(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    @property
    def odds(self) -> dict[Band, Fraction]:
        return band_odds(self.net)

    @property
    def find(self) -> Fraction:
        return Fraction(0) if self.hopeless else find_odds(self.net)

    @property
    def mean_days(self) -> float | None:
        return None if self.hopeless else mean_days(self.days, self.net)

    @property
    def expected_days(self) -> float | None:
        """To a find, with the travel."""
        if self.mean_days is None or self.travel_days is None:
            return None
        return self.mean_days + self.travel_days


def duration(campaign: Campaign, search: Search) -> int:
    if search.outfit.days is not None:
        return check_range(search.outfit.days, 1, limits.ADVANCE_DAYS, "The days of a search")
    rulings, multiplier = campaign.rulings, search.region.terrain.multiplier
    base = {
        Rarity.COMMON: 1,
        Rarity.UNCOMMON: 3,
        Rarity.RARE: rulings.week_days,
        Rarity.LEGENDARY: rulings.month_days,
        Rarity.UNIQUE: 3 * rulings.month_days,
    }[search.creature.rarity]
    pace = rulings.river_miles_per_day
    days = base * multiplier + (-(-RIVER_MILES * multiplier // pace) if pace and search.region.river else 0)
    if rulings.lair_days == "half" and search.party.knows_lair(search.creature.id, search.region.id):
        return half(days)
    return days


def hopeless(campaign: Campaign, search: Search) -> str:
    creature, region = search.creature, search.region
    stock = campaign.stock(creature, region.id)
    if holder := creature.rarity is Rarity.UNIQUE and holder_name(campaign, creature):
        return f"{creature.name} is held by {holder}"
    if stock is None:
        return f"{creature.name} is not known in {region.name}"
    if stock.count:
        return ""
    if not creature.rarity.worldwide:
        return f"No {creature.name} is left in {region.name}"
    fall = last_take(campaign, creature)
    if fall is None:
        return f"{creature.name} is gone from the world"
    state = "is held captive" if is_held(campaign, creature) else "is gone from the world"
    return f"{creature.name} {state}: {campaign.render(deed_text(fall))}"


def plan(campaign: Campaign, search: Search, wait: int = 0, travel_days: int | None = 0) -> Plan:
    """The modifiers are those of the due day, as far as play has gone."""
    if not search.party.size:
        raise Refusal(f"{search.party.name} has nobody left. Record a gain first, or retire the party.")
    party_size(search.party.size if search.outfit.size is None else search.outfit.size)
    days = duration(campaign, search)
    due = campaign.day + wait + (travel_days or 0) + days
    return _on_due_day(campaign, search, days, due)._replace(travel_days=travel_days)


def cautions(campaign: Campaign, ahead: Plan) -> list[str]:
    """Return what the GM should know of a Save, beyond its odds: the season, and scheduled raids."""
    creature, region = ahead.search.creature, ahead.search.region
    found = []
    if out_of_season(campaign, creature, ahead.due):
        found.append(
            f"The Save falls in {campaign.almanac.season(ahead.due)}, when {creature.name} is out of season. "
            f"It is about in {', '.join(creature.seasons)}."
        )
    for due in raids_bearing_on(campaign, region.id, ahead.due)[:3]:
        when = campaign.almanac.short(due.day)
        found.append(f"Scheduled for {when}: {campaign.render(due.text)}. The odds leave out its -1.")
    return found


def prospect(campaign: Campaign, hunt: Hunt) -> Plan:
    """The coming Save of a hunt under way. Give it the world on a day no later than that."""
    return _on_due_day(campaign, Search.of(campaign, hunt), hunt.period, hunt.due)


def coming_save(campaign: Campaign, past: Past | None, hunt: Hunt) -> Plan:
    """From any day's world. A hunt that was entered late has its Save on an earlier one."""
    if past and hunt.due < campaign.day:
        campaign = world_on(campaign, past, hunt.due)
    return prospect(campaign, hunt)


def _on_due_day(campaign: Campaign, search: Search, days: int, due: int) -> Plan:
    world = campaign.known_on(due)
    search = Search.on(world, search)
    return Plan(search, days, due, modifiers(world, search, due, days), hopeless(world, search))
