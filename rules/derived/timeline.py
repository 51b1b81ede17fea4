"""The facts of one subject in order, and the state that they give at any moment."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import zip_longest
from operator import attrgetter, itemgetter
from typing import Any

from msgspec import Raw, Struct, msgpack

from rules.derived.order import BEGINNING, FOREVER, Moment, end_of, start_of
from rules.derived.registry import AnyFact, new_state, state_type
from rules.derived.state import DerivedState

_CHECKPOINT_EVERY = 50  # facts
SEGMENT_ROWS = 400  # in one stored segment, at most
OPEN_ROWS = 40  # the latest, which are stored outside any segment
_FIRST = Moment(BEGINNING, -1)


class FactRow(Struct, frozen=True, array_like=True, gc=False):
    """A fact in its place."""

    day: int
    order: int
    value: AnyFact

    @property
    def moment(self) -> Moment:
        return Moment(self.day, self.order)


_MOMENT: Callable[[FactRow], Any] = attrgetter("day", "order")
# The state after all the facts of a moment, and how many facts that is past the last checkpoint that is kept.
# One with any such facts is replaced by the next, so that a long run of entries leaves few behind.
_Checkpoint = tuple[Moment, DerivedState, int]


class _Segment(Struct, array_like=True, dict=True):
    """A run of rows that stays packed until it is read, with the state after the last of them."""

    last: Moment
    count: int
    packed_rows: Raw
    packed_state: Raw

    @cached_property
    def rows(self) -> list[FactRow]:
        return msgpack.decode(self.packed_rows, type=list[FactRow])


class _Stored(Struct, array_like=True):
    segments: tuple[_Segment, ...]
    shared: list[FactRow]  # that the segments' states were made with
    open_rows: list[FactRow]


_LAST: Callable[[_Segment], Moment] = attrgetter("last")


def _first_difference(old: list[FactRow], new: list[FactRow]) -> Moment:
    """Return the first moment at which two lists of rows differ, or one after all others."""
    if old == new:
        return end_of(FOREVER)
    differing = next(pair for pair in zip_longest(old, new) if pair[0] != pair[1])
    moment: Moment = min(row.moment for row in differing if row)
    return moment


def _slice(rows: list[FactRow], after: Moment, until: Moment) -> list[FactRow]:
    return rows[bisect_right(rows, after, key=_MOMENT) : bisect_left(rows, until, key=_MOMENT)]


class Timeline:
    """Its rows are never changed once it is shared. Only its checkpoints are added to, by any reader.

    A long one is stored in segments, so that a new process reads and applies only the rows near a moment.
    """

    def __init__(self, subject: str, rows: list[FactRow]) -> None:
        self.subject = subject
        self._segments: tuple[_Segment, ...] = ()
        self._segments_shared: list[FactRow] = []
        self._open_rows = rows  # those after the segments
        # The shared rows that the checkpoints were made with, and the checkpoints in order.
        self._memory: tuple[list[FactRow], tuple[_Checkpoint, ...]] = [], ()

    @classmethod
    def unpack(cls, subject: str, packed: Raw) -> "Timeline":
        stored = msgpack.decode(packed, type=_Stored)
        timeline = cls(subject, stored.open_rows)
        timeline._segments, timeline._segments_shared = stored.segments, stored.shared
        return timeline

    def pack(self, shared: list[FactRow]) -> bytes:
        if not state_type(self.subject) or (not self._segments and len(self._open_rows) <= 2 * OPEN_ROWS):
            return msgpack.encode(_Stored((), [], self._open_rows))
        clone = self.copy()
        clone._open_from(_first_difference(self._segments_shared, shared))
        if clone._segments and clone._segments[-1].count < SEGMENT_ROWS:
            clone._open_from(clone._segments[-1].last)
        segments, closing = list(clone._segments), clone._open_rows[:-OPEN_ROWS]
        for start in range(0, len(closing), SEGMENT_ROWS):
            rows = closing[start : start + SEGMENT_ROWS]
            last = rows[-1].moment
            state, _ = self._apply_until(Moment(last.day, last.order + 1), shared)
            packed_state = msgpack.encode(state, enc_hook=lambda memo: None)
            segments.append(_Segment(last, len(rows), Raw(msgpack.encode(rows)), Raw(packed_state)))
        return msgpack.encode(_Stored(tuple(segments), shared, clone._open_rows[-OPEN_ROWS:]))

    def copy(self) -> "Timeline":
        clone = Timeline(self.subject, list(self._open_rows))
        clone._segments, clone._segments_shared = self._segments, self._segments_shared
        clone._memory = self._memory
        return clone

    @property
    def rows(self) -> list[FactRow]:
        """Return all its rows. This unpacks every segment."""
        return self.before(end_of(FOREVER)) if self._segments else self._open_rows

    def add(self, row: FactRow) -> None:
        self._open_from(row.moment)
        insort(self._open_rows, row, key=_MOMENT)
        self._forget_from(row.moment)

    def remove(self, row: FactRow) -> None:
        self._open_from(row.moment)
        rows = self._open_rows
        del rows[rows.index(row, bisect_left(rows, row.moment, key=_MOMENT))]
        self._forget_from(row.moment)

    def _open_from(self, moment: Moment) -> None:
        """Unpack the segments that reach a moment, since their states no longer hold."""
        if self._segments and moment <= self._segments[-1].last:
            place = bisect_left(self._segments, moment, key=_LAST)
            self._open_rows[:0] = [row for segment in self._segments[place:] for row in segment.rows]
            self._segments = self._segments[:place]

    def _forget_from(self, moment: Moment) -> None:
        shared, checkpoints = self._memory
        self._memory = shared, checkpoints[: bisect_left(checkpoints, moment, key=itemgetter(0))]

    def _segments_between(self, after: Moment, until: Moment) -> tuple[_Segment, ...]:
        """Return the segments that may hold rows between two moments."""
        first, last = (
            bisect_right(self._segments, after, key=_LAST),
            bisect_left(self._segments, until, key=_LAST),
        )
        return self._segments[first : last + 1]

    def before(self, moment: Moment) -> list[FactRow]:
        return self._between(_FIRST, moment, [])

    def newest_first(self, moment: Moment) -> Iterator[FactRow]:
        """Yield the rows before a moment, latest first. A segment is unpacked only when its turn comes."""
        yield from reversed(_slice(self._open_rows, _FIRST, moment))
        for segment in reversed(self._segments_between(_FIRST, moment)):
            yield from reversed(_slice(segment.rows, _FIRST, moment))

    def _between(self, after: Moment, until: Moment, shared: list[FactRow]) -> list[FactRow]:
        """Return its own rows and the shared ones that lie strictly between two moments."""
        runs = [*(segment.rows for segment in self._segments_between(after, until)), self._open_rows]
        own = [row for rows in runs for row in _slice(rows, after, until)]
        others = _slice(shared, after, until)
        return sorted(others + own, key=_MOMENT) if others else own

    def state_at(self, moment: Moment, shared: list[FactRow]) -> DerivedState:
        """Return the state that the facts before a moment give. The caller may change it."""
        state, day = self._apply_until(moment, shared)
        state.pass_days(day, moment.day)
        return state

    def _stored_checkpoint(self, after: Moment, until: Moment, shared: list[FactRow]) -> _Checkpoint | None:
        """Return the last segment's state that lies between two moments and still holds."""
        until = min(until, _first_difference(self._segments_shared, shared))
        place = bisect_left(self._segments, until, key=_LAST)
        if not place or (segment := self._segments[place - 1]).last <= after:
            return None
        # A field of a type that MessagePack lacks is a memo, and starts empty.
        state = msgpack.decode(
            segment.packed_state, type=state_type(self.subject), dec_hook=lambda kind, _: kind()
        )
        return segment.last, state, 0

    def _apply_until(self, moment: Moment, shared: list[FactRow]) -> tuple[DerivedState, int]:
        """Return the state just after the last fact before a moment, and that fact's day."""
        made_with, checkpoints = self._memory
        if made_with != shared:
            changed = _first_difference(made_with, shared)
            checkpoints = checkpoints[: bisect_left(checkpoints, changed, key=itemgetter(0))]
        place = bisect_left(checkpoints, moment, key=itemgetter(0))
        reached, state, since = checkpoints[place - 1] if place else (_FIRST, new_state(self.subject), 0)
        kept, added = place - 1 if since else place, []
        if self._segments and (stored := self._stored_checkpoint(reached, moment, shared)):
            reached, state, since = stored
            added.append(stored)
        state, day = state.copy(), reached.day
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
        return state, day

    def replay(self, first: int, last: int, shared: list[FactRow]) -> Iterator[tuple[FactRow, DerivedState]]:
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
