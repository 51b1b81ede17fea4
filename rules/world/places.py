"""Where a party is: where its last hunt or journey took it, or where the GM has put it since."""

from collections.abc import Iterator

from rules.derived.order import FOREVER, Moment, end_of
from rules.derived.places import PLACES, MapUse, Whereabouts, map_use
from rules.derived.state import SHARED
from rules.derived.timeline import FactRow
from rules.records.groups import ChangeKind, PartyChange
from rules.records.map import HexMap
from rules.records.search import Hunt
from rules.records.travel import Journey, Place, Reveal
from rules.records.world import Region
from rules.state.campaign import Campaign, World


def map_edition(campaign: Campaign) -> int:
    """Return the number of the map in use, which rises each time it is replaced, or 0 for none."""
    record = campaign.get(HexMap)
    return record.edition if record else 0


def on_this_map(campaign: Campaign, key: int, edition: int) -> int:
    """Return a hex's key, or 0 if it is of a map that has been replaced."""
    return key if map_edition(campaign) == edition else 0


def _map_uses(world: World) -> Iterator[MapUse]:
    if any(world.next_id(kind) > 1 for kind in (PartyChange, Journey, Reveal)):  # or else spare the index
        rows = world.index().timeline(map_use(map_edition(world))).newest_first(world.moment)
        yield from (row.value for row in rows if isinstance(row.value, MapUse))


def map_in_use(world: World) -> bool:
    """Tell whether the GM has made, painted or played on the map, so that forms should ask about hexes."""
    record = world.get(HexMap)
    return record is not None and (record.used or any(use.by_hexes for use in _map_uses(world)))


def whereabouts(campaign: Campaign, moment: Moment) -> Whereabouts:
    """Return where every party is at a moment, and what each has seen."""
    return campaign.index().state(Whereabouts, PLACES, moment if moment.day >= 0 else end_of(0))


def place_of(campaign: Campaign, party: int, day: int | None = None) -> Place:
    """Return a party's place at the end of a day, by default its own."""
    return whereabouts(campaign, end_of(campaign.party_day(party) if day is None else day)).place(party)


def place_after(campaign: Campaign, record: Hunt | PartyChange) -> Place:
    """Return where a hunt or a placing put its party."""
    day, order = campaign.index().moment(record)
    place = whereabouts(campaign, Moment(day, order + 1)).place(record.party)
    return Place(place.region, on_this_map(campaign, place.hex, record.edition))


def place_on_the_way(campaign: Campaign, journey: Journey, day: int) -> Place:
    step = journey.step_on(day)
    return Place(journey.regions[step], on_this_map(campaign, journey.hexes[step], journey.edition))


def places_in_use(world: World) -> bool:
    """Tell whether screens should say where parties are."""
    changes = world.index().during(PartyChange, 0, FOREVER) if world.next_id(PartyChange) > 1 else []
    placed = any(change.heir or change.kind is ChangeKind.PLACING for change in changes)
    moved = placed or world.next_id(Journey) > 1
    return world.any_party_behind or moved or map_in_use(world)


def place_text(world: World, place: Place) -> str:
    """Return a place as its region and its hex's label, or whichever is known."""
    label = world.require(HexMap).labels.of(place.hex) if place.hex and map_in_use(world) else ""
    region = world.require(Region, place.region).name if place.region else ""
    return f"{region} ({label})" if region and label else region or label


def place_without(campaign: Campaign, journey: Journey, moment: Moment) -> Place:
    """Return where a journey's party would be at a moment, if that journey had not been made."""
    index = campaign.index()
    timeline = index.timeline(PLACES).copy()
    timeline.remove(FactRow(*index.moment(journey), journey))
    state = timeline.state_at(moment, index.timeline(SHARED).rows)
    assert isinstance(state, Whereabouts)
    return state.place(journey.party)


def travels_by_default(world: World) -> bool:
    """Tell whether a hunt counts the road: the GM uses the map, and has placed or sent a party on it."""
    return map_in_use(world) and any(use.moves for use in _map_uses(world))
