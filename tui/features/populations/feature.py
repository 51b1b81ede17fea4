"""The UI's actions for populations."""

from rules.records.populations import PopulationFact
from rules.records.world import Creature, Party, Region
from rules.world.takes import POPULATION_RECORDS, captives
from tui.features.populations.forms import chart_form, fact_form, population_form, release_form, take_form
from tui.features.populations.wording import fact_lines
from tui.shell.actions import Action
from tui.shell.correcting import toggle_struck
from tui.shell.feature import Feature, Kind
from tui.shell.state import UiState


def _has_captives(ui: UiState) -> bool:
    if isinstance(ui.subject, Party):
        return bool(captives(ui.world, party=ui.subject.id))
    return isinstance(ui.subject, Creature) and bool(captives(ui.world, ui.subject.id))


FEATURE = Feature(
    actions=[
        Action(
            "population",
            "Population: set a count",
            population_form,
            on=(Region, Creature),
            words="number stock",
        ),
        Action(
            "take", "Kill or capture: record one outside a hunt", take_form, on=(Creature,), words="slay dead"
        ),
        Action(
            "release",
            "Captives: free, kill, give away or ransom them",
            release_form,
            on=(Creature, Party),
            words="prisoner sell gift",
            listed=_has_captives,
        ),
        Action(
            "chart",
            "Chart: a creature's numbers, by region",
            chart_form,
            read_only=True,
            on=(Creature,),
            words="graph trend",
        ),
    ],
    kinds=[Kind(PopulationFact, fact_lines, fact_form, toggle_struck(POPULATION_RECORDS))],
)
