"""Checking a campaign, backing it up to one file, and restoring it."""

import re
import shutil
import zipfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

from rules.base.refusal import Refusal
from rules.records.scales import Rarity
from rules.records.world import Creature
from rules.state.campaign import Campaign
from rules.state.entries import Entry
from saves.founding import require_vacant
from saves.store.journal import MANIFEST, Damaged, file_name, read_manifest
from saves.store.ledger import Ledger, unwritable

LARGEST_BACKUP = 2 * 1024**3  # unpacked; a century of weekly play is far less


class Checked(NamedTuple):
    entries: int
    files: int


def follows(campaign: Campaign, entry: Entry) -> bool:
    """Applies an entry, and tells whether each change began from the record that the one before it left."""
    try:
        changes = entry.changes
    except msgspec.DecodeError:
        return False
    for change in changes:
        record, before = change.before or change.after, change.before
        if record is None or campaign.get(type(record), record.key) != (
            before if before and before.live else None
        ):
            return False
        campaign.apply(change)
    return True


def check(folder: Path) -> Checked:
    """Replays the whole journal, and compares the result with the cache."""
    ledger, campaign = Ledger(folder), Campaign()
    journal = ledger.journal
    for number in range(1, ledger.head.number + 1):
        if not follows(campaign, journal.entry(number)):
            raise Damaged(
                journal.path_of(number), f"holds entry {number}, which does not follow from those before"
            )
    if campaign != ledger.campaign:
        raise Refusal(
            f"The cache differs from the journal. Delete {folder / 'checkpoint.cache'}; nothing is lost."
        )
    for creature in campaign.all(Creature):
        counts = [stock.count for stock in campaign.stocks(creature.id).values()]
        if min(counts, default=0) < 0 or (creature.rarity is Rarity.UNIQUE and sum(counts) > 1):
            raise Refusal(f"The count of {creature.name} is impossible. Set its population again.")
    return Checked(ledger.head.number, len(journal.manifest.files))


def backup(folder: Path, file: Path, overwrite: bool = False) -> Checked:
    if file.exists() and not overwrite:
        raise Refusal(f"{file} already exists. Choose a new name, or replace it with --force.")
    checked = check(folder)
    try:
        with TemporaryDirectory(dir=file.parent, prefix=".backup-") as scratch:
            # The manifest is fixed first. Files only grow, so play may go on meanwhile.
            manifest = Path(shutil.copy(folder / MANIFEST, scratch))
            with zipfile.ZipFile(
                Path(scratch, "zip"), "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
            ) as archive:
                archive.write(manifest, MANIFEST)
                for first in read_manifest(manifest).files:
                    name = f"journal/{file_name(first)}"
                    archive.write(folder / name, name)
            Path(scratch, "zip").replace(file)
    except OSError as error:
        raise unwritable(file, error) from None
    return checked


def _unpack(source: Path, into: Path) -> None:
    (into / "journal").mkdir(parents=True)
    if source.is_dir():
        for copy in source.glob("*.bak"):
            shutil.copyfile(
                copy, into / (MANIFEST if copy.stem == "campaign" else f"journal/{copy.stem}.json")
            )
        return
    with zipfile.ZipFile(source) as archive:
        ours = [
            each
            for each in archive.infolist()
            if re.fullmatch(r"(campaign|journal/\d+)\.json", each.filename)
        ]
        if sum(each.file_size for each in ours) > LARGEST_BACKUP:
            raise Refusal(
                f"{source} unpacks to more than 2 GB, so it is no backup of a campaign. Check the file."
            )
        archive.extractall(into, ours)


def restore(source: Path, folder: Path) -> Checked:
    """From a backup file or an automatic backup's folder, into a new place."""
    if not source.exists():
        raise Refusal(f"There is no backup at {source}. Check the path.")
    bad = Refusal(
        f"{source} is damaged, or is not a Gamewarden backup. Nothing was made. Try another backup."
    )
    try:
        require_vacant(folder)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent, prefix=".restore-") as scratch:
            staged = Path(scratch, "campaign")
            _unpack(source, staged)
            read_manifest(staged / MANIFEST)
            checked = check(staged)
            staged.replace(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, Damaged):
        raise bad from None
    except OSError as error:
        raise unwritable(folder, error) from None
    return checked
