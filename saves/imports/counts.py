"""A creature's regions and counts, from cells and back.

Importing a file again must not undo play. So an export writes each count a second time, in the column
`exported`, and a count that still equals that copy is no new fact.
"""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.text import first_few, name_key, plural
from rules.records.populations import Effect, PopulationFact
from rules.records.rarity_and_terrain import Rarity
from rules.records.world import WORLD, Creature, Region, Stock
from rules.state.campaign import World
from rules.state.entries import Entry
from rules.state.turn import Turn
from rules.world.populations import (
    Habitats,
    check_count,
    counting_facts,
    extend_range,
    new_fact,
    population_days,
)
from saves import cells
from saves.cells import Cell
from saves.imports.layout import Question, SheetLayout
from saves.imports.matching import Matcher
from saves.imports.report import ImportReport
from saves.sheets.sheet import Row


def is_export(layout: SheetLayout) -> bool:
    """Return whether the sheet has the columns of an export. Release 1's lacked only `exported`."""
    return {"regions", "capacity", "quarry"} <= layout.columns.keys()


def require_one_or_each(numbers: int, places: int) -> None:
    """Refuse unless there is one number for all the places, or one for each."""
    if numbers not in (1, places):
        raise Refusal(
            f"There are {numbers} numbers for {plural(places, 'place')}. Give one, or one for each."
        )


def _value_per_place(layout: SheetLayout, row: Row, field: str, places: int) -> list[str]:
    values = [value.strip() for value in layout.cell(row, field).split(";")]
    with layout.at(row, field):
        require_one_or_each(len(values), places)
    return values * places if len(values) == 1 else values


class _FileCount(Struct, frozen=True):
    """What a row says of one place."""

    count: int | None
    capacity: int | None
    fixed: bool
    mark: str  # the place's part of the column `exported`, as `_mark` wrote it
    in_export: bool


def _capacity_cell(capacity: int, fixed: bool) -> Cell:
    return f"{capacity} fixed" if fixed else capacity


def _split_mark(mark: str) -> tuple[str, str]:
    """Return the count and the capacity in a mark."""
    count, _, capacity = mark.partition(" #")[0].partition(" of ")
    return count, capacity or count


def _imported_facts(facts: list[PopulationFact], place: int) -> list[PopulationFact]:
    return [fact for fact in facts if fact.imported is not None and place in fact.regions]


def _mark(facts: list[PopulationFact], stock: Stock) -> str:
    """Return text such as `5 of 8 #2`. The 2 counts earlier edited exports, as two may be edited alike."""
    mark, capacity = str(stock.count), _capacity_cell(stock.capacity, stock.fixed)
    if capacity != stock.count:
        mark += f" of {capacity}"
    imports = _imported_facts(facts, stock.region)
    edits = sum(bool(x.imported and _split_mark(x.imported)[0] != str(x.count)) for x in imports)
    return f"{mark} #{edits}" if edits else mark


