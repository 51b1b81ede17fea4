"""Printing a document, or writing it to a file."""

from typing import Any

from saves.textfile import write_text
from tui.cli.base import Reply, flag, opt

OUT = (
    opt("--out", "FILE", "Write it there, in place of printing it."),
    flag("--force", "Replace the file if it exists."),
)


def print_or_write(text: str, data: Any, out: str | None, force: bool, public: bool = False) -> Reply:
    """Print a document or write it to `out`, which only its owner can read unless it is `public`."""
    if out is None:
        return Reply(data, [], raw=text)
    path = write_text(out, text, force, public)
    return Reply({"path": str(path)}, [f"Written to {path}"], saved=True)
