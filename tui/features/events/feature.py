"""The UI's actions and pages for hunting events."""

from rules.records.chase import Chase, Event
from rules.state.campaign import World
from tui.features.events.forms import event_form
from tui.features.events.posting import post_form
from tui.features.events.wording import event_lines, event_listing
from tui.shell.actions import Action
from tui.shell.feature import Feature, Kind, retire_named
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.text.listing import Listing


class EventsPage(ListPage):
    name = "Events"
    section = Section.CHASE
    add_action = "add-event"
    hints = "details add chase copy edit"

    def listing(self, world: World) -> Listing:
        return event_listing(world)


FEATURE = Feature(
    actions=[
        Action(
            "copy",
            "Post: copy an event or a chase for the players",
            post_form,
            read_only=True,
            on=(Chase, Event),
            words="share discord clipboard",
        ),
        Action(
            "add-event", "Add event: a court hunt with standings", event_form, words="new create tournament"
        ),
    ],
    pages=[EventsPage],
    kinds=[Kind(Event, event_lines, event_form, retire_named, history=True)],
)
