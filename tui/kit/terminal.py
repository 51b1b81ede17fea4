"""Support for terminals without Unicode, and for dropped connections."""

import os
import sys
import unicodedata

from rich.cells import cell_len

_ASCII = str.maketrans("■█░▁▂▃▄▅▆▇│─·›…“”’–—−×●○◐◑↵↑↓←→□•", '##.__==###|-->~""\'---x*o)(<^v<>o+')
_ASCII |= str.maketrans("╭╮╰╯━▒╌┬┴├┤┼▼", "++++=%~+++++v")


def in_ascii(text: str) -> str:
    """Return the text in ASCII at the same width, so that columns stay aligned."""
    if (text := text.translate(_ASCII)).isascii():
        return text
    return "".join(
        c
        if c.isascii()
        else unicodedata.normalize("NFD", c).encode("ascii", "ignore").decode()[:1] or "?" * cell_len(c)
        for c in text
    )


def wants_ascii() -> bool:
    """Return whether the locale asks for ASCII. Python writes UTF-8 under LANG=C, so check that too."""
    named = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG")
    if named == "C.UTF-8" and sys.flags.utf8_mode:  # Python put it in LC_CTYPE itself
        named = os.environ.get("LC_ALL") or os.environ.get("LANG")
    return named in ("C", "POSIX") or "utf" not in (sys.stdout.encoding or "").lower()


def leave_if_hung_up() -> None:
    """Exit if the terminal has closed, since SIGHUP may be ignored. Every action is already on disk."""
    if not os.isatty(0):
        os._exit(0)
