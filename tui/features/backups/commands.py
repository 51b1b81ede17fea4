"""Commands for checks and backups."""

from saves.backups import archive
from saves.backups.recovery import recover
from saves.backups.report import KeptHistory
from saves.backups.verification import check_with_backups
from saves.locations import path_from
from saves.store.layout import conflicted_copies
from tui.cli.base import Reply, Session, command
from tui.cli.json_output import Json
from tui.cli.options import arg, flag
from tui.features.backups.wording import check_lines, checked_text


@command("check")
def check(session: Session) -> Reply:
    """Read and replay the whole journal, verify every automatic backup, and name any damaged file."""
    checked = check_with_backups(session.folder)
    lines = check_lines(checked, conflicted_copies(session.folder))
    return Reply({"ok": True, **checked._asdict()}, lines)


@command("backup marches.zip", arg("file"), flag("--force", "Replace the file if it exists."))
def backup(session: Session, file: str, force: bool) -> Reply:
    """Check the campaign, and write it to one file."""
    checked = archive.backup(session.folder, path_from(file), force)
    return Reply(
        {"path": file, **checked._asdict()}, [f"Backed up to {file}: {checked_text(checked)}."], saved=True
    )


@command("restore marches.zip marches-again", arg("file"), arg("path"))
def restore(session: Session, file: str, path: str) -> Reply:
    """Make a campaign at PATH from a backup file, a snapshot or a kept rival. It never overwrites."""
    checked = archive.restore(path_from(file), path_from(path))
    return Reply(
        {"path": path, **checked._asdict()},
        [f"Restored to {path}: {checked_text(checked)}. Open it with -c, or make it the default with “use”."],
        saved=True,
    )


@command("recover", flag("--keep-journal", "Keep the journal as it is, if you rolled it back on purpose."))
def recover_campaign(session: Session, keep_journal: bool) -> Reply:
    """Repair a campaign from all its copies, taking the longest sound history.

    Damaged files are kept in damaged/. A rival history is kept in rivals/, and `restore` opens it.
    """
    done = recover(session.folder, keep_journal)
    data = {
        **done.ending._asdict(),
        "mended": done.repaired,
        "whole": done.whole,
        "kept": done.kept and str(done.kept),
        "rivals": [_kept_json(rival) for rival in done.rivals],
        "before": done.as_it_stood and _kept_json(done.as_it_stood),
        "text": done.text,
    }
    return Reply(data, done.lines(), saved=done.kept is not None)


def _kept_json(kept: KeptHistory) -> Json:
    return {"path": str(kept.path), **kept.ending._asdict()}
