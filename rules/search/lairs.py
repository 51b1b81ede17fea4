"""A party's memory of the lairs that its hunts found."""

from msgspec.structs import replace

from rules.records.search import Hunt
from rules.records.world import Lair, Party
from rules.state.history import FOREVER
from rules.state.turn import Turn
from rules.world.inheritance import heirs


def lair_day(hunt: Hunt) -> int | None:
    """The day on which the hunt found the lair, if it did and stands."""
    return None if hunt.retired else next((save.day for save in hunt.saves if save.lair), None)


def knowers(turn: Turn, hunt: Hunt, day: int) -> list[tuple[Party, int]]:
    """The finders and, by any split or merge since, their heirs, each with the day that they knew from."""
    campaign = turn.campaign
    later = [
        (campaign.require(Party, each.heir), each.day) for each in heirs(campaign, hunt.party, hunt, day)
    ]
    return [(campaign.require(Party, hunt.party), day), *later]


def learn_lair(turn: Turn, hunt: Hunt) -> bool:
    """Whether it was news on that day."""
    day = lair_day(hunt)
    if day is None or turn.world_on(day).require(Party, hunt.party).knows_lair(hunt.creature, hunt.region):
        return False
    for party, since in knowers(turn, hunt, day):
        turn.put(replace(party, lairs=(*party.lairs, Lair(hunt.creature, hunt.region, hunt.id))), day=since)
    return True


def forget_lair(turn: Turn, hunt: Hunt) -> bool:
    """Takes back what a hunt found, and tells whether there was any. A later find of the lair then counts."""
    day, party = lair_day(hunt), turn.campaign.require(Party, hunt.party)
    if day is None or all(lair.hunt != hunt.id for lair in party.lairs):
        return False
    for knower, since in knowers(turn, hunt, day):
        turn.put(
            replace(knower, lairs=tuple(lair for lair in knower.lairs if lair.hunt != hunt.id)), day=since
        )
    for knower, since in knowers(turn, hunt, day):
        for later in same_quarry(turn, hunt, knower.id, since):
            if lair_day(later) is not None:
                learn_lair(turn, later)
                break
    return True


def same_quarry(turn: Turn, hunt: Hunt, party: int, day: int) -> list[Hunt]:
    """A party's other hunts for that creature in that region, with a Save after the day."""
    if day >= turn.campaign.party_day(party):
        return []
    hunts = turn.past.during(Hunt, day + 1, FOREVER, party)
    quarry = hunt.creature, hunt.region
    return [each for each in hunts if each.id != hunt.id and (each.creature, each.region) == quarry]
