"""The quarry table, and the creatures of the world that stand behind it."""

import re
from typing import NamedTuple

from rules.base.text import choose, clean_name, name_key
from rules.derived.edits import Edit
from rules.derived.registry import QUARRY_LINKS
from rules.records.chase import NAMESAKES, Strike
from rules.records.world import Creature
from rules.state.campaign import Campaign, World

KILLING_DAMAGE = 15


class Quarry(NamedTuple):
    number: int
    name: str
    track: int
    attack: int
    falconry: int | None = None
    reduction: int | None = None  # None where a hit is enough

    def damage_needed(self, ruling: str) -> int:
        """Return the damage that kills it under the ruling on Reduction, or 0 if a hit is enough."""
        if self.reduction is None:
            return 0
        return KILLING_DAMAGE + (self.reduction if ruling == "subtract" else 0)


QUARRIES = {
    quarry.number: quarry
    for quarry in (
        Quarry(1, "rabbit or small bird", 10, 10, falconry=15),
        Quarry(2, "large bird or piglet", 15, 15, falconry=20),
        Quarry(3, "young deer or doe", 20, 20),
        Quarry(4, "boar", 25, 20, reduction=1),
        Quarry(5, "hart", 30, 25, reduction=3),
    )
}


def quarry_named(text: str) -> Quarry:
    """Return the quarry with this number or name, or refuse."""
    names = {name: q for q in QUARRIES.values() for name in (str(q.number), q.name, *q.name.split(" or "))}
    return choose("quarry", text, names, [f"{q.number} ({q.name})" for q in QUARRIES.values()])


def animal_name(text: str) -> str:
    """Return a typed animal's name without its article, or "" for none."""
    return re.sub(r"^(?:[Aa]n?|[Tt]he) ", "", clean_name(text, "animal's name")) if text.strip() else ""


def animal_of(strike: Strike) -> str:
    return strike.animal or QUARRIES[strike.quarry].name


def _ever_linked(campaign: Campaign) -> list[Creature]:
    edits = (row.value for row in campaign.index().timeline(QUARRY_LINKS).rows)
    numbers = {edit.after.id for edit in edits if isinstance(edit, Edit) and isinstance(edit.after, Creature)}
    return [campaign.require(Creature, number) for number in sorted(numbers)]


def may_be_quarry(campaign: Campaign, creature: int) -> bool:
    """Tell whether a creature has ever stood for a quarry of the chase."""
    is_namesake = name_key(campaign.require(Creature, creature).name) in NAMESAKES
    return is_namesake or any(each.id == creature for each in _ever_linked(campaign))


def quarry_creature(world: World, quarry: Quarry, region: int) -> Creature | None:
    """Return the creature that stands for a quarry in a region, if the campaign counts one there."""
    if not region:
        return None
    linked = [c for c in _ever_linked(world) if c.quarry == quarry.number]
    namesake = world.find(Creature, quarry.name) if quarry.name in NAMESAKES and not linked else None
    known = [c for c in ([namesake] if namesake else linked) if not c.retired and world.stock(c, region)]
    return max(known, key=lambda c: world.alive(c, region) > 0, default=None)


def hunted_out(world: World, quarry: Quarry, region: int) -> bool:
    """Return whether a creature stands for the quarry in a region, and none of it is left."""
    creature = quarry_creature(world, quarry, region)
    return creature is not None and not world.alive(creature, region)
