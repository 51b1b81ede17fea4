"""When and where each party is."""

from collections.abc import Hashable

from rules.base.record import Dated, Record


class PartyDay(Record, frozen=True, tag="partyday"):
    """The day of a party that is behind. One with no such record stands on the world's day."""

    party: int
    day: int

    @property
    def key(self) -> Hashable:
        return self.party


class Placement(Dated, tag="placement", frozen=True, kw_only=True):
    """Where the GM put a party."""

    noun = "placement"

    party: int
    day: int
    region: int
    hunts: int = 0  # how many had been begun, which tells whether a hunt of the same day came before

    @property
    def span(self) -> tuple[int, int]:
        return self.day, self.day

    @property
    def party_ids(self) -> tuple[int, ...]:
        return (self.party,)
