"""Rows as encounter tables, and back."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from msgspec.structs import replace

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import clean_name, clean_note, name_key, one_line, plural
from rules.encounters.checks import refuse_loops, table_warnings
from rules.encounters.ranges import range_text
from rules.encounters.tables import sort_rows
from rules.records.world import Encounter, Region, Table
from rules.state.campaign import World
from rules.state.turn import Turn
from saves import cells
from saves.cells import Grid
from saves.imports.cell_checks import Check, check_cells
from saves.imports.header_row import filled_cells
from saves.imports.headers import Headers
from saves.imports.layout import SheetLayout
from saves.imports.matching import Matcher
from saves.imports.report import RETIRED, ImportKind, ImportReport, ImportRequest, is_total
from saves.imports.rolls import (
    WHOLE_DATE,
    dice_named,
    holds_rolls,
    parse_rolls,
    read_weight,
    refuse_date,
    whole_weights,
)
from saves.imports.table_columns import (
    ColumnPair,
    column_pairs,
    describe_columns,
    note_columns,
    refine_columns,
    skip_unused_rolls,
)
from saves.imports.table_dice import choose_dice
from saves.imports.table_links import PointerResolver, loop_pointers
from saves.sheets.sheet import Link, Progress, Row

HEADERS = Headers(
    {
        "roll": "roll, range, die roll, dice roll, die, d, %",
        "encounter": "encounter, result, monster, creature, event, name, text, entry, "
        "encounter name, monster name, creature name, description",
        "number": "number, number appearing, no appearing, count, quantity, qty, appearing, amount, no enc",
        "table": "table, biome, terrain, environment, habitat",
        "dice": "dice, formula",
        "weight": "weight, chance, probability",
        "roll-on": "roll on, subtable, then",
        "notes": "notes, comments, remarks, details, description",
    }
)
_PERCENTAGE = re.compile(r"[(\[]?(?<![0-9.])(?P<number>[0-9]{1,3}(?:\.[0-9]{1,2})?) ?%(?: chance)?[)\]]?")


@dataclass
class _Draft:
    name: str
    dice: str
    layout: SheetLayout
    pair: ColumnPair
    rows: list[Encounter] = field(default_factory=list)
    links: list[tuple[Link, ...]] = field(default_factory=list)  # those of each row
    weights: list[Fraction] = field(default_factory=list)  # of each row, if they have no rolls


def _weight(text: str) -> Fraction:
    if (weight := read_weight(text or "1")) is None:
        raise Refusal(f"“{text[:40]}” is not a weight. Write one such as 3, 12.5% or 1/6.")
    return weight


def _checked(layout: SheetLayout, report: ImportReport) -> SheetLayout:
    layout = refine_columns(layout, report)
    checks: dict[str, Check] = {"table": lambda text, _: clean_name(text, "table's name")}
    if "roll" not in layout.columns:
        checks["weight"] = lambda text, _: _weight(text)
        weights = (read_weight(layout.cell(row, "weight")) for row in layout.rows)
        if any(weight and weight.denominator > 1 for weight in weights):
            # Among fractions, the usual weight of 1 for a missing one would swamp the rest.
            for row in layout.rows:
                with layout.at(row, "weight"):
                    if not layout.cell(row, "weight"):
                        raise Refusal("The row has no weight. Give it one, or delete the row.")
                    _weight(layout.cell(row, "weight"))
    return check_cells(layout, checks, report)


def _text(layout: SheetLayout, row: Row, pair: ColumnPair) -> str:
    text = row.cells[pair.text]
    if not text or (cells.blank(text) and "roll-on" not in layout.columns):
        return ""
    with layout.at(row, "number"):
        refuse_date(layout.cell(row, "number"), WHOLE_DATE)
    return one_line(clean_note(f"{layout.cell(row, 'number')} {text}"))


def _notes(layout: SheetLayout, row: Row, secret: list[int]) -> str:
    notes = (layout.cell(row, "notes"), *(row.cells[place] for place in secret), row.secret)
    return one_line(clean_note(" ".join(text for text in notes if not cells.blank(text))))


def _stated_dice(layout: SheetLayout, row: Row, pair: ColumnPair) -> str:
    if pair.roll is not None:
        return layout.cell(row, "dice") or dice_named(layout.header[pair.roll])
    return layout.cell(row, "dice") or next(filter(None, map(dice_named, layout.header)), "")


def _is_remark(row: Row, pair: ColumnPair) -> bool:
    """Return whether the row is a line of words across the table, such as a footnote."""
    first = row.cells[0]
    return pair.roll == 0 and filled_cells(row) == 1 and len(first) > 3 and not holds_rolls([first])


def _add(draft: _Draft, row: Row, pair: ColumnPair, text: str, notes: str) -> None:
    layout = draft.layout
    with layout.at(row, "weight" if pair.roll is None else pair.roll):
        if pair.roll is None:
            draft.weights.append(_weight(layout.cell(row, "weight")))
            spans = [(0, 0)]  # until all the weights are known
        else:
            spans = list(parse_rolls(row.cells[pair.roll]))
    pointer = one_line(layout.cell(row, "roll-on"))[: limits.NAME]
    for low, high in spans:
        draft.rows.append(Encounter(low, high, text, pointer, notes=notes))
        draft.links.append(tuple(link for link in row.links if link.column == pair.text))


def _weights_from_text(draft: _Draft, has_dice: bool) -> None:
    """Use the percentages in rows such as "Owl (90%)" as their chances, if they add up to about 100."""
    found = [list(_PERCENTAGE.finditer(row.text)) for row in draft.rows]
    if not all(len(matches) == 1 for matches in found):
        return
    weights = [_weight(match["number"]) for [match] in found]
    texts = [one_line(_PERCENTAGE.sub(" ", row.text)).strip(" :,-–") for row in draft.rows]
    if all(weights) and all(texts) and 99 <= sum(weights) <= 101:
        draft.weights = weights
        draft.rows = [replace(row, text=text) for row, text in zip(draft.rows, texts, strict=True)]
    elif len(weights) > 1 and not has_dice:
        raise Refusal(
            f"The percentages in {draft.name} add up to {float(sum(weights)):g}, not 100. If they are the "
            f"rows' chances, fix them. If each row has one chance, give the dice 1d{len(weights)}.",
            field="dice",
        )


def _ranges_by_weight(draft: _Draft) -> None:
    high = 0
    for index, weight in enumerate(whole_weights(draft.weights)):
        draft.rows[index] = replace(draft.rows[index], low=high + 1, high=high + weight)
        high += weight


def _gather(layout: SheetLayout, biome: str | None, dice: str | None, report: ImportReport) -> list[_Draft]:
    """Return the sheet's tables. `biome` names the one that has no name of its own."""
    pairs = column_pairs(layout, one_table=bool(biome))
    secret = note_columns(layout, pairs, report)
    report.readings.append(describe_columns(layout, pairs, secret))
    used = {*secret, *(place for pair in pairs for place in pair[1:] if place is not None)}
    weighted = pairs[0].roll is None
    used |= {place for name, place in layout.columns.items() if weighted or name != "weight"}
    skip_unused_rolls(layout, used, report)
    own_texts = len({pair.text for pair in pairs}) > 1
    drafts: dict[str, _Draft] = {}
    group = ""
    for row in layout.rows:
        if _is_remark(row, pairs[0]):
            report.skip_row(layout, row, "It has no roll, so it is taken for a footnote.")
            continue
        if weighted and read_weight(layout.cell(row, "weight")) == 0:
            report.skip_row(layout, row, "Its chance is 0.")
            continue
        if weighted and "weight" in layout.columns and is_total(row.cells[pairs[0].text]):
            report.skip_row(layout, row, "It is a row of totals.")
            continue
        group = layout.raw(row, "table") or group  # merged cells name a table once
        for pair in pairs:
            with layout.at(row, pair.text):
                text, notes = _text(layout, row, pair), _notes(layout, row, secret)
                name = clean_name(pair.name or group or biome or layout.title[: limits.NAME], "table's name")
                no_roll = pair.roll is not None and cells.blank(row.cells[pair.roll])
                if len(pairs) > 1 and (no_roll or (own_texts and not text)):
                    continue  # not in this biome
                if not (text or layout.cell(row, "roll-on") or row.links):
                    if not row.cells[pair.text]:
                        raise Refusal("The row does not say what is met. Fill it in, or delete the row.")
                    text = "Nothing"  # a lone dash
            if name_key(name) not in drafts:
                drafts[name_key(name)] = _Draft(name, _stated_dice(layout, row, pair), layout, pair)
            _add(drafts[name_key(name)], row, pair, text, notes)
            report.use(layout, row, used)
    for draft in drafts.values():
        if weighted and "weight" not in layout.columns:
            _weights_from_text(draft, bool(dice or draft.dice or dice_named(f"{layout.title} {layout.lead}")))
        _ranges_by_weight(draft)
    if not drafts:
        raise Refusal(
            f"{layout.title[:60]} has no row with a roll and a result. Fill it in, or leave it out."
        )
    return list(drafts.values())


