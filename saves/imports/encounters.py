"""Rows as encounter tables, and back."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.base import limits
from rules.base.refusal import Refusal, check_range
from rules.base.text import clean_name, clean_note, name_key, one_line, plural
from rules.encounters.checks import refuse_loops, table_warnings
from rules.encounters.ranges import range_text
from rules.encounters.tables import sort_rows
from rules.records.world import Encounter, Region, Table
from rules.state.campaign import Campaign
from rules.state.turn import Past, Turn
from saves import cells
from saves.cells import Grid
from saves.imports.guesses import Check, loosened
from saves.imports.header_row import filled
from saves.imports.headers import Headers
from saves.imports.kind import Importable
from saves.imports.layout import TableLayout
from saves.imports.report import Fallbacks, ImportReport, Progress
from saves.imports.rolls import dice_named, holds_rolls, parse_rolls
from saves.imports.table_columns import Strand, reading, secret_places, strands_of, with_columns
from saves.imports.table_dice import settle_dice
from saves.imports.table_links import Pointers, looping
from saves.sheets.sheet import Link, Row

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
    },
    rolled=True,
)


@dataclass
class _Draft:
    name: str
    dice: str
    layout: TableLayout
    strand: Strand
    rows: list[Encounter] = field(default_factory=list)
    links: list[tuple[Link, ...]] = field(default_factory=list)  # those of each row


def _weight(text: str) -> int:
    return check_range(cells.count(text.removesuffix("%").strip() or "1"), 1, 1000, "A weight")


def _checked(layout: TableLayout, tally: ImportReport) -> TableLayout:
    layout = with_columns(layout, tally)
    checks: dict[str, Check] = {"table": lambda text, _: clean_name(text, "table's name")}
    if "roll" not in layout.columns:
        checks["weight"] = lambda text, _: _weight(text)
    return loosened(layout, checks, tally)


def _text(layout: TableLayout, row: Row, strand: Strand) -> str:
    text = row.cells[strand.text]
    if not text or (cells.blank(text) and "roll-on" not in layout.columns):
        return ""
    return one_line(clean_note(f"{layout.cell(row, 'number')} {text}"))


def _notes(layout: TableLayout, row: Row, secret: list[int]) -> str:
    notes = (layout.cell(row, "notes"), *(row.cells[place] for place in secret), row.secret)
    return one_line(clean_note(" ".join(text for text in notes if not cells.blank(text))))


def _stated_dice(layout: TableLayout, row: Row, strand: Strand) -> str:
    if strand.roll is not None:
        return layout.cell(row, "dice") or dice_named(layout.header[strand.roll])
    return layout.cell(row, "dice") or next(filter(None, map(dice_named, layout.header)), "")


def _is_remark(row: Row, strand: Strand) -> bool:
    """A line of words across the table, such as a footnote."""
    first = row.cells[0]
    return strand.roll == 0 and filled(row) == 1 and len(first) > 3 and not holds_rolls([first])


def _add(draft: _Draft, row: Row, strand: Strand, text: str, notes: str) -> None:
    layout = draft.layout
    with layout.at(row, "weight" if strand.roll is None else strand.roll):
        if strand.roll is None:
            low = draft.rows[-1].high + 1 if draft.rows else 1
            spans = [(low, low + _weight(layout.cell(row, "weight")) - 1)]
        else:
            spans = list(parse_rolls(row.cells[strand.roll]))
    pointer = one_line(layout.cell(row, "roll-on"))[: limits.NAME]
    for low, high in spans:
        draft.rows.append(Encounter(low, high, text, pointer, notes=notes))
        draft.links.append(tuple(link for link in row.links if link.column == strand.text))


def _gather(layout: TableLayout, biome: str | None, tally: ImportReport) -> list[_Draft]:
    """The sheet's tables. `biome` names the one that has no name of its own."""
    strands = strands_of(layout, one_table=bool(biome))
    secret = secret_places(layout, strands, tally)
    tally.readings.append(reading(layout, strands, secret, tally))
    own_texts = len({strand.text for strand in strands}) > 1
    drafts: dict[str, _Draft] = {}
    group = ""
    for row in layout.rows:
        if _is_remark(row, strands[0]):
            tally.add_warning("Lines that are no row of the table are passed over: {}.", layout.where(row))
            continue
        group = layout.raw(row, "table") or group  # merged cells name a table once
        for strand in strands:
            with layout.at(row, strand.text):
                text, notes = _text(layout, row, strand), _notes(layout, row, secret)
                name = clean_name(
                    strand.name or group or biome or layout.title[: limits.NAME], "table's name"
                )
                no_roll = strand.roll is not None and cells.blank(row.cells[strand.roll])
                if len(strands) > 1 and (no_roll or (own_texts and not text)):
                    continue  # not in this biome
                if not (text or layout.cell(row, "roll-on") or row.links):
                    if not row.cells[strand.text]:
                        raise Refusal("The row does not say what is met. Fill it in, or delete the row.")
                    text = "Nothing"  # a lone dash
            if name_key(name) not in drafts:
                drafts[name_key(name)] = _Draft(name, _stated_dice(layout, row, strand), layout, strand)
            _add(drafts[name_key(name)], row, strand, text, notes)
    if not drafts:
        raise Refusal(
            f"{layout.title[:60]} has no row with a roll and a result. Fill it in, or leave it out."
        )
    return list(drafts.values())


