"""The index of the past, kept up with the journal when it is asked for. Its file is safe to delete."""

from contextlib import suppress
from threading import Lock

import msgspec

from rules.state.index import Index, StoredIndex
from saves.store.checkpoint import cache_data, read_cache
from saves.store.disk import write_new
from saves.store.journal import Journal
from saves.store.old_entries import add_old_actions
from saves.store.permissions import access_of
from saves.store.upgrade import FORMAT

SAVE_AFTER = 100  # entries that the file lacks
_SAVE_AFTER_CHANGES = 500  # or changes, as one import may hold
_VERSION = 8  # raise it whenever the index would read the same journal differently


class _Cache(msgspec.Struct):
    version: int
    mark: int
    index: StoredIndex


class IndexFile:
    def __init__(self, journal: Journal, read_only: bool = False) -> None:
        self._journal = journal
        self._read_only = read_only
        self._path = journal.folder / "history.cache"
        self._index: Index | None = None
        self._mark = 0
        self._saved = 0
        self._unsaved_changes = 0
        self._lock = Lock()  # previews and the side panel ask from other threads

    def index(self, head: int) -> Index:
        """As of the entry `head`."""
        with self._lock:
            if self._index is None or not self._fits(self._index.number, self._mark, head):
                self._index = self._load(head)
                self._saved, self._unsaved_changes = self._index.number, 0
            if self._index.number < head:
                self._index = self._caught_up(self._index, head)
            self._mark = self._journal.mark(head)
            behind = head - self._saved >= SAVE_AFTER or self._unsaved_changes >= _SAVE_AFTER_CHANGES
            if behind and self._journal.upgraded and not self._read_only:
                self._save(self._index)
            return self._index

    def _fits(self, number: int, mark: int, head: int) -> bool:
        return 0 < number <= head and self._journal.mark(number) == mark

    def _caught_up(self, old: Index, head: int) -> Index:
        """Return a copy that holds the entries up to `head`.

        Play in an older format is only read as a whole.
        """
        if not old.number:
            return self._built(head)
        index = old.copy()
        for number in range(index.number + 1, head + 1):
            entry = self._journal.entry(number)
            action = self._journal.entry(entry.target) if entry.target else entry
            if action.format < FORMAT:
                return self._built(head)
            changes = self._journal.changes(action)
            self._unsaved_changes += len(changes)
            if entry.kind == "undo":
                index.undo_action(action, changes)
            else:
                index.add_action(action, changes)
        index.number = head
        return index

    def _built(self, head: int) -> Index:
        journal, index = self._journal, Index()
        actions = list(journal.standing(journal.entry(head).top))[::-1]
        add_old_actions(index, ((each, journal.changes(each)) for each in actions if each.format < FORMAT))
        for action in actions:
            if action.format == FORMAT:
                index.add_action(action, changes := journal.changes(action))
                self._unsaved_changes += len(changes)
        index.number, self._saved = head, 0
        return index

    def _load(self, head: int) -> Index:
        cache = read_cache(self._path, _Cache)
        if cache and cache.version == _VERSION and self._fits(cache.index.number, cache.mark, head):
            return Index(cache.index)
        return Index()

    def _save(self, index: Index) -> None:
        """It takes no lock. Where two write at once, the checksum turns the result down."""
        self._saved, self._unsaved_changes = index.number, 0
        data = cache_data(_Cache(_VERSION, self._mark, index.stored()))
        staged = self._path.with_name("history.new.cache")
        with suppress(OSError):
            write_new(staged, data, access_of(self._journal.folder), durable=False)
            staged.replace(self._path)
