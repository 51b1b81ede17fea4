"""What one action changed, as the checks for doubts need it."""

from collections.abc import Callable, Iterable

from rules.base.record import Dated
from rules.derived.order import BEGINNING
from rules.records.doubts import Doubt
from rules.state.campaign import Campaign, World
from rules.state.index_writer import ChangedFact
from rules.state.turn import D, Turn

# Finds the conflicts among some records. It is asked about the campaign after an action, and before it.
ConflictFinder = Callable[[World], Iterable[Doubt]]


class Review:
    """The facts and records that one action changed."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn

    @property
    def facts(self) -> list[ChangedFact]:
        """Return the facts that were added or removed. New things and new names contradict nothing."""
        return [changed for changed in self._turn.changed_facts if changed.row.day != BEGINNING]

    def added(self, kind: type[Dated]) -> set[int]:
        """Return the numbers of the records that the action made. It made them to fit the facts."""
        return set(range(self._turn.before.next_id(kind), self._turn.campaign.next_id(kind)))

    def amended(self, kind: type[Dated]) -> set[int]:
        """Return the numbers of the older records that it corrected, struck out or restored."""
        if self._turn.kind != "amend":
            return set()
        return {change.after.id for change in self._turn.changes if isinstance(change.after, kind)}


def not_struck(campaign: Campaign, kind: type[D], numbers: Iterable[int]) -> list[D]:
    """Return the records with these numbers that are not struck out."""
    records = (campaign.index().get(kind, number) for number in numbers)
    return [record for record in records if record and not record.retired]
