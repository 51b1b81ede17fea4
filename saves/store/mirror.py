"""Automatic backups: a copy of every file as it is written, and a snapshot for each day of use."""

import os
import shutil
from datetime import date
from pathlib import Path

from saves.store.journal import MANIFEST, Journal, read_entries
from saves.store.storage import Writer

SNAPSHOTS = 10


def copies(folder: Path) -> list[Path]:
    """The backup folders, newest first."""
    return sorted((each for each in (folder / "backups").glob("*") if each.is_dir()), reverse=True)


def copy_in(backup: Path, file: Path) -> Path:
    # Not .json, so that no person or tool takes a copy for the campaign.
    return backup / f"{file.stem}.bak"


def keep(journal: Journal, writer: Writer, written: list[Path]) -> None:
    """The copies are whole files, never links to the journal: damage to one must not reach the other."""
    latest = journal.folder / "backups" / "latest"
    today = latest.with_name(date.today().isoformat())
    new_day = not (today.exists() and latest.exists())
    if new_day:
        latest.mkdir(parents=True, exist_ok=True)
        written = [*_behind(journal, latest), journal.folder / MANIFEST]
    for file in written:
        writer.write(copy_in(latest, file), file.read_bytes(), durable=False)
    if new_day and not today.exists():
        shutil.copytree(latest, writer.staging / "snapshot", copy_function=_share).rename(today)
        for old in copies(journal.folder)[SNAPSHOTS + 1 :]:
            shutil.rmtree(old)


def _behind(journal: Journal, latest: Path) -> list[Path]:
    """Files whose copy is missing or short, as after a full disk or a restore."""
    found = []
    for first in journal.manifest.files:
        file = journal.path(first)
        copy = copy_in(latest, file)
        if not copy.exists() or copy.stat().st_size < file.stat().st_size:
            read_entries(file, first)  # raises rather than put a damaged file over a good copy
            found.append(file)
    return found


def _share(source: str, target: str) -> None:
    """Snapshots share the files that they have in common, where the disk can."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)
