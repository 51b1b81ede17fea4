"""Drawing the terrain: each hex's background, outline and symbol."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.hexes.lands import Ground, Scenery
from rules.hexes.layout import Bounds, position
from rules.hexes.picture import Picture, Tile
from rules.hexes.road_lines import shows_line
from tui.text.hexes.colours import is_pale, land_sign, scheme_for, sign
from tui.text.hexes.raster import Colour, Raster
from tui.text.hexes.scales import Scale, Stencil, Window
from tui.text.screen import Screen

# For flat tops, then pointed: a side, where it starts in the hex's block, and its marks, also in ASCII.
_EDGES = (
    ((5, 0, 0, "▏|"), (4, -1, 1, "▕|"), (3, 0, 1, ("▁▁▁▁", "____"))),
    ((4, 0, 0, "▏|"), (4, 0, 1, "▏|"), (5, 0, -1, ("▁▁", "__")), (0, 2, -1, ("▁▁", "__"))),
)


class Shade(NamedTuple):
    """How a region is drawn in place of its terrain. The symbol shows the same as the colour."""

    fill: int
    sign: str
    remark: str = ""  # written after its name


class HexLook(NamedTuple):
    sign: str
    pen: Colour
    fill: int | None


class TerrainLayer:
    def __init__(
        self,
        picture: Picture,
        scale: Scale,
        window: Window,
        screen: Screen,
        shades: Mapping[str, Shade] | None,
    ) -> None:
        self.picture, self.scale, self.screen, self.shades = picture, scale, screen, shades
        self.scheme = scheme_for(screen)
        self.raster = Raster(window)
        self.tiles: dict[int, Tile] = {}  # those in the window
        self.badges: set[tuple[int, int]] = set()  # the cells of parties and raids, which no cursor covers
        self._looks: dict[Tile, HexLook] = {}
        if scale.stencil:
            self._draw_outlined(scale.stencil)
        else:
            self._draw_sampled()

    def look_of(self, tile: Tile) -> HexLook:
        """Return the symbol and colours of a hex."""
        if tile not in self._looks:
            self._looks[tile] = self._make_look(tile)
        return self._looks[tile]

    def _make_look(self, tile: Tile) -> HexLook:
        look = tile.scenery
        mark, (pen, fill) = land_sign(look, self.screen), self.scheme.land[look]
        if self.shades is not None and (shade := self.shades.get(tile.region)):
            mark, pen, fill = shade.sign, self.scheme.writing[is_pale(shade.fill)], shade.fill
        elif self.shades is not None and tile.ground is not Ground.WATER:
            pen, fill = self.scheme.unshaded
            if not self.screen.colours:
                mark = " "
        if not self.screen.colours:
            return HexLook(mark, "muted" if look is Scenery.WATER else "", None)
        return HexLook(mark, pen, fill)

    def _draw_outlined(self, stencil: Stencil) -> None:
        left, top, width, height = self.raster.window
        first = position(self.scale.key_at(left, top))
        last = position(self.scale.key_at(left + width, top + height))
        keys = Bounds(first[0] - 1, first[1] - 1, last[0] + 1, last[1] + 1).every_key()
        self.tiles = {key: tile for key in keys if (tile := self.picture.tiles.get(key))}
        starts = [len(row) - len(row.lstrip()) for row in stencil.outline]
        if self.screen.colours:
            for key, tile in self.tiles.items():
                x, y = self.scale.corner(key)
                face = self.look_of(tile)
                for down, row in enumerate(stencil.outline):
                    self.raster.put(
                        x + starts[down], y + down, " " * (len(row) - starts[down]), face.pen, face.fill
                    )
        marks = [
            (across, down, mark, int(side))
            for down, rows in enumerate(zip(stencil.outline, stencil.sides, strict=True))
            for across, (mark, side) in enumerate(zip(*rows, strict=True))
            if side.isdigit()
        ]
        close = stencil.down > 2
        if close or not self.screen.colours:
            for key in keys:
                self._outline(key, marks)
        else:
            for key, tile in self.tiles.items():
                self._borders(key, tile)
        for key, tile in self.tiles.items():
            self._signs(key, tile, close)

    def _borders(self, key: int, tile: Tile) -> None:
        """Draw a line between neighbouring regions whose hexes have the same background."""
        (x, y), face, around = self.scale.corner(key), self.look_of(tile), self.picture.layout.neighbours(key)
        for side, across, down, marks in _EDGES[self.picture.layout.pointed]:
            other = self.tiles.get(around[side])
            if other and other.region != tile.region and self.look_of(other).fill == face.fill:
                self.raster.put(x + across, y + down, marks[self.screen.ascii], face.pen)

    def _outline(self, key: int, marks: list[tuple[int, int, str, int]]) -> None:
        """Draw a hex's sides. Without colour, the sides between regions are bold."""
        x, y = self.scale.corner(key)
        tile, around = self.tiles.get(key), self.picture.layout.neighbours(key)
        for across, down, mark, side in marks:
            other = self.tiles.get(around[side])
            if not (tile or other) or (_is_water(tile) and _is_water(other)):  # so that coasts stand out
                continue
            border = bool(tile and other and tile.region != other.region)
            if not self.screen.colours:
                self.raster.put(x + across, y + down, mark, "title" if border else "faint")
                continue
            own, neighbour_fill = (self.look_of(each).fill if each else None for each in (tile, other))
            if own != neighbour_fill and mark in "/\\" and not self.screen.ascii:
                self._bevel(x + across, y + down, mark, own, neighbour_fill)
            elif tile and other:
                face = self.look_of(tile)
                pen = (
                    self.scheme.writing[is_pale(own)]
                    if border and own == neighbour_fill and own
                    else face.pen
                )
                self.raster.put(x + across, y + down, mark, pen)

    def _bevel(self, x: int, y: int, mark: str, own: int | None, neighbour_fill: int | None) -> None:
        """Draw a slanting side with block characters that show both hexes' colours."""
        if neighbour_fill is None:
            return
        if not self.picture.layout.pointed:
            self.raster.put(x, y, "▘" if mark == "/" else "▖", neighbour_fill, own)
        elif mark == "/":
            self.raster.put(x - 2, y, "█▀▀", neighbour_fill, own)
        else:
            self.raster.put(x, y, "▀▀", neighbour_fill, own)

    def _signs(self, key: int, tile: Tile, close: bool) -> None:
        (x, y), face, put = self.scale.middle(key), self.look_of(tile), self.raster.put
        if close:
            put(x - 2, y, f"{face.sign}   {face.sign}", face.pen)
            put(x, y + 1, face.sign, face.pen)
        else:
            cells = [(x - 1, y), (x + 1, y + (-1 if self.picture.layout.pointed else 1))]
            sparse = self.shades or not self.screen.colours or tile.scenery in (Scenery.PLAINS, Scenery.WATER)
            for cell in cells[:1] if sparse else cells:
                if self.raster.is_blank(*cell):
                    put(*cell, face.sign, face.pen)
        if not self.screen.colours and (course := line_name(tile)):
            put(x + (2 if close else 1), y, sign(course, self.screen), "key")

    def _draw_sampled(self) -> None:
        """Draw hexes that are too small for outlines. In colour, a cell shows two, one above the other."""
        left, top, width, height = self.raster.window
        blocks = self.screen.colours and not self.screen.ascii
        halves = blocks and (self.scale.down < 1 or not self.picture.layout.pointed)
        for y in range(top, top + height):
            for x in range(left, left + width):
                key = self.scale.key_at(x + 0.5, y + 0.75)
                lower = self.picture.tiles.get(key)
                upper = self.picture.tiles.get(self.scale.key_at(x + 0.5, y + 0.25)) if halves else lower
                if lower:
                    self.tiles[key] = lower
                self._dot(x, y, key, upper, lower)

    def _dot(self, x: int, y: int, key: int, upper: Tile | None, lower: Tile | None) -> None:
        above, below = (self.look_of(tile).fill if tile else None for tile in (upper, lower))
        course = line_name(lower) if lower else ""
        if lower and (above == below or course):
            face = self.look_of(lower)
            second = self.scale.across == 2 and self.scale.corner(key)[0] != x
            if course and (second or self.scale.across < 2):
                lines = self.scheme.lines["river" if course == "river" else "road"]
                pen = "key" if below is None else lines[is_pale(below)]
                self.raster.put(x, y, sign(course, self.screen), pen, below)
            else:
                quiet = second or (below is not None and (course or lower.ground is Ground.WATER))
                self.raster.put(x, y, " " if quiet else face.sign, face.pen, below)
        elif above is not None:
            self.raster.put(x, y, "▀", above, below)
        elif below is not None:
            self.raster.put(x, y, "▄", below)


def _is_water(tile: Tile | None) -> bool:
    return tile is not None and tile.ground is Ground.WATER


def line_name(tile: Tile) -> str:
    """Return "road", "river" or "bridge" for what is drawn through a hex, or "" for neither."""
    if tile.road:
        return "bridge" if tile.river else "road"
    return "river" if shows_line(tile, "river") else ""
