"""What the UI has for populations."""

from rules.records.populations import PopulationFact
from rules.records.world import Creature, Party, Region
from rules.world.lifecycle import strike_out
from rules.world.takes import POPULATION_RECORDS
from tui.features.populations.forms import (
    chart_form,
    fact_form,
    give_form,
    population_form,
    release_form,
    take_form,
)
from tui.features.populations.wording import fact_lines
from tui.shell.actions import Action, HelpSection
from tui.shell.correcting import do_or_warn
from tui.shell.feature import Feature, Kind
from tui.shell.state import UiState


def _strike_out(ui: UiState, fact: PopulationFact) -> None:
    do_or_warn(ui, lambda turn: strike_out(turn, POPULATION_RECORDS, fact.id, not fact.retired))


FEATURE = Feature(
    actions=[
        Action(
            HelpSection.WORLD,
            30,
            "population",
            "p",
            "population",
            "Population: set a count",
            population_form,
            on=(Region, Creature),
            words="number stock",
        ),
        Action(
            HelpSection.WORLD,
            32,
            "take",
            "K",
            "kill",
            "Kill or capture: record one outside a hunt",
            take_form,
            on=(Creature,),
            words="slay dead",
        ),
        Action(
            HelpSection.WORLD,
            34,
            "release",
            "F",
            "free",
            "Free or kill captives",
            release_form,
            on=(Creature,),
            words="prisoner",
        ),
        Action(
            HelpSection.WORLD,
            35,
            "give",
            "",
            "",
            "Give captives away, or ransom them",
            give_form,
            on=(Creature, Party),
            words="prisoner sell gift",
        ),
        Action(
            HelpSection.WORLD,
            36,
            "chart",
            "G",
            "chart",
            "Chart: a creature's numbers, by region",
            chart_form,
            read_only=True,
            on=(Creature,),
            words="graph trend",
        ),
    ],
    kinds=[Kind(PopulationFact, fact_lines, fact_form, _strike_out)],
)
