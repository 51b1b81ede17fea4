"""The parties on one day. They are one subject, since a split or a merge passes things between them."""

from collections.abc import Iterable, Iterator

from msgspec import field
from msgspec.structs import replace

from rules.base.record import Record
from rules.derived.edits import Edit
from rules.derived.order import Fact
from rules.derived.state import SHARED, DerivedState
from rules.records.groups import ChangeKind, PartyChange
from rules.records.search import Hunt, save_step
from rules.records.world import Lair, Party

PARTIES = "parties"
_SHARED_AT_A_SPLIT = ("facts", "knows", "lairs", "pace", "boats")


class LairFound(Record, tag="lair found", frozen=True):
    party: int
    lair: Lair


def facts_of_hunt(hunt: Hunt) -> Iterator[Fact]:
    """Yield a fact for each lair that a hunt found."""
    for place, save in enumerate(hunt.saves):
        if save.lair:
            found = LairFound(hunt.party, Lair(hunt.creature, hunt.region, hunt.id))
            yield Fact(PARTIES, save.day, found, save_step(place))


def facts_of_change(change: PartyChange) -> Iterator[Fact]:
    """Yield a split or merge as a shared fact, and a gain or loss as a fact of the parties."""
    if change.heir:
        yield Fact(SHARED, change.day, change)  # hunters, captives and places follow a split or a merge too
    elif change.kind is not ChangeKind.PLACING:
        yield Fact(PARTIES, change.day, change)


class Parties(DerivedState):
    by_id: dict[int, Party] = field(default_factory=dict)
    merged_into: dict[int, int] = field(default_factory=dict)  # of the parties that have merged into others

    def apply(self, fact: Record) -> None:
        match fact:
            case Edit(after=Party(id=number)):
                if party := fact.applied_to(self.by_id.get(number)):
                    self.by_id[number] = party
                if fact.changes("retired"):
                    self.merged_into.pop(number, None)
            case LairFound(number, lair):
                self._learn(number, [lair])
            case PartyChange(kind=ChangeKind.SPLIT):
                self._split(fact)
            case PartyChange(kind=ChangeKind.MERGE):
                self._merge(fact)
            case PartyChange():
                party = self.by_id[fact.party]
                bait = tuple(creature for creature in party.bait if creature not in fact.bait)
                self.by_id[party.id] = replace(party, size=max(party.size + fact.people_gained, 0), bait=bait)

    def _learn(self, number: int, lairs: Iterable[Lair]) -> None:
        """Add lairs to a party.

        A late hunt may find one on the day of a merge, so the party that it joined learns them too.
        """
        party = self.by_id[number]
        if new := [lair for lair in lairs if not party.knows_lair(lair.creature, lair.region)]:
            self.by_id[number] = replace(party, lairs=(*party.lairs, *new))
            if number in self.merged_into:
                self._learn(self.merged_into[number], new)

    def _split(self, split: PartyChange) -> None:
        """Apply a split as it was played. If a correction has left too few people, that raises a doubt."""
        old = self.by_id[split.party]
        harpy = split.harpy and old.harpy
        self.by_id[old.id] = replace(old, size=max(old.size - split.size, 1), harpy=old.harpy and not harpy)
        heir = replace(self.by_id[split.heir], unmade=False, retired=False, size=split.size, harpy=harpy)
        self.by_id[heir.id] = replace(heir, **{name: getattr(old, name) for name in _SHARED_AT_A_SPLIT})

    def _merge(self, merge: PartyChange) -> None:
        source, heir = self.by_id[merge.party], self.by_id[merge.heir]
        self.by_id[source.id] = replace(source, retired=True)
        self.by_id[heir.id] = replace(
            heir,
            size=source.size + heir.size,
            harpy=source.harpy or heir.harpy,
            facts=tuple(sorted({*source.facts, *heir.facts})),
            knows=tuple(sorted({*source.knows, *heir.knows})),
            boats=source.boats or heir.boats,
            bait=tuple(sorted({*source.bait, *heir.bait})),
        )
        self._learn(heir.id, source.lairs)
        self.merged_into[source.id] = heir.id

    def records(self) -> Iterable[Record]:
        return self.by_id.values()
