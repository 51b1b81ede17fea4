"""The entry points: the `gamewarden` command, and the same from Python. They import the rest when called."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import Any


def main(args: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own. Return 0 if done, 1 if refused, 2 for bad usage."""
    if args is None:
        return _as_program()
    from tui.root import exit_code

    return exit_code(args)


def _as_program() -> int:
    # Start-up allocates long-lived objects, so frequent collection wastes a tenth of a command's time.
    gc.set_threshold(100_000)
    from tui.cli import streams

    streams.prepare()
    code = main(sys.argv[1:])
    gc.freeze()  # skips the last collection, at exit
    return code


def run(*args: str, campaign: str | os.PathLike[str] | None = None) -> Any:
    """Run one command, and return what its --json would print. Raises `rules.Refusal` if it is not done."""
    from tui.root import answer

    return answer(args, campaign)
