"""What the UI has for the map."""

from collections.abc import Callable

from rules.map.atlas import Atlas, Spot
from rules.play.map_marks import marked_picture
from rules.state.campaign import Campaign
from rules.state.turn import Past
from tui.features.map.forms import grow_form, hex_form, map_form, new_map_form
from tui.features.map.page import MapPage
from tui.features.map.panel import hex_lines
from tui.shell.actions import Action, Group
from tui.shell.feature import Feature, Kind
from tui.shell.state import UiState
from tui.text.lines import Line
from tui.text.phrases import history_lines


def _on_the_page(act: Callable[[MapPage], None]) -> Callable[[UiState], None]:
    def run(ui: UiState) -> None:
        page = ui.page if isinstance(ui.page, MapPage) else ui.pages.show(MapPage.name)
        assert isinstance(page, MapPage)
        act(page)

    return run


def _import(ui: UiState) -> None:
    from tui.features.map.file_forms import import_form  # the readers are not needed for the first frame

    import_form(ui)


def _export(ui: UiState) -> None:
    from tui.features.map.file_forms import export_form

    export_form(ui, ui.page.seen_by if isinstance(ui.page, MapPage) else "")


def _describe(campaign: Campaign, spot: Spot, past: Past | None) -> list[Line]:
    atlas = Atlas(campaign)
    lines = hex_lines(atlas, marked_picture(atlas, past) if past else atlas.picture(), spot.hex)
    region = atlas.region_of(spot.hex)
    return [*lines, *history_lines(campaign, past, region)] if region else lines


_PAINT, _SHADE = _on_the_page(MapPage.choose_brush), _on_the_page(MapPage.choose_shading)
_LEGEND = _on_the_page(MapPage.show_legend)
_AS_PARTY = _on_the_page(MapPage.choose_party)

FEATURE = Feature(
    actions=[
        Action(Group.MAP, 10, "paint", "H", "paint", "Paint hexes: land, regions, roads and rivers", _PAINT),
        Action(
            Group.MAP,
            20,
            "shade",
            "s",
            "shade",
            "Shade the map by region, numbers or days",
            _SHADE,
            looks=True,
        ),
        Action(Group.MAP, 25, "party-map", "S", "as party", "See the map as a party does", _AS_PARTY),
        Action(Group.MAP, 30, "legend", "Y", "legend", "Legend of the map", _LEGEND, looks=True),
        Action(Group.MAP, 40, "grow", "", "", "Grow regions from the map's land", grow_form),
        Action(Group.MAP, 50, "new-map", "", "", "New map", new_map_form),
        Action(Group.MAP, 60, "edit-map", "", "", "Change the map's scale or layout", map_form),
        Action(Group.MAP, 70, "import-map", "", "", "Import a map", _import),
        Action(Group.MAP, 80, "export-map", "", "", "Export the map", _export, looks=True),
    ],
    pages=[MapPage],
    kinds=[Kind(Spot, _describe, hex_form, offers=lambda _: "hunt raid note", heading="Hex")],
)
