"""What helps and hinders a Save, each with its cause."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.base import limits
from rules.base.record import day_ref, escape_refs, name_ref
from rules.base.refusal import Refusal, check_range
from rules.base.text import clean_name
from rules.derived.raids import fading_order
from rules.records.chase import Hunter
from rules.records.rarity_and_terrain import RIVER_MILES, Rarity
from rules.records.search import Hunt, Modifier, Outfit
from rules.records.world import Creature, Party, Raid, Region
from rules.state.campaign import World
from rules.weather.days import foul_days
from rules.world.conditions import conditions_on
from rules.world.members import fact_holders, harpies
from rules.world.overlaps import people_away
from rules.world.raids import longest_raid
from rules.world.seasons import out_of_season

CROWD_STEPS = (10, 20, 50, 100)
KNOWN_LAIR = Modifier("local knowledge: its lair", 1, "lair")


class Search(NamedTuple):
    """Who looks for what, and where."""

    party: Party
    creature: Creature
    region: Region
    outfit: Outfit
    away: int = 0  # how many of the party were on other hunts when it set out

    @classmethod
    def named(cls, world: World, party: str, creature: str, region: str, outfit: Outfit) -> "Search":
        found = (
            world.named(Party, party),
            world.named(Creature, creature),
            world.named(Region, region),
        )
        return cls(*found, outfit)

    @classmethod
    def of(cls, world: World, hunt: Hunt) -> "Search":
        """Return the search that a hunt is, in a world."""
        party, creature = world.require(Party, hunt.party), world.require(Creature, hunt.creature)
        away = people_away(world, party.id, world.index().moment(hunt), hunt.id)
        return cls(party, creature, world.require(Region, hunt.region), hunt.outfit, away)

    @classmethod
    def on(cls, world: World, search: "Search") -> "Search":
        """Return the same search, with its party, creature and region as they are in another world."""
        party, creature = world.require(Party, search.party.id), world.require(Creature, search.creature.id)
        return cls(party, creature, world.require(Region, search.region.id), search.outfit, search.away)

    @property
    def size(self) -> int:
        """Return how many go. If none is left, as for a hunt that was entered anyway, that is everyone."""
        return self.outfit.size or max(self.party.size - self.away, 0) or self.party.size

    def holders(self, world: World, what: str) -> list[Hunter]:
        """Return the members who bring a fact or a harpy to this search."""
        if what == "fact":
            return fact_holders(world, self.party.id, self.creature.id)
        return harpies(world, self.party.id) if what == "harpy" else []

    def has(self, world: World, what: str) -> bool:
        """Return whether the search has a fact, harpy, local knowledge or bait.

        The outfit overrides the party.
        """
        party, creature = self.party, self.creature.id
        usual = {
            "fact": creature in party.facts,
            "harpy": party.harpy,
            "local": creature in party.knows or party.knows_lair(creature, self.region.id),
            "bait": creature in party.bait,
        }
        override: bool | None = getattr(self.outfit, what)
        if override is not None:
            return override
        return usual[what] or bool(self.holders(world, what))


def read_extras(texts: Iterable[str]) -> tuple[Modifier, ...]:
    """Parse typed modifiers, such as `+1`, `-2 fog` or `fog: -2`."""
    extras = []
    for text in filter(None, (text.replace("−", "-").strip() for text in texts)):
        first = re.fullmatch(r"(?P<value>[-+]?[0-9]{1,9})(?:[ :=]+(?P<label>.*))?", text)
        match = first or re.fullmatch(
            r"(?P<label>.*?)[ :=]+(?P<value>[-+]?[0-9]{1,9})", text[: 2 * limits.NAME]
        )
        if not match:
            raise Refusal(
                f"“{text[:40]}” is not a modifier. Give a number and a label, as in -1 fog.", value=text
            )
        value = check_range(int(match["value"]), -limits.MODIFIER, limits.MODIFIER, "A modifier")
        extras.append(Modifier(escape_refs(clean_name(match["label"] or "GM's modifier", "label")), value))
    check_range(len(extras), 0, limits.LIST, "The number of modifiers")
    return tuple(extras)


def crowd_modifiers(rarity: Rarity, size: int, ruling: str) -> list[Modifier]:
    """Return the modifiers for a party's size.

    A crowd helps against common game, and hinders against rare.
    """
    effect = {Rarity.COMMON: 1, Rarity.UNCOMMON: 0}.get(rarity, -1)
    steps = sum(size >= step for step in CROWD_STEPS)
    if ruling == "ladder":
        found = [Modifier(f"party of {size:,}", effect * steps)]
    else:
        found = [
            Modifier(f"party of {size:,}: 10 or more", effect * min(steps, 1)),
            Modifier("20, 50, 100 as bonuses", max(steps - 1, 0)),
            Modifier("20, 50, 100 as penalties", -max(steps - 1, 0)),
        ]
    return [modifier for modifier in found if modifier.value]


def active_raids(world: World, day: int, region: int | None = None) -> dict[int, Raid]:
    """Return, by region, the raid that counts on a day and whose penalty ends last."""
    month_days, found = world.rulings.month_days, {}
    faded = day - month_days  # years of play leave hundreds that ended before this
    recent = [raid for raid in world.all(Raid) if raid.until is None or raid.until >= faded]
    counting = [raid for raid in recent if region in (None, raid.region) and raid.counts_on(day, month_days)]
    for raid in sorted(counting, key=fading_order):
        found[raid.region] = raid
    return found


def last_penalty_day(world: World, raid: Raid) -> int | None:
    """Return the last day on which a raid counts against a Save, or None while a siege runs."""
    return None if raid.until is None else raid.until + world.rulings.month_days


def raid_modifier(world: World, region: int, day: int) -> Modifier | None:
    """Return the penalty for a raid or a siege in a region, if one counts on that day."""
    raid = longest_raid(world, region, day if world is world.now else min(day, world.day))
    if raid is None or not raid.counts_on(day, world.rulings.month_days):
        return None
    return Modifier(f"{raid.kind} on {day_ref(raid.day)}", -1, "raid")


def _world_modifiers(world: World, search: Search, day: int, period: int) -> Iterator[Modifier]:
    """Yield the GM's conditions, and the penalties that rulings turn on."""
    party, creature, region = search.party, search.creature, search.region
    for condition in conditions_on(world, day, party.id, creature.id, region.id):
        yield Modifier(escape_refs(condition.label), condition.value)
    rulings = world.rulings
    if rulings.out_of_season and out_of_season(world, creature, day):
        yield Modifier("out of season", -rulings.out_of_season)
    if rulings.depleted and (stock := world.stock(creature, region.id)) and stock.depleted:
        yield Modifier("depleted", -rulings.depleted)
    if rulings.foul_weather and 2 * foul_days(world, day - period + 1, day, region.id) > period:
        yield Modifier("foul weather", -rulings.foul_weather)


