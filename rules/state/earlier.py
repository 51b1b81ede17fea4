"""The campaign on an earlier day. Each part is worked out when it is first asked for."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

from msgspec.structs import replace

from rules.base.record import Dated, Named, Record
from rules.records.search import Doubt, Hunt
from rules.records.world import Creature, Party, Raid, Region, Stock, Take, WorldDay
from rules.state.campaign import Campaign, R
from rules.state.entries import Change
from rules.state.index import Index


class Earlier(Campaign):
    """It has today's names, calendar, rulings and tables, and is only for reading.

    To `play` in, it also holds the raids, regions, creatures and parties that came since, and the
    hunts, chases and doubts that are open now.
    """

    def __init__(self, now: Campaign, index: Callable[[], Index], day: int, play: bool) -> None:
        super().__init__()
        self._now, self._index, self._day, self._play = now, index, day, play
        self._almanac, self.last_ids = now.almanac, now.last_ids
        self._later: dict[tuple[type[Record], Hashable], Any] = {}  # as they were when first added

    @property
    def now(self) -> Campaign:
        return self._now

    def known_on(self, day: int) -> Campaign:
        if not self._play or day == self._day:
            return self
        return self._now if day >= self._now.day else Earlier(self._now, self._index, day, play=True)

    def party_day(self, party: int) -> int:
        day = self._now.party_day(party)
        return day if self._play else min(day, self._day)

    def _of(self, kind: type[Record]) -> dict[Hashable, Any]:
        if kind not in self._records:
            self._records[kind] = self._then(kind)
        return self._records[kind]

    def _then(self, kind: type[Record]) -> dict[Hashable, Any]:
        if kind is WorldDay:
            return {None: WorldDay(self._day)}
        if kind is Doubt and not self._play:
            return {}
        if kind is Raid and not self._play:
            return {
                raid.id: _as_known(raid, self._day) for raid in self._now.all(Raid) if raid.day <= self._day
            }
        if issubclass(kind, Dated) and not self._play:
            return self._open(kind)
        return self._rewound(kind) if kind.rewound else self._now._of(kind)

    def _open(self, kind: type[Dated]) -> dict[Hashable, Any]:
        spanning = self._index().during(kind, self._day, self._day)
        then = (record.on(self._day) for record in [*spanning, *self._now.all(kind)])
        return {record.id: record for record in then if record and record.live}

    def hunts_afield(self) -> list[Hunt]:
        return [hunt for hunt in self._open(Hunt).values() if hunt.ended is None]

    def _rewound(self, kind: type[Record]) -> dict[Hashable, Any]:
        records = dict(self._now._of(kind))
        for changes in self._index().edited_after(kind, max(self._day, 0)):
            first = changes[0].after
            assert first
            record = records.pop(first.key, None)
            for change in reversed(changes[1:]):
                if change.day > max(self._day, 0):
                    record = _without(record, change)
            if record is None:
                continue
            if changes[0].day <= max(self._day, 0) or self._there_already(record):
                records[first.key] = record
            else:
                self._later[kind, first.key] = record
        return records

    def _there_already(self, record: Record) -> bool:
        """Whether something that was added later has a part in this day."""
        if self._play:
            return isinstance(record, Named)
        if isinstance(record, Creature):
            return bool(self.stocks(record.id))
        if isinstance(record, Party):
            return self._index().last_begun(Hunt, self._day, record.id) is not None
        if not isinstance(record, Region):
            return False
        if any(raid.region == record.id for raid in self.all(Raid)):
            return True
        return any(record.id in self.stocks(creature.id) for creature in self._now.all(Creature))

    def require(self, kind: type[R], key: Hashable = None) -> R:
        record: R = self._of(kind).get(key) or self._later.get((kind, key)) or self._now.require(kind, key)
        return record

    def stocks(self, creature: int) -> dict[int, Stock]:
        if creature not in self._stocks:
            self._stocks[creature] = self._index().populations.on(creature, max(self._day, 0)).stocks
        return self._stocks[creature]

    def stocked(self) -> Iterable[int]:
        return [creature.id for creature in self._now.all(Creature)]

    def takes(self, creature: int) -> list[Take]:
        return list(self._index().populations.on(creature, self._day).takes.values())


def _as_known(raid: Raid, day: int) -> Raid:
    return replace(raid, until=None) if raid.until is not None and raid.until > day else raid


def _without(record: Any, change: Change) -> Any:
    """Takes one change back, field by field, so that one entered later and dated earlier stays."""
    before, after = change.before, change.after
    if record is None or before is None or after is None:
        return before
    fields = {}
    for field in record.__struct_fields__:
        now, old, new = getattr(record, field), getattr(before, field), getattr(after, field)
        if old == new or field == "name":
            continue
        if now == new:
            fields[field] = old
        elif field in record.totals and isinstance(now, tuple):
            fields[field] = tuple(
                total - added + was for total, added, was in zip(now, new, old, strict=True)
            )
        elif field in record.totals:
            fields[field] = max(now - new + old, 0)
        elif isinstance(now, tuple):
            kept = [item for item in now if item in old or item not in new]
            fields[field] = (*kept, *(item for item in old if item not in new and item not in kept))
    return replace(record, **fields)
