"""The dice that a table or a count is rolled with."""

import re
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from rules.base.refusal import Refusal

MOST_DICE = 100
MOST_SIDES = 100_000

_DIE = r"[0-9]{0,3}d(?:[0-9]{1,6}|%)"
FORMULA = rf"{_DIE}(?: ?[+-] ?(?:{_DIE}|[0-9]{{1,6}})){{0,8}}"
_TERM = re.compile(r"([+-]?)(?:([0-9]*)d)?([0-9]+)")
_DIGIT_DICE = {"d44": (2, 4), "d66": (2, 6), "d88": (2, 8), "d666": (3, 6)}


class Dice(NamedTuple):
    terms: tuple[tuple[int, int], ...]  # how many, negative to subtract, and their sides
    bonus: int = 0
    digits: bool = False  # d66: each die is one digit

    def __str__(self) -> str:
        if self.digits:
            count, sides = self.terms[0]
            return f"d{str(sides) * count}"
        dice = "".join(f"{count:+}d{sides}" for count, sides in self.terms).removeprefix("+")
        return f"{dice}{self.bonus:+}" if self.bonus else dice

    @property
    def spans(self) -> list[tuple[int, int]]:
        """The totals that can come up, as ranges from low to high."""
        if self.digits:
            count, sides = self.terms[0]
            stems = [0]
            for _ in range(count - 1):
                stems = [(stem + face) * 10 for stem in stems for face in range(1, sides + 1)]
            return [(stem + 1, stem + sides) for stem in stems]
        ends = [sorted((count, count * sides)) for count, sides in self.terms]
        return [(sum(low for low, _ in ends) + self.bonus, sum(high for _, high in ends) + self.bonus)]

    def makes(self, total: int) -> bool:
        return any(low <= total <= high for low, high in self.spans)

    def roll(self, rng: Random) -> int:
        total = 0
        for count, sides in self.terms:
            for _ in range(abs(count)):
                face = rng.randint(1, sides)
                total = total * 10 + face if self.digits else total + (face if count > 0 else -face)
        return total + self.bonus


def read_dice(text: str) -> Dice | None:
    """None where the text is not dice that can be rolled."""
    formula = "".join(text.lower().replace("−", "-").split())
    if formula in _DIGIT_DICE:
        return Dice((_DIGIT_DICE[formula],), digits=True)
    if not re.fullmatch(FORMULA, formula):
        return None
    terms, bonus = [], 0
    for term in _TERM.finditer(re.sub(r"d(%|00\b)", "d100", formula)):
        sign = -1 if term[1] == "-" else 1
        if term[2] is None:
            bonus += sign * int(term[3])
        else:
            terms.append((sign * int(term[2] or 1), int(term[3])))
    if all(0 < abs(count) <= MOST_DICE and 0 < sides <= MOST_SIDES for count, sides in terms):
        return Dice(tuple(terms), bonus)
    return None


def parse_dice(text: str) -> Dice:
    dice = read_dice(text)
    if dice is None:
        raise Refusal(
            f"“{text[:40]}” is not dice that can be rolled. Give dice such as 2d6, d100, d66 or d8+d12 "
            f"(up to {MOST_DICE} dice of {MOST_SIDES:,} sides), or leave it empty."
        )
    return dice


def infer_dice(bounds: Sequence[int]) -> Dice:
    """The usual dice for a table whose ranges start and end on these numbers."""
    low, high = min(bounds), max(bounds)
    for name, (_, sides) in _DIGIT_DICE.items():
        dice = parse_dice(name)
        if (low, high) == (dice.spans[0][0], int(name[1:])) and all(0 < n % 10 <= sides for n in bounds):
            return dice
    if 2 <= low <= 4 and high in (low * sides for sides in (4, 6, 8, 10, 12, 20)):
        return Dice(((low, high // low),))
    return parse_dice(f"1d{high - low + 1}{low - 1:+}")
