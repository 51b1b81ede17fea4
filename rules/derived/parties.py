"""The parties on one day. They are one subject, since a split or a merge passes things between them."""

from collections.abc import Iterable, Iterator

from msgspec import field
from msgspec.structs import replace

from rules.base.record import Record
from rules.derived.edits import Edit
from rules.derived.order import Fact
from rules.derived.state import DerivedState
from rules.records.search import Hunt, save_step
from rules.records.world import Lair, Party

PARTIES = "parties"


class LairFound(Record, tag="lair found", frozen=True):
    party: int
    lair: Lair


def facts_of_hunt(hunt: Hunt) -> Iterator[Fact]:
    for place, save in enumerate(hunt.saves):
        if save.lair:
            found = LairFound(hunt.party, Lair(hunt.creature, hunt.region, hunt.id))
            yield Fact(PARTIES, save.day, found, save_step(place))


class Parties(DerivedState):
    by_id: dict[int, Party] = field(default_factory=dict)

    def apply(self, fact: Record) -> None:
        match fact:
            case Edit(after=Party(id=number)):
                if party := fact.applied_to(self.by_id.get(number)):
                    self.by_id[number] = party
            case LairFound(number, lair):
                party = self.by_id[number]
                if not party.knows_lair(lair.creature, lair.region):
                    self.by_id[number] = replace(party, lairs=(*party.lairs, lair))

    def records(self) -> Iterable[Record]:
        return self.by_id.values()
