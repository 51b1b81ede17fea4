"""The journal by subject and by day, so that no question about the past reads all of it.

It is worked out from the entries alone, and can be thrown away at any time.
"""

from array import array
from collections.abc import Hashable, Iterable, Iterator, Mapping
from heapq import heappop, heappush
from typing import Any, NamedTuple, TypeVar, cast

from msgspec import Raw, Struct, field, msgpack

from rules.base.record import Dated, Named, Numbered, Record, stored_tag
from rules.derived.edits import Edit
from rules.derived.order import BEGINNING, FOREVER, LAST_ORDER, Moment, end_of
from rules.derived.registry import RENAMES, AnyFact, facts_of, facts_of_edit
from rules.derived.state import SHARED, DerivedState
from rules.derived.timeline import FactRow, Timeline
from rules.records.chase import Chase
from rules.records.kinds import KINDS, AnyRecord
from rules.records.search import Hunt
from rules.records.travel import HexStep, Journey
from rules.state.entries import Change, Entry, Scope
from rules.state.lazy_buckets import LazyBuckets, PackedBuckets, Packing
from rules.state.outlines import ChaseOutline, HuntOutline, outline_of

D = TypeVar("D", bound=Dated)
S = TypeVar("S", bound=DerivedState)

_BUCKET = 200  # records
_NOT_STANDING = 2**62
# A fact's order is made of its entry's number, its change's place in that entry, and its step's in the
# change.
_PER_ENTRY = 2**36
_PER_CHANGE = 2**12


def _dicts(shape: Any) -> Packing[dict[Any, Any]]:
    return Packing(lambda name: {}, dict, lambda name, raw: msgpack.decode(raw, type=shape))


_PACKINGS = {
    "records": _dicts(dict[int, AnyRecord]),
    "orders": _dicts(dict[int, dict[str, int]]),  # by record, then by step
    "tagged": _dicts(dict[str, None]),  # by tag, the buckets that have ever held a record with it
    "hunts": _dicts(dict[int, HuntOutline]),
    "chases": _dicts(dict[int, ChaseOutline]),
    "edit days": _dicts(dict[int | None, tuple[int, int]]),  # by kind, then key: when added, and last changed
}
_TIMELINES: Packing[Timeline] = Packing(lambda subject: Timeline(subject, []), Timeline.copy, Timeline.unpack)


class BucketRange(Struct, frozen=True, array_like=True):
    """The days, parties and orders that a bucket has ever held, so that most buckets need not be opened."""

    first: int
    last: int
    parties: frozenset[int]
    first_order: int
    last_order: int


class StoredIndex(Struct):
    """All of an index but its buckets."""

    number: int = 0
    days: bytes = b""
    corrections: dict[str, list[int]] = field(default_factory=dict)
    reaches: dict[str, dict[str, BucketRange]] = field(default_factory=dict)


class ChangedFact(NamedTuple):
    """A fact that was added or removed."""

    subject: str
    row: FactRow


