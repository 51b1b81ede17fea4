"""Where a creature lives and how many there are, from cells and back."""

from collections.abc import Iterator
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.text import name_key, plural
from rules.records.populations import Effect, PopulationFact
from rules.records.scales import Rarity
from rules.records.world import WORLD, Creature, Region, Stock
from rules.state.campaign import Campaign
from rules.state.turn import Turn
from rules.world.facts import put_with_facts
from rules.world.populations import Habitats, check_count, new_fact, roam
from saves import cells
from saves.cells import Cell
from saves.imports.layout import SheetLayout
from saves.imports.report import ImportReport
from saves.sheets.sheet import Row


def places_in(text: str, lands: Habitats) -> list[str]:
    """A name such as "Vell, East" is one place if the campaign knows it."""
    return [text] if lands.regions([text]) and not text.startswith('"') else cells.split(text)


def require_one_or_each(numbers: int, places: int) -> None:
    if numbers not in (1, places):
        raise Refusal(
            f"There are {numbers} numbers for {plural(places, 'place')}. Give one, or one for each."
        )


def _each(layout: SheetLayout, row: Row, field: str, places: int) -> list[str]:
    """One value for every place, from a cell that holds one for all or one for each."""
    values = [value.strip() for value in layout.cell(row, field).split(";")]
    with layout.at(row, field):
        require_one_or_each(len(values), places)
    return values * places if len(values) == 1 else values


class _Asked(Struct, frozen=True):
    """What a row says of one place."""

    count: int | None
    capacity: int | None
    fixed: bool
    exported: str  # as `_mark` wrote it, if the file is an export


def _read(count: str, capacity: str, exported: str) -> _Asked:
    most = cells.count(capacity.removesuffix("fixed").strip()) if capacity else None
    return _Asked(cells.count(count) if count else None, most, capacity.endswith("fixed"), exported)


def _capacity_cell(capacity: int, fixed: bool) -> Cell:
    return f"{capacity} fixed" if fixed else capacity


def _as_exported(mark: str) -> tuple[str, str]:
    """The count and the capacity in a mark."""
    count, _, capacity = mark.partition(" #")[0].partition(" of ")
    return count, capacity or count


def _imports(facts: list[PopulationFact], place: int) -> list[PopulationFact]:
    return [fact for fact in facts if fact.imported is not None and place in fact.regions]


def _mark(facts: list[PopulationFact], stock: Stock) -> str:
    """As in `5 of 8 #2`. The last is how many edited exports came before, as two may be edited alike."""
    capacity = _capacity_cell(stock.capacity, stock.fixed)
    edits = sum(
        bool(fact.imported and _as_exported(fact.imported)[0] != str(fact.count))
        for fact in _imports(facts, stock.region)
    )
    return (
        f"{stock.count}{f' of {capacity}' if capacity != stock.count else ''}{f' #{edits}' if edits else ''}"
    )


def _former_stocks(turn: Turn, creature: int, place: int) -> Iterator[Stock]:
    days = turn.past.index().populations.days(creature, turn.campaign.day)
    return (stock for _, population in days if (stock := population.stocks.get(place)))


def _is_own_count(turn: Turn, creature: int, place: int, asked: _Asked) -> bool:
    """Whether it is as this campaign exported it. Another's is news, unless this one had that count."""
    if asked.count is None or _as_exported(asked.exported)[0] != str(asked.count):
        return False
    return turn.past.index().populations.ever_showed(creature, place, asked.count) or any(
        stock.count == asked.count for stock in _former_stocks(turn, creature, place)
    )


def _without_own_capacity(turn: Turn, old: Stock, asked: _Asked) -> _Asked:
    """A capacity that is as this campaign exported it says nothing new."""
    said = asked.capacity, asked.fixed
    if asked.capacity is None or _as_exported(asked.exported)[1] != str(
        _capacity_cell(asked.capacity, asked.fixed)
    ):
        return asked
    stocks = chain([old], _former_stocks(turn, old.creature, old.region))
    own = any((stock.capacity, stock.fixed) == said for stock in stocks)
    return replace(asked, capacity=None, fixed=False) if own else asked


def _is_news(turn: Turn, old: Stock, asked: _Asked) -> bool:
    """A count that the file has not changed since it was exported, or last imported, is no new fact."""
    edited = bool(asked.exported) and _as_exported(asked.exported)[0] != str(asked.count)
    if not edited and (asked.count, asked.capacity, asked.fixed) == (old.count, old.capacity, old.fixed):
        return False
    if _is_own_count(turn, old.creature, old.region, asked):
        return False
    for fact in reversed(_imports(turn.past.index().populations.facts(old.creature), old.region)):
        if fact.imported == asked.exported:  # the same export, or a typed file like this one
            return fact.count != asked.count
    return asked.count != old.capacity or asked.capacity is not None or bool(asked.exported)


