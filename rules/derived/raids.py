"""The raid of a region whose penalty lasts longest, so that a Save need not read every raid."""

from collections.abc import Iterator

from rules.base.record import Record
from rules.derived.order import Fact
from rules.derived.state import DerivedState
from rules.records.world import Raid

RAIDS = "raids"


def facts_of_raid(raid: Raid) -> Iterator[Fact]:
    yield Fact(f"{RAIDS}:{raid.region}", raid.day, raid)


def fading_order(raid: Raid) -> tuple[bool, int, int]:
    """Return a key that sorts raids by when their penalty ends. A running siege comes last."""
    return raid.until is None, raid.until or 0, raid.id


class LongestRaid(DerivedState):
    raid: Raid | None = None

    def apply(self, fact: Record) -> None:
        if isinstance(fact, Raid) and (self.raid is None or fading_order(fact) > fading_order(self.raid)):
            self.raid = fact
