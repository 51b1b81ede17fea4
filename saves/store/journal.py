"""The journal on disk: a folder of small TinyDB files, so that an action costs the same in any year."""

import os
import sys
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

import msgspec

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.state.entries import Change, Entry
from saves.store import lines as stored
from saves.store.disk import retry_while_busy
from saves.store.layout import MANIFEST, file_name, is_campaign
from saves.store.manifest import Manifest, NewerFormat, parse_manifest
from saves.store.seen_history import SeenHistory
from saves.store.storage import LockLost, Writer
from saves.store.upgrade import FORMAT

if TYPE_CHECKING:
    from saves.store.imported_secrets import ImportedSecrets

FILE_ENTRIES = 200
FILE_BYTES = 256 * 1024

Stamp = tuple[int, int, int]


class Damaged(Refusal):
    """A file of the campaign is missing or altered, and a recovery may repair it."""

    remedy = "Run “gamewarden recover” to repair it from the automatic backups; the damaged file is kept."

    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(f"The campaign file {path} {fault}. Nothing was changed. {self.remedy}")
        self.path, self.fault = path, fault


class Diverged(Damaged):
    """The journal lacks entries that some other copy holds."""

    remedy = (
        "Run “gamewarden recover” to take the longest history. If you rolled back on purpose, run "
        "“gamewarden recover --keep-journal”. Either way, the other history is kept."
    )


class JournalFile(NamedTuple):
    data: bytes
    lines: list[bytes]
    entries: list[Entry]
    checksum: int  # of the whole journal, up to this file's end


def _unreadable(path: Path, error: OSError) -> Refusal:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return Damaged(path, "is missing")
    return Refusal(f"Cannot read {path}: {error.strerror}. Check its permissions.")


@contextmanager
def _parsing(path: Path, data: bytes) -> Iterator[None]:
    try:
        yield
    except (*stored.PARSE_ERRORS, MemoryError):
        raise Damaged(path, "is cut short or altered" if data else "is empty") from None


def read_file(path: Path) -> bytes:
    """Return a file's content, or refuse with the cause."""
    try:
        if path.stat().st_size > limits.JOURNAL_FILE_BYTES:
            raise Damaged(path, f"is larger than {limits.JOURNAL_FILE_BYTES // 2**20} MB")
        return retry_while_busy(path.read_bytes) if sys.platform == "win32" else path.read_bytes()
    except OSError as error:
        raise _unreadable(path, error) from None


def stamp(path: Path | str) -> Stamp:
    """Return a file's size, time and inode, which change whenever it is replaced."""
    try:
        stat = os.stat(path)  # noqa: PTH116 (opening asks this of every file, and a Path for each is slow)
    except OSError as error:
        raise _unreadable(Path(path), error) from None
    return stat.st_size, stat.st_mtime_ns, stat.st_ino


def read_manifest(path: Path) -> Manifest:
    """Read a campaign's manifest, or refuse one of a newer format."""
    data = read_file(path)
    try:
        with _parsing(path, data):
            return parse_manifest(data)
    except NewerFormat as newer:
        raise Refusal(
            f"{path} is in save format {newer.number}, and this Gamewarden reads up to format {FORMAT}. "
            "It is untouched. Upgrade Gamewarden to open it."
        ) from None


def verify_file(path: Path, data: bytes, manifest: Manifest, place: int) -> JournalFile:
    """Parse and verify the manifest's file at that index. Raises Damaged."""
    first, saved_in = manifest.files[place], manifest.format_of(place)
    with _parsing(path, data):
        if manifest.format == 1:
            lines = stored.format_1_lines(data, first)
            data = stored.join_lines(lines, first)
        else:
            lines = stored.split_lines(data)
        entries = [stored.parse_entry(line, saved_in) for line in lines]
    if not entries:
        raise Damaged(path, "holds no entries")
    checksum = manifest.sum_before(place)
    if saved_in == 1:
        checksum = stored.format_1_sum(lines, checksum)
    for number, (line, entry) in enumerate(zip(lines, entries, strict=True), first):
        if not has_valid_links(entry, number):
            raise Damaged(path, f"lacks entry {number}, or that entry is damaged")
        if saved_in > 1:
            if (next_sum := stored.verified_sum(line, checksum)) is None:
                raise Damaged(path, f"was altered at entry {number}, or belongs to another history")
            checksum = next_sum
    if place + 1 < len(manifest.files) and len(entries) != (count := manifest.files[place + 1] - first):
        raise Damaged(path, f"holds {plural(len(entries), 'entry', 'entries')} in place of {count}")
    if place < len(manifest.sums) and checksum != manifest.sums[place]:
        raise Damaged(path, "was altered, or belongs to another history")
    if place == 0 and manifest.origin not in (0, origin_of(lines[0])):
        raise Damaged(path, f"is of another campaign than {MANIFEST}")
    if data != stored.join_lines(lines, first):
        raise Damaged(path, "was altered between its entries")
    return JournalFile(data, lines, entries, checksum)


