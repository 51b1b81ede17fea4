"""Hunting events: many chases on one day, and who did best."""

from typing import NamedTuple

from rules.base.record import named, tag
from rules.records.chase import Chase, Event
from rules.records.world import Region
from rules.state.campaign import Campaign
from rules.state.history import latest, since
from rules.state.turn import Past, Turn
from rules.world.naming import free_name, revise


class Standing(NamedTuple):
    place: int | None  # None for those who took nothing
    chase: Chase


def add_event(turn: Turn, name: str, region: str | None = None) -> Event:
    campaign = turn.campaign
    place = campaign.named(Region, region) if region else None
    event = Event(
        id=campaign.next_id(Event),
        name=free_name(campaign, Event, name),
        day=turn.today,
        region=place.id if place else 0,
    )
    turn.say("chase", f"{named(event)} opened{f' in {named(place)}' if place else ''}")
    return turn.put(event)


def edit_event(turn: Turn, event: str, name: str | None = None, region: str | None = None) -> Event:
    place = None if region is None else turn.campaign.named(Region, region).id if region.strip() else 0
    return revise(turn, turn.campaign.named(Event, event), name, region=place)


def todays_event(campaign: Campaign) -> Event | None:
    return max((e for e in campaign.active(Event) if e.day == campaign.day), key=lambda e: e.id, default=None)


def standings(past: Past, event: Event) -> list[Standing]:
    """Best quarry first, and a solo kill above a group's. Equals share a place."""

    def merit(chase: Chase) -> tuple[int, bool]:
        return (-chase.strike.quarry, not chase.solo) if chase.taken and chase.strike else (0, False)

    chases = sorted(
        latest(since(past, event.day), Chase, tag(Event, event.id)), key=lambda c: (merit(c), c.id)
    )
    merits = [merit(chase) for chase in chases]
    return [Standing(merits.index(merit(chase)) + 1 if chase.taken else None, chase) for chase in chases]
