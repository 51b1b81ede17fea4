"""Joining roads and rivers into lines. A hex records only that it has one, so its neighbours give the way."""

from typing import Literal

from rules.hexes.lands import Ground
from rules.hexes.picture import Picture, Tile

LineKind = Literal["road", "river"]


def shows_line(tile: Tile, kind: LineKind) -> bool:
    """Return whether to draw a road or river on a hex. A river is not drawn on water."""
    if kind == "road":
        return tile.road
    return tile.river and tile.ground is not Ground.WATER


def _has_line(picture: Picture, key: int, kind: LineKind) -> bool:
    tile = picture.tiles.get(key)
    return tile is not None and getattr(tile, kind)


def _straightness(picture: Picture, key: int, side: int, kind: LineKind) -> tuple[int, int]:
    """Return a sort key for a link: how many of its ends continue straight on, then its direction."""
    layout = picture.layout
    behind = layout.neighbours(key)[side - 3]
    beyond = layout.neighbours(layout.neighbours(key)[side])[side]
    return _has_line(picture, behind, kind) + _has_line(picture, beyond, kind), side % 3


def exit_sides(picture: Picture, key: int, kind: LineKind) -> list[int]:
    """Return the sides by which a road or river leaves a hex, as indexes into `Layout.neighbours`."""
    around = picture.layout.neighbours(key)
    joined = [side for side, near in enumerate(around) if _has_line(picture, near, kind)]

    def is_shortcut(side: int) -> bool:
        """Return whether this is the least straight link of three adjacent hexes, which need only two."""
        own = _straightness(picture, key, side, kind)
        for turn in (-1, 1):
            other = (side + turn) % 6
            if other in joined:
                third = _straightness(picture, around[side], (side + 2 * turn) % 6, kind)
                if own < min(third, _straightness(picture, key, other, kind)):
                    return True
        return False

    kept = [side for side in joined if not is_shortcut(side)]
    if kind == "river" and len(kept) < 2:  # the end of a river flows into any water next to it
        tiles = [picture.tiles.get(near) for near in around]
        wet = [side for side, tile in enumerate(tiles) if tile and tile.ground is Ground.WATER]
        wet = [side for side in wet if side not in kept]
        if wet and shows_line(picture.tiles[key], kind):
            if kept:  # choose the side most nearly opposite to where it came in
                wet.sort(key=lambda side: abs((side - kept[0]) % 6 - 3))
            kept.append(wet[0])
    return kept
