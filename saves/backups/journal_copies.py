"""Finding every copy of every journal file in a campaign's folder."""

from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from rules.base.refusal import Refusal
from saves.store import layout
from saves.store.bundle import unbundled
from saves.store.copies import manifest_in, read_copy
from saves.store.layout import MANIFEST, MANIFEST_COPY, copy_name, file_name, names_in
from saves.store.manifest import Manifest


class CopyKind(Enum):
    JOURNAL = auto()
    BACKUP = auto()
    RIVAL = auto()  # a history that an earlier recovery kept apart
    UPGRADE = auto()  # the campaign as it was before one
    DAMAGED = auto()  # set aside, by a recovery or by a syncing service


class Copy(NamedTuple):
    path: Path
    first: int
    data: bytes


class Source(NamedTuple):
    place: CopyKind
    path: Path
    manifest: Manifest | None
    copies: list[Copy]


def survey(folder: Path) -> list[Source]:
    """The journal itself comes first, and then its backups, newest first."""
    known: dict[bytes, bytes] = {}  # most copies are alike, and are held once

    def copy(path: Path, first: int, data: bytes | None = None) -> Copy:
        data = read_copy(path) if data is None else data
        return Copy(path, first, known.setdefault(data, data))

    def zipped(place: CopyKind, path: Path) -> Source:
        files: dict[str, bytes] = {}
        with suppress(Refusal):
            files.update(unbundled(path))
        manifest = manifest_in(files.pop(MANIFEST, b""))
        return Source(
            place, path, manifest, [copy(path, int(Path(n).stem), data) for n, data in files.items()]
        )

    own = [copy(folder / file_name(first), first) for first in layout.journal_files(folder)]
    sources = [Source(CopyKind.JOURNAL, folder, manifest_in(read_copy(folder / MANIFEST)), own)]
    for backup in (folder / layout.LATEST, *reversed(layout.snapshots(folder))):
        copies = [copy(backup / copy_name(first), first) for first in layout.copies_in(backup)]
        sources.append(
            Source(CopyKind.BACKUP, backup, manifest_in(read_copy(backup / MANIFEST_COPY)), copies)
        )
    closed = [copy(folder / layout.CLOSED / name, int(name[:9])) for name in layout.closed_copies(folder)]
    sources.append(Source(CopyKind.BACKUP, folder / layout.CLOSED, None, closed))
    for name in names_in(folder / layout.BACKUPS, r"format-[\d-]+\.zip"):
        sources.append(zipped(CopyKind.UPGRADE, folder / layout.BACKUPS / name))
    for name in names_in(folder / layout.RIVALS, r"[\d-]+\.zip"):
        sources.append(zipped(CopyKind.RIVAL, folder / layout.RIVALS / name))
    for name in names_in(folder / layout.DAMAGED, r"[\d-]+"):
        kept = folder / layout.DAMAGED / name
        copies = [copy(kept / each, int(each[:9])) for each in names_in(kept, r"\d{9}[-.\w]+\.damaged")]
        sources.append(Source(CopyKind.DAMAGED, kept, None, copies))
    conflicted = [copy(path, int(path.name[:9])) for path in conflicted_copies(folder)]
    return [*sources, Source(CopyKind.DAMAGED, folder / layout.JOURNAL, None, conflicted)]


def conflicted_copies(folder: Path) -> list[Path]:
    """What a syncing service left of another machine's journal. They are read, and never changed."""
    journal = folder / layout.JOURNAL
    return [journal / name for name in names_in(journal, r"(?i)(?!0{9})\d{9}\D.*conflict.*\.json")]
