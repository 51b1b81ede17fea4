"""The GM's picture of the map, with the parties, routes and raids of the campaign's day."""

from rules.base.text import plural
from rules.hexes.picture import Marker, Picture, Trail
from rules.map.atlas import Atlas
from rules.records.travel import Journey
from rules.records.world import Party
from rules.search.modifiers import active_raids
from rules.world.places import on_this_map, place_of
from rules.world.scheduled import next_of_each


def _hex_of(atlas: Atlas, party: int, day: int) -> int:
    """Return a party's hex, or the middle of its region if only that is known."""
    place = place_of(atlas.world, party, day)
    return atlas.middle_of(place.region) if place.region and not place.hex else place.hex


def marked_picture(atlas: Atlas) -> Picture:
    """Return the GM's map with its parties, routes, raids and scheduled items."""
    world = atlas.world
    markers, trails = [], []
    for party in sorted(world.active(Party), key=lambda party: party.id):
        day = min(world.day, world.party_day(party.id))
        if key := _hex_of(atlas, party.id, day):
            markers.append(Marker(key, "rival" if party.rival else "party", party.name, party.id))
        for journey in world.index().during(Journey, day + 1, day + 1, party.id):
            if journey.costs and journey.edition == atlas.map.edition and journey.started <= day:
                text = f"{party.name}: {plural(journey.due - day, 'day')} to {atlas.label(journey.hexes[-1])}"
                trails.append(Trail(journey.hexes[journey.step_on(day) :], text))
    for region, raid in active_raids(world, world.day).items():
        if key := on_this_map(world, raid.hex, raid.edition) or atlas.middle_of(region):
            markers.append(Marker(key, "raid", raid.kind))
    for due in next_of_each(world) if world is world.now else ():
        what = due.move.raid_kind if due.is_raid else "lifted" if due.occurrence.lifts else due.move.kind
        for region in due.regions:
            if key := on_this_map(world, due.move.hex, due.move.edition) or atlas.middle_of(region):
                markers.append(Marker(key, "scheduled", f"{what} in {due.day - world.day:,}d"))
    return atlas.picture()._replace(markers=markers, trails=trails)