def _was_removed(turn: Turn, creature: Creature, place: int, asked: _Asked) -> bool:
    """Whether the GM has taken it out of that place since the file was exported or imported."""
    facts = turn.past.index().populations.facts(creature.id)
    if not any(fact.effect is Effect.REMOVAL and place in fact.regions for fact in facts):
        return False
    same = [fact for fact in _imports(facts, place) if fact.imported == asked.exported]
    return _is_own_count(turn, creature.id, place, asked) or bool(same and same[-1].count == asked.count)


def _stock(
    turn: Turn, creature: Creature, places: list[int], asked: _Asked, report: ImportReport, known: bool
) -> None:
    """A creature that was not `known` before the import has no past to be read."""
    count = creature.rarity.default_count if asked.count is None else asked.count
    check_count(creature, count, asked.capacity)
    stocks = turn.campaign.stocks(creature.id)
    unusual = count and asked.capacity is None and count not in creature.rarity.usual_numbers
    whole = asked
    if asked.exported and places[0] in stocks:  # an export has a number for each place
        asked = _without_own_capacity(turn, stocks[places[0]], asked)
    counted, widened = [], []
    for place in places:
        old = stocks.get(place)
        if old and asked.count is None:
            continue
        if old is None:
            if known and _was_removed(turn, creature, place, asked):
                report.add_warning(
                    "These were removed from a region, and stay so: {}. Set a population to bring them back.",
                    creature.name,
                )
            else:
                counted.append(place)
        elif creature.rarity is Rarity.UNIQUE and count == 1 and not old.count:
            report.add_warning(
                "These uniques are gone, and stay gone: {}. Set the population to bring one back.",
                creature.name,
            )
        elif _is_news(turn, old, whole):
            counted.append(place)
        elif asked.capacity is not None and (asked.capacity, asked.fixed) != (old.capacity, old.fixed):
            widened.append(place)
    if counted:
        fact = new_fact(turn, Effect.COUNT, creature, counted, count)
        put_with_facts(
            turn, replace(fact, capacity=asked.capacity, fixed=asked.fixed, imported=asked.exported)
        )
        if unusual:
            report.add_warning("These counts are unusual for their rarity: {}.", f"{creature.name} {count:,}")
    if widened:
        fact = new_fact(turn, Effect.CAPACITY, creature, widened)
        put_with_facts(turn, replace(fact, capacity=asked.capacity, fixed=asked.fixed))


def import_counts(
    turn: Turn,
    layout: SheetLayout,
    row: Row,
    creature: Creature,
    lands: Habitats,
    report: ImportReport,
    known: bool,
) -> Creature:
    exact = "regions" in layout.columns and (layout.cell(row, "regions") or "capacity" in layout.columns)
    words = places_in(layout.cell(row, "regions" if exact else "habitats"), lands)
    homes = []
    for word in words:
        region = turn.campaign.find(Region, word) if exact else None
        homes.append([region.id] if region else lands.regions([word]))
        if not homes[-1]:
            report.add_warning(
                "No region or biome is called {}, so nothing lives there yet. Add regions, and import again.",
                word,
            )
    if creature.rarity.worldwide:
        creature = roam(turn, creature, (region for home in homes for region in home))
        homes = [[WORLD]] if layout.cell(row, "count") or "capacity" not in layout.columns else []
    elif not words and layout.cell(row, "count"):
        homes = [list(turn.campaign.stocks(creature.id))]
        if not homes[0]:
            report.add_warning(
                "These have a count but no habitat, so the count is not used: {}.", creature.name
            )
    numbers = (_each(layout, row, field, len(homes)) for field in ("count", "capacity"))
    exported = dict(item.rpartition("=")[::2] for item in cells.split(layout.cell(row, "exported")))
    for home, count, capacity in zip(homes, *numbers, strict=True):
        was = exported.get(_place_name(turn.campaign, home[0]), "") if len(home) == 1 else ""
        with layout.at(row, "count"):
            _stock(turn, creature, home, _read(count, name_key(capacity), was), report, known)
    return creature


def _place_name(campaign: Campaign, place: int) -> str:
    return "world" if place == WORLD else campaign.require(Region, place).name


def _home_stocks(campaign: Campaign, creature: Creature) -> list[Stock]:
    held = campaign.stocks(creature.id)
    places = [WORLD] if creature.rarity.worldwide else [region.id for region in campaign.homes(creature)]
    return [held[place] for place in places if place in held]


def exported_cell(campaign: Campaign, creature: Creature, facts: list[PopulationFact]) -> str:
    """The counts once more, by which an import tells those that the GM has changed from the rest."""
    stocks = _home_stocks(campaign, creature)
    return cells.joined(f"{_place_name(campaign, stock.region)}={_mark(facts, stock)}" for stock in stocks)


def count_cells(campaign: Campaign, creature: Creature) -> tuple[Cell, Cell]:
    """Its count and its capacity, one for each of its homes."""
    stocks = _home_stocks(campaign, creature)
    capacities = [_capacity_cell(stock.capacity, stock.fixed) for stock in stocks]
    if len(stocks) == 1:
        return stocks[0].count, capacities[0]
    return "; ".join(str(stock.count) for stock in stocks), "; ".join(map(str, capacities))