class CountImporter:
    """Imports the regions and counts of each row. `answer` is the GM's "keep" or "replace", if given."""

    def __init__(self, turn: Turn, answer: str | None, report: ImportReport) -> None:
        self._turn, self._answer, self._report = turn, answer, report
        habitats = Habitats(turn.campaign)
        self._regions_of = cache(lambda word: habitats.regions([word]))
        self._regions = Matcher(turn, Region, report)
        self._unsure: list[str] = []

    def places_in(self, text: str) -> list[str]:
        """Split a cell into biomes and regions, under today's names. "Vell, East" may be one region."""
        if not text.startswith('"') and (name := self._current_name(text)):
            return [name]
        return [self._current_name(word) or word for word in cells.split(text)]

    def _current_name(self, word: str) -> str:
        if self._regions_of(word):
            return word
        region = self._regions.reference(word)
        return region.name if region else ""

    def _facts(self, creature: int) -> list[PopulationFact]:
        return counting_facts(self._turn.campaign.now, creature)

    def _former_stocks(self, creature: int, place: int) -> Iterator[Stock]:
        days = population_days(self._turn.campaign.now, creature)
        return (stock for _, population in days if (stock := population.stocks.get(place)))

    def _once_had(self, creature: int, place: int, count: int) -> bool:
        return any(stock.count == count for stock in self._former_stocks(creature, place))

    @cached_property
    def _rewritten(self) -> set[int]:
        """Return the creatures with a late, amended or undone fact, whose history lacks counts once shown."""
        past = self._turn.past

        def rewrites(entry: Entry) -> bool:
            if entry.kind == "undo":  # a file whose import was undone is new again
                return past.entry(entry.target).kind != "import"
            return entry.corrects or entry.on is not None

        entries = filter(rewrites, map(past.entry, range(1, past.index().number + 1)))
        records = (change.after or change.before for entry in entries for change in entry.changes)
        return {getattr(record, "creature", 0) for record in records}

    def _is_new(self, creature: Creature, place: int, count: int, given: _FileCount, now: int | None) -> bool:
        """Return whether the file's count is a new fact. `now` is None if the creature was removed there."""
        if self._answer == "replace":
            return True
        unedited = _split_mark(given.mark)[0] == str(count)
        if unedited and self._once_had(creature.id, place, count):
            return False
        imports = _imported_facts(self._facts(creature.id), place)
        earlier = [fact.count for fact in imports if fact.imported == given.mark]
        if given.mark and not (unedited and creature.id in self._rewritten):
            return earlier[-1:] != [count]  # the GM edited it, or it is another campaign's
        where = _place_name(self._turn.campaign.now, place)
        case = f"{creature.name} in {where} ({now or 0:,} now, {count:,} in the file)"
        if given.mark or earlier[-1:] == [count]:
            if now not in (None, count):
                self._report.add_warning(
                    "The file has not changed these counts since it was exported or last imported, so the "
                    "campaign's are kept: {}. You can take the file's instead.",
                    case,
                    "counts replace",
                )
            return False
        # A count that the campaign once had may be a restocking, or only an old copy of that count.
        changed_by_hand = bool(earlier) and count not in earlier
        if count == now or not (given.in_export or self._once_had(creature.id, place, count)):
            return True
        if changed_by_hand and not given.in_export:
            return True
        self._unsure.append(case)
        return False

    def _new_capacity(self, old: Stock, given: _FileCount) -> _FileCount:
        """Return `given` without its capacity if that is only as this campaign exported it."""
        if given.capacity is None or not given.in_export or self._answer == "replace":
            return given
        if given.mark and _split_mark(given.mark)[1] != str(_capacity_cell(given.capacity, given.fixed)):
            return given
        stocks = chain([old], self._former_stocks(old.creature, old.region))
        if any((stock.capacity, stock.fixed) == (given.capacity, given.fixed) for stock in stocks):
            return replace(given, capacity=None, fixed=False)
        return given

    def _was_removed(self, creature: Creature, place: int) -> bool:
        return any(x.effect is Effect.REMOVAL and place in x.regions for x in self._facts(creature.id))

    def _warn_removed(self, creature: Creature) -> None:
        self._report.add_warning(
            "These were removed from a region, and are not put back: {}. Set a population to put one back.",
            creature.name,
        )

    def _set_counts(self, creature: Creature, places: list[int], given: _FileCount, known: bool) -> None:
        turn, stocks = self._turn, self._turn.campaign.now.stocks(creature.id)
        count = creature.rarity.default_count if given.count is None else given.count
        check_count(creature, count, given.capacity)
        unusual = count and given.capacity is None and count not in creature.rarity.usual_numbers
        edited = given.mark and _split_mark(given.mark)[0] != str(count)
        if places and places[0] in stocks:  # an export has a number for each place
            given = self._new_capacity(stocks[places[0]], given)
        counted, resized = [], []
        for place in places:
            old = stocks.get(place)
            if old is None:
                removed = known and self._was_removed(creature, place)
                if removed and not self._is_new(creature, place, count, given, None):
                    self._warn_removed(creature)
                else:
                    counted.append(place)
                continue
            if given.count is None:
                continue
            old_capacity = old.capacity, old.fixed
            same_capacity = given.capacity is None or (given.capacity, given.fixed) == old_capacity
            nothing_new = count == old.count and same_capacity and not edited
            if creature.rarity is Rarity.UNIQUE and count == 1 and not old.count:
                self._report.add_warning(
                    "These uniques are gone, and stay gone: {}. Set the population to bring one back.",
                    creature.name,
                )
            elif nothing_new and (given.in_export or count == old.capacity):
                continue
            elif self._is_new(creature, place, count, given, old.count):
                counted.append(place)
            elif not same_capacity:
                resized.append(place)
        if counted:
            fact = new_fact(turn, Effect.COUNT, creature, counted, count)
            turn.put(replace(fact, capacity=given.capacity, fixed=given.fixed, imported=given.mark))
            if unusual:
                self._report.add_warning(
                    "These counts are unusual for their rarity: {}.", f"{creature.name} {count:,}"
                )
        if resized:
            fact = new_fact(turn, Effect.CAPACITY, creature, resized)
            turn.put(replace(fact, capacity=given.capacity, fixed=given.fixed))

    def _homes(self, layout: SheetLayout, row: Row) -> list[list[int]]:
        """Return the regions that each of the row's places stands for."""
        exact = "regions" in layout.columns and (layout.cell(row, "regions") or "capacity" in layout.columns)
        homes = []
        for word in self.places_in(layout.cell(row, "regions" if exact else "habitats")):
            region = self._turn.campaign.find(Region, word) if exact else None
            homes.append([region.id] if region else self._regions_of(word))
            if not homes[-1]:
                self._report.add_warning(
                    "No region or biome is called {}, so nothing lives there yet. "
                    "Add regions, and import again.",
                    word,
                )
        return homes

    def _marks(self, text: str) -> dict[int, str]:
        """Return the marks in a cell of the column `exported`, by place."""
        marks = {}
        for item in cells.split(text):
            name, _, mark = item.rpartition("=")
            if name == "world":
                marks[WORLD] = mark
            if region := self._regions.reference(name):
                marks[region.id] = mark
        return marks

    def import_row(self, layout: SheetLayout, row: Row, creature: Creature, known: bool) -> Creature:
        """Stock the creature as the row says. One that was not `known` before has no past to compare with."""
        homes, has_count = self._homes(layout, row), bool(layout.cell(row, "count"))
        if creature.rarity.worldwide:
            regions = [region for home in homes for region in home]
            if known and self._answer != "replace":
                removed = {x for x in regions if x not in creature.roams and self._was_removed(creature, x)}
                regions = [region for region in regions if region not in removed]
                if removed:
                    self._warn_removed(creature)
            creature = extend_range(self._turn, creature, regions)
            homes = [[WORLD]] if has_count or "capacity" not in layout.columns else []
        elif has_count and not homes:
            homes = [list(self._turn.campaign.now.stocks(creature.id))]
            if not homes[0]:
                why = "The creature has no habitat, so there is nowhere to put its count."
                self._report.leave_out(layout.sheet, layout.where(row, "count"), why)
        counts, capacities = (_value_per_place(layout, row, x, len(homes)) for x in ("count", "capacity"))
        marks = self._marks(layout.cell(row, "exported"))
        for home, count, capacity in zip(homes, counts, map(name_key, capacities), strict=True):
            with layout.at(row, "count"):
                given = _FileCount(
                    cells.count(count) if count else None,
                    cells.count(capacity.removesuffix("fixed").strip()) if capacity else None,
                    capacity.endswith("fixed"),
                    marks.get(home[0], "") if len(home) == 1 else "",
                    is_export(layout),
                )
                self._set_counts(creature, home, given, known)
        return creature

    def finish(self) -> None:
        """Ask about the counts that the file cannot show to be new, unless the GM has answered."""
        if self._unsure and not self._answer:
            raise Question(
                f"The file does not show whether these counts are new or out of date: "
                f"{first_few(self._unsure, 3)}. "
                "Keep the campaign's counts, or take the file's.",
                "counts",
                {"keep the campaign's": "keep", "take the file's": "replace"},
                "counts keep, counts replace",
            )
        for case in self._unsure:
            self._report.add_warning("The campaign's counts are kept: {}.", case)


def _place_name(world: World, place: int) -> str:
    return "world" if place == WORLD else world.require(Region, place).name


def _home_stocks(world: World, creature: Creature) -> list[Stock]:
    held = world.stocks(creature.id)
    places = [WORLD] if creature.rarity.worldwide else [region.id for region in world.homes(creature)]
    return [held[place] for place in places if place in held]


def exported_cell(world: World, creature: Creature) -> str:
    """Return the cell of the column `exported`: a mark for each of the creature's homes."""
    stocks, facts = _home_stocks(world, creature), counting_facts(world, creature.id)
    return cells.joined(f"{_place_name(world, stock.region)}={_mark(facts, stock)}" for stock in stocks)


def count_cells(world: World, creature: Creature) -> tuple[Cell, Cell]:
    """Return the cells of its count and its capacity, with a number for each of its homes."""
    stocks = _home_stocks(world, creature)
    capacities = [_capacity_cell(stock.capacity, stock.fixed) for stock in stocks]
    if len(stocks) == 1:
        return stocks[0].count, capacities[0]
    return "; ".join(str(stock.count) for stock in stocks), "; ".join(map(str, capacities))
