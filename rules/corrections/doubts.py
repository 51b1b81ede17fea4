"""Raising doubts after each action, and the GM's ruling on them.

A doubt is a conflict that the campaign has after an action, and did not have before it.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import Dated, stored_tag
from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.corrections.chase_checks import check_chases
from rules.corrections.chases import revise_chase
from rules.corrections.encounter_checks import check_encounters
from rules.corrections.hunt_checks import check_hunts
from rules.corrections.hunts import revise_hunt
from rules.corrections.party_changes import revise_change
from rules.corrections.review import (
    ConflictFinder,
    added_ids,
    dated_facts,
    first_days,
)
from rules.corrections.travel_checks import check_travel, revise_encounter, revise_journey
from rules.derived.state import SHARED
from rules.records.chase import Chase
from rules.records.doubts import FIRST_UPGRADED_ID, Doubt
from rules.records.groups import PartyChange
from rules.records.populations import PopulationFact
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Creature, Note
from rules.state.earlier import world_before
from rules.state.history import find_by_id
from rules.state.turn import Turn
from rules.world.conflicts import doubt_subject, open_doubts, population_conflicts
from rules.world.lifecycle import strike_out
from rules.world.populations import population_of
from rules.world.takes import POPULATION_RECORDS, TakeRequest, amend_fact

_MOST_WARNINGS = 5


def _changed_creatures(turn: Turn) -> Iterator[tuple[int, int]]:
    """Yield a creature and a day for each fact that may have changed its numbers. New ones have no play."""
    added = added_ids(turn, Creature)
    for subject, row in dated_facts(turn):
        name, _, number = subject.partition(":")
        if subject == SHARED:
            yield from ((creature.id, row.day) for creature in turn.campaign.all(Creature))
        elif name == stored_tag(Creature) and int(number) not in added:
            yield int(number), row.day


def _check_populations(turn: Turn) -> ConflictFinder:
    firsts = first_days(_changed_creatures(turn)).items()
    return lambda world: (doubt for first in firsts for doubt in population_conflicts(world, *first))


# A check may first update details that change no result, so those that can change a creature's facts run
# first.
_CHECKS: list[Callable[[Turn], ConflictFinder]] = [
    check_chases,
    check_hunts,
    _check_populations,
    check_encounters,
    check_travel,
]


def _revise_population_record(turn: Turn, doubt: Doubt, settle: str | None) -> PopulationFact:
    fact = find_by_id(turn.campaign, PopulationFact, doubt.number)
    if count := population_of(world_before(turn.campaign, fact), fact.creature).available(fact):
        return amend_fact(turn, fact.id, TakeRequest(count=count))
    return strike_out(turn, POPULATION_RECORDS, fact.id)


_REVISIONS: dict[str, Callable[[Turn, Doubt, str | None], Dated]] = {
    stored_tag(Hunt): revise_hunt,
    stored_tag(Chase): revise_chase,
    stored_tag(PopulationFact): _revise_population_record,
    stored_tag(Journey): revise_journey,
    stored_tag(Note): revise_encounter,
    stored_tag(PartyChange): revise_change,
}


def review_doubts(turn: Turn) -> list[Doubt]:
    """Raise a doubt for each conflict that an action brought about, and drop those that it settled.

    Every action ends with this. Return the doubts that were raised.
    """
    judges = [check(turn) for check in _CHECKS]
    found = (doubt for judge in judges for doubt in judge(turn.campaign.now))
    after = {each.key: each for each in found if each.number <= turn.before.last_ids.get(each.kind, 0)}
    waiting = open_doubts(turn.campaign)
    if not (after or waiting):
        return []
    before = {doubt.key: doubt for judge in judges for doubt in judge(turn.before)}
    struck = {
        (stored_tag(type(c.after)), c.after.id)
        for c in turn.changes
        if isinstance(c.after, Dated) and c.after.retired
    }
    for kept in turn.campaign.all(Doubt):
        if kept.kept and kept.conflict in after and not after[kept.conflict].is_worse_than(kept):
            before[kept.conflict] = after.pop(kept.conflict)  # so it counts as settled
    for doubt in waiting:
        if doubt.key in after:
            turn.put(replace(after[doubt.key], id=doubt.id))
        elif doubt.key in before or (doubt.kind, doubt.number) in struck:
            turn.remove(doubt)
    raised = []
    number = max((doubt.id for doubt in turn.before.all(Doubt) if doubt.id < FIRST_UPGRADED_ID), default=0)
    for key, doubt in after.items():
        if doubt.is_worse_than(before.get(key)) and turn.campaign.get(Doubt, key) is None:
            number += 1
            raised.append(turn.put(replace(doubt, id=number)))
    for doubt in raised[:_MOST_WARNINGS]:
        turn.warn(turn.campaign.render(f"Keep or revise {doubt_subject(doubt)}: {doubt.text}."))
    if len(raised) > _MOST_WARNINGS:
        turn.warn(f"Keep or revise {plural(len(raised) - _MOST_WARNINGS, 'more doubt')}.")
    return raised


class DoubtFilter(NamedTuple):
    """Which open doubts are meant. With nothing given, all are."""

    id: int | None = None
    kind: type[Dated] | None = None
    number: int | None = None
    save: int | None = None  # from 1

    def matches(self, doubt: Doubt) -> bool:
        if self.kind and not doubt.number_of(self.kind):
            return False
        return (
            self.id in (None, doubt.id)
            and self.number in (None, doubt.number)
            and self.save in (None, doubt.part + 1)
        )


def _matching(turn: Turn, which: DoubtFilter) -> list[Doubt]:
    if doubts := list(filter(which.matches, open_doubts(turn.campaign))):
        return doubts
    if which.id is not None:
        raise Refusal(f"There is no open doubt {which.id}. Check the list of doubts.")
    if which.kind and which.number:
        raise Refusal(f"Nothing of {which.kind.noun} {which.number} is in doubt. To change a roll, amend it.")
    raise Refusal("Nothing is in doubt. To change a roll, amend it.")


def keep(turn: Turn, which: DoubtFilter) -> list[Doubt]:
    """Leave what is in doubt as it was played. The same conflict is not raised again."""
    doubts = _matching(turn, which)
    for doubt in doubts:
        turn.remove(doubt)
        turn.put(replace(doubt, kept=True))
    text = f"Kept as played: {doubts[0].text}"
    if len(doubts) > 1:
        text = f"{plural(len(doubts), 'doubt')} settled: all kept as played"
    turn.say("amend", text, about=tuple(f"{doubt.kind}:{doubt.number}" for doubt in doubts))
    return doubts


def revise(turn: Turn, which: DoubtFilter, settle: str | None = None) -> Dated:
    """Make the first of the doubts that are meant follow the facts. No die is rolled."""
    doubt = _matching(turn, which)[0]
    turn.remove(doubt)
    return _REVISIONS[doubt.kind](turn, doubt, settle)
