"""The journal by subject and by day, so that no question about the past reads all of it.

It is worked out from the entries alone, and can be thrown away at any time.
"""

from array import array
from collections.abc import Hashable, Iterator, Mapping
from heapq import heappop, heappush
from typing import Any, TypeVar, cast

from msgspec import Raw, Struct, field, msgpack

from rules.base.record import Dated, Named, Record, stored_tag
from rules.derived.edits import Edit
from rules.derived.order import BEGINNING, FOREVER, LAST_ORDER, Moment
from rules.derived.registry import RENAMES
from rules.derived.state import SHARED, DerivedState
from rules.derived.timeline import FactRow, Timeline
from rules.records.chase import Chase
from rules.records.kinds import AnyRecord
from rules.records.search import Hunt
from rules.state.lazy_buckets import LazyBuckets, PackedBuckets, Packing
from rules.state.outlines import ChaseOutline, HuntOutline

D = TypeVar("D", bound=Dated)
S = TypeVar("S", bound=DerivedState)

_BUCKET = 200  # records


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


class Index:
    """The facts and dated records of a journal. It never changes: an `IndexWriter` adds to a copy."""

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

    def stored(self) -> StoredIndex:
        return StoredIndex(self.number, self._days.tobytes(), self._corrections, self._reaches)

    def packed(self) -> dict[str, dict[str, Raw]]:
        """Return every bucket, packed, by its group and its name."""
        shared = self.timeline(SHARED).rows
        packed = {group: buckets.packed(msgpack.encode) for group, buckets in self._buckets.items()}
        return packed | {"timelines": self._timelines.packed(lambda timeline: timeline.pack(shared))}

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

    def _orders_of(self, record: Dated) -> dict[str, int]:
        orders: dict[int, dict[str, int]] = self._buckets["orders"].read(bucket_of(type(record), record.id))
        return orders.get(record.id, {})

    def moment(self, record: Dated, step: str = "", day: int | None = None) -> Moment:
        """Return the moment of a record, or of one of its steps. One that is yet to be put comes last."""
        return Moment(record.span[0] if day is None else day, self._orders_of(record).get(step, LAST_ORDER))

    def order(self, record: Dated, step: str = "") -> int:
        """Return the order at which a step was first entered, or else that of the record itself."""
        orders = self._orders_of(record)
        return orders.get(step) or orders.get("", LAST_ORDER)

    def former_names(self, kind: type[Named]) -> list[tuple[str, int]]:
        """Return each name that a record of the kind has given up, with that record's id, oldest first."""
        edits = (row.value for row in self.timeline(RENAMES).rows)
        olds = (edit.before for edit in edits if isinstance(edit, Edit))
        return [(old.name, old.id) for old in olds if isinstance(old, kind)]

    def edit_days(self, kind: type[Record]) -> Mapping[Hashable, tuple[int, int]]:
        """Return, by key, the day on which each record was added, and after which it has not changed."""
        return self._buckets["edit days"].read(stored_tag(kind))

    def get(self, kind: type[D], number: int) -> D | None:
        return self._buckets["records"].read(bucket_of(kind, number)).get(number)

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
        buckets = self._reaching(kind, BEGINNING, day, party)
        for name, reach in sorted(buckets, key=lambda bucket: -bucket[1].last):
            if best and reach.last < best.span[0]:
                break
            begun = [record for record in self._not_struck(name, party) if record.span[0] <= day]
            best = max([*begun, best] if best else begun, key=_when, default=None)
        return best

    def entries_until(self, day: int) -> list[int]:
        """Return the numbers of the standing actions about this day or an earlier one, latest first."""
        numbers = [number for number, dated in enumerate(self._days) if dated <= day]
        return sorted(numbers, key=self._days.__getitem__)[::-1]

    def last_correction(self, tag: str) -> int:
        return max(self._corrections.get(tag, ()), default=0)


def _when(record: Dated) -> tuple[int, int]:
    return record.span[0], record.id


def bucket_of(kind: type[Dated], number: int) -> str:
    """Return the name of the bucket that holds a record."""
    return f"{stored_tag(kind)}:{number // _BUCKET}"
