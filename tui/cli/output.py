"""Printing a document, or writing it to a file."""

from collections.abc import Iterable
from typing import Any

import click

from saves.textfile import write_text
from tui.cli.base import Reply
from tui.cli.options import Decorator, flag, opt

OUT = (
    opt("--out", "FILE", "Write to this file instead of printing."),
    flag("--force", "Replace the file if it exists."),
)


def format_option(formats: Iterable[str], help: str) -> Decorator:
    """Declare --format, which the command receives as `form`."""
    return click.option("--format", "form", type=click.Choice(list(formats), case_sensitive=False), help=help)


def print_or_write(text: str, data: Any, out: str | None, force: bool, public: bool = False) -> Reply:
    """Print a document or write it to `out`, which only its owner can read unless it is `public`."""
    if out is None:
        return Reply(data, [], raw=text)
    path = write_text(out, text, force, public)
    return Reply({"path": str(path)}, [f"Written to {path}"], saved=True)
