"""The journal on disk: a folder of small TinyDB files, so that an action costs the same in any year."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, TypedDict

import msgspec
from tinydb import TinyDB
from tinydb.table import Document

from rules.base.refusal import Refusal
from rules.state.entries import Change, Entry
from saves.store.storage import AtomicStorage, LockLost, Writer
from saves.store.upgrade import FORMAT, upgraded

MANIFEST = "campaign.json"
FILE_ENTRIES = 200
FILE_BYTES = 256 * 1024

Stamp = tuple[int, int, int]


class Manifest(msgspec.Struct, frozen=True):
    format: int
    seed: int
    files: tuple[int, ...]  # the number of the first entry in each


class _Stored(TypedDict, total=False):
    number: int
    at: str
    day: int
    kind: str
    text: str
    on: int | None
    about: str
    parent: int
    top: int
    redo: int
    target: int
    changes: msgspec.Raw


_ANY = msgspec.json.Decoder(dict[str, dict[str, dict[str, Any]]])
_ENTRIES = msgspec.json.Decoder(dict[str, dict[str, _Stored]])
_ENTRY = msgspec.json.Decoder(Entry)


class Damaged(Refusal):
    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(
            f"The campaign file {path} {fault}. Nothing was changed. Run “gamewarden recover” to mend it "
            "from the automatic backups; the damaged file is kept."
        )
        self.path, self.fault = path, fault


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise Damaged(path, "is missing") from None
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}. Check its permissions.") from None
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise Damaged(path, "is cut short or garbled" if path.stat().st_size else "is empty") from None


def stamp(path: Path) -> Stamp:
    with _reading(path):
        stat = path.stat()
    return stat.st_size, stat.st_mtime_ns, stat.st_ino


def file_name(first: int) -> str:
    return f"{first:09}.json"


def is_campaign(folder: Path) -> bool:
    """Even a damaged one."""
    signs = (folder / MANIFEST, folder / "journal" / file_name(1), folder / "backups" / "latest")
    return any(sign.exists() for sign in signs)


def read_manifest(path: Path) -> Manifest:
    with _reading(path):
        [stored] = TinyDB(path, _ANY, storage=AtomicStorage).table("campaign").all()
        version = stored.get("format")
        if isinstance(version, int) and version > FORMAT:
            raise Refusal(
                f"The campaign in {path.parent} is in save format {version}, and this Gamewarden reads up to "
                f"format {FORMAT}. It is untouched. Upgrade Gamewarden to open it."
            )
        manifest = msgspec.convert(stored, Manifest)
        if manifest.files[:1] != (1,) or list(manifest.files) != sorted(set(manifest.files)):
            raise ValueError
    return manifest


def write_manifest(folder: Path, writer: Writer, manifest: Manifest) -> None:
    database = TinyDB(folder / MANIFEST, _ANY, writer, fresh=True, storage=AtomicStorage)
    database.table("campaign").insert(msgspec.structs.asdict(manifest))


def read_entries(path: Path, first: int, saved_in: int = FORMAT) -> list[Entry]:
    with _reading(path):
        stored = TinyDB(path, _ENTRIES, storage=AtomicStorage).table("entries").all()
        entries = [_ENTRY.decode(upgraded(msgspec.json.encode(each), saved_in)) for each in stored]
    if not entries:
        raise Damaged(path, "holds no entries")
    for number, entry in enumerate(entries, first):
        if entry.number != number or not (0 <= entry.parent < number and 0 < entry.top <= number):
            raise Damaged(path, f"lacks entry {number}, or holds it garbled")
    return entries


def write_entries(path: Path, writer: Writer, entries: list[Entry], fresh: bool) -> None:
    table = TinyDB(path, _ENTRIES, writer, fresh, storage=AtomicStorage).table("entries")
    stored = (msgspec.json.decode(msgspec.json.encode(entry), type=_Stored) for entry in entries)
    try:
        table.insert_multiple(Document(each, doc_id=each["number"]) for each in stored)
    except ValueError:  # the number is taken: the file has changed since it was read
        raise LockLost from None


class Journal:
    """Readers take no lock: a file is replaced whole, and a new one counts once the manifest names it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = Manifest(FORMAT, 0, ())
        self._tail: list[Entry] = []
        self._seen: tuple[Stamp, ...] = ()
        self._sealed = lru_cache(maxsize=8)(self._read_sealed)

    def path(self, first: int) -> Path:
        return self.folder / "journal" / file_name(first)

    def path_of(self, number: int) -> Path:
        return self.path(self.manifest.files[bisect_right(self.manifest.files, number) - 1])

    @property
    def head(self) -> Entry:
        return self._tail[-1]

    def catch_up(self) -> None:
        seen = stamp(self.folder / MANIFEST)
        manifest = self.manifest
        if self._seen[:1] != (seen,):
            manifest = read_manifest(self.folder / MANIFEST)
            self._sealed.cache_clear()
        last = self.path(manifest.files[-1])
        if self._seen != (both := (seen, stamp(last))):
            self._tail = read_entries(last, manifest.files[-1], manifest.format)
            self.manifest, self._seen = manifest, both

    def _read_sealed(self, first: int, after: int) -> list[Entry]:
        entries = read_entries(self.path(first), first, self.manifest.format)
        if len(entries) != after - first:
            raise Damaged(self.path(first), f"holds {len(entries)} entries in place of {after - first}")
        return entries

    def _holding(self, number: int) -> list[Entry]:
        files = self.manifest.files
        place = bisect_right(files, number)
        return self._tail if place == len(files) else self._sealed(files[place - 1], files[place])

    def entry(self, number: int) -> Entry:
        entries = self._holding(number)
        return entries[number - entries[0].number]

    def standing(self, top: int) -> Iterator[Entry]:
        """The actions that are not undone, newest first."""
        while top:
            entries = self._holding(top)
            first = entries[0].number
            while top >= first:
                yield (entry := entries[top - first])
                top = entry.parent

    def changes(self, entry: Entry) -> list[Change]:
        try:
            return entry.changes
        except msgspec.DecodeError:
            raise Damaged(self.path_of(entry.number), f"holds entry {entry.number} garbled") from None

    def append(self, writer: Writer, entry: Entry) -> list[Path]:
        """Returns the files that it wrote."""
        files = self.manifest.files
        if files and len(self._tail) < FILE_ENTRIES and self._seen[1][0] < FILE_BYTES:
            write_entries(self.path(files[-1]), writer, [entry], fresh=False)
            self._tail = [*self._tail, entry]
            return [self.path(files[-1])]
        write_entries(self.path(entry.number), writer, [entry], fresh=True)
        manifest = msgspec.structs.replace(self.manifest, files=(*files, entry.number))
        write_manifest(self.folder, writer, manifest)
        self.manifest, self._tail = manifest, [entry]
        return [self.path(entry.number), self.folder / MANIFEST]
