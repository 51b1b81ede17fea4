"""Every creature's facts, gathered from the journal's changes."""

from collections.abc import Iterator

from msgspec import Raw, Struct, msgpack

from rules.records.populations import Effect, PopulationFact
from rules.records.rulings import Rulings
from rules.records.world import Creature, Region, Stock
from rules.state.entries import Change, Entry
from rules.state.fold import BEGINNING, Facts, FoldStep, OrderedFact
from rules.state.lazy_buckets import LazyBuckets, Packing
from rules.state.population import Growing, Population
from rules.state.sources import Sources, fact_of_format_1, facts_of

_PER_ENTRY = 2**24  # places in the order of facts
_LAST = 2**62
_COUNTING = ("begin", "world", "import")  # the entries of format 1 in which a stock was set, not played


class Shown(Struct):
    """What one stock has been saved as."""

    counts: set[int]  # ever, undone or not, except by an import that is undone
    in_format_1: int | None = None  # as the standing entries of that format left it


class StoredPopulations(Struct):
    facts: dict[str, Raw]
    shown: dict[str, Raw]
    growing: tuple[Growing, ...]
    adjusted: list[int] | None
    last_day_in_format_1: int


def _unpack_facts(name: str, raw: Raw) -> Facts:
    return Facts(int(name), *msgpack.decode(raw, type=tuple[dict[str, tuple[int, ...]], list[OrderedFact]]))


_FACTS: Packing[Facts] = Packing(
    lambda name: Facts(int(name), {}, []),
    Facts.copy,
    lambda facts: msgpack.encode((facts.orders, facts.rows)),
    _unpack_facts,
)
_SHOWN: Packing[dict[int, Shown]] = Packing(
    lambda name: {},
    lambda shelf: {place: Shown(set(shown.counts), shown.in_format_1) for place, shown in shelf.items()},
    msgpack.encode,
    lambda name, raw: msgpack.decode(raw, type=dict[int, Shown]),
)


def _newcomers(old: Sources, new: Sources) -> list[tuple[str, int]]:
    """The sources that a change brings to a creature."""
    return [
        (source, creature) for source, (creature, _) in new.items() if old.get(source, (0,))[0] != creature
    ]