def has_valid_links(entry: Entry, number: int) -> bool:
    """Return whether an entry has that number, and links only to entries that exist."""
    return (
        entry.number == number
        and 0 <= entry.parent < number
        and 0 <= entry.target < number
        and 0 < entry.top <= number
        and 0 <= entry.redo <= number
    )


def origin_of(line: bytes) -> int:
    """Return the checksum of entry 1, which identifies a campaign."""
    return stored.stated_sum(line) or stored.format_1_sum([line], 0)


def create_journal(folder: Path, writer: Writer, seed: int, entries: Sequence[Entry]) -> None:
    """Write the manifest and the journal files of a new campaign."""
    firsts = range(1, len(entries) + 1, FILE_ENTRIES)
    lines, sums = [], [0]
    for entry in entries:
        lines.append(stored.with_checksum(msgspec.json.encode(entry), sums[-1]))
        sums.append(stored.stated_sum(lines[-1]) or 0)
    for first in firsts:
        writer.write(folder / file_name(first), stored.join_lines(lines[first - 1 :][:FILE_ENTRIES], first))
    closed = tuple(sums[first - 1] for first in firsts[1:])
    manifest = Manifest(FORMAT, seed, tuple(firsts), closed, origin=origin_of(lines[0]))
    writer.write(folder / MANIFEST, manifest.data())


