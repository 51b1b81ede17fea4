"""A party's memory of the lairs that its hunts found."""

from msgspec.structs import replace

from rules.records.search import Hunt
from rules.records.world import Lair, Party
from rules.state.history import FOREVER
from rules.state.turn import Turn


def lair_day(hunt: Hunt) -> int | None:
    """The day on which the hunt found the lair, if it did and stands."""
    return None if hunt.retired else next((save.day for save in hunt.saves if save.lair), None)


def learn_lair(turn: Turn, hunt: Hunt) -> bool:
    """Whether it was news on that day."""
    day = lair_day(hunt)
    if day is None or turn.world_on(day).the(Party, hunt.party).knows_lair(hunt.creature, hunt.region):
        return False
    party = turn.campaign.the(Party, hunt.party)
    turn.put(replace(party, lairs=(*party.lairs, Lair(hunt.creature, hunt.region, hunt.id))), day=day)
    return True


def forget_lair(turn: Turn, hunt: Hunt) -> bool:
    """Takes back what a hunt found, and tells whether there was any. A later find of the lair then counts."""
    day, party = lair_day(hunt), turn.campaign.the(Party, hunt.party)
    others = tuple(lair for lair in party.lairs if lair.hunt != hunt.id)
    if day is None or others == party.lairs:
        return False
    turn.put(replace(party, lairs=others), day=day)
    for later in same_quarry(turn, hunt, day):
        if lair_day(later) is not None:
            learn_lair(turn, later)
            break
    return True


def same_quarry(turn: Turn, hunt: Hunt, day: int) -> list[Hunt]:
    """The party's other hunts for that creature in that region, with a Save after the day."""
    if day >= turn.campaign.party_day(hunt.party):
        return []
    hunts = turn.past.during(Hunt, day + 1, FOREVER, hunt.party)
    quarry = hunt.creature, hunt.region
    return [each for each in hunts if each.id != hunt.id and (each.creature, each.region) == quarry]
