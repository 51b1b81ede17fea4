"""What the UI has for hunting events."""

from rules.base.refusal import Refusal
from rules.chase import standings
from rules.chase.standings import EventRequest, todays_event
from rules.records.chase import Event
from rules.records.world import Region
from rules.state.campaign import Campaign
from saves.exports.documents import standings_text
from tui.features.events.wording import event_lines, event_listing
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.actions import Action, Group
from tui.shell.feature import Feature, Kind, retire_named
from tui.shell.list_page import ListPage
from tui.shell.output import hand_out
from tui.shell.pages import Section
from tui.shell.pickers import pick
from tui.shell.state import UiState
from tui.text.listing import Listing


def event_form(ui: UiState, old: Event | None = None) -> None:
    def submit(v: Values) -> None:
        changes = v.changes(old)
        request = EventRequest(name=changes.text("name"), region=changes.text("region"))
        done = ui.do(standings.edit_event, old.name, request) if old else ui.do(standings.add_event, request)
        ui.pages.show("Events", done.value)

    region = ui.campaign.the(Region, old.region).name if old and old.region else ""
    fields = [
        Field("name", "Name", old.name if old else "", hint="Today's chases will be proposed as part of it."),
        pick(ui, Region, region, blank="none"),
    ]
    ui.ask(Form("Edit event" if old else "Open a hunting event", fields, submit))


def copy_standings(ui: UiState) -> None:
    event = ui.subject if isinstance(ui.subject, Event) else todays_event(ui.campaign)
    if event is None:
        raise Refusal("No event is in hand. Choose one on the Events page of the Chase section.")
    hand_out(ui, f"The standings of {event.name} were", standings_text(ui.campaign, ui.past, event))


class EventsPage(ListPage):
    name = "Events"
    section = Section.CHASE
    adds = "add-event"
    hints = "details add chase copy edit"

    def listing(self, campaign: Campaign) -> Listing:
        return event_listing(campaign)


FEATURE = Feature(
    actions=[
        Action(
            Group.CHASE,
            30,
            "copy",
            "y",
            "copy standings",
            "Copy an event's standings as Markdown",
            copy_standings,
            looks=True,
        ),
        Action(Group.CHASE, 50, "add-event", "", "", "Add event: a court hunt with standings", event_form),
    ],
    pages=[EventsPage],
    kinds=[Kind(Event, event_lines, event_form, retire_named, history=True, offers=lambda _: "copy chase")],
)
