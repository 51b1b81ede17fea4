"""Commands for checks and backups."""

from saves.backups import archive
from saves.backups.recovery import recover
from saves.locations import path_from
from tui.cli.base import Reply, Session, arg, command, flag
from tui.features.backups.wording import checked_text


@command("check")
def check(session: Session) -> Reply:
    """Read and replay the whole journal, and name any damaged file."""
    checked = archive.check(session.folder)
    return Reply({"ok": True, **checked._asdict()}, [f"The campaign is sound: {checked_text(checked)}."])


@command("backup marches.zip", arg("file"), flag("--force", "Replace the file if it exists."))
def backup(session: Session, file: str, force: bool) -> Reply:
    """Check the campaign, and write it to one file."""
    checked = archive.backup(session.folder, path_from(file), force)
    return Reply({"path": file, **checked._asdict()}, [f"Backed up to {file}: {checked_text(checked)}."])


@command("restore marches.zip marches-again", arg("file"), arg("path"))
def restore(session: Session, file: str, path: str) -> Reply:
    """Make a campaign at PATH from a backup file, or a folder under backups/. It never overwrites."""
    checked = archive.restore(path_from(file), path_from(path))
    return Reply(
        {"path": path, **checked._asdict()},
        [f"Restored to {path}: {checked_text(checked)}. Open it with -c."],
    )


@command("recover")
def mend(session: Session) -> Reply:
    """Mend a damaged campaign from its automatic backups. The damaged files are kept."""
    done = recover(session.folder)
    data = {
        "entries": done.entries,
        "mended": done.mended,
        "whole": done.whole,
        "kept": done.kept and str(done.kept),
    }
    return Reply(data, [done.text])
