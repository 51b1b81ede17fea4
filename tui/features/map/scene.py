"""What the map page works out once for each state of the campaign."""

from rules.hexes.picture import Picture
from rules.map.atlas import Atlas
from rules.play.map_marks import marked_picture
from rules.records.world import Note, Party
from rules.state.campaign import World
from rules.state.turn import Past
from tui.features.map.shading import Shaded, Shading, shade
from tui.text.screen import Screen

_RECENT = 30  # days for which a note stays beside its region, unless it is pinned


def _party_view(atlas: Atlas, past: Past, number: int, last_day: int) -> tuple[Picture, str]:
    """Return a party's map and the text of its date and weather, on its own day or `last_day`.

    A party that does not exist on that day has an empty map, since its players may still be looking.
    """
    from rules.players.party_knowledge import PartyKnowledge  # late, as the first frame needs neither
    from rules.players.party_map import party_picture

    world, hex_map = atlas.world, atlas.map
    party = world.get(Party, number)
    if party is None or party.rival:
        return Picture(atlas.layout, hex_map.labels, hex_map.bounds, hex_map.miles, {}, title="they"), ""
    known = PartyKnowledge(world.now, past, number, min(world.now.party_day(number), last_day))
    date = f"Day {known.today}", world.almanac.short(known.today), known.weather(known.today)
    # With the whole map's bounds, the cursor can reach a hex to reveal it.
    return party_picture(known)._replace(bounds=hex_map.bounds), " · ".join(filter(None, date))


class Scene:
    def __init__(self, world: World, past: Past, party: int, last_day: int) -> None:
        """Build the GM's picture, or that of `party`."""
        self.atlas = Atlas(world)
        self.picture, self.date = (
            _party_view(self.atlas, past, party, last_day) if party else (marked_picture(self.atlas), "")
        )
        recent = world.index().during(Note, world.day - _RECENT, world.day)
        self.notes = [*world.all(Note), *(note for note in reversed(recent) if not note.pinned)]
        self._shadings: dict[tuple[Shading, Screen], Shaded | None] = {}

    def shaded(self, shading: Shading, screen: Screen) -> Shaded | None:
        if (shading, screen) not in self._shadings:
            self._shadings[shading, screen] = shade(self.atlas.world, shading, screen)
        return self._shadings[shading, screen]
