"""The command that prints the timeline."""

import shutil
from collections.abc import Iterator
from math import ceil

from rules.base.refusal import Refusal
from rules.base.text import choose
from rules.play.timeline import Lane, Stretch, StretchKind, party_lanes, region_lanes, with_detachments
from rules.records.groups import ChangeKind, PartyChange
from rules.records.search import Hunt
from rules.records.world import Creature, Party, Region
from rules.state.campaign import World
from rules.state.days import typed_day
from rules.state.outlines import HuntOutline
from rules.world.scheduled import next_of_each
from tui.cli.base import Reply, Session, command
from tui.cli.json_output import Json
from tui.cli.options import flag, opt
from tui.features.timeline.drawing import Chart, margins
from tui.features.timeline.window import DayWindow, zoom_levels, zoom_text
from tui.features.timeline.wording import lane_name
from tui.text.lines import Line
from tui.text.phrases import day_text, record_name

_MAX_COLUMNS = 1_000


def _span_json(world: World, stretch: Stretch) -> Json:
    record = stretch.about
    region = record_name(world, Region, stretch.region) or None
    data = {
        "kind": stretch.kind,
        "from": stretch.first,
        "to": stretch.last,
        "id": record.id,
        "region": region,
    }
    if isinstance(record, HuntOutline):
        creature = world.require(Creature, record.creature).name
        data |= {"creature": creature, "outcome": record.outcome.name.lower()}
    return data


def _last_day(world: World, party: Party) -> int:
    """Return a party's own day. One that merged into another ended then, however late that was entered."""
    last = world.index().last_begun(PartyChange, world.day, party.id) if party.retired else None
    if last and last.kind is ChangeKind.MERGE and last.party == party.id:
        return last.day
    return world.party_day(party.id)


def _lane_json(world: World, lane: Lane) -> Json:
    stretches = [
        each for each in lane.stretches if each.kind not in (StretchKind.PLACING, StretchKind.REGROUPING)
    ]
    spans = [
        _span_json(world, each)
        for each in sorted(stretches, key=lambda each: (each.first, each.last, each.kind, each.about.id))
    ]
    if isinstance(lane.owner, Party):
        return {
            "party": lane.owner.name,
            "day": _last_day(world, lane.owner),
            "rival": lane.owner.rival,
            "spans": spans,
        }
    return {"party": None, "region": lane_name(lane), "day": world.day, "spans": spans}


def _window(world: World, first: int, last: int, by: str | None) -> DayWindow:
    """Return the closest zoom that fits the terminal, with a spare column for the today line."""
    zooms, days = zoom_levels(world.almanac), last - first + 1
    room = max(shutil.get_terminal_size((100, 24)).columns - sum(margins(world)), 20)
    scale = next((scale for scale in zooms if days <= scale * (room - 2)), ceil(days / (room - 2)))
    if by:
        scale = choose("zoom", by, {name: scale for scale, name in zooms.items()})
    columns = last // scale - first // scale + 2
    if columns > _MAX_COLUMNS:
        raise Refusal(
            f"That is {columns:,} columns, more than {_MAX_COLUMNS:,}. Give fewer days or another --by."
        )
    return DayWindow(0, scale, max(columns, 20)).with_day_at(first, 0)


@command(
    "timeline --from 0",
    opt("--from start", "DAY", "The first day. By default, day 0."),
    opt("--to end", "DAY", "The last day. By default, today or the last Save or scheduled item ahead."),
    opt("--by", "day|week|month|quarter|year", "The time in one column. By default, whatever fits."),
    flag("--regions", "Give the regions' lanes in the JSON too."),
)
def timeline(session: Session, start: str | None, end: str | None, by: str | None, regions: bool) -> Reply:
    """Draw each party's hunts and journeys, and each region's raids, over a range of days."""
    world = session.world()
    first = typed_day(world, start) if start else 0
    last = max(
        first,
        world.day,
        *(hunt.span[1] for hunt in world.all(Hunt)),
        *(due.day for due in next_of_each(world)),
    )
    if end:
        last = typed_day(world, end, "near")
        first = first if start else min(first, last)
    if last < first:
        raise Refusal(f"Day {last} comes before day {first}. Give --to a day that is not before --from.")
    parties, raided = party_lanes(world, first, last), region_lanes(world, first, last)
    window = _window(world, first, last, by)

    def lines() -> Iterator[Line]:
        zoom = zoom_text(world.almanac, window)
        yield f"{day_text(world, first)} to {day_text(world, last)}, by {zoom}"
        yield from Chart(world, [*with_detachments(parties), *raided], window).lines()

    lanes = [lane for lane in parties if lane.owner] + (raided if regions else [])
    return Reply([_lane_json(world, lane) for lane in lanes], lines())
