"""The one order of all facts: by day, then by when each was first entered."""

from typing import NamedTuple

from rules.base.record import Record

FOREVER = 10**15  # a day after any other
BEGINNING = -FOREVER  # the day of what was always so, such as a name
LAST_ORDER = 2**62
_PER_ENTRY = 2**36  # an order is its entry's number, then its change's place in that, then its step's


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


def entry_number(order: int) -> int:
    """Return the number of the journal entry that an order falls in."""
    return order // _PER_ENTRY


def order_of_entry(number: int) -> int:
    """Return the order at which a journal entry begins."""
    return number * _PER_ENTRY


class Fact(NamedTuple):
    """Something that a record says of one subject, such as "creature:5"."""

    subject: str
    day: int
    value: Record
    step: str = ""  # which of the record's `steps` gives its order. By default the record itself does
