"""A party's map. A hex that they have not seen is not in it, and nor is the edge of the GM's."""

from collections.abc import Mapping
from math import dist

from rules.hexes.layout import Bounds, Layout
from rules.hexes.picture import Marker, Picture, Tile
from rules.map.atlas import Atlas
from rules.players.eyes import Eyes
from rules.records.world import Creature, Region


def _middle(layout: Layout, tiles: Mapping[int, Tile], region: str) -> int:
    """Of what they have seen of the region, or 0. The region's own heart would tell how far it goes."""
    centres = {key: layout.centre(key) for key, tile in tiles.items() if tile.region == region}
    if not centres:
        return 0
    middle = [sum(axis) / len(centres) for axis in zip(*centres.values(), strict=True)]
    return min(centres, key=lambda key: dist(centres[key], middle))


def _markers(eyes: Eyes, layout: Layout, tiles: Mapping[int, Tile]) -> list[Marker]:
    lairs: dict[int, list[str]] = {}
    for creature, region in eyes.party.known_lairs:
        lairs.setdefault(region, []).append(eyes.name(Creature, creature))
    month = eyes.world.rulings.month_days
    raids = {raid.region: raid.kind for raid in eyes.raids() if raid.counts_on(eyes.today, month)}
    markers = [Marker(eyes.place.hex, "party", eyes.party.name)]
    for region, names in lairs.items():
        markers.append(Marker(_middle(layout, tiles, eyes.name(Region, region)), "lair", ", ".join(names)))
    for region, kind in raids.items():
        markers.append(Marker(_middle(layout, tiles, eyes.name(Region, region)), "raid", kind.value))
    return [marker for marker in markers if marker.hex in tiles]


def chart(eyes: Eyes) -> Picture:
    """Refuses if the campaign has no map."""
    atlas = Atlas(eyes.world.now)
    seen = atlas.layout.within(eyes.place.hex, 1) if eyes.place.hex else set()
    tiles = {key: tile for key in sorted(seen) if (tile := atlas.public_tile(key))}
    return Picture(
        atlas.layout,
        atlas.map.labels,
        Bounds.around(tiles) if tiles else Bounds(1, 1, 1, 1),
        atlas.map.miles,
        tiles,
        _markers(eyes, atlas.layout, tiles),
        title=eyes.party.name,
    )
