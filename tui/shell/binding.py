"""Keep a dialog bound to the records that it opened on.

Undo frees a record's id for the next record of its kind, so an id alone does not identify a record. A dialog
therefore remembers where the journal stood when it opened, and looks for what has been undone since.
"""

from collections.abc import Hashable, Iterator, Sequence

from rules.base.record import Dated, Named, Numbered, Record
from rules.base.refusal import Refusal
from rules.state.entries import Change
from saves.store.ledger import Ledger


def _identity(record: Record) -> Hashable:
    return type(record), record.key


def _name(record: Record) -> str:
    return record.name if isinstance(record, Named) else f"This {record.noun}"


class Binding:
    def __init__(self, ledger: Ledger, about: Sequence[object]) -> None:
        self.records = [each for each in about if isinstance(each, Record)]
        self.head = ledger.head
        self._ledger = ledger
        self._mark = ledger.journal.mark(ledger.head.number)

    def _history_replaced(self) -> bool:
        journal, number = self._ledger.journal, self.head.number
        return journal.head.number < number or journal.mark(number) != self._mark

    def _undone_changes(self) -> Iterator[Change]:
        """Yield the changes of the actions that stood when the dialog opened, and no longer do."""
        journal = self._ledger.journal
        then, now = self.head.top, self._ledger.head.top
        while then != now:
            if now > then:
                now = journal.entry(now).parent
            else:
                entry = journal.entry(then)
                yield from journal.changes(entry)
                then = entry.parent

    def _what_happened(self, record: Record, undone: Sequence[Change]) -> str:
        """Return how a record has ceased to be the one that was opened, or nothing if it has not."""
        own = [change for change in undone if change.after and _identity(change.after) == _identity(record)]
        if any(change.before is None for change in own):
            return "was undone"
        if own and isinstance(record, Dated):
            return "was changed by an undo"
        current = self._ledger.campaign.get(type(record), record.key)
        if isinstance(record, Named) and isinstance(current, Named) and current.name != record.name:
            return f"was renamed {current.name}"
        if isinstance(record, Dated) and record.live and current and current.claims() != record.claims():
            return "has moved on"
        if not isinstance(record, Numbered) and current != record:
            return "was changed"
        return ""

    def problem(self) -> str:
        """Return why the dialog may no longer write, or nothing if it may."""
        if not self.records or self._ledger.head is self.head:
            return ""
        if self._history_replaced():
            return "The campaign's history was replaced after you opened this, so it cannot be saved."
        undone = list(self._undone_changes())
        for record in self.records:
            if happened := self._what_happened(record, undone):
                return f"{_name(record)} {happened} after you opened it, so nothing can be saved here."
        return ""

    def check(self, changes: Sequence[Change] = ()) -> None:
        """Refuse if the dialog may not write, or if the changes alter a record that has taken a freed id."""
        if problem := self.problem():
            raise Refusal(problem)
        if not changes or self._ledger.head is self.head or self._history_replaced():
            return
        created = [change.after for change in self._undone_changes() if change.before is None]
        freed = {_identity(record) for record in created if isinstance(record, Dated)}
        new = {_identity(change.after) for change in changes if change.after and change.before is None}
        for change in changes:
            if change.before and _identity(change.before) in freed - new:
                raise Refusal(
                    f"{_name(change.before)} was undone after you opened it, so nothing can be saved here."
                )
