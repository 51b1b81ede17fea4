"""A progress bar for a command that turns out to be slow."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 0.5
_WIDTH = 30


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a function of the work done and the total, which draws only if standard error is a terminal."""
    start, shown = time.monotonic(), ""

    def draw(done: int, total: int) -> None:
        nonlocal shown
        line = f"{label} [{'#' * (_WIDTH * done // max(total, 1)):<{_WIDTH}}]"
        if line != shown and time.monotonic() - start > _QUIET_SECONDS:
            shown = line
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield draw if sys.stderr and sys.stderr.isatty() else lambda done, total: None
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
