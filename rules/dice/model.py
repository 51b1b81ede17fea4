"""What a formula is, and which totals it can make."""

from collections.abc import Iterable, Sequence
from itertools import product
from random import Random
from typing import Literal, NamedTuple

TotalRange = tuple[int, int]
_MOST_SPANS = 100_000


class Term(NamedTuple):
    """Dice of one sort."""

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
        return self.number - self.dropped

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.style == "fate" else range(1, self.sides + 1)

    @property
    def values(self) -> Sequence[int]:
        """What the dice can come to, lowest first, before they are multiplied."""
        if self.style == "digits":
            return [self.value(faces) for faces in product(self.faces, repeat=self.number)]
        return range(self.kept * self.faces[0], self.kept * self.faces[-1] + 1)

    def roll_faces(self, rng: Random) -> list[int]:
        return [rng.randint(self.faces[0], self.faces[-1]) for _ in range(self.number)]

    def kept_indexes(self, faces: Sequence[int]) -> list[int]:
        return sorted(range(len(faces)), key=faces.__getitem__, reverse=self.keeps == "h")[: self.kept]

    def value(self, faces: Sequence[int]) -> int:
        if self.style == "digits":
            return int("".join(map(str, faces)))
        return sum(faces[place] for place in self.kept_indexes(faces))


class Dice(NamedTuple):
    terms: tuple[Term, ...]
    bonus: int = 0
    times: int = 1  # multiplies the whole sum

    def __str__(self) -> str:
        """The form that is saved, which reads back as the same dice."""
        parts = [f"{'-' if term.times < 0 else '+'}{term}" for term in self.terms]
        last = self.terms[-1]
        if len(parts) > 1 and abs(last.times) > 1:  # at the end, its multiplier would take in the whole sum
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
        """From the faces of each term in turn."""
        values = (term.times * term.value(shown) for term, shown in zip(self.terms, faces, strict=True))
        return (sum(values) + self.bonus) * self.times

    def roll(self, rng: Random) -> int:
        return self.total(term.roll_faces(rng) for term in self.terms)

    @property
    def total_ranges(self) -> list[TotalRange]:
        """The totals that can come up, as ranges from low to high."""
        spans = [(self.bonus * self.times, self.bonus * self.times)]
        for term in self.terms:
            steps = _multiples(term, term.times * self.times, _MOST_SPANS // len(spans))
            spans = _merged((low + least, high + most) for low, high in spans for least, most in steps)
        return spans

    def can_roll(self, total: int) -> bool:
        return any(low <= total <= high for low, high in self.total_ranges)


def _multiples(term: Term, times: int, most: int) -> list[TotalRange]:
    """More scattered totals than any table could list are taken as one range."""
    values = term.values
    if (abs(times) == 1 and term.style != "digits") or len(values) > most:
        low, high = sorted((values[0] * times, values[-1] * times))
        return [(low, high)]
    return [(value * times, value * times) for value in values]


def _merged(spans: Iterable[TotalRange]) -> list[TotalRange]:
    merged: list[TotalRange] = []
    for low, high in sorted(spans):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return merged
