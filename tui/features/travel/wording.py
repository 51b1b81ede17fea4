"""Listings and descriptions of journeys."""

from collections.abc import Iterable
from itertools import pairwise

from rules.base.text import first_few, plural
from rules.map.atlas import Atlas
from rules.records.map import HexMap, Site
from rules.records.travel import Journey, Reveal
from rules.records.world import Party
from rules.state.campaign import World
from rules.state.earlier import world_on
from rules.state.turn import Past
from rules.travel.fog import reveal_text
from rules.travel.journeys import goal_ref, hunt_after, length_text
from rules.travel.placing import place_ref
from rules.world.places import place_on_the_way
from tui.text.lines import Line, bar, key_values, muted, title
from tui.text.listing import Listing
from tui.text.phrases import day_text


def route_labels(world: World, journey: Journey) -> list[str]:
    """Return the labels of a journey's hexes, or none if it has no route or was made on another map."""
    record = world.get(HexMap)
    if record is None or record.edition != journey.edition or not journey.costs:
        return []
    return [record.labels.of(key) for key in journey.hexes]


def legs_of(world: World, journey: Journey) -> list[tuple[str, int]]:
    """Return the label of each stop and of the goal, with the miles from the one before."""
    labels = route_labels(world, journey)
    ends = (0, *journey.stops, len(labels) - 1) if labels else ()
    return [(labels[end], journey.costs[end] - journey.costs[start]) for start, end in pairwise(ends)]


def sites_passed(world: World, journey: Journey) -> list[Site]:
    """Return the hexes with a name or notes that a journey passes on the way."""
    then = world_on(world, journey.started)
    keys = dict.fromkeys(journey.hexes[1:-1]) if route_labels(then, journey) else ()
    return [site for key in keys if (site := then.get(Site, key)) and (site.name or site.notes)]


def key_line(site: Site) -> str:
    """Return the GM's key for a hex."""
    name = f"{site.name} (secret)" if site.name and site.secret else site.name
    return ": ".join(filter(None, (name, site.notes)))


def goal_text(world: World, journey: Journey) -> str:
    return world.render(goal_ref(world, journey))


def journey_state(world: World, journey: Journey) -> Line:
    """Return a journey's progress, or how it ended."""
    if journey.retired:
        return muted("struck out")
    if journey.ended is None:
        walked = world.party_day(journey.party) - journey.started
        return [
            *bar(walked / max(journey.days, 1), 6, marks="■·"),
            f" {walked}/{plural(journey.days, 'day')}",
        ]
    if journey.stopped:
        place = place_on_the_way(world, journey, journey.due)
        return f"stopped in {world.render(place_ref(world, place))}"
    return "arrived"


def plan_lines(world: World, journey: Journey) -> list[Line]:
    """Return a journey's length, arrival date and route."""
    labels = route_labels(world, journey)
    if len(labels) > 24:
        labels = [*labels[:12], "…", *labels[-11:]]
    legs = [f"{plural(miles, 'mile')} to {label}" for label, miles in legs_of(world, journey)]
    sites = [site.name or Atlas(world).label(site.hex) for site in sites_passed(world, journey)]
    return [
        title(f"{length_text(journey)}, to {goal_text(world, journey)}"),
        *key_values(
            ("Arrives", day_text(world, journey.due)),
            ("Legs", ", ".join(legs) if journey.stops else ""),
            ("By", " ".join(labels)),
            ("Passes", first_few(sites, 8) if sites else ""),
        ),
    ]


def journey_lines(world: World, journey: Journey, past: Past | None) -> list[Line]:
    """Return a journey's detail page."""
    about = key_values(
        ("Set out", day_text(world, journey.started)),
        ("Now", journey_state(world, journey)),
        ("Then", f"hunt {hunt.id}" if (hunt := hunt_after(world, journey)) else ""),
    )
    heading = title(f"Journey {journey.id}: {world.require(Party, journey.party).name}")
    return [heading, *about, "", *plan_lines(world, journey)]


def journey_listing(world: World, journeys: Iterable[Journey]) -> Listing:
    def cells(journey: Journey) -> list[Line]:
        party = world.require(Party, journey.party).name
        goal = goal_text(world, journey)
        return [str(journey.id), str(journey.started), party, goal, journey_state(world, journey)]

    return Listing((">Journey", ">Day", "Party", "To", "Now"), journeys, cells, "No journeys yet.")


def reveal_listing(world: World, reveals: Iterable[Reveal]) -> Listing:
    def cells(record: Reveal) -> list[Line]:
        return [str(record.id), str(record.day), world.render(reveal_text(world, record))]

    return Listing((">Reveal", ">Day", "What"), reveals, cells, "Nothing has been revealed or hidden.")


def reveal_lines(world: World, record: Reveal, past: Past | None) -> list[Line]:
    about = key_values(("Day", day_text(world, record.day)), ("Now", "struck out" if record.retired else ""))
    return [title(world.render(reveal_text(world, record))), *about]
