"""What a terminal can show, for drawings that choose their own colours."""

from typing import NamedTuple

INK = "ink:"


class Screen(NamedTuple):
    colours: int = 0  # none, 16 or 256
    dark: bool = True
    ascii: bool = False


def ink(pen: int | None, fill: int | None) -> str:
    """A role in the terminal's numbered colours. None is the theme's own."""
    return f"{INK}{'' if pen is None else pen}:{'' if fill is None else fill}"
