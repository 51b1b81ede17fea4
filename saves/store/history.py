"""The index of the past, kept up with the journal when it is asked for. Its file is safe to delete."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from threading import Lock

import msgspec

from rules.state.index import Index, StoredIndex
from rules.state.index_writer import IndexWriter
from saves.store.disk import write_atomically
from saves.store.journal import Journal
from saves.store.parts_file import FilePart, PartsReader, PartsWriter
from saves.store.permissions import access_of
from saves.store.upgrade import FORMAT

SAVE_AFTER = 100  # entries that the file lacks
_SAVE_AFTER_CHANGES = 500  # or changes, as one import may hold
_VERSION = 15  # raise it whenever the index would read the same journal differently, or a derived state would


class _Cache(msgspec.Struct):
    version: int
    mark: int
    index: StoredIndex
    parts: dict[str, dict[str, FilePart]]  # by group, then by bucket


class _StoredBuckets:
    """One group of buckets in the file. One that is damaged is taken from an index that is built anew."""

    def __init__(
        self,
        reader: PartsReader,
        group: str,
        parts: dict[str, FilePart],
        rebuilt: Callable[[], dict[str, dict[str, msgspec.Raw]]],
    ) -> None:
        self._reader, self._group, self._parts, self._rebuilt = reader, group, parts, rebuilt

    def keys(self) -> Iterable[str]:
        return self._parts.keys()

    def get(self, name: str) -> msgspec.Raw | None:
        if name not in self._parts:
            return None
        raw = self._reader.part(self._parts[name])
        return self._rebuilt()[self._group].get(name) if raw is None else raw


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
        """Return the index as of the entry `head`."""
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
                if (saved := self._load(head)).number == head:
                    self._index = saved  # so the next save packs only what changes after this one
            return self._index

    def _fits(self, number: int, mark: int, head: int) -> bool:
        return 0 < number <= head and self._journal.mark(number) == mark

    def _caught_up(self, old: Index, head: int) -> Index:
        """Return a copy that holds the entries up to `head`.

        Play in an older format is only read as a whole.
        """
        if not old.number:
            return self._built(head)
        index = IndexWriter(old)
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
        from saves.store.old_entries import add_old_actions  # late: most processes find the index's file

        journal, index = self._journal, IndexWriter(Index())
        actions = list(journal.standing(journal.entry(head).top))[::-1]
        add_old_actions(index, ((each, journal.changes(each)) for each in actions if each.format < FORMAT))
        for action in actions:
            if action.format == FORMAT:
                index.add_action(action, changes := journal.changes(action))
                self._unsaved_changes += len(changes)
        index.number, self._saved = head, 0
        return index

    def _load(self, head: int) -> Index:
        try:
            reader = PartsReader(self._path)
        except OSError:
            return Index()
        found = reader.header(_Cache)
        if not (found and found.version == _VERSION and self._fits(found.index.number, found.mark, head)):
            return Index()
        rebuilt = cache(partial(self._rebuilt, found.index.number))
        packed = {
            group: _StoredBuckets(reader, group, parts, rebuilt) for group, parts in found.parts.items()
        }
        return Index(found.index, packed)

    def _rebuilt(self, number: int) -> dict[str, dict[str, msgspec.Raw]]:
        """Return the buckets that a damaged file should hold, and delete that file."""
        if not self._read_only:
            with suppress(OSError):
                self._path.unlink()
        return self._built(number).packed()

    def _save(self, index: Index) -> None:
        """Write the index. It needs no lock, since any whole version of the file is right."""
        self._saved, self._unsaved_changes = index.number, 0
        writer = PartsWriter()
        parts = {group: writer.add(buckets.items()) for group, buckets in index.packed().items()}
        data = writer.file_data(_Cache(_VERSION, self._mark, index.stored(), parts))
        with suppress(OSError):
            write_atomically(self._path, data, access_of(self._journal.folder), durable=False)
