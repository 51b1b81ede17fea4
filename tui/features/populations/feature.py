"""What the UI has for populations."""

from rules.records.populations import PopulationFact
from rules.records.world import Creature, Party, Region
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
from tui.shell.correcting import toggle_struck
from tui.shell.feature import Feature, Kind

FEATURE = Feature(
    actions=[
        Action(
            HelpSection.WORLD,
            30,
            "population",
            "Population: set a count",
            population_form,
            key="p",
            label="population",
            on=(Region, Creature),
            words="number stock",
        ),
        Action(
            HelpSection.WORLD,
            32,
            "take",
            "Kill or capture: record one outside a hunt",
            take_form,
            key="K",
            label="kill",
            on=(Creature,),
            words="slay dead",
        ),
        Action(
            HelpSection.WORLD,
            34,
            "release",
            "Free or kill captives",
            release_form,
            key="F",
            label="free",
            on=(Creature,),
            words="prisoner",
        ),
        Action(
            HelpSection.WORLD,
            35,
            "give",
            "Give captives away, or ransom them",
            give_form,
            on=(Creature, Party),
            words="prisoner sell gift",
        ),
        Action(
            HelpSection.WORLD,
            36,
            "chart",
            "Chart: a creature's numbers, by region",
            chart_form,
            key="G",
            label="chart",
            read_only=True,
            on=(Creature,),
            words="graph trend",
        ),
    ],
    kinds=[Kind(PopulationFact, fact_lines, fact_form, toggle_struck(POPULATION_RECORDS, warn=True))],
)
