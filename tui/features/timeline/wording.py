"""Words for what lies on the timeline."""

from rules.base.record import ref
from rules.play.nearby import deeds_of
from rules.play.timeline import Stretch
from rules.records.chase import Chase
from rules.records.groups import Placement, Regrouping
from rules.records.search import Hunt
from rules.records.world import Party, Raid, Region
from rules.search.outcome import hunt_text
from rules.state.campaign import Campaign
from rules.world.lineage import regrouping_text
from rules.world.places import Place, place_text
from tui.features.raids.wording import raid_state
from tui.features.search.wording import state_text
from tui.text.lines import Line, Span, muted, spans


def _days(first: int, last: int) -> Span:
    return muted(f" (day {first})" if first == last else f" (days {first} to {last})")


def stretch_line(campaign: Campaign, stretch: Stretch) -> Line:
    told: list[str | Span] = [stretch.kind.capitalize()]
    match record := stretch.record:
        case Hunt():
            told = [f"{campaign.tell(hunt_text(record))}: ", *spans(state_text(campaign, record))]
        case Chase():
            told = [campaign.tell(next(deeds_of(record)).text)]
        case Raid():
            region = campaign.the(Region, record.region).name
            told = [f"{region} {record.kind} on day {record.day}: ", raid_state(campaign, record)]
        case Placement():
            place = place_text(campaign, Place(record.region))
            told = [campaign.tell(f"{ref(Party, record.party)} placed in "), place]
        case Regrouping():
            told = [campaign.tell(regrouping_text(record))]
    return [*told, _days(stretch.first, stretch.last)]
