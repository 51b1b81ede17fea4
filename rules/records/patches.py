"""Hexes packed into patches, and out again."""

from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache
from string import ascii_letters, digits
from typing import Any, NamedTuple, TypeVar

from rules.base.record import Record
from rules.hexes.lands import Ground
from rules.hexes.layout import COLUMN_STEP

T = TypeVar("T")

_SIDE = 8
_OFFSETS = [column * COLUMN_STEP + row for column in range(_SIDE) for row in range(_SIDE)]
_ABSENT = "."
_MARKS = f"{_ABSENT}{digits}{ascii_letters}+-"  # no value, then each place in the patch's own list

# For each terrain: bare, with a river, with a road, and with both. These letters are the save format.
_LETTERS = {
    Ground.CLEAR: "abcd",
    Ground.ROUGH: "efgh",
    Ground.HEAVY: "ijkl",
    Ground.MOUNTAINOUS: "mnop",
    Ground.EXTREME: "qrst",
    Ground.WATER: "uvwx",
}
_GOING = {
    letter: (ground, place >= 2, place % 2 == 1)
    for ground, letters in _LETTERS.items()
    for place, letter in enumerate(letters)
}


class Hex(NamedTuple):
    ground: Ground = Ground.CLEAR
    road: bool = False
    river: bool = False
    land: str = ""
    region: int = 0


class Patch(Record, tag="patch", frozen=True):
    """Eight columns of eight hexes. Each string has a character for each hex."""

    dated_edits = True

    corner: int  # the key of its first hex
    going: str  # terrain, road and river
    lands: tuple[str, ...] = ()
    land_marks: str = ""
    regions: tuple[int, ...] = ()
    region_marks: str = ""

    @property
    def key(self) -> Hashable:
        return self.corner

    @property
    def blank(self) -> "Patch":
        return Patch(self.corner, _ABSENT * len(_OFFSETS))

    @property
    def extent(self) -> list[bool]:
        """Return, for each of its places, whether the map has a hex there."""
        return [mark != _ABSENT for mark in self.going]

    def with_edit(self, before: "Patch", after: "Patch") -> "Patch":
        """Apply an edit hex by hex, changing only the parts that differ."""
        if self == before:
            return after
        hexes, old, new = dict(unpack(self)), unpack(before), unpack(after)
        for key in old.keys() - new.keys():
            hexes.pop(key, None)
        for key, cell in new.items():
            if cell == old.get(key):
                continue
            if key in old and key in hexes:
                parts: list[Any] = [
                    kept if was == now else now
                    for kept, was, now in zip(hexes[key], old[key], cell, strict=True)
                ]
                cell = Hex(*parts)
            hexes[key] = cell
        return pack(self.corner, hexes)


def corner_of(key: int) -> int:
    """Return the key of the first hex of the patch that a hex is in."""
    return key & ~_OFFSETS[-1]


def _marked(values: Iterable[T | None]) -> tuple[tuple[T, ...], str]:
    listed = list(values)
    kinds = tuple(dict.fromkeys(value for value in listed if value))
    marks: dict[T | None, str] = dict(zip(kinds, _MARKS[1:], strict=False))
    return kinds, "".join(marks.get(value, _ABSENT) for value in listed) if kinds else ""


def pack(corner: int, hexes: Mapping[int, Hex | None]) -> Patch:
    """Return the patch at a corner, with these hexes."""
    cells = [hexes.get(corner + offset) for offset in _OFFSETS]
    going = "".join(_LETTERS[cell.ground][2 * cell.road + cell.river] if cell else _ABSENT for cell in cells)
    lands, land_marks = _marked(cell.land if cell else None for cell in cells)
    regions, region_marks = _marked(cell.region if cell else None for cell in cells)
    return Patch(corner, going, lands, land_marks, regions, region_marks)


@lru_cache(maxsize=2048)
def unpack(patch: Patch) -> Mapping[int, Hex]:
    """Return a patch's hexes by key."""
    lands = dict(zip(_MARKS, ("", *patch.lands), strict=False))
    regions = dict(zip(_MARKS, (0, *patch.regions), strict=False))
    none = _ABSENT * len(_OFFSETS)
    cells = list(zip(patch.going, patch.land_marks or none, patch.region_marks or none, strict=True))
    # Most hexes of a patch are alike, so each kind is made once.
    kinds = {
        (going, land, region): Hex(*_GOING[going], lands[land], regions[region])
        for going, land, region in set(cells)
        if going != _ABSENT
    }
    places = zip(_OFFSETS, cells, strict=True)
    return {patch.corner + offset: kinds[cell] for offset, cell in places if cell in kinds}


def hexes_in(patches: Iterable[Patch], region: int) -> list[int]:
    """Return the keys of a region's hexes, in order."""
    unpacked = (unpack(patch) for patch in patches if region in patch.regions)
    return sorted(key for hexes in unpacked for key, cell in hexes.items() if cell.region == region)
