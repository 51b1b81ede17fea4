"""An import as one action: all of it, or nothing."""

from collections.abc import Sequence

from rules.base.record import escape_refs
from rules.base.refusal import Refusal
from rules.base.text import choose, one_line
from rules.dice.formula import parse_dice
from rules.records.scales import Rarity, Terrain
from rules.state.turn import Turn
from saves.imports.choosing import Choice, fault_text, pick_sheets
from saves.imports.guesses import without_errors
from saves.imports.kind import Importable
from saves.imports.kinds import KINDS
from saves.imports.layout import TableLayout, understand
from saves.imports.report import Fallbacks, ImportReport, Progress
from saves.sheets.sheet import Sheet, too_many_rows


def _note_the_rest(sheets: list[Sheet], picked: list[Sheet], table: Choice, tally: ImportReport) -> None:
    """Names what could not be read, and what was set aside without the GM's choosing."""
    tally.unread += [fault_text(sheet) for sheet in sheets if sheet.fault]
    for sheet in picked:
        for remark in sheet.remarks:
            tally.add_remark(remark, sheet.file)
    everything = table in ("all", ["all"], ("all",))
    taken = {sheet.number for sheet in picked}
    for sheet in sheets:
        if not sheet.aside or sheet.number in taken or (table and not everything):
            continue
        if sheet.shape == "note":
            tally.add_warning("These notes show no sign of a creature, and are passed over: {}.", sheet.file)
        elif sheet.aside == "hidden" or (everything and sheet.shape == "list"):
            case = f"{sheet.number} {one_line(sheet.title)[:40]}"
            tally.add_warning(f"Left out ({sheet.aside}), unless chosen by number: {{}}.", case)
        else:
            tally.set_aside.append(one_line(sheet.title)[:40])


def _layouts(
    kind: Importable, picked: list[Sheet], columns: Sequence[str], tally: ImportReport
) -> list[TableLayout]:
    layouts = []
    for sheet in picked:
        with tally.sparing(sheet):
            layout = without_errors(understand(kind.headers, sheet, columns), kind.headers.keys, tally)
            if layout.rows:
                layouts.append(kind.check(layout, tally))
    if sum(len(layout.rows) for layout in layouts) > kind.headers.most_rows:
        if picked[0].file:
            raise Refusal(
                f"The tables have more than {kind.headers.most_rows:,} rows. Choose fewer at a time."
            )
        raise too_many_rows(kind.headers.most_rows)
    return layouts


def import_sheets(
    turn: Turn,
    kind: str,
    sheets: list[Sheet],
    fill: Fallbacks,
    table: Choice = None,
    columns: Sequence[str] = (),
    progress: Progress = lambda done, total: None,
) -> ImportReport:
    importer, tally = choose("kind of import", kind, KINDS), ImportReport()
    fill = fill._replace(
        rarity=fill.rarity and Rarity.parse(fill.rarity),
        terrain=fill.terrain and Terrain.parse(fill.terrain),
        dice=fill.dice and str(parse_dice(fill.dice)),
    )
    picked = pick_sheets(sheets, table)
    layouts = _layouts(importer, picked, columns, tally)
    importer.read(turn, layouts, fill, tally, progress)
    if tally.unread and not tally.preview:
        raise Refusal(f"Nothing could be imported. {' '.join(tally.unread[:3])}")
    if not layouts:
        raise Refusal("The file has a header and no rows. Check that it is the right file.")
    tally.readings = list(dict.fromkeys(tally.readings or (layout.reading for layout in layouts)))
    _note_the_rest(sheets, picked, table, tally)
    tally.warn(turn)
    if turn.changes:
        files = {sheet.file for sheet in picked}
        source = f"{len(files):,} files" if len(files) > 1 else escape_refs(one_line(layouts[0].title)[:80])
        turn.say("import", f"Imported {kind} from {source}: {tally.added:,} added, {tally.updated:,} updated")
    return tally
