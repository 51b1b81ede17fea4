"""What every derived state has in common."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct
from msgspec.structs import astuple

from rules.base.record import Record

# Every state receives this subject's facts as well as its own, so it is only for rare facts.
SHARED = "shared"


class DerivedState(Struct):
    """The state of one subject. It starts from its defaults, and is changed in place by each fact in turn."""

    def apply(self, fact: Record) -> None:
        """Apply the next fact, or ignore one that does not concern this state."""
        raise NotImplementedError

    def pass_days(self, start: int, end: int) -> None:
        """Apply what time alone does after day `start`, up to day `end`. It comes before that day's facts."""

    def records(self) -> Iterable[Record]:
        """Return the records that this state stands for. Those of the world's day are saved as a cache."""
        return ()

    def copy(self) -> Self:
        """Return a copy to apply facts to. A dict field is copied, and all else must be immutable."""
        return type(self)(*[dict(each) if type(each) is dict else each for each in astuple(self)])
