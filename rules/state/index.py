"""The journal by subject and by day, so that no question about the past reads all of it.

It is worked out from the entries alone, and can be thrown away at any time.
"""

from array import array
from collections.abc import Iterator
from typing import Any, TypeVar

from msgspec import Raw, Struct, msgpack
from msgspec.structs import replace

from rules.base.record import Dated, Named, Record, stored_tag
from rules.records.chase import Chase, Hunter
from rules.records.kinds import AnyRecord
from rules.records.search import Hunt
from rules.state.entries import Change, Entry
from rules.state.lazy_buckets import LazyBuckets, Packing
from rules.state.outlines import ChaseOutline, HuntOutline, outline_of
from rules.state.population_index import PopulationIndex, StoredPopulations

D = TypeVar("D", bound=Dated)

_SHELF = 200  # records
_NOT_STANDING = 2**62


def _by_id(shelf: Any) -> Packing[dict[int, Any]]:
    return Packing(lambda name: {}, dict, msgpack.encode, lambda name, raw: msgpack.decode(raw, type=shelf))


_RECORDS = _by_id(dict[int, AnyRecord])
_OUTLINES: Packing[dict[int, HuntOutline]] = _by_id(dict[int, HuntOutline])
_CHASES: Packing[dict[int, ChaseOutline]] = _by_id(dict[int, ChaseOutline])
_EDITS: Packing[list[Change]] = Packing(
    lambda name: [], list, msgpack.encode, lambda name, raw: msgpack.decode(raw, type=list[Change])
)


class Reach(Struct, frozen=True, array_like=True):
    """The days and parties that a shelf has ever held, so that most shelves need not be opened."""

    first: int
    last: int
    parties: frozenset[int]


class StoredIndex(Struct):
    number: int
    days: bytes
    corrections: dict[str, list[int]]
    renames: dict[str, list[tuple[str, int]]]
    reaches: dict[str, dict[str, Reach]]
    records: dict[str, Raw]
    outlines: dict[str, Raw]
    chases: dict[str, Raw]
    edits: dict[str, Raw]
    populations: StoredPopulations


