"""Edits as dated facts, for the kinds of record that declare `dated_edits`."""

from collections.abc import Hashable, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from rules.base.record import Named, Record, stored_tag
from rules.derived.order import BEGINNING
from rules.derived.state import DerivedState
from rules.records.chase import Hunter
from rules.records.kinds import AnyRecord
from rules.records.rulings import Rulings

R = TypeVar("R", bound=Record)


class Edit(Record, tag="edit", frozen=True):
    """A record that was added, changed or removed. Only the fields that differ take effect."""

    before: AnyRecord | None = None
    after: AnyRecord | None = None

    def applied_to(self, record: R | None) -> R | None:
        """Return a version of the record with this edit made, or None if that removes it."""
        before: Any = self.before
        after: Any = self.after
        blank: Any = (after or before).blank
        if blank is not None:
            changed: R = (record or blank).with_edit(before or blank, after or blank)
            return None if changed == blank else changed
        if record is None or before is None or after is None:
            edited: R | None = after
            return edited
        return record.with_edit(before, after)

    def changes(self, *fields: str) -> bool:
        """Tell whether it changes any of these fields of a record that was there already."""
        if self.before is None or self.after is None:
            return False
        return any(getattr(self.before, name) != getattr(self.after, name) for name in fields)


def dated_parts(edit: Edit, day: int) -> list[tuple[int, Edit]]:
    """Split an edit by the day on which it takes effect.

    A name holds on every day, and so reaches the past.
    """
    before: Any = edit.before
    after = edit.after
    if before is None and isinstance(after, Hunter) and after.is_specialist:
        newcomer = replace(after, facts=(), harpy=False)  # so that earlier hunts get no bonus from them
        return [(BEGINNING, Edit(None, newcomer)), (day, Edit(newcomer, after))]
    if before is None and isinstance(after, Named | Rulings):
        return [(BEGINNING, edit)]
    if not (isinstance(after, Named) and edit.changes("name")):
        return [(day, edit)]
    renamed = replace(before, name=after.name)
    parts = [(BEGINNING, Edit(before, renamed)), (day, Edit(renamed, after))]
    return [(when, part) for when, part in parts if part.before != part.after]


class EditedRecord(DerivedState):
    """A record that only its own edits change."""

    subject: str
    record: Record | None = None

    def apply(self, fact: Record) -> None:
        if isinstance(fact, Edit) and is_subject(fact.after or fact.before, self.subject):
            self.record = fact.applied_to(self.record)

    def records(self) -> Iterable[Record]:
        return [self.record] if self.record else []


def subject_for(kind: type[Record], key: Hashable) -> str:
    """Return the subject under which a record's own edits are filed."""
    return f"{stored_tag(kind)}:{key or 0}"


def is_subject(record: Record | None, subject: str) -> bool:
    return record is not None and subject_for(type(record), record.key) == subject
