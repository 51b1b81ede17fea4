"""One action in the making."""

import re
from collections.abc import Callable, Hashable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct

from rules.base.record import Dated, Numbered, Record, tag
from rules.state.campaign import Campaign
from rules.state.entries import Change, Entry

if TYPE_CHECKING:
    from random import Random

    from rules.state.index import Index

A = TypeVar("A", bound=Record)
D = TypeVar("D", bound=Dated)

_SUBJECT = r"\{\{|\{((?!day)[a-z]+:\d+)\}"


class Past(Struct, frozen=True):
    """The journal, as the rules may read it. Play on the world's day never needs the index."""

    actions: Callable[[], Iterator[Entry]]
    entry: Callable[[int], Entry]
    index: Callable[[], "Index"]

    @classmethod
    def empty(cls) -> "Past":
        from rules.state.index import Index

        entries: list[Entry] = []
        return cls(entries.__iter__, entries.__getitem__, Index)

    def __call__(self) -> Iterator[Entry]:
        """The actions that stand, newest first."""
        return self.actions()

    def get(self, kind: type[D], number: int) -> D | None:
        return self.index().get(kind, number)

    def during(self, kind: type[D], first: int, last: int, party: int = 0) -> list[D]:
        """Those that touch these days and are not struck out, earliest first."""
        return self.index().during(kind, first, last, party)

    def last_begun(self, kind: type[D], day: int, party: int = 0) -> D | None:
        return self.index().last_begun(kind, day, party)


def world_on(campaign: Campaign, past: Past, day: int) -> Campaign:
    """The world that a party meets on a day. After the world's day, that is the world as it stands."""
    now = campaign.now
    if day >= now.day:
        return now
    from rules.state.earlier import Earlier

    return Earlier(now, past.index, day, play=True)


class Turn:
    """An action is a function of a Turn. It puts records and says what happened, or raises a Refusal.

    It works on its own copy of the campaign, so a refusal or a preview leaves nothing behind. With `seated`,
    as in the UI, it happens on the day of the parties at the table.
    """

    def __init__(self, campaign: Campaign, rng: "Random", past: Past, seated: bool = False) -> None:
        from rules.state.active_group import at_table

        self.campaign = campaign.copy()
        self.rng = rng
        self.past = Past(past.actions, past.entry, self._index_so_far)
        self.table = at_table(campaign) if seated else None
        self.changes: list[Change] = []
        self.kind = ""
        self.text = ""
        self.warnings: list[str] = []
        self._day = self.table.day if self.table else None
        self._on: int | None = None
        self._subjects: list[str] = []
        self._latest: dict[tuple[type[Record], Hashable], int] = {}
        self._saved_index = past.index
        self._index: Index | None = None
        self._unindexed: list[Change] = []

    @property
    def today(self) -> int:
        """The day on which the action happens."""
        return self.campaign.day if self._day is None else self._day

    def move_to(self, day: int) -> None:
        self._day = day

    @property
    def world(self) -> Campaign:
        """The world on that day, for reading. Ask again after a change."""
        return self.world_on(self.today)

    def world_on(self, day: int) -> Campaign:
        return world_on(self.campaign, self.past, day)

    def _index_so_far(self) -> "Index":
        if self._index is None:
            self._index = self._saved_index().copy()
            self._index.populations.begin_unsaved(self._index.number + 1)
        for change in self._unindexed:
            self._index.add(change)
        self._unindexed.clear()
        return self._index

    def put(self, record: A, was: A | None = None, day: int | None = None) -> A:
        """`was` spares looking up a record that is over. `day` dates the change, if not today."""
        before: Record | None = self.campaign.get(type(record), record.key) or was
        if before is None and isinstance(record, Dated) and record.id < self.campaign.next_id(type(record)):
            before = self.past.get(type(record), record.id)
        if before != record:
            self._change(record, before, record, day)
        return record

    def remove(self, record: Record, day: int | None = None) -> None:
        """Numbered records are retired instead, since others refer to them."""
        self._change(record, record, None, day)

    def _change(self, record: Record, before: Any, after: Any, day: int | None) -> None:
        change = Change(self.today if day is None else day, before, after)
        self.campaign.apply(change)
        self._unindexed.append(change)
        key = type(record), record.key
        place = self._latest.get(key)
        if place is not None and self.changes[place].day == change.day:
            # Steps within one day are saved as one change.
            self.changes[place] = Change(change.day, self.changes[place].before, after)
        else:
            self._latest[key] = len(self.changes)
            self.changes.append(change)

    @property
    def saved_changes(self) -> list[Change]:
        """Without those of a record that came and went."""
        return [change for change in self.changes if change.before or change.after]

    def say(self, kind: str, text: str, on: int | None = None, about: tuple[str, ...] = ()) -> None:
        """Sets the journal line. An action built from others says its own last."""
        self.kind, self.text, self._subjects = kind, text, list(about)
        self._on = self.today if on is None else on

    @property
    def on(self) -> int | None:
        """The day that the line speaks of, unless that is the world's."""
        return None if self._on == self.campaign.day else self._on

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

    def about(self) -> str:
        """The tags by which history finds this action without reading its changes."""
        tags = self._subjects + [subject for subject in re.findall(_SUBJECT, self.text) if subject]
        for change in self.changes:
            record = change.after or change.before
            if isinstance(record, Numbered) and record.indexed:
                tags.append(tag(type(record), record.id))
        return " ".join(dict.fromkeys(tags))
