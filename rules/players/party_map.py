"""A party's map. A hex that they have not seen is not in it, and nor is the edge of the GM's."""

from collections.abc import Iterator, Mapping, Sequence

from rules.base.links import without_links
from rules.base.text import and_list, first_few
from rules.hexes.layout import Bounds, Layout
from rules.hexes.picture import Marker, Picture, Tile
from rules.map.atlas import Atlas
from rules.players.party_knowledge import PartyKnowledge
from rules.players.view import KnownPlace
from rules.records.map import HexMap, Site
from rules.records.search import Hunt
from rules.records.world import Creature, Region
from rules.travel.lairs import lair_hex
from rules.world.places import place_after


def _middle(layout: Layout, tiles: Mapping[int, Tile], region: str) -> int:
    """Return the middle of the seen part of a region, or 0. The true middle would reveal its extent."""
    return layout.middle(key for key, tile in tiles.items() if tile.region == region)


def _lairs(known: PartyKnowledge) -> Iterator[Marker]:
    """Yield a mark for each lair: in the hex that the GM gave it, or else where the party was to find it."""
    creatures: dict[int, list[str]] = {}
    for lair in known.party.lairs:
        key = lair_hex(known.world, known.party, lair.creature, lair.region)
        if not key and (hunt := known.past.index().get(Hunt, lair.hunt)):
            place = place_after(known.world, hunt)
            key = place.hex if place.region == lair.region else 0  # a detachment may have found it far off
        if key:
            creatures.setdefault(key, []).append(known.name(Creature, lair.creature))
    for key, names in creatures.items():
        yield Marker(key, "lair", f"lair: {first_few(names, 2)}")


def _markers(known: PartyKnowledge, layout: Layout, tiles: Mapping[int, Tile]) -> list[Marker]:
    month = known.world.rulings.month_days
    recent = (raid for raid in known.raids() if raid.counts_on(known.today, month))
    raids = {
        raid.region: raid.kind.value if raid.lifted_by(known.today) is None else "siege lifted"
        for raid in recent
    }
    markers = [Marker(known.place.hex, "party", known.party.name), *_lairs(known)]
    for region, label in raids.items():
        markers.append(Marker(_middle(layout, tiles, known.name(Region, region)), "raid", label))
    return [marker for marker in markers if marker.hex in tiles]


def party_picture(known: PartyKnowledge) -> Picture:
    """Return a party's map, or refuse if the campaign has none."""
    atlas = Atlas(known.world)
    tiles = {key: tile for key in sorted(known.seen) if (tile := known.tile(key))}
    return Picture(
        atlas.layout,
        atlas.map.labels,
        Bounds.around(tiles) if tiles else Bounds(1, 1, 1, 1),
        atlas.map.miles,
        tiles,
        _markers(known, atlas.layout, tiles),
        title=known.party.name,
    )


def known_places(known: PartyKnowledge) -> Iterator[KnownPlace]:
    """Yield the hexes of their map that have a name or text that they know, by label."""
    if not (known.world.get(HexMap) and known.seen):
        return
    atlas = Atlas(known.world)
    for key in sorted(known.seen.intersection(site.hex for site in known.world.all(Site))):
        tile, text = known.tile(key), atlas.players_text(key, known.has_found(key))
        if tile and (tile.name or text):
            yield KnownPlace(atlas.label(key), tile.name, without_links(text), tile.visited)


def joined_pictures(charts: Sequence[Picture]) -> Picture:
    """Return what any of several parties knows. Where their days differ on a hex, the last chart counts."""
    tiles: dict[int, Tile] = {}
    for each in charts:
        for key, tile in each.tiles.items():
            old = tiles.get(key, tile)
            tiles[key] = tile._replace(name=tile.name or old.name, visited=tile.visited or old.visited)
    return charts[-1]._replace(
        bounds=Bounds.around(tiles) if tiles else charts[-1].bounds,
        tiles=tiles,
        markers=list(dict.fromkeys(marker for each in charts for marker in each.markers)),
        title=and_list([each.title for each in charts]),
    )
