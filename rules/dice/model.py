"""A dice formula, and the totals that it can roll."""

from collections.abc import Iterable, Sequence
from itertools import product
from random import Random
from typing import Literal, NamedTuple

TotalRange = tuple[int, int]
_MAX_RANGES = 100_000


class Term(NamedTuple):
    """The dice of one size in a formula, such as the 4d6kh3 of 4d6kh3+1d4."""

    number: int
    sides: int
    style: Literal["plain", "fate", "digits"] = "plain"  # fate dice show -1 to 1; in d66 each die is a digit
    dropped: int = 0
    keeps: Literal["h", "l"] = "h"  # the highest or the lowest
    times: int = 1  # negative to subtract

    def __str__(self) -> str:
        if self.style == "digits":
            text = f"d{str(self.sides) * self.number}"
        else:
            text = f"{self.number}d{'F' if self.style == 'fate' else self.sides}"
        if self.dropped:
            text += f"k{self.keeps}{self.kept}"
        return text if abs(self.times) == 1 else f"{text}x{abs(self.times)}"

    @property
    def kept(self) -> int:
        """Return how many of the dice count towards the total."""
        return self.number - self.dropped

    @property
    def faces(self) -> range:
        """Return the numbers that one die can show."""
        return range(-1, 2) if self.style == "fate" else range(1, self.sides + 1)

    @property
    def values(self) -> Sequence[int]:
        """Return every sum that the kept dice can have, lowest first, before the multiplier."""
        if self.style == "digits":
            return [self.value(faces) for faces in product(self.faces, repeat=self.number)]
        return range(self.kept * self.faces[0], self.kept * self.faces[-1] + 1)

    def roll_faces(self, rng: Random) -> list[int]:
        """Roll the dice, and return the face of each."""
        return [rng.randint(self.faces[0], self.faces[-1]) for _ in range(self.number)]

    def kept_indexes(self, faces: Sequence[int]) -> list[int]:
        """Return the indexes of the faces that are kept."""
        return sorted(range(len(faces)), key=faces.__getitem__, reverse=self.keeps == "h")[: self.kept]

    def value(self, faces: Sequence[int]) -> int:
        """Return what these faces add up to, before the multiplier."""
        if self.style == "digits":
            return int("".join(map(str, faces)))
        return sum(faces[index] for index in self.kept_indexes(faces))


class Dice(NamedTuple):
    """A whole formula, such as (2d6+1)x10."""

    terms: tuple[Term, ...]
    bonus: int = 0
    times: int = 1  # multiplies the whole sum

    def __str__(self) -> str:
        """Return the form that is saved, which parses back to the same dice."""
        parts = [f"{'-' if term.times < 0 else '+'}{term}" for term in self.terms]
        last = self.terms[-1]
        if len(parts) > 1 and abs(last.times) > 1:  # at the end, its multiplier would apply to the whole sum
            parts[-1] = f"{last.times:+}x{last._replace(times=1)}"
        text = "".join(parts).removeprefix("+")
        if self.bonus:
            text += f"{self.bonus:+}"
        if self.times == 1:
            return text
        if self.bonus or len(parts) > 1 or last.times != 1:
            text = f"({text})"
        return f"{text}x{self.times}"

    def total(self, faces: Iterable[Sequence[int]]) -> int:
        """Return the total, given the faces of each term in order."""
        values = (term.times * term.value(shown) for term, shown in zip(self.terms, faces, strict=True))
        return (sum(values) + self.bonus) * self.times

    def roll(self, rng: Random) -> int:
        """Roll the dice, and return the total."""
        return self.total(term.roll_faces(rng) for term in self.terms)

    @property
    def total_ranges(self) -> list[TotalRange]:
        """Return the totals that can be rolled, as inclusive ranges in ascending order."""
        ranges = [(self.bonus * self.times, self.bonus * self.times)]
        for term in self.terms:
            steps = _multiples(term, term.times * self.times, _MAX_RANGES // len(ranges))
            ranges = _merged((low + least, high + most) for low, high in ranges for least, most in steps)
        return ranges

    def can_roll(self, total: int) -> bool:
        """Return whether the dice can give this total."""
        return any(low <= total <= high for low, high in self.total_ranges)


def _multiples(term: Term, times: int, most: int) -> list[TotalRange]:
    """Return a term's values times a multiplier, as ranges. More than `most` become a single range."""
    values = term.values
    if (abs(times) == 1 and term.style != "digits") or len(values) > most:
        low, high = sorted((values[0] * times, values[-1] * times))
        return [(low, high)]
    return [(value * times, value * times) for value in values]


def _merged(ranges: Iterable[TotalRange]) -> list[TotalRange]:
    merged: list[TotalRange] = []
    for low, high in sorted(ranges):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return merged
