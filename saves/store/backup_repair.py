"""Finding the automatic backups that are damaged, and writing them again from the journal."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rules.base.refusal import Refusal
from saves.store import layout, snapshots
from saves.store.copies import gzipped, new_damage_folder, read_copy, try_parse_manifest
from saves.store.journal import Journal
from saves.store.layout import MANIFEST, MANIFEST_COPY, copy_name, file_name
from saves.store.lines import PARSE_ERRORS, format_1_lines, format_1_sum, join_lines, split_lines, stated_sum
from saves.store.storage import Writer


def _holds_first_entries(copy: bytes, data: bytes) -> bool:
    return copy == data or (copy.endswith(b"}}}") and data.startswith(copy[:-2] + b',"'))


def _is_sound(journal: Journal, path: Path, whole: bool = False) -> bool:
    """Return whether a copy holds the first entries of its journal file, or with `whole` all of them."""
    first, copy = int(path.name[:9]), read_copy(path)
    if first not in journal.manifest.files:
        return False
    if copy and copy == read_copy(journal.path(first)):
        return True
    data = journal.file_of(first).data  # raises if it is the journal that is damaged
    if journal.manifest.format_of(journal.manifest.files.index(first)) == 1:
        with suppress(*PARSE_ERRORS):
            copy = join_lines(format_1_lines(copy, first), first)
    return copy == data if whole else _holds_first_entries(copy, data)


def _damaged_in(journal: Journal, backup: Path, firsts: list[int]) -> Iterator[Path]:
    path = backup / MANIFEST_COPY
    if path.exists():
        manifest = try_parse_manifest(read_copy(path))
        is_snapshot = backup != journal.folder / layout.LATEST
        if manifest is None or (is_snapshot and manifest.files[-1] not in firsts):
            yield path
    copies = (backup / copy_name(first) for first in firsts)
    yield from (copy for copy in copies if not _is_sound(journal, copy))


def _zip_is_sound(path: Path) -> bool:
    from saves.store.bundle import unzip_campaign  # late: zipfile takes 15 ms to import

    names, manifest = set(), None
    try:
        for name, data in unzip_campaign(path):
            names.add(name)
            if name == MANIFEST:
                manifest = try_parse_manifest(data)
    except Refusal:
        return False
    return manifest is not None and names.issuperset(map(file_name, manifest.files))


def newest_is_damaged(journal: Journal) -> bool:
    """Return whether the latest copy of the manifest or of the last file is damaged. This is quick."""
    latest = journal.folder / layout.LATEST
    return any(_damaged_in(journal, latest, layout.copies_in(latest)[-1:]))


def damaged_backups(journal: Journal) -> list[Path]:
    """Read every automatic backup, and return the files that are damaged."""
    folder, damaged = journal.folder, list[Path]()
    for backup in (folder / layout.LATEST, *layout.snapshots(folder)):
        damaged += _damaged_in(journal, backup, layout.copies_in(backup))
    closed = (folder / layout.CLOSED / name for name in layout.closed_copies(folder))
    damaged += [path for path in closed if not _is_sound(journal, path, whole=True)]
    return damaged + [path for path in layout.upgrade_copies(folder) if not _zip_is_sound(path)]


def repair_backups(journal: Journal, writer: Writer) -> list[Path]:
    """Write each damaged backup again, and return their paths. The damaged files are kept in damaged/.

    Call it only when the journal is known to hold all that the backups do.
    """
    damaged, aside = damaged_backups(journal), new_damage_folder(journal.folder)
    # A snapshot's manifest is made from its last file, so that comes first.
    for path in sorted(damaged, key=lambda path: path.name == MANIFEST_COPY):
        if not path.exists():  # its snapshot was just removed
            continue
        data = _rebuilt(journal, path)
        writer.access.make_folder(aside)
        writer.publish(path, aside / f"{path.stem}-{path.parent.name}{path.suffix}.damaged")
        if data:
            writer.write(path, data, durable=False)
        elif path.suffix == ".bak" and path.parent != journal.folder / layout.LATEST:
            snapshots.remove(writer, path.parent)
    return damaged


def _rebuilt(journal: Journal, path: Path) -> bytes | None:
    """Return what a damaged backup file should hold, or None if that cannot be told."""
    manifest, in_latest = journal.manifest, path.parent == journal.folder / layout.LATEST
    if path.suffix == ".zip":
        return _upgrade_copy(journal, int(path.name[len("format-")]))
    if path.name == MANIFEST_COPY:
        return manifest.data() if in_latest else _snapshot_manifest(journal, path.parent)
    first = int(path.name[:9])
    if first not in manifest.files:
        return None
    file = journal.file_of(first)
    if in_latest or path.suffix == ".gz":
        return file.data if in_latest else gzipped(file.data)
    # Only a snapshot's size still tells how many entries it held.
    size = path.stat().st_size
    versions = (join_lines(file.lines[:count], first) for count in range(1, len(file.lines) + 1))
    return next((data for data in versions if len(data) == size), None)


def _snapshot_manifest(journal: Journal, snapshot: Path) -> bytes | None:
    firsts, manifest = layout.copies_in(snapshot), journal.manifest
    if not firsts or not journal.upgraded:
        return None
    place, lines = manifest.files.index(firsts[-1]), split_lines(read_copy(snapshot / copy_name(firsts[-1])))
    checksum = stated_sum(lines[-1]) or format_1_sum(lines, manifest.sum_before(place))
    return manifest.closed_at(place + 1, checksum).data()


def _upgrade_copy(journal: Journal, number: int) -> bytes | None:
    from saves.store.bundle import zip_campaign

    manifest = journal.manifest.before_upgrade(number)
    if not manifest.files:
        return None
    files = {file_name(first): journal.file_of(first).data for first in manifest.files}
    return zip_campaign([(MANIFEST, manifest.data()), *files.items()])
