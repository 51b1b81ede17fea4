"""The checklist for setting up an empty world. It goes once play has begun."""

from typing import NamedTuple

from rules.records.chase import Chase
from rules.records.map import HexMap
from rules.records.search import Hunt
from rules.records.world import Creature, Party, Region, Table
from rules.state.campaign import Campaign

_DEFAULT_CALENDAR = "Plain"


class FirstStep(NamedTuple):
    name: str
    why: str
    action: str  # the name of an action, or of a ruling
    command: str
    done: bool = False


def _play_has_begun(campaign: Campaign) -> bool:
    return campaign.next_id(Hunt) > 1 or campaign.next_id(Chase) > 1


def first_steps(campaign: Campaign) -> list[FirstStep]:
    """Return the steps that the first hunt needs, or none once all are done."""
    if _play_has_begun(campaign):
        return []
    region = "region add NAME --biome B --terrain T"
    creature = "creature add NAME --rarity R --habitat BIOME"
    party = "party add NAME --size N"
    steps = [
        FirstStep("Add a region", "A place to hunt in", "add-region", region, any(campaign.all(Region))),
        FirstStep(
            "Add a creature", "Something to hunt", "add-creature", creature, any(campaign.all(Creature))
        ),
        FirstStep("Add a party", "Those who hunt it", "add-party", party, any(campaign.all(Party))),
    ]
    if any(campaign.all(Creature)) and not any(campaign.all_stocks()):
        count = "population set CREATURE N --in REGION"
        steps.insert(2, FirstStep("Give it a count", "How many live where", "population", count))
    return [] if all(step.done for step in steps) else steps


def optional_steps(campaign: Campaign) -> list[FirstStep]:
    """Return the steps that can wait. They outlast the first steps, until a day passes or all are done."""
    steps = [
        FirstStep(
            "Calendar",
            "Your world's own months, festivals and moons",
            "calendar",
            "calendar set NAME|FILE",
            campaign.almanac.calendar.name != _DEFAULT_CALENDAR,
        ),
        FirstStep(
            "Map", "Hexes to travel over", "new-map", "map new 20x15", campaign.get(HexMap) is not None
        ),
        FirstStep(
            "Regrowth",
            "It is off, so game that is killed never comes back",
            "regrowth",
            "ruling set regrowth on",
            campaign.rulings.regrowth == "on",
        ),
        FirstStep(
            "Encounters",
            "A table of what comes after a fumble",
            "add-table",
            "table add BIOME --row TEXT",
            any(campaign.all(Table)),
        ),
    ]
    if first_steps(campaign):
        why = "Creatures, regions, tables or a map from a file of yours"
        return [FirstStep("Import", why, "import", "import creatures FILE"), *steps]
    # The default calendar may be the GM's choice, so it alone does not keep the list on screen.
    finished = _play_has_begun(campaign) or campaign.now.day > 0 or all(step.done for step in steps[1:])
    return [] if finished else steps
