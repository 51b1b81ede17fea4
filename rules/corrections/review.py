"""What one action changed, as the checks for doubts need it."""

from collections.abc import Callable, Iterable

from rules.base.record import Dated, Numbered, stored_tag
from rules.derived.order import BEGINNING, FOREVER
from rules.records.doubts import Cause, Doubt
from rules.state.campaign import Campaign, World
from rules.state.index_writer import ChangedFact
from rules.state.turn import D, Turn

# Finds the conflicts among some records. It is asked about the campaign after an action, and before it.
ConflictFinder = Callable[[World], Iterable[Doubt]]


def dated_facts(turn: Turn) -> list[ChangedFact]:
    """Return the facts that an action added or removed. New things and new names contradict nothing."""
    return [changed for changed in turn.changed_facts if changed.row.day != BEGINNING]


def first_changed_day(turn: Turn) -> int:
    """Return the day of the earliest of the action's `dated_facts`."""
    return min((row.day for _, row in dated_facts(turn)), default=FOREVER)


def first_days(days: Iterable[tuple[int, int]]) -> dict[int, int]:
    """Return the earliest day of each id, given pairs of an id and a day."""
    firsts: dict[int, int] = {}
    for number, day in days:
        firsts[number] = min(day, firsts.get(number, day))
    return firsts


def added_ids(turn: Turn, kind: type[Numbered]) -> set[int]:
    """Return the numbers of the records that an action made. It made them to fit the facts."""
    return set(range(turn.before.next_id(kind), turn.campaign.next_id(kind)))


def amended_ids(turn: Turn, kind: type[Dated]) -> set[int]:
    """Return the numbers of the older records that an action corrected, struck out or restored."""
    if turn.kind != "amend":
        return set()
    return {change.after.id for change in turn.changes if isinstance(change.after, kind)}


def doubt_about(record: Dated, cause: Cause, text: str, expected: object = "", part: int = 0) -> Doubt:
    kind = stored_tag(type(record))
    return Doubt(kind=kind, number=record.id, part=part, cause=cause, text=text, expected=str(expected))


def not_struck(campaign: Campaign, kind: type[D], numbers: Iterable[int]) -> list[D]:
    """Return the records with these numbers that are not struck out."""
    records = (campaign.index().get(kind, number) for number in numbers)
    return [record for record in records if record and not record.retired]