class Index:
    """Never changed once shared: whoever adds to it works on a copy."""

    def __init__(self, stored: StoredIndex | None = None) -> None:
        self.number = stored.number if stored else 0  # the last entry that it holds
        self._days = array("q", stored.days if stored else [_NOT_STANDING])  # by entry, the day it speaks of
        self._corrections = stored.corrections if stored else {}
        self._renames = stored.renames if stored else {}  # by kind: each name given up, with its record's id
        self._reaches = stored.reaches if stored else {}  # by kind, then by shelf
        self._records = LazyBuckets(_RECORDS, stored.records if stored else None)
        self._outlines = LazyBuckets(_OUTLINES, stored.outlines if stored else None)
        self._chases = LazyBuckets(_CHASES, stored.chases if stored else None)
        self._edits = LazyBuckets(_EDITS, stored.edits if stored else None)
        self.populations = PopulationIndex(stored.populations if stored else None)

    def copy(self) -> "Index":
        twin = Index()
        twin.number, twin._days, twin._corrections = self.number, self._days[:], dict(self._corrections)
        twin._renames = dict(self._renames)
        twin._reaches = {kind: dict(shelves) for kind, shelves in self._reaches.items()}
        twin._records, twin._edits = self._records.copy(), self._edits.copy()
        twin._outlines, twin._chases = self._outlines.copy(), self._chases.copy()
        twin.populations = self.populations.copy()
        return twin

    def stored(self) -> StoredIndex:
        return StoredIndex(
            self.number,
            self._days.tobytes(),
            self._corrections,
            self._renames,
            self._reaches,
            self._records.packed(),
            self._outlines.packed(),
            self._chases.packed(),
            self._edits.packed(),
            self.populations.stored(),
        )

    def read(self, entry: Entry, action: Entry, changes: list[Change]) -> None:
        """Takes in the next entry. `action` and `changes` are its own, or those that it undoes or redoes."""
        self.number = entry.number
        self._days.append(_NOT_STANDING)
        undone = entry.kind == "undo"
        self._days[action.number] = _NOT_STANDING if undone else action.dated
        if action.corrects:
            for tag in action.about.split():
                others = [number for number in self._corrections.get(tag, ()) if number != action.number]
                self._corrections[tag] = others if undone else [*others, action.number]
        self.populations.begin(action, entry.day)
        self._note_renames(changes, undone)
        if undone:
            for change in reversed(changes):
                self._take_back(change)
        else:
            for change in changes:
                self.add(change)

    def _note_renames(self, changes: list[Change], undone: bool) -> None:
        for change in changes:
            old, new = change.before, change.after
            if isinstance(old, Named) and isinstance(new, Named) and old.name != new.name:
                kind = stored_tag(type(old))
                earlier = self._renames.get(kind, [])
                self._renames[kind] = earlier[:-1] if undone else [*earlier, (old.name, old.id)]

    def former_names(self, kind: type[Named]) -> list[tuple[str, int]]:
        """Return each name that a record of the kind has given up, with that record's id, oldest first."""
        return self._renames.get(stored_tag(kind), [])

    def add(self, change: Change) -> None:
        record = change.after or change.before
        assert record
        if isinstance(record, Dated):
            change = self._file(change, record)
        elif record.rewound:
            name = _shelf_of_edits(record)
            self._edits.edit(name).append(change)
            self._widen(type(record), name, change.day, change.day, ())
        self.populations.add(change)

    def _take_back(self, change: Change) -> None:
        record = change.after or change.before
        assert record
        if isinstance(record, Dated):
            change = self._file(change.reversed(), record).reversed()
        elif record.rewound:
            self._edits.edit(_shelf_of_edits(record)).pop()
        self.populations.take_back(change)

    def _file(self, change: Change, record: Dated) -> Change:
        name = _shelf_of_record(type(record), record.id)
        shelf = self._records.edit(name)
        before, after = shelf.pop(record.id, None), change.after
        if isinstance(after, Chase) and not after.parties:
            after = replace(after, parties=before.parties if before else self._parties_then(after))
        if isinstance(after, Dated):
            shelf[record.id] = after
            self._widen(type(after), name, *after.span, after.party_ids)
        if isinstance(after, Hunt) and after.reached and not after.retired:
            self._outlines.edit(name)[record.id] = outline_of(after)
        elif isinstance(record, Hunt):
            self._outlines.edit(name).pop(record.id, None)
        elif isinstance(after, Chase) and not after.retired:
            self._chases.edit(name)[after.id] = ChaseOutline(
                after.id, after.day, after.party_ids, after.region
            )
        elif isinstance(record, Chase):
            self._chases.edit(name).pop(record.id, None)
        return Change(change.day, before, after)

    def _parties_then(self, chase: Chase) -> tuple[int, ...]:
        """Release 1 did not save them with the chase."""
        hunters = (self._edits.read(f"{stored_tag(Hunter)}:{hunter}")[-1].after for hunter in chase.hunters)
        return tuple(hunter.party for hunter in hunters if isinstance(hunter, Hunter))

    def _widen(self, kind: type[Record], name: str, first: int, last: int, parties: tuple[int, ...]) -> None:
        shelves = self._reaches.setdefault(stored_tag(kind), {})
        old = shelves.get(name) or Reach(first, last, frozenset())
        shelves[name] = Reach(min(old.first, first), max(old.last, last), old.parties.union(parties))

    def get(self, kind: type[D], number: int) -> D | None:
        return self._records.read(_shelf_of_record(kind, number)).get(number)

    def _shelves(self, kind: type[Dated], first: int, last: int, party: int) -> list[tuple[str, Reach]]:
        return [
            (name, reach)
            for name, reach in self._reaches.get(stored_tag(kind), {}).items()
            if reach.first <= last and first <= reach.last and (not party or party in reach.parties)
        ]

    def _standing(self, name: str, party: int) -> Iterator[Any]:
        for record in self._records.read(name).values():
            if not record.retired and (not party or party in record.party_ids):
                yield record

    def during(self, kind: type[D], first: int, last: int, party: int = 0) -> list[D]:
        found = []
        for name, _ in self._shelves(kind, first, last, party):
            for record in self._standing(name, party):
                begins, ends = record.span
                if begins <= last and first <= ends:
                    found.append(record)
        return sorted(found, key=_when)

    def outlines(self, first: int, last: int) -> list[HuntOutline]:
        """Of the hunts that `during` gives, in no set order."""
        shelves = (self._outlines.read(name) for name, _ in self._shelves(Hunt, first, last, 0))
        return [
            each for shelf in shelves for each in shelf.values() if each.first <= last and first <= each.last
        ]

    def chase_outlines(self, first: int, last: int) -> list[ChaseOutline]:
        """Of the chases that `during` gives, in its order."""
        shelves = (self._chases.read(name) for name, _ in self._shelves(Chase, first, last, 0))
        found = [each for shelf in shelves for each in shelf.values() if first <= each.day <= last]
        return sorted(found, key=lambda each: (each.day, each.id))

    def last_begun(self, kind: type[D], day: int, party: int = 0) -> D | None:
        best: D | None = None
        shelves = self._shelves(kind, -_NOT_STANDING, day, party)
        for name, reach in sorted(shelves, key=lambda shelf: -shelf[1].last):
            if best and reach.last < best.span[0]:
                break
            begun = [record for record in self._standing(name, party) if record.span[0] <= day]
            best = max([*begun, best] if best else begun, key=_when, default=None)
        return best

    def edited_after(self, kind: type[Record], day: int) -> Iterator[list[Change]]:
        """All the changes, as entered, of each record that has one dated after the day."""
        for name, reach in self._reaches.get(stored_tag(kind), {}).items():
            if reach.last > day and (changes := self._edits.read(name)):
                yield changes

    def entries_until(self, day: int) -> list[int]:
        """The numbers of the standing actions that speak of the day or an earlier one, latest first."""
        numbers = [number for number, dated in enumerate(self._days) if dated <= day]
        return sorted(numbers, key=self._days.__getitem__)[::-1]

    def last_correction(self, tag: str) -> int:
        return max(self._corrections.get(tag, ()), default=0)


def _when(record: Dated) -> tuple[int, int]:
    return record.span[0], record.id


def _shelf_of_record(kind: type[Dated], number: int) -> str:
    return f"{stored_tag(kind)}:{number // _SHELF}"


def _shelf_of_edits(record: Record) -> str:
    return f"{stored_tag(type(record))}:{record.key}"
