"""Every party's supplies on one day. Daily use is worked out from the days that pass, and never saved."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct, field
from msgspec.structs import replace

from rules.base.record import Record
from rules.base.text import name_key
from rules.derived.edits import Edit
from rules.derived.order import Fact
from rules.derived.parties import Parties
from rules.records.chase import Chase
from rules.records.groups import ChangeKind, PartyChange
from rules.records.populations import Effect, PopulationFact
from rules.records.search import Fate, Hunt
from rules.records.supplies import SupplyChange, SupplyEffect
from rules.records.world import Creature, Party

SUPPLIES = "supplies"
SUPPLIES_STARTED = "supplies started"  # the counts and ransoms alone, which tell whether any is kept

supply_key = lru_cache(maxsize=1024)(name_key)  # years of kills ask for the same few names


class Kill(Record, tag="kill", frozen=True, gc=False):
    party: int
    creature: int
    count: int


class Store(Struct, frozen=True, gc=False):
    """One party's stock of one supply."""

    name: str
    amount: int = 0
    use: int = 0
    per_person: bool = False
    short_since: int | None = None  # the first of the days in a row whose use was not paid in full

    def daily(self, size: int) -> int:
        """Return how much a party of this size uses each day."""
        return self.use * size if self.per_person else self.use

    def after(self, size: int, start: int, end: int) -> "Store":
        """Return the store once the use is paid for each day after `start`, up to `end`."""
        daily, short_since = self.daily(size), None
        left = self.amount - daily * (end - start)
        if left < 0:
            paid = self.amount // daily
            short_since = start + paid + 1 if paid or self.short_since is None else self.short_since
        return Store(self.name, max(left, 0), self.use, self.per_person, short_since)


def facts_of_hunt(hunt: Hunt) -> Iterator[Fact]:
    """Yield a hunt's kill, which adds its yields to the party's supplies."""
    if hunt.fate is Fate.KILLED:
        yield Fact(SUPPLIES, hunt.saves[-1].day, Kill(hunt.party, hunt.creature, hunt.count), "fate")


def facts_of_chase(chase: Chase) -> Iterator[Fact]:
    """Yield a chase's kill, which goes to the party of its first hunter."""
    if chase.creature and chase.parties and chase.parties[0]:
        yield Fact(SUPPLIES, chase.day, Kill(chase.parties[0], chase.creature, 1), "end")


def facts_of_population_record(record: PopulationFact) -> Iterator[Fact]:
    """Yield the kill or the ransom of a population record, if a party had it."""
    if record.party and record.effect in (Effect.KILL, Effect.SLAUGHTER):
        yield Fact(SUPPLIES, record.day, Kill(record.party, record.creature, record.count))
    if record.party and record.ransom:
        yield Fact(SUPPLIES, record.day, record)
        yield Fact(SUPPLIES_STARTED, record.day, record)


def facts_of_party_change(change: PartyChange) -> Iterator[Fact]:
    if change.people_gained:
        yield Fact(SUPPLIES, change.day, change)


def facts_of_supply_change(change: SupplyChange) -> Iterator[Fact]:
    """Yield a supply record. A count also shows that supplies are in use."""
    yield Fact(SUPPLIES, change.day, change)
    if change.effect is SupplyEffect.COUNT:
        yield Fact(SUPPLIES_STARTED, change.day, change)


def bears_on_supplies(edit: Edit) -> bool:
    """Tell whether an edit changes how many people use supplies, or what a creature yields."""
    if isinstance(edit.after, Party):
        return edit.before is None or edit.changes("size", "retired")
    if isinstance(edit.after, Creature):
        return edit.changes("yields") if edit.before else bool(edit.after.yields)
    return False


class Supplies(Parties):
    """It follows the parties too, since their sizes decide the use and the shares at a split."""

    stores: dict[tuple[int, str], Store] = field(default_factory=dict)  # by party and `supply_key`
    creatures: dict[int, Creature] = field(default_factory=dict)  # only their yields are kept up to date

    def stores_of(self, party: int) -> dict[str, Store]:
        return {key: store for (owner, key), store in self.stores.items() if owner == party}

    def pass_days(self, start: int, end: int) -> None:
        if start == end:
            return
        for key, store in self.stores.items():
            if store.use or store.short_since is not None:
                party = self.by_id[key[0]]
                if not party.retired:
                    self.stores[key] = store.after(party.size, start, end)

    def apply(self, fact: Record) -> None:
        match fact:
            case Kill():
                if creature := self.creatures.get(fact.creature):
                    for each in creature.yields:
                        self._add(fact.party, each.supply, each.amount * fact.count)
            case SupplyChange():
                self._change(fact)
            case PopulationFact():
                for each in fact.ransom:
                    self.stores.setdefault(self._key(fact.party, each.supply), Store(each.supply))
                    self._add(fact.party, each.supply, each.amount)
            case Edit(after=Creature() as new):
                old = self.creatures.get(new.id) or replace(new, yields=())
                self.creatures[new.id] = fact.applied_to(old) or new
            case _:
                if isinstance(fact, PartyChange) and fact.heir:
                    self._apply_split_or_merge(fact)
                super().apply(fact)

    def _key(self, party: int, supply: str) -> tuple[int, str]:
        """Return a store's key.

        A late fact on the day of its party's merge goes to the party that it joined.
        """
        return self.merged_into.get(party, party), supply_key(supply)

    def _add(self, party: int, supply: str, amount: int) -> None:
        """Add to a supply, if the party keeps it."""
        key = self._key(party, supply)
        if store := self.stores.get(key):
            self.stores[key] = replace(store, amount=max(store.amount + amount, 0))

    def _change(self, change: SupplyChange) -> None:
        key = self._key(change.party, change.supply)
        if change.effect is SupplyEffect.COUNT:
            store = replace(self.stores.get(key) or Store(change.supply), amount=change.amount)
            if change.use is not None:
                store = replace(store, use=change.use, per_person=change.per_person)
            self.stores[key] = store
        elif change.effect is SupplyEffect.DROP:
            self.stores.pop(key, None)
        else:
            sign = 1 if change.effect is SupplyEffect.GAIN else -1
            self._add(change.party, change.supply, sign * change.amount)

    def _apply_split_or_merge(self, change: PartyChange) -> None:
        """Share the stores by size at a split, or add them up at a merge."""
        size = max(self.by_id[change.party].size, change.size, 1)
        for key, store in self.stores_of(change.party).items():
            if change.kind is ChangeKind.SPLIT:
                share = store.amount * change.size // size
                self.stores[change.party, key] = replace(store, amount=store.amount - share)
                self.stores[change.heir, key] = replace(store, amount=share)
                continue
            del self.stores[change.party, key]
            own = self.stores.get((change.heir, key)) or Store(store.name)
            used = own if own.use else store
            self.stores[change.heir, key] = replace(used, name=own.name, amount=own.amount + store.amount)

    def records(self) -> Iterable[Record]:
        return ()
