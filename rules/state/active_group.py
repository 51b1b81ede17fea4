"""The parties that are playing this evening, and their day."""

from typing import NamedTuple

from rules.records.world import ActiveParties, Party
from rules.state.campaign import Campaign


class Group(NamedTuple):
    """Parties that share a day."""

    parties: tuple[int, ...]
    day: int


def player_parties(campaign: Campaign) -> list[Party]:
    """Return the parties that players run, by name."""
    return [party for party in campaign.active(Party) if not party.rival]


def group_on_day(campaign: Campaign, day: int) -> Group:
    """Return the players' parties that are on a day."""
    parties = (party.id for party in player_parties(campaign))
    return Group(tuple(party for party in parties if campaign.party_day(party) == day), day)


def chosen_group(campaign: Campaign) -> Group | None:
    """Return the parties that the evening names, if any. If their days differ, only those furthest behind."""
    evening = campaign.get(ActiveParties) or ActiveParties()
    parties = (campaign.require(Party, party) for party in evening.parties)
    named = [party.id for party in parties if not (party.retired or party.rival)]
    if not named:
        return None
    day = min(map(campaign.party_day, named))
    return Group(tuple(party for party in named if campaign.party_day(party) == day), day)


def playing_group(campaign: Campaign) -> Group:
    """Return the evening's parties, or else all who are on the world's day."""
    return chosen_group(campaign.now) or group_on_day(campaign.now, campaign.now.day)
