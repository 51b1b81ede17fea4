"""How an event stands: who did best, who is out, and who is awaited."""

from itertools import islice
from typing import NamedTuple

from rules.records.chase import Chase, Event, Hunter
from rules.state.campaign import Campaign
from rules.state.history import since
from rules.state.turn import Past

_LATELY = 50  # actions


class Standing(NamedTuple):
    place: int | None  # None for those who took nothing
    chase: Chase


class Roster(NamedTuple):
    hunted: list[Hunter]
    out: list[Hunter]
    awaited: list[Hunter]


def event_on(campaign: Campaign, day: int) -> Event | None:
    held = (event for event in campaign.all(Event) if event.day == day and not event.retired)
    return max(held, key=lambda event: event.id, default=None)


def chases_of(past: Past, event: Event) -> list[Chase]:
    chases = (chase for chase in past.during(Chase, event.day, event.day) if chase.event == event.id)
    return sorted(chases, key=lambda chase: chase.id)


def standings(past: Past, event: Event) -> list[Standing]:
    """Best quarry first, and a solo kill above a group's. Equals share a place."""

    def merit(chase: Chase) -> tuple[int, bool]:
        return (-chase.strike.quarry, not chase.solo) if chase.taken and chase.strike else (0, False)

    chases = sorted(chases_of(past, event), key=merit)
    merits = [merit(chase) for chase in chases]
    return [Standing(merits.index(merit(chase)) + 1 if chase.taken else None, chase) for chase in chases]


def roster(campaign: Campaign, past: Past, event: Event) -> Roster:
    """One who joins a chase without being entered counts too. One who has retired is not awaited."""
    chases = chases_of(past, event)
    out = {hunter for chase in chases if chase.in_progress for hunter in chase.hunters}
    began = dict.fromkeys(hunter for chase in chases for hunter in chase.hunters)
    yet = (campaign.require(Hunter, hunter) for hunter in event.entrants if hunter not in began)
    return Roster(
        [campaign.require(Hunter, hunter) for hunter in began if hunter not in out],
        [campaign.require(Hunter, hunter) for hunter in began if hunter in out],
        [hunter for hunter in yet if not hunter.retired],
    )


def recently_imported_hunters(campaign: Campaign, past: Past) -> list[Hunter]:
    """Those whom a sheet has just brought in or changed: the likely entrants of a new event."""
    for entry in islice(since(past, campaign.now.day), _LATELY):
        if entry.kind == "import":
            ids = [change.after.id for change in entry.changes if isinstance(change.after, Hunter)]
            if ids:
                return [campaign.now.require(Hunter, hunter) for hunter in ids]
    return []
