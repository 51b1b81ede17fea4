"""Where a creature lives and how many there are, from cells and back."""

from msgspec.structs import replace

from rules.base import limits
from rules.base.refusal import Refusal, within
from rules.base.text import fold, plural
from rules.records.scales import Rarity
from rules.records.world import WORLD, Creature, Region, Stock
from rules.state.campaign import Campaign
from rules.state.turn import Turn
from rules.world.populations import Habitats, put_count
from saves import cells
from saves.cells import Cell
from saves.imports.layout import Layout
from saves.imports.tally import Tally
from saves.sheets.sheet import Row


def places_in(text: str, lands: Habitats) -> list[str]:
    """A name such as "Vell, East" is one place if the campaign knows it."""
    return [text] if lands.regions([text]) and not text.startswith('"') else cells.split(text)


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


def settle(
    turn: Turn, layout: Layout, row: Row, creature: Creature, lands: Habitats, tally: Tally
) -> Creature:
    exact = "regions" in layout.columns and (layout.cell(row, "regions") or "capacity" in layout.columns)
    words = places_in(layout.cell(row, "regions" if exact else "habitats"), lands)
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


def count_cells(campaign: Campaign, creature: Creature) -> tuple[Cell, Cell]:
    """Its count and its capacity, one for each of its homes."""
    held = campaign.stocks(creature.id)
    places = [WORLD] if creature.rarity.worldwide else [region.id for region in campaign.homes(creature)]
    stocks = [held[place] for place in places if place in held]
    capacities = [f"{stock.capacity} fixed" if stock.fixed else stock.capacity for stock in stocks]
    if len(stocks) == 1:
        return stocks[0].count, capacities[0]
    return "; ".join(str(stock.count) for stock in stocks), "; ".join(map(str, capacities))
