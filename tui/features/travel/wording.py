"""Words for journeys."""

from collections.abc import Iterable
from itertools import pairwise

from rules.base.text import first_few, plural
from rules.map.atlas import Atlas
from rules.records.map import HexMap, Site
from rules.records.travel import Journey, Reveal
from rules.records.world import Party
from rules.state.campaign import Campaign
from rules.state.earlier import world_on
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


def legs_of(campaign: Campaign, journey: Journey) -> list[tuple[str, int]]:
    """Return the label of each stop and of the goal, with the miles from the one before."""
    labels = route_labels(campaign, journey)
    ends = (0, *journey.stops, len(labels) - 1) if labels else ()
    return [(labels[end], journey.costs[end] - journey.costs[start]) for start, end in pairwise(ends)]


def keyed_hexes(campaign: Campaign, journey: Journey) -> list[Site]:
    """Return the hexes with a name or notes that a journey passes on the way."""
    world = world_on(campaign, journey.started)
    keys = dict.fromkeys(journey.hexes[1:-1]) if route_labels(world, journey) else ()
    return [site for key in keys if (site := world.get(Site, key)) and (site.name or site.notes)]


def key_line(site: Site) -> str:
    """Return the GM's key for a hex."""
    name = f"{site.name} (secret)" if site.name and site.secret else site.name
    return ": ".join(filter(None, (name, site.notes)))


def goal_text(campaign: Campaign, journey: Journey) -> str:
    return campaign.render(goal_ref(campaign, journey))


def journey_state(campaign: Campaign, journey: Journey) -> Line:
    if journey.retired:
        return muted("struck out")
    if journey.ended is None:
        walked = campaign.party_day(journey.party) - journey.started
        return [
            *bar(walked / max(journey.days, 1), 6, marks="■·"),
            f" {walked}/{plural(journey.days, 'day')}",
        ]
    if journey.stopped:
        place = place_on_the_way(campaign, journey, journey.due)
        return f"stopped in {campaign.render(place_ref(campaign, place))}"
    return "arrived"


def plan_lines(campaign: Campaign, journey: Journey) -> list[Line]:
    labels = route_labels(campaign, journey)
    if len(labels) > 24:
        labels = [*labels[:12], "…", *labels[-11:]]
    legs = [f"{plural(miles, 'mile')} to {label}" for label, miles in legs_of(campaign, journey)]
    sites = [site.name or Atlas(campaign).label(site.hex) for site in keyed_hexes(campaign, journey)]
    return [
        title(f"{length_text(journey)}, to {goal_text(campaign, journey)}"),
        *facts(
            ("Arrives", day_text(campaign, journey.due)),
            ("Legs", ", ".join(legs) if journey.stops else ""),
            ("By", " ".join(labels)),
            ("Passes", first_few(sites, 8) if sites else ""),
        ),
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
        return [str(record.id), str(record.day), campaign.render(reveal_text(campaign, record))]

    return Listing((">Reveal", ">Day", "What"), reveals, cells, "Nothing has been revealed or hidden.")


def reveal_lines(campaign: Campaign, record: Reveal, past: Past | None) -> list[Line]:
    about = facts(("Day", day_text(campaign, record.day)), ("Now", "struck out" if record.retired else ""))
    return [title(campaign.render(reveal_text(campaign, record))), *about]
