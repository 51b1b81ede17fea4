"""Reading the facts out of entries of formats 1 and 2, which stored some derived state as if it were edits.

Where the facts give another state than a release showed, the table has played by what it was shown. So the
difference is kept, as an adjustment on the last day that was played in that format.
"""

from collections.abc import Hashable, Iterable
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from rules.base.record import Record, tag
from rules.derived.order import end_of
from rules.derived.places import PLACES, Whereabouts
from rules.derived.populations import Population
from rules.derived.registry import subject_of
from rules.derived.state import DerivedState
from rules.records.chase import Chase, Hunter
from rules.records.groups import ChangeKind, PartyChange, PartyDay
from rules.records.map import HexMap, Site
from rules.records.patches import Patch
from rules.records.populations import Effect, PopulationFact
from rules.records.search import Hunt
from rules.records.story import Evening
from rules.records.travel import Journey, Reveal
from rules.records.world import WORLD, Creature, Note, Party, Stock
from rules.state.campaign_state import CampaignState
from rules.state.entries import Change, Entry
from rules.state.index_writer import IndexWriter

_MAP = HexMap | Patch | Site
_COUNTING = ("begin", "world", "import")  # the entries of format 1 in which a stock was set, not played


def add_old_actions(index: IndexWriter, actions: Iterable[tuple[Entry, list[Change]]]) -> None:
    """Add the standing actions of older formats, oldest first."""
    shown = CampaignState()
    for _, same_format in groupby(actions, lambda action: action[0].format):
        for entry, changes in same_format:
            for change in changes:
                shown.apply(change)
            _add_action(index, shown, entry, changes)
        _adjust(index, shown)


def _add_action(index: IndexWriter, shown: CampaignState, entry: Entry, changes: list[Change]) -> None:
    records = [change.after for change in changes]
    kinds = set(map(type, records))
    with_facts = {record.creature for record in records if isinstance(record, PopulationFact)}
    new_ranges = {
        change.after.id: set(change.after.roams) - set(_roams(change.before))
        for change in changes
        if isinstance(change.after, Creature)
    }
    index.add_action(entry, [])
    for change in changes:
        after = change.after
        if isinstance(after or change.before, _MAP):
            continue
        if entry.kind == "regroup" and isinstance(after, Party | Hunter):
            if change.before is None:
                index.add(
                    Change(0, None, Party(id=after.id, name=after.name, size=0, retired=True, unmade=True))
                )
            continue  # the split or merge gives the rest
        if (isinstance(after, Party) and Hunt in kinds) or (isinstance(after, Hunter) and Chase in kinds):
            continue  # the hunt itself gives the lair, and the chase its Void and glory
        if isinstance(after, Chase) and not after.parties:
            filed = index.get(Chase, after.id)
            parties = tuple(shown.require(Hunter, hunter).party for hunter in after.hunters)
            after = replace(after, parties=filed.parties if filed else parties)
        elif isinstance(after, PopulationFact) and after.effect is Effect.COUNT and after.regions == (WORLD,):
            filed_fact = index.get(PopulationFact, after.id)
            regions = (WORLD, *sorted(new_ranges.get(after.creature, ())))
            after = replace(after, regions=filed_fact.regions if filed_fact else regions)
        elif isinstance(after, Evening):
            after = replace(after, behind={each.party: each.day for each in shown.all(PartyDay)})
        elif isinstance(after, Note) and after.table:
            filed_note = index.get(Note, after.id)
            after = replace(
                after, journey=filed_note.journey if filed_note else _road_of(index, entry, after)
            )
        elif isinstance(after or change.before, Stock):
            if entry.format == 1 and entry.kind in _COUNTING:
                _add_population_fact(index, _count_of_format_1(change, entry.kind == "import"))
            continue
        index.add(replace(change, after=after))
    for change in changes:
        if isinstance(change.after, Creature) and change.after.id not in with_facts:
            _set_range(index, change.after, _roams(change.before), change.day)


