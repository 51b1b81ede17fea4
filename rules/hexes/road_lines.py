"""Roads and rivers as lines. A hex knows only that it has one, so its neighbours tell where it leads."""

from typing import Literal

from rules.hexes.lands import Ground
from rules.hexes.picture import Picture, Tile

LineKind = Literal["road", "river"]


def shows_line(tile: Tile, course: LineKind) -> bool:
    """Whether to draw it there. A river is lost in a lake or the sea."""
    return tile.road if course == "road" else tile.river and tile.ground is not Ground.WATER


def _has(picture: Picture, key: int, course: LineKind) -> bool:
    tile = picture.tiles.get(key)
    return tile is not None and getattr(tile, course)


def _straightness(picture: Picture, key: int, side: int, course: LineKind) -> tuple[int, int]:
    """How far the line runs on past the two ends of a link. The direction settles a tie."""
    layout = picture.layout
    behind = layout.neighbours(key)[side - 3]
    beyond = layout.neighbours(layout.neighbours(key)[side])[side]
    return _has(picture, behind, course) + _has(picture, beyond, course), side % 3


def exit_sides(picture: Picture, key: int, course: LineKind) -> list[int]:
    """The sides by which it leaves the hex, as places in `Layout.neighbours`."""
    around = picture.layout.neighbours(key)
    joined = [side for side, near in enumerate(around) if _has(picture, near, course)]

    def is_shortcut(side: int) -> bool:
        """Three hexes that all touch need only two links, so the least straight is left out."""
        own = _straightness(picture, key, side, course)
        for turn in (-1, 1):
            other = (side + turn) % 6
            if other in joined:
                third = _straightness(picture, around[side], (side + 2 * turn) % 6, course)
                if own < min(third, _straightness(picture, key, other, course)):
                    return True
        return False

    kept = [side for side in joined if not is_shortcut(side)]
    if course == "river" and len(kept) < 2:  # it ends in the sea, if there is one ahead
        tiles = [picture.tiles.get(near) for near in around]
        wet = [side for side, tile in enumerate(tiles) if tile and tile.ground is Ground.WATER]
        wet = [side for side in wet if side not in kept]
        if wet and shows_line(picture.tiles[key], course):
            kept.append(min(wet, key=lambda side: abs((side - kept[0]) % 6 - 3) if kept else 0))
    return kept
