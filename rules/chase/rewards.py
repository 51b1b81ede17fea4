"""Putting a chase, and telling of it. Void, trophies, glory and game are derived from its record."""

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


def void_overspent(turn: Turn, chase: Chase, old: Chase | None = None) -> list[Hunter]:
    """Return those who spend more Void in a chase than in its old version, and now too much for its day."""
    world = turn.world_on(chase.day)
    hunters = [world.require(Hunter, number) for number in _void(chase) - _void(old)]
    return [hunter for hunter in hunters if hunter.void_spent > hunter.ranks["void"]]


def put_chase(turn: Turn, new: Chase, old: Chase | None = None) -> Chase:
    """Put a chase, unless it newly spends a Void point that its hunter did not have."""
    turn.move_to(new.day)
    if not new.parties and (filed := turn.past.get(Chase, new.id)):  # it was begun in format 1
        new = replace(new, parties=filed.parties)
    turn.put(new, was=old)
    for hunter in void_overspent(turn, new, old):
        raise Refusal(f"{hunter.name} had no Void point left on day {new.day}. Roll without one.")
    return new


def tell_chase(turn: Turn, chase: Chase, text: str, kind: str = "chase") -> None:
    about = [tag(Hunter, hunter) for hunter in chase.hunters]
    about += [tag(Party, party) for party in chase.party_ids]
    about += [tag(Region, chase.region)] if chase.region else []
    about += [tag(Event, chase.event)] if chase.event else []
    turn.say(kind, text, on=chase.day, about=tuple(about))
