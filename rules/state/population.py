"""One creature on one day, and what each kind of fact does to it."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from rules.base.record import ref
from rules.records.chase import hunter_names
from rules.records.populations import Effect, PopulationFact
from rules.records.scales import Rarity
from rules.records.world import WORLD, Party, Stock, Take

SHARE = 10  # a month restores a tenth of capacity, rounded up
RESETTLE_MONTHS = 6


class Growing(NamedTuple):
    """What regrowth goes by, from the day after `day`."""

    day: int
    month_days: int
    on: bool
    retired_regions: frozenset[int]

    def month_ends(self, start: int, end: int) -> range:
        """Counted from day 0, so that the way the days were stepped cannot matter."""
        if not self.on:
            return range(0)
        return range((max(start, 0) // self.month_days + 1) * self.month_days, end + 1, self.month_days)


def deed(fact: PopulationFact) -> str:
    if fact.hunters:
        return f"{fact.effect} by {hunter_names(fact.hunters)}"
    return f"{fact.effect} by {ref(Party, fact.party)}" if fact.party else str(fact.effect)


class Population(Struct):
    creature: int
    rarity: Rarity = Rarity.COMMON
    retired: bool = False
    # A creature that is made legendary keeps its regions' counts here, in case it is changed back.
    all_stocks: dict[int, Stock] = field(default_factory=dict)
    takes: dict[tuple[int, int], Take] = field(default_factory=dict)  # by region and party
    captives: dict[int, int] = field(default_factory=dict)  # by party

    def copy(self) -> "Population":
        return Population(
            self.creature,
            self.rarity,
            self.retired,
            dict(self.all_stocks),
            dict(self.takes),
            dict(self.captives),
        )

    @property
    def stocks(self) -> dict[int, Stock]:
        worldwide = self.rarity.worldwide
        return {place: stock for place, stock in self.all_stocks.items() if (place == WORLD) == worldwide}

    def place(self, region: int) -> int:
        return WORLD if self.rarity.worldwide else region

    def alive(self, region: int) -> int:
        stock = self.all_stocks.get(self.place(region))
        return stock.count if stock else 0

    def available(self, fact: PopulationFact) -> int:
        """How many a fact has to draw on, if it is applied next."""
        if fact.effect in (Effect.RELEASE, Effect.SLAUGHTER):
            return self.captives.get(fact.party, 0)
        return self.alive(fact.region) if fact.regions else 0

    def apply(self, fact: PopulationFact) -> None:
        match fact.effect:
            case Effect.KILL | Effect.CAPTURE:
                self._take(fact)
            case Effect.COUNT | Effect.CAPACITY:
                self._count(fact)
            case Effect.REMOVAL:
                for place in fact.regions:
                    self.all_stocks.pop(place, None)
            case Effect.ADJUSTMENT:
                self._add(self.place(fact.region), fact.count)
            case Effect.ARRIVAL:
                self._arrive(fact)
            case Effect.RELEASE:
                self._arrive(fact)
                self._let_go(fact.party, fact.count)
            case Effect.SLAUGHTER:
                self._let_go(fact.party, fact.count)
                self._note_take(fact)
            case Effect.HANDOVER:
                if held := self.captives.pop(fact.party, 0):
                    self.captives[fact.heir] = self._capped(self.captives.get(fact.heir, 0) + held)
            case Effect.TRAITS:
                self._change_traits(fact)

    def _capped(self, count: int) -> int:
        return min(count, 1) if self.rarity is Rarity.UNIQUE else count

    def _add(self, place: int, count: int) -> None:
        stock = self.all_stocks.get(place) or Stock(self.creature, place, 0, 0)
        self.all_stocks[place] = replace(stock, count=self._capped(max(stock.count + count, 0)))

    def _arrive(self, fact: PopulationFact) -> None:
        self._add(self.place(fact.region), fact.count)
        if self.rarity is Rarity.LEGENDARY and len(self.all_stocks) > 1:
            self._add(fact.region, fact.count)  # to the regions' counts that are kept for a change back

    def _count(self, fact: PopulationFact) -> None:
        for place in fact.regions:
            old = self.all_stocks.get(place) or Stock(self.creature, place, 0, 0)
            count = self._capped(fact.count) if fact.effect is Effect.COUNT else old.count
            if fact.capacity is not None:
                self.all_stocks[place] = Stock(self.creature, place, count, fact.capacity, fact.fixed)
            elif old.fixed:
                self.all_stocks[place] = replace(old, count=count)
            else:
                self.all_stocks[place] = replace(old, count=count, capacity=max(old.capacity, count))
        if self.rarity is Rarity.UNIQUE and fact.count:
            for party in {*self.captives, *(taking.party for taking in self.takes.values())}:
                self._let_go(party, 1)  # it cannot be both at large and held

    def _take(self, fact: PopulationFact) -> None:
        if self.alive(fact.region):
            self._note_take(fact)
        for place in {fact.region, self.place(fact.region)}:
            if stock := self.all_stocks.get(place):
                self.all_stocks[place] = replace(stock, count=max(stock.count - fact.count, 0))
        if fact.effect is Effect.CAPTURE:
            self.captives[fact.party] = self._capped(self.captives.get(fact.party, 0) + fact.count)

    def _note_take(self, fact: PopulationFact) -> None:
        self.takes[fact.region, fact.party] = Take(
            self.creature, fact.region, fact.party, fact.day, deed(fact)
        )

    def _let_go(self, party: int, count: int) -> None:
        if (left := self.captives.pop(party, 0) - count) > 0:
            self.captives[party] = left
            return
        for key, taking in self.takes.items():
            if taking.held and (taking.party == party or not self.captives):  # they may have changed hands
                self.takes[key] = replace(taking, freed=True)

    def _change_traits(self, fact: PopulationFact) -> None:
        assert fact.rarity
        old, was = self.stocks, self.rarity
        self.rarity, self.retired = fact.rarity, fact.shelved
        if not (fact.converts and old):
            return
        default = self.rarity.default_count
        untouched = all(stock.count == stock.capacity == was.default_count for stock in old.values())
        total = sum(stock.count for stock in old.values())
        if self.rarity.worldwide:
            total = default if untouched else self._capped(total)
            self.all_stocks[WORLD] = Stock(self.creature, WORLD, total, max(total, default))
        elif was.worldwide:
            self._spread(fact.regions, total, was, untouched)
        elif untouched:
            self.all_stocks = {place: Stock(self.creature, place, default, default) for place in old}

    def _spread(self, homes: tuple[int, ...], total: int, was: Rarity, untouched: bool) -> None:
        """From one count for the world to one for each region. Each gets back what it had, if that fits."""
        default = self.rarity.default_count
        kept = {home: self.all_stocks[home] for home in homes if home in self.all_stocks}
        adds_up = sum(stock.count for stock in kept.values()) == total or (was is Rarity.UNIQUE and total > 0)
        self.all_stocks = {}
        for place, home in enumerate(homes):
            if kept and adds_up:
                self.all_stocks[home] = kept.get(home) or Stock(self.creature, home, 0, default)
            else:
                count = default if untouched else total // len(homes) + (place < total % len(homes))
                self.all_stocks[home] = Stock(self.creature, home, count, max(count, default))

    def regrow(self, growing: Growing, month_ends: Iterable[int]) -> bool:
        """Whether any stock was still short of its capacity."""
        if self.retired or self.rarity.worldwide:
            return False
        wild = [stock for place, stock in self.stocks.items() if place not in growing.retired_regions]
        short = [stock for stock in wild if stock.count < stock.capacity]
        if not short or not any(stock.count for stock in wild):
            return False
        for day in month_ends:
            resettles = day // growing.month_days % RESETTLE_MONTHS == 0
            for stock in short:
                gain = -(-stock.capacity // SHARE) if stock.count else int(resettles)
                self.all_stocks[stock.region] = replace(stock, count=min(stock.count + gain, stock.capacity))
            grown = (self.all_stocks[stock.region] for stock in short)
            short = [stock for stock in grown if stock.count < stock.capacity]
            if not short:
                break
        return True
