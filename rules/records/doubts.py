"""Play that a late or changed fact contradicts."""

from collections.abc import Hashable
from enum import StrEnum

from rules.base.record import Dated, Record, stored_tag

FIRST_UPGRADED_ID = 100_000  # doubts from before format 3 had no id, and are given one from here


class Cause(StrEnum):
    RAID = "raid"  # a raid adds or removes a modifier of the Save
    LAIR = "lair"  # so does a known lair
    MODIFIERS = "moved"  # anything else changes how the Save is judged
    DAYS = "days"  # the search would have taken another number of days
    REASON = "reason"  # the failure would have had another reason
    ALIVE = "alive"  # none was found, yet one lived
    GONE = "gone"  # one was found, yet none lived
    SHORT = "short"  # more were taken than lived
    UNHELD = "unheld"  # more captives were let go than were held
    ENCOUNTER = "encounter"  # it names a creature that was dead or hunted out by then
    SHEET = "sheet"  # a hunter's sheet or a ruling changes a roll of the chase
    PLACE = "place"  # the party was somewhere else
    ROUTE = "route"  # the journey's miles or days would be others


class Doubt(Record, tag="doubt", frozen=True, kw_only=True):
    """A conflict between one record and the facts before it. It is open until the GM keeps or revises it."""

    noun = "doubt"

    id: int = 0
    kind: str  # the stored tag of the record in doubt
    number: int
    part: int = 0  # which Save of a hunt, from 0; which creature of a chase
    cause: Cause
    text: str  # journal text
    # What the facts call for, and by how much the record misses it. A doubt that was kept is raised again
    # only if the first changes or the second grows.
    expected: str = ""
    gap: int = 0
    kept: bool = False

    @property
    def key(self) -> Hashable:
        """Each version that was kept stays, so that a later change and its striking out bring none back."""
        return (self.conflict, self.expected, self.gap) if self.kept else self.conflict

    @property
    def conflict(self) -> Hashable:
        return self.kind, self.number, self.part, self.cause

    def number_of(self, kind: type[Dated]) -> int:
        """Return the number of the record in doubt if it is of this kind, or else 0."""
        return self.number if self.kind == stored_tag(kind) else 0

    def is_worse_than(self, other: "Doubt | None") -> bool:
        return other is None or self.expected != other.expected or self.gap > other.gap
