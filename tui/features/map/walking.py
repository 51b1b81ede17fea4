"""Moving a party one hex at a time on the map page."""

from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.hexes.layout import COMPASS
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
        self._layout = Atlas(ui.world).layout

    @property
    def instructions(self) -> str:
        straight = "←→ west and east" if self._layout.pointed else "↑↓ north and south"
        return f"{straight}. Home or [ NW, PgUp or ] NE, End or ; SW, PgDn or ' SE."

    def step(self, direction: str) -> None:
        if direction not in self._layout.directions:
            raise Refusal(f"No hex lies due {COMPASS[direction]}. Use Home, PgUp, End or PgDn.")
        ui = self.ui
        done = ui.do(take_step, ui.world.require(Party, self.party).name, direction)
        advanced = done.value.advanced
        if advanced.days or advanced.halted:
            report_advance(ui, Done(advanced, done.text, done.warnings))

    def hints(self) -> Hints:
        steps = ("←→ [ ] ; '" if self._layout.pointed else "↑↓ [ ] ; '"), "step"
        return [steps, ("esc", "done"), *self.ui.actions.hints(["reveal", "undo"])]

    def lines(self, with_key: bool) -> list[Line]:
        """Return the miles left, the line to read aloud and, `with_key`, the GM's key for the party's hex."""
        world = self.ui.world
        atlas = Atlas(world_on(world, world.party_day(self.party)))
        site, left = atlas.site(self.outlook.hex), miles_left(world, self.party)
        key, finders = key_line(site), dict(visitor_facts(atlas.world, site)).get("Found by")
        lines: list[Line] = [
            title(f"{atlas.label(self.outlook.hex)} {world.require(Party, self.party).name}"),
            Span(f"{plural(left, 'mile')} left today" if left else "A step begins a new day", "key"),
            muted("Read aloud"),
            self.outlook.text,
        ]
        if with_key:
            lines.append(muted(f"Your key (found by {finders})" if finders else "Your key"))
            lines.append(Span(key, "warn") if key else muted("nothing"))
        return lines
