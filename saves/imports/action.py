"""An import as one action: all of it, or nothing."""

from collections.abc import Sequence

from rules.base.record import quoted
from rules.base.refusal import Refusal
from rules.base.text import choose, one_line
from rules.records.scales import Rarity, Terrain
from rules.state.turn import Turn
from saves.imports.kinds import KINDS
from saves.imports.layout import pick_sheets, understand
from saves.imports.tally import Fill, Progress, Tally
from saves.sheets.sheet import Sheet


def import_sheets(
    turn: Turn,
    kind: str,
    sheets: list[Sheet],
    fill: Fill,
    table: str | None = None,
    columns: Sequence[str] = (),
    progress: Progress = lambda done, total: None,
) -> Tally:
    importer, tally = choose("kind of import", kind, KINDS), Tally()
    fill = Fill(
        fill.rarity and Rarity.parse(fill.rarity), fill.terrain and Terrain.parse(fill.terrain), fill.biome
    )
    layouts = [
        understand(importer.headers, sheet, columns) for sheet in pick_sheets(importer.headers, sheets, table)
    ]
    if not any(layout.rows for layout in layouts):
        raise Refusal("The file has a header and no rows. Check that it is the right file.")
    tally.readings = list(dict.fromkeys(layout.reading for layout in layouts))
    importer.read(turn, layouts, fill, tally, progress)
    tally.warn(turn)
    if turn.changes:
        source = quoted(one_line(layouts[0].title)[:80])
        turn.say("import", f"Imported {kind} from {source}: {tally.added:,} added, {tally.updated:,} updated")
    return tally
