"""The map. A change stores its record twice, so the hexes lie in small patches, apart from the map itself."""

from collections.abc import Hashable

from rules.base.record import Record, Value
from rules.hexes.labels import Labels
from rules.hexes.layout import Bounds, Layout


class Start(Value, frozen=True):
    """Where a party of the starter world stands until it is first placed."""

    party: int
    hex: int


class HexMap(Record, tag="map", frozen=True, kw_only=True):
    noun = "map"
    shared = ("labels",)

    edition: int  # rises when another map replaces this one, which voids every hex key kept elsewhere
    layout: Layout
    labels: Labels
    bounds: Bounds
    miles: int = 6
    used: bool = True  # the starter's map is not, until the GM does something with it
    starts: tuple[Start, ...] = ()
    source: str = ""  # the name of the file that it came from


class Patch(Record, tag="patch", frozen=True):
    """Eight columns of eight hexes. Each string has a character a hex: see rules/map/patches.py."""

    shared = ("going", "lands", "land_marks", "region_marks")

    corner: int  # the key of its first hex
    going: str  # terrain, road and river
    lands: tuple[str, ...] = ()
    land_marks: str = ""
    regions: tuple[int, ...] = ()
    region_marks: str = ""

    @property
    def key(self) -> Hashable:
        return self.corner


class Site(Record, tag="site", frozen=True):
    """What is written about one hex. Most hexes have none."""

    noun = "hex"

    hex: int
    name: str = ""
    secret: bool = False  # the name
    notes: str = ""
    hidden: tuple[str, ...] = ()  # any of land, road and river, where a file marked them as the GM's alone
    brought: int = 0  # a checksum of the notes as last imported, which tells them from the GM's own

    @property
    def shared_now(self) -> tuple[str, ...]:
        return ("hidden",) if self.secret else ("name", "hidden")

    @property
    def key(self) -> Hashable:
        return self.hex
