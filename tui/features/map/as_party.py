"""The hex under the cursor and the search for one, while the map page shows a party's map."""

from collections.abc import Callable

from rules.base.refusal import Refusal
from rules.base.text import name_order
from rules.hexes.picture import Picture
from rules.map.atlas import Atlas
from tui.features.map.wording import land_text
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.state import UiState
from tui.text.lines import Line, Span, muted, title


def party_hex_lines(picture: Picture, key: int) -> list[Line]:
    """From their own picture, so that the GM checks just what they are shown."""
    lines: list[Line] = [Span(f"As {picture.title} see it", "key"), ""]
    label, tile = picture.labels.of(key), picture.tiles.get(key)
    if tile is None:
        return [*lines, title(label), muted("They have not seen it.")]
    lines += [title(f"{label} {tile.name}".strip()), land_text(tile), tile.region]
    return [*lines, *(Span(marker.text, "key") for marker in picture.markers if marker.hex == key)]


def party_find_form(ui: UiState, picture: Picture, go: Callable[[int], object]) -> None:
    """Ask for a hex or a place to go to. It offers only what is in the party's picture."""
    tiles = picture.tiles
    places = {
        region: picture.layout.middle(key for key, tile in tiles.items() if tile.region == region)
        for region in {tile.region for tile in tiles.values() if tile.region}
    }
    places |= {marker.text: marker.hex for marker in picture.markers}
    places |= {tile.name: key for key, tile in tiles.items() if tile.name}
    atlas = Atlas(ui.campaign)

    def submit(v: Values) -> None:
        if v["place"] not in places and not atlas.labelled(v["place"]):
            raise Refusal("That is not on their map. Choose from the list, or give a hex's label.")
        go(places.get(v["place"]) or atlas.find(v["place"]))

    choices, hint = sorted(places, key=name_order), "A hex's label, or a place or region that they know."
    field = Field(
        "place", "Go to", kind="pick", choices=choices, hint=hint, lenient=True, literal=atlas.labelled
    )
    ui.ask(Form("Find on their map", [field], submit, "Go", choice_rows=10))
