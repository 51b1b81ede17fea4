"""Repairing a damaged campaign. Rival histories are kept first, and whatever is replaced is set aside."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rules.base.refusal import Refusal
from saves.backups.journal_copies import Copy, CopyKind, JournalSource, find_copies
from saves.backups.plan import RecoveryPlan, Version, plan
from saves.backups.report import KeptHistory, Recovered, RecoveryPreview
from saves.store import layout, mirror, snapshots
from saves.store.backup_repair import damaged_backups, repair_backups
from saves.store.bundle import zip_campaign
from saves.store.copies import new_damage_folder, read_copy, salvage, timestamp
from saves.store.journal import Damaged, Journal, read_file, read_manifest
from saves.store.layout import MANIFEST, MANIFEST_COPY, file_name, is_campaign
from saves.store.lines import PARSE_ERRORS, format_1_lines, is_prefix, join_lines
from saves.store.storage import LockLost, Writer, remedy, writing


class _Work(NamedTuple):
    sources: list[JournalSource]
    plan: RecoveryPlan
    files: list[Path]  # of the campaign itself, to write or to remove
    backups: list[Path]  # files and snapshots that hold something which the chosen history lacks
    conflicts: list[Copy]  # conflicted copies that no recovery has dealt with

    @property
    def needed(self) -> bool:
        return bool(self.files or self.backups or self.conflicts or self.plan.rivals)


def preview_recovery(folder: Path) -> RecoveryPreview:
    """Return the histories that a recovery would choose among."""
    decided = _work(folder, keep_journal=False).plan
    own, others = decided.as_it_stood, list(decided.rivals)
    if own is None and not decided.chosen.in_journal:
        own = next((rival for rival in others if rival.in_journal), None)
    return RecoveryPreview(
        decided.chosen.ending(), own and own.ending(), [each.ending() for each in others if each is not own]
    )


def recover(folder: Path, keep_journal: bool = False) -> Recovered:
    """Repair a campaign from its longest sound history, or with `keep_journal` from its own."""
    stamps = _stamps(folder)
    work = _work(folder, keep_journal)  # before the lock, which is only held for seconds
    if not (work.needed or damaged_backups(Journal(folder))):
        return Recovered(work.plan.chosen.ending(), [], True, None, [], None, [])
    try:
        with writing(folder) as writer:
            if _stamps(folder) != stamps:
                work = _work(folder, keep_journal)
            return _carry_out(folder, writer, work)
    except LockLost:
        raise Refusal("Another terminal is writing to this campaign. Close it, and recover again.") from None
    except OSError as error:
        raise Refusal(
            f"The recovery of {folder} stopped part-way: {error.strerror}. Some files may have changed, "
            f"but no entry is lost. {remedy(error)}, then run “gamewarden recover” again."
        ) from None


def _stamps(folder: Path) -> list[object]:
    """Return a value that changes when another terminal writes."""
    firsts = layout.journal_files(folder)
    return [firsts, *(read_copy(folder / name) for name in (MANIFEST, *map(file_name, firsts[-2:])))]


def _work(folder: Path, keep_journal: bool) -> _Work:
    if not is_campaign(folder):
        raise Refusal(f"There is no campaign in {folder} to recover. Check the path, or restore a backup.")
    _require_readable(folder)
    sources = find_copies(folder)
    decided = plan(sources, keep_journal)
    chosen, own = decided.chosen, sources[0]
    held = {copy.first: _normalised(copy.data, copy.first, chosen) for copy in own.copies}
    files = [folder / file_name(first) for first, data in chosen.files.items() if held.get(first) != data]
    if own.manifest != chosen.manifest:
        files.append(folder / MANIFEST)
    files += [copy.path for copy in own.copies if copy.first not in chosen.files]
    backups = [
        path
        for each in sources
        if each.kind is CopyKind.BACKUP
        for path in _disagreeing_files(folder, each, chosen)
    ]
    conflicts = [
        copy
        for copy in sources[-1].copies
        if salvage(copy.data, copy.first)
        and not (_within(copy.data, copy.first, chosen) and layout.SEEN not in copy.path.name)
        and not layout.is_resolved(folder, copy.first, copy.data)
    ]
    return _Work(sources, decided, files, backups, conflicts)


def _require_readable(folder: Path) -> None:
    """Refuse a newer format, or a file that we may not read. Neither is damage."""
    try:
        read_manifest(folder / MANIFEST)
    except Damaged:
        with suppress(Damaged):
            read_manifest(folder / layout.LATEST / MANIFEST_COPY)
    for first in layout.journal_files(folder):
        with suppress(Damaged):
            read_file(folder / file_name(first))


def _normalised(data: bytes, first: int, chosen: Version) -> bytes:
    """Return a file without the differences of JSON layout that format 1 allows."""
    if chosen.manifest.format == 1:
        with suppress(*PARSE_ERRORS):
            return join_lines(format_1_lines(data, first), first)
    return data


def _within(data: bytes, first: int, version: Version) -> bool:
    """Return whether a history holds all that a copy of a file does."""
    return first in version.files and is_prefix(_normalised(data, first, version), version.files[first])


def _disagreeing_files(folder: Path, backup: JournalSource, chosen: Version) -> list[Path]:
    """Return a backup's files that are not part of the chosen history, or a snapshot's whole folder."""
    paths = [copy.path for copy in backup.copies if not _within(copy.data, copy.first, chosen)]
    if backup.path == folder / layout.CLOSED:  # these are of use only when whole
        paths += [
            copy.path for copy in backup.copies if copy.path not in paths and not copy.data.endswith(b"}}}")
        ]
    manifest = backup.manifest
    if manifest and (chosen.manifest.contradicts(manifest) or manifest.files[-1] > len(chosen.lines)):
        paths.append(backup.path / MANIFEST_COPY)
    if paths and backup.path not in (folder / layout.LATEST, folder / layout.CLOSED):
        return [backup.path]
    return paths


def _keep(writer: Writer, path: Path, version: Version) -> KeptHistory:
    files = {MANIFEST: version.manifest.data()} | {file_name(n): data for n, data in version.files.items()}
    writer.write_in_new_folder(path, zip_campaign(files.items()))
    return KeptHistory(path, version.ending())


def _carry_out(folder: Path, writer: Writer, work: _Work) -> Recovered:
    decided, aside = work.plan, new_damage_folder(folder)
    chosen = decided.chosen
    rivals = [_keep(writer, folder / layout.RIVALS / f"{timestamp()}.zip", each) for each in decided.rivals]
    writer.access.make_folder(aside)
    stood = None
    if decided.as_it_stood and _opens(folder):
        stood = _keep(writer, aside / "as-it-stood.zip", decided.as_it_stood)
    if work.files:
        for cache in layout.names_in(folder, r".+\.cache"):
            writer.remove(folder / cache)

    wanted = {folder / file_name(first): data for first, data in chosen.files.items()}
    wanted[folder / MANIFEST] = chosen.manifest.data()
    writer.access.make_folder(folder / layout.JOURNAL)
    for path in work.files:
        if path.is_file():
            _set_aside(writer, path, aside)
    for path in work.files:
        if path in wanted:
            writer.write(path, wanted[path])
        else:
            writer.remove(path)

    _clear_backups(writer, work, aside)
    for copy in work.conflicts:
        writer.write(aside / layout.resolved_name(copy.first, copy.data), copy.data)
        if layout.SEEN in copy.path.name:  # a syncing service's copy is the GM's to delete
            writer.remove(copy.path)
    journal = Journal(folder)
    backups = work.backups + repair_backups(journal, writer)
    with suppress(OSError):  # the next action tries again, and warns
        mirror.update(journal, writer, every_file=True)
        snapshots.keep_closed(journal, writer)
    repaired = [path.name for path in work.files] or [str(path.relative_to(folder)) for path in backups]
    return Recovered(chosen.ending(), repaired, decided.whole, aside, rivals, stood, decided.stranded)


def _opens(folder: Path) -> bool:
    try:
        Journal(folder)
    except Damaged:
        return False
    return True


def _set_aside(writer: Writer, path: Path, aside: Path) -> None:
    data = read_copy(path)
    if data or not path.stat().st_size:
        writer.write_in_new_folder(aside / f"{path.name}.damaged", data)
    else:  # too large or too garbled to read, so it is of no use to the next recovery
        path.rename(aside / f"{path.name}.unread")
        writer.write(path, b"")


def _clear_backups(writer: Writer, work: _Work, aside: Path) -> None:
    """Remove the backups that disagree, so that they stop no write. What no history holds is set aside."""
    versions = (work.plan.chosen, *work.plan.rivals)
    for source in work.sources:
        if source.kind is not CopyKind.BACKUP:
            continue
        paths = [copy.path for copy in source.copies] + [source.path / MANIFEST_COPY]
        if source.path not in work.backups:
            paths = [path for path in paths if path in work.backups]
        for copy in source.copies:
            if copy.path in paths and not any(_within(copy.data, copy.first, each) for each in versions):
                name = f"{copy.first:09}-{source.path.name}{copy.path.name[9:]}.damaged"
                writer.write_in_new_folder(aside / name, copy.data)
        for path in paths:
            writer.remove(path)
        if source.path in work.backups:
            with suppress(OSError):
                source.path.rmdir()
