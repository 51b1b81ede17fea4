"""What a terminal can show, for drawings that choose their own colours."""

from typing import NamedTuple

INK = "ink:"


class Screen(NamedTuple):
    colours: int = 0  # none, 16 or 256
    dark: bool = True
    ascii: bool = False


def ink(pen: int | None, fill: int | None) -> str:
    """Return a role with numbered foreground and background colours. None keeps the theme's colour."""
    return f"{INK}{'' if pen is None else pen}:{'' if fill is None else fill}"
