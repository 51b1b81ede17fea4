"""A party's map. A hex that they have not seen is not in it, and nor is the edge of the GM's."""

from collections.abc import Iterator, Mapping

from rules.base.text import first_few
from rules.hexes.layout import Bounds, Layout
from rules.hexes.picture import Marker, Picture, Tile
from rules.map.atlas import Atlas
from rules.players.party_knowledge import PartyKnowledge
from rules.records.search import Hunt
from rules.records.world import Creature, Region
from rules.travel.lairs import lair_hex
from rules.world.places import place_after


def _middle(layout: Layout, tiles: Mapping[int, Tile], region: str) -> int:
    """Of what they have seen of the region, or 0. The region's own heart would tell how far it goes."""
    return layout.middle(key for key, tile in tiles.items() if tile.region == region)


def _lairs(eyes: PartyKnowledge) -> Iterator[Marker]:
    """Yield a mark for each lair: in the hex that the GM gave it, or else where the party was to find it."""
    creatures: dict[int, list[str]] = {}
    for lair in eyes.party.lairs:
        key = lair_hex(eyes.world, eyes.party, lair.creature, lair.region)
        if not key and (hunt := eyes.past.get(Hunt, lair.hunt)):
            place = place_after(eyes.world, hunt)
            key = place.hex if place.region == lair.region else 0  # a detachment may have found it far off
        if key:
            creatures.setdefault(key, []).append(eyes.name(Creature, lair.creature))
    for key, names in creatures.items():
        yield Marker(key, "lair", f"lair: {first_few(names, 2)}")


def _markers(eyes: PartyKnowledge, layout: Layout, tiles: Mapping[int, Tile]) -> list[Marker]:
    month = eyes.world.rulings.month_days
    recent = (raid for raid in eyes.raids() if raid.counts_on(eyes.today, month))
    raids = {raid.region: raid.kind.value if eyes.lifted(raid) is None else "siege lifted" for raid in recent}
    markers = [Marker(eyes.place.hex, "party", eyes.party.name), *_lairs(eyes)]
    for region, label in raids.items():
        markers.append(Marker(_middle(layout, tiles, eyes.name(Region, region)), "raid", label))
    return [marker for marker in markers if marker.hex in tiles]


def chart(eyes: PartyKnowledge) -> Picture:
    """Refuses if the campaign has no map."""
    atlas = Atlas(eyes.world)
    tiles = {key: tile for key in sorted(eyes.seen) if (tile := atlas.public_tile(key))}
    return Picture(
        atlas.layout,
        atlas.map.labels,
        Bounds.around(tiles) if tiles else Bounds(1, 1, 1, 1),
        atlas.map.miles,
        tiles,
        _markers(eyes, atlas.layout, tiles),
        title=eyes.party.name,
    )
