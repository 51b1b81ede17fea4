"""Getting along with poor terminals and dropped lines."""

import codecs
import os
import unicodedata
from functools import partial

from rich.cells import cell_len

_ASCII = str.maketrans("■█░▁▂▃▄▅▆▇│─·›…“”’–—−×●○◐◑↵↑↓←→", '##.__==###|-->~""\'---x*o)($^v<>')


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


def forgive_stray_bytes() -> None:
    """Textual's driver crashes on a key that is not UTF-8, and has no setting for it. A test pins this."""
    if os.name == "posix":
        from textual.drivers import linux_driver

        def lenient(encoding: str) -> object:
            return partial(codecs.getincrementaldecoder(encoding), errors="replace")

        vars(linux_driver)["getincrementaldecoder"] = lenient


def leave_if_hung_up() -> None:
    """With SIGHUP ignored, a closed terminal would spin for ever. Every action is already on disk."""
    if not os.isatty(0):
        os._exit(0)
