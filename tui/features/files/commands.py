"""Commands for import and export."""

import sys

import click

from saves.exports.documents import EXPORTS, export
from saves.exports.formats import FORMATS, format_of
from saves.exports.tables import TABLES
from saves.imports.action import import_sheets
from saves.imports.kinds import KINDS
from saves.imports.reading import read_sheets
from saves.imports.tally import Fill
from tui.cli.base import Reply, Session, arg, command, flag, many, opt
from tui.cli.output import OUT, handed_out
from tui.features.files.wording import tally_lines, tally_text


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


@command(
    "export creatures --format md",
    arg("what", type=click.Choice(EXPORTS, case_sensitive=False)),
    click.option(
        "--format",
        "form",
        type=click.Choice(FORMATS, case_sensitive=False),
        help="By default csv, or what --out ends in.",
    ),
    *OUT,
)
def take_out(session: Session, what: str, form: str | None, out: str | None, force: bool) -> Reply:
    """Print a table, or the whole campaign as a Markdown chronicle."""
    campaign, past = session.world(), session.ledger.past
    if session.as_json and what in TABLES and out is None:
        return Reply(TABLES[what](campaign, past).objects(), [])
    text = export(campaign, past, what, form or format_of(out or ""))
    return handed_out(text, {"markdown": text}, out, force)
