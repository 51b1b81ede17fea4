"""What an empty world still needs before its first hunt."""

from typing import NamedTuple

from rules.records.chase import Chase
from rules.records.search import Hunt
from rules.records.world import Creature, Party, Region
from rules.state.campaign import Campaign


class FirstStep(NamedTuple):
    name: str
    why: str
    action: str  # in the UI
    command: str
    done: bool = False


OTHER_WAYS = (
    FirstStep(
        "Import", "Creatures, regions or tables from a file of yours", "import", "import creatures FILE"
    ),
    FirstStep(
        "Calendar", "Your world's own months, festivals and moons", "calendar", "calendar set NAME|FILE"
    ),
    FirstStep(
        "Encounters", "A table of what comes after a fumble", "add-table", "table add BIOME --row TEXT"
    ),
)


def first_steps(campaign: Campaign) -> list[FirstStep]:
    """None once all are done, or once play has begun."""
    if campaign.next_id(Hunt) > 1 or campaign.next_id(Chase) > 1:
        return []
    region = "region add NAME --biome B --terrain T"
    creature = "creature add NAME --rarity R --habitat BIOME"
    steps = [
        FirstStep("Add a region", "A place to hunt in", "add-region", region, any(campaign.all(Region))),
        FirstStep(
            "Add a creature", "Something to hunt", "add-creature", creature, any(campaign.all(Creature))
        ),
        FirstStep(
            "Add a party",
            "Those who hunt it",
            "add-party",
            "party add NAME --size N",
            any(campaign.all(Party)),
        ),
    ]
    if any(campaign.all(Creature)) and not any(campaign.all_stocks()):
        count = "population set CREATURE N --in REGION"
        steps.insert(2, FirstStep("Give it a count", "How many live where", "population", count))
    return [] if all(step.done for step in steps) else steps