def _drafts(
    layouts: list[TableLayout], fill: Fallbacks, tally: ImportReport, progress: Progress
) -> dict[str, _Draft]:
    drafts: dict[str, _Draft] = {}
    for done, layout in enumerate(layouts):
        progress(done, len(layouts))
        with tally.sparing(layout.sheet):
            found = _gather(layout, fill.biome if len(layouts) == 1 else None, tally)
            for draft in found:
                listed = draft.strand.roll is None or layout.sheet.shape == "list"
                hints = (layout.title, layout.lead)
                draft.dice, draft.rows = settle_dice(
                    draft.name, draft.dice, hints, draft.rows, listed, fill.dice, tally
                )
            for draft in found:
                name, number = draft.name, layout.rows[0].number
                whole = name[:100] if name == layout.title else f"{layout.title[:50]} {name[:50]}"
                while name_key(draft.name) in drafts:
                    draft.name = clean_name(f"{whole} ({number})")
                    number += 1
                drafts[name_key(draft.name)] = draft
            unweighted = found[0].strand.roll is None and "weight" not in layout.columns
            if unweighted and all(re.search("[0-9] ?%", row.text) for row in found[0].rows):
                tally.add_warning(
                    "Percentages in the text are not used, and each row has one chance: {}. "
                    "Give them a column of their own.",
                    found[0].name,
                )
            if layout.headless and found[0].strand.roll is None and len(found[0].rows[0].text.split()) < 4:
                first = found[0].rows[0].text[:40]
                tally.add_warning(
                    "No header was found, so “{}” is a result. Add a header if it is not.", first
                )
    return drafts


def _point(campaign: Campaign, drafts: dict[str, _Draft], tally: ImportReport) -> None:
    known = {key: draft.name for key, draft in drafts.items()}
    known |= {name_key(table.name): table.name for table in campaign.all(Table)}
    made: dict[int, dict[str, str]] = defaultdict(dict)
    for key, draft in drafts.items():
        made[draft.layout.sheet.number][name_key(draft.strand.name)] = known[key]
    pointers = Pointers(known, dict(made), tally)
    for draft in drafts.values():
        literal = "roll-on" in draft.layout.columns  # it has a column for pointers, so its text is only text
        rows = zip(draft.rows, draft.links, strict=True)
        draft.rows = [pointers.follow(row, links, draft.name, literal) for row, links in rows]
    # Links may loop, as in "roll again", and one loop must not cost the GM a whole vault.
    linking = {key for key, draft in drafts.items() if draft.layout.sheet.file or any(draft.links)}
    targets = {key: [name_key(row.table) for row in draft.rows if row.table] for key, draft in drafts.items()}
    for key, target in dict.fromkeys(looping(targets)):
        if key in linking:
            draft = drafts[key]
            tally.add_warning(
                "Pointers that would loop stay as text: {}.", f"{known[key]} to {known[target]}"
            )
            draft.rows = [_unpointed(row) if name_key(row.table) == target else row for row in draft.rows]


def _unpointed(row: Encounter) -> Encounter:
    return replace(
        row, text=f"{row.text} (roll on {row.table})" if row.text else f"Roll on {row.table}", table=""
    )


def import_encounters(
    turn: Turn, layouts: list[TableLayout], fill: Fallbacks, tally: ImportReport, progress: Progress
) -> None:
    campaign = turn.campaign
    drafts = _drafts(layouts, fill, tally, progress)
    _point(campaign, drafts, tally)
    biomes, tables = {name_key(region.biome) for region in campaign.active(Region)}, []
    for key, draft in drafts.items():
        name, old = draft.name, campaign.find(Table, draft.name)
        if old and old.retired:
            tally.add_retired(name)
            continue
        rows = sort_rows(draft.rows)
        new = old or Table(id=campaign.next_id(Table), name=name, dice="", rows=())
        tables.append(new := turn.put(replace(new, dice=draft.dice, rows=rows)))
        first = rows[0].text or f"-> {rows[0].table}"
        tally.count(old is None, new != old, f"{name}: {new.dice}, {plural(len(rows), 'row')}: {first[:30]}…")
        if biomes and key not in biomes:
            tally.add_warning(
                "A fumble rolls on the table named for the biome, and no region's biome is {}.", name
            )
    refuse_loops(campaign)
    tally.faults += [fault for table in tables for fault in table_warnings(campaign, table)]


def export_encounters(campaign: Campaign, past: Past) -> Grid:
    # "2 to 4", since a spreadsheet takes 2-4 for a date.
    rows = [
        (
            table.name,
            table.dice,
            re.sub(r"(?<=\d)-", " to ", range_text(row.low, row.high)),
            row.text,
            row.table,
            row.notes,
        )
        for table in campaign.active(Table)
        for row in table.rows
    ]
    header = ("table", "dice", "roll", "encounter", "roll_on", "notes")
    if any(row[-1] for row in rows):
        return Grid(header, rows)
    return Grid(header[:-1], [row[:-1] for row in rows])


KIND = Importable("encounters", HEADERS, import_encounters, export_encounters, _checked)
