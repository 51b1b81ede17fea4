"""Getting along with poor terminals and dropped lines."""

import os
import sys
import unicodedata

from rich.cells import cell_len

_ASCII = str.maketrans("■█░▁▂▃▄▅▆▇│─·›…“”’–—−×●○◐◑↵↑↓←→", '##.__==###|-->~""\'---x*o)($^v<>')
_ASCII |= str.maketrans("╭╮╰╯━▒╌┬▼", "++++=%~+v")


def in_ascii(text: str) -> str:
    """As wide as it was, so that columns hold."""
    if (text := text.translate(_ASCII)).isascii():
        return text
    return "".join(
        c
        if c.isascii()
        else unicodedata.normalize("NFD", c).encode("ascii", "ignore").decode()[:1] or "?" * cell_len(c)
        for c in text
    )


def wants_ascii() -> bool:
    """Python writes UTF-8 under LANG=C, so the encoding alone does not tell."""
    named = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG")
    if named == "C.UTF-8" and sys.flags.utf8_mode:  # Python put it in LC_CTYPE itself
        named = os.environ.get("LC_ALL") or os.environ.get("LANG")
    return named in ("C", "POSIX") or "utf" not in (sys.stdout.encoding or "").lower()


def leave_if_hung_up() -> None:
    """With SIGHUP ignored, a closed terminal would spin for ever. Every action is already on disk."""
    if not os.isatty(0):
        os._exit(0)
