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
    dated_edits = True

    edition: int  # rises when the map is replaced. Hex keys saved with an older edition are ignored
    layout: Layout
    labels: Labels
    bounds: Bounds
    miles: int = 6
    used: bool = True  # the starter's map is not, until the GM does something with it
    starts: tuple[Start, ...] = ()
    since: int = 0  # the day on which it replaced a map that was in use
    source: str = ""  # the name of the file that it came from

    def claims(self) -> dict[str, object]:
        return {"hexes": (self.edition, self.labels)}


class Site(Record, tag="site", frozen=True):
    """What is written about one hex. Most hexes have none."""

    noun = "hex"
    dated_edits = True

    hex: int
    name: str = ""
    secret: bool = False  # the name
    notes: str = ""
    text: str = ""  # for players who know the place. It is secret if the name is
    hidden: tuple[str, ...] = ()  # any of land, road and river, where a file marked them as the GM's alone
    brought: int = 0  # a checksum of the notes as last imported, to detect the GM's changes

    @property
    def blank(self) -> "Site":
        return Site(self.hex)

    @property
    def key(self) -> Hashable:
        return self.hex
