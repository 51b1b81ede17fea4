"""The stretch of play that a recap tells of: some days, or what was entered between two evenings' marks."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from rules.base.record import Dated
from rules.base.text import without_asides
from rules.derived.order import FOREVER, LAST_ORDER, entry_number, order_of_entry
from rules.records.groups import PartyChange
from rules.records.world import Note
from rules.state.campaign import Campaign
from rules.state.entries import Entry
from rules.state.turn import Past
from rules.world.evenings import evening_spans

D = TypeVar("D", bound=Dated)


@dataclass
class Period:
    past: Past = field(repr=False)
    party: int
    first: int = -FOREVER  # day
    start: int | None = None  # the order at which it begins. With None, it goes by days alone
    end: int = LAST_ORDER

    def entries(self) -> Iterator[Entry]:
        """Yield the actions between its marks, newest first."""
        if self.start is None:
            return
        if self.end == LAST_ORDER:
            number = next(self.past()).number
        else:
            number = self.past.entry(entry_number(self.end)).parent
        while number and number >= entry_number(self.start):
            entry = self.past.entry(number)
            yield entry
            number = entry.parent

    @cached_property
    def _earliest(self) -> dict[tuple[type[Dated], int], Dated | None]:
        """Return each record that was changed in the period, as it was before that."""
        return {
            (type(change.after), change.after.id): change.before if isinstance(change.before, Dated) else None
            for entry in self.entries()
            if entry.about
            for change in reversed(entry.changes)
            if isinstance(change.after, Dated)
        }

    def changed(self, kind: type[D]) -> list[D]:
        """Return the standing records that were entered or changed in the period, whatever their days."""
        records = (self.past.index().get(kind, number) for each, number in self._earliest if each is kind)
        return [record for record in records if record and not record.retired]

    def is_news(self, record: Dated) -> bool:
        """Tell whether an older record first reached the party in the period, by being shared or amended."""
        old = self._earliest.get((type(record), record.id))
        if isinstance(record, Note):
            if record.held and record.in_form:  # it reaches them as they leave its day
                return record.day == self.first
            if isinstance(old, Note) and old.held and old.in_form:
                return True
            if isinstance(old, Note) and without_asides(old.text) != without_asides(record.text):
                return True
        return old is not None and not old.is_known_to(self.party) and record.is_known_to(self.party)

    def is_later(self, record: Dated, step: str = "") -> bool:
        """Tell whether a step was entered after the period had ended."""
        return self.end < LAST_ORDER and self.past.index().order(record, step) >= self.end

    def holds(self, record: Dated, day: int, step: str = "") -> bool:
        """Tell whether a step that the record took on a day belongs here.

        What was entered earlier belongs here if the party reached its day only now.
        """
        if self.is_later(record, step):
            return False
        if self.start is None or day > self.first:
            return day >= self.first
        return self.past.index().order(record, step) >= self.start or self.is_news(record)


def _splits_off(entry: Entry, party: int) -> bool:
    if entry.kind != "regroup":
        return False
    made = (change.after for change in entry.changes if change.before is None)
    return any(isinstance(each, PartyChange) and not each.merged and each.heir == party for each in made)


def since_each_evening(campaign: Campaign, past: Past, party: int) -> Iterator[Period]:
    """Yield the period since the party's last evening began, then since the one before, and at last all.

    For a party that split off, the split begins its first evening.
    """
    marks = {entry_number(span.start) for span in evening_spans(campaign) if span.evening.includes(party)}
    for entry in past():
        if entry.number in marks or _splits_off(entry, party):
            yield Period(past, party, entry.dated, order_of_entry(entry.number))
    yield Period(past, party, 0, 0)
