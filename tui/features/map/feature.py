"""The UI's actions and pages for the map."""

from collections.abc import Callable

from rules.base.refusal import Refusal
from rules.map.atlas import Atlas, Spot
from rules.play.map_marks import marked_picture
from rules.records.travel import Journey
from rules.records.world import Note, Party
from rules.state.campaign import World
from rules.state.turn import Past
from rules.travel.journeys import stop_journey
from rules.world.places import map_in_use
from tui.features.map.forms import hex_form, set_up_map
from tui.features.map.page import MapPage
from tui.features.map.panel import hex_lines
from tui.shell.actions import Action
from tui.shell.feature import Feature, Kind
from tui.shell.form_defaults import chosen_party_name
from tui.shell.state import UiState
from tui.text.lines import Line
from tui.text.notes import pinned_lines
from tui.text.phrases import history_lines


def _on_the_page(act: Callable[[MapPage], None]) -> Callable[[UiState], None]:
    def run(ui: UiState) -> None:
        page = ui.page if isinstance(ui.page, MapPage) else ui.pages.show(MapPage.name)
        assert isinstance(page, MapPage)
        act(page)

    return run


def _step(ui: UiState) -> None:
    name = chosen_party_name(ui)  # before the map is shown, whose own cursor may be on another party
    _on_the_page(lambda page: page.choose_walker(name))(ui)


def _describe(world: World, spot: Spot, past: Past | None) -> list[Line]:
    atlas = Atlas(world)
    picture = marked_picture(atlas) if past else atlas.picture()
    lines = hex_lines(atlas, picture, spot.hex, world.all(Note))
    site = atlas.site(spot.hex)
    return [*lines, *pinned_lines(world, site), *history_lines(world, past, site)]


def _go_to(ui: UiState, spot: Spot) -> None:
    page = ui.pages.visit(ui.pages.named(MapPage.name))
    assert isinstance(page, MapPage)
    page.show_hex(spot.hex)


def _stop_journey(ui: UiState, spot: Spot) -> None:
    """Stop the journey of a party in the hex, or else the one that will reach it in the fewest steps."""
    world, ahead = ui.world, {}
    for journey in world.all(Journey):
        way = journey.hexes[journey.step_on(world.party_day(journey.party)) :]
        if spot.hex in way and journey.edition == Atlas(world).map.edition:
            ahead[world.require(Party, journey.party).name] = way.index(spot.hex)
    if not ahead:
        raise Refusal(
            "No journey leads through this hex, so there is none to stop. To take back paint, undo."
        )
    ui.do(stop_journey, min(ahead, key=ahead.__getitem__))


_PAINT, _SHADE = _on_the_page(MapPage.choose_brush), _on_the_page(MapPage.choose_shading)
_AS_PARTY = _on_the_page(MapPage.choose_party)

FEATURE = Feature(
    actions=[
        Action(
            "step",
            "Step by step: move a party one hex at a time",
            _step,
            on=(Party, Spot),
            words="explore walk hexcrawl",
            listed=lambda ui: isinstance(ui.subject, Spot) or map_in_use(ui.world),
        ),
        Action("paint", "Paint hexes: land, regions, roads and rivers", _PAINT, words="draw terrain"),
        Action("shade", "Shade the map: by region, numbers or days", _SHADE, read_only=True),
        Action("party-map", "See the map as a party does", _AS_PARTY, read_only=True),
        Action(
            "new-map",
            "Set up the map: make one, resize it, or grow its regions",
            set_up_map,
            words="new add create change edit scale layout size",
        ),
    ],
    pages=[MapPage],
    kinds=[
        Kind(
            Spot,
            _describe,
            hex_form,
            _stop_journey,
            heading="Hex",
            go_to=_go_to,
            retire_text="Stop the journey: the one that passes here",
        )
    ],
)
