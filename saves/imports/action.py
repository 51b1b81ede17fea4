"""An import as one action, which one undo takes back."""

from rules.base.record import escape_refs
from rules.base.refusal import Refusal
from rules.base.text import choose, one_line
from rules.dice.formula import parse_dice
from rules.records.rarity_and_terrain import Rarity, Terrain
from rules.state.turn import Turn
from saves.imports.cell_checks import check_error_cells
from saves.imports.choosing import nothing_read, pick_sheets
from saves.imports.kinds import KINDS
from saves.imports.layout import SheetLayout, read_layout
from saves.imports.report import RETIRED, ImportKind, ImportReport, ImportRequest
from saves.sheets.sheet import Progress, Sheet, Source, too_many_rows


def _layouts(
    kind: ImportKind, picked: list[Sheet], request: ImportRequest, report: ImportReport
) -> list[SheetLayout]:
    layouts = []
    for sheet in picked:
        with report.sparing(sheet):
            layout = read_layout(kind.headers, sheet, request.columns, request.header)
            if layout.rows:
                layouts.append(kind.check(check_error_cells(layout, kind.headers.keys, report), report))
    if sum(len(layout.rows) for layout in layouts) > kind.headers.max_rows:
        if picked[0].file:
            raise Refusal(
                f"The tables have more than {kind.headers.max_rows:,} rows. Choose fewer at a time."
            )
        raise too_many_rows(kind.headers.max_rows)
    return layouts


def import_source(
    turn: Turn, source: Source, request: ImportRequest, progress: Progress = lambda done, total: None
) -> ImportReport:
    """Import a source as one action."""
    kind, report = choose("kind of import", request.kind, KINDS), ImportReport(source)
    request = request._replace(
        rarity=request.rarity and Rarity.parse(request.rarity),
        terrain=request.terrain and Terrain.parse(request.terrain),
        dice=request.dice and str(parse_dice(request.dice)),
    )
    picked = pick_sheets(source, request.tables)
    layouts = _layouts(kind, picked, request, report)
    kind.read(turn, layouts, request, report, progress)
    if report.problems and not report.preview and not any(why == RETIRED for _, why in report.problems):
        raise nothing_read(
            "Nothing could be imported.", report.problems[len(source.unread) :] + source.unread
        )
    if not layouts:
        raise Refusal(
            "The file has a header and no rows. Check the file, or say that it has no header.",
            field="no-header",
        )
    report.readings = list(dict.fromkeys(report.readings or (layout.description for layout in layouts)))
    report.add_remarks(picked)
    report.account_for_the_rest(picked)
    for warning in report.warnings():
        turn.warn(warning)
    if turn.changes:
        files = {sheet.file for sheet in picked}
        where = f"{len(files):,} files" if len(files) > 1 else escape_refs(one_line(layouts[0].title)[:80])
        counts = f"{report.added:,} added, {report.updated:,} updated"
        turn.say("import", f"Imported {kind.name} from {where}: {counts}")
    return report
