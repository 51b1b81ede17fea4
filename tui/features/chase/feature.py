"""The UI's actions and pages for the chase."""

from rules.records.chase import Chase, Event, Hunter
from rules.state.campaign import World
from rules.state.history import newest_records
from tui.features.chase.amending import edit_chase, end_chase
from tui.features.chase.forms import play_chase
from tui.features.chase.starting import chase_form
from tui.features.chase.wording import chase_details, chase_listing
from tui.shell.actions import Action
from tui.shell.feature import Feature, Kind
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.text.listing import Listing


class ChasesPage(ListPage):
    name = "Chases"
    section = Section.CHASE
    add_action = "chase"
    hints = "chase next dice edit copy retire undo"
    sheet_kind = "chases"
    first_in_section = True

    def listing(self, world: World) -> Listing:
        return chase_listing(world, newest_records(self.ui.past_view or world.now, self.ui.past, Chase))


FEATURE = Feature(
    actions=[Action("chase", "Chase: one to three hunters", chase_form, on=(Hunter, Event), words="court")],
    pages=[ChasesPage],
    kinds=[
        Kind(
            Chase,
            lambda world, chase, _: chase_details(world, chase),
            edit_chase,
            end_chase,
            open=play_chase,
            waiting=lambda world: world.all(Chase),
        )
    ],
)