def _drafts(
    layouts: list[SheetLayout], request: ImportRequest, report: ImportReport, progress: Progress
) -> dict[str, _Draft]:
    drafts: dict[str, _Draft] = {}
    for done, layout in enumerate(layouts):
        progress(done, len(layouts))
        with report.sparing(layout.sheet):
            found = _gather(layout, request.biome if len(layouts) == 1 else None, request.dice, report)
            for draft in found:
                listed = draft.pair.roll is None or layout.sheet.shape == "list"
                hints = (layout.title, layout.lead)
                draft.dice, draft.rows = choose_dice(
                    draft.name, draft.dice, hints, draft.rows, listed, request.dice, report
                )
            for draft in found:
                name, number = draft.name, layout.rows[0].number
                whole = name[:100] if name == layout.title else f"{layout.title[:50]} {name[:50]}"
                while name_key(draft.name) in drafts:
                    draft.name = clean_name(f"{whole} ({number})")
                    number += 1
                drafts[name_key(draft.name)] = draft
            has_no_header = not (layout.header_row or request.header is False)
            if (
                has_no_header
                and found[0].pair.roll is None
                and len((first := found[0].rows[0].text).split()) < 4
            ):
                report.add_warning(
                    "No header was found, so “{}” is a result. Add a header if it is not.", first[:40]
                )
    return drafts


