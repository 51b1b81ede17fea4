"""Keep a dialog bound to the records that it opened on.

Undo frees a record's id for the next record of its kind, so an id alone does not identify a record. A dialog
therefore remembers where the journal stood when it opened, and looks for what has happened since.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import asdict

from rules.base.record import Dated, Named, Record
from rules.base.refusal import Refusal
from rules.base.text import one_line
from rules.state.entries import Change, Scope
from saves.store.ledger import Ledger

_QUOTED = 100  # characters of the text that a form would replace


def _identity(record: Record) -> Hashable:
    return type(record), record.key


def _name(record: Record) -> str:
    return record.name if isinstance(record, Named) else f"This {record.noun}"


def _field_text(name: str, value: object) -> str:
    label = name.replace("_", " ")
    return f"{label}, now “{one_line(value)[:_QUOTED]}”" if isinstance(value, str) else label


def _fields(value: object, path: str = "") -> dict[str, object]:
    """Return a record's values by their paths, such as "outfit days", since a form edits each apart."""
    parts = asdict(value) if isinstance(value, Struct) else value
    if not isinstance(parts, dict):
        return {path: value}
    found: dict[str, object] = {}
    for name, part in parts.items():
        found |= _fields(part, f"{path} {name}".strip())
    return found


def _changed_fields(record: Record, changes: Iterable[Change]) -> dict[str, object]:
    """Return the new value of each field of a record that the changes, taken together, alter."""
    first: dict[str, object] = {}
    last: dict[str, object] = {}
    for change in changes:
        either = change.after or change.before
        if either is None or _identity(either) != _identity(record):
            continue
        before, after = (_fields(each or either.blank) for each in (change.before, change.after))
        for name in before | after:
            if before.get(name) != after.get(name):
                first.setdefault(name, before.get(name))
                last[name] = after.get(name)
    return {name: value for name, value in last.items() if value != first[name]}


class Binding:
    def __init__(self, ledger: Ledger, about: Sequence[object] = (), is_form: bool = True) -> None:
        """A form sends only the fields that were changed in it. Any other dialog shows its records as they
        were, so any change to them stops it.
        """
        self.records = [each for each in about if isinstance(each, Record)]
        self._ledger, self._is_form = ledger, is_form
        self.renew()

    def renew(self) -> None:
        """Take the campaign as it now stands for what the GM has seen."""
        self.head = self._ledger.head
        self._mark = self._ledger.journal.mark(self.head.number)

    def _changes_since(self) -> list[Change]:
        journal = self._ledger.journal
        numbers = range(self.head.number + 1, self._ledger.head.number + 1)
        return [change for number in numbers for change in journal.changes(journal.entry(number))]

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

    @property
    def is_undone(self) -> bool:
        """Whether the adding of one of its records has been undone, so that its id may be another's."""
        if self._history_replaced():
            return False
        added = (change.after for change in self._undone_changes() if change.before is None)
        own = {_identity(record) for record in self.records if record.blank is None}
        return any(_identity(record) in own for record in added if record)

    def _what_happened(self, record: Record, undone: Sequence[Change], since: Sequence[Change]) -> str:
        """Return how a record has ceased to be the one that was opened, or nothing if it has not."""
        if record.blank is not None:
            return ""
        own = [change for change in undone if change.after and _identity(change.after) == _identity(record)]
        if any(change.before is None for change in own):
            return "was undone"
        if own and isinstance(record, Dated):
            return "was changed by an undo"
        current = self._ledger.campaign.get(type(record), record.key)
        if isinstance(record, Named) and isinstance(current, Named) and current.name != record.name:
            return f"was renamed {current.name}"
        if record.live and current and current.claims() != record.claims():
            return "has moved on"
        if not self._is_form and _changed_fields(record, since):
            return "was changed"
        return ""

    def problem(self) -> str:
        """Return why the dialog may no longer write, or nothing if it may."""
        if not self.records or self._ledger.head is self.head:
            return ""
        if self._history_replaced():
            return "The campaign's history was replaced after you opened this, so it cannot be saved."
        undone, since = list(self._undone_changes()), self._changes_since()
        for record in self.records:
            if happened := self._what_happened(record, undone, since):
                return f"{_name(record)} {happened} after you opened it, so nothing can be saved here."
        return ""

    def check(self, changes: Sequence[Change] = ()) -> None:
        """Refuse if the dialog may not write, or if the changes would alter what the GM has not seen."""
        if problem := self.problem():
            raise Refusal(problem)
        if not changes or self._ledger.head is self.head or self._history_replaced():
            return
        self._refuse_freed_ids(changes)
        self._refuse_overwriting(changes)

    def _refuse_freed_ids(self, changes: Sequence[Change]) -> None:
        created = [change.after for change in self._undone_changes() if change.before is None]
        freed = {_identity(record) for record in created if isinstance(record, Dated)}
        new = {_identity(change.after) for change in changes if change.after and change.before is None}
        for change in changes:
            if change.before and _identity(change.before) in freed - new:
                raise Refusal(
                    f"{_name(change.before)} was undone after you opened it, so nothing can be saved here."
                )

    def _refuse_overwriting(self, changes: Sequence[Change]) -> None:
        """Refuse, once, to replace a field that was changed while the form was open."""
        since, own = self._changes_since(), [change for change in changes if change.scope is not Scope.TODAY]
        for record in self.records:
            theirs = _changed_fields(record, since)
            if names := [name for name in _changed_fields(record, own) if name in theirs]:
                self.renew()
                fields = "; ".join(_field_text(name, theirs[name]) for name in names)
                raise Refusal(
                    f"{_name(record)} was changed after you opened it ({fields}). "
                    "Save again to replace that with yours."
                )
