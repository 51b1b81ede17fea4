"""One creature on one day: its record, range, counts and captives, and what each fact does to them."""

from collections.abc import Iterable

from msgspec import field
from msgspec.structs import replace

from rules.base.record import Record
from rules.derived.edits import Edit
from rules.derived.state import DerivedState
from rules.records.groups import PartyChange
from rules.records.populations import Effect, PopulationFact
from rules.records.rarity_and_terrain import Rarity
from rules.records.rulings import Rulings
from rules.records.world import WORLD, Creature, Region, Stock

REGROWTH_DIVISOR = 10  # a month restores a tenth of capacity, rounded up
RESETTLE_MONTHS = 6
_FROM_CAPTIVITY = (Effect.RELEASE, Effect.SLAUGHTER, Effect.GIFT)


class Population(DerivedState):
    creature: Creature = Creature(id=0, name="", rarity=Rarity.COMMON)
    # A creature that is made legendary keeps its regions' counts here, in case it is changed back.
    all_stocks: dict[int, Stock] = field(default_factory=dict)
    captives: dict[int, int] = field(default_factory=dict)  # by party
    merged_into: dict[int, int] = field(default_factory=dict)  # of the parties that have merged into others
    recipient: str = ""  # who holds a unique that was given away. It is then among no party's captives
    takes: dict[tuple[int, int], PopulationFact] = field(default_factory=dict)  # by region and party
    last_take: PopulationFact | None = None  # until more come or are counted
    searches: dict[int, PopulationFact] = field(default_factory=dict)  # those under way, by hunt
    rulings: Rulings = Rulings()
    retired_regions: frozenset[int] = frozenset()

    @property
    def stocks(self) -> dict[int, Stock]:
        worldwide = self.creature.rarity.worldwide
        return {place: stock for place, stock in self.all_stocks.items() if (place == WORLD) == worldwide}

    def records(self) -> Iterable[Record]:
        return [self.creature, *self.stocks.values()]

    def place(self, region: int) -> int:
        """Return the key of the stock that a region draws on."""
        return WORLD if self.creature.rarity.worldwide else region

    def stock(self, region: int) -> Stock | None:
        """Return the stock that a region draws on, or None if the creature is not known there."""
        if not self.creature.rarity.worldwide:
            return self.all_stocks.get(region)
        return self.all_stocks.get(WORLD) if region == WORLD or region in self.creature.roams else None

    def alive(self, region: int) -> int:
        stock = self.stock(region)
        return stock.count if stock else 0

    def available(self, fact: PopulationFact) -> int:
        """Return how many a fact has to draw on, if it is applied next."""
        if fact.effect in _FROM_CAPTIVITY:
            return self.captives.get(fact.party, 0)
        return self.alive(fact.region)

    def has_rival(self, party: int, region: int, day: int) -> bool:
        """Tell whether another party is after it in the region, or took one there within the month."""
        since = day - self.rulings.month_days
        others = [*self.searches.values(), *(take for take in self.takes.values() if take.day >= since)]
        return any(other.party != party and other.region == region for other in others)

    def apply(self, fact: Record) -> None:
        match fact:
            case PopulationFact():
                self._apply_effect(fact)
            case PartyChange():
                self._apply_split_or_merge(fact)
            case Edit(after=Creature()):
                self._edit(fact)
            case Edit(after=Rulings()):
                self.rulings = fact.applied_to(self.rulings) or self.rulings
            case Edit(after=Region(id=region, retired=retired)):
                others = self.retired_regions - {region}
                self.retired_regions = others | {region} if retired else others

    def _apply_effect(self, fact: PopulationFact) -> None:
        effect = fact.effect
        if effect == "search begun":  # most facts are of the first few kinds, and enums are slow to look up
            self.searches[fact.hunt] = fact
        elif effect == "search ended":
            self.searches.pop(fact.hunt, None)
        elif effect in ("found", "failure", "none found"):
            return
        elif fact.takes:
            self._take(fact)
        elif effect in (Effect.COUNT, Effect.CAPACITY):
            self._count(fact)
        elif effect in (Effect.ARRIVAL, Effect.RELEASE):
            self._arrive(fact)
        elif effect is Effect.RANGE:
            self._extend_range(fact.regions)
        elif effect is Effect.REMOVAL:
            self._remove(fact.regions)
        elif effect is Effect.SLAUGHTER:
            self._remove_captives(fact.party, fact.count)
            self.last_take = fact
        elif effect is Effect.GIFT:
            self._give_away(fact)
        elif effect is Effect.ADJUSTMENT:
            self._add(self.place(fact.region), fact.count)

    def _apply_split_or_merge(self, change: PartyChange) -> None:
        if change.merged:
            self.merged_into[change.party] = change.heir
        if (change.merged or self.creature.id in change.captives) and change.party in self.captives:
            self._hold(change.heir, self.captives.pop(change.party))

    @property
    def _unique(self) -> bool:
        return self.creature.rarity is Rarity.UNIQUE

    def _capped(self, count: int) -> int:
        return min(count, 1) if self._unique else count

    def _stock_or_empty(self, place: int) -> Stock:
        return self.all_stocks.get(place) or Stock(self.creature.id, place, 0, 0)

    def _add(self, place: int, count: int) -> None:
        stock = self._stock_or_empty(place)
        self.all_stocks[place] = replace(stock, count=self._capped(max(stock.count + count, 0)))

    def _extend_range(self, regions: Iterable[int]) -> None:
        if self.creature.rarity.worldwide:
            roams = sorted({*self.creature.roams, *regions} - {WORLD})
            self.creature = replace(self.creature, roams=tuple(roams))

    def _remove(self, regions: tuple[int, ...]) -> None:
        for region in regions:
            self.all_stocks.pop(region, None)
        roams = tuple(home for home in self.creature.roams if home not in regions)
        self.creature = replace(self.creature, roams=roams)

    def _now_at_large(self) -> None:
        self.last_take = None
        if self._unique:
            self.captives.clear()

    def _arrive(self, fact: PopulationFact) -> None:
        self._extend_range(fact.regions)
        self._add(self.place(fact.region), fact.count)
        if self.creature.rarity is Rarity.LEGENDARY and len(self.all_stocks) > 1:
            self._add(fact.region, fact.count)  # to the regions' counts that are kept for a change back
        if fact.effect is Effect.RELEASE:
            self._remove_captives(fact.party, fact.count)
        self._now_at_large()

    def _count(self, fact: PopulationFact) -> None:
        self._extend_range(fact.regions)
        places = (
            [WORLD] if self.creature.rarity.worldwide else [each for each in fact.regions if each != WORLD]
        )
        for place in places:
            old = self._stock_or_empty(place)
            count = self._capped(fact.count) if fact.effect is Effect.COUNT else old.count
            if fact.capacity is not None:
                self.all_stocks[place] = replace(old, count=count, capacity=fact.capacity, fixed=fact.fixed)
            elif old.fixed:
                self.all_stocks[place] = replace(old, count=count)
            else:
                self.all_stocks[place] = replace(old, count=count, capacity=max(old.capacity, count))
        if fact.count:
            self._now_at_large()

    def _take(self, fact: PopulationFact) -> None:
        """Apply a take as it was played, even if none was left."""
        self.takes[fact.region, fact.party] = fact
        if self.alive(self.place(fact.region)) or self.last_take is None or (self._unique and self.captives):
            self.last_take = fact
        for place in {fact.region, self.place(fact.region)}:
            if stock := self.all_stocks.get(place):
                self.all_stocks[place] = replace(stock, count=max(stock.count - fact.count, 0))
        if self._unique:
            self.captives.clear()
        if fact.effect is Effect.CAPTURE:
            # A late hunt may end on the day of its party's merge.
            self._hold(self.merged_into.get(fact.party, fact.party), fact.count)

    def _give_away(self, fact: PopulationFact) -> None:
        was_held = fact.party in self.captives
        self._remove_captives(fact.party, fact.count)
        if self._unique and was_held:
            self._hold(0, 1)
            self.recipient, self.last_take = fact.recipient, fact

    def _hold(self, party: int, count: int) -> None:
        self.recipient = ""
        self.captives[party] = self._capped(self.captives.get(party, 0) + count)

    def _remove_captives(self, party: int, count: int) -> None:
        if (left := self.captives.pop(party, 0) - count) > 0:
            self.captives[party] = left

    def _edit(self, edit: Edit) -> None:
        old, stocks = self.creature, self.stocks
        new = edit.applied_to(old)
        assert new
        self.creature = replace(new, roams=old.roams)
        if new.rarity is not old.rarity and old.id:
            self._convert(old, stocks)

    def _convert(self, old: Creature, stocks: dict[int, Stock]) -> None:
        """Fit the counts to a new rarity. Untouched defaults become the new default, and others carry."""
        number, rarity, default = old.id, self.creature.rarity, self.creature.rarity.default_count
        homes = old.roams if old.rarity.worldwide else tuple(sorted(stocks))
        self.creature = replace(self.creature, roams=homes if rarity.worldwide else ())
        untouched = all(
            stock.count == stock.capacity == old.rarity.default_count for stock in stocks.values()
        )
        total = sum(stock.count for stock in stocks.values())
        if stocks and rarity.worldwide:
            total = default if untouched else self._capped(total)
            self.all_stocks[WORLD] = Stock(number, WORLD, total, max(total, default))
        elif stocks and old.rarity.worldwide:
            self._spread(homes, total, old.rarity, untouched)
        elif untouched:
            self.all_stocks = {place: Stock(number, place, default, default) for place in stocks}
        if self._unique:
            holder = None if self.alive(WORLD) else next(reversed(self.captives), None)
            self.captives = {} if holder is None else {holder: 1}

    def _spread(self, homes: tuple[int, ...], total: int, was: Rarity, untouched: bool) -> None:
        """Go from one count for the world to one for each region.

        Each gets back what it had, if that fits.
        """
        number, default = self.creature.id, self.creature.rarity.default_count
        kept = {home: self.all_stocks[home] for home in homes if home in self.all_stocks}
        adds_up = sum(stock.count for stock in kept.values()) == total or (was is Rarity.UNIQUE and total > 0)
        self.all_stocks = {}
        for place, home in enumerate(homes):
            if kept and adds_up:
                self.all_stocks[home] = kept.get(home) or Stock(number, home, 0, default)
            else:
                count = default if untouched else total // len(homes) + (place < total % len(homes))
                self.all_stocks[home] = Stock(number, home, count, max(count, default))

    def pass_days(self, start: int, end: int) -> None:
        month = self.rulings.month_days
        if start // month != end // month:
            for day in month_ends(self.rulings, start, end):
                if not self.regrow(day):
                    break

    def regrow(self, day: int) -> bool:
        """Apply one month's regrowth, and tell whether any stock could still grow."""
        if self.creature.retired or self.creature.rarity.worldwide:
            return False
        wild = [stock for place, stock in self.stocks.items() if place not in self.retired_regions]
        short = [stock for stock in wild if stock.count < stock.capacity]
        if not short or not any(stock.count for stock in wild):
            return False
        resettles = day // self.rulings.month_days % RESETTLE_MONTHS == 0
        for stock in short:
            gain = -(-stock.capacity // REGROWTH_DIVISOR) if stock.count else int(resettles)
            self.all_stocks[stock.region] = replace(stock, count=min(stock.count + gain, stock.capacity))
        return True


def month_ends(rulings: Rulings, start: int, end: int) -> range:
    """Return the days of regrowth after `start`, up to `end`. They are counted from day 0."""
    if rulings.regrowth != "on":
        return range(0)
    month = rulings.month_days
    return range((max(start, 0) // month + 1) * month, end + 1, month)
