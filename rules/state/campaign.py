"""Reading the campaign: what holds on any day, and the world on one day."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from rules.base.names import NameIndex, ambiguous_record
from rules.base.record import Dated, Named, Numbered, Record, stored_tag
from rules.base.refusal import Refusal
from rules.base.text import name_order, unknown_name
from rules.calendar.almanac import Almanac
from rules.derived.order import Moment, end_of
from rules.records.groups import PartyDay
from rules.records.kinds import NAMED
from rules.records.rulings import Rulings
from rules.records.world import WORLD, CalendarInUse, Creature, Party, Region, Stock, Title, WorldDay

if TYPE_CHECKING:
    from rules.state.index import Index

R = TypeVar("R", bound=Record)
N = TypeVar("N", bound=Named)

_REFERENCE = re.compile(r"\{\{|\{([a-z]+):(-?\d+)\}")


class Campaign:
    """What holds on any day: names, numbers, each party's day, and the records that are still open."""

    def __init__(self) -> None:
        self._records: dict[type[Record], dict[Hashable, Any]] = {}
        self._stocks: dict[int, dict[int, Stock]] = {}
        self._names: dict[type[Record], NameIndex[Any]] = {}
        self._almanac: Almanac | None = None
        self.last_ids: dict[str, int] = {}
        self.index: Callable[[], Index] = _no_index  # set by whoever holds the journal
        self.seed = 0  # likewise. With a day, it decides the weather and the world's own moves

    def _of(self, kind: type[Record]) -> dict[Hashable, Any]:
        return self._records.get(kind, {})

    def all(self, kind: type[R]) -> Iterable[R]:
        """Return the live records of a kind in no set order, including the retired."""
        records = self._of(kind).values()
        return [record for record in records if not is_unmade(record)] if kind is Party else records

    def active(self, kind: type[N]) -> list[N]:
        """Return the records of a kind by name, without the retired."""
        return sorted((record for record in self.all(kind) if not record.retired), key=_by_name)

    def get(self, kind: type[R], key: Hashable = None) -> R | None:
        """Return the live record of a kind with this key, or None."""
        if kind is Stock and isinstance(key, tuple):
            found: Any = self._stocks.get(key[0], {}).get(key[1])
        else:
            found = self._of(kind).get(key)
        return found  # type: ignore[no-any-return]

    def require(self, kind: type[R], key: Hashable = None) -> R:
        """Return a record that must exist, since another refers to it."""
        record: R = self._records[kind][key]
        return record

    def _name_index(self, kind: type[N]) -> NameIndex[N]:
        if kind not in self._names:
            self._names[kind] = NameIndex(self.all(kind))
        return self._names[kind]

    def _name_matches(self, kind: type[N], name: str, retired: bool) -> list[N]:
        return self._name_index(kind).lookup(name, retired)

    def find(self, kind: type[N], name: str) -> N | None:
        """Return the record with the same name. Ryu does not find Ryū, as both may exist."""
        return self._name_index(kind).same(name)

    def lookup(self, kind: type[N], name: str) -> N | None:
        """Return the record that the GM means, whatever the accents, if there is just one."""
        found = self._name_matches(kind, name, retired=False)
        return found[0] if len(found) == 1 else None

    def named(self, kind: type[N], name: str, retired: bool = False) -> N:
        """Return the record that the GM means, or refuse with a suggestion."""
        found, what = self._name_matches(kind, name, retired), kind.noun
        if not found:
            known = (record.name for record in self.active(kind))
            raise unknown_name(what, name, known, f"Check the list, or add the {what} first.")
        if len(found) > 1:
            raise ambiguous_record(name, found)
        [record] = found
        if record.retired and not retired:
            raise Refusal(f"The {what} {record.name} is retired. Restore it first, or choose another.")
        return record

    def id_of(self, kind: type[Named], name: str) -> int:
        """Return the id of the record that the GM means, which may be retired."""
        return self.named(kind, name, retired=True).id

    def ids_of(self, kind: type[Named], names: Iterable[str]) -> tuple[int, ...]:
        """Return the ids of several records in order, each once. Empty names are left out."""
        return tuple(sorted({self.id_of(kind, name) for name in names if name.strip()}))

    def next_id(self, kind: type[Numbered]) -> int:
        return self.last_ids.get(stored_tag(kind), 0) + 1

    @property
    def name(self) -> str:
        return self.require(Title).name

    @property
    def day(self) -> int:
        return self.require(WorldDay).day

    @property
    def now(self) -> "World":
        """Return the world on the world's day."""
        raise NotImplementedError

    def party_day(self, party: int) -> int:
        behind = self.get(PartyDay, party)
        return behind.day if behind else self.now.day

    @property
    def any_party_behind(self) -> bool:
        """Return whether any party is behind."""
        return any(not self.require(Party, behind.party).retired for behind in self.all(PartyDay))

    @property
    def almanac(self) -> Almanac:
        if self._almanac is None:
            in_use = self.require(CalendarInUse)
            self._almanac = Almanac(in_use.calendar, in_use.offset)
        return self._almanac

    def render(self, text: str) -> str:
        """Return journal text in today's names and calendar."""
        return _REFERENCE.sub(self._resolve, text) if "{" in text else text

    def _resolve(self, match: re.Match[str]) -> str:
        if match[1] is None:
            return "{"
        if match[1] == "day":
            return self.almanac.short(int(match[2]))
        kind, number = NAMED[match[1]], int(match[2])
        record = self.get(kind, number) or self.now.get(kind, number)  # it may be of a later day
        return record.name if record else f"{match[1]} {match[2]}"

    def caption(self, record: Dated) -> str:
        """Return a record's number with enough to recognise it by, to begin a message."""
        return self.render(record.caption)


