"""The map page: the land on the left, and the hex under the cursor on the right."""

from collections.abc import Sequence
from contextlib import suppress

from rules.base.record import Named
from rules.base.refusal import Refusal
from rules.hexes.lands import Scenery
from rules.map.atlas import Spot
from rules.play.map_marks import marked_picture
from rules.records.map import HexMap
from rules.records.world import Party, Region
from rules.state.active_group import playing_group
from tui.features.map.brush import Brush, brush_form
from tui.features.map.forms import ask_for_party, find_form, shade_form
from tui.features.map.panel import (
    hex_lines,
    legend_lines,
    legend_strip,
    no_map_lines,
    shade_entries,
)
from tui.features.map.party_view import PartyView, party_find_form, party_hex_lines
from tui.features.map.scene import Scene
from tui.features.map.shading import Shaded, Shading
from tui.features.map.walking import Walker
from tui.kit.dialogs import Hints, Reader
from tui.shell.pages import Page, Section
from tui.shell.state import UiState
from tui.text.hexes.legend import SIGNS, commonest_lands, in_columns, sign_entries
from tui.text.hexes.view import DIRECTION_KEYS, MapView
from tui.text.lines import Line, OnClick, Span, clipped, muted, spans, title, wrapped

_ROOMY = 110  # from this width, the whole legend stands beside the map
_ABOUT_ROWS = 5  # that a long legend leaves for the hex under the cursor
_ACTIONS = "paint shade hunt travel step raid note party-map place edit search"
_PARTY_ACTIONS = "step travel reveal search"
_MOVING = [
    ("←↑↓→", "move the cursor, as does a click"),
    ("home pgup", "north-west and north-east; so do [ and ]"),
    ("end pgdn", "south-west and south-east; so do ; and '"),
    ("shift+←", "pan, with any arrow"),
    ("+ -", "zoom in and out, as does the wheel"),
]
_BUTTONS = {"←": "shift+left", "↑": "shift+up", "↓": "shift+down", "→": "shift+right", "-": "-", "+": "+"}


