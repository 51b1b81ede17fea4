"""The stretch of play that a recap tells of: the days since one, or an evening."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from rules.base.record import Numbered
from rules.state.entries import Entry
from rules.state.history import latest
from rules.state.turn import Past
from rules.world.evenings import split_off, was_present

K = TypeVar("K", bound=Numbered)


@dataclass
class Spell:
    first: int
    entries: list[Entry] | None = None  # an evening's, newest first

    def entered(self, kind: type[K]) -> list[K]:
        """What was written or changed in the evening, whatever day it speaks of."""
        return list(latest(self.entries or (), kind))

    def holds(self, record: Numbered, day: int) -> bool:
        """Whether a step that the record took on a day belongs here."""
        if self.entries is None or day > self.first:
            return day >= self.first
        made = self._made.get((type(record), record.id))
        return made is not None and (made or day == self.first)

    @cached_property
    def _made(self) -> dict[tuple[type[Numbered], int], bool]:
        """Of each record that the evening touched, whether it began in it."""
        return {
            (type(change.after), change.after.id): change.before is None
            for entry in self.entries or ()
            if entry.about
            for change in reversed(entry.changes)
            if isinstance(change.after, Numbered)
        }


def since_each_evening(past: Past, party: int) -> Iterator[Spell]:
    """Since the party's last evening began, then since the one before, and at last since the beginning."""
    entries = []
    for entry in past():
        entries.append(entry)
        if was_present(entry, party) or split_off(entry, party):
            yield Spell(entry.dated, list(entries))
    yield Spell(entries[-1].dated, entries)
