"""Commands for files: import, export, recaps and backups."""

import sys
from typing import Any

import click

from rules.play.recap import recap
from saves.backups import archive as backups
from saves.backups.recovery import recover
from saves.exports.documents import EXPORTS, export, recap_text
from saves.exports.formats import FORMATS, format_of
from saves.exports.tables import TABLES
from saves.imports.action import import_sheets
from saves.imports.kinds import KINDS
from saves.imports.reading import read_sheets
from saves.imports.tally import Fill
from saves.locations import path_from
from saves.textfile import write_text
from tui.cli.base import Reply, Session, arg, command, flag, many, opt
from tui.wording.files import checked_text, tally_lines, tally_text

_OUT = (
    opt("--out", "FILE", "Write it there, in place of printing it."),
    flag("--force", "Replace the file if it exists."),
)


def _progress(done: int, total: int) -> None:
    if total >= 2000 and sys.stderr.isatty():
        click.echo(f"Row {done:,} of {total:,}\r" if total - done > 250 else f"{'':30}\r", nl=False, err=True)


@command(
    "import creatures bestiary.csv --rarity common",
    arg("kind", type=click.Choice(list(KINDS), case_sensitive=False)),
    arg("file"),
    opt("--rarity", "RARITY", "For creatures that have none."),
    opt("--terrain", "TERRAIN", "For regions that have none."),
    opt("--biome", "BIOME", "For regions that have none, or to name an encounter table."),
    opt("--table", "WHICH", "A number, a title or all, if the file holds several."),
    many("--column columns", "FIELD=HEADER", "Overrule how a column is read. FIELD= leaves one out."),
    flag("--dry-run", "Show what would happen, and change nothing."),
)
def import_file(
    session: Session,
    kind: str,
    file: str,
    table: str | None,
    columns: tuple[str, ...] | None,
    dry_run: bool,
    rarity: str | None,
    terrain: str | None,
    biome: str | None,
) -> Reply:
    """Import from CSV, TSV, xlsx, Markdown or JSON, as one action."""
    session.world()
    act = session.ledger.preview if dry_run else session.ledger.do
    done = act(
        import_sheets, kind, read_sheets(file), Fill(rarity, terrain, biome), table, columns or (), _progress
    )
    tally = done.value
    data = {
        "added": tally.added,
        "updated": tally.updated,
        "unchanged": tally.unchanged,
        "warnings": done.warnings,
    }
    lines = (
        [*tally_lines(tally), "A dry run: nothing was changed."]
        if dry_run
        else [tally_text(tally), *tally.readings]
    )
    return Reply(data, lines, done.warnings)


def _handed_out(text: str, data: Any, out: str | None, force: bool) -> Reply:
    if out is None:
        return Reply(data, [], raw=text)
    path = write_text(out, text, force)
    return Reply({"path": str(path)}, [f"Written to {path}"])


@command(
    "export creatures --format md",
    arg("what", type=click.Choice(EXPORTS, case_sensitive=False)),
    click.option(
        "--format",
        "form",
        type=click.Choice(FORMATS, case_sensitive=False),
        help="By default csv, or what --out ends in.",
    ),
    *_OUT,
)
def take_out(session: Session, what: str, form: str | None, out: str | None, force: bool) -> Reply:
    """Print a table, or the whole campaign as a Markdown chronicle."""
    campaign, past = session.world(), session.ledger.past
    if session.as_json and what in TABLES and out is None:
        return Reply(TABLES[what](campaign, past).objects(), [])
    text = export(campaign, past, what, form or format_of(out or ""))
    return _handed_out(text, {"markdown": text}, out, force)


@command(
    "recap Wardens --since 0",
    arg("party"),
    opt("--since start", "DAY", "By default, since this evening's mark."),
    flag("--all whole", "From the beginning."),
    *_OUT,
)
def tell_party(
    session: Session, party: str, start: str | None, whole: bool, out: str | None, force: bool
) -> Reply:
    """Print what a party did and learned, with no spoilers, as Markdown."""
    campaign = session.world()
    told = recap(campaign, session.ledger.past, party, start, whole)
    text, items = recap_text(campaign, told), [{"day": day, "text": text} for day, text in told.items]
    return _handed_out(
        text, {"party": told.party.name, "since": told.since, "items": items, "markdown": text}, out, force
    )


@command("check")
def check(session: Session) -> Reply:
    """Read and replay the whole journal, and name any damaged file."""
    checked = backups.check(session.folder)
    return Reply({"ok": True, **checked._asdict()}, [f"The campaign is sound: {checked_text(checked)}."])


@command("backup marches.zip", arg("file"), flag("--force", "Replace the file if it exists."))
def backup(session: Session, file: str, force: bool) -> Reply:
    """Check the campaign, and write it to one file."""
    checked = backups.backup(session.folder, path_from(file), force)
    return Reply({"path": file, **checked._asdict()}, [f"Backed up to {file}: {checked_text(checked)}."])


@command("restore marches.zip marches-again", arg("file"), arg("path"))
def restore(session: Session, file: str, path: str) -> Reply:
    """Make a campaign at PATH from a backup file, or a folder under backups/. It never overwrites."""
    checked = backups.restore(path_from(file), path_from(path))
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
