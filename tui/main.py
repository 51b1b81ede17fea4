"""The `gamewarden` command, and the same for Python. Importing it is free: the work begins with a call."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any


def main(args: Sequence[str] | None = None) -> int:
    """Runs a command line, by default the process's own. Returns 0 if done, 1 if refused, 2 for bad usage."""
    if args is None:
        return _as_program()
    from tui.root import exit_code

    return exit_code(args)


def _import_msgspec_alone() -> None:
    """It takes up typing_extensions where that is installed, as it is for Textual, but needs none of it."""
    if "typing_extensions" not in sys.modules:
        sys.modules["typing_extensions"] = None  # type: ignore[assignment]
        with suppress(ImportError):
            import msgspec  # noqa: F401
        del sys.modules["typing_extensions"]


def _as_program() -> int:
    # Starting makes much that lasts and next to no rubbish. Looking for it took a tenth of a command's time.
    gc.set_threshold(100_000)
    _import_msgspec_alone()
    from tui.cli import streams

    streams.prepare()
    code = main(sys.argv[1:])
    gc.freeze()  # or Python searches all of it again as it exits
    return code


def run(*args: str, campaign: str | os.PathLike[str] | None = None) -> Any:
    """Runs one command, and returns what its --json would print. Raises `rules.Refusal` if it is not done."""
    from tui.root import answer

    return answer(args, campaign)
