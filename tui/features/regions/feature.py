"""The UI's actions and pages for regions."""

from rules.records.world import Region
from rules.state.campaign import World
from tui.features.regions.forms import biome_form, region_form, regions_form, stock_form
from tui.features.regions.wording import region_lines, region_listing
from tui.shell.actions import Action
from tui.shell.feature import Feature, Kind, retire_named
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.text.listing import Listing


class RegionsPage(ListPage):
    name = "Regions"
    section = Section.REGIONS
    add_action = "add-region"
    hints = "add edit retire raid import search mark"
    sheet_kind = "regions"
    markable = True

    def listing(self, world: World) -> Listing:
        return region_listing(world)


FEATURE = Feature(
    actions=[
        Action("rename-biome", "Rename a biome: in every region and table", biome_form, on=(Region,)),
        Action("stock-region", "Stock a region: add the game that fits it", stock_form, on=(Region,)),
        Action(
            "add-region", "Add region: a place to hunt in", region_form, words="new create place area land"
        ),
    ],
    pages=[RegionsPage],
    kinds=[Kind(Region, region_lines, region_form, retire_named, regions_form, history=True)],
)
