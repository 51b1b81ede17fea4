"""Moving a party one hex at a time on the map page."""

from rules.base.text import plural
from rules.map.atlas import Atlas
from rules.play.hex_steps import miles_left, take_step
from rules.records.world import Party
from rules.state.earlier import world_on
from rules.travel.surroundings import look_around
from saves.store.ledger import Done
from tui.features.calendar.forms import report_advance
from tui.features.map.wording import visitor_facts
from tui.features.travel.wording import key_line
from tui.kit.dialogs import Hints
from tui.shell.state import UiState
from tui.text.lines import Line, Span, muted, title


class Walker:
    def __init__(self, ui: UiState, party: int) -> None:
        self.ui, self.party = ui, party
        self.outlook = look_around(ui.world, party)
        self._lines: list[Line] | None = None

    def reload(self) -> None:
        """Look again from where the party is. Refuses if it has left the map."""
        self.outlook, self._lines = look_around(self.ui.world, self.party), None

    def step(self, direction: str) -> None:
        ui = self.ui
        done = ui.do(take_step, ui.world.require(Party, self.party).name, direction)
        advanced = done.value.advanced
        if advanced.days or advanced.halted:
            report_advance(ui, Done(advanced, done.text, done.warnings))

    def hints(self, pointed: bool) -> Hints:
        steps = ("←→ [ ] ; '" if pointed else "↑↓ [ ] ; '"), "step"
        return [steps, ("esc", "done"), *self.ui.actions.hints(["reveal", "undo"])]

    def lines(self, with_key: bool) -> list[Line]:
        """Return the miles left, the line to read aloud and, `with_key`, the GM's key for the party's hex."""
        if self._lines is None:
            world = self.ui.world
            atlas = Atlas(world_on(world, world.party_day(self.party)))
            site, left = atlas.site(self.outlook.hex), miles_left(world, self.party)
            key, finders = key_line(site), dict(visitor_facts(atlas.world, site)).get("Found by")
            self._lines = [
                title(f"{atlas.label(self.outlook.hex)} {world.require(Party, self.party).name}"),
                Span(f"{plural(left, 'mile')} left today" if left else "A step begins a new day", "key"),
                muted("Read aloud"),
                self.outlook.text,
                muted(f"Your key (found by {finders})" if finders else "Your key"),
                Span(key, "warn") if key else muted("nothing"),
            ]
        return self._lines if with_key else self._lines[:-2]
