"""The checks before each write and the backups after it, so that no write destroys an only copy."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.state.campaign import Campaign
from saves.store import mirror, snapshots
from saves.store.backup_repair import damaged_backups, newest_is_damaged, repair_backups
from saves.store.copies import read_copy
from saves.store.journal import Journal, origin_of, read_file
from saves.store.layout import BACKUPS, MANIFEST, file_name
from saves.store.lines import format_1_sum
from saves.store.permissions import access_of, close_to_others, follow_folder
from saves.store.rollback_detection import require_agreement
from saves.store.storage import LockLost, Writer, remedy, writing
from saves.store.upgrade import FORMAT

_REPAIR_TRIES = 3


def _repair(journal: Journal, writer: Writer) -> list[str]:
    """Repair the damaged backups, and return a notice if there were any."""
    if not (repaired := repair_backups(journal, writer)):
        return []
    return [
        f"{plural(len(repaired), 'damaged file')} in {journal.folder / BACKUPS} had to be "
        "repaired. The campaign is sound. If this happens again, check the disk."
    ]


def _backup_failure(folder: Path, error: OSError | Refusal) -> str:
    if isinstance(error, Refusal):
        return "It is saved, but a file could not be read for the backup. Run “gamewarden check”."
    cause = f"{folder / BACKUPS}: {error.strerror}. {remedy(error)}."
    return f"It is saved, but the automatic backup failed. {cause}"


def verify_backups(folder: Path) -> list[str]:
    """Read every backup, repair the damaged ones, and return the warnings to show. Any thread may call this.

    It takes the write lock only if it finds damage, and then looks again, as a writer may have been at work.
    """
    with suppress(OSError, Refusal):
        if not damaged_backups(Journal(folder)):
            return []
    for _ in range(_REPAIR_TRIES):
        try:
            with suppress(LockLost), writing(folder) as writer:
                journal = Journal(folder)
                require_agreement(journal)
                return _repair(journal, writer)
        except (OSError, Refusal) as error:
            return [_backup_failure(folder, error)]
    return []


class Safeguards:
    """The first write of a process, and of a day, compares every backup. Later ones compare the latest."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._today = date.today()
        self._backed_up_on: date | None = None
        self.verification_due = False  # the day's reading of every backup was left to the caller
        self._notices: list[str] = []  # for the GM, with the next action that is saved

    def before(self) -> None:
        """Refuse if the journal has lost entries, and make the files follow their folder's access."""
        self._today = date.today()
        require_agreement(self._journal, snapshots=self._backed_up_on != self._today)
        if self._journal.upgraded:
            follow_folder(self._journal.folder)

    def upgrade(self, writer: Writer, campaign: Campaign) -> None:
        """Upgrade to the present format. One rename does it, so a kill leaves one format or the other."""
        journal, old = self._journal, self._journal.manifest
        require_agreement(journal, every_file=True)
        self._make_private(writer)
        self._keep_as_it_was(writer)
        sums = list(old.sums[: len(old.files) - 1])
        if old.format == 1:
            for first in old.files:
                file = journal.file_of(first)
                sums.append(format_1_sum(file.lines, sums[-1] if sums else 0))
                if file.data != read_file(journal.path(first)):  # some tool has reformatted it
                    writer.write(journal.path(first), file.data)
        else:
            sums.append(journal.file_of(old.files[-1]).checksum)
        older = tuple(map(old.format_of, range(len(old.files))))
        new = replace(old, format=FORMAT, sums=tuple(sums), older=older, origin=origin_of(journal.line(1)))
        writer.write(journal.folder / MANIFEST, new.data())
        journal.catch_up()
        self._notices += journal.imported_secrets(new).notices(campaign)

    def _make_private(self, writer: Writer) -> None:
        """Close a campaign that an earlier release left open to every login."""
        folder = self._journal.folder
        if close_to_others(folder):
            self._notices.append(
                f"Other logins could read {folder}, so it was made private. To let an account run “watch” "
                "again, give its group access to the folder, as docs/players.md shows."
            )
        writer.access = access_of(folder)
        follow_folder(folder, every_file=True)

    def _keep_as_it_was(self, writer: Writer) -> None:
        """Save the campaign, still in its old format, as a zip under backups/."""
        from saves.store.bundle import zip_campaign  # late, as zipfile is slow to import

        folder, manifest = self._journal.folder, self._journal.manifest
        data = zip_campaign(
            (name, read_file(folder / name)) for name in (MANIFEST, *map(file_name, manifest.files))
        )
        path, number = folder / BACKUPS / f"format-{manifest.format}.zip", 1
        while path.exists() and read_copy(path) != data:  # it was rolled back, and is upgraded again
            number += 1
            path = path.with_name(f"format-{manifest.format}-{number}.zip")
        writer.write_in_new_folder(path, data)

    def after(self, writer: Writer, defer_verification: bool = False) -> list[str]:
        """Back up the action that was just saved, and return the warnings to show with it."""
        failures = self._back_up(writer, defer_verification)
        notices, self._notices = self._notices, []
        return notices + failures

    def _back_up(self, writer: Writer, defer_verification: bool) -> list[str]:
        """Update the automatic backups. The action is saved by now, so a failure is only a warning."""
        journal, first_today = self._journal, self._backed_up_on != self._today
        try:
            is_new_day = first_today and not snapshots.is_taken(journal, self._today)
            if (is_new_day and not defer_verification) or (first_today and newest_is_damaged(journal)):
                self._notices += _repair(journal, writer)
            elif is_new_day:
                self.verification_due = True
            mirror.update(journal, writer, every_file=first_today)
            if first_today or journal.head.number == journal.manifest.files[-1]:
                snapshots.keep_closed(journal, writer)
            if first_today:
                snapshots.take(journal, writer, self._today)
        except LockLost:
            return []  # whoever took over makes the backup
        except (OSError, Refusal) as error:
            return [_backup_failure(journal.folder, error)]
        self._backed_up_on = self._today
        return []