class Journal:
    """The entries on disk. Each file is verified as it is read, and readers take no lock."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = Manifest(FORMAT, 0, ())
        self._manifest_is_behind = False
        self._stamps: tuple[Stamp, ...] = ()
        self._marked = b"", 0
        self._appending = 0, b""
        self._seen_history: SeenHistory | None = None
        self._secrets: ImportedSecrets | None = None
        self._closed = lru_cache(maxsize=8)(lambda place: self._read(self.manifest, place))
        self.catch_up()

    def watch_for_rollbacks(self) -> None:
        """Start to check for entries that vanish from the disk.

        If any do, they are saved and writing is refused.
        """
        self._seen_history = SeenHistory(self.folder)
        self._remember_files()

    def save_seen_entries(self) -> None:
        """Write what this terminal has seen and the disk has lost where a recovery will find it."""
        if self._seen_history:
            with suppress(OSError):
                self._seen_history.save()

    def _remember_files(self) -> None:
        if self._seen_history:
            self._seen_history.record(self.manifest.files, self._tail.data)

    def _require_seen_entries(self, seen: SeenHistory, manifest: Manifest, tail: JournalFile) -> None:
        """Raise Diverged if the journal that is now on disk does not continue this one."""
        number, line = self.head.number, self._tail.lines[-1]
        place = bisect_right(manifest.files, number) - 1
        file = tail if place == len(manifest.files) - 1 else self._read(manifest, place)
        if line in file.lines:
            return
        if seen.is_kept(line):
            seen.forget()
            return
        fault = f"lacks entry {number:,}, which this terminal has seen, as if an old copy was put back"
        try:
            seen.save()
        except OSError as error:
            fault += f". What it saw cannot be saved ({error.strerror}): keep it open, and fix that"
        raise Diverged(self.path(manifest.files[place]), fault)

    def path(self, first: int) -> Path:
        return self.folder / file_name(first)

    def path_of(self, number: int) -> Path:
        """Return the path of the file that holds an entry."""
        return self.path(self.manifest.files[self._place_of(number)])

    @property
    def head(self) -> Entry:
        return self._tail.entries[-1]

    @property
    def upgraded(self) -> bool:
        """Return whether it is in the present format. Until it is, only an action may write in the folder."""
        return self.manifest.format == FORMAT

    def catch_up(self) -> None:
        """Read the manifest and the last file again, if they have changed on disk."""
        if not is_campaign(self.folder) and not self.folder.exists():
            raise Refusal(
                f"The campaign's folder {self.folder} is gone. Put it back, or open it where it is."
            )
        while (current := stamp(self.folder / MANIFEST)) not in self._stamps[:1] or self._has_grown():
            manifest = read_manifest(self.folder / MANIFEST)
            if manifest.format < 3:
                self._secrets = None  # an earlier release may have imported more
            last = stamp(self.path(manifest.files[-1]))
            tail = self._read(manifest, len(manifest.files) - 1)
            unnamed = self._unnamed(manifest, tail)
            manifest, tail = unnamed or (manifest, tail)
            if self._seen_history:
                self._require_seen_entries(self._seen_history, manifest, tail)
            self._tail = tail
            if manifest != self.manifest:
                self._closed.cache_clear()
            self.manifest, self._manifest_is_behind, self._stamps = manifest, bool(unnamed), (current, last)
            self._remember_files()
            if current == stamp(self.folder / MANIFEST):
                return

    def _has_grown(self) -> bool:
        last = self.path(self.manifest.files[-1])
        return self._manifest_is_behind or stamp(last) != self._stamps[1] or self._next_path().exists()

    def _next_path(self) -> Path:
        return self.path(self.head.number + 1)

    def _unnamed(self, manifest: Manifest, tail: JournalFile) -> tuple[Manifest, JournalFile] | None:
        """Return the longer manifest and the new file, if a writer was killed between saving the two."""
        longer = manifest.with_file(tail.entries[-1].number + 1, tail.checksum)
        with suppress(Damaged):
            file = self._read(longer, len(manifest.files))
            if len(file.lines) == 1 and stored.format_of(file.lines[0]) == longer.format:
                return longer, file
        return None

    def _read(self, manifest: Manifest, place: int) -> JournalFile:
        path = self.path(manifest.files[place])
        file = verify_file(path, read_file(path), manifest, place)
        if manifest.format_of(place) < 3:
            return file._replace(entries=list(map(self.imported_secrets(manifest).hidden_in, file.entries)))
        return file

    def imported_secrets(self, manifest: Manifest) -> "ImportedSecrets":
        """Return what earlier releases imported into this campaign as if it were public."""
        from saves.store.imported_secrets import ImportedSecrets  # late: only old entries need it

        if self._secrets is None:
            files = ((manifest.format_of(place), first) for place, first in enumerate(manifest.files))
            self._secrets = ImportedSecrets((x, read_file(self.path(first))) for x, first in files if x < 3)
        return self._secrets

    def _place_of(self, number: int) -> int:
        return bisect_right(self.manifest.files, number) - 1

    def file_of(self, number: int) -> JournalFile:
        place = self._place_of(number)
        return self._tail if place == len(self.manifest.files) - 1 else self._closed(place)

    def entry(self, number: int) -> Entry:
        entries = self.file_of(number).entries
        return entries[number - entries[0].number]

    def line(self, number: int) -> bytes:
        file = self.file_of(number)
        return file.lines[number - file.entries[0].number]

    def mark(self, number: int) -> int:
        """Return a checksum that identifies the history up to that entry. Caches store it."""
        line, marked = self.line(number), self._marked
        if marked[0] is not line:  # a screen asks twice a second, and an import's line may be megabytes
            marked = self._marked = line, crc32(line)
        return marked[1]

    def standing(self, top: int) -> Iterator[Entry]:
        """Yield the actions that are not undone, newest first."""
        while top:
            entries = self.file_of(top).entries
            first = entries[0].number
            while top >= first:
                yield (entry := entries[top - first])
                top = entry.parent

    def skim(self, top: int) -> Iterator[Entry]:
        """Yield what `standing` does, several times faster, to search their text.

        Full files are neither checked against their checksums nor upgraded, so fetch a match with `entry`.
        """
        for place in range(self._place_of(top), -1, -1):
            first = self.manifest.files[place]
            if place == len(self.manifest.files) - 1:
                entries = self._tail.entries
            else:
                entries = stored.skimmed(read_file(self.path(first))) or self.file_of(first).entries
            for entry in reversed(entries):
                if entry.number == top:
                    yield entry
                    top = entry.parent
            if top >= first:  # a broken link: the checked reading names the damage
                yield from self.standing(top)
                return

    def changes(self, entry: Entry) -> list[Change]:
        """Return an entry's changes. Raises Damaged if they cannot be parsed."""
        try:
            return entry.changes
        except stored.PARSE_ERRORS:
            raise Damaged(self.path_of(entry.number), f"has a damaged entry, number {entry.number}") from None

    def append(self, writer: Writer, entry: Entry) -> None:
        """Save an entry, in the last file or in a new one."""
        from saves.store.database import insert  # late, as readers need not import TinyDB

        assert self.upgraded
        if self._manifest_is_behind:
            self._write_manifest(writer)
        tail, manifest = self._tail, self.manifest
        line = stored.with_checksum(msgspec.json.encode(entry), tail.checksum)
        if len(line) > limits.JOURNAL_FILE_BYTES - 2 * FILE_BYTES:
            raise Refusal(
                f"That one action would take more than {limits.JOURNAL_FILE_BYTES // 2**20} MB to save. "
                "Nothing was changed. Do it in parts."
            )
        self._appending = entry.number, line
        closed = len(manifest.sums) == len(manifest.files)
        if closed or len(tail.lines) >= FILE_ENTRIES or len(tail.data) >= FILE_BYTES:
            insert(self.path(entry.number), writer, None, entry.number, line)
            self.manifest = manifest.with_file(entry.number, tail.checksum)
            self._manifest_is_behind = True
            with suppress(OSError, LockLost):  # the entry is saved, and the next writer will name its file
                self._write_manifest(writer)
            lines, entries = [line], [entry]
        else:
            insert(self.path(manifest.files[-1]), writer, tail.data, entry.number, line)
            lines, entries = [*tail.lines, line], [*tail.entries, entry]
        data = stored.join_lines(lines, self.manifest.files[-1])
        self._tail, self._stamps = JournalFile(data, lines, entries, stored.stated_sum(line) or 0), ()
        self._remember_files()

    def last_appended(self) -> Entry | None:
        """Return the entry that this object last began to save, if it reached the disk."""
        number, line = self._appending
        on_disk = Journal(self.folder)
        if 0 < number <= on_disk.head.number and on_disk.line(number) == line:
            return on_disk.entry(number)
        return None

    def _write_manifest(self, writer: Writer) -> None:
        writer.write(self.folder / MANIFEST, self.manifest.data())
        self._manifest_is_behind = False