def _resolve_pointers(turn: Turn, drafts: dict[str, _Draft], report: ImportReport) -> None:
    campaign = turn.campaign
    known = {key: draft.name for key, draft in drafts.items()}
    for former, number in turn.index.former_names(Table):
        table = campaign.require(Table, number)
        if name_key(table.name) not in drafts or name_key(former) not in drafts:
            known[name_key(former)] = table.name
    known |= {name_key(table.name): table.name for table in campaign.all(Table)}
    made: dict[int, dict[str, str]] = defaultdict(dict)
    for key, draft in drafts.items():
        made[draft.layout.sheet.number][name_key(draft.pair.name)] = known[key]
    pointers = PointerResolver(known, dict(made), report)
    for draft in drafts.values():
        literal = "roll-on" in draft.layout.columns  # it has a column for pointers, so its text is only text
        rows = zip(draft.rows, draft.links, strict=True)
        draft.rows = [pointers.follow(row, links, draft.name, literal) for row, links in rows]
    # Links may loop, as in "roll again", and one loop must not refuse a whole vault.
    linking = {key for key, draft in drafts.items() if draft.layout.sheet.file or any(draft.links)}
    targets = {key: [name_key(row.table) for row in draft.rows if row.table] for key, draft in drafts.items()}
    for key, target in dict.fromkeys(loop_pointers(targets)):
        if key in linking:
            draft = drafts[key]
            report.add_warning(
                "Pointers that would loop stay as text: {}.", f"{known[key]} to {known[target]}"
            )
            draft.rows = [
                _pointer_as_text(row) if name_key(row.table) == target else row for row in draft.rows
            ]


def _pointer_as_text(row: Encounter) -> Encounter:
    return replace(
        row, text=f"{row.text} (roll on {row.table})" if row.text else f"Roll on {row.table}", table=""
    )


def import_encounters(
    turn: Turn, layouts: list[SheetLayout], request: ImportRequest, report: ImportReport, progress: Progress
) -> None:
    """Add or update the encounter tables in these sheets."""
    campaign = turn.campaign
    drafts = _drafts(layouts, request, report, progress)
    matcher = Matcher(turn, Table, report, drafts)
    existing = {key: matcher.row(draft.name) for key, draft in drafts.items()}
    _resolve_pointers(turn, drafts, report)
    biomes, tables = {name_key(region.biome) for region in campaign.active(Region)}, []
    for key, draft in drafts.items():
        name, old = draft.name, existing[key]
        if old and old.retired:
            report.leave_out(draft.layout.sheet, f"table {name}", RETIRED)
            continue
        rows = sort_rows(draft.rows)
        new = old or Table(id=campaign.next_id(Table), name=name, dice="", rows=())
        if draft.layout.sheet.rerolls is not None:
            new = replace(new, rerolls=draft.layout.sheet.rerolls)
        tables.append(new := turn.put(replace(new, dice=draft.dice, rows=rows)))
        first = rows[0].text or f"-> {rows[0].table}"
        report.count(
            old is None, new != old, f"{name}: {new.dice}, {plural(len(rows), 'row')}: {first[:30]}…"
        )
        if biomes and biomes.isdisjoint(map(name_key, (new.name, *new.biomes))):
            report.add_warning(
                "A fumble rolls on the table named for the biome, and no region's biome is {}.", name
            )
    refuse_loops(campaign)
    for table in tables:
        for warning in table_warnings(campaign, table):
            report.add_warning(warning)


def export_encounters(world: World) -> Grid:
    """Return the encounter tables as a sheet that imports again unchanged."""
    rows = []
    for table in world.active(Table):
        for row in table.rows:
            # "2 to 4", since a spreadsheet takes 2-4 for a date.
            roll = re.sub(r"(?<=\d)-", " to ", range_text(row.low, row.high))
            rows.append((table.name, table.dice, roll, row.text, row.table, row.notes))
    return Grid(("table", "dice", "roll", "encounter", "roll_on", "notes"), rows).without_empty("notes")


KIND = ImportKind("encounters", HEADERS, import_encounters, export_encounters, _checked)
