"""An import as one action: all of it, or nothing."""

from collections.abc import Sequence

from rules.base.record import escape_refs
from rules.base.refusal import Advice, Refusal
from rules.base.text import choose, one_line
from rules.dice.formula import parse_dice
from rules.records.scales import Rarity, Terrain
from rules.state.turn import Turn
from saves.imports.cell_checks import check_error_cells
from saves.imports.choosing import Choice, fault_text, pick_sheets
from saves.imports.kind import ImportKind
from saves.imports.kinds import KINDS
from saves.imports.layout import SheetLayout, read_layout
from saves.imports.report import ImportReport, ImportRequest, Progress
from saves.sheets.sheet import Sheet, too_many_rows


def _note_the_rest(sheets: list[Sheet], picked: list[Sheet], table: Choice, report: ImportReport) -> None:
    """Names what could not be read, and what was set aside without the GM's choosing."""
    report.unread += [Advice(fault_text(sheet)) for sheet in sheets if sheet.fault]
    for sheet in picked:
        for remark in sheet.remarks:
            report.add_remark(remark, sheet.file)
    everything = table in ("all", ["all"], ("all",))
    taken = {sheet.number for sheet in picked}
    for sheet in sheets:
        if not sheet.skip_reason or sheet.number in taken or (table and not everything):
            continue
        if sheet.shape == "note":
            report.add_warning("These notes show no sign of a creature, and are passed over: {}.", sheet.file)
        elif sheet.skip_reason == "hidden" or (everything and sheet.shape == "list"):
            case = f"{sheet.number} {one_line(sheet.title)[:40]}"
            report.add_warning(f"Left out ({sheet.skip_reason}), unless chosen by number: {{}}.", case)
        else:
            report.set_aside.append(one_line(sheet.title)[:40])


def _layouts(
    kind: ImportKind, picked: list[Sheet], columns: Sequence[str], report: ImportReport
) -> list[SheetLayout]:
    layouts = []
    for sheet in picked:
        with report.sparing(sheet):
            layout = check_error_cells(read_layout(kind.headers, sheet, columns), kind.headers.keys, report)
            if layout.rows:
                layouts.append(kind.check(layout, report))
    if sum(len(layout.rows) for layout in layouts) > kind.headers.max_rows:
        if picked[0].file:
            raise Refusal(
                f"The tables have more than {kind.headers.max_rows:,} rows. Choose fewer at a time."
            )
        raise too_many_rows(kind.headers.max_rows)
    return layouts


def import_sheets(
    turn: Turn, sheets: list[Sheet], request: ImportRequest, progress: Progress = lambda done, total: None
) -> ImportReport:
    kind, table, columns = request.kind, request.tables, request.columns
    importer, report = choose("kind of import", kind, KINDS), ImportReport()
    request = request._replace(
        rarity=request.rarity and Rarity.parse(request.rarity),
        terrain=request.terrain and Terrain.parse(request.terrain),
        dice=request.dice and str(parse_dice(request.dice)),
    )
    picked = pick_sheets(sheets, table)
    layouts = _layouts(importer, picked, columns, report)
    importer.read(turn, layouts, request, report, progress)
    if report.unread and not report.preview:
        raise Refusal(f"Nothing could be imported. {' '.join(report.unread[:3])}")
    if not layouts:
        raise Refusal("The file has a header and no rows. Check that it is the right file.")
    report.readings = list(dict.fromkeys(report.readings or (layout.reading for layout in layouts)))
    _note_the_rest(sheets, picked, table, report)
    report.warn(turn)
    if turn.changes:
        files = {sheet.file for sheet in picked}
        source = f"{len(files):,} files" if len(files) > 1 else escape_refs(one_line(layouts[0].title)[:80])
        turn.say(
            "import", f"Imported {kind} from {source}: {report.added:,} added, {report.updated:,} updated"
        )
    return report
