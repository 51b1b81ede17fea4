"""Rows as regions."""

from msgspec.structs import replace

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import clean_name, name_key
from rules.hexes.land_text import split_land_cell
from rules.hexes.lands import Ground, guess_ground
from rules.records.rarity_and_terrain import Terrain
from rules.records.world import Region
from rules.state.campaign import World
from rules.state.turn import Turn
from rules.story.links import Links
from rules.world.regions import parse_climate
from saves import cells
from saves.cells import Grid
from saves.imports.cell_checks import Check, check_cells, with_cell
from saves.imports.headers import NOTES, Headers, RecordSigns, header_keys
from saves.imports.layout import SheetLayout
from saves.imports.matching import matched_rows, starts_with
from saves.imports.report import ImportKind, ImportReport, ImportRequest
from saves.sheets.sheet import Progress, Row

HEADERS = Headers(
    {
        "name": "name, region, region name, province, place, location, area, zone, hex, full name, "
        "state, title",
        "biome": "biome, environment, habitat, ecosystem",
        "terrain": "terrain, terrain type, ground, going, landform",
        "river": "river, has river",
        "climate": "climate",
        "notes": NOTES,
    },
    RecordSigns(
        "region",
        frozenset(header_keys("biome, terrain")),
        tags=r"(?i)\b(?:region|province)s?\b",
        other_tags=r"(?i)creature|monst|\b(?:item|npc|session|journal|quest|faction|pc|player)s?\b",
    ),
    by_content={"terrain": guess_ground},
)
_EXPORTED = ("name", "biome", "terrain", "river", "notes")


def _terrain(layout: SheetLayout, row: Row, has_fallback: bool, report: ImportReport) -> Terrain | None:
    """Return the row's terrain. A word that the rules do not list, such as tundra, is read as on the map."""
    if not (text := layout.cell(row, "terrain")):
        return None
    try:
        return Terrain.parse(text)
    except Refusal as refusal:
        ground = guess_ground(text[: limits.NAME])
        if ground not in (None, Ground.WATER):
            case = f"{text[:40]} is {ground}"
            report.add_warning("The rules do not list these lands, so their terrain is a guess: {}.", case)
            return Terrain(str(ground))
        if "terrain" in layout.named:
            raise
        if not has_fallback:
            raise Refusal(f"{refusal} Or choose a terrain for such regions.", field="terrain") from None
    return None


def _biome_from_land(layout: SheetLayout, row: Row, report: ImportReport) -> str:
    land = layout.cell(row, "terrain")
    if ("biome" in layout.columns and not layout.sheet.has_records) or name_key(land) in ("", *Terrain):
        return ""
    report.add_warning("No column gives a biome, so the word for the land is used: {}.", land[:40])
    return land


def _region(
    start: Region, is_new: bool, layout: SheetLayout, row: Row, request: ImportRequest, report: ImportReport
) -> Region:
    """Return the region with what the row gives. A new one takes the fallbacks for what it lacks."""
    with layout.at(row, "terrain"):
        terrain = _terrain(layout, row, bool(request.terrain) or not is_new, report)
        if is_new and not (terrain or request.terrain):
            raise Refusal("It has no terrain. Choose one for such regions.", field="terrain")
    with layout.at(row, "biome"):
        biome = layout.raw(row, "biome") or start.biome
        if not (biome or request.biome or (biome := _biome_from_land(layout, row, report))):
            raise Refusal("It has no biome. Choose one for such regions.", field="biome")
        biome = clean_name(biome or report.fall_back("biome", request.biome or ""), "biome")
    if not terrain:
        terrain = Terrain(report.fall_back("terrain", request.terrain or "")) if is_new else start.terrain
        if land := layout.cell(row, "terrain"):
            report.add_warning(f"These lands are not known, and take the terrain {terrain}: {{}}.", land[:40])
    river = cells.flag(text) if (text := layout.cell(row, "river")) else start.river
    climate = parse_climate(layout.cell(row, "climate")) or start.climate
    return replace(start, biome=biome, terrain=terrain, river=river, climate=climate)


def _with_prose_in_notes(layout: SheetLayout) -> SheetLayout:
    """Move a remark in the terrain's cell to the notes, since the land may become the biome."""
    if (place := layout.columns.get("terrain")) is None:
        return layout
    rows = []
    for row in layout.rows:
        land, prose = split_land_cell(row.cells[place])
        secret = f"{row.secret}\n{prose}".strip()
        rows.append(with_cell(row, place, land)._replace(secret=secret) if land else row)
    return layout._replace(rows=rows)


def _checked(layout: SheetLayout, report: ImportReport) -> SheetLayout:
    checks: dict[str, Check] = {
        "biome": lambda text, _: clean_name(text, "biome"),
        "river": lambda text, _: cells.flag(text),
        "climate": lambda text, _: parse_climate(text),
    }
    return check_cells(_with_prose_in_notes(layout), checks, report, prose=("climate",))


def import_regions(
    turn: Turn, layouts: list[SheetLayout], request: ImportRequest, report: ImportReport, progress: Progress
) -> None:
    """Add or update a region for each row."""
    links = Links(turn.before)
    for layout, row, name, old in matched_rows(
        turn, Region, layouts, report, progress, starts_with(_EXPORTED)
    ):
        start = old or Region(id=turn.campaign.next_id(Region), name=name, biome="", terrain=Terrain.CLEAR)
        with report.sparing(layout.sheet, row):
            new = _region(start, old is None, layout, row, request, report)
            new = turn.put(replace(new, notes=report.notes(links, layout, row, old)))
            report.use(layout, row)
            line = f"{name}: {new.biome}, {new.terrain}{', river' if new.river else ''}"
            report.count(old is None, new != old, line)


def export_regions(world: World) -> Grid:
    links = Links(world)
    rows = [
        (r.name, r.biome, str(r.terrain), r.river, links.with_present_names(r.notes, r), r.climate)
        for r in world.active(Region)
    ]
    return Grid((*_EXPORTED, "climate"), rows).without_empty("climate")


KIND = ImportKind("regions", HEADERS, import_regions, export_regions, _checked)
