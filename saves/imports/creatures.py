"""Rows as creatures, with their habitats and numbers."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from rules.base import limits
from rules.base.refusal import Refusal, check_range
from rules.base.text import clean_names, clean_note, name_key, one_line, plural
from rules.hexes.lands import guess_ground
from rules.records.populations import PopulationFact
from rules.records.rarity_and_terrain import Rarity
from rules.records.world import WORLD, Creature
from rules.state.campaign import World
from rules.state.turn import Turn
from rules.story.links import Links
from rules.world.amounts import amounts_text, parse_amounts
from rules.world.creatures import put_creature
from rules.world.seasons import seasons_in_calendar
from saves import cells
from saves.cells import Cell, Grid, joined
from saves.imports.cell_checks import Check, check_cells
from saves.imports.counts import CountImporter, count_cells, exported_cell, is_export, require_one_or_each
from saves.imports.headers import NOTES, Headers, RecordSigns, header_key, header_keys
from saves.imports.layout import SheetLayout
from saves.imports.matching import matched_rows
from saves.imports.report import ImportKind, ImportReport, ImportRequest
from saves.sheets.sheet import Part, Progress, Row

_STATISTIC_NAMES = (
    "ac|armou?r class|armou?r|defen[cs]e, hp|hit points|health, hd|hit dice|level|lvl|cr|challenge, "
    "str|strength, dex|dexterity, morale|ml, speed|move|movement|mv, attacks?|atk|damage"
)
# A statistic's name beside a number, or at the head of a table's column.
_STATISTICS = "(?i)" + "|".join(
    rf"(\b(?:{words})\b(?:[^\w\n]|</\w+>){{1,8}}[0-9]|(?<=[0-9]) ?(?:{words})\b|\| *\**(?:{words})\** *\|)"
    for words in _STATISTIC_NAMES.split(", ")
)


def _hints(parts: Sequence[Part]) -> list[Part]:
    """Return the rarity and the habitats that a record gives as traits, as nested tags or in its title."""
    fields = [(header_key(part.key), part.value) for part in parts if part.key]
    tags = " ".join(value for key, value in fields if key == "tag")
    traits = [trait for key, value in fields if key == "trait" for trait in cells.split(value)]
    traits += re.findall(r"(?:rarity|trait)/(\w+)", tags)
    traits += re.findall(r"\((\w+)\)$", parts[0].text) if parts else []
    hints = [Part("rarity", word, "", "hint") for word in traits if name_key(word) in list(Rarity)]
    if habitats := re.findall(r"(?:environment|habitat|biome)/([^/\s,\"]+)", tags):
        hints.append(Part("habitats", joined(habitats), "", "hint"))
    return hints


HEADERS = Headers(
    {
        "name": "name, creature, creature name, monster, monster name, beast, animal, species, title",
        "rarity": "rarity, rarity tier, frequency, tier",
        "habitats": "habitat, biome, environment, terrain, climate terrain, found in, location, where",
        "regions": "regions, lives in, roams",
        "count": "count, population, pop, number, quantity, qty, how many",
        "capacity": "capacity, max, maximum",
        "lair": "lair, has lair",
        "wants": "wants, bait, lure",
        "seasons": "seasons, active seasons",
        "quarry": "quarry",
        "yields": "yields, yield",
        "notes": NOTES,
        "exported": "exported",
    },
    RecordSigns(
        "creature",
        frozenset(header_keys("statblock, rarity, hp, ac, cr, hd, habitat, creature, monster")),
        tags=r"(?i)creature|monst|beast|bestiary|animal|fauna",
        statistics=_STATISTICS,
        other_tags=r"(?i)\b(?:item|weapon|spell|location|place|region|session|journal|quest|faction|pc|player)s?\b",
        hints=_hints,
    ),
    by_content={"rarity": lambda text: name_key(text) in list(Rarity), "habitats": guess_ground},
)
_LISTS = ("habitats", "regions", "seasons")
_MAX_WORDS = 8  # in a name, where the column may hold prose instead
_EXPORTED = "name rarity lair wants seasons habitats regions count capacity quarry notes exported yields"


def _readers(places_in: Callable[[str], list[str]]) -> dict[str, Callable[[str], Any]]:
    return {
        "rarity": lambda text: Rarity.parse(text.removesuffix(".")),
        "lair": cells.flag,
        "wants": lambda text: one_line(clean_note(text)),
        "seasons": lambda text: clean_names(cells.split(text), "season"),
        "habitats": lambda text: clean_names(places_in(text), "habitat"),
        "yields": lambda text: parse_amounts([text]),
        "quarry": lambda text: check_range(cells.count(text), 0, 5, "The quarry"),
    }


def _checked(layout: SheetLayout, report: ImportReport) -> SheetLayout:
    def reading(read: Callable[[str], Any]) -> Check:
        return lambda text, _: read(text)

    def listed(field: str) -> Check:
        def check(text: str, _: Row) -> None:
            names = clean_names(cells.split(text), field.removesuffix("s"))
            if layout.is_guess(field) and any(len(name.split()) > _MAX_WORDS for name in names):
                raise Refusal("It is prose. Give names, separated by commas.")

        return check

    def numbers(text: str, row: Row) -> list[int]:
        found = [
            cells.count(part.strip().removesuffix("fixed").strip()) for part in name_key(text).split(";")
        ]
        places = cells.split(layout.cell(row, "regions") or layout.cell(row, "habitats"))
        require_one_or_each(len(found), len(places))
        if max(found) > 1 and name_key(layout.cell(row, "rarity")) == Rarity.UNIQUE:
            raise Refusal(f"A unique creature has only one of its kind, not {max(found):,}. Give 0 or 1.")
        return [check_range(number, 0, limits.COUNT, "A count") for number in found]

    def capacity(text: str, row: Row) -> None:
        count = layout.cell(row, "count")
        least = int(count[:12]) if count.isdecimal() else 0
        if max(numbers(text, row)) < least and layout.is_guess("capacity"):
            raise Refusal("It is below the count. Raise it.")

    checks = {field: reading(read) for field, read in _readers(cells.split).items()}
    checks |= {field: listed(field) for field in _LISTS} | {"count": numbers, "capacity": capacity}
    return check_cells(layout, checks, report, prose=(*_LISTS, "yields"))


def _fields(layout: SheetLayout, row: Row, counts: CountImporter) -> dict[str, Any]:
    """Return only the fields that the row gives, so that an empty cell keeps the campaign's value."""
    found = {}
    for field, read in _readers(counts.places_in).items():
        if text := layout.raw(row, field) if field == "wants" else layout.cell(row, field):
            with layout.at(row, field):
                found[field] = read(text)
    return found


