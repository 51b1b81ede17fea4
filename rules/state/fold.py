"""A creature's facts in the order that they happened, and the population that they give on any day."""

from bisect import bisect_right, insort
from collections.abc import Iterator
from typing import NamedTuple

from rules.records.populations import PopulationFact
from rules.state.population import Growing, Population

BEGINNING = -(10**15)
_RESUME_EVERY = 50  # facts


class OrderedFact(NamedTuple):
    day: int
    order: int  # its place in its day: when it was first entered
    source: str
    fact: PopulationFact


class FoldStep(NamedTuple):
    row: OrderedFact
    available: int  # how many it had to draw on


class Facts:
    """Never changed once shared. Only the days that it remembers, to resume from, grow."""

    def __init__(self, creature: int, orders: dict[str, tuple[int, ...]], rows: list[OrderedFact]) -> None:
        self.creature = creature
        # By source, the places that it has had. An amendment keeps the last; undo finds the one before.
        self.orders = orders
        self.rows = rows
        self._known: dict[int, Population] = {}
        self._growing: tuple[Growing, ...] = ()

    def copy(self) -> "Facts":
        twin = Facts(self.creature, dict(self.orders), list(self.rows))
        twin._known, twin._growing = dict(self._known), self._growing
        return twin

    def add(self, source: str, fact: PopulationFact) -> None:
        insort(
            self.rows, OrderedFact(fact.day, self.orders[source][-1], source, fact), key=lambda row: row[:2]
        )
        self._forget_from(fact.day)

    def discard(self, source: str, day: int) -> None:
        first, last = self._after(day - 1), self._after(day)
        self.rows[first:last] = [row for row in self.rows[first:last] if row.source != source]
        self._forget_from(day)

    def _forget_from(self, day: int) -> None:
        self._known = {known: population for known, population in self._known.items() if known < day}

    def _after(self, day: int) -> int:
        return bisect_right(self.rows, day, key=lambda row: row.day)

    def on(self, day: int, growing: tuple[Growing, ...]) -> Population:
        """At the end of the day. The caller must not change it."""
        if growing != self._growing:
            self._known, self._growing = {}, growing
        known = self._known
        if day in known:
            return known[day]
        start = max((each for each in list(known) if each < day), default=BEGINNING - 1)
        population = known[start].copy() if start in known else Population(self.creature)
        unsaved = 0
        for row in self.rows[self._after(start) : self._after(day)]:
            if row.day > start:
                if unsaved >= _RESUME_EVERY:
                    known[start], unsaved = population.copy(), 0
                _regrow(population, growing, start, row.day)
                start = row.day
            population.apply(row.fact)
            unsaved += 1
        _regrow(population, growing, start, day)
        known[day] = population
        return population

    def steps(self, first: int, growing: tuple[Growing, ...]) -> Iterator[FoldStep]:
        """Every fact from a day on."""
        population, start = self.on(first - 1, growing).copy(), first - 1
        for row in self.rows[self._after(start) :]:
            _regrow(population, growing, start, row.day)
            start = row.day
            yield FoldStep(row, population.available(row.fact))
            population.apply(row.fact)

    def days(self, last: int, growing: tuple[Growing, ...]) -> Iterator[tuple[int, Population]]:
        """The population after each fact and each month's regrowth. It is one object, changed as it goes."""
        population, start = Population(self.creature), BEGINNING
        for row in [*self.rows[: self._after(last)], None]:
            end = row.day if row else last
            for period, month_ends in _periods(growing, start, end):
                for day in month_ends:
                    if not population.regrow(period, [day]):
                        break
                    yield day, population
            start = end
            if row:
                population.apply(row.fact)
                yield row.day, population


def _periods(growing: tuple[Growing, ...], start: int, end: int) -> Iterator[tuple[Growing, range]]:
    """The month ends after `start` and up to `end`, under the rulings of each."""
    place = max(bisect_right(growing, start, key=lambda period: period.day) - 1, 0)
    while place < len(growing) and growing[place].day < end:
        period = growing[place]
        place += 1
        until = min(growing[place].day, end) if place < len(growing) else end
        if month_ends := period.month_ends(max(start, period.day), until):
            yield period, month_ends


def _regrow(population: Population, growing: tuple[Growing, ...], start: int, end: int) -> None:
    if (
        growing
        and start >= growing[-1].day
        and start // growing[-1].month_days == end // growing[-1].month_days
    ):
        return  # most facts follow one of the same month
    for period, month_ends in _periods(growing, start, end):
        population.regrow(period, month_ends)
