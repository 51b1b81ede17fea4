"""Hunting events: many chases on one day, and who did best."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import named, ref
from rules.records.chase import Chase, Event
from rules.records.world import Region
from rules.state.campaign import Campaign
from rules.state.turn import Past, Turn
from rules.world.naming import new_name, revise


class Standing(NamedTuple):
    place: int | None  # None for those who took nothing
    chase: Chase


class EventRequest(NamedTuple):
    name: str | None = None
    region: str | None = None  # empty for none


def _filled(campaign: Campaign, old: Event, request: EventRequest) -> Event:
    region = old.region
    if request.region is not None:
        region = campaign.named(Region, request.region).id if request.region.strip() else 0
    return replace(old, name=new_name(campaign, old, request.name), region=region)


def add_event(turn: Turn, request: EventRequest) -> Event:
    event = _filled(turn.campaign, Event(id=turn.campaign.next_id(Event), name="", day=turn.today), request)
    turn.say("chase", f"{named(event)} opened{f' in {ref(Region, event.region)}' if event.region else ''}")
    return turn.put(event)


def edit_event(turn: Turn, event: str, request: EventRequest) -> Event:
    old = turn.campaign.named(Event, event)
    return revise(turn, old, _filled(turn.campaign, old, request))


def todays_event(campaign: Campaign) -> Event | None:
    return max((e for e in campaign.active(Event) if e.day == campaign.day), key=lambda e: e.id, default=None)


def standings(past: Past, event: Event) -> list[Standing]:
    """Best quarry first, and a solo kill above a group's. Equals share a place."""

    def merit(chase: Chase) -> tuple[int, bool]:
        return (-chase.strike.quarry, not chase.solo) if chase.taken and chase.strike else (0, False)

    chases = sorted(
        (chase for chase in past.during(Chase, event.day, event.day) if chase.event == event.id),
        key=lambda c: (merit(c), c.id),
    )
    merits = [merit(chase) for chase in chases]
    return [Standing(merits.index(merit(chase)) + 1 if chase.taken else None, chase) for chase in chases]
