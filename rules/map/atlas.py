"""Reading the campaign's map. Only the patches that are asked for are unpacked."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from rules.base.refusal import Missing, Refusal
from rules.base.text import closest_names, first_few, one_line, without_asides
from rules.hexes.land_text import SECRET_MARK, without_places
from rules.hexes.picture import Picture, Tile
from rules.records.map import HexMap, Site
from rules.records.patches import Hex, Patch, corner_of, hexes_in, unpack
from rules.records.travel import Place
from rules.records.world import Region
from rules.state.campaign import World

NO_MAP = "The campaign has no map. Make one with “map new 20x15”, or bring yours with “import map FILE”."


class Spot(NamedTuple):
    """A hex, as the thing under a cursor."""

    hex: int


class Atlas:
    """The map as it stands in one campaign. Make a new one after changing it."""

    def __init__(self, world: World) -> None:
        record = world.get(HexMap)
        if record is None:
            raise Missing(NO_MAP, "map")
        self.world = world
        self.map = record
        self.layout = record.layout
        self._patches: dict[int, Mapping[int, Hex]] = {}

    def patch(self, corner: int) -> Mapping[int, Hex]:
        """Return the hexes of the patch at a corner, by key."""
        if corner not in self._patches:
            patch = self.world.get(Patch, corner)
            self._patches[corner] = unpack(patch) if patch else {}
        return self._patches[corner]

    def get(self, key: int) -> Hex | None:
        return self.patch(corner_of(key)).get(key)

    @cached_property
    def hexes(self) -> dict[int, Hex]:
        """Return every hex, in no set order."""
        whole: dict[int, Hex] = {}
        for patch in self.world.all(Patch):
            whole.update(unpack(patch))
        return whole

    def site(self, key: int) -> Site:
        return self.world.get(Site, key) or Site(key)

    def label(self, key: int) -> str:
        return self.map.labels.of(key)

    def labelled(self, text: str) -> int | None:
        key = self.map.labels.read(text)
        return key if key is not None and self.get(key) else None

    def lookup(self, text: str) -> int | None:
        """Return the hex with that label, or else the only one with that name."""
        if key := self.labelled(text):
            return key
        named = self.sites_named(text)
        return named[0] if len(named) == 1 else None

    def sites_named(self, text: str) -> list[int]:
        """Return the hexes whose name matches the text."""
        sites = [site for site in self.world.all(Site) if site.name]
        names = closest_names(text, {site.name for site in sites})
        return sorted(site.hex for site in sites if site.name in names)

    def find(self, text: str) -> int:
        """Return the hex with this label or name, or refuse."""
        if key := self.lookup(text):
            return key
        if named := self.sites_named(text):
            raise Refusal(
                f"Several hexes have that name. Give the label of one: {first_few(map(self.label, named))}."
            )
        raise Refusal(
            f"There is no hex “{one_line(text[:40])}”. Give a label from {self.extent}.", value=text
        )

    def find_within(self, region: Region, text: str) -> int:
        """Return the hex with this label or name, or refuse if it is painted as another region."""
        key = self.find(text)
        if (painted := self.region_of(key)) and painted.id != region.id:
            raise Refusal(
                f"Hex {self.label(key)} is in {painted.name}, not {region.name}. Give a hex of that region.",
                field="at",
            )
        return key

    @property
    def extent(self) -> str:
        return f"{self.label(min(self.hexes))} to {self.label(max(self.hexes))}"

    def region_of(self, key: int) -> Region | None:
        """Return a hex's region, or None if it has none or that is retired."""
        cell = self.get(key)
        region = self.world.get(Region, cell.region) if cell else None
        return None if region is None or region.retired else region

    def hexes_of(self, region: int) -> list[int]:
        return hexes_in(self.world.all(Patch), region)

    def has_place(self, place: Place) -> bool:
        """Tell whether a place is a hex, or a region that is painted on the map."""
        return bool(place.hex or (place.region and self.hexes_of(place.region)))

    def middle_of(self, region: int) -> int:
        """Return the region's hex that is nearest to its middle, or 0 if it has none."""
        return self.layout.middle(self.hexes_of(region))

    def tile(self, key: int) -> Tile | None:
        """Return the hex as the GM sees it."""
        cell = self.get(key)
        return self.tile_of(key, cell) if cell else None

    def tile_of(self, key: int, cell: Hex) -> Tile:
        region = self.world.get(Region, cell.region)
        name = region.name if region and not region.retired else ""
        tile = Tile(cell.ground, cell.land, name, cell.road, cell.river)
        site = self.world.get(Site, key)
        return tile._replace(name=site.name, secret=site.secret) if site else tile

    def public_tile(self, key: int, found: bool = False) -> Tile | None:
        """Return a hex as players who have seen it know it. `found` says that they know its secret name."""
        tile, site = self.tile(key), self.site(key)
        if tile is None:
            return None
        is_unknown = site.secret and not found
        land = "" if "land" in site.hidden else tile.land.partition(SECRET_MARK)[0].strip()
        return tile._replace(
            land=without_places(land) if is_unknown else land,
            road=tile.road and "road" not in site.hidden,
            river=tile.river and "river" not in site.hidden,
            name="" if is_unknown else site.name,
            secret=False,
        )

    def players_text(self, key: int, found: bool) -> str:
        site = self.site(key)
        return "" if site.secret and not found else without_asides(site.text)

    def picture(self) -> Picture:
        """Return the GM's picture of the land, with its secrets but no markers."""
        record = self.map
        return Picture(
            record.layout, record.labels, record.bounds, record.miles, _Tiles(self), title=self.world.name
        )


class _Tiles(Mapping[int, Tile]):
    """Made as they are asked for, since a screen shows few of them."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._made: dict[int, Tile | None] = {}

    def __getitem__(self, key: int) -> Tile:
        if key not in self._made:
            self._made[key] = self._atlas.tile(key)
        tile = self._made[key]
        if tile is None:
            raise KeyError(key)
        return tile

    def __iter__(self) -> Iterator[int]:
        return iter(self._atlas.hexes)

    def __len__(self) -> int:
        return len(self._atlas.hexes)