def import_creatures(
    turn: Turn, layouts: list[SheetLayout], request: ImportRequest, report: ImportReport, progress: Progress
) -> None:
    """Add or update a creature for each row."""
    campaign, counts = turn.campaign, CountImporter(turn, request.counts, report)
    links = Links(turn.before)
    for layout, row, name, old in matched_rows(turn, Creature, layouts, report, progress, is_export):
        before, new = len(turn.changes), None
        with report.sparing(layout.sheet, row):
            fields = _fields(layout, row, counts)
            fields["notes"] = report.notes(links, layout, row, old)
            if not (old or "rarity" in fields):
                with layout.at(row, "rarity"):
                    if not request.rarity:
                        raise Refusal("It has no rarity. Choose one for such creatures.", field="rarity")
                fields["rarity"] = Rarity(report.fall_back("rarity", request.rarity))
            new = (
                replace(old, **fields)
                if old
                else Creature(id=campaign.next_id(Creature), name=name, **fields)
            )
        if new is None:
            continue
        new = put_creature(turn, old, new) if old else turn.put(new)
        report.use(layout, row)
        with report.sparing(layout.sheet, row):
            new = counts.import_row(layout, row, new, known=old is not None)
        if new.seasons and not seasons_in_calendar(campaign, new):
            report.add_warning("The calendar lacks the seasons of {}, so they are about all year.", name)
        homes = len(new.roams or campaign.now.stocks(new.id).keys() - {WORLD})
        where = f"{campaign.now.total(new):,} in {plural(homes, 'region')}"
        # A count that the file repeats is a new fact, but changes nothing that the GM sees.
        changed = any(not isinstance(change.after, PopulationFact) for change in turn.changes[before:])
        report.count(old is None, changed, f"{name}: {new.rarity}, {where}")
    counts.finish()


def export_creatures(world: World) -> Grid:
    """Return the creatures as a sheet that imports again unchanged."""
    rows, links = [], Links(world)
    for c in world.active(Creature):
        row: list[Cell] = [c.name, str(c.rarity), c.lair, c.wants, joined(c.seasons), joined(c.habitats)]
        row += [joined(region.name for region in world.homes(c)), *count_cells(world, c)]
        row += [
            c.quarry or None,
            links.with_present_names(c.notes, c),
            exported_cell(world, c),
            amounts_text(c.yields),
        ]
        rows.append(row)
    return Grid(_EXPORTED.split(), rows).without_empty("yields")


KIND = ImportKind("creatures", HEADERS, import_creatures, export_creatures, _checked)
