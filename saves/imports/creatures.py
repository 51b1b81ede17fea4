"""Rows as creatures, with their habitats and numbers."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from rules.base import limits
from rules.base.refusal import Refusal, check_range
from rules.base.text import clean_name, clean_names, clean_note, name_key, one_line, plural
from rules.records.populations import PopulationFact
from rules.records.scales import Rarity
from rules.records.world import WORLD, Creature
from rules.state.campaign import Campaign
from rules.state.turn import Past, Turn
from rules.world.creatures import recount
from rules.world.populations import standing_facts
from rules.world.seasons import seasons_in_calendar
from saves import cells
from saves.cells import Grid, joined
from saves.imports.cell_checks import Check, check_cells
from saves.imports.counts import CountImporter, count_cells, exported_cell, is_export, require_one_or_each
from saves.imports.headers import NOTES, Headers
from saves.imports.kind import ImportKind
from saves.imports.layout import SheetLayout
from saves.imports.matching import Matcher
from saves.imports.report import ImportReport, ImportRequest, listed_names, named_rows
from saves.sheets.sheet import Progress, Row

HEADERS = Headers(
    {
        "name": "name, creature, creature name, monster, monster name, beast, animal, species",
        "rarity": "rarity, rarity tier, frequency, tier",
        "habitats": "habitat, biome, environment, terrain, climate terrain, found in, location, where",
        "regions": "regions, lives in, roams",
        "count": "count, population, pop, number, quantity, qty, how many",
        "capacity": "capacity, max, maximum",
        "lair": "lair, has lair",
        "wants": "wants, bait, lure",
        "seasons": "seasons, active seasons",
        "quarry": "quarry",
        "notes": NOTES,
        "exported": "exported",
    },
    noted=True,
)
_LISTS = ("habitats", "regions", "seasons")
_MAX_WORDS = 8  # in a name, where the column may hold prose instead
_EXPORTED = "name rarity lair wants seasons habitats regions count capacity quarry notes exported"


def _readers(places_in: Callable[[str], list[str]]) -> dict[str, Callable[[str], Any]]:
    return {
        "rarity": Rarity.parse,
        "lair": cells.flag,
        "wants": lambda text: one_line(clean_note(text)),
        "seasons": lambda text: clean_names(cells.split(text), "season"),
        "habitats": lambda text: clean_names(places_in(text), "habitat"),
        "quarry": lambda text: check_range(cells.count(text), 0, 5, "The quarry"),
    }


def _checked(layout: SheetLayout, report: ImportReport) -> SheetLayout:
    def reading(read: Callable[[str], Any]) -> Check:
        return lambda text, _: read(text)

    def listed(field: str) -> Check:
        def check(text: str, _: Row) -> None:
            names = clean_names(cells.split(text), field.removesuffix("s"))
            if layout.is_guess(field) and any(len(name.split()) > _MAX_WORDS for name in names):
                raise Refusal("It is prose. Give names, parted by commas.")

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
    if layout.sheet.shape == "note":
        checks["name"] = reading(clean_name)
    return check_cells(layout, checks, report, prose=_LISTS)


def _fields(layout: SheetLayout, row: Row, counts: CountImporter, old: Creature | None) -> dict[str, Any]:
    """Only what the row says, so that an empty cell leaves the campaign's own value."""
    found = {}
    for field, read in _readers(counts.places_in).items():
        if text := layout.raw(row, field) if field == "wants" else layout.cell(row, field):
            with layout.at(row, field):
                found[field] = read(text)
    with layout.at(row, "notes"):
        found["notes"] = layout.notes(row, old.notes if old else "")
    return found


def import_creatures(
    turn: Turn, layouts: list[SheetLayout], request: ImportRequest, report: ImportReport, progress: Progress
) -> None:
    campaign, counts = turn.campaign, CountImporter(turn, request.counts, report)
    creatures = Matcher(turn, Creature, report, listed_names(layouts))
    for layout, row, name in named_rows(layouts, report, progress):
        old, before = creatures.row(name, is_export(layout)), len(turn.changes)
        if old and old.retired:
            report.add_retired(name)
            continue
        fields = None
        with report.sparing(layout.sheet):
            read = _fields(layout, row, counts, old)
            with layout.at(row, "rarity"):
                if not (old or "rarity" in read or request.rarity):
                    raise Refusal(f"{name} has no rarity. Choose one for such rows.", field="rarity")
            fields = read
        if fields is None:
            continue
        if old is None:
            fields["rarity"] = Rarity.parse(fields.get("rarity") or request.rarity or "")
            new = turn.put(Creature(id=campaign.next_id(Creature), name=name, **fields))
        else:
            new = recount(turn, old, replace(old, **fields))
        new = counts.import_row(layout, row, new, known=old is not None)
        if new.seasons and not seasons_in_calendar(campaign, new):
            report.add_warning("The calendar lacks the seasons of {}, so they are about all year.", name)
        homes = len(new.roams or campaign.stocks(new.id).keys() - {WORLD})
        where = f"{campaign.total(new):,} in {plural(homes, 'region')}"
        # A count that the file repeats is a new fact, but changes nothing that the GM sees.
        changed = any(not isinstance(change.after, PopulationFact) for change in turn.changes[before:])
        report.count(old is None, changed, f"{name}: {new.rarity}, {where}")
    counts.finish()


def export_creatures(campaign: Campaign, past: Past) -> Grid:
    rows = []
    for c in campaign.active(Creature):
        lists = (joined(c.seasons), joined(c.habitats), joined(region.name for region in campaign.homes(c)))
        numbers = count_cells(campaign, c)
        rows.append(
            (
                c.name,
                str(c.rarity),
                c.lair,
                c.wants,
                *lists,
                *numbers,
                c.quarry or None,
                c.notes,
                exported_cell(campaign, c, standing_facts(campaign, c.id)),
            )
        )
    return Grid(_EXPORTED.split(), rows)


KIND = ImportKind("creatures", HEADERS, import_creatures, export_creatures, _checked)
