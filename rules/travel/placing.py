"""Places as the GM names them and as the map of a day paints them, and who stood in one."""

from msgspec.structs import replace

from rules.base.record import escape_refs, ref
from rules.base.text import unknown_name
from rules.map.atlas import Atlas
from rules.records.map import HexMap, Site
from rules.records.travel import Place
from rules.records.world import Party, Raid, Region
from rules.state.active_group import player_parties
from rules.state.campaign import Campaign, World
from rules.state.turn import Turn
from rules.world.places import map_in_use, place_of


def atlas_of(world: World) -> Atlas | None:
    return Atlas(world) if world.get(HexMap) else None


def goal_named(world: World, text: str) -> int | Region:
    """Return a region by its name, or a hex by its label or the name of its place."""
    atlas = atlas_of(world)
    if atlas is None or world.lookup(Region, text):
        return world.named(Region, text)
    if key := atlas.lookup(text):
        return key
    if any(character.isdigit() for character in text) or atlas.sites_named(text):
        return atlas.find(text)
    if world.find(Region, text) or not map_in_use(world):
        return world.named(Region, text)
    places = [
        *(each.name for each in world.active(Region)),
        *(x.name for x in world.all(Site) if x.name),
    ]
    raise unknown_name("region or place", text, places)


def goal_place(world: World, goal: int | Region, start: int) -> Place:
    """Return the place of a goal. A region is entered at its nearest hex as the crow flies."""
    atlas = atlas_of(world)
    if isinstance(goal, Region):
        return Place(goal.id, atlas.layout.nearest(atlas.hexes_of(goal.id), start) if atlas else 0)
    region = atlas.region_of(goal) if atlas else None
    return Place(region.id if region else 0, goal)


def place_ref(world: World, place: Place) -> str:
    """Return a place as journal text. The hex's name is left out if it is secret."""
    record, site = world.get(HexMap), world.get(Site, place.hex)
    name = f" {site.name}" if site and site.name and not site.secret else ""
    label = (
        escape_refs(record.labels.of(place.hex) + name) if record and place.hex and map_in_use(world) else ""
    )
    if place.region and label:
        return f"{ref(Region, place.region)} ({label})"
    return ref(Region, place.region) if place.region else label or "the wilds"


def witnesses(campaign: Campaign, region: int, day: int) -> list[Party]:
    """Return the parties that stood in a region on a day, of those that have reached it."""
    reached = (party for party in player_parties(campaign) if campaign.party_day(party.id) >= day)
    return [party for party in reached if place_of(campaign, party.id, day).region == region]


def known_to_witnesses(turn: Turn, raid: Raid) -> Raid:
    """Return a raid that is known to the parties that stood there."""
    there = witnesses(turn.campaign, raid.region, raid.day)
    return replace(raid, told=tuple(sorted({*raid.told, *(party.id for party in there)})))
