"""The day of each party, and the changes to it, such as splits, placings and losses."""

from collections.abc import Hashable
from enum import StrEnum

from rules.base.record import Dated, Record


class PartyDay(Record, frozen=True, tag="partyday"):
    """The day of a party that is behind. One with no such record stands on the world's day."""

    party: int
    day: int

    @property
    def key(self) -> Hashable:
        return self.party


class ChangeKind(StrEnum):
    SPLIT = "split"
    MERGE = "merge"
    PLACING = "placing"
    GAIN = "gain"  # of people
    LOSS = "loss"
    BAIT_USED = "use of bait"


class PartyChange(Dated, tag="change", frozen=True, kw_only=True):
    """One dated change to a party. It holds what the GM said, and all that follows from it is derived."""

    noun = "party change"

    kind: ChangeKind
    party: int
    day: int
    heir: int = 0  # the party that a split makes, or that a merge joins. It inherits what `party` knew
    # Who and what leaves in a split. A gain or a loss has a size too, and a loss may name hunters.
    size: int = 0
    harpy: bool = False
    hunters: tuple[int, ...] = ()
    captives: tuple[int, ...] = ()  # creatures
    # A placing names a hex or a region. Format 2 saved both.
    region: int = 0
    hex: int = 0
    edition: int = 0  # of the map
    why: str = ""  # the reason for a gain or a loss
    bait: tuple[int, ...] = ()  # the creatures whose bait is used up

    @property
    def people_gained(self) -> int:
        """Return the change in size by a gain or a loss, and 0 for any other kind."""
        return {ChangeKind.GAIN: self.size, ChangeKind.LOSS: -self.size}.get(self.kind, 0)

    @property
    def merged(self) -> bool:
        return self.kind is ChangeKind.MERGE

    @property
    def party_ids(self) -> tuple[int, ...]:
        return (self.party, self.heir) if self.heir else (self.party,)

    @property
    def actors(self) -> tuple[int, ...]:
        return self.party_ids if self.merged else (self.party,)

    def claims(self) -> dict[str, object]:
        return {"what": (self.party_ids, self.day, self.size, self.hunters, self.region, self.hex, self.why)}
