"""What the UI has for encounter tables."""

from rules.records.world import Table
from rules.state.campaign import Campaign
from tui.features.encounters.forms import encounter_form, table_form
from tui.features.encounters.wording import table_lines, table_listing
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature, Kind, retire_named
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.text.listing import Listing


class EncountersPage(ListPage):
    name = "Encounters"
    section = Section.REGIONS
    adds = "add-table"
    hints = "add edit retire encounter import"
    table = "encounters"

    def listing(self, campaign: Campaign) -> Listing:
        return table_listing(campaign)


FEATURE = Feature(
    actions=[
        Action(HelpSection.SEARCH, 60, "encounter", "E", "roll", "Roll an encounter", encounter_form),
        Action(HelpSection.WORLD, 80, "add-table", "", "", "Add table of encounters", table_form),
    ],
    pages=[EncountersPage],
    kinds=[Kind(Table, table_lines, table_form, retire_named, offers=lambda _: "encounter")],
)
