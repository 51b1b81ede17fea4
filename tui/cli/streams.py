"""Standard streams that are closed, full, or no longer read."""

import os
import sys
from contextlib import suppress
from typing import TextIO

import click


def prepare() -> None:
    """Open any standard stream that is closed, and set the encoding of the output."""
    # In this order each takes its own descriptor back, which a journal file would otherwise be given.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115, PTH123 (it stays open to the end)
    for stream in (sys.stdout, sys.stderr):
        # Windows would write a pipe or a file in its legacy code page, and lose most letters.
        encoding = None if stream.isatty() else "utf-8"
        stream.reconfigure(encoding=encoding, errors="replace")  # type: ignore[union-attr]


def discard_output(stream: TextIO) -> None:
    """Redirect a stream that has failed to the null device, or Python fails on it again as it exits."""
    with suppress(OSError), open(os.devnull, "w") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())


def print_error(text: str) -> None:
    """Print to stderr. A failure to do so changes neither what was done nor the exit code."""
    try:
        click.echo(text, err=True)
    except OSError:
        discard_output(sys.stderr)
