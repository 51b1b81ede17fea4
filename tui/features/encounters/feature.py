"""The UI's actions and pages for encounter tables."""

from rules.map.atlas import Spot
from rules.records.world import Region, Table
from rules.state.campaign import World
from tui.features.encounters.forms import encounter_form, table_form
from tui.features.encounters.wording import table_lines, table_listing
from tui.shell.actions import Action
from tui.shell.feature import Feature, Kind, retire_named
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.text.listing import Listing


class EncountersPage(ListPage):
    name = "Encounters"
    section = Section.REGIONS
    add_action = "add-table"
    hints = "add edit retire encounter import"
    sheet_kind = "encounters"

    def listing(self, world: World) -> Listing:
        return table_listing(world)


FEATURE = Feature(
    actions=[
        Action(
            "encounter",
            "Roll an encounter: on the table of a region",
            encounter_form,
            on=(Region, Table, Spot),
            words="random wandering monster",
        ),
        Action("add-table", "Add table: the encounters of a biome", table_form, words="new create random"),
    ],
    pages=[EncountersPage],
    kinds=[Kind(Table, table_lines, table_form, retire_named)],
)