class MapPage(Page):
    name = "Map"
    section = Section.REGIONS
    sheet_kind = "map"
    stays_for_past = True

    def __init__(self, ui: UiState) -> None:
        self.ui = ui
        self._scene: Scene | None = None
        self._view: MapView | None = None
        self._which: object = None  # the map that the view is of
        self._has_party = False  # with no party to look at, a small map is first shown whole
        self._fitted_to: int | None = None  # the width of the window when the zoom was chosen
        self._brush: Brush | None = None
        self._walker: Walker | None = None
        self._shading: Shading | None = None
        self._as_party: PartyView | None = None
        self._legend: tuple[object, Sequence[Line]] = (None, [])

    @property
    def _has_map(self) -> bool:
        return self.ui.world.get(HexMap) is not None

    @property
    def hints(self) -> str:  # type: ignore[override]
        if not self._has_map:
            return "add import"
        return _PARTY_ACTIONS if self._as_party else _ACTIONS

    @property
    def add_action(self) -> str:  # type: ignore[override]
        return "" if self._has_map else "new-map"

    def _scene_and_view(self) -> tuple[Scene, MapView]:
        """Return the scene and its view, building them if needed. Refuses if there is no map."""
        if self._scene is None or self._view is None:
            self._scene = scene = Scene(
                self.ui.world, self._as_party.picture if self._as_party else marked_picture
            )
            which = scene.atlas.map.edition, scene.atlas.map.labels
            if self._view is None or which != self._which:
                first = scene.picture.markers[0].hex if scene.picture.markers else 0
                self._view, self._which, self._brush = MapView(scene.picture, first), which, None
                self._has_party, self._fitted_to = bool(first), None
            self._view.show(self._brush.over(scene.picture) if self._brush else scene.picture)
        return self._scene, self._view

    def reload(self) -> None:
        self._scene = None
        if self._as_party:
            self._as_party.reload()
        if self.ui.past_view or not self._has_map:
            self._brush = self._walker = None
        walker, self._walker = self._walker, None
        party = self.ui.world.get(Party, walker.party) if walker else None
        if walker and party and not party.retired and self._view:
            with suppress(Refusal):  # it has left the map
                self._walker = Walker(self.ui, party.id)
                self._view.cursor = self._walker.outlook.hex

    def choose_walker(self, name: str) -> None:
        """Begin moving a party. Ask first if none is named, or if it is not one that is playing."""

        def take(party: Party) -> None:
            walker = Walker(self.ui, party.id)
            self.leave()
            if self._as_party:
                self._show_as(party)
            self._walker, view.cursor = walker, walker.outlook.hex
            self.ui.say(walker.instructions)

        view, chosen = self._scene_and_view()[1], self.ui.world.find(Party, name)
        watching = self._as_party.party if self._as_party else None
        if chosen and (chosen == watching or chosen.id in playing_group(self.ui.world).parties):
            take(chosen)
        else:
            ask_for_party(self.ui, "Step by step", name, take)

    def leave(self) -> None:
        self._walker = None
        brush, self._brush = self._brush, None
        if brush:
            brush.lift()

    @property
    def subject(self) -> Spot | None:
        return Spot(self._scene_and_view()[1].cursor) if self._has_map else None

    def named_at_cursor(self, kind: type[Named]) -> Named | None:
        if not self._has_map:
            return None
        scene, view = self._scene_and_view()
        if kind is Party and self._walker:
            return self.ui.world.get(Party, self._walker.party)
        if kind is Party and self._as_party:
            return self._as_party.party
        if kind is Party:
            names = [
                x.text for x in scene.picture.markers if x.kind in ("party", "rival") and x.hex == view.cursor
            ]
            return self.ui.world.find(Party, names[0]) if names else None
        return scene.atlas.region_of(view.cursor) if kind is Region else None

    @property
    def for_players(self) -> bool:
        return self._as_party is not None

    @property
    def players_heading(self) -> tuple[str, str]:
        if not (self._as_party and self._as_party.party and self._has_map):
            return "", ""
        self._scene_and_view()  # which finds the date
        return self._as_party.party.name, self._as_party.date

    def _show_as(self, party: Party | None) -> None:
        """Switch to a party's map, or with None to the GM's."""
        self._as_party = PartyView(self.ui, party) if party else None
        self._scene = None

    def choose_party(self) -> None:
        def take(party: Party) -> None:
            self.leave()
            self._shading = None
            self._show_as(party)
            scene, view = self._scene_and_view()
            if scene.picture.markers:
                view.go_to(scene.picture.markers[0].hex)

        self._scene_and_view()
        ask_for_party(self.ui, "See the map as a party does", None, take)

    def choose_brush(self) -> None:
        def take(brush: Brush) -> None:
            self._show_as(None)
            if self._brush and brush.paints_areas:
                brush.reach = self._brush.reach
            self._brush, self._walker = brush, None
            self.ui.say("Space puts the pen down, arrows paint, and Space lifts it. * fills an area.")

        brush_form(self.ui, self._scene_and_view()[0].atlas, take)

    def choose_shading(self) -> None:
        def take(shading: Shading | None) -> None:
            self._show_as(None)
            self._shading = shading

        self._scene_and_view()
        shade_form(self.ui, take)

    def legend(self, width: int) -> list[Line]:
        if not self._has_map:
            return []
        (scene, view), screen = self._scene_and_view(), self.ui.host.capabilities()
        lines = legend_lines(Scenery, sign_entries(SIGNS, screen, view.is_outlined), screen, width)
        if shaded := self._shaded(scene):
            lines += ["", title(shaded.title), *in_columns(shade_entries(shaded, screen), width)]
        cost = "A hex costs its width (+5 with a river) × its multiplier; by road, its width"
        return [*lines, muted(cost), ""]

    def show_hex(self, key: int) -> None:
        """Move the cursor to a hex, on the GM's own map."""
        self._show_as(None)
        self._scene_and_view()[1].go_to(key)

    def search(self) -> bool:
        scene, view = self._scene_and_view()
        if self._as_party:
            party_find_form(self.ui, scene.atlas, scene.picture, view.go_to)
        else:
            find_form(self.ui, scene.atlas, view.go_to)
        return True

    def open(self) -> bool:
        """On a party's map, describe the hex as they know it, since its own page is the GM's."""
        if self._as_party and self._has_map:
            view = self._scene_and_view()[1]
            self.ui.open(Reader(self.ui, "Hex", party_hex_lines(view.picture, view.cursor)))
        return self.for_players

    def _paint_from(self, start: int) -> None:
        if self._brush and self._brush.down:
            scene, view = self._scene_and_view()
            self._brush.lay(start, view.cursor)
            view.show(self._brush.over(scene.picture))

    def _back_out(self) -> bool:
        """End the tool, the party's view or the shading, in that order. Return whether there was one."""
        if self._brush or self._walker:
            self.leave()
        elif self.ui.past_view or not (self._as_party or self._shading):
            return False
        else:
            self._shading = None
            self._show_as(None)
        return True

    def press(self, key: str) -> bool:
        if key == "escape":
            return self._back_out()
        if not self._has_map:
            return False
        view = self._scene_and_view()[1]
        start = view.cursor
        if self._walker and key in DIRECTION_KEYS:
            self._walker.step(DIRECTION_KEYS[key])
        elif view.press(key) or (self._brush and self._brush.press(key, start)):
            self._paint_from(start)
        elif key in ("<", ">") and self.ui.past_view:
            self.ui.step_view(1 if key == ">" else -1)
        else:
            return False
        return True

    def click(self, x: int, y: int) -> None:
        """Move the cursor to a hex. A second click opens it, or lowers or lifts the pen."""
        if not self._has_map:
            return
        view = self._scene_and_view()[1]
        start, key = view.cursor, view.key_at(x, y)
        if key == start:
            self.ui.press(" " if self._brush else self.ui.actions.key("details"))
        elif key:
            view.cursor = key
            self._paint_from(start)

    def wheel(self, way: str) -> None:
        if self._has_map:
            self._scene_and_view()[1].zoom_by(-1 if way == "up" else 1)

    @property
    def typing(self) -> bool:
        return self._brush is not None

    def own_hints(self) -> Hints:
        if self._brush:
            return self._brush.hints()
        if self._walker:
            return self._walker.hints()
        if self._as_party and not self.ui.past_view:
            return [("esc", "your map")]
        if self.ui.past_view:
            return [("< >", "day")] if self._has_map else []
        return [("esc", "unshade")] if self._shading else []

    def other_keys(self) -> Hints:
        if not self._has_map:
            return []
        return [*_MOVING, (self.ui.actions.key("retire"), "stop the journey that passes here")]

    def corner(self) -> list[str | Span]:
        if not self._has_map:
            return []
        buttons = [Span(f" {sign}", "key", OnClick(self.ui.press, key)) for sign, key in _BUTTONS.items()]
        return [muted("pan"), *buttons[:4], muted("  zoom"), *buttons[4:]]

    def _shaded(self, scene: Scene) -> Shaded | None:
        painting_regions = self._brush and self._brush.paint.region is not None
        shading = Shading() if painting_regions else self._shading
        return None if shading is None else scene.shaded(shading, self.ui.host.capabilities())

    def _legend_for(self, view: MapView, shaded: Shaded | None, width: int, roomy: bool) -> Sequence[Line]:
        if self._legend[0] != (wanted := (view.drawing, shaded, width)):
            screen, tiles = self.ui.host.capabilities(), view.drawing.tiles.values()
            signs = sign_entries(view.signs(screen), screen, view.is_outlined)
            if not roomy:
                entries = shade_entries(shaded, screen) if shaded else commonest_lands(tiles, screen) + signs
                lines = [legend_strip(entries, width, self.ui.actions.key("help"))]
            elif shaded:
                entries = shade_entries(shaded, screen, (tile.region for tile in tiles))
                lines = [title(shaded.title), *in_columns(entries, width)[:16]]
            else:
                lines = legend_lines((tile.scenery for tile in tiles), signs, screen, width)
            self._legend = wanted, lines
        return self._legend[1]

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if not self._has_map:
            return wrapped(no_map_lines(*map(self.ui.actions.key, ("add", "import"))), width)
        (scene, view), roomy = self._scene_and_view(), width >= _ROOMY
        shaded, side = self._shaded(scene), 38 if roomy else 32 if self._walker else 23
        view.shades = shaded.shades if shaded else None
        view.named = self._brush is None
        rows = height if roomy else height - 1
        if self._fitted_to is None or (self._fitted_to != width and not view.zoomed):
            self._fitted_to = width
            view.fill(width - side - 2, rows, shrink=not self._has_party)
        land = view.lines(width - side - 2, rows, self.ui.host.capabilities())
        legend = self._legend_for(view, shaded, side if roomy else width, roomy)
        about = self._brush.lines() if self._brush else []
        if shaded and not roomy and not self._brush:
            about += [Span(shaded.title, "key"), ""]
        if self._walker:
            about += self._walker.lines(with_key=not self._as_party)
        elif self._as_party:
            about += party_hex_lines(scene.picture, view.cursor)
        else:
            about += hex_lines(scene.atlas, scene.picture, view.cursor, scene.notes, side, rows)
        foot: list[Line] = []
        if roomy and not self._walker:
            more = f"… {self.ui.actions.key('help')} shows all"
            foot = ["", *clipped(legend, min(len(legend), rows - _ABOUT_ROWS - 1), more)]
        room = rows - len(foot)
        panel = [*clipped(wrapped(about[: room + 1], side), room, "… Enter shows all"), *foot]
        lines: list[Line] = [
            [*left, Span("  "), *spans(right)] for left, right in zip(land, panel, strict=True)
        ]
        return lines if roomy else [*lines, *legend]
