"""Filing a journal's changes in the index."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from rules.base.record import Dated, Numbered, Record, stored_tag
from rules.derived.edits import Edit
from rules.derived.order import order_of_entry
from rules.derived.registry import AnyFact, facts_of, facts_of_edit
from rules.derived.timeline import FactRow
from rules.records.chase import Chase
from rules.records.kinds import KINDS
from rules.records.search import Hunt
from rules.records.travel import HexStep, Journey
from rules.state.entries import Change, Entry, Scope
from rules.state.index import BucketRange, Index, bucket_of
from rules.state.outlines import ChaseOutline, outline_of

_NOT_STANDING = 2**62  # in place of the day of an entry that is undone, or is no action
_PER_CHANGE = 2**12  # orders, for the steps of one change


class ChangedFact(NamedTuple):
    """A fact that was added or removed."""

    subject: str
    row: FactRow


class IndexWriter(Index):
    """A copy of an index that changes are added to. The original stays as it was, for its readers."""

    def __init__(self, original: Index) -> None:
        self.number = original.number
        self._days, self._corrections = original._days, original._corrections
        self._owns_days = False  # both are copied for the first action, which a preview never adds
        self._reaches = {kind: dict(buckets) for kind, buckets in original._reaches.items()}
        self._buckets = {name: buckets.copy() for name, buckets in original._buckets.items()}
        self._timelines = original._timelines.copy()
        self._order = order_of_entry(self.number + 1)  # of the last change that was added

    def add_action(self, action: Entry, changes: Iterable[Change]) -> None:
        """Add an action that was done or redone."""
        self._note_action(action, standing=True)
        self._order = order_of_entry(action.number)
        for change in changes:
            self.add(change)

    def undo_action(self, action: Entry, changes: list[Change]) -> None:
        """Take out an action that was undone."""
        self._note_action(action, standing=False)
        first = order_of_entry(action.number)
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
        if not self._owns_days:
            self._days, self._corrections, self._owns_days = self._days[:], dict(self._corrections), True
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
        name = bucket_of(type(record), record.id)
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
