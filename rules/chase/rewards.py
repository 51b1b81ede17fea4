"""What a chase spends and wins: Void, trophies, glory and game. It all follows from its record."""

from collections import Counter

from msgspec.structs import replace

from rules.base.record import tag
from rules.base.refusal import Refusal
from rules.chase.quarries import QUARRIES
from rules.records.chase import Chase, Event, Hunter, Trophies
from rules.records.world import Party, Region
from rules.state.turn import Turn
from rules.world.facts import put_with_facts


def _void(chase: Chase | None) -> Counter[int]:
    return Counter(roll.hunter for roll in chase.rolls.values() if roll.void) if chase else Counter()


def _trophies(chase: Chase | None) -> Counter[tuple[int, int]]:
    if chase and chase.taken and chase.strike:
        return Counter((hunter, chase.strike.quarry) for hunter in chase.hunters)
    return Counter()


def _glory(chase: Chase | None) -> Counter[int]:
    return Counter({chase.hunters[0]: chase.glory}) if chase else Counter()


def put_chase(turn: Turn, new: Chase, old: Chase | None = None) -> Chase:
    """The hunters are charged and paid the difference from the chase as it was."""
    campaign = turn.campaign
    turn.move_to(new.day)
    if not new.parties:  # begun in format 1
        filed = turn.past.get(Chase, new.id)
        new = replace(new, parties=filed.parties if filed else ())
    was, now = (None if chase is None or chase.retired else chase for chase in (old, new))
    void, trophies, glory = _void(now), _trophies(now), _glory(now)
    void.subtract(_void(was))
    trophies.subtract(_trophies(was))
    glory.subtract(_glory(was))
    for number, points in void.items():
        if points:
            _spend_void(turn, campaign.require(Hunter, number), new, points, restored=old is not was)
    for (number, quarry), step in trophies.items():
        counts = list((campaign.get(Trophies, number) or Trophies(number, (0,) * len(QUARRIES))).counts)
        counts[quarry - 1] += step
        turn.put(Trophies(number, tuple(counts)))
    for number, points in glory.items():
        hunter = campaign.require(Hunter, number)
        turn.put(replace(hunter, glory=max(0, hunter.glory + points)))
    return put_with_facts(turn, new, old)


def _spend_void(turn: Turn, hunter: Hunter, chase: Chase, points: int, restored: bool) -> None:
    if chase.day >= hunter.void_day:
        spent = points + (hunter.void_spent if chase.day == hunter.void_day else 0)
        turn.put(replace(hunter, void_spent=max(spent, 0), void_day=chase.day))
    else:
        # The hunter's record holds a later day's spending, so this day's is read from its chases.
        others = (each for each in turn.past.during(Chase, chase.day, chase.day) if each.id != chase.id)
        spent = sum(_void(each)[hunter.id] for each in (chase, *others))
    if points < 0 or spent <= hunter.ranks["void"]:
        return
    if not restored:
        raise Refusal(f"{hunter.name} had no Void point left on day {chase.day}. Roll without one.")
    turn.warn(f"{hunter.name} has now spent {spent} Void points on day {chase.day}, which is too many.")


def tell_chase(turn: Turn, chase: Chase, text: str, kind: str = "chase") -> None:
    about = [tag(Hunter, hunter) for hunter in chase.hunters]
    about += [tag(Party, party) for party in chase.party_ids]
    about += [tag(Region, chase.region)] if chase.region else []
    about += [tag(Event, chase.event)] if chase.event else []
    turn.say(kind, text, on=chase.day, about=tuple(about))
