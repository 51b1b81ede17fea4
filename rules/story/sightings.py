"""When a creature was last seen, and what has become of a unique."""

from typing import NamedTuple

from rules.base.record import ref, tag
from rules.records.chase import Chase, hunter_names
from rules.records.populations import Effect, PopulationFact
from rules.records.rarity_and_terrain import Rarity
from rules.records.search import Hunt
from rules.records.world import Creature, Party, Region
from rules.state.campaign import Campaign, World
from rules.world.populations import holder_name, is_held

_IN_HAND = (Effect.KILL, Effect.CAPTURE, Effect.RELEASE, Effect.SLAUGHTER, Effect.GIFT)


def _is_sighting(campaign: Campaign, fact: PopulationFact) -> bool:
    """Return whether someone saw the creature. Tracks and an empty lair do not count."""
    if fact.effect is not Effect.FIND:
        return fact.effect in _IN_HAND
    if hunt := campaign.index().get(Hunt, fact.hunt):
        return hunt.saves[fact.save].found
    chase = campaign.index().get(Chase, fact.chase)
    return chase is not None and chase.game == fact.creature


def last_sighting(world: World, creature: Creature) -> PopulationFact | None:
    """Return the latest find, strike, take or release of a creature."""
    rows = world.index().timeline(tag(Creature, creature.id)).newest_first(world.moment)
    facts = (row.value for row in rows if isinstance(row.value, PopulationFact))
    return next((fact for fact in facts if _is_sighting(world, fact)), None)


def sighting_text(fact: PopulationFact) -> str:
    """Return where it was and by whom, as journal text."""
    who = hunter_names(fact.hunters) if fact.hunters else ref(Party, fact.party) if fact.party else ""
    return f"in {ref(Region, fact.region)}" + (f", by {who}" if who else "")


def known_lairs(campaign: Campaign, creature: Creature) -> dict[Region, list[Party]]:
    """Return the regions in which its lair is known, with the parties that know it."""
    lairs: dict[Region, list[Party]] = {}
    for party in campaign.active(Party):
        for number, region in party.known_lairs:
            if number == creature.id:
                lairs.setdefault(campaign.require(Region, region), []).append(party)
    return lairs


class UniqueState(NamedTuple):
    name: str  # at large, held or dead
    holder: str = ""

    @property
    def text(self) -> str:
        return f"held by {self.holder}" if self.holder else self.name


def unique_state(world: World, creature: Creature) -> UniqueState | None:
    """Return the state of a unique. Any other creature has none, nor has a unique that was never counted."""
    if creature.rarity is not Rarity.UNIQUE or not world.stocks(creature.id):
        return None
    if world.total(creature):
        return UniqueState("at large")
    return (
        UniqueState("held", holder_name(world, creature)) if is_held(world, creature) else UniqueState("dead")
    )
