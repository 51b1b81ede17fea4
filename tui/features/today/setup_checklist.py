"""The checklist for setting up an empty world. It goes once play has begun."""

from typing import NamedTuple

from rules.records.chase import Chase
from rules.records.map import HexMap
from rules.records.search import Hunt
from rules.records.world import Creature, Party, Region, Table
from rules.state.campaign import World

_DEFAULT_CALENDAR = "Plain"


class FirstStep(NamedTuple):
    name: str
    why: str
    action: str  # the name of an action, or of a ruling
    command: str
    done: bool = False


def _play_has_begun(world: World) -> bool:
    return world.next_id(Hunt) > 1 or world.next_id(Chase) > 1


def first_steps(world: World) -> list[FirstStep]:
    """Return the steps that the first hunt needs, or none once all are done."""
    if _play_has_begun(world):
        return []
    region = "region add NAME --biome B --terrain T"
    creature = "creature add NAME --rarity R --habitat BIOME"
    party = "party add NAME --size N"
    steps = [
        FirstStep("Add a region", "A place to hunt in", "add-region", region, any(world.all(Region))),
        FirstStep("Add a creature", "Something to hunt", "add-creature", creature, any(world.all(Creature))),
        FirstStep("Add a party", "Those who hunt it", "add-party", party, any(world.all(Party))),
    ]
    if any(world.all(Creature)) and not any(world.all_stocks()):
        count = "population set CREATURE N --in REGION"
        steps.insert(2, FirstStep("Give it a count", "How many live where", "population", count))
    return [] if all(step.done for step in steps) else steps


def optional_steps(world: World) -> list[FirstStep]:
    """Return the steps that can wait. They outlast the first steps, until a day passes or all are done."""
    steps = [
        FirstStep(
            "Calendar",
            "Your world's own months, festivals and moons",
            "calendar",
            "calendar set NAME|FILE",
            world.almanac.calendar.name != _DEFAULT_CALENDAR,
        ),
        FirstStep("Map", "Hexes to travel over", "new-map", "map new 20x15", world.get(HexMap) is not None),
        FirstStep(
            "Regrowth",
            "It is off, so game that is killed never comes back",
            "regrowth",
            "ruling set regrowth on",
            world.rulings.regrowth == "on",
        ),
        FirstStep(
            "Encounters",
            "A table of what comes after a fumble",
            "add-table",
            "table add BIOME --row TEXT",
            any(world.all(Table)),
        ),
    ]
    if first_steps(world):
        why = "Creatures, regions, tables or a map from a file of yours"
        return [FirstStep("Import", why, "import", "import creatures FILE"), *steps]
    # The default calendar may be the GM's choice, so it alone does not keep the list on screen.
    finished = _play_has_begun(world) or world.now.day > 0 or all(step.done for step in steps[1:])
    return [] if finished else steps
