"""Journal entries, and the changes to records that they hold."""

from enum import StrEnum
from sys import intern

import msgspec

from rules.base.record import Value
from rules.records.kinds import AnyRecord


class Scope(StrEnum):
    BOTH = "both"
    HISTORY = "history"  # an edit to the record as it was on an earlier day
    TODAY = "today"  # not a fact: a change to the cached state of the world's day


class Change(Value, frozen=True):
    """One record before and after. Holding both lets undo work without any rule."""

    day: int
    before: AnyRecord | None = None
    after: AnyRecord | None = None
    scope: Scope = Scope.BOTH

    @property
    def is_edit(self) -> bool:
        record = self.after or self.before
        return record is not None and record.dated_edits and self.scope is not Scope.TODAY

    def reversed(self) -> "Change":
        return Change(self.day, self.after, self.before, self.scope)


_CHANGES = msgspec.json.Decoder(list[Change])


class Entry(Value, frozen=True, kw_only=True, gc=False):
    """One action, or a marker that undoes or redoes one.

    Actions link to their parent and undo markers to the marker before, so both stacks are unlimited
    and on disk: `top` is the newest action that is not undone, and `redo` the undo marker to reverse next.
    """

    number: int
    at: str
    day: int  # the world's day after it, which never decreases
    kind: str
    text: str = ""
    on: int | None = None  # the day that it is about, if that is earlier
    about: str = ""  # tags, such as "hunt:4 region:2"
    parent: int = 0
    top: int
    redo: int = 0
    target: int = 0  # the action that a marker undoes or redoes
    format: int = 1  # the save format that it was written in
    packed: msgspec.Raw = msgspec.field(name="changes")  # most readers need only the text

    @property
    def changes(self) -> list[Change]:
        return _CHANGES.decode(self.packed)

    def detached(self) -> "Entry":
        """Return a copy that does not keep its whole stored line in memory, and shares repeated strings."""
        kind, about = intern(self.kind), intern(self.about)
        return msgspec.structs.replace(self, kind=kind, about=about, packed=self.packed.copy())

    @property
    def dated(self) -> int:
        return self.day if self.on is None else self.on

    @property
    def corrects(self) -> bool:
        """Return whether it may outdate an earlier line about the same thing."""
        return self.kind in ("amend", "raid") or self.kind.endswith("note")

    def concerns(self, tag: str) -> bool:
        """Return whether it has a tag such as "hunt:4", or any tag of a kind such as "hunt:"."""
        return (f" {tag}" if tag.endswith(":") else f" {tag} ") in f" {self.about} "
