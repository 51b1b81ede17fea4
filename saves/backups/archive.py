"""Backing a campaign up to one file, and restoring it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rules.base.refusal import Refusal
from saves.backups.integrity import Checked, check
from saves.store import layout
from saves.store.bundle import TOO_LARGE, NoBackup, too_large, unzip_campaign, zip_campaign
from saves.store.copies import read_copy
from saves.store.disk import sync, sync_folder, write_new
from saves.store.journal import Damaged, Journal, read_manifest, stamp, verify_file
from saves.store.layout import JOURNAL, MANIFEST, MANIFEST_COPY, copy_name, file_name
from saves.store.manifest import Manifest
from saves.store.new_folder import new_folder
from saves.store.storage import unwritable
from saves.textfile import replace_file


def backup(folder: Path, file: Path, overwrite: bool = False) -> Checked:
    """Check a campaign, and write it to one zip file that only its owner can read."""
    if file.exists() and not overwrite:
        raise Refusal(f"{file} already exists. Choose a new name, or replace it.", field="force")
    check(folder)
    journal = Journal(folder)  # it stays as it is now, so play may go on meanwhile
    files = journal.manifest.files
    if too_large([stamp(journal.path(first))[0] for first in files]):
        raise Refusal(f"The journal holds {TOO_LARGE}, which no backup file may. Copy its folder instead.")
    contents = {MANIFEST: journal.manifest.data()}
    contents |= {file_name(first): journal.file_of(first).data for first in files}
    try:
        replace_file(file, zip_campaign(contents.items()))
    except OSError as error:
        raise unwritable(file, error) from None
    return Checked(journal.head.number, len(files))


def _snapshot_files(snapshot: Path) -> Iterator[tuple[str, bytes]]:
    manifest = read_manifest(snapshot / MANIFEST_COPY)
    yield MANIFEST, manifest.data()
    for place, first in enumerate(manifest.files):
        yield file_name(first), _snapshot_file(snapshot, manifest, place)


def _snapshot_file(snapshot: Path, manifest: Manifest, place: int) -> bytes:
    """Return one journal file of a snapshot. A closed file may come from any copy with its checksum."""
    first, folder = manifest.files[place], snapshot.resolve().parent.parent
    paths = [snapshot / copy_name(first)]
    if place < len(manifest.sums):
        paths += [
            folder / layout.CLOSED / layout.closed_name(first, manifest.sums[place]),
            folder / layout.LATEST / copy_name(first),
            folder / file_name(first),
        ]
    for path in paths:
        with suppress(Damaged):
            return verify_file(path, read_copy(path), manifest, place).data
    if len(paths) > 1 and not any(path.exists() for path in paths):
        raise Refusal(
            f"{snapshot} shares its older files with the campaign that made it, and they are not beside it. "
            "Nothing was made. Put it back in that campaign's backups/ folder, and restore it from there."
        )
    raise NoBackup(snapshot)


def restore(source: Path, folder: Path) -> Checked:
    """Make a new campaign from a backup file or an automatic backup's folder."""
    if not (source.is_file() or source.is_dir()):
        raise Refusal(f"There is no backup at {source}. Check the path.")
    with new_folder(folder) as (staged, writer):
        try:
            for name, data in _snapshot_files(source) if source.is_dir() else unzip_campaign(source):
                write_new(staged / name, data, writer.access, durable=False)
            read_manifest(staged / MANIFEST)
            checked = check(staged)
        except Damaged:
            raise NoBackup(source) from None
        for path in (staged / MANIFEST, *(staged / JOURNAL).iterdir()):  # last, so a bad backup fails sooner
            with path.open("rb+") as file:
                sync(file.fileno())
        sync_folder(staged / JOURNAL)
    return checked
