"""The names of the files in a campaign's folder. Files under other names are ignored."""

import os
import re
from pathlib import Path
from zlib import crc32

MANIFEST = "campaign.json"
# Copies do not end in .json, so that no person or tool takes one for the campaign.
MANIFEST_COPY = "campaign.bak"
JOURNAL = "journal"
BACKUPS = "backups"
LATEST = "backups/latest"
CLOSED = "backups/closed"
DAMAGED = "damaged"
RIVALS = "rivals"
LOCK = "lock"
WRITING = "writing"
SEEN = "seen by an open terminal"


def journal_name(first: int) -> str:
    return f"{first:09}.json"


def file_name(first: int) -> str:
    """Return a journal file's path within the campaign."""
    return f"{JOURNAL}/{journal_name(first)}"


def copy_name(first: int) -> str:
    return f"{first:09}.bak"


def closed_name(first: int, checksum: int) -> str:
    return f"{first:09}-{checksum:08x}.gz"


def seen_name(first: int, checksum: int) -> str:
    """Return the name under which an open terminal saves a file that was taken from the journal."""
    return f"{first:09} {SEEN} {checksum:08x}.json"


def resolved_name(first: int, data: bytes) -> str:
    """Return the name under which a recovery keeps a conflicted copy in damaged/."""
    return f"{first:09}-conflict-{crc32(data):08x}.damaged"


def names_in(folder: Path, pattern: str) -> list[str]:
    """Return the sorted names in a folder that match a pattern, or none if it cannot be listed."""
    try:
        names = os.listdir(folder)  # noqa: PTH208 (a Path for each name would slow every action)
    except OSError:
        return []
    return sorted(filter(re.compile(pattern, re.ASCII).fullmatch, names))


def journal_files(folder: Path) -> list[int]:
    """Return the first entry number of each journal file on disk, in the manifest or not."""
    return [int(name[:9]) for name in names_in(folder / JOURNAL, r"(?!0{9})\d{9}\.json")]


def copies_in(backup: Path) -> list[int]:
    """Return the first entry number of each file in a backup folder."""
    return [int(name[:9]) for name in names_in(backup, r"(?!0{9})\d{9}\.bak")]


def closed_copies(folder: Path) -> list[str]:
    return names_in(folder / CLOSED, r"(?!0{9})\d{9}-[0-9a-f]{8}\.gz")


def snapshots(folder: Path) -> list[Path]:
    """Return the snapshot folders, oldest first, without any dated folder of the GM's own."""
    dated = (folder / BACKUPS / name for name in names_in(folder / BACKUPS, r"\d{4}-\d\d-\d\d"))
    return [path for path in dated if not path.is_symlink() and names_in(path, re.escape(MANIFEST_COPY))]


def conflicted_copies(folder: Path) -> list[Path]:
    """Return the other versions of journal files, under whatever name a syncing service gave them."""
    names = names_in(folder / JOURNAL, r"(?!0{9})\d{9}(?!\.json$)\D.*")
    return [folder / JOURNAL / name for name in names]


def is_resolved(folder: Path, first: int, data: bytes) -> bool:
    """Return whether a recovery has dealt with a conflicted copy that holds these bytes."""
    return any((folder / DAMAGED).glob(f"*/{resolved_name(first, data)}"))


def rivals(folder: Path) -> list[Path]:
    return [folder / RIVALS / name for name in names_in(folder / RIVALS, r"[\d-]+\.zip")]


def upgrade_copies(folder: Path) -> list[Path]:
    """Return the zip files that hold the campaign as it was before each upgrade."""
    return [folder / BACKUPS / name for name in names_in(folder / BACKUPS, r"format-\d[\d-]*\.zip")]


def own_paths(folder: Path) -> list[Path]:
    """Return the files and folders that Gamewarden keeps in a campaign's folder, and none of the GM's."""
    paths = [folder / name for name in (MANIFEST, LOCK, WRITING, BACKUPS, *names_in(folder, r".+\.cache"))]
    paths += upgrade_copies(folder)
    for name in (JOURNAL, LATEST, CLOSED, RIVALS, DAMAGED):
        paths += [folder / name, *(folder / name).rglob("*")]
    for snapshot in snapshots(folder):
        paths += [snapshot, *snapshot.glob("*.bak")]
    return [path for path in paths if not path.is_symlink()]


def is_campaign(folder: Path) -> bool:
    """Return whether a folder holds a campaign, even a damaged one or one that we may not read."""
    try:
        signs = MANIFEST, file_name(1), LATEST
        return any((folder / sign).exists() for sign in signs) or bool(snapshots(folder))
    except PermissionError:
        return True  # opening it will say why it cannot be read


def campaign_around(path: Path) -> Path | None:
    """Return the folder of the campaign that a path lies within, if there is one."""
    for folder in Path(os.path.realpath(path)).parents:
        if os.path.isfile(folder / MANIFEST) and os.path.isdir(folder / JOURNAL):  # noqa: PTH112, PTH113
            return folder
    return None
