"""What the UI has for the chase."""

from rules.chase.steps import abandon_chase
from rules.records.chase import Chase
from rules.state.campaign import Campaign
from rules.state.history import latest
from tui.features.chase.forms import chase_form, edit_chase, play_chase
from tui.features.chase.wording import chase_details, chase_listing
from tui.shell.actions import Action, Group
from tui.shell.feature import Feature, Kind
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.text.listing import Listing


class ChasesPage(ListPage):
    name = "Chases"
    section = Section.CHASE
    adds = "chase"
    hints = "chase next dice edit retire undo"
    table = "chases"
    leads = True

    def listing(self, campaign: Campaign) -> Listing:
        entries = (entry for entry in self.ui.past() if entry.day <= campaign.day)
        return chase_listing(campaign, latest(entries, Chase))


FEATURE = Feature(
    actions=[Action(Group.CHASE, 10, "chase", "c", "chase", "Chase: one to three hunters", chase_form)],
    pages=[ChasesPage],
    kinds=[
        Kind(
            Chase,
            lambda campaign, chase, _: chase_details(campaign, chase),
            edit_chase,
            lambda ui, chase: ui.do(abandon_chase, chase.id),
            open=play_chase,
            waiting=lambda campaign: campaign.all(Chase),
        )
    ],
)
