"""Checking a campaign together with every one of its automatic backups."""

from pathlib import Path

from rules.base.refusal import Refusal
from rules.base.text import plural
from saves.backups.integrity import Checked, check
from saves.store.backup_repair import damaged_backups
from saves.store.journal import Journal

LISTED = 20  # files


def check_with_backups(folder: Path) -> Checked:
    """Check the journal, then refuse, naming the files, if any automatic backup is damaged."""
    checked = check(folder)
    # A reader has no lock, so a copy that another terminal has just written is only damaged if it stays so.
    damaged = damaged_backups(Journal(folder))
    if damaged:
        damaged = [path for path in damaged_backups(Journal(folder)) if path in damaged]
    if not damaged:
        return checked
    names = ", ".join(path.relative_to(folder).as_posix() for path in damaged[:LISTED])
    more = f" and {len(damaged) - LISTED:,} more" if damaged[LISTED:] else ""
    raise Refusal(
        f"The journal is intact, but its automatic backups have {plural(len(damaged), 'damaged file')}: "
        f"{names}{more}. Run “gamewarden recover” to repair them now; the first action of a day does so too."
    )
