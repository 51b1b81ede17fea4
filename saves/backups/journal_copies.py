"""Finding every copy of every journal file in a campaign's folder."""

from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from rules.base.refusal import Refusal
from saves.store import layout
from saves.store.bundle import unzip_campaign
from saves.store.copies import read_copy, try_parse_manifest
from saves.store.layout import MANIFEST, MANIFEST_COPY, copy_name, file_name, names_in
from saves.store.manifest import Manifest


class CopyKind(Enum):
    JOURNAL = auto()
    BACKUP = auto()
    RIVAL = auto()  # a history that an earlier recovery kept apart
    UPGRADE = auto()  # the campaign as it was before one
    DAMAGED = auto()  # set aside by a recovery or a repair
    CONFLICT = auto()  # left in journal/ by a syncing service or an open terminal


class Copy(NamedTuple):
    path: Path
    first: int
    data: bytes


class JournalSource(NamedTuple):
    kind: CopyKind
    path: Path
    manifest: Manifest | None
    copies: list[Copy]


def find_copies(folder: Path) -> list[JournalSource]:
    """Return every source of entries: the journal, its backups from the newest, and last the conflicts."""
    known: dict[bytes, bytes] = {}  # most copies are alike, and are held once

    def copy(path: Path, first: int, data: bytes | None = None) -> Copy:
        data = read_copy(path) if data is None else data
        return Copy(path, first, known.setdefault(data, data))

    def zipped(kind: CopyKind, path: Path) -> JournalSource:
        files: dict[str, bytes] = {}
        with suppress(Refusal):
            files.update(unzip_campaign(path))
        manifest = try_parse_manifest(files.pop(MANIFEST, b""))
        return JournalSource(
            kind, path, manifest, [copy(path, int(Path(n).stem), data) for n, data in files.items()]
        )

    own = [copy(folder / file_name(first), first) for first in layout.journal_files(folder)]
    sources = [JournalSource(CopyKind.JOURNAL, folder, try_parse_manifest(read_copy(folder / MANIFEST)), own)]
    for backup in (folder / layout.LATEST, *reversed(layout.snapshots(folder))):
        copies = [copy(backup / copy_name(first), first) for first in layout.copies_in(backup)]
        sources.append(
            JournalSource(
                CopyKind.BACKUP, backup, try_parse_manifest(read_copy(backup / MANIFEST_COPY)), copies
            )
        )
    closed = [copy(folder / layout.CLOSED / name, int(name[:9])) for name in layout.closed_copies(folder)]
    sources.append(JournalSource(CopyKind.BACKUP, folder / layout.CLOSED, None, closed))
    sources += [zipped(CopyKind.UPGRADE, path) for path in layout.upgrade_copies(folder)]
    sources += [zipped(CopyKind.RIVAL, path) for path in layout.rivals(folder)]
    for name in names_in(folder / layout.DAMAGED, r"[\d-]+"):
        kept = folder / layout.DAMAGED / name
        copies = [copy(kept / each, int(each[:9])) for each in names_in(kept, r"\d{9}[-.\w]+\.damaged")]
        sources.append(JournalSource(CopyKind.DAMAGED, kept, None, copies))
    conflicted = [copy(path, int(path.name[:9])) for path in layout.conflicted_copies(folder)]
    return [*sources, JournalSource(CopyKind.CONFLICT, folder / layout.JOURNAL, None, conflicted)]
