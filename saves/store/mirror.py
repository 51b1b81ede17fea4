"""backups/latest: a copy of every file as it is written."""

import os
from pathlib import Path

from saves.store.copies import new_damage_folder, read_copy
from saves.store.journal import Journal, read_file, stamp
from saves.store.layout import JOURNAL, LATEST, MANIFEST_COPY, copy_name, journal_name
from saves.store.lines import is_prefix
from saves.store.storage import Writer


def update(journal: Journal, writer: Writer, every_file: bool) -> None:
    """Copy the newest journal files, or with `every_file` all, to backups/latest.

    The copies are whole files and never links, so that damage to one does not reach the other.
    """
    latest, files = journal.folder / LATEST, journal.manifest.files
    if not latest.exists():
        writer.access.make_folder(latest)
        every_file = True
    for first in files[-2:]:
        _copy(journal, writer, latest, first)
    if read_copy(latest / MANIFEST_COPY) != (manifest := journal.manifest.data()):
        writer.write(latest / MANIFEST_COPY, manifest, durable=False)
    if every_file:  # some may be missing or short, as after a full disk or a restore
        copied, saved = _sizes(latest), _sizes(journal.folder / JOURNAL)
        for first in files[:-2]:
            if copied.get(copy_name(first)) != saved.get(journal_name(first), -1):
                _copy(journal, writer, latest, first)


def _sizes(folder: Path) -> dict[str, int]:
    """Return the size of each file in a folder. For hundreds, this is far quicker than a Path for each."""
    with os.scandir(folder) as found:
        return {each.name: each.stat(follow_symlinks=False).st_size for each in found}


def _copy(journal: Journal, writer: Writer, latest: Path, first: int) -> None:
    copy = latest / copy_name(first)
    exists = copy.exists()
    if exists and copy.stat().st_size == stamp(journal.path(first))[0]:
        return
    data = journal.file_of(first).data  # raises rather than put a damaged file over a good copy
    if exists and not is_prefix(old := read_file(copy), data):
        writer.write_in_new_folder(new_damage_folder(journal.folder) / f"{copy.name}.damaged", old)
    writer.write(copy, data, durable=False)
