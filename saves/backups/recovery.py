"""Mending a damaged campaign. Whatever is replaced is kept in a folder of its own."""

import json
import os
import re
import shutil
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.state.campaign import Campaign
from rules.state.entries import Entry
from saves.backups.archive import follows
from saves.store import mirror
from saves.store.journal import (
    MANIFEST,
    Damaged,
    Manifest,
    file_name,
    is_campaign,
    read_entries,
    read_manifest,
    write_entries,
    write_manifest,
)
from saves.store.ledger import unwritable
from saves.store.storage import LockLost, Writer, writing
from saves.store.upgrade import FORMAT


class Recovered(NamedTuple):
    entries: int
    mended: list[str]
    whole: bool  # nothing is known to be lost
    kept: Path | None

    @property
    def text(self) -> str:
        if not self.mended:
            return "The campaign is sound. There was nothing to recover."
        loss = "" if self.whole else " No copy held what came after, so check the journal's last lines."
        entries = plural(self.entries, "entry", "entries")
        mended = ", ".join(self.mended)
        return f"Mended {mended}: {entries} recovered.{loss} The damaged files are in {self.kept}."


def _salvage(path: Path, first: int) -> list[Entry]:
    """The entries that come before the damage."""
    entries: list[Entry] = []
    with suppress(OSError, ValueError, msgspec.DecodeError, RecursionError):
        text, end = path.read_text("utf-8", "replace"), 0
        while key := re.compile(rf'"{first + len(entries)}":\s*(?=\{{)').search(text, end):
            end = json.JSONDecoder().raw_decode(text, key.end())[1]
            entries.append(msgspec.json.decode(text[key.end() : end], type=Entry))
    return entries


def _read(path: Path, first: int, before: Campaign) -> tuple[list[Entry], bool, Campaign]:
    """The sound entries of a file, whether that is all of them, and the campaign after them."""
    try:
        entries, whole = read_entries(path, first), True
    except Damaged:
        entries, whole = _salvage(path, first), False
    campaign = before.copy()
    for place, entry in enumerate(entries):
        ahead = campaign.copy()
        if entry.number != first + place or not follows(ahead, entry):
            return entries[:place], False, campaign
        campaign = ahead
    return entries, whole, campaign


def _manifest(folder: Path) -> Manifest | None:
    for path in (
        folder / MANIFEST,
        *(mirror.copy_in(each, Path(MANIFEST)) for each in mirror.copies(folder)),
    ):
        with suppress(Damaged):
            return read_manifest(path)
    return None


def recover(folder: Path) -> Recovered:
    if not is_campaign(folder):
        raise Refusal(f"There is no campaign in {folder} to recover. Check the path, or restore a backup.")
    old = _manifest(folder)  # first, so that a newer format is refused untouched
    try:
        with writing(folder) as writer:
            return _recover(folder, writer, old)
    except LockLost:
        raise Refusal("Another terminal is writing to this campaign. Close it, and recover again.") from None
    except OSError as error:
        raise unwritable(folder, error) from None


def _recover(folder: Path, writer: Writer, old: Manifest | None) -> Recovered:
    backups, journal = mirror.copies(folder), folder / "journal"
    kept = folder / "damaged" / datetime.now().strftime("%Y-%m-%d-%H%M%S-%f")
    mended: list[str] = []

    def set_aside(path: Path) -> None:
        mended.append(path.name)
        kept.mkdir(parents=True, exist_ok=True)
        if path.is_file():
            shutil.copyfile(path, kept / f"{path.name}.damaged")

    firsts, after, whole, campaign = [], 1, True, Campaign()
    while True:
        path = journal / file_name(after)
        entries, sound, state = _read(path, after, campaign)
        rivals = [
            _read(mirror.copy_in(backup, path), after, campaign) for backup in backups[: 1 if sound else None]
        ]
        best, best_sound, best_state = max(
            [(entries, sound, state), *rivals], key=lambda each: (len(each[0]), each[1])
        )
        if not best:
            break
        if not sound or best is not entries:
            set_aside(path)
            journal.mkdir(exist_ok=True)
            write_entries(path, writer, best, fresh=True)
        firsts.append(after)
        after, whole, campaign = after + len(best), best_sound, best_state
    if not firsts:
        raise Refusal("The journal's first file and all its copies are lost. Restore a backup to a new path.")
    manifest = Manifest(FORMAT, old.seed if old else int.from_bytes(os.urandom(6)), tuple(firsts))
    if not mended and not _differs(folder, manifest):
        return Recovered(after - 1, [], True, None)
    stranded = [path for path in journal.glob("*.json") if path.name not in map(file_name, firsts)]
    stranded += [
        copy for backup in backups[:1] for copy in backup.glob("[0-9]*.bak") if int(copy.stem) not in firsts
    ]
    for path in stranded:
        set_aside(path)
        path.unlink()
    if _differs(folder, manifest):
        set_aside(folder / MANIFEST)
        write_manifest(folder, writer, manifest)
    (folder / "checkpoint.cache").unlink(missing_ok=True)
    return Recovered(after - 1, mended, whole and not stranded and not (old and old.files[-1] >= after), kept)


def _differs(folder: Path, manifest: Manifest) -> bool:
    try:
        return read_manifest(folder / MANIFEST) != manifest
    except Damaged:
        return True
