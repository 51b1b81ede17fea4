"""Noticing that an old copy was put back, or that two histories were mixed.

Each file of such a journal is sound by itself. It gives itself away by what lies around it: a backup
that holds entries which it lacks, or a journal file that the manifest does not name.
"""

from collections.abc import Iterator
from pathlib import Path

from saves.store import layout
from saves.store.copies import format_1_entry, git_conflict_sides, read_copy, salvage, try_parse_manifest
from saves.store.format_1_cache import require_cache_agrees
from saves.store.journal import Diverged, Journal
from saves.store.layout import MANIFEST, MANIFEST_COPY, copy_name
from saves.store.lines import is_prefix, stated_sum, verified_sum


def require_agreement(journal: Journal, snapshots: bool = True, every_file: bool = False) -> None:
    """Raise Diverged unless the journal holds all that its backups and conflicted copies do.

    A backup's last file is enough to compare, since its checksum covers the rest. Format 1 needs
    `every_file`.
    """
    folder = journal.folder
    backups = [folder / layout.LATEST]
    if snapshots:
        backups += reversed(layout.snapshots(folder))
    # A reader has no lock. So the copies are read first, and the journal, which is never behind them, last.
    on_disk = layout.journal_files(folder)
    manifests = {backup: try_parse_manifest(read_copy(backup / MANIFEST_COPY)) for backup in backups}
    suspects = [each for backup in backups for each in _suspects(journal, backup, every_file)]
    if snapshots:
        suspects += _closed_suspects(journal)
    journal.catch_up()

    require_no_conflict(journal)
    if every_file and journal.manifest.format == 1:
        require_cache_agrees(journal)
    for path, first, data in suspects:
        _compare(journal, path, first, salvage(data, first), on_disk)
    if unnamed := set(on_disk) - set(journal.manifest.files):
        name = journal.path(min(unnamed)).name
        raise Diverged(
            folder / MANIFEST, f"does not name the journal file {name}, as if an old copy was put back"
        )
    for backup, manifest in manifests.items():
        if manifest and journal.manifest.contradicts(manifest):
            raise Diverged(folder / MANIFEST, f"differs from its backup in {backup.relative_to(folder)}")
        if manifest and manifest.files[-1] > journal.head.number:
            raise Diverged(
                folder / MANIFEST, f"names fewer files than its backup in {backup.relative_to(folder)}"
            )


def unresolved_conflicts(journal: Journal) -> Iterator[Path]:
    """Yield each conflicted copy that holds entries which the journal lacks, and no recovery has kept."""
    for path in layout.conflicted_copies(journal.folder):
        first, data = int(path.name[:9]), read_copy(path)
        if is_prefix(data, read_copy(journal.path(first))) or layout.is_resolved(journal.folder, first, data):
            continue
        if any(_first_missing(journal, first, salvage(side, first)) for side in git_conflict_sides(data)):
            yield path


def require_no_conflict(journal: Journal) -> None:
    """Raise Diverged if there is an unresolved conflicted copy."""
    for path in unresolved_conflicts(journal):
        raise Diverged(path, "is another version of a journal file, and holds entries that the journal lacks")


def _suspects(journal: Journal, backup: Path, every_file: bool) -> Iterator[tuple[Path, int, bytes]]:
    """Yield a backup's files that are not simply the beginning of a journal file."""
    named, copies = set(journal.manifest.files), layout.copies_in(backup)
    for first in copies:
        if every_file or first in (copies[-1], journal.manifest.files[-1]) or first not in named:
            path = backup / copy_name(first)
            data = read_copy(path)
            if first not in named or not is_prefix(data, read_copy(journal.path(first))):
                yield path, first, data


def _closed_suspects(journal: Journal) -> Iterator[tuple[Path, int, bytes]]:
    ours = set(map(layout.closed_name, journal.manifest.files, journal.manifest.sums))
    for name in layout.closed_copies(journal.folder):
        if name not in ours:
            path = journal.folder / layout.CLOSED / name
            yield path, int(name[:9]), read_copy(path)


def _first_missing(journal: Journal, first: int, lines: dict[int, bytes]) -> int | None:
    """Return the number of a copy's first entry that the journal lacks. Damaged lines do not count."""
    for number, line in sorted(lines.items()):
        if number != first and number - 1 not in lines:
            continue
        if number > journal.head.number:
            return number
        if line != journal.line(number) and _is_sound(journal, number, line, lines.get(number - 1)):
            return number
    return None


def _compare(journal: Journal, path: Path, first: int, lines: dict[int, bytes], on_disk: list[int]) -> None:
    """Raise Diverged if a backup holds an entry that the journal lacks."""
    number = _first_missing(journal, first, lines)
    if number is None:
        return
    head, backup = journal.head.number, path.parent.relative_to(journal.folder)
    if number <= head:
        raise Diverged(journal.path_of(number), f"differs from its backup in {backup} at entry {number:,}")
    raise Diverged(
        journal.folder / MANIFEST if head + 1 in on_disk else journal.path_of(head),
        f"ends the journal at entry {head:,}, but its backup in {backup} goes on to entry "
        f"{max(lines):,}, as if an old copy was put back",
    )


def _is_sound(journal: Journal, number: int, line: bytes, previous: bytes | None) -> bool:
    """Return whether a line of a copy is a real entry, and not a damaged one."""
    if stated_sum(line) is None:
        # Once the journal's own line of format 1 is under a checksum, it is the copy that was altered.
        vouched_for = journal.manifest.format > 1 and stated_sum(journal.line(number)) is None
        return not vouched_for and format_1_entry(line) is not None
    if previous is not None:
        before = stated_sum(previous)
    else:
        before = journal.file_of(number - 1).checksum if number > 1 else 0
    return before is not None and verified_sum(line, before) is not None