class Index:
    """The facts and dated records of a journal. A shared index is never changed: a writer adds to a copy."""

    def __init__(
        self, stored: StoredIndex | None = None, packed: Mapping[str, PackedBuckets] | None = None
    ) -> None:
        stored, packed = stored or StoredIndex(), packed or {}
        self.number = stored.number  # the last entry that it holds
        self._days = array("q", stored.days)  # by entry, the day that it is about
        self._corrections = stored.corrections
        self._reaches = stored.reaches  # by kind, then by bucket
        self._buckets = {name: LazyBuckets(how, packed.get(name)) for name, how in _PACKINGS.items()}
        self._timelines = LazyBuckets(_TIMELINES, packed.get("timelines"))
        self._order = 0

    def copy(self) -> "Index":
        clone = Index()
        clone.number, clone._days, clone._corrections = self.number, self._days[:], dict(self._corrections)
        clone._reaches = {kind: dict(buckets) for kind, buckets in self._reaches.items()}
        clone._buckets = {name: buckets.copy() for name, buckets in self._buckets.items()}
        clone._timelines, clone._order = self._timelines.copy(), (self.number + 1) * _PER_ENTRY
        return clone

    def stored(self) -> StoredIndex:
        return StoredIndex(self.number, self._days.tobytes(), self._corrections, self._reaches)

    def packed(self) -> dict[str, dict[str, Raw]]:
        """Return every bucket, packed, by its group and its name."""
        shared = self.timeline(SHARED).rows
        packed = {group: buckets.packed(msgpack.encode) for group, buckets in self._buckets.items()}
        return packed | {"timelines": self._timelines.packed(lambda timeline: timeline.pack(shared))}

    def add_action(self, action: Entry, changes: Iterable[Change]) -> None:
        """Add an action that was done or redone."""
        self._note_action(action, standing=True)
        self._order = action.number * _PER_ENTRY
        for change in changes:
            self.add(change)

    def undo_action(self, action: Entry, changes: list[Change]) -> None:
        """Take out an action that was undone."""
        self._note_action(action, standing=False)
        first = action.number * _PER_ENTRY
        for place, change in reversed(list(enumerate(changes, 1))):
            record = change.after or change.before
            if isinstance(record, Dated):
                self._file(record, change.before, forget_from=first)
            elif isinstance(record, HexStep):
                run = self._run_of(record)
                self._file(run, record.taken_from(run))
            for subject, row in _rows_of_edit(change, first + place * _PER_CHANGE):
                self._timelines.edit(subject).remove(row)

    def _note_action(self, action: Entry, standing: bool) -> None:
        self._days.extend([_NOT_STANDING] * (action.number + 1 - len(self._days)))
        self._days[action.number] = action.dated if standing else _NOT_STANDING
        if action.corrects:
            for each in action.about.split():
                others = [number for number in self._corrections.get(each, ()) if number != action.number]
                self._corrections[each] = [*others, action.number] if standing else others

    def add(self, change: Change) -> list[ChangedFact]:
        """Add the next change, and return the facts that it added or removed."""
        self._order += _PER_CHANGE
        record = change.after or change.before
        assert record
        if isinstance(record, Dated):
            return self._file(record, change.after)
        if isinstance(record, HexStep):
            run = self._run_of(record)
            return self._file(run, record.added_to(run))
        added = _rows_of_edit(change, self._order)
        for subject, row in added:
            self._timelines.edit(subject).add(row)
        if change.is_edit:
            self._note_edit_day(type(record), record.key, change.day, adds=change.before is None)
        return added

    def _run_of(self, step: HexStep) -> Journey:
        run = self.get(Journey, step.journey)
        assert run
        return run

    def add_fact(self, subject: str, day: int, value: AnyFact) -> None:
        """Add a fact that no record gives. It cannot be undone, so it is only for reading older formats."""
        self._order += _PER_CHANGE
        self._timelines.edit(subject).add(FactRow(day, self._order, value))
        self._note_subject_day(subject, day)

    def _note_edit_day(self, kind: type[Record], key: Hashable, day: int, adds: bool = False) -> None:
        name = stored_tag(kind)
        old = self._buckets["edit days"].read(name).get(key)
        added, last = old or (day, day)
        if adds and issubclass(kind, Numbered):
            added = day  # the number may have been in use before an undo
        if (added, max(last, day)) != old:
            self._buckets["edit days"].edit(name)[key] = added, max(last, day)

    def _note_subject_day(self, subject: str, day: int) -> None:
        name, _, key = subject.partition(":")
        if name in KINDS and KINDS[name].dated_edits:
            self._note_edit_day(KINDS[name], int(key), day)

    def _file(self, record: Dated, new: Any, forget_from: int | None = None) -> list[ChangedFact]:
        """Replace a record and its facts.

        An undo also forgets the order of the steps that its action added.
        """
        name = _bucket_of(type(record), record.id)
        records, orders = self._buckets["records"].edit(name), self._buckets["orders"].edit(name)
        old, steps = records.pop(record.id, None), orders.pop(record.id, {})
        was = _rows_of(old, steps)
        if forget_from is not None:
            steps = {step: order for step, order in steps.items() if order < forget_from}
        if isinstance(new, Dated):
            fresh = [step for step in ("", *new.steps) if step not in steps]
            steps = steps | {step: self._order + place for place, step in enumerate(fresh)}
            records[record.id], orders[record.id] = new, steps
            self._widen(new, name)
        self._outline(name, record, new)
        now = _rows_of(new, steps)
        removed, added = _difference(was, now), _difference(now, was)
        for subject, row in removed:
            self._timelines.edit(subject).remove(row)
        for subject, row in added:
            self._timelines.edit(subject).add(row)
            self._note_subject_day(subject, row.day)
        return removed + added

    def _outline(self, name: str, record: Dated, new: Dated | None) -> None:
        if isinstance(new, Hunt) and new.reached and not new.retired:
            self._buckets["hunts"].edit(name)[new.id] = outline_of(new)
        elif isinstance(new, Chase) and not new.retired:
            self._buckets["chases"].edit(name)[new.id] = ChaseOutline(
                new.id, new.day, new.party_ids, new.region
            )
        elif isinstance(record, Hunt | Chase):
            self._buckets["hunts" if isinstance(record, Hunt) else "chases"].edit(name).pop(record.id, None)

    def _widen(self, record: Dated, name: str) -> None:
        buckets, (first, last) = self._reaches.setdefault(stored_tag(type(record)), {}), record.span
        old = buckets.get(name) or BucketRange(first, last, frozenset(), self._order, 0)
        buckets[name] = BucketRange(
            min(old.first, first),
            max(old.last, last),
            old.parties.union(record.party_ids),
            min(old.first_order, self._order),
            max(old.last_order, self._order + _PER_CHANGE),
        )
        for each in record.tags:
            if name not in self._buckets["tagged"].read(each):
                self._buckets["tagged"].edit(each)[name] = None

    def timeline(self, subject: str) -> Timeline:
        return self._timelines.read(subject)

    def state(self, kind: type[S], subject: str, moment: Moment) -> S:
        """Return what the facts before a moment give for a subject."""
        state = self.timeline(subject).state_at(moment, self.timeline(SHARED).rows)
        assert isinstance(state, kind)
        return state

    def replay(
        self, kind: type[S], subject: str, first: int, last: int = FOREVER
    ) -> Iterator[tuple[FactRow, S]]:
        """Yield a subject's facts of these days, the shared ones too, each with the state just before it."""
        rows = self.timeline(subject).replay(first, last, self.timeline(SHARED).rows)
        return cast("Iterator[tuple[FactRow, S]]", rows)

    def moment(self, record: Dated, step: str = "", day: int | None = None) -> Moment:
        """Return the moment of a record, or of one of its steps. One that is yet to be put comes last."""
        day = record.span[0] if day is None else day
        order = self._buckets["orders"].read(_bucket_of(type(record), record.id)).get(record.id, {}).get(step)
        return end_of(day) if order is None else Moment(day, order)

    def former_names(self, kind: type[Named]) -> list[tuple[str, int]]:
        """Return each name that a record of the kind has given up, with that record's id, oldest first."""
        edits = (row.value for row in self.timeline(RENAMES).rows)
        olds = (edit.before for edit in edits if isinstance(edit, Edit))
        return [(old.name, old.id) for old in olds if isinstance(old, kind)]

    def edit_days(self, kind: type[Record]) -> Mapping[Hashable, tuple[int, int]]:
        """Return, by key, the day on which each record was added, and a day after which it has not
        changed.
        """
        return self._buckets["edit days"].read(stored_tag(kind))

    def get(self, kind: type[D], number: int) -> D | None:
        return self._buckets["records"].read(_bucket_of(kind, number)).get(number)

    def _reaching(
        self, kind: type[Dated], first: int, last: int, party: int
    ) -> list[tuple[str, BucketRange]]:
        return [
            (name, reach)
            for name, reach in self._reaches.get(stored_tag(kind), {}).items()
            if reach.first <= last and first <= reach.last and (not party or party in reach.parties)
        ]

    def _not_struck(self, name: str, party: int, struck: bool = False) -> Iterator[Any]:
        for record in self._buckets["records"].read(name).values():
            if (struck or not record.retired) and (not party or party in record.party_ids):
                yield record

    def during(self, kind: type[D], first: int, last: int, party: int = 0, struck: bool = False) -> list[D]:
        """Return the records that touch these days, earliest first. `struck` adds those struck out."""
        found = []
        for name, _ in self._reaching(kind, first, last, party):
            for record in self._not_struck(name, party, struck):
                begins, ends = record.span
                if begins <= last and first <= ends:
                    found.append(record)
        return sorted(found, key=_when)

    def newest_first(self, kind: type[D], day: int, tag: str = "", since: int = BEGINNING) -> Iterator[D]:
        """Yield the standing records that touch the days from `since` to `day`, latest to end first.

        With a tag, only those that have it. A bucket is opened only when its turn comes.
        """
        buckets = self._reaching(kind, since, day, 0)
        if not tag:
            return self._newest_in(buckets, since, day)
        tagged = self._buckets["tagged"].read(tag)
        records: Iterator[D] = self._newest_in([each for each in buckets if each[0] in tagged], since, day)
        return (record for record in records if tag in record.tags)

    def _newest_in(self, buckets: list[tuple[str, BucketRange]], since: int, day: int) -> Iterator[Any]:
        waiting: list[tuple[int, int, Dated]] = []
        for name, reach in sorted(buckets, key=lambda bucket: min(bucket[1].last, day))[::-1]:
            while waiting and -waiting[0][0] >= min(reach.last, day):
                yield heappop(waiting)[2]
            for record in self._not_struck(name, 0):
                first, last = record.span
                if first <= day and since <= last:
                    heappush(waiting, (-min(last, day), -record.id, record))
        while waiting:
            yield heappop(waiting)[2]

    def every(self, kind: type[D]) -> Iterator[D]:
        """Yield all the records of a kind, the struck out too, in no set order."""
        for name in self._reaches.get(stored_tag(kind), {}):
            yield from self._buckets["records"].read(name).values()

    def entered_between(self, kind: type[D], start: int, end: int) -> Iterator[D]:
        """Yield the standing records that were first entered, or took a step, between two orders."""
        for name, reach in self._reaches.get(stored_tag(kind), {}).items():
            if reach.first_order < end and start <= reach.last_order:
                orders = self._buckets["orders"].read(name)
                for record in self._not_struck(name, 0):
                    if any(start <= order < end for order in orders[record.id].values()):
                        yield record

    def order(self, record: Dated, step: str = "") -> int:
        """Return the order at which a step was first entered, or else that of the record itself."""
        steps: dict[str, int] = (
            self._buckets["orders"].read(_bucket_of(type(record), record.id)).get(record.id, {})
        )
        return steps.get(step) or steps.get("", LAST_ORDER)

    def outlines(self, first: int, last: int) -> list[HuntOutline]:
        """Return outlines of the hunts that `during` gives, in no set order."""
        buckets = (self._buckets["hunts"].read(name) for name, _ in self._reaching(Hunt, first, last, 0))
        return [
            each for hunts in buckets for each in hunts.values() if each.first <= last and first <= each.last
        ]

    def chase_outlines(self, first: int, last: int) -> list[ChaseOutline]:
        """Return outlines of the chases that `during` gives, in its order."""
        buckets = (self._buckets["chases"].read(name) for name, _ in self._reaching(Chase, first, last, 0))
        found = [each for chases in buckets for each in chases.values() if first <= each.day <= last]
        return sorted(found, key=lambda each: (each.day, each.id))

    def last_begun(self, kind: type[D], day: int, party: int = 0) -> D | None:
        """Return the last record to have begun by the end of a day."""
        best: D | None = None
        buckets = self._reaching(kind, -_NOT_STANDING, day, party)
        for name, reach in sorted(buckets, key=lambda bucket: -bucket[1].last):
            if best and reach.last < best.span[0]:
                break
            begun = [record for record in self._not_struck(name, party) if record.span[0] <= day]
            best = max([*begun, best] if best else begun, key=_when, default=None)
        return best

    def entries_until(self, day: int) -> list[int]:
        """Return the numbers of the standing actions that speak of the day or an earlier one,
        latest first.
        """
        numbers = [number for number, dated in enumerate(self._days) if dated <= day]
        return sorted(numbers, key=self._days.__getitem__)[::-1]

    def last_correction(self, tag: str) -> int:
        return max(self._corrections.get(tag, ()), default=0)


