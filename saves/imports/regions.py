"""Rows as regions."""

from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.text import clean_name, clean_note
from rules.records.scales import Terrain
from rules.records.world import Region
from rules.state.campaign import Campaign
from rules.state.turn import Past, Turn
from saves import cells
from saves.cells import Grid
from saves.imports.headers import NOTES, Headers
from saves.imports.kind import Importable
from saves.imports.layout import Layout
from saves.imports.tally import Fill, Progress, Tally, named_rows

HEADERS = Headers(
    {
        "name": "name, region, region name, province, place, location, area, zone, hex, full name, state",
        "biome": "biome, environment, habitat, ecosystem",
        "terrain": "terrain, terrain type, ground, going, landform",
        "river": "river, has river",
        "notes": NOTES,
    }
)


def import_regions(turn: Turn, layouts: list[Layout], fill: Fill, tally: Tally, progress: Progress) -> None:
    for layout, row, name in named_rows(layouts, tally, progress):
        old = turn.campaign.find(Region, name)
        if old and old.retired:
            tally.add_warning("Retired, and so left alone: {}. Restore them first.", name)
            continue
        with layout.at(row, "biome"):
            if not (text := layout.raw(row, "biome") or (old.biome if old else fill.biome)):
                raise Refusal(f"{name} has no biome. Choose one for such rows (--biome).")
            biome = clean_name(text, "biome")
        with layout.at(row, "terrain"):
            if not (text := layout.cell(row, "terrain") or (old.terrain if old else fill.terrain)):
                raise Refusal(f"{name} has no terrain. Choose one for such rows (--terrain).")
            terrain = Terrain.parse(text)
        new = old or Region(id=turn.campaign.next_id(Region), name=name, biome=biome, terrain=terrain)
        with layout.at(row, "river"):
            river = cells.flag(text) if (text := layout.cell(row, "river")) else new.river
        with layout.at(row, "notes"):
            notes = clean_note(layout.raw(row, "notes")) or new.notes
        new = turn.put(replace(new, biome=biome, terrain=terrain, river=river, notes=notes))
        tally.count(old is None, new != old, f"{name}: {biome}, {terrain}{', river' if river else ''}")


def export_regions(campaign: Campaign, past: Past) -> Grid:
    rows = [(r.name, r.biome, str(r.terrain), r.river, r.notes) for r in campaign.active(Region)]
    return Grid(("name", "biome", "terrain", "river", "notes"), rows)


KIND = Importable("regions", HEADERS, import_regions, export_regions)
