"""Words for journeys."""

from collections.abc import Iterable

from rules.base.text import plural
from rules.records.map import HexMap
from rules.records.travel import Journey, Reveal
from rules.records.world import Party
from rules.state.campaign import Campaign
from rules.state.turn import Past
from rules.travel.fog import reveal_text
from rules.travel.journeys import goal_ref, hunt_after, length_text
from rules.travel.placing import place_ref
from rules.world.places import place_on_the_way
from tui.text.lines import Line, bar, facts, muted, title
from tui.text.listing import Listing
from tui.text.phrases import day_text


def route_labels(campaign: Campaign, journey: Journey) -> list[str]:
    """Empty where it has no route, or was made on another map."""
    record = campaign.get(HexMap)
    if record is None or record.edition != journey.edition or not journey.costs:
        return []
    return [record.labels.of(key) for key in journey.hexes]


def goal_text(campaign: Campaign, journey: Journey) -> str:
    return campaign.render(goal_ref(campaign, journey))


def journey_state(campaign: Campaign, journey: Journey) -> Line:
    if journey.retired:
        return muted("struck out")
    if journey.ended is None:
        walked = campaign.party_day(journey.party) - journey.started
        return [*bar(walked / journey.days, 6, marks="■·"), f" {walked}/{plural(journey.days, 'day')}"]
    if journey.stopped:
        place = place_on_the_way(campaign, journey, journey.due)
        return f"stopped in {campaign.render(place_ref(campaign, place))}"
    return "arrived"


def plan_lines(campaign: Campaign, journey: Journey) -> list[Line]:
    labels = route_labels(campaign, journey)
    if len(labels) > 24:
        labels = [*labels[:12], "…", *labels[-11:]]
    return [
        title(f"{length_text(journey)}, to {goal_text(campaign, journey)}"),
        *facts(("Arrives", day_text(campaign, journey.due)), ("By", " ".join(labels))),
    ]


def journey_lines(campaign: Campaign, journey: Journey, past: Past | None) -> list[Line]:
    about = facts(
        ("Set out", day_text(campaign, journey.started)),
        ("Now", journey_state(campaign, journey)),
        ("Then", f"hunt {hunt.id}" if (hunt := hunt_after(campaign, journey)) else ""),
    )
    heading = title(f"Journey {journey.id}: {campaign.require(Party, journey.party).name}")
    return [heading, *about, "", *plan_lines(campaign, journey)]


def journey_listing(campaign: Campaign, journeys: Iterable[Journey]) -> Listing:
    def cells(journey: Journey) -> list[Line]:
        party = campaign.require(Party, journey.party).name
        goal = goal_text(campaign, journey)
        return [str(journey.id), str(journey.started), party, goal, journey_state(campaign, journey)]

    return Listing((">Journey", ">Day", "Party", "To", "Now"), journeys, cells, "No journeys yet.")


def reveal_listing(campaign: Campaign, reveals: Iterable[Reveal]) -> Listing:
    def cells(record: Reveal) -> list[Line]:
        return [str(record.id), str(record.day), campaign.render(reveal_text(record))]

    return Listing((">Reveal", ">Day", "What"), reveals, cells, "Nothing has been revealed or hidden.")
