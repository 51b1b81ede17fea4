"""The one order of all facts: by day, then by when each was first entered."""

from typing import NamedTuple

from rules.base.record import Record

FOREVER = 10**15  # a day after any other
BEGINNING = -FOREVER  # the day of what was always so, such as a name
LAST_ORDER = 2**62


class Moment(NamedTuple):
    """A place in history. The state at a moment is what all the facts before it give."""

    day: int
    order: int


def start_of(day: int) -> Moment:
    """Return the moment before every fact of a day."""
    return Moment(day, 0)


def end_of(day: int) -> Moment:
    """Return the moment after every fact of a day."""
    return Moment(day, LAST_ORDER)


class Fact(NamedTuple):
    """Something that a record says of one subject, such as "creature:5"."""

    subject: str
    day: int
    value: Record
    step: str = ""  # which of the record's `steps` gives its order. By default the record itself does
