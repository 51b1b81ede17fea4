"""A hunter on one day: their sheet, and the Void, trophies and glory of their chases."""

from collections.abc import Iterable, Iterator

from msgspec import field
from msgspec.structs import replace

from rules.base.record import Record, tag
from rules.derived.edits import Edit
from rules.derived.order import Fact
from rules.derived.state import DerivedState
from rules.records.chase import Chase, Hunter
from rules.records.groups import ChangeKind, PartyChange

SPECIALISTS = "specialists"  # the edits of hunters who hold a Fact or are harpies


class Reward(Record, tag="reward", frozen=True):
    """What one step of a chase cost or won a hunter."""

    void_on: int | None = None  # the day on which a Void point was spent
    trophy: int = 0  # the quarry
    glory: int = 0


def facts_of_chase(chase: Chase) -> Iterator[Fact]:
    """Yield the Void, trophies and glory that a chase cost or won its hunters."""
    for step, roll in chase.rolls.items():
        if roll.void:
            yield Fact(tag(Hunter, roll.hunter), chase.day, Reward(void_on=chase.day), step)
    if chase.taken and chase.strike:
        for hunter in chase.hunters:
            yield Fact(tag(Hunter, hunter), chase.day, Reward(trophy=chase.strike.quarry), "end")
    if chase.glory:
        yield Fact(tag(Hunter, chase.hunters[0]), chase.day, Reward(glory=chase.glory), "glory")


def facts_of_change(change: PartyChange) -> Iterator[Fact]:
    """Yield a fact for each hunter who is named in a loss. It has no `heir`, so they leave all parties."""
    if change.kind is ChangeKind.LOSS:
        for hunter in change.hunters:
            yield Fact(tag(Hunter, hunter), change.day, change)


class HunterState(DerivedState):
    hunter: Hunter | None = None
    trophies: dict[int, int] = field(default_factory=dict)  # by quarry

    def apply(self, fact: Record) -> None:
        match fact:
            case Edit(after=Hunter()):
                self.hunter = fact.applied_to(self.hunter)
            case PartyChange() if self.hunter and self.hunter.party == fact.party:
                if fact.merged or self.hunter.id in fact.hunters:
                    self.hunter = replace(self.hunter, party=fact.heir)
            case Reward(trophy=quarry) if quarry:
                self.trophies[quarry] = self.trophies.get(quarry, 0) + 1
            case Reward(void_on=int(day)) if self.hunter:
                spent = self.hunter.void_spent if self.hunter.void_day == day else 0
                self.hunter = replace(self.hunter, void_day=day, void_spent=spent + 1)
            case Reward(glory=points) if self.hunter:
                self.hunter = replace(self.hunter, glory=self.hunter.glory + points)

    def records(self) -> Iterable[Record]:
        return [self.hunter] if self.hunter else []
