"""Words for what lies on the timeline."""

from collections.abc import Sequence

from rules.base.record import ref
from rules.play.nearby import deeds_of
from rules.play.timeline import Lane, Stretch, record_of
from rules.records.chase import Chase
from rules.records.groups import Placement, Regrouping
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Party, Raid, Region
from rules.search.outcome import hunt_text
from rules.state.campaign import Campaign
from rules.state.turn import Past
from rules.travel.journeys import goal_ref
from rules.travel.placing import located
from rules.world.inheritance import regrouping_text
from rules.world.places import Place, on_this_map, place_text
from tui.features.search.wording import state_text
from tui.features.travel.wording import goal_text, journey_state
from tui.text.lines import Line, Span, facts, muted, spans


def _days(first: int, last: int) -> Span:
    return muted(f" (day {first})" if first == last else f" (days {first} to {last})")


def stretch_line(campaign: Campaign, past: Past, stretch: Stretch) -> Line:
    told: list[str | Span] = []
    match record := record_of(campaign, past, stretch):
        case Hunt():
            told = [f"{campaign.render(hunt_text(record))}: ", *spans(state_text(campaign, record))]
        case Journey():
            going = f"{ref(Party, record.party)} to {goal_ref(campaign, record)}: "
            told = [campaign.render(going), *spans(journey_state(campaign, record))]
        case Chase():
            told = [campaign.render(deeds_of([record])[0].text)]
        case Raid():
            region = campaign.require(Region, record.region).name
            told = [f"{region} {record.kind} on day {record.day}: ", Span("-1 to Saves", "bad")]
        case Placement():
            place = place_text(
                campaign, Place(record.region, on_this_map(campaign, record.hex, record.edition))
            )
            told = [campaign.render(f"{ref(Party, record.party)} placed in "), place]
        case Regrouping():
            told = [campaign.render(regrouping_text(record))]
    return [*told, _days(stretch.first, stretch.last)]


def lane_name(lane: Lane) -> str:
    return lane.owner.name if lane.owner else "No party"


def where_text(campaign: Campaign, past: Past, lane: Lane, day: int) -> str:
    """Such as ", in Fen": where a lane's party was on a day, or where it waits before it. Else empty."""
    if lane.owner is None or lane.today is None or day < 0:
        return ""
    place = place_text(campaign, located(campaign, past, lane.owner.id, min(day, lane.today)))
    return f", in {place}" if place else ""


def _doing(campaign: Campaign, past: Past, lane: Lane, day: int) -> Line:
    going_on = [stretch for stretch in lane.stretches if stretch.first <= day <= stretch.last]
    if going_on:
        stretch = max(going_on, key=lambda stretch: stretch.last)
        if isinstance(stretch.about, Journey) and day < stretch.last and day <= (lane.today or 0):
            return (
                f"on the road to {goal_text(campaign, stretch.about)}{where_text(campaign, past, lane, day)}"
            )
        return stretch_line(campaign, past, stretch)
    if lane.today is None:
        return ""
    doing = f"still on day {lane.today}" if day > lane.today else "free"
    return muted(doing + where_text(campaign, past, lane, day))


def day_lines(campaign: Campaign, past: Past, lanes: Sequence[Lane], day: int) -> list[Line]:
    """What each lane holds on one day."""
    return facts(*((lane_name(lane), _doing(campaign, past, lane, day)) for lane in lanes))
