"""The GM's picture of the map, with the parties and raids of the campaign's day."""

from rules.hexes.picture import Marker, Picture
from rules.map.atlas import Atlas
from rules.records.world import Party
from rules.search.modifiers import active_raids
from rules.state.turn import Past
from rules.world.places import place_of


def _hex_of(atlas: Atlas, past: Past, party: int) -> int:
    """A party that is known only by its region is shown at the heart of it."""
    start = next((each.hex for each in atlas.map.starts if each.party == party), 0)
    day = min(atlas.campaign.day, atlas.campaign.party_day(party))
    region = place_of(atlas.campaign, past, party, day).region
    return atlas.nearest_of(region, start) if region else start


def marked_picture(atlas: Atlas, past: Past) -> Picture:
    campaign = atlas.campaign
    markers = []
    for party in sorted(campaign.active(Party), key=lambda party: party.id):
        if key := _hex_of(atlas, past, party.id):
            markers.append(Marker(key, "party", party.name))
    for region, raid in active_raids(campaign, campaign.day).items():
        if heart := atlas.heart_of(region):
            markers.append(Marker(heart, "raid", raid.kind))
    return atlas.picture()._replace(markers=markers)