class World(Campaign):
    """The campaign on one day, which is only for reading.

    Whatever depends on the day takes one of these. `Turn.campaign` is not one, so a rule that is given it in
    place of `Turn.world` does not type-check.
    """

    @property
    def moment(self) -> Moment:
        return end_of(self.day)

    def known_on(self, day: int) -> "World":
        """Return the world on a day to come, as far as play has gone."""
        return self

    @property
    def rulings(self) -> Rulings:
        return self.require(Rulings)

    def stocked(self) -> Iterable[int]:
        """Return the creatures that may have stocks."""
        return self._stocks

    def all_stocks(self) -> Iterator[Stock]:
        return (stock for creature in self.stocked() for stock in self.stocks(creature).values())

    def stocks(self, creature: int) -> dict[int, Stock]:
        """Return a creature's stocks by region. A legendary or unique creature has one, under WORLD."""
        return self._stocks.get(creature, {})

    def stock(self, creature: Creature, region: int) -> Stock | None:
        """Return the stock that a hunt in a region draws on, or None if the creature is not known there."""
        if creature.rarity.worldwide:
            return self.stocks(creature.id).get(WORLD) if region in creature.roams else None
        return self.stocks(creature.id).get(region)

    def alive(self, creature: Creature, region: int) -> int:
        stock = self.stock(creature, region)
        return stock.count if stock else 0

    def total(self, creature: Creature) -> int:
        return sum(stock.count for stock in self.stocks(creature.id).values())

    def game(self, region: int) -> list[tuple[Creature, Stock]]:
        """Return the creatures known in a region, by name."""
        places = (stocks.get(region) or stocks.get(WORLD) for stocks in map(self.stocks, self.stocked()))
        found = ((self.require(Creature, stock.creature), stock) for stock in places if stock)
        known = [
            (creature, stock)
            for creature, stock in found
            if not creature.retired and self.stock(creature, region)
        ]
        return sorted(known, key=lambda pair: _by_name(pair[0]))

    def homes(self, creature: Creature) -> list[Region]:
        """Return the regions where the creature is known, by name."""
        ids = creature.roams if creature.rarity.worldwide else self.stocks(creature.id)
        regions = (self.require(Region, region) for region in ids)
        return sorted((region for region in regions if not region.retired), key=_by_name)


def is_unmade(record: Record) -> bool:
    """Tell whether it is a party that no split has made. It is held only since other records may name it."""
    return type(record) is Party and record.unmade


def _by_name(record: Named) -> tuple[str, str]:
    return name_order(record.name)


def _no_index() -> "Index":
    raise AssertionError("This campaign has no journal")
