"""The dice that a table is rolled with, where the GM names none."""

from collections.abc import Sequence

from rules.dice.formula import parse_dice
from rules.dice.model import Dice


def infer_dice(bounds: Sequence[int]) -> Dice:
    """The usual dice for a table whose ranges start and end on these numbers."""
    low, high = min(bounds), max(bounds)
    for dice in map(parse_dice, ("d44", "d66", "d88", "d666")):
        [term] = dice.terms
        if (low, high) == (term.values[0], term.values[-1]) and all(n % 10 in term.faces for n in bounds):
            return dice
    if 2 <= low <= 4 and high in (low * sides for sides in (4, 6, 8, 10, 12, 20)):
        return parse_dice(f"{low}d{high // low}")
    return parse_dice(f"1d{high - low + 1}{low - 1:+}")
