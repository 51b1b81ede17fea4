"""Saving a chase and writing its journal line. Void, trophies, glory and counts are derived from it."""

from collections import Counter

from msgspec.structs import replace

from rules.base.record import tag
from rules.base.refusal import Refusal
from rules.records.chase import Chase, Event, Hunter
from rules.records.world import Party, Region
from rules.state.turn import Turn


def _void(chase: Chase | None) -> Counter[int]:
    if chase is None or chase.retired:
        return Counter()
    return Counter(roll.hunter for roll in chase.rolls.values() if roll.void)


def short_of_void(turn: Turn, new: Chase, old: Chase | None) -> list[Hunter]:
    """Return those who lack the Void that a chase spends beyond its old version. Ask before putting it."""
    world = turn.world_on(new.day)
    more = _void(new) - _void(old)
    hunters = [world.require(Hunter, number) for number in more]
    return [hunter for hunter in hunters if hunter.void_left(new.day) < more[hunter.id]]


def put_chase(turn: Turn, new: Chase, old: Chase | None = None) -> Chase:
    """Put a chase, unless it newly spends a Void point that its hunter did not have."""
    turn.move_to(new.day)
    if not new.parties and (filed := turn.index.get(Chase, new.id)):  # it was begun in format 1
        new = replace(new, parties=filed.parties)
    for hunter in short_of_void(turn, new, old):
        raise Refusal(f"{hunter.name} had no Void point left on {turn.dated(new.day)}. Roll without one.")
    return turn.put(new, was=old)


def announce_chase(turn: Turn, chase: Chase, text: str, kind: str = "chase") -> None:
    """Set the journal line for a chase, tagged with its hunters, parties, region and event."""
    about = [tag(Hunter, hunter) for hunter in chase.hunters]
    about += [tag(Party, party) for party in chase.party_ids]
    about += [tag(Region, chase.region)] if chase.region else []
    about += [tag(Event, chase.event)] if chase.event else []
    turn.say(kind, text, on=chase.day, about=tuple(about))
