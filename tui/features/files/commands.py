"""Commands for import and export."""

from typing import Any

import click

from saves.exports.documents import EXPORTS, export
from saves.exports.formats import FORMATS, format_of
from saves.exports.tables import TABLES, sheet_named
from saves.imports.action import import_source
from saves.imports.kinds import KINDS
from saves.imports.reading import SourceReader
from saves.imports.report import ImportRequest
from tui.cli.base import Reply, Session, command
from tui.cli.options import Texts, arg, flag, many, opt, switch
from tui.cli.output import OUT, format_option, print_or_write
from tui.cli.progress import progress_bar
from tui.text.imports import PLACES_IN_DRY_RUN, left_out_lines, preview_lines, reading_lines, report_text


@command(
    "import creatures bestiary.csv --rarity common",
    arg("kind", type=click.Choice(list(KINDS), case_sensitive=False)),
    arg("file"),
    opt("--rarity", "RARITY", "The rarity of creatures for which the file gives none."),
    opt("--terrain", "TERRAIN", "The terrain of regions for which the file gives none."),
    opt("--biome", "BIOME", "The biome of regions that have none, or the name for an encounter table."),
    opt("--dice", "DICE", "The dice for an encounter table that names no usable ones."),
    many(
        "--table tables",
        "WHICH",
        "Which to import: numbers such as 1,3-5, a title, a file in the folder, or all.",
    ),
    opt("--encoding", "NAME", "The code page of a file that is not Unicode, such as cp1251."),
    many(
        "--column columns", "FIELD=HEADER", "The column or property that holds a field. FIELD= leaves it out."
    ),
    switch("header", "Whether the sheet's first row is a header."),
    click.option(
        "--counts",
        type=click.Choice(["keep", "replace"], case_sensitive=False),
        help="Keep the campaign's counts where the file's may be out of date, or replace them all.",
    ),
    flag("--dry-run", "Show what would happen, and change nothing."),
)
def import_file(
    session: Session,
    kind: str,
    file: str,
    tables: Texts,
    encoding: str | None,
    columns: Texts,
    dry_run: bool,
    **fields: Any,
) -> Reply:
    """Import from CSV, a spreadsheet, Markdown, YAML, JSON or a whole folder, as one action.

    For a map, see: import map --help.
    """
    session.world()
    act = session.ledger.preview if dry_run else session.ledger.do
    with progress_bar("Reading") as progress:
        source = SourceReader(KINDS[kind].headers, encoding).read(file, progress)
    request = ImportRequest(kind, tables=tables or (), columns=columns or (), **fields)
    with progress_bar("Importing") as progress:
        done = act(import_source, source, request, progress)
    report = done.value
    warnings = [*done.warnings, *report.problem_warnings]
    data = {
        "added": report.added,
        "updated": report.updated,
        "unchanged": report.unchanged,
        "fallbacks": report.fallbacks,
        "left_out": [part._asdict() for part in report.left_out],
        "warnings": warnings,
    }
    if dry_run:
        lines = [*preview_lines(report, places=PLACES_IN_DRY_RUN), "A dry run: nothing was changed."]
    else:
        lines = [
            report_text(report),
            *report.fallbacks,
            *reading_lines(report),
            *left_out_lines(report.unused),
        ]
    return Reply(data, lines, warnings)


@command(
    "export creatures --format md",
    arg("what", type=click.Choice(EXPORTS, case_sensitive=False)),
    format_option(FORMATS, "By default csv, or what --out ends in."),
    *OUT,
)
def export_file(session: Session, what: str, form: str | None, out: str | None, force: bool) -> Reply:
    """Print a table, or the whole campaign as a Markdown chronicle.

    See also: export map --help, export vault --help.
    """
    world, past = session.world(), session.ledger.past
    if session.as_json and what in (*TABLES, "journal") and out is None:
        return Reply(sheet_named(world, past, what).objects(), [])
    text = export(world, past, what, form or format_of(out or ""))
    return print_or_write(text, {"markdown": text}, out, force)
