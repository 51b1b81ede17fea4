"""The size and position of hexes on the screen at each zoom."""

from math import floor
from typing import NamedTuple

from rules.hexes.layout import Bounds, Layout, hex_key, position


class Stencil(NamedTuple):
    """The cells of one hex. It draws three of its sides, and its neighbours draw the rest."""

    across: int
    down: int
    outline: tuple[str, ...]  # a dot is inside it, and a blank is its neighbour's
    sides: tuple[str, ...]  # for each mark of the outline, its place in `Layout.neighbours`
    middle: tuple[int, int]


_FLAT_CLOSE = Stencil(
    7,
    4,
    (" /.....", "/.......", "\\.......", " \\_____"),
    (" 5.....", "5.......", "4.......", " 433333"),
    (4, 1),
)
_FLAT = Stencil(4, 2, ("/...", "\\___"), ("5...", "4333"), (2, 0))
_POINTED_CLOSE = Stencil(
    8, 4, ("../...\\.", "|.......", "|.......", "|......."), ("..5...0.", *["4......."] * 3), (4, 2)
)
_POINTED = Stencil(4, 2, ("./.\\", "|..."), (".5.0", "4..."), (2, 1))

CLOSE, USUAL, OVERVIEW, WHOLE = range(4)


class Scale(NamedTuple):
    layout: Layout
    across: float  # cells from one column to the next
    down: float
    stencil: Stencil | None = None  # None where a hex is too small to have an outline

    @classmethod
    def at(cls, zoom: int, layout: Layout, bounds: Bounds, width: int, height: int) -> "Scale":
        """Return the scale for a zoom. `WHOLE` shrinks the map to fit the width and height."""
        if zoom >= OVERVIEW:
            shrink = 1.0
            if zoom == WHOLE:
                shrink = max(2 * (bounds.columns + 1) / width, (bounds.rows + 1) / height, 1)
            return cls(layout, 2 / shrink, 1 / shrink)
        close, usual = (_POINTED_CLOSE, _POINTED) if layout.pointed else (_FLAT_CLOSE, _FLAT)
        stencil = close if zoom == CLOSE else usual
        return cls(layout, stencil.across, stencil.down, stencil)

    def corner(self, key: int) -> tuple[int, int]:
        """Return a hex's top left cell, in the coordinates of the whole map."""
        column, row = position(key)
        shift = self.layout.shifted(key) / 2
        if self.layout.pointed:
            return floor((column + shift) * self.across), floor(row * self.down)
        return floor(column * self.across), floor((row + shift) * self.down)

    def middle(self, key: int) -> tuple[int, int]:
        """Return the cell at a hex's middle."""
        x, y = self.corner(key)
        return (x + self.stencil.middle[0], y + self.stencil.middle[1]) if self.stencil else (x, y)

    def key_at(self, x: float, y: float) -> int:
        """Return the key of the hex at a point."""
        column, row = x / self.across, y / self.down
        shift = self.layout.shifted(hex_key(floor(column), floor(row))) / 2
        if self.layout.pointed:
            return hex_key(floor(column - shift), floor(row))
        return hex_key(floor(column), floor(row - shift))

    def extent(self, bounds: Bounds) -> tuple[int, int, int, int]:
        """Return the map's left and top cells, and those just past its right and bottom."""
        extra_x, extra_y = (self.across / 2, 0.0) if self.layout.pointed else (0.0, self.down / 2)
        left, top = floor(bounds.left * self.across), floor(bounds.top * self.down)
        right = floor((bounds.right + 1) * self.across + extra_x + 0.5)
        bottom = floor((bounds.bottom + 1) * self.down + extra_y + 0.5)
        if self.stencil is None:
            return left, top, right, bottom
        if self.layout.pointed:  # with room for the sides that no hex draws for itself
            return left, top, right + 1, bottom + 1
        return left, top - 1, right + self.stencil.down // 2, bottom


class Window(NamedTuple):
    """The cells of the whole map that are on the screen."""

    left: int
    top: int
    width: int
    height: int
