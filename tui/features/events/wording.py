"""Words for hunting events."""

from rules.chase.outcome import hunters_text
from rules.chase.standings import standings
from rules.records.chase import Event
from rules.records.world import Region
from rules.state.campaign import Campaign
from rules.state.turn import Past
from tui.features.chase.wording import chase_state
from tui.text.lines import Line, title
from tui.text.listing import Listing
from tui.text.phrases import day_text, name_cell


def event_listing(campaign: Campaign) -> Listing:
    return Listing(
        ("Event", "Date", "Region"),
        sorted(campaign.all(Event), key=lambda event: (event.retired, -event.id)),
        lambda e: (
            name_cell(e),
            day_text(campaign, e.day),
            campaign.the(Region, e.region).name if e.region else "",
        ),
        "No events yet. An event groups the chases of one day, as at a court hunt.",
    )


def event_lines(campaign: Campaign, event: Event, past: Past | None) -> list[Line]:
    table = Listing(
        (">Place", "Hunters", "Result"),
        standings(past, event) if past else [],
        lambda each: (
            str(each.place or "-"),
            campaign.tell(hunters_text(each.chase)),
            chase_state(each.chase),
        ),
        "No chases yet." if past else "",
    )
    return [title(f"{event.name}, {day_text(campaign, event.day)}"), *table.lines()]
