"""When and where each party is, and how parties split and merged."""

from collections.abc import Hashable

from rules.base.record import Dated, Numbered, Record, stored_tag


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
    journeys: int = 0  # the same
    hex: int = 0
    edition: int = 0  # of the map

    @property
    def span(self) -> tuple[int, int]:
        return self.day, self.day

    @property
    def party_ids(self) -> tuple[int, ...]:
        return (self.party,)

    def claims(self) -> dict[str, object]:
        return {"what": self.party}


class Regrouping(Numbered, tag="regrouping", frozen=True, kw_only=True):
    """A split or a merge. Either way the heir knows, from then on, all that the source knew."""

    noun = "split or merge"

    day: int
    source: int
    heir: int
    merged: bool = False
    last_ids: dict[str, int]  # by kind, which tells what came before it within its day

    def follows(self, record: Dated) -> bool:
        """Whether the record had begun by then."""
        if record.span[0] == self.day:
            return record.id <= self.last_ids.get(stored_tag(type(record)), 0)
        return record.span[0] < self.day
