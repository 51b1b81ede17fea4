"""Hex geometry. A hex is identified by its key, a positive integer that packs its column and row."""

from collections.abc import Iterable
from math import atan2, degrees, dist, sqrt

from rules.base.record import Value

MAX_COORDINATE = 9_999  # the highest column or row, and the lowest below zero
COLUMN_STEP = 1 << 15  # add this to a key for the next column, and 1 for the next row
_ORIGIN = COLUMN_STEP // 2
PITCH = sqrt(3) / 2  # the distance between interlocking columns or rows, in hex widths

COMPASS = {
    "n": "north",
    "ne": "north-east",
    "e": "east",
    "se": "south-east",
    "s": "south",
    "sw": "south-west",
    "w": "west",
    "nw": "north-west",
}

Point = tuple[float, float]


def hex_key(column: int, row: int) -> int:
    """Return the key of the hex at a column and row."""
    return (column + _ORIGIN) * COLUMN_STEP + row + _ORIGIN


def position(key: int) -> tuple[int, int]:
    """Return the column and the row of a key, as the GM counts them."""
    return key // COLUMN_STEP - _ORIGIN, key % COLUMN_STEP - _ORIGIN


class Bounds(Value, frozen=True):
    """A rectangle of columns and rows. All four edges are inclusive."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, keys: Iterable[int]) -> "Bounds":
        """Return the smallest bounds that contain these hexes."""
        columns, rows = zip(*map(position, keys), strict=True)
        return cls(min(columns), min(rows), max(columns), max(rows))

    @property
    def columns(self) -> int:
        """Return the number of columns."""
        return self.right - self.left + 1

    @property
    def rows(self) -> int:
        """Return the number of rows."""
        return self.bottom - self.top + 1

    def contains(self, key: int) -> bool:
        """Return whether a hex is inside the bounds."""
        column, row = position(key)
        return self.left <= column <= self.right and self.top <= row <= self.bottom

    def nearest(self, column: int, row: int) -> int:
        """Return the key of the hex inside the bounds that is nearest to a column and row."""
        return hex_key(min(max(column, self.left), self.right), min(max(row, self.top), self.bottom))

    def every_key(self) -> list[int]:
        """Return the key of every hex inside the bounds, column by column."""
        rows = range(self.top, self.bottom + 1)
        return [hex_key(column, row) for column in range(self.left, self.right + 1) for row in rows]


# The steps to the six neighbours, clockwise from the top or upper right: unshifted, then shifted.
_FLAT = (
    (-1, COLUMN_STEP - 1, COLUMN_STEP, 1, -COLUMN_STEP, -COLUMN_STEP - 1),
    (-1, COLUMN_STEP, COLUMN_STEP + 1, 1, -COLUMN_STEP + 1, -COLUMN_STEP),
)
_POINTED = (
    (-1, COLUMN_STEP, 1, -COLUMN_STEP + 1, -COLUMN_STEP, -COLUMN_STEP - 1),
    (COLUMN_STEP - 1, COLUMN_STEP, COLUMN_STEP + 1, 1, -COLUMN_STEP, -1),
)


class Layout(Value, frozen=True):
    """How hexes interlock. Flat tops shift every second column down, pointed tops every second row right."""

    pointed: bool = False
    odd: bool = False  # the odd columns or rows are the shifted ones

    @property
    def low(self) -> str:
        """Return which columns or rows are shifted: "odd" or "even"."""
        return "odd" if self.odd else "even"

    def shifted(self, key: int) -> bool:
        """Return whether a hex is in a shifted column or row."""
        return (key if self.pointed else key // COLUMN_STEP) % 2 == self.odd

    def steps(self, key: int) -> tuple[int, ...]:
        """Return what to add to a key to get each of its six neighbours, clockwise."""
        return (_POINTED if self.pointed else _FLAT)[self.shifted(key)]

    def neighbours(self, key: int) -> list[int]:
        """Return the six neighbours' keys clockwise, whether or not the map has them."""
        return [key + step for step in self.steps(key)]

    @property
    def directions(self) -> tuple[str, ...]:
        """Return the compass point of each of a hex's `neighbours`."""
        return ("ne", "e", "se", "sw", "w", "nw") if self.pointed else ("n", "ne", "se", "s", "sw", "nw")

    def bearing(self, start: int, end: int) -> str:
        """Return the nearest of the eight compass points from one hex to another."""
        (x1, y1), (x2, y2) = self.centre(start), self.centre(end)
        return list(COMPASS)[round(degrees(atan2(x2 - x1, y1 - y2)) / 45) % 8]

    def centre(self, key: int) -> Point:
        """Return a hex's centre in hex widths, so that neighbours are 1 apart. Down is positive."""
        column, row = position(key)
        shift = self.shifted(key) / 2
        if self.pointed:
            return column + shift, row * PITCH
        return column * PITCH, row + shift

    def at(self, point: Point) -> int:
        """Return the hex that contains a point."""
        x, y = point
        column_width, row_height = (1, PITCH) if self.pointed else (PITCH, 1)
        near = hex_key(round(x / column_width), round(y / row_height))
        return min([near, *self.neighbours(near)], key=lambda key: dist(self.centre(key), point))

    def middle(self, keys: Iterable[int]) -> int:
        """Return the one of these hexes that is nearest to their centre, or 0 if there are none."""
        centres = {key: self.centre(key) for key in keys}
        if not centres:
            return 0
        x, y = (sum(axis) / len(centres) for axis in zip(*centres.values(), strict=True))
        return min(centres, key=lambda key: (centres[key][0] - x) ** 2 + (centres[key][1] - y) ** 2)

    def nearest(self, keys: Iterable[int], start: int) -> int:
        """Return the hex that is nearest to `start`, or 0 if there is none. With no start, the middle one."""
        if not start:
            return self.middle(keys)
        return min(keys, key=lambda key: self.distance(start, key), default=0)

    def distance(self, start: int, end: int) -> int:
        """Return the fewest steps between two hexes, ignoring terrain."""
        (x1, y1), (x2, y2) = self.centre(start), self.centre(end)
        across, along = abs(x2 - x1), abs(y2 - y1)
        if self.pointed:
            across, along = along, across
        lines = round(across / PITCH)
        return lines + max(0, round(along - lines / 2))

    def straight_line(self, start: int, end: int) -> tuple[Point, Point]:
        """Return the ends of the line between two hexes. One along an edge is nudged to the start's row."""
        nudge = -1e-6 if self.shifted(start) else 1e-6
        across, down = (3 * nudge, nudge) if self.pointed else (nudge, 3 * nudge)
        (x1, y1), (x2, y2) = self.centre(start), self.centre(end)
        return (x1 + across, y1 + down), (x2 + across, y2 + down)

    def line(self, start: int, end: int) -> list[int]:
        """Return the straightest chain of adjacent hexes, including both ends."""
        (x1, y1), (x2, y2) = self.straight_line(start, end)
        length = self.distance(start, end)
        parts = (step / length for step in range(1, length + 1))
        return [start, *(self.at((x1 + (x2 - x1) * t, y1 + (y2 - y1) * t)) for t in parts)]

    def within(self, key: int, reach: int) -> set[int]:
        """Return the hex and all that are at most `reach` steps from it."""
        found = {key}
        for _ in range(reach):
            found |= {near for each in found for near in self.neighbours(each)}
        return found
