"""An event's standings and roster: who did best, who is still hunting and who has yet to start."""

from itertools import islice
from typing import NamedTuple

from rules.records.chase import Chase, Event, Hunter
from rules.state.campaign import Campaign
from rules.state.history import entries_since
from rules.state.turn import Past

_RECENT_ENTRIES = 50


class Standing(NamedTuple):
    place: int | None  # None for those who took nothing
    chase: Chase


class Roster(NamedTuple):
    hunted: list[Hunter]
    out: list[Hunter]
    awaited: list[Hunter]


def event_on(campaign: Campaign, day: int) -> Event | None:
    """Return the latest event that is held on a day, if there is one."""
    held = (event for event in campaign.all(Event) if event.day == day and not event.retired)
    return max(held, key=lambda event: event.id, default=None)


def chases_of(campaign: Campaign, event: Event) -> list[Chase]:
    """Return an event's chases in the order in which they started."""
    chases = (
        chase for chase in campaign.index().during(Chase, event.day, event.day) if chase.event == event.id
    )
    return sorted(chases, key=lambda chase: chase.id)


def standings(campaign: Campaign, event: Event) -> list[Standing]:
    """Return an event's chases by best quarry, with a solo kill above a group's. Ties share a place."""

    def sort_key(chase: Chase) -> tuple[int, bool]:
        if chase.taken and chase.strike:
            return -chase.strike.quarry, not chase.solo
        return 0, False

    chases = sorted(chases_of(campaign, event), key=sort_key)
    keys = [sort_key(chase) for chase in chases]
    return [Standing(keys.index(sort_key(chase)) + 1 if chase.taken else None, chase) for chase in chases]


def roster(campaign: Campaign, event: Event) -> Roster:
    """Return who has hunted, who is out and who is awaited.

    A hunter who joins a chase counts even without being entered. A retired hunter is not awaited.
    """
    chases = chases_of(campaign, event)
    out = {hunter for chase in chases if chase.in_progress for hunter in chase.hunters}
    began = dict.fromkeys(hunter for chase in chases for hunter in chase.hunters)
    yet = (campaign.require(Hunter, hunter) for hunter in event.entrants if hunter not in began)
    return Roster(
        [campaign.require(Hunter, hunter) for hunter in began if hunter not in out],
        [campaign.require(Hunter, hunter) for hunter in began if hunter in out],
        [hunter for hunter in yet if not hunter.retired],
    )


def recently_imported_hunters(campaign: Campaign, past: Past) -> list[Hunter]:
    """Return the hunters of the latest import today, who are the likely entrants of a new event."""
    for entry in islice(entries_since(past, campaign.now.day), _RECENT_ENTRIES):
        if entry.kind == "import":
            ids = [change.after.id for change in entry.changes if isinstance(change.after, Hunter)]
            if ids:
                return [campaign.now.require(Hunter, hunter) for hunter in ids]
    return []
