"""What the UI has for what needs the GM today."""

from rules.play import clock
from rules.records.chase import Chase
from rules.records.search import Doubt, Hunt
from rules.state.campaign import Campaign
from rules.state.seating import playing
from tui.features.calendar.forms import advanced
from tui.features.chase.forms import play_chase
from tui.features.doubts.feature import rule_on
from tui.features.search.forms import play_hunt
from tui.features.today.wording import today_listing, waiting
from tui.shell.actions import Action, Group
from tui.shell.feature import Feature
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.shell.state import UiState
from tui.text.listing import Listing


def decide(ui: UiState, subject: Hunt | Doubt | Chase) -> None:
    if isinstance(subject, Hunt):
        play_hunt(ui, subject)
    elif isinstance(subject, Doubt):
        rule_on(ui, subject)
    else:
        play_chase(ui, subject)


def _present(ui: UiState) -> tuple[int, ...] | None:
    return None if ui.then else playing(ui.campaign).parties


def next_decision(ui: UiState) -> None:
    """Takes the first decision that waits, passing the days to one if need be."""
    if not waiting(ui.campaign, _present(ui)):
        advanced(ui, ui.do(clock.advance_to_decision))
    for subject in waiting(ui.campaign, _present(ui))[:1]:
        decide(ui, subject)


def _back(ui: UiState) -> None:
    if ui.then:
        ui.view(None)
        ui.say("Back to today.")
    else:
        ui.pages.show("Today")


class TodayPage(ListPage):
    name = "Today"
    section = Section.TODAY
    adds = "note"
    hints = "hunt next advance raid undo search"
    counted = False
    searchable = False
    prefills = False
    follows = False  # the cursor goes to what needs the GM next

    def listing(self, campaign: Campaign) -> Listing:
        return today_listing(campaign, self.ui.past, 30, _present(self.ui))


FEATURE = Feature(
    actions=[
        Action(
            Group.SEARCH,
            20,
            "next",
            "n",
            "next decision",
            "Next decision, passing the days to it",
            next_decision,
        ),
        Action(Group.ANY_PAGE, 90, "back", "escape", "back to today", "Back to Today", _back, looks=True),
    ],
    pages=[TodayPage],
)
