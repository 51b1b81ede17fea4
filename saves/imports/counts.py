"""Where a creature lives and how many there are, from cells and back."""

from msgspec import Struct
from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.text import fold, plural
from rules.records.populations import Effect
from rules.records.scales import Rarity
from rules.records.world import WORLD, Creature, Region, Stock
from rules.state.campaign import Campaign
from rules.state.turn import Turn
from rules.world.facts import put_with_facts
from rules.world.populations import Habitats, check_count, new_fact, roam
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


class _Asked(Struct, frozen=True):
    """What a row says of one place."""

    count: int | None
    capacity: int | None
    fixed: bool
    exported: str  # the count as it was exported, if the file says


def _read(count: str, capacity: str, exported: str) -> _Asked:
    most = cells.count(capacity.removesuffix("fixed").strip()) if capacity else None
    return _Asked(cells.count(count) if count else None, most, capacity.endswith("fixed"), exported)


def _is_news(turn: Turn, old: Stock, asked: _Asked) -> bool:
    """A count that the file has not changed since it was exported, or last imported, is no new fact."""
    assert asked.count is not None
    if (asked.count, asked.capacity, asked.fixed) == (old.count, old.capacity, old.fixed):
        return False
    populations = turn.past.index().populations
    # An export of another campaign is news here, unless this one has had the same count.
    if asked.exported == str(asked.count) and populations.ever_showed(old.creature, old.region, asked.count):
        return False
    for fact in reversed(populations.facts(old.creature)):
        if fact.imported is not None and old.region in fact.regions:
            return (fact.count, fact.imported) != (asked.count, asked.exported)
    return asked.count != old.capacity or asked.capacity is not None or bool(asked.exported)


def _stock(turn: Turn, creature: Creature, places: list[int], asked: _Asked, tally: Tally) -> None:
    count = creature.rarity.default_count if asked.count is None else asked.count
    check_count(creature, count, asked.capacity)
    counted, widened = [], []
    for place in places:
        old = turn.campaign.stocks(creature.id).get(place)
        if old and asked.count is None:
            continue
        if old and creature.rarity is Rarity.UNIQUE and count == 1 and not old.count:
            tally.add_warning(
                "These uniques are gone, and stay gone: {}. Set the population to bring one back.",
                creature.name,
            )
        elif old is None or _is_news(turn, old, asked):
            counted.append(place)
        elif asked.capacity is not None and (asked.capacity, asked.fixed) != (old.capacity, old.fixed):
            widened.append(place)
    if counted:
        fact = new_fact(turn, Effect.COUNT, creature, counted, count)
        put_with_facts(
            turn, replace(fact, capacity=asked.capacity, fixed=asked.fixed, imported=asked.exported)
        )
        if count and asked.capacity is None and count not in creature.rarity.usual_numbers:
            tally.add_warning("These counts are unusual for their rarity: {}.", f"{creature.name} {count:,}")
    if widened:
        fact = new_fact(turn, Effect.CAPACITY, creature, widened)
        put_with_facts(turn, replace(fact, capacity=asked.capacity, fixed=asked.fixed))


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
        creature = roam(turn, creature, (region for home in homes for region in home))
        homes = [[WORLD]] if layout.cell(row, "count") or "capacity" not in layout.columns else []
    elif not words and layout.cell(row, "count"):
        homes = [list(turn.campaign.stocks(creature.id))]
        if not homes[0]:
            tally.add_warning(
                "These have a count but no habitat, so the count is not used: {}.", creature.name
            )
    numbers = (_each(layout, row, field, len(homes)) for field in ("count", "capacity"))
    exported = dict(item.rpartition("=")[::2] for item in cells.split(layout.cell(row, "exported")))
    for home, count, capacity in zip(homes, *numbers, strict=True):
        was = exported.get(_place_name(turn.campaign, home[0]), "") if len(home) == 1 else ""
        with layout.at(row, "count"):
            _stock(turn, creature, home, _read(count, fold(capacity), was), tally)
    return creature


def _place_name(campaign: Campaign, place: int) -> str:
    return "world" if place == WORLD else campaign.the(Region, place).name


def _home_stocks(campaign: Campaign, creature: Creature) -> list[Stock]:
    held = campaign.stocks(creature.id)
    places = [WORLD] if creature.rarity.worldwide else [region.id for region in campaign.homes(creature)]
    return [held[place] for place in places if place in held]


def exported_cell(campaign: Campaign, creature: Creature) -> str:
    """The counts once more, by which an import tells those that the GM has changed from the rest."""
    stocks = _home_stocks(campaign, creature)
    return cells.joined(f"{_place_name(campaign, stock.region)}={stock.count}" for stock in stocks)


def count_cells(campaign: Campaign, creature: Creature) -> tuple[Cell, Cell]:
    """Its count and its capacity, one for each of its homes."""
    stocks = _home_stocks(campaign, creature)
    capacities = [f"{stock.capacity} fixed" if stock.fixed else stock.capacity for stock in stocks]
    if len(stocks) == 1:
        return stocks[0].count, capacities[0]
    return "; ".join(str(stock.count) for stock in stocks), "; ".join(map(str, capacities))
