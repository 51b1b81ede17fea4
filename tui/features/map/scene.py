"""What the map page works out once for each state of the campaign."""

from collections.abc import Callable

from rules.hexes.picture import Picture
from rules.map.atlas import Atlas
from rules.records.world import Note
from rules.state.campaign import World
from tui.features.map.shading import Shaded, Shading, shade
from tui.text.screen import Screen

_RECENT = 30  # days for which a note stays beside its region, unless it is pinned


class Scene:
    def __init__(self, world: World, draw: Callable[[Atlas], Picture]) -> None:
        self.atlas = Atlas(world)
        self.picture = draw(self.atlas)
        recent = world.index().during(Note, world.day - _RECENT, world.day)
        self.notes = [*world.all(Note), *(note for note in reversed(recent) if not note.pinned)]
        self._shadings: dict[tuple[Shading, Screen], Shaded | None] = {}

    def shaded(self, shading: Shading, screen: Screen) -> Shaded | None:
        if (shading, screen) not in self._shadings:
            self._shadings[shading, screen] = shade(self.atlas.world, shading, screen)
        return self._shadings[shading, screen]
