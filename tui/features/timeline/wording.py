"""Words for what lies on the timeline."""

from collections.abc import Sequence
from operator import attrgetter

from rules.base.record import ref
from rules.play.nearby import deeds_of
from rules.play.timeline import Kind, Lane, Stretch, record_of
from rules.records.chase import Chase
from rules.records.groups import Placement, Regrouping
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Party, Raid, Region
from rules.search.outcome import hunt_text
from rules.state.campaign import Campaign
from rules.state.turn import Past
from rules.travel.journeys import goal_ref
from rules.world.lineage import regrouping_text
from rules.world.places import Place, on_this_map, place_text
from tui.features.search.wording import state_text
from tui.features.travel.wording import journey_state
from tui.text.lines import Line, Span, facts, muted, spans

_MOVES = (Kind.PLACING, Kind.TRAVEL, Kind.SEARCH)


def _days(first: int, last: int) -> Span:
    return muted(f" (day {first})" if first == last else f" (days {first} to {last})")


def stretch_line(campaign: Campaign, past: Past, stretch: Stretch) -> Line:
    told: list[str | Span] = []
    match record := record_of(campaign, past, stretch):
        case Hunt():
            told = [f"{campaign.tell(hunt_text(record))}: ", *spans(state_text(campaign, record))]
        case Journey():
            going = f"{ref(Party, record.party)} to {goal_ref(campaign, record)}: "
            told = [campaign.tell(going), *spans(journey_state(campaign, record))]
        case Chase():
            told = [campaign.tell(next(deeds_of(record)).text)]
        case Raid():
            region = campaign.the(Region, record.region).name
            told = [f"{region} {record.kind} on day {record.day}: ", Span("-1 to Saves", "bad")]
        case Placement():
            place = place_text(
                campaign, Place(record.region, on_this_map(campaign, record.hex, record.edition))
            )
            told = [campaign.tell(f"{ref(Party, record.party)} placed in "), place]
        case Regrouping():
            told = [campaign.tell(regrouping_text(record))]
    return [*told, _days(stretch.first, stretch.last)]


def lane_name(lane: Lane) -> str:
    return lane.owner.name if lane.owner else "No party"


def _doing(campaign: Campaign, past: Past, lane: Lane, day: int) -> Line:
    going_on = [stretch for stretch in lane.stretches if stretch.first <= day <= stretch.last]
    if going_on:
        return stretch_line(campaign, past, max(going_on, key=lambda stretch: stretch.last))
    if lane.today is None:
        return ""
    if day > lane.today:
        return muted(f"still on day {lane.today}")
    moves = [each for each in lane.stretches if each.last < day and each.kind in _MOVES]
    region = max(moves, key=attrgetter("last")).region if moves else 0
    return muted(f"free, in {campaign.the(Region, region).name}" if region else "free")


def day_lines(campaign: Campaign, past: Past, lanes: Sequence[Lane], day: int) -> list[Line]:
    """What each lane holds on one day."""
    return facts(*((lane_name(lane), _doing(campaign, past, lane, day)) for lane in lanes))