def entry_number(order: int) -> int:
    """Return the number of the entry that an order falls in."""
    return order // _PER_ENTRY


def order_of_entry(number: int) -> int:
    """Return the order at which an entry begins."""
    return number * _PER_ENTRY


def _rows_of(record: Dated | None, steps: dict[str, int]) -> list[ChangedFact]:
    facts: list[Any] = facts_of(record)
    return [ChangedFact(fact.subject, FactRow(fact.day, steps[fact.step], fact.value)) for fact in facts]


def _difference(rows: list[ChangedFact], others: list[ChangedFact]) -> list[ChangedFact]:
    """Return the rows that are not among the others. A rival's hunt may have a thousand."""
    if not others:
        return rows
    by_order: dict[int, list[ChangedFact]] = {}
    for each in others:
        by_order.setdefault(each.row.order, []).append(each)
    return [each for each in rows if each not in by_order.get(each.row.order, ())]


def _rows_of_edit(change: Change, order: int) -> list[ChangedFact]:
    if change.scope is Scope.TODAY:
        return []
    facts: Iterable[Any] = facts_of_edit(Edit(change.before, change.after), change.day)
    return [ChangedFact(fact.subject, FactRow(fact.day, order, fact.value)) for fact in facts]


def _when(record: Dated) -> tuple[int, int]:
    return record.span[0], record.id


def _bucket_of(kind: type[Dated], number: int) -> str:
    return f"{stored_tag(kind)}:{number // _BUCKET}"
