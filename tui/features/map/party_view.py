"""The map as one party sees it. Its players may be looking, so all of this is made from their picture."""

from collections.abc import Callable

from rules.base.refusal import Refusal
from rules.hexes.picture import Picture
from rules.map.atlas import Atlas
from rules.players.party_knowledge import PartyKnowledge
from rules.players.party_map import party_picture
from rules.records.world import Party
from tui.features.map.forms import ask_for_place
from tui.features.map.wording import land_text
from tui.shell.binding import Binding
from tui.shell.state import UiState
from tui.text.lines import Line, Span, muted, title


class PartyView:
    def __init__(self, ui: UiState, party: Party) -> None:
        self._ui, self._number = ui, party.id
        self._binding = Binding(ui.ledger, [party])
        self.date = ""  # and weather, as of the last `picture`

    def reload(self) -> None:
        if self._binding.is_undone:
            self._number = 0  # its id may go to another

    @property
    def party(self) -> Party | None:
        """The party, unless it does not exist on the day in view or has been undone."""
        return self._ui.world.get(Party, self._number)

    def picture(self, atlas: Atlas) -> Picture:
        """Return the party's map on its own day, or on an earlier one in view. With no party it is empty."""
        ui, party, hex_map = self._ui, self.party, atlas.map
        if party is None or party.rival:
            self.date = ""
            return Picture(atlas.layout, hex_map.labels, hex_map.bounds, hex_map.miles, {}, title="they")
        now = ui.world.now
        known = PartyKnowledge(
            now, ui.past, party.id, min(now.party_day(party.id), (ui.past_view or now).day)
        )
        date = f"Day {known.today}", ui.world.almanac.short(known.today), known.weather(known.today)
        self.date = " · ".join(filter(None, date))
        # With the whole map's bounds, the cursor can reach a hex to reveal it.
        return party_picture(known)._replace(bounds=hex_map.bounds)


def party_hex_lines(picture: Picture, key: int) -> list[Line]:
    """Describe a hex from a party's own picture, so that the GM sees exactly what they are shown."""
    lines: list[Line] = [Span(f"As {picture.title} see it", "key"), ""]
    label, tile = picture.labels.of(key), picture.tiles.get(key)
    if tile is None:
        return [*lines, title(label), muted("They have not seen it.")]
    lines += [title(f"{label} {tile.name}".strip()), land_text(tile), tile.region]
    return [*lines, *(Span(marker.text, "key") for marker in picture.markers if marker.hex == key)]


def party_find_form(ui: UiState, atlas: Atlas, picture: Picture, go: Callable[[int], object]) -> None:
    """Ask for a hex or a place to go to. It offers only what is in the party's picture."""

    def find(text: str) -> None:
        if text not in places and not atlas.labelled(text):
            raise Refusal("That is not on their map. Choose from the list, or give a hex's label.")
        go(places.get(text) or atlas.find(text))

    tiles = picture.tiles
    places = {
        region: picture.layout.middle(key for key, tile in tiles.items() if tile.region == region)
        for region in {tile.region for tile in tiles.values() if tile.region}
    }
    places |= {marker.text: marker.hex for marker in picture.markers}
    places |= {tile.name: key for key, tile in tiles.items() if tile.name}
    ask_for_place(ui, atlas, places, "A hex's label, or a place or region that they know.", find)
