"""Upgrade steps: what lies between an entry of an older format on disk and today's records."""

from collections.abc import Callable
from typing import Any

import msgspec

FORMAT = 3

Step = Callable[[dict[str, Any]], None]

# Under each format, the step that changes a stored entry of it into one of the next. A format that
# only adds kinds, or fields with defaults, needs none.
STEPS: dict[int, Step] = {}


def upgraded(stored: bytes, saved_in: int) -> bytes:
    """One entry's JSON as the present format would hold it. Steps run as it is read, so no file changes."""
    if not STEPS:
        return stored
    steps = [step for start, step in sorted(STEPS.items()) if start >= saved_in]
    if not steps:
        return stored
    entry = msgspec.json.decode(stored)
    for step in steps:
        step(entry)
    return msgspec.json.encode(entry)
