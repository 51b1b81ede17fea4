"""Draws that depend only on the seed, a purpose and a day. Undo and the size of an advance change none."""

import re
from zlib import crc32

from rules.base.refusal import Refusal

CERTAIN = 1, 1
_MASK = 2**64 - 1
_GOLDEN_GAMMA = 0x9E3779B97F4A7C15
_FINEST = 1_000_000


def _mix(number: int) -> int:
    """Return the output of SplitMix64 for a state. Importing hashlib instead would slow every command."""
    number = (number + _GOLDEN_GAMMA) & _MASK
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    number = (number ^ number >> 27) * 0x94D049BB133111EB & _MASK
    return number ^ number >> 31


def draw(seed: int, purpose: str, day: int) -> int:
    """Return a uniform 64-bit number that is always the same for these arguments.

    Saved campaigns rely on that: another formula would change the weather of their past days.
    """
    return _mix(_mix(_mix(seed) ^ crc32(purpose.encode())) + day * _GOLDEN_GAMMA)


def parse_chance(text: str) -> tuple[int, int]:
    """Parse 1/3, 1 in 3, 25% or 0.25, as so many in so many. Empty text is a certainty."""
    from fractions import Fraction  # late, as it is slow to import

    typed = " ".join(text.lower().split())[:40]
    if typed in ("", "always", "certain"):
        return CERTAIN
    chance = None
    if match := re.fullmatch(r"([0-9]+) ?(?:/|-?in-?) ?([0-9]+)", typed):
        chance = Fraction(int(match[1]), int(match[2])) if int(match[2]) else None
    elif match := re.fullmatch(r"([0-9]*[.,]?[0-9]+) ?(%?)", typed):
        chance = Fraction(match[1].replace(",", ".")) / (100 if match[2] else 1)
    if chance is None:
        raise Refusal(f"“{typed}” is not a chance. Give one such as 1/3, 1 in 6 or 25%.", field="chance")
    if not 0 < chance <= 1:
        cause = "would never happen" if chance == 0 else "is more than certain"
        raise Refusal(f"A chance of {typed} {cause}. Give one such as 1/3 or 25%.", field="chance")
    if chance.denominator > _FINEST:
        raise Refusal(f"A chance of {typed} is finer than 1 in {_FINEST:,}. Round it.", field="chance")
    return chance.numerator, chance.denominator


def chance_text(chance: tuple[int, int]) -> str:
    """Return a chance as `parse_chance` reads it back."""
    return "" if chance == CERTAIN else f"{chance[0]}/{chance[1]}"
