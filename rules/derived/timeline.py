"""The facts of one subject in order, and the state that they give at any moment."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Iterator
from itertools import zip_longest
from operator import attrgetter, itemgetter
from typing import Any

from msgspec import Struct

from rules.derived.order import BEGINNING, Moment, end_of, start_of
from rules.derived.registry import AnyFact, new_state
from rules.derived.state import DerivedState

_CHECKPOINT_EVERY = 50  # facts
_FIRST = Moment(BEGINNING, -1)


class Row(Struct, frozen=True, array_like=True, gc=False):
    """A fact in its place."""

    day: int
    order: int
    value: AnyFact

    @property
    def moment(self) -> Moment:
        return Moment(self.day, self.order)


_MOMENT: Callable[[Row], Any] = attrgetter("day", "order")
# The state after all the facts of a moment, and how many facts that is past the last checkpoint that is kept.
# One with any such facts is replaced by the next, so that a long run of entries leaves few behind.
_Checkpoint = tuple[Moment, DerivedState, int]


def _first_difference(old: list[Row], new: list[Row]) -> Moment:
    differing = next(pair for pair in zip_longest(old, new) if pair[0] != pair[1])
    moment: Moment = min(row.moment for row in differing if row)
    return moment


class Timeline:
    """Its rows are never changed once it is shared. Only its checkpoints are added to, by any reader."""

    def __init__(self, subject: str, rows: list[Row]) -> None:
        self.subject = subject
        self.rows = rows
        # The shared rows that the checkpoints were made with, and the checkpoints in order.
        self._memory: tuple[list[Row], tuple[_Checkpoint, ...]] = [], ()

    def copy(self) -> "Timeline":
        twin = Timeline(self.subject, list(self.rows))
        twin._memory = self._memory
        return twin

    def add(self, row: Row) -> None:
        insort(self.rows, row, key=_MOMENT)
        self._forget_from(row.moment)

    def remove(self, row: Row) -> None:
        del self.rows[self.rows.index(row, bisect_left(self.rows, row.moment, key=_MOMENT))]
        self._forget_from(row.moment)

    def _forget_from(self, moment: Moment) -> None:
        shared, checkpoints = self._memory
        self._memory = shared, checkpoints[: bisect_left(checkpoints, moment, key=itemgetter(0))]

    def before(self, moment: Moment) -> list[Row]:
        return self.rows[: bisect_left(self.rows, moment, key=_MOMENT)]

    def _between(self, after: Moment, until: Moment, shared: list[Row]) -> list[Row]:
        """Return its own rows and the shared ones that lie strictly between two moments."""
        own, others = (
            rows[bisect_right(rows, after, key=_MOMENT) : bisect_left(rows, until, key=_MOMENT)]
            for rows in (self.rows, shared)
        )
        return sorted(others + own, key=_MOMENT) if others else own

    def state_at(self, moment: Moment, shared: list[Row]) -> DerivedState:
        """Return the state that the facts before a moment give. The caller may change it."""
        made_with, checkpoints = self._memory
        if made_with != shared:
            changed = _first_difference(made_with, shared)
            checkpoints = checkpoints[: bisect_left(checkpoints, changed, key=itemgetter(0))]
        place = bisect_left(checkpoints, moment, key=itemgetter(0))
        reached, state, since = checkpoints[place - 1] if place else (_FIRST, new_state(self.subject), 0)
        kept = place - 1 if since else place
        state, day, added = state.copy(), reached.day, []
        rows = self._between(reached, moment, shared)
        for count, row in enumerate(rows, 1):
            if row.day != day:
                state.pass_days(day, row.day)
                day = row.day
            state.apply(row.value)
            since += 1
            if since >= _CHECKPOINT_EVERY and (count == len(rows) or rows[count].order != row.order):
                since = 0
            if count == len(rows) or not since:
                added.append((row.moment, state.copy(), since))
        if added:
            self._memory = list(shared), (*checkpoints[:kept], *added, *checkpoints[place:])
        state.pass_days(day, moment.day)
        return state

    def replay(self, first: int, last: int, shared: list[Row]) -> Iterator[tuple[Row, DerivedState]]:
        """Yield each row of these days, with the state just before it.

        That is one object, changed as it goes.
        """
        state, day = self.state_at(start_of(first), shared), first
        for row in self._between(Moment(first, -1), end_of(last), shared):
            if row.day != day:
                state.pass_days(day, row.day)
                day = row.day
            yield row, state
            state.apply(row.value)
