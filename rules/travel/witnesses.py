"""The parties that stood where a raid happened."""

from msgspec.structs import replace

from rules.records.world import Party, Raid
from rules.state.active_group import player_parties
from rules.state.campaign import Campaign
from rules.state.turn import Turn
from rules.travel.placing import located


def witnesses(campaign: Campaign, region: int, day: int) -> list[Party]:
    """Return the parties that stood in a region on a day, of those that have reached it."""
    reached = (party for party in player_parties(campaign) if campaign.party_day(party.id) >= day)
    return [party for party in reached if located(campaign, party.id, day).region == region]


def known_to_witnesses(turn: Turn, raid: Raid) -> Raid:
    """Return a raid that is known to the parties that stood there."""
    there = witnesses(turn.campaign, raid.region, raid.day)
    return replace(raid, told=tuple(sorted({*raid.told, *(party.id for party in there)})))