def _keep_hidden(index: IndexWriter, merge: PartyChange) -> None:
    """Hide from a merged party what release 2 did: a hex hidden from either, unless one had seen it since."""
    pair = merge.party, merge.heir
    hides = [each for each in index.during(Reveal, 0, merge.day) if each.hidden and each.party in pair]
    if not hides:
        return
    for row, shown in index.replay(Whereabouts, PLACES, hides[0].day, merge.day):
        if isinstance(row.value, Reveal) and row.value in hides:
            for party in pair:
                shown.seen[party] = shown.seen.get(party, frozenset()).difference(row.value.hexes)
    derived = index.state(Whereabouts, PLACES, end_of(merge.day)).seen.get(merge.heir, frozenset())
    if hexes := derived.difference(shown.seen.get(merge.heir, ())):
        hide = replace(hides[-1], id=0, party=merge.heir, day=merge.day, hexes=tuple(sorted(hexes)))
        index.add_fact(PLACES, merge.day, hide)


def _road_of(index: IndexWriter, entry: Entry, note: Note) -> int:
    """Return the journey that brought an encounter, or 0 for one that the GM rolled."""
    if entry.kind.endswith("note") or not note.parties:
        return 0
    journeys = index.during(Journey, note.day, note.day, note.parties[0])
    return next((journey.id for journey in journeys if journey.started < note.day), 0)


def _roams(record: Record | None) -> tuple[int, ...]:
    return record.roams if isinstance(record, Creature) else ()


def _add_population_fact(index: IndexWriter, fact: PopulationFact) -> None:
    index.add_fact(tag(Creature, fact.creature), fact.day, fact)


def _set_range(index: IndexWriter, creature: Creature, old: tuple[int, ...], day: int) -> None:
    if not creature.rarity.worldwide:
        return
    new = creature.roams
    for effect, regions in ((Effect.RANGE, set(new) - set(old)), (Effect.REMOVAL, set(old) - set(new))):
        if regions:
            fact = PopulationFact(
                id=0, effect=effect, creature=creature.id, day=day, regions=tuple(sorted(regions))
            )
            _add_population_fact(index, fact)


def _count_of_format_1(change: Change, imported: bool) -> PopulationFact:
    """Return the count that a change to a stock stood for. Release 1 saved only the stocks."""
    before = change.before if isinstance(change.before, Stock) else None
    stock = change.after or before
    assert isinstance(stock, Stock)
    old = before or Stock(stock.creature, stock.region, 0, 0)
    usual = old.capacity if old.fixed else max(old.capacity, stock.count)
    return PopulationFact(
        id=0,
        effect=Effect.COUNT if change.after else Effect.REMOVAL,
        creature=stock.creature,
        day=change.day,
        regions=(stock.region,),
        count=stock.count,
        capacity=None if (stock.capacity, stock.fixed) == (usual, old.fixed) else stock.capacity,
        fixed=stock.fixed,
        imported="" if imported else None,
    )


def _adjust(index: IndexWriter, shown: CampaignState) -> None:
    """Add the facts that make the derived state of the last day equal what was shown."""
    day = shown.day
    for record in list(shown.records()):
        if isinstance(record, _MAP):
            index.add(Change(-1, None, record))  # release 2 showed its one map on every day
        elif record.dated_edits:
            subject = subject_of(type(record), record.key)
            derived: dict[Hashable, Any] = {
                (type(each), each.key): each
                for each in index.state(DerivedState, subject, end_of(day)).records()
            }
            if (old := derived.get((type(record), record.key))) != record:
                index.add(Change(day, old, record))
    for creature in shown.all(Creature):
        _adjust_population(index, creature, shown.stocks(creature.id), day)
    for change in index.during(PartyChange, 0, day):
        if change.kind is ChangeKind.MERGE:
            _keep_hidden(index, change)


def _adjust_population(index: IndexWriter, creature: Creature, shown: dict[int, Stock], day: int) -> None:
    """An adjustment is no count, so amending an old hunt still reaches today."""
    population = index.state(Population, tag(Creature, creature.id), end_of(day))
    _set_range(index, creature, population.creature.roams, day)
    derived = population.stocks
    for place in sorted({*derived, *shown}):
        fact = PopulationFact(id=0, effect=Effect.REMOVAL, creature=creature.id, day=day, regions=(place,))
        if place not in shown:
            _add_population_fact(index, fact)
            continue
        old, new = derived.get(place) or Stock(creature.id, place, 0, 0), shown[place]
        if place not in derived or (old.capacity, old.fixed) != (new.capacity, new.fixed):
            _add_population_fact(
                index, replace(fact, effect=Effect.CAPACITY, capacity=new.capacity, fixed=new.fixed)
            )
        if old.count != new.count:
            _add_population_fact(index, replace(fact, effect=Effect.ADJUSTMENT, count=new.count - old.count))
