"""What happens as the days pass."""

from typing import NamedTuple


class DayEvent(NamedTuple):
    """Something to tell the GM of an advance."""

    kind: str  # such as "save" or "arrival". Scripts read it in `halted`
    text: str  # journal text, with no full stop
    halts: bool = False
