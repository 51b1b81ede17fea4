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


class Scene:
    def __init__(self, world: World, past: Past, party: Party | None) -> None:
        """With a party, the picture is theirs."""
        self.atlas = Atlas(world)
        self.picture: Picture
        if party:
            from rules.players.projection import Projection  # late, as the first frame needs none of it

            # With the whole map's bounds, the cursor can reach a hex to reveal it.
            theirs = Projection(world, past, party.id).chart()
            self.picture = theirs._replace(bounds=self.atlas.map.bounds)
        else:
            self.picture = marked_picture(self.atlas)
        recent = world.index().during(Note, world.day - _RECENT, world.day)
        self.notes = [*world.all(Note), *(note for note in reversed(recent) if not note.pinned)]
        self._shadings: dict[tuple[Shading, Screen], Shaded | None] = {}

    def shaded(self, shading: Shading, screen: Screen) -> Shaded | None:
        if (shading, screen) not in self._shadings:
            self._shadings[shading, screen] = shade(self.atlas.campaign, shading, screen)
        return self._shadings[shading, screen]
