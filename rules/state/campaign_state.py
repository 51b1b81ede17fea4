"""The campaign as the journal leaves it: every change applied to the live records."""

from collections.abc import Hashable, Iterator
from typing import Any

from rules.base.record import Dated, Named, Numbered, Record, stored_tag
from rules.records.kinds import AnyRecord
from rules.records.world import CalendarInUse, Stock
from rules.state.campaign import World, is_unmade
from rules.state.entries import Change, Scope


class CampaignState(World):
    """The live records. An action changes a copy, which replaces this one only once it is saved."""

    def __init__(self) -> None:
        super().__init__()
        self._own: set[type[Record] | int] = set()  # kinds, and creatures' stocks, that no copy shares

    @property
    def now(self) -> World:
        return self

    def copy(self) -> "CampaignState":
        """Return a copy that shares each kind until either changes it. Forms make a copy at every key."""
        clone, self._own = CampaignState(), set()
        clone._records, clone._names, clone._stocks = (
            dict(self._records),
            dict(self._names),
            dict(self._stocks),
        )
        clone._almanac, clone.last_ids = self._almanac, dict(self.last_ids)
        clone.index, clone.seed = self.index, self.seed
        return clone

    def __eq__(self, other: object) -> bool:
        def facts(campaign: CampaignState) -> object:
            return {(type(record), record.key): record for record in campaign.records()}, campaign.last_ids

        return isinstance(other, CampaignState) and facts(self) == facts(other)

    def apply(self, change: Change) -> None:
        """Apply one change of a journal entry."""
        if change.scope is Scope.HISTORY:
            return
        before, after = change.before, change.after
        if isinstance(after, Dated) and after.live:
            self._hold_in_order(after)
        else:
            if before is not None:
                self._drop(before)
            if after is not None and after.live:
                self.hold(after)
        # Only undo removes a numbered record. An upgrade may have numbered them out of order.
        if before is None and isinstance(after, Numbered):
            self.last_ids[stored_tag(type(after))] = max(after.id, self.next_id(type(after)) - 1)
        elif after is None and isinstance(before, Numbered) and before.id == self.next_id(type(before)) - 1:
            self.last_ids[stored_tag(type(before))] = before.id - 1
            if before.id == 1:
                del self.last_ids[stored_tag(type(before))]

    def _hold_in_order(self, record: Dated) -> None:
        """Hold a dated record in order of id, so that an undo or a restore reorders no list."""
        records = self._own_records(type(record))
        is_misplaced = record.id not in records and record.id < self.next_id(type(record)) - 1
        records[record.id] = record
        if is_misplaced:
            self._records[type(record)] = dict(sorted(records.items()))

    def hold(self, record: Record) -> None:
        """Add a live record, or replace it."""
        if type(record) is Stock:  # called for every record on opening, and `isinstance` is slower
            self._own_stocks(record.creature)[record.region] = record
            return
        self._own_records(type(record))[record.key] = record
        if type(record) in self._names and isinstance(record, Named) and not is_unmade(record):
            self._names[type(record)].add(record)
        elif type(record) is CalendarInUse:
            self._almanac = None

    def _drop(self, record: Record) -> None:
        if isinstance(record, Stock):
            self._own_stocks(record.creature).pop(record.region, None)
            return
        self._own_records(type(record)).pop(record.key, None)
        if isinstance(record, Named) and type(record) in self._names:
            self._names[type(record)].drop(record)

    def _own_stocks(self, creature: int) -> dict[int, Stock]:
        if creature not in self._own:
            self._own.add(creature)
            self._stocks[creature] = dict(self._stocks.get(creature, {}))
        return self._stocks[creature]

    def _own_records(self, kind: type[Record]) -> dict[Hashable, Any]:
        if kind not in self._own:
            self._own.add(kind)
            self._records[kind] = dict(self._records.get(kind, {}))
            if kind in self._names:
                self._names[kind] = self._names[kind].copy()
        return self._records[kind]

    def records(self) -> Iterator[AnyRecord]:
        for records in self._records.values():
            yield from records.values()
        yield from self.all_stocks()
