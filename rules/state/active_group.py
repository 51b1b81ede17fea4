"""Who is at the table this evening, and on what day."""

from typing import NamedTuple

from rules.records.world import ActiveParties, Party
from rules.state.campaign import Campaign


class Group(NamedTuple):
    """Parties that share a day."""

    parties: tuple[int, ...]
    day: int


def all_on(campaign: Campaign, day: int) -> Group:
    return Group(
        tuple(party.id for party in campaign.active(Party) if campaign.party_day(party.id) == day), day
    )


def at_table(campaign: Campaign) -> Group | None:
    """Those whom the evening names. If they have since parted, it is those who are furthest behind."""
    evening = campaign.get(ActiveParties) or ActiveParties()
    named = [party for party in evening.parties if not campaign.require(Party, party).retired]
    if not named:
        return None
    day = min(map(campaign.party_day, named))
    return Group(tuple(party for party in named if campaign.party_day(party) == day), day)


def playing(campaign: Campaign) -> Group:
    """Those at the table, or else all who stand on the world's day."""
    return at_table(campaign.now) or all_on(campaign.now, campaign.now.day)
