"""Rows as regions."""

from msgspec.structs import replace

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import clean_name, name_key
from rules.hexes.lands import Ground, guess_ground
from rules.records.scales import Terrain
from rules.records.world import Region
from rules.state.campaign import Campaign
from rules.state.turn import Past, Turn
from saves import cells
from saves.cells import Grid
from saves.imports.cell_checks import Check, check_cells
from saves.imports.headers import NOTES, Headers
from saves.imports.kind import ImportKind
from saves.imports.layout import SheetLayout
from saves.imports.matching import Matcher
from saves.imports.report import ImportReport, ImportRequest, Progress, listed_names, named_rows
from saves.sheets.sheet import Row

HEADERS = Headers(
    {
        "name": "name, region, region name, province, place, location, area, zone, hex, full name, state",
        "biome": "biome, environment, habitat, ecosystem",
        "terrain": "terrain, terrain type, ground, going, landform",
        "river": "river, has river",
        "notes": NOTES,
    }
)


def _judged(text: str) -> Terrain | None:
    """From words for land that the rules do not list, such as tundra."""
    ground = guess_ground(text[: limits.NAME])
    return None if ground in (None, Ground.WATER) else Terrain(str(ground))


def _terrain(layout: SheetLayout, row: Row, otherwise: str | None, report: ImportReport) -> Terrain | None:
    if not (text := layout.cell(row, "terrain")):
        return Terrain.parse(otherwise) if otherwise else None
    try:
        return Terrain.parse(text)
    except Refusal as refusal:
        if judged := _judged(text):
            report.add_warning(
                "The rules do not list these lands, so they are judged: {}.", f"{text[:40]} is {judged}"
            )
            return judged
        if "terrain" in layout.named:
            raise
        if not otherwise:
            raise Refusal(f"{refusal} Or choose a terrain for such rows.", field="terrain") from None
    report.add_warning(f"These lands are not known, and take the terrain {otherwise}: {{}}.", text[:40])
    return Terrain.parse(otherwise)


def _biome(layout: SheetLayout, row: Row, otherwise: str | None, report: ImportReport) -> str:
    if text := layout.raw(row, "biome") or otherwise:
        return text
    land = layout.cell(row, "terrain")
    if "biome" in layout.columns or not land or name_key(land) in list(Terrain):
        return ""
    report.add_warning("No column gives a biome, so the words for the land stand in: {}.", land[:40])
    return land


def _checked(layout: SheetLayout, report: ImportReport) -> SheetLayout:
    checks: dict[str, Check] = {
        "biome": lambda text, _: clean_name(text, "biome"),
        "river": lambda text, _: cells.flag(text),
    }
    return check_cells(layout, checks, report)


def import_regions(
    turn: Turn, layouts: list[SheetLayout], request: ImportRequest, report: ImportReport, progress: Progress
) -> None:
    regions = Matcher(turn, Region, report, listed_names(layouts))
    for layout, row, name in named_rows(layouts, report, progress):
        old = regions.row(name)
        if old and old.retired:
            report.add_retired(name)
            continue
        with layout.at(row, "biome"):
            if not (text := _biome(layout, row, old.biome if old else request.biome, report)):
                raise Refusal(f"{name} has no biome. Choose one for such rows.", field="biome")
            biome = clean_name(text, "biome")
        with layout.at(row, "terrain"):
            if not (terrain := _terrain(layout, row, old.terrain if old else request.terrain, report)):
                raise Refusal(f"{name} has no terrain. Choose one for such rows.", field="terrain")
        new = old or Region(id=turn.campaign.next_id(Region), name=name, biome=biome, terrain=terrain)
        river = cells.flag(text) if (text := layout.cell(row, "river")) else new.river
        with layout.at(row, "notes"):
            notes = layout.notes(row, new.notes)
        new = turn.put(replace(new, biome=biome, terrain=terrain, river=river, notes=notes))
        report.count(old is None, new != old, f"{name}: {biome}, {terrain}{', river' if river else ''}")


def export_regions(campaign: Campaign, past: Past) -> Grid:
    rows = [(r.name, r.biome, str(r.terrain), r.river, r.notes) for r in campaign.active(Region)]
    return Grid(("name", "biome", "terrain", "river", "notes"), rows)


KIND = ImportKind("regions", HEADERS, import_regions, export_regions, _checked)
