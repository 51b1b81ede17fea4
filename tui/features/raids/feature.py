"""The UI's actions and pages for raids and sieges."""

from rules.map.atlas import Spot
from rules.play.raids import RAIDS
from rules.records.world import Raid, Region
from rules.state.campaign import World
from rules.world.lifecycle import strike_out
from tui.features.raids.forms import lift_form, raid_form, show_first_doubt
from tui.features.raids.wording import raid_lines, raid_listing
from tui.shell.actions import Action
from tui.shell.feature import Feature, Kind
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.shell.state import UiState
from tui.text.listing import Listing


def _retire(ui: UiState, raid: Raid) -> None:
    show_first_doubt(ui, ui.do(strike_out, RAIDS, raid.id, not raid.retired))


class RaidsPage(ListPage):
    name = "Raids"
    section = Section.REGIONS
    add_action = "raid"
    hints = "add edit retire lift search undo"
    sheet_kind = "raids"

    def listing(self, world: World) -> Listing:
        return raid_listing(world)


FEATURE = Feature(
    actions=[
        Action(
            "raid",
            "Raid or siege: record one, or schedule it",
            raid_form,
            on=(Region, Spot),
            words="add attack war pillage plan future",
        ),
        Action(
            "lift",
            "Lift a siege: end it, or schedule that",
            lift_form,
            on=(Raid,),
            words="end",
            listed=lambda ui: isinstance(ui.subject, Raid) and ui.subject.until is None,
        ),
    ],
    pages=[RaidsPage],
    kinds=[Kind(Raid, lambda world, raid, _: raid_lines(world, raid), raid_form, _retire)],
)
