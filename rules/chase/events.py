"""Opening and editing a hunting event."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import name_ref, ref
from rules.base.refusal import Refusal
from rules.chase.hunters import day_of, read_glory
from rules.chase.outcome import with_animal, with_glory
from rules.chase.quarries import QUARRIES, animal_name, quarry_named
from rules.chase.recording import put_chase
from rules.chase.standings import chases_of
from rules.records.chase import Event, Hunter
from rules.records.world import Party, Region
from rules.state.campaign import Campaign
from rules.state.days import played_day
from rules.state.turn import Turn
from rules.world.naming import new_name, save_edit

EVERYONE = "everyone"


class EventRequest(NamedTuple):
    name: str | None = None
    region: str | None = None  # empty for none
    entrants: Sequence[str] | None = None  # hunters, parties, or everyone
    enter: Sequence[str] | None = None
    withdraw: Sequence[str] | None = None
    scale: str | None = None  # five awards, from the smallest quarry. Empty for none
    animals: Sequence[str] | None = None  # such as 2=pheasant
    on: str | None = None


def _hunters_named(campaign: Campaign, name: str, retired: bool) -> list[Hunter]:
    if campaign.find(Hunter, name):
        return [campaign.named(Hunter, name, retired)]
    if name.strip().lower() == EVERYONE:
        return campaign.active(Hunter)
    party = campaign.lookup(Party, name)
    if party and (members := [each for each in campaign.active(Hunter) if each.party == party.id]):
        return members
    return [campaign.named(Hunter, name, retired)]


def entrants_named(campaign: Campaign, names: Iterable[str], retired: bool = False) -> tuple[int, ...]:
    """Return the hunters that the names mean. A name may be a hunter, a party or "everyone"."""
    hunters = (hunter for name in names if name.strip() for hunter in _hunters_named(campaign, name, retired))
    return tuple(dict.fromkeys(hunter.id for hunter in hunters))


def read_scale(text: str) -> tuple[int, ...]:
    """Parse a glory scale: the points for each of the five quarries."""
    words = re.findall(r"[^\s,;/]+", text)
    if words and len(words) != len(QUARRIES):
        raise Refusal(
            f"“{text[:40]}” is not a glory scale. Give the points for each of the five quarries, "
            "from the rabbit to the hart, as in 0,1,1,2,3.",
            value=text,
        )
    return tuple(map(read_glory, words))


def _animals(old: tuple[str, ...], settings: Iterable[str]) -> tuple[str, ...]:
    names = list(old or [""] * len(QUARRIES))
    for setting in settings:
        quarry, equals, name = setting.partition("=")
        if not equals:
            raise Refusal(
                f"“{setting[:40]}” does not name a quarry's animal. Give one such as 2=pheasant.",
                value=setting,
            )
        names[quarry_named(quarry).number - 1] = animal_name(name)
    return tuple(names) if any(names) else ()


def _apply_request(turn: Turn, old: Event, request: EventRequest) -> Event:
    campaign = turn.campaign
    region = old.region
    if request.region is not None:
        region = campaign.named(Region, request.region).id if request.region.strip() else 0
    entrants = old.entrants if request.entrants is None else entrants_named(campaign, request.entrants)
    entrants += entrants_named(campaign, request.enter or ())
    leaving = entrants_named(campaign, request.withdraw or (), retired=True)
    return replace(
        old,
        name=new_name(campaign, old, request.name),
        day=old.day if request.on is None else played_day(turn.world, request.on, "An event"),
        region=region,
        entrants=tuple(hunter for hunter in dict.fromkeys(entrants) if hunter not in leaving),
        scale=old.scale if request.scale is None else read_scale(request.scale),
        animals=_animals(old.animals, request.animals or ()),
    )


def _warn_of_absence(turn: Turn, event: Event) -> None:
    campaign = turn.campaign
    parties = {campaign.require(Hunter, hunter).party for hunter in event.entrants} - {0}
    for party in (campaign.require(Party, number) for number in sorted(parties)):
        if not party.retired and campaign.party_day(party.id) < event.day:
            turn.warn(
                f"{party.name} has not reached {turn.dated(event.day)}. Advance them "
                "before their hunters start."
            )


def add_event(turn: Turn, request: EventRequest) -> Event:
    """Add an event. Without a date, it is held on its entrants' day, if they share one."""
    campaign = turn.campaign
    event = _apply_request(turn, Event(id=campaign.next_id(Event), name="", day=turn.today), request)
    days = {day_of(campaign, campaign.require(Hunter, hunter)) for hunter in event.entrants}
    if len(days) == 1 and not request.on:
        event = replace(event, day=days.pop())
    _warn_of_absence(turn, event)
    turn.move_to(event.day)
    turn.say("chase", f"{name_ref(event)} opened{f' in {ref(Region, event.region)}' if event.region else ''}")
    return turn.put(event)


def edit_event(turn: Turn, event: str, request: EventRequest) -> Event:
    """Edit an event. Its chases follow a new scale and new animals, except where the GM set their own."""
    old = turn.campaign.named(Event, event)
    new = _apply_request(turn, old, request)
    if new.day != old.day and chases_of(turn.campaign, old):
        raise Refusal(
            f"{old.name} has chases on {turn.dated(old.day)}. Move them out of it before changing its day."
        )
    _warn_of_absence(turn, new)
    save_edit(turn, old, new)
    if (new.scale, new.animals) != (old.scale, old.animals):
        for chase in chases_of(turn.campaign, old):
            put_chase(turn, with_glory(turn.campaign, with_animal(turn.campaign, chase, old)), chase)
    return new
