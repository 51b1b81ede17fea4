"""What a party sees from its hex, to read aloud. It holds no secret."""

from typing import NamedTuple

from rules.base.links import without_links
from rules.base.text import and_list, sentence
from rules.derived.order import end_of
from rules.hexes.lands import Ground
from rules.hexes.layout import COMPASS
from rules.hexes.picture import Tile
from rules.hexes.road_lines import shows_line
from rules.map.atlas import Atlas
from rules.state.campaign import Campaign
from rules.state.earlier import world_on
from rules.travel.plans import first_hex
from rules.world.places import whereabouts


class Neighbour(NamedTuple):
    direction: str  # such as "ne"
    hex: str
    land: str


class Outlook(NamedTuple):
    hex: int
    sees: list[Neighbour]
    text: str


def _land(tile: Tile) -> str:
    if tile.land:
        return tile.land
    return "water" if tile.ground is Ground.WATER else f"{tile.ground} ground"


def _described(tile: Tile) -> str:
    present = (("a road", tile.road), ("a river", shows_line(tile, "river")), (tile.name, bool(tile.name)))
    features = [feature for feature, is_there in present if is_there]
    return f"{_land(tile)} with {and_list(features)}" if features else _land(tile)


def look_around(campaign: Campaign, party: int) -> Outlook:
    """Return the land around a party, on its own day."""
    day = campaign.party_day(party)
    atlas, state = Atlas(world_on(campaign, day)), whereabouts(campaign, end_of(day))
    here, found = first_hex(atlas, party, state.place(party)), state.found.get(party, frozenset())
    sees: list[Neighbour] = []
    alike: dict[str, list[str]] = {}
    for direction, key in zip(atlas.layout.directions, atlas.layout.neighbours(here), strict=True):
        if tile := atlas.public_tile(key, key in found):
            sees.append(Neighbour(direction, atlas.label(key), tile.land or tile.ground.value))
            alike.setdefault(_described(tile), []).append(COMPASS[direction])
    tile = atlas.public_tile(here, here in found)
    assert tile
    lines = [f"Here: {_described(tile)}."]
    if text := atlas.players_text(here, here in found):
        lines.append(sentence(without_links(text)))
    for land, directions in sorted(alike.items(), key=lambda item: len(item[1]) > 3):
        ways = and_list(directions)
        if len(directions) > 3 and len(sees) == 6:
            ways = "every other way" if len(alike) > 1 else "all round"
        lines.append(f"{ways.capitalize()}: {land}.")
    return Outlook(here, sees, " ".join(lines))
