"""Listings and descriptions of hunting events."""

from collections.abc import Iterator, Sequence

from rules.base.text import plural
from rules.chase.outcome import hunters_text
from rules.chase.quarries import QUARRIES
from rules.chase.standings import Standing, roster, standings
from rules.records.chase import Event, Hunter, Step
from rules.records.world import Region
from rules.state.campaign import World
from rules.state.turn import Past
from tui.features.chase.wording import chase_result
from tui.text.lines import Line, Span, key_values, muted, title, width_of
from tui.text.listing import Listing
from tui.text.phrases import day_text, name_cell, record_name, record_names

_TABLE_WIDTH = 76  # what a dialog holds at 80 columns
_NAMES_WIDTH = 24


def _progress(world: World, event: Event) -> str:
    counts = zip(roster(world, event), ("hunted", "out", "awaited"), strict=True)
    return ", ".join(f"{len(hunters):,} {state}" for hunters, state in counts if hunters)


def event_listing(world: World) -> Listing:
    """Return the list of events. It has a roster column only if some event has entrants."""
    held = (event for event in world.all(Event) if event.day <= world.day)
    events = sorted(held, key=lambda event: (event.retired, -event.id))
    rosters = any(event.entrants for event in events)

    def cells(event: Event) -> list[Line]:
        region = record_name(world, Region, event.region)
        row: list[Line] = [name_cell(event), day_text(world, event.day), region]
        return [*row, _progress(world, event)] if rosters else row

    titles = ("Event", "Date", "Region")
    empty = "No events yet. An event groups the chases of one day, as at a court hunt."
    return Listing(
        (*titles, "Roster") if rosters else titles,
        events,
        cells,
        empty,
        sort_keys={"Date": lambda event: event.day},
    )


def _standing_rows(world: World, standing: Standing) -> Iterator[Sequence[Line]]:
    """Yield a chase's row of the standings, or a row for each hunter if their names are long."""
    place, chase = standing
    names = [world.render(hunters_text(chase))]
    if width_of(names[0]) > _NAMES_WIDTH:
        names = record_names(world, Hunter, chase.hunters)
    glory: Line = plural(chase.glory, "pt") if chase.glory else ""
    if chase.step is Step.GLORY:
        glory = Span("award", "warn")
    yield str(place or "-"), names[0], glory, chase_result(chase)
    for name in names[1:]:
        yield "", f"and {name}", "", ""


def _names(hunters: Sequence[Hunter]) -> str:
    return ", ".join(hunter.name for hunter in hunters)


def _terms(event: Event) -> list[tuple[str, Line]]:
    names = [event.animal(number) or quarry.name for number, quarry in QUARRIES.items()]
    scale = ", ".join(f"{name} {points}" for name, points in zip(names, event.scale, strict=False))
    return [
        ("Glory", f"in points, for a solo kill: {scale}" if scale else ""),
        ("Animals", "" if scale else ", ".join(filter(None, event.animals))),
    ]


def event_lines(world: World, event: Event, past: Past | None) -> list[Line]:
    """Return an event's details: its standings, its roster and its glory scale."""
    heading = title(f"{event.name}, {day_text(world, event.day)}")
    if past is None:
        return [heading]
    rows = [row for each in standings(world, event) for row in _standing_rows(world, each)]
    table = Listing((">Place", "Hunters", ">Glory", "Result"), rows, lambda row: row, "No chases yet.")
    hunted, out, awaited = roster(world, event)
    entered = bool(event.entrants)
    about = key_values(
        ("Awaited", _names(awaited) or muted("nobody" if entered else "")),
        ("Out", _names(out)),
        ("Hunted", _names(hunted) if entered else ""),
        *_terms(event),
    )
    return [heading, *table.lines(_TABLE_WIDTH), *([""] if about else []), *about]
