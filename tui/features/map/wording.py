"""Listings and descriptions of the map and its hexes."""

from collections.abc import Iterable, Mapping

from rules.base.text import plural
from rules.derived.order import end_of
from rules.hexes.picture import Picture, Tile
from rules.map.atlas import Atlas
from rules.records.map import Site
from rules.state.active_group import player_parties
from rules.state.campaign import World
from rules.world.places import map_in_use, whereabouts
from tui.text.hexes.legend import in_columns, land_entries, sign_entries
from tui.text.hexes.view import MapView
from tui.text.lines import Line, muted
from tui.text.listing import Listing
from tui.text.screen import Screen

PRINTED = 99, 60  # the room that a map has in a command's output


def layout_text(picture: Picture) -> str:
    """Return how the hexes lie, such as "flat tops, even columns low"."""
    if picture.layout.pointed:
        return f"pointed tops, {picture.layout.low} rows to the right"
    return f"flat tops, {picture.layout.low} columns low"


def map_text(picture: Picture) -> str:
    """Return a map's size, scale and layout in words."""
    bounds = picture.bounds
    hexes = f"{plural(len(picture.tiles), 'hex', 'hexes')} of {plural(picture.miles, 'mile')}"
    return f"{hexes}, {bounds.columns} by {bounds.rows}, with {layout_text(picture)}"


def land_text(tile: Tile) -> str:
    """Return a hex's land and terrain, and any road or river."""
    words = [tile.land] if tile.land and tile.land.casefold() != tile.ground else []
    words.append(tile.ground)
    if tile.road:
        words.append("road")
    if tile.river:
        words.append("river")
    return ", ".join(words)


def visitor_facts(world: World, site: Site) -> list[tuple[str, str]]:
    """Return which of the players' parties have found a secret place, and which have entered a keyed hex."""
    if not (site.name or site.notes or site.text):
        return []
    state = whereabouts(world, end_of(world.day))

    def names(hexes: Mapping[int, frozenset[int]]) -> str:
        return ", ".join(each.name for each in player_parties(world) if site.hex in hexes.get(each.id, ()))

    is_secret = site.secret and bool(site.name or site.text)
    found = (names(state.found) or "no party yet") if is_secret else ""
    facts = [("Found by", found), ("Visited by", names(state.visited) if map_in_use(world) else "")]
    return [fact for fact in facts if fact[1]]


def hex_listing(atlas: Atlas, keys: Iterable[int]) -> Listing:
    tiles = atlas.picture().tiles

    def cells(key: int) -> list[Line]:
        tile = tiles[key]
        secrecy = muted(" (secret)" if tile.name and tile.secret else "")
        return [atlas.label(key), land_text(tile), tile.region, [tile.name, secrecy]]

    return Listing(("Hex", "Land", "Region", "Name"), list(keys), cells, "No hex matches.")


def printed_map(picture: Picture) -> list[Line]:
    """Return the map and its legend in ASCII, as large as a command's output allows."""
    view, screen = MapView(picture), Screen(ascii=True)
    width, height = view.fit(*PRINTED)
    looks = {tile.scenery for tile in picture.tiles.values()}
    signs = ["road", "river", "bridge", "place", "secret", *dict.fromkeys(x.kind for x in picture.markers)]
    legend = in_columns([*land_entries(looks, screen), *sign_entries(signs, screen)], 79)
    return [*view.lines(width, height, screen, cursor=False), "", *legend]
