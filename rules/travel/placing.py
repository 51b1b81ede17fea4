"""Which hex a party stands in, and putting it in one."""

from rules.base.record import escape_refs, name_ref, ref
from rules.base.refusal import Refusal
from rules.base.text import unknown_name
from rules.map.atlas import Atlas
from rules.map.new_map import mark_used
from rules.records.groups import Placement
from rules.records.map import HexMap, Site
from rules.records.travel import Journey
from rules.records.world import Party, Region
from rules.state.campaign import Campaign
from rules.state.turn import Past, Turn
from rules.world.groups import move_to_party_day
from rules.world.overlaps import overlapping
from rules.world.places import Place, place_of, put_party


def atlas_of(campaign: Campaign) -> Atlas | None:
    return Atlas(campaign) if campaign.get(HexMap) else None


def located(campaign: Campaign, past: Past, party: int, day: int | None = None) -> Place:
    """As `place_of`, but in the region that its hex is painted as now, if it is in one."""
    place, atlas = place_of(campaign, past, party, day), atlas_of(campaign)
    if atlas is None or not place.hex:
        return place
    if atlas.get(place.hex) is None:
        return Place(place.region)
    region = atlas.region_of(place.hex)
    return Place(region.id, place.hex) if region else place


def goal_named(campaign: Campaign, text: str) -> int | Region:
    """A region by its name, or a hex by its label or the name of its place."""
    atlas = atlas_of(campaign)
    if atlas is None or campaign.lookup(Region, text):
        return campaign.named(Region, text)
    if key := atlas.lookup(text):
        return key
    if any(character.isdigit() for character in text) or atlas.sites_named(text):
        return atlas.find(text)
    if campaign.find(Region, text) or not atlas.map.used:
        return campaign.named(Region, text)
    places = [
        *(each.name for each in campaign.active(Region)),
        *(x.name for x in campaign.all(Site) if x.name),
    ]
    raise unknown_name("region or place", text, places)


def goal_place(campaign: Campaign, goal: int | Region, start: int) -> Place:
    """A region is entered at its nearest hex as the crow flies, if it has one."""
    atlas = atlas_of(campaign)
    if isinstance(goal, Region):
        return Place(goal.id, atlas.nearest_of(goal.id, start) if atlas else 0)
    region = atlas.region_of(goal) if atlas else None
    return Place(region.id if region else 0, goal)


def hunting_ground(turn: Turn, party: int, region: Region) -> int:
    """Return the hex that a party is put in by a hunt with no travel, or 0."""
    if turn.campaign.get(HexMap) is None:
        return 0
    return goal_place(turn.campaign, region, place_of(turn.campaign, turn.past, party, turn.today).hex).hex


def place_ref(campaign: Campaign, place: Place) -> str:
    """As journal text. The hex's name is left out if it is secret."""
    record, site = campaign.get(HexMap), campaign.get(Site, place.hex)
    name = f" {site.name}" if site and site.name and not site.secret else ""
    label = escape_refs(record.labels.of(place.hex) + name) if record and record.used and place.hex else ""
    if place.region and label:
        return f"{ref(Region, place.region)} ({label})"
    return ref(Region, place.region) if place.region else label or "the wilds"


def place_party(turn: Turn, party: str, place: str, on: str | None = None) -> Placement:
    campaign = turn.campaign
    band, goal = campaign.named(Party, party), goal_named(campaign, place)
    day = move_to_party_day(turn, band.id, on, "A party's place")
    for journey in overlapping(turn, band.id, day, day + 1):
        if isinstance(journey, Journey):
            raise Refusal(
                f"{band.name} is on journey {journey.id} on day {day}. Stop that, or amend it, first."
            )
    if not isinstance(goal, Region):
        mark_used(turn)
    where = goal_place(campaign, goal, place_of(campaign, turn.past, band.id, day).hex)
    turn.say("world", f"{name_ref(band)} placed in {place_ref(campaign, where)}")
    return put_party(turn, band.id, where)
