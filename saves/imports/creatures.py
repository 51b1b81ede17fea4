"""Rows as creatures, with their habitats and numbers."""

from typing import Any

from msgspec.structs import replace

from rules.base.refusal import Refusal, within
from rules.base.text import clean_names, clean_note, one_line, plural
from rules.records.scales import Rarity
from rules.records.world import WORLD, Creature
from rules.state.campaign import Campaign
from rules.state.turn import Past, Turn
from rules.world.creatures import recount
from rules.world.populations import Habitats
from rules.world.seasons import seasons_in_calendar
from saves import cells
from saves.cells import Grid, joined
from saves.imports.counts import count_cells, places_in, settle
from saves.imports.headers import NOTES, Headers
from saves.imports.kind import Importable
from saves.imports.layout import Layout
from saves.imports.tally import Fill, Progress, Tally, named_rows
from saves.sheets.sheet import Row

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
    }
)
_EXPORTED = "name rarity lair wants seasons habitats regions count capacity quarry notes"


def _fields(layout: Layout, row: Row, lands: Habitats) -> dict[str, Any]:
    """Only what the row says, so that an empty cell leaves the campaign's own value."""
    readers: dict[str, Any] = {
        "rarity": Rarity.parse,
        "lair": cells.flag,
        "wants": lambda text: one_line(clean_note(text)),
        "seasons": lambda text: clean_names(cells.split(text), "season"),
        "habitats": lambda text: clean_names(places_in(text, lands), "habitat"),
        "quarry": lambda text: within(cells.count(text), 0, 5, "The quarry"),
        "notes": clean_note,
    }
    found = {}
    for field, read in readers.items():
        if text := (layout.raw if field in ("wants", "notes") else layout.cell)(row, field):
            with layout.at(row, field):
                found[field] = read(text)
    return found


def import_creatures(turn: Turn, layouts: list[Layout], fill: Fill, tally: Tally, progress: Progress) -> None:
    campaign, lands = turn.campaign, Habitats(turn.campaign)
    for layout, row, name in named_rows(layouts, tally, progress):
        old, before = campaign.find(Creature, name), len(turn.changes)
        if old and old.retired:
            tally.add_warning("Retired, and so left alone: {}. Restore them first.", name)
            continue
        fields = _fields(layout, row, lands)
        if old is None:
            with layout.at(row, "rarity"):
                if not (rarity := fields.get("rarity") or fill.rarity):
                    raise Refusal(f"{name} has no rarity. Choose one for such rows (--rarity).")
            fields["rarity"] = Rarity.parse(rarity)
            new = turn.put(Creature(id=campaign.next_id(Creature), name=name, **fields))
        else:
            new = turn.put(replace(old, **fields))
            new = new if new.rarity is old.rarity else recount(turn, old, new)
        new = settle(turn, layout, row, new, lands, tally)
        if new.seasons and not seasons_in_calendar(campaign, new):
            tally.add_warning("The calendar lacks the seasons of {}, so they are about all year.", name)
        homes = len(new.roams or campaign.stocks(new.id).keys() - {WORLD})
        where = f"{campaign.total(new):,} in {plural(homes, 'region')}"
        tally.count(old is None, len(turn.changes) > before, f"{name}: {new.rarity}, {where}")


def export_creatures(campaign: Campaign, past: Past) -> Grid:
    rows = []
    for c in campaign.active(Creature):
        lists = (joined(c.seasons), joined(c.habitats), joined(region.name for region in campaign.homes(c)))
        numbers = count_cells(campaign, c)
        rows.append((c.name, str(c.rarity), c.lair, c.wants, *lists, *numbers, c.quarry or None, c.notes))
    return Grid(_EXPORTED.split(), rows)


KIND = Importable("creatures", HEADERS, import_creatures, export_creatures)
