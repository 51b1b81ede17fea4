"""Descriptions of what is on the timeline."""

from collections.abc import Sequence

from rules.base.record import ref
from rules.corrections.party_changes import party_change_text
from rules.play.timeline import Lane, Stretch, record_of
from rules.records.chase import Chase
from rules.records.groups import PartyChange
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Party, Raid, Reminder
from rules.search.outcome import hunt_text
from rules.state.campaign import World
from rules.story.selection import deeds_of
from rules.travel.journeys import goal_ref
from rules.world.places import place_of, place_text
from rules.world.raids import raid_summary
from rules.world.scheduled import unplayed_occurrences
from tui.features.search.wording import state_text
from tui.features.travel.wording import goal_text, journey_state
from tui.text.lines import Line, Span, key_values, muted, spans


def _days(first: int, last: int) -> Span:
    return muted(f" (day {first})" if first == last else f" (days {first} to {last})")


def stretch_line(world: World, stretch: Stretch) -> Line:
    """Return a line that describes a hunt, journey, chase, raid, placement, split or merge."""
    parts: list[str | Span] = []
    match record := record_of(world, stretch):
        case Hunt():
            parts = [f"{world.render(hunt_text(record))}: ", *spans(state_text(world, record))]
        case Journey():
            going = f"{ref(Party, record.party)} to {goal_ref(world, record)}: "
            parts = [world.render(going), *spans(journey_state(world, record))]
        case Chase():
            parts = [world.render(deeds_of(world.now, [record])[0].text)]
        case Raid():
            parts = [
                f"{world.render(raid_summary(record))} on day {record.day}: ",
                Span("-1 to Saves", "bad"),
            ]
        case Reminder():
            due = next(unplayed_occurrences(world, record, stretch.first, stretch.first))
            parts = [Span("Scheduled: ", "warn"), world.render(due.text)]
        case PartyChange():
            parts = [world.render(party_change_text(world, record))]
    return [*parts, _days(stretch.first, stretch.last)]


def lane_name(lane: Lane) -> str:
    """Return the name of a lane's party or region."""
    if lane.detachment:
        return "  detachment"
    return lane.owner.name if lane.owner else "No party"


def where_text(world: World, lane: Lane, day: int) -> str:
    """Return text such as ", in Fen" for where a party was on a day, or on its own day if it is behind."""
    if lane.owner is None or lane.today is None or day < 0:
        return ""
    place = place_text(world, place_of(world, lane.owner.id, min(day, lane.today)))
    return f", in {place}" if place else ""


def _doing(world: World, lane: Lane, day: int) -> Line:
    going_on = [stretch for stretch in lane.stretches if stretch.first <= day <= stretch.last]
    if going_on:
        stretch = max(going_on, key=lambda stretch: stretch.last)
        if isinstance(stretch.about, Journey) and day < stretch.last and day <= (lane.today or 0):
            return f"on the road to {goal_text(world, stretch.about)}{where_text(world, lane, day)}"
        return stretch_line(world, stretch)
    if lane.today is None or lane.detachment:
        return ""
    doing = f"still on day {lane.today}" if day > lane.today else "free"
    return muted(doing + where_text(world, lane, day))


def day_lines(world: World, lanes: Sequence[Lane], day: int) -> list[Line]:
    """Return a line for what happened in each lane on one day."""
    return key_values(*((lane_name(lane), _doing(world, lane, day)) for lane in lanes))
