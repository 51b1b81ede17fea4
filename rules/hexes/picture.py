"""The data that a map is drawn from. The code that builds a `Picture` decides what may be shown."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from rules.hexes.labels import Labels
from rules.hexes.lands import Ground, Scenery, scenery
from rules.hexes.layout import Bounds, Layout


class Tile(NamedTuple):
    """One hex as it is drawn."""

    ground: Ground
    land: str = ""
    region: str = ""  # its name
    road: bool = False
    river: bool = False
    name: str = ""
    secret: bool = False  # on the GM's own map, the name is marked as one that players do not know
    visited: bool = False  # on the map of a party, they have entered it, and not only seen it

    @property
    def scenery(self) -> Scenery:
        """Return how the hex's land is drawn."""
        return scenery(self.ground, self.land)


class Marker(NamedTuple):
    hex: int
    kind: Literal["party", "rival", "raid", "scheduled", "lair"]
    text: str
    number: int = 0  # chooses the colour of a party


class Trail(NamedTuple):
    """A party's route, from where it stands to where it is going."""

    hexes: Sequence[int]
    text: str = ""


class Picture(NamedTuple):
    layout: Layout
    labels: Labels
    bounds: Bounds
    miles: int
    tiles: Mapping[int, Tile]  # by key. A hex that is left out is drawn as nothing
    markers: Sequence[Marker] = ()
    trails: Sequence[Trail] = ()
    title: str = ""
