"""A snapshot for each day of use.

One holds only the manifest and the last journal file. The closed files, which never change, lie once and
compressed in backups/closed. Hard links would share them too, but only until the folder is copied.
"""

from contextlib import suppress
from datetime import date
from pathlib import Path

from saves.store import layout
from saves.store.copies import gzipped, read_copy, try_parse_manifest
from saves.store.journal import Damaged, Journal, verify_file
from saves.store.layout import MANIFEST_COPY, closed_name, copy_name
from saves.store.lines import format_1_sum, is_prefix
from saves.store.manifest import Manifest
from saves.store.storage import Writer

KEPT = 10


def keep_closed(journal: Journal, writer: Writer) -> None:
    """Save a compressed copy of each closed journal file that has none."""
    kept = set(layout.closed_copies(journal.folder))
    for first, checksum in zip(journal.manifest.files, journal.manifest.sums, strict=False):
        if (name := closed_name(first, checksum)) not in kept:
            writer.access.make_folder(journal.folder / layout.CLOSED)
            data = gzipped(journal.file_of(first).data)
            writer.write(journal.folder / layout.CLOSED / name, data, durable=False)


def is_taken(journal: Journal, day: date) -> bool:
    return (journal.folder / layout.BACKUPS / day.isoformat()).exists()


def take(journal: Journal, writer: Writer, day: date) -> None:
    """Take the day's snapshot if there is none, and delete the oldest.

    Call it only when the journal is known to hold all that the snapshots do.
    """
    today, last = journal.folder / layout.BACKUPS / day.isoformat(), journal.manifest.files[-1]
    if not today.exists():
        with writer.staged() as staged:
            writer.make_folder(staged)
            writer.write(staged / copy_name(last), journal.file_of(last).data, durable=False)
            writer.write(staged / MANIFEST_COPY, journal.manifest.data(), durable=False)
            writer.publish(staged, today)
    # Those dated in the future come from a wrong clock. They go first, or they would crowd out new ones.
    in_order = sorted(layout.snapshots(journal.folder), key=lambda path: (path.name <= today.name, path.name))
    for old in in_order[:-KEPT]:
        remove(writer, old)
    for snapshot in in_order[-KEPT:]:
        if len(layout.copies_in(snapshot)) > 1:
            _slim(journal, writer, snapshot)


def remove(writer: Writer, snapshot: Path) -> None:
    """Delete a snapshot."""
    for name in layout.names_in(snapshot, r"(\d{9}|campaign)\.bak"):
        writer.remove(snapshot / name)
    with suppress(OSError):  # it stays if the GM has put something of their own in it
        snapshot.rmdir()


def _slim(journal: Journal, writer: Writer, snapshot: Path) -> None:
    """Remove the closed files from a snapshot of release 1, which held every file."""
    manifest = try_parse_manifest(read_copy(snapshot / MANIFEST_COPY))
    if manifest is None or manifest.files != journal.manifest.files[: len(manifest.files)]:
        return
    if manifest.format == 1:
        try:
            writer.write(snapshot / MANIFEST_COPY, _with_checksums(journal, snapshot, manifest).data())
        except Damaged:
            return
    for first in manifest.files[:-1]:
        copy = snapshot / copy_name(first)
        if copy.exists() and is_prefix(read_copy(copy), read_copy(journal.path(first))):
            writer.remove(copy)


def _with_checksums(journal: Journal, snapshot: Path, old: Manifest) -> Manifest:
    """Return a format 1 manifest with the checksums by which `restore` finds the closed files."""
    ours, last = journal.manifest, len(old.files) - 1
    path = snapshot / copy_name(old.files[last])
    lines = verify_file(path, read_copy(path), old, last).lines
    return ours.closed_at(last + 1, format_1_sum(lines, ours.sum_before(last)))
