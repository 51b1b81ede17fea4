"""Painting on the map page. A stroke stays here until the pen is lifted, and is then saved as one action."""

from collections import ChainMap
from collections.abc import Callable, MutableMapping
from typing import cast

from rules.base.text import plural
from rules.hexes.lands import Ground, guess_ground
from rules.hexes.picture import Picture, Tile
from rules.map.atlas import Atlas
from rules.map.painting import Paint, connected_area, hex_painter, paint_hexes
from rules.records.patches import Hex
from rules.records.world import Region
from rules.state.turn import Turn
from rules.world.regions import RegionRequest, add_region
from tui.features.map.forms import grow_form
from tui.features.regions.forms import terrain_field
from tui.kit.dialogs import Hints
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.pickers import biomes, unused_name
from tui.shell.state import UiState
from tui.text.lines import Line, Span, muted, title

_NEW_REGION = "a new region…"
_GROW = "regions grown from the land…"
_LANDS = (
    "plains, hills, forest, marsh, desert, forested hills, swamp, dunes, mountains, snowy mountains, water"
)
_PAINTS = {
    "road": Paint(road=True),
    "river": Paint(river=True),
    **{land: Paint(terrain=land) for land in _LANDS.split(", ")},
}
_ERASERS = {"no road": Paint(road=False), "no river": Paint(river=False), "no region": Paint(region="")}
_BIOMES = ("plains", "forest", "hills", "marsh", "swamp", "desert", "jungle", "mountains")
_WIDEST = 2  # hexes round the cursor


class Brush:
    def __init__(self, ui: UiState, name: str, paint: Paint) -> None:
        self.ui, self.name, self.paint = ui, name, paint
        self.reach = 0
        self.down = False
        self._stroke: dict[int, Tile] = {}

    def lay(self, start: int, end: int) -> None:
        """Add the line from one hex to another to the stroke."""
        atlas = Atlas(self.ui.world)
        painted, layout = hex_painter(atlas, self.paint), atlas.layout
        for key in {near for each in layout.line(start, end) for near in layout.within(each, self.reach)}:
            cell = atlas.get(key)
            fills_gap = key == end and self.paint.terrain is not None
            if cell or fills_gap:
                self._stroke[key] = atlas.tile_of(key, painted(cell or Hex()))

    def over(self, picture: Picture) -> Picture:
        """Return the picture as it will be once the stroke is saved."""
        under = cast("MutableMapping[int, Tile]", picture.tiles)  # a ChainMap never writes to it
        return picture._replace(tiles=ChainMap(self._stroke, under)) if self._stroke else picture

    def lift(self) -> None:
        stroke, self._stroke, self.down = self._stroke, {}, False
        if stroke:
            self.ui.changed()  # the stroke leaves the screen even if it is refused
            self.ui.do(paint_hexes, list(stroke), self.paint)

    def press(self, key: str, cursor: int) -> bool:
        """Handle a key that did not move the cursor. Any that is not the brush's own lifts the pen."""
        if key in (" ", "enter") and not self.down:
            self.down = True
        elif key in ("<", ">"):
            self.reach = (self.reach + (1 if key == ">" else -1)) % (_WIDEST + 1)
        else:
            self.lift()
            if key == "*":
                atlas = Atlas(self.ui.world)
                self.ui.do(
                    paint_hexes, connected_area(atlas, cursor) if atlas.get(cursor) else [cursor], self.paint
                )
        return key in (" ", "enter", "<", ">", "*")

    @property
    def paints_areas(self) -> bool:
        """Whether it paints land or regions, rather than a road or a river."""
        return self.paint.road is None and self.paint.river is None

    def hints(self) -> Hints:
        pen = (
            [("←↑↓→", "paint"), ("space", "lift")] if self.down else [("←↑↓→", "move"), ("space", "pen down")]
        )
        brush = self.ui.actions.key("paint"), "brush"
        return [*pen, ("*", "fill"), (">", "wider"), brush, *self.ui.actions.hints(["undo"]), ("esc", "done")]

    def lines(self) -> list[Line]:
        if self.down:
            pen: Line = [Span(" PEN DOWN ", "caret"), f" {plural(len(self._stroke), 'hex', 'hexes')}"]
        else:
            pen = muted("Pen up")
        return [title(f"Painting {self.name}"), pen, muted(f"{2 * self.reach + 1} wide"), ""]


def _region_paint(region: Region, land_too: bool) -> Paint:
    if land_too:
        return Paint(terrain=region.terrain, land=region.biome, region=region.name)
    return Paint(region=region.name)


def _terrain_of(biome: str) -> Ground:
    ground = guess_ground(biome)
    return Ground.CLEAR if ground in (None, Ground.WATER) else ground


def _new_region_form(ui: UiState, land_too: bool, take: Callable[[Brush], object]) -> None:
    def add(turn: Turn, v: Values) -> Region:
        terrain = v.maybe("terrain") or _terrain_of(v["biome"])
        return add_region(turn, RegionRequest(name=v["name"], biome=v["biome"], terrain=terrain))

    def submit(v: Values) -> None:
        region = ui.do(add, v).value
        take(Brush(ui, region.name, _region_paint(region, land_too)))

    usual = list(dict.fromkeys([*biomes(ui), *_BIOMES]))
    fields = [
        Field("name", "Name", check=unused_name(ui, Region, None)),
        Field(
            "biome",
            "Biome",
            "",
            "open",
            usual,
            "Such as forest. It names the region's encounter table.",
            new="biome",
        ),
        terrain_field(blank="as the biome suggests"),
    ]
    ui.ask(Form("A new region", fields, submit, "Paint it"))


def brush_form(ui: UiState, atlas: Atlas, take: Callable[[Brush], object]) -> None:
    """Ask what to paint, and pass the brush to `take`."""
    regions = {f"region {name}": name for name in ui.names(Region)}
    paints = _PAINTS | _ERASERS

    def submit(v: Values) -> None:
        choice = v["paint"].strip()
        if choice == _NEW_REGION:
            _new_region_form(ui, v.checked("land"), take)
        elif choice == _GROW:
            grow_form(ui)
        elif choice in regions:
            region = ui.world.named(Region, regions[choice])
            take(Brush(ui, region.name, _region_paint(region, v.checked("land"))))
        else:
            paint = paints.get(choice, Paint(terrain=choice))
            hex_painter(atlas, paint)  # refuses a word that is no land
            take(Brush(ui, choice, paint))

    fields = [
        Field(
            "paint",
            "Paint",
            kind="pick",
            choices=[_NEW_REGION, *_PAINTS, *regions, _GROW, *_ERASERS],
            hint="Type a few letters, or a land of your own such as jungle.",
            lenient=True,
        ),
        checkbox(
            "land",
            "Land too",
            "Painting a region also lays its terrain.",
            not atlas.map.source and not atlas.map.starts,
        ),
    ]
    ui.ask(Form("Choose a brush", fields, submit, "Paint", choice_rows=12))