class PopulationIndex:
    def __init__(self, stored: StoredPopulations | None = None) -> None:
        stored = stored or StoredPopulations({}, {}, (), [], 0)
        self._facts, self._shown = LazyBuckets(_FACTS, stored.facts), LazyBuckets(_SHOWN, stored.shown)
        self.growing = stored.growing
        self._adjusted = stored.adjusted  # the creatures that have an adjustment; None until worked out
        self._last_day_in_format_1 = stored.last_day_in_format_1
        self._action: Entry | None = None
        self._number = self._order = 0

    def copy(self) -> "PopulationIndex":
        twin = PopulationIndex(
            StoredPopulations({}, {}, self.growing, self._adjusted, self._last_day_in_format_1)
        )
        twin._facts, twin._shown = self._facts.copy(), self._shown.copy()
        return twin

    def stored(self) -> StoredPopulations:
        return StoredPopulations(
            self._facts.packed(),
            self._shown.packed(),
            self.growing,
            self._adjusted,
            self._last_day_in_format_1,
        )

    def on(self, creature: int, day: int) -> Population:
        return self._facts.read(str(creature)).on(day, self.growing)

    def steps(self, creature: int, first: int = BEGINNING) -> Iterator[FoldStep]:
        """As the facts stand now, however much later it is read."""
        facts = self._facts.read(str(creature))
        facts.on(first - 1, self.growing)  # on the shared one, which then remembers the day
        return facts.copy().steps(first, self.growing)

    def supposing(self, fact: PopulationFact, source: str = "") -> Iterator[FoldStep]:
        """From its day on, as they would be if a source gave this fact. A new one comes last in its day."""
        facts = self._facts.read(str(fact.creature)).copy()
        facts.orders.setdefault(source, (_LAST,))
        facts.discard(source, fact.day)
        facts.add(source, fact)
        return facts.steps(fact.day, self.growing)

    def days(self, creature: int, last: int) -> Iterator[tuple[int, Population]]:
        return self._facts.read(str(creature)).days(last, self.growing)

    def facts(self, creature: int) -> list[PopulationFact]:
        return [row.fact for row in self._facts.read(str(creature)).rows]

    def ever_showed(self, creature: int, place: int, count: int) -> bool:
        shown = self._shown.read(str(creature)).get(place)
        return shown is not None and count in shown.counts

    def begin(self, action: Entry, day: int) -> None:
        """Before the changes of an action are added or taken back. `day` is the world's, after that."""
        if action.format == 1:
            self._drop_adjustments()
            self._last_day_in_format_1 = day
        self.begin_unsaved(action.number, adjust=action.format > 1)
        self._action = action

    def begin_unsaved(self, number: int, adjust: bool = True) -> None:
        if adjust:
            self.adjust()
        self._action, self._number, self._order = None, number, number * _PER_ENTRY

    @property
    def _in_format_1(self) -> bool:
        return self._action is not None and self._action.format == 1

    def add(self, change: Change) -> None:
        self._show(change.after or change.before, change.after)
        old, new = facts_of(change.before), facts_of(change.after) | self._implied(change)
        for source, creature in _newcomers(old, new):
            self._order += 1
            order = self._order
            if source in old:
                order = self._facts.read(str(old[source][0])).orders[source][-1]
            orders = self._facts.edit(str(creature)).orders
            orders[source] = (*orders.get(source, ()), order)
        self._replace(old, new)
        if self._bears_on_regrowth(change):
            self.growing = (*self.growing, self._growing_after(change))

    def take_back(self, change: Change) -> None:
        if isinstance(undone := change.after, Stock) and self._action and self._action.kind == "import":
            # The file is to be news again.
            self._shown.edit(str(undone.creature))[undone.region].counts.discard(undone.count)
        self._show(change.after or change.before, change.before)
        old, new = facts_of(change.before), facts_of(change.after) | self._implied(change)
        self._replace(new, old)
        for source, creature in _newcomers(old, new):
            orders = self._facts.edit(str(creature)).orders
            orders[source] = orders[source][:-1]
        if self._bears_on_regrowth(change):
            self.growing = self.growing[:-1]

    def _replace(self, old: Sources, new: Sources) -> None:
        for source, (creature, fact) in old.items():
            if fact and new.get(source) != (creature, fact):
                self._facts.edit(str(creature)).discard(source, fact.day)
        for source, (creature, fact) in new.items():
            if fact and old.get(source) != (creature, fact):
                self._facts.edit(str(creature)).add(source, fact)

    def _implied(self, change: Change) -> Sources:
        """The facts that lie in the change itself, and not in either of its records."""
        before, after = change.before, change.after
        record = after or before
        if (
            isinstance(record, Stock)
            and self._action
            and self._in_format_1
            and self._action.kind in _COUNTING
        ):
            fact = fact_of_format_1(change, self._action.kind == "import")
            return {f"e{self._number}.{record.region}": (record.creature, fact)}
        if not isinstance(after, Creature):
            return {}
        old = before if isinstance(before, Creature) else None
        if old and (old.rarity, old.retired) == (after.rarity, after.retired):
            return {}
        fact = PopulationFact(
            id=0,
            effect=Effect.TRAITS,
            creature=after.id,
            day=change.day if old else BEGINNING,
            regions=old.roams if old else (),
            rarity=after.rarity,
            converts=old is not None and old.rarity is not after.rarity and not self._in_format_1,
            shelved=after.retired,
        )
        return {f"e{self._number}": (after.id, fact)}

    def _bears_on_regrowth(self, change: Change) -> bool:
        before, after = change.before, change.after
        if isinstance(before, Region) and isinstance(after, Region):
            return before.retired != after.retired
        return isinstance(after, Rulings)

    def _growing_after(self, change: Change) -> Growing:
        old = self.growing[-1] if self.growing else Growing(0, 1, False, frozenset())
        after, day = change.after, max(change.day, old.day)
        if isinstance(after, Rulings):
            return Growing(day, after.month_days, after.regrowth == "on", old.retired_regions)
        assert isinstance(after, Region)
        return old._replace(day=day, retired_regions=old.retired_regions ^ {after.id})

    def _show(self, stock: object, now: object) -> None:
        if isinstance(stock, Stock):
            shown = self._shown.edit(str(stock.creature)).setdefault(stock.region, Shown(set()))
            count = now.count if isinstance(now, Stock) else None
            if count is not None:
                shown.counts.add(count)
            if self._in_format_1:
                shown.in_format_1 = count

    def adjust(self) -> None:
        """Where release 1's arithmetic was off, the table has played by it, so the difference is kept."""
        if self._adjusted is not None:
            return
        day, adjusted = self._last_day_in_format_1, []
        for creature in map(int, self._shown.names()):
            population = self.on(creature, day)
            for place, shown in self._shown.read(str(creature)).items():
                if shown.in_format_1 is not None and (gap := shown.in_format_1 - population.alive(place)):
                    fact = PopulationFact(
                        id=0,
                        effect=Effect.ADJUSTMENT,
                        creature=creature,
                        day=day,
                        regions=(place,),
                        count=gap,
                    )
                    facts = self._facts.edit(str(creature))
                    facts.orders[f"a{place}"] = (max(row.order for row in facts.rows),)
                    facts.add(f"a{place}", fact)
                    adjusted.append(creature)
        self._adjusted = adjusted

    def _drop_adjustments(self) -> None:
        for creature in self._adjusted or ():
            facts = self._facts.edit(str(creature))
            for source in [source for source in facts.orders if source.startswith("a")]:
                facts.discard(source, self._last_day_in_format_1)
                del facts.orders[source]
        self._adjusted = None