def _member_modifier(world: World, search: Search, what: str, label: str) -> Modifier | None:
    """Return the bonus for a Fact or a harpy, which names the first member who brings it."""
    if not search.has(world, what):
        return None
    holders = search.holders(world, what)
    return Modifier(f"{label} ({name_ref(min(holders, key=lambda each: each.id))})" if holders else label, 1)


def modifiers(world: World, search: Search, day: int, period: int) -> tuple[Modifier, ...]:
    """Return the modifiers of a Save on a day, which ends `period` days of searching."""
    party, creature, region, outfit, _ = search
    by_lair = outfit.local is None and creature.id not in party.knows
    found = [
        _member_modifier(world, search, "fact", "hunting Fact"),
        _member_modifier(world, search, "harpy", "harpy scout"),
        (KNOWN_LAIR if by_lair else Modifier("local knowledge", 1)) if search.has(world, "local") else None,
        Modifier("bait", 1) if search.has(world, "bait") else None,
        *crowd_modifiers(creature.rarity, search.size, world.rulings.crowd),
        raid_modifier(world, region.id, day),
        Modifier(f"{region.terrain} terrain", -region.terrain.multiplier),
        Modifier(f"river ({RIVER_MILES} more miles)", -1) if region.river else None,
        *_world_modifiers(world, search, day, period),
        *outfit.extras,
    ]
    return tuple(modifier for modifier in found if modifier)
