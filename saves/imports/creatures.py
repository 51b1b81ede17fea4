"""Rows as creatures, with their habitats and numbers."""

from typing import Any

from msgspec.structs import replace

from rules.base import limits
from rules.base.refusal import Refusal, within
from rules.base.text import clean_names, clean_note, fold, one_line, plural
from rules.records.scales import Rarity
from rules.records.world import WORLD, Creature, Region, Stock
from rules.state.turn import Turn
from rules.world.creatures import recount
from rules.world.populations import Habitats, put_count
from rules.world.seasons import seasons_in_calendar
from saves import cells
from saves.imports.layout import Layout
from saves.imports.sheets import Row
from saves.imports.tally import Fill, Progress, Tally, named_rows


def _places(text: str, lands: Habitats) -> list[str]:
    """A name such as "Vell, East" is one place if the campaign knows it."""
    return [text] if lands.regions([text]) and not text.startswith('"') else cells.split(text)


def _fields(layout: Layout, row: Row, lands: Habitats) -> dict[str, Any]:
    """Only what the row says, so that an empty cell leaves the campaign's own value."""
    readers: dict[str, Any] = {
        "rarity": Rarity.parse,
        "lair": cells.flag,
        "wants": lambda text: one_line(clean_note(text)),
        "seasons": lambda text: clean_names(cells.split(text), "season"),
        "habitats": lambda text: clean_names(_places(text, lands), "habitat"),
        "quarry": lambda text: within(cells.count(text), 0, 5, "The quarry"),
        "notes": clean_note,
    }
    found = {}
    for field, read in readers.items():
        if text := (layout.raw if field in ("wants", "notes") else layout.cell)(row, field):
            with layout.at(row, field):
                found[field] = read(text)
    return found


def _each(layout: Layout, row: Row, field: str, places: int) -> list[str]:
    """One value for every place, from a cell that holds one for all or one for each."""
    values = [value.strip() for value in layout.cell(row, field).split(";")]
    if len(values) not in (1, places):
        with layout.at(row, field):
            raise Refusal(
                f"There are {len(values)} numbers for {plural(places, 'place')}. Give one, or one for each."
            )
    return values * places if len(values) == 1 else values


def _stock(
    turn: Turn, creature: Creature, place: int, count: int | None, capacity: str, tally: Tally
) -> None:
    old = turn.campaign.stocks(creature.id).get(place)
    if old and (count is None or (count == old.capacity and not capacity)):
        return  # the file says what it said before, and play has moved on since
    if old and creature.rarity is Rarity.UNIQUE and count == 1 and not old.count:
        tally.add_warning(
            "These uniques are gone, and stay gone: {}. Set the population to bring one back.", creature.name
        )
        return
    count = creature.rarity.default_count if count is None else count
    if capacity:
        most = within(cells.count(capacity.removesuffix("fixed").strip()), 0, limits.COUNT, "A capacity")
        if old != (stock := Stock(creature.id, place, count, most, capacity.endswith("fixed"))):
            put_count(turn, creature, place, count, most)  # for its checks
            turn.put(stock)
        return
    put_count(turn, creature, place, count)
    if count and count not in creature.rarity.usual_numbers:
        tally.add_warning("These counts are unusual for their rarity: {}.", f"{creature.name} {count:,}")


def _settle(
    turn: Turn, layout: Layout, row: Row, creature: Creature, lands: Habitats, tally: Tally
) -> Creature:
    exact = "regions" in layout.columns and (layout.cell(row, "regions") or "capacity" in layout.columns)
    words = _places(layout.cell(row, "regions" if exact else "habitats"), lands)
    homes = []
    for word in words:
        region = turn.campaign.find(Region, word) if exact else None
        homes.append([region.id] if region else lands.regions([word]))
        if not homes[-1]:
            tally.add_warning(
                "No region or biome is called {}, so nothing lives there yet. Add regions, and import again.",
                word,
            )
    if creature.rarity.worldwide:
        roams = sorted({*creature.roams, *(region for home in homes for region in home)})
        creature = turn.put(replace(creature, roams=tuple(roams)))
        homes = [[WORLD]] if layout.cell(row, "count") or "capacity" not in layout.columns else []
    elif not words and layout.cell(row, "count"):
        homes = [list(turn.campaign.stocks(creature.id))]
        if not homes[0]:
            tally.add_warning(
                "These have a count but no habitat, so the count is not used: {}.", creature.name
            )
    numbers = (_each(layout, row, field, len(homes)) for field in ("count", "capacity"))
    for home, count, capacity in zip(homes, *numbers, strict=True):
        with layout.at(row, "count"):
            for place in home:
                _stock(turn, creature, place, cells.count(count) if count else None, fold(capacity), tally)
    return creature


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
        new = _settle(turn, layout, row, new, lands, tally)
        if new.seasons and not seasons_in_calendar(campaign, new):
            tally.add_warning("The calendar lacks the seasons of {}, so they are about all year.", name)
        homes = len(new.roams or campaign.stocks(new.id).keys() - {WORLD})
        where = f"{campaign.total(new):,} in {plural(homes, 'region')}"
        tally.count(old is None, len(turn.changes) > before, f"{name}: {new.rarity}, {where}")
