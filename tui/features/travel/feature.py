"""The UI's actions for journeys."""

from rules.map.atlas import Spot
from rules.records.travel import Journey, Reveal
from rules.records.world import Party
from rules.state.history import find_by_id
from rules.travel import journeys
from rules.travel.fog import REVEALS
from rules.world.lifecycle import strike_out
from rules.world.places import map_in_use
from tui.features.travel.forms import (
    amend_form,
    amend_reveal_form,
    journey_form,
    reveal_form,
)
from tui.features.travel.wording import journey_lines, reveal_lines
from tui.shell.actions import Action
from tui.shell.correcting import toggle_struck
from tui.shell.feature import Feature, Kind
from tui.shell.state import UiState


def _end(ui: UiState, journey: Journey) -> None:
    """Stop a journey that is under way, strike out one that is over, or restore one that is struck out."""
    journey = find_by_id(ui.world, Journey, journey.id)
    if journey.live:
        ui.do(journeys.stop_journey, ui.world.require(Party, journey.party).name)
    else:
        ui.do(strike_out, journeys.JOURNEYS, journey.id, not journey.retired)


FEATURE = Feature(
    actions=[
        Action(
            "travel",
            "Journey: send a party across the map",
            journey_form,
            on=(Party, Spot),
            words="move go walk route",
            listed=lambda ui: isinstance(ui.subject, Spot) or map_in_use(ui.world),
        ),
        Action(
            "reveal",
            "Reveal to a party: hexes, a secret place or another's map",
            reveal_form,
            on=(Spot,),
            words="fog show hide discover find found tell share",
        ),
    ],
    kinds=[
        Kind(Journey, journey_lines, amend_form, _end, retire_text="Stop it, or strike it out if it is over"),
        Kind(Reveal, reveal_lines, amend_reveal_form, toggle_struck(REVEALS)),
    ],
)
