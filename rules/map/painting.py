"""Painting hexes, and filling areas."""

from collections.abc import Callable, Collection, Hashable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import escape_refs, name_ref
from rules.base.refusal import Refusal
from rules.base.text import clean_name, clean_note, first_few, name_key, one_line, unknown_name
from rules.hexes.lands import Ground, guess_ground, scenery
from rules.map.atlas import Atlas
from rules.map.new_map import atlas_to_edit, check_hex_count, mark_used, put_hexes, put_site
from rules.records.map import Site
from rules.records.patches import Hex
from rules.records.world import Region
from rules.state.turn import Turn
from rules.world.naming import given_or, warn_if_edited_later


class Paint(NamedTuple):
    """What to set on a hex. None leaves a part as it is, and empty text clears it."""

    terrain: str | None = None  # one of the five, water, or a land such as swamp
    land: str | None = None
    region: str | None = None
    road: bool | None = None
    river: bool | None = None
    name: str | None = None
    secret: bool | None = None
    notes: str | None = None
    text: str | None = None  # for players


def read_ground(text: str) -> Ground:
    """Return the terrain that a word means, or refuse."""
    if ground := guess_ground(text[: limits.NAME]):
        return ground
    raise unknown_name("terrain", text, Ground)


def _short(text: str, what: str) -> str:
    return clean_name(text, what) if one_line(text) else ""


def hex_painter(atlas: Atlas, paint: Paint) -> Callable[[Hex], Hex]:
    """Return a function that applies the paint to a hex."""
    ground = land = region = None
    if paint.terrain is not None:
        ground = read_ground(paint.terrain)
        land = "" if name_key(paint.terrain) == ground else _short(paint.terrain, "land")
    if paint.land is not None:
        land = _short(paint.land, "land")
    if paint.region is not None:
        region = atlas.world.named(Region, paint.region).id if paint.region.strip() else 0

    def painted(cell: Hex) -> Hex:
        return Hex(
            given_or(ground, cell.ground),
            given_or(paint.road, cell.road),
            given_or(paint.river, cell.river),
            given_or(land, cell.land),
            given_or(region, cell.region),
        )

    return painted


def _painted_site(site: Site, paint: Paint) -> Site:
    return replace(
        site,
        name=_short(given_or(paint.name, site.name), "hex's name"),
        secret=given_or(paint.secret, site.secret),
        notes=clean_note(given_or(paint.notes, site.notes)),
        text=clean_note(given_or(paint.text, site.text)),
        hidden=() if paint.secret is False else site.hidden,
    )


def _paint_text(atlas: Atlas, paint: Paint) -> str:
    """Return what was painted, as journal text. Names and notes are left out, since they may be secret."""
    words = [escape_refs(one_line(text)) for text in (paint.terrain, paint.land) if text]
    if paint.region is not None:
        words.append(
            name_ref(atlas.world.named(Region, paint.region)) if paint.region.strip() else "no region"
        )
    for what, laid in (("road", paint.road), ("river", paint.river)):
        if laid is not None:
            words.append(what if laid else f"no {what}")
    for what, value in (
        ("name", paint.name),
        ("secrecy", paint.secret),
        ("notes", paint.notes),
        ("text", paint.text),
    ):
        if value is not None:
            words.append(f"{what} changed")
    return ", ".join(words) or "no land word"


def paint_hexes(turn: Turn, keys: Collection[int], paint: Paint, exact: bool = False) -> int:
    """Paint hexes, and return how many. A gap in the map becomes a hex when it is given a terrain."""
    atlas = atlas_to_edit(turn)
    if paint == Paint():
        raise Refusal("Nothing was given to set. Give a terrain, region, road, river, name or notes.")
    painted, before = hex_painter(atlas, paint), len(turn.changes)
    gaps = [key for key in keys if atlas.get(key) is None]
    if gaps:
        if paint.terrain is None or not all(map(atlas.map.bounds.contains, gaps)):
            raise Refusal(
                f"The map has no hex at {first_few(map(atlas.label, gaps))}. Give it a terrain first."
            )
        check_hex_count(len(atlas.hexes) + len(gaps))
    put_hexes(turn, {key: painted(atlas.get(key) or Hex()) for key in keys}, exact)
    if (paint.name, paint.secret, paint.notes, paint.text) != (None, None, None, None):
        for key in keys:
            site = _painted_site(atlas.site(key), paint)
            warn_if_edited_later(turn, atlas.site(key), site)
            put_site(turn, site, exact)
    if len(turn.changes) > before:
        mark_used(turn)
        where = first_few(map(atlas.label, sorted(keys)), 3)
        turn.say("map", f"{'Hex' if len(keys) == 1 else 'Hexes'} {where}: {_paint_text(atlas, paint)}")
    return len(keys)


def _spot(atlas: Atlas, text: str) -> int:
    """Return the key of a hex, or of a gap within the map's bounds."""
    key = atlas.map.labels.read(text)
    return key if key is not None and atlas.map.bounds.contains(key) else atlas.find(text)


def set_hexes(
    turn: Turn,
    hexes: Sequence[str],
    paint: Paint,
    line: bool = False,
    fill: bool = False,
    on: str | None = None,
) -> int:
    """Paint the hexes that are named. `line` adds those between them, and `fill` the area round each."""
    atlas = atlas_to_edit(turn, on)
    stops = [_spot(atlas, text) for text in hexes]
    keys = set(stops)
    if line:
        keys.update(key for run in map(atlas.layout.line, stops, stops[1:]) for key in run if atlas.get(key))
    if fill:
        filled: set[int] = set()
        for stop in stops:
            if stop not in filled and atlas.get(stop):
                filled |= connected_area(atlas, stop)
        keys |= filled
    return paint_hexes(turn, keys, paint, exact=on is not None)


def _kind(cell: Hex) -> Hashable:
    return scenery(cell.ground, cell.land), cell.region


def connected_area(atlas: Atlas, start: int) -> set[int]:
    """Return the touching hexes that look like this one, and share its region."""
    hexes, kind = atlas.hexes, _kind(atlas.hexes[start])
    found, frontier = {start}, [start]
    while frontier:
        for near in atlas.layout.neighbours(frontier.pop()):
            if near not in found and near in hexes and _kind(hexes[near]) == kind:
                found.add(near)
                frontier.append(near)
    return found
