"""The UI's actions for supplies."""

from rules.records.supplies import SupplyChange
from rules.records.world import Party
from rules.supplies.changes import SUPPLY_RECORDS
from rules.supplies.levels import supplies_in_use
from tui.features.supplies.forms import record_form, supply_form
from tui.features.supplies.wording import record_lines
from tui.shell.actions import Action
from tui.shell.correcting import toggle_struck
from tui.shell.feature import Feature, Kind

FEATURE = Feature(
    actions=[
        Action(
            "supply",
            "Supplies: count, gain or spend one",
            supply_form,
            on=(Party,),
            words="rations food silver money gold water buy pay",
            listed=lambda ui: supplies_in_use(ui.world),
        )
    ],
    kinds=[Kind(SupplyChange, record_lines, record_form, toggle_struck(SUPPLY_RECORDS))],
)
