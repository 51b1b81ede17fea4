"""Rows as encounter tables: one list, a column of rolls for each biome, or a column of results for each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.base import limits
from rules.base.refusal import Refusal, within
from rules.base.text import clean_name, clean_note, fold, one_line, plural
from rules.encounters.checks import faults, refuse_loops
from rules.encounters.dice import read_dice
from rules.encounters.ranges import range_text, read_range
from rules.encounters.tables import dice_for, in_order
from rules.records.world import Encounter, Region, Table
from rules.state.campaign import Campaign
from rules.state.turn import Past, Turn
from saves import cells
from saves.cells import Grid
from saves.imports.headers import Headers, dice_in
from saves.imports.kind import Importable
from saves.imports.layout import Layout
from saves.imports.tally import Fill, Progress, Tally
from saves.sheets.sheet import Row

HEADERS = Headers(
    {
        "roll": "roll, range, die roll, dice roll, die, d, %",
        "encounter": "encounter, result, monster, creature, event, name, text, entry, description",
        "number": "number, number appearing, no appearing, count, quantity, qty",
        "table": "table, biome, terrain, environment, habitat",
        "dice": "dice, formula",
        "weight": "weight",
        "roll-on": "roll on, subtable, then",
        "notes": "notes, comments, remarks, details, description",
    },
    rolled=True,
)

_POINTER = re.compile(
    r"(?:(.*?)\W*\b(?:re-?)?roll (?:again )?on (?:the )?(.+?)(?: table)?\.?|(.*?) ?(?:->|→) ?(.+))",
    re.IGNORECASE,
)
_STATISTICS = {"id", "#", "cr", "hd", "hp", "ac", "xp", "level", "page"}


class _Strand(NamedTuple):
    """The two columns that make one table."""

    name: str
    roll: int | None
    text: int


class _Draft(NamedTuple):
    name: str
    dice: str
    rows: list[Encounter]
    literal: bool  # it has a column for pointers, so its text is only text


def _holds_rolls(layout: Layout, place: int) -> bool:
    filled = [row.cells[place] for row in layout.rows[:200] if not cells.blank(row.cells[place])]
    return sum(
        bool(re.match(r"[0-9≤≥<>]", text)) and not re.search(r"d[0-9]| [a-z]{4,}$", text) for text in filled
    ) * 2 > len(filled)


def _strands(layout: Layout) -> list[_Strand]:
    columns, header = layout.columns, layout.header
    free = [p for p, text in enumerate(header) if p not in columns.values() and fold(text) not in _STATISTICS]
    free = [p for p in free if any(row.cells[p] for row in layout.rows)]
    dice = [p for p in free if dice_in(header[p])]
    rolls = [p for p in free if _holds_rolls(layout, p)]
    roll, text = columns.get("roll"), columns.get("encounter")
    if roll is not None and text is not None:
        # A long table is often printed in two halves, side by side.
        return [
            _Strand("", roll, text),
            *(_Strand("", p, p + 1) for p in dice if p + 1 in free and header[p + 1] == header[text]),
        ]
    words = [p for p in free if p not in rolls and p not in dice]
    if text is None and not words:
        raise Refusal("No column says what is met. Say which it is (--column encounter=HEADER).")
    if roll is None and len(rolls) == 1 and text is None and rolls[0] < words[0]:
        roll = rolls[0]
    if roll is not None:
        words = [p for p in words if header[p]] or words[:1]
        return [
            _Strand(
                header[p] if len(words) > 1 else "", max(d for d in (roll, *dice) if d < p or d == roll), p
            )
            for p in words
        ]
    text = words[0] if text is None else text
    named = [p for p in rolls if header[p]]
    if len(named) > 1:
        return [_Strand(header[p], p, text) for p in named]
    return [_Strand("", next(iter(named or rolls), None), text)]


def _spans(text: str) -> Iterator[tuple[int, int]]:
    for part in re.split(r"[,;] ", one_line(text)):
        if span := read_range(part):
            yield span
        elif re.search(r"[0-9]{4}-[0-9]|[0-9]/[0-9]|[0-9][-. ]+[A-Z][a-z]{2}\b|^[A-Z][a-z]{2}-[0-9]", part):
            raise Refusal(
                f"“{part[:40]}” looks like a range that a spreadsheet made a date. Retype it as in 2 to 4."
            )
        else:
            raise Refusal(f"“{part[:40]}” is not a roll. Write one such as 7, 2-4, 95–00 or 12+.")


def _text(layout: Layout, row: Row, strand: _Strand) -> str:
    text, number, notes = row.cells[strand.text], layout.cell(row, "number"), layout.cell(row, "notes")
    if not text or (cells.blank(text) and "roll-on" not in layout.columns):
        return ""
    return one_line(clean_note(f"{number} {text} {f'({notes})' if notes else ''}"))


def _gather(layout: Layout, fill: Fill, drafts: dict[str, _Draft], alone: bool) -> None:
    strands, group, earlier = _strands(layout), "", set(drafts)
    own_texts = len({strand.text for strand in strands}) > 1
    for row in layout.rows:
        group = layout.raw(row, "table") or group  # merged cells name a table once
        for strand in strands:
            with layout.at(row, strand.text):
                text, pointer = _text(layout, row, strand), one_line(layout.cell(row, "roll-on"))
                name = clean_name(
                    strand.name or group or (alone and fill.biome) or layout.title, "table's name"
                )
            roll = "" if strand.roll is None else row.cells[strand.roll]
            if len(strands) > 1 and (cells.blank(roll) or (own_texts and not text)):
                continue  # not in this biome
            if not (text or pointer):
                with layout.at(row, strand.text):
                    raise Refusal("The row does not say what is met. Fill it in, or delete the row.")
            if fold(name) in earlier:
                name = clean_name(f"{layout.title[:50]} {name[:50]} ({layout.rows[0].number})")
            dice = layout.cell(row, "dice") or (
                "" if strand.roll is None else dice_in(layout.header[strand.roll])
            )
            draft = drafts.setdefault(fold(name), _Draft(name, dice, [], "roll-on" in layout.columns))
            with layout.at(row, "weight" if strand.roll is None else strand.roll):
                if strand.roll is None:
                    low = draft.rows[-1].high + 1 if draft.rows else 1
                    weight = within(cells.count(layout.cell(row, "weight") or "1"), 1, 1000, "A weight")
                    roll = f"{low}-{low + weight - 1}"
                draft.rows.extend(Encounter(*span, text, pointer[: limits.NAME]) for span in _spans(roll))


def _pointed(row: Encounter, known: dict[str, str]) -> Encounter:
    """Text such as "Roll on the Ruins table" points there, if there is such a table."""
    match = _POINTER.fullmatch(row.text) if len(row.text) < 400 else None
    target = known.get(fold(match[2] or match[4])) if match else None
    return replace(row, text=match[1] or match[3] or "", table=target) if match and target else row


def import_encounters(
    turn: Turn, layouts: list[Layout], fill: Fill, tally: Tally, progress: Progress
) -> None:
    campaign = turn.campaign
    drafts: dict[str, _Draft] = {}
    for done, layout in enumerate(layouts):
        progress(done, len(layouts))
        _gather(layout, fill, drafts, alone=len(layouts) == 1)
    known = {key: draft.name for key, draft in drafts.items()}
    known |= {fold(table.name): table.name for table in campaign.all(Table)}
    biomes, tables = {fold(region.biome) for region in campaign.active(Region)}, []
    for key, (name, dice, rows, literal) in drafts.items():
        old = campaign.find(Table, name)
        if old and old.retired:
            tally.add_warning("Retired, and so left alone: {}. Restore them first.", name)
            continue
        if dice and not read_dice(dice):
            tally.add_warning(
                "These dice cannot be rolled here, so dice are chosen from the rows: {}.", dice[:40]
            )
            dice = ""
        listed = in_order(rows if literal else (_pointed(row, known) for row in rows))
        new = Table(
            id=old.id if old else campaign.next_id(Table),
            name=old.name if old else name,
            dice=dice_for(dice, listed),
            rows=listed,
        )
        tables.append(turn.put(new))
        tally.count(
            old is None,
            new != old,
            f"{name}: {new.dice}, {plural(len(listed), 'row')}: {listed[0].text[:30]}…",
        )
        if biomes and key not in biomes:
            tally.add_warning(
                "A fumble rolls on the table named for the biome, and no region's biome is {}.", name
            )
    refuse_loops(campaign)
    for table in tables:
        for fault in faults(campaign, table):
            turn.warn(fault)


def export_encounters(campaign: Campaign, past: Past) -> Grid:
    # "2 to 4", since a spreadsheet takes 2-4 for a date.
    rows = [
        (
            table.name,
            table.dice,
            re.sub(r"(?<=\d)-", " to ", range_text(row.low, row.high)),
            row.text,
            row.table,
        )
        for table in campaign.active(Table)
        for row in table.rows
    ]
    return Grid(("table", "dice", "roll", "encounter", "roll_on"), rows)


KIND = Importable("encounters", HEADERS, import_encounters, export_encounters)
