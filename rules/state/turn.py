"""`Turn`, through which an action reads and changes the campaign, and `Past`, its view of the journal."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.base.record import Dated, Numbered, Record, tag
from rules.derived.registry import gives_facts
from rules.records.travel import HexStep
from rules.state.active_group import chosen_group
from rules.state.cache import cache_changes
from rules.state.campaign import Campaign, World
from rules.state.campaign_state import CampaignState
from rules.state.earlier import world_on
from rules.state.entries import Change, Entry, Scope
from rules.state.index import Index
from rules.state.index_writer import ChangedFact, IndexWriter

if TYPE_CHECKING:
    from random import Random

A = TypeVar("A", bound=Record)
D = TypeVar("D", bound=Dated)

_SUBJECT = r"\{\{|\{((?!day)[a-z]+:\d+)\}"


class Past(Struct, frozen=True):
    """The journal, as the rules may read it."""

    actions: Callable[[], Iterator[Entry]]
    entry: Callable[[int], Entry]
    index: Callable[[], Index]
    skim: Callable[[], Iterator[Entry]] | None = None  # quicker than `actions`, but not for their changes

    @classmethod
    def empty(cls) -> "Past":
        entries: list[Entry] = []
        return cls(entries.__iter__, entries.__getitem__, Index)

    def __call__(self) -> Iterator[Entry]:
        """Yield the actions that are not undone, newest first."""
        return self.actions()


class Turn:
    """An action is a function of a Turn. It puts records and sets a journal line, or raises a Refusal.

    It works on its own copy of the campaign, so a refusal or a preview leaves nothing behind. With
    `follows_group`, as in the UI, it happens on the active group's day.
    """

    def __init__(
        self, campaign: CampaignState, rng: "Random", past: Past, follows_group: bool = False
    ) -> None:
        self.before = campaign.copy()  # as the action found it
        self.before.index = cache(past.index)
        self.state = campaign.copy()  # to be saved
        self.campaign: Campaign = self.state  # for what holds on any day
        self.campaign.index = self._index_so_far
        self.rng = rng
        self.past = Past(past.actions, past.entry, self._index_so_far)
        self.follows_group = follows_group
        self.active_group = chosen_group(campaign) if follows_group else None
        self.changes: list[Change] = []
        self.changed_facts: list[ChangedFact] = []
        self.kind = ""
        self.text = ""
        self.warnings: list[str] = []
        self._day = self.active_group.day if self.active_group else None
        self._on: int | None = None
        self._subjects: list[str] = []
        self._latest: dict[tuple[type[Record], Hashable], int] = {}  # each record's last change
        self._last_fact = -1  # the last change that added or removed a fact
        self._index: IndexWriter | None = None
        self._unindexed: list[Change] = []
        self._stale: dict[str, None] = {}  # the subjects whose cache is out of date
        self._deferring = False

    @property
    def today(self) -> int:
        """Return the day on which the action happens."""
        return self.campaign.day if self._day is None else self._day

    @property
    def index(self) -> Index:
        """Return the index, with the turn's changes so far."""
        return self._index_so_far()

    def dated(self, day: int) -> str:
        """Return a day as messages give it, with its date."""
        return self.campaign.almanac.dated(day)

    def move_to(self, day: int) -> None:
        self._day = day

    @property
    def world(self) -> World:
        """Return the world on the turn's day, for reading. Ask again after a change."""
        return self.world_on(self.today)

    def world_on(self, day: int) -> World:
        """Return the world on a day, with the turn's changes so far."""
        if self._stale and day >= self.campaign.day:
            self._update_cache()
        return world_on(self.campaign, day)

    def _index_so_far(self) -> IndexWriter:
        if self._index is None:
            self._index = IndexWriter(self.before.index())
        for change in self._unindexed:
            self._index.add(change)
        self._unindexed.clear()
        return self._index

    def put(self, record: A, was: A | None = None, day: int | None = None) -> A:
        """Add or change a record, and return it. `day` dates the change, if not today.

        `was` is the version that it was made from, if that is not the campaign's: one that is over, or one
        of an earlier day. An edit is what differs from that.
        """
        held = self.campaign.get(type(record), record.key)
        before: Record | None = (was or held) if record.dated_edits else (held or was)
        if before is None and isinstance(record, Dated) and record.id < self.campaign.next_id(type(record)):
            before = self.index.get(type(record), record.id)
        if before != record:
            scope = Scope.HISTORY if record.dated_edits and before != held else Scope.BOTH
            self._change(before, record, day, scope)
        return record

    def remove(self, record: Record, day: int | None = None) -> None:
        """Remove a record. Numbered records are retired instead, since others refer to them."""
        is_held = self.campaign.get(type(record), record.key) == record
        self._change(record, None, day, Scope.HISTORY if record.dated_edits and not is_held else Scope.BOTH)

    def _change(self, before: Any, after: Any, day: int | None, scope: Scope) -> None:
        change = Change(self.today if day is None else day, before, after, scope)
        self._record(change)
        if not (change.is_edit or gives_facts(type(after or before))):
            self._unindexed.append(change)  # so that an action such as a note never waits for the index
            return
        facts = self._index_so_far().add(change)
        self.changed_facts += facts
        for subject, _ in facts:
            self._stale[subject] = None
        if change.is_edit or not self._deferring or self.today >= self.campaign.day:
            self._update_cache()

    def _record(self, change: Change) -> None:
        """Apply a change. Steps that follow each other are saved as one, if that keeps the facts' order."""
        self.state.apply(change)
        record = change.after or change.before
        assert record
        key, is_ordered = (type(record), record.key), change.is_edit or isinstance(record, Dated | HexStep)
        place = self._latest.get(key)
        if place is not None and (place == self._last_fact or not is_ordered):
            last = self.changes[place]
            same_day = last.day == change.day or change.scope is Scope.TODAY
            if same_day and last.scope is change.scope and change.scope is not Scope.HISTORY:
                self.changes[place] = replace(change, before=last.before)
                return
        self._latest[key] = len(self.changes)
        if is_ordered:
            self._last_fact = len(self.changes)
        self.changes.append(change)

    def refresh(self, subjects: Iterable[str]) -> None:
        """Derive these subjects again, as after time has passed."""
        self._stale.update(dict.fromkeys(subjects))
        self._update_cache()

    @contextmanager
    def deferring_cache(self) -> Iterator[None]:
        """Put off deriving the world's day, while a party that is behind plays many hunts."""
        self._deferring = True
        yield
        self._deferring = False
        self._update_cache()

    def _update_cache(self) -> None:
        stale, self._stale = self._stale, {}
        for before, after in cache_changes(self.state, stale):
            self._record(Change(self.campaign.day, before, after, Scope.TODAY))

    @property
    def saved_changes(self) -> list[Change]:
        """Return the changes, without those of a record that was added and removed again."""
        return [change for change in self.changes if change.before or change.after]

    def say(self, kind: str, text: str, on: int | None = None, about: tuple[str, ...] = ()) -> None:
        """Set the journal line. An action that calls others sets its own line last."""
        self.kind, self.text, self._subjects = kind, text, list(about)
        self._on = self.today if on is None else on

    @property
    def on(self) -> int | None:
        """Return the day that the journal line is about, or None if that is the world's day."""
        return None if self._on == self.campaign.day else self._on

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

    def about(self) -> str:
        """Return the tags by which history finds this action without reading its changes."""
        tags = self._subjects + [subject for subject in re.findall(_SUBJECT, self.text) if subject]
        for change in self.changes:
            record = change.after or change.before
            if isinstance(record, Numbered) and record.indexed:
                tags.append(tag(type(record), record.id))
        return " ".join(dict.fromkeys(tags))
