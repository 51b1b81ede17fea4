"""The hunts of a stated size that are out on one day. Whoever is not on one is left for another hunt."""

from collections.abc import Iterator

from msgspec import field

from rules.base.record import Record
from rules.derived.order import Fact
from rules.derived.state import DerivedState
from rules.records.search import Hunt

DETACHMENTS = "detachments"


class Detachment(Record, tag="detachment", frozen=True, gc=False):
    hunt: int
    party: int
    size: int
    back: int  # the day on which they are free again


def detachment_of(hunt: Hunt) -> Detachment | None:
    """Return a hunt as a detachment, or None unless it has a stated size and lasts a day or more."""
    if hunt.outfit.size is None or hunt.last_day <= hunt.started:
        return None
    return Detachment(hunt.id, hunt.party, hunt.outfit.size, hunt.last_day)


def facts_of_hunt(hunt: Hunt) -> Iterator[Fact]:
    if detachment := detachment_of(hunt):
        yield Fact(DETACHMENTS, hunt.started, detachment)


class Detachments(DerivedState):
    out: dict[int, Detachment] = field(default_factory=dict)  # by hunt

    def apply(self, fact: Record) -> None:
        if isinstance(fact, Detachment):
            self.out[fact.hunt] = fact

    def pass_days(self, start: int, end: int) -> None:
        if self.out:
            self.out = {hunt: each for hunt, each in self.out.items() if each.back > end}
