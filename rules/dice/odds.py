"""Exact odds for ordinary dice. Outcomes are counted in integers, so nothing is rounded."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import ceil, comb, prod

from rules.base.refusal import Refusal
from rules.dice.model import Dice, Term

MAX_TOTALS = 100_000
MAX_KEEP_DICE = 20
MAX_KEEP_SIDES = 100
_MAX_STEPS = 2_000_000


def ways_to_keep(die: Sequence[int], rolled: int, kept: int, below: int) -> list[int]:
    """Return, for each total under `below`, the number of ways in which the highest dice add up to it.

    `die[n]` is the number of ways for one die to show n. A list of counts is packed into one big integer, so
    that one multiplication adds a die to every total.
    """
    size = (sum(die) ** rolled).bit_length() // 8 + 1
    width = 8 * size
    packed = sum(ways << width * face for face, ways in enumerate(die))
    found = under = 0
    # Each roll is counted once: by its lowest kept face, and by how many dice are higher than that.
    for lowest, ways in enumerate(die):
        if lowest * kept >= below:
            break
        wanted = (1 << width * (below - lowest * kept)) - 1
        one_higher = (packed >> width * (lowest + 1) << width) & wanted
        excess = 1
        for higher in range(kept):
            rest = rolled - higher
            level = range(kept - higher, rest + 1)
            others = sum(comb(rest, tied) * ways**tied * under ** (rest - tied) for tied in level)
            found += comb(rolled, higher) * others * excess << width * lowest * kept
            excess = excess * one_higher & wanted
        under += ways
    data = found.to_bytes(size * below, "little")
    return [int.from_bytes(data[start : start + size], "little") for start in range(0, len(data), size)]


def _too_many(dice: Dice) -> Refusal:
    return Refusal(f"{dice} has too many outcomes to count its exact odds. Use fewer or smaller dice.")


def _ways(term: Term) -> list[int]:
    """Return the number of ways to roll each of the term's values."""
    sides = len(term.faces)
    if term.style == "digits":
        return [1] * len(term.values)
    if term.dropped:
        ways = ways_to_keep([1] * sides, term.number, term.kept, len(term.values))
        return ways if term.keeps == "h" else ways[::-1]
    ways = [1]
    for _ in range(term.number):
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for low, high in zip(running, running[sides:], strict=False)]
    return ways


@lru_cache(maxsize=8)
def _totals(dice: Dice) -> dict[int, int]:
    """Return the number of ways to roll each total. Refuse dice that would take too long to count."""
    if sum(term.number * len(term.values) for term in dice.terms) > _MAX_STEPS:
        raise _too_many(dice)
    selective = [term for term in dice.terms if term.dropped]
    if sum(t.number for t in selective) > MAX_KEEP_DICE or any(t.sides > MAX_KEEP_SIDES for t in selective):
        raise _too_many(dice)
    totals, steps = {dice.bonus: 1}, 0
    for term in dice.terms:
        steps += len(totals) * len(term.values)
        if steps > _MAX_STEPS:
            raise _too_many(dice)
        added: Counter[int] = Counter()
        for value, ways in zip(term.values, _ways(term), strict=True):
            for total, others in totals.items():
                added[total + value * term.times] += ways * others
            if len(added) > MAX_TOTALS:
                raise _too_many(dice)
        totals = added
    return {total * dice.times: ways for total, ways in totals.items()}


def _outcomes(dice: Dice) -> int:
    return prod(len(term.faces) ** term.number for term in dice.terms)


def chance(dice: Dice, least: int) -> Fraction:
    """Return the chance that the total is `least` or more."""
    return Fraction(sum(ways for total, ways in _totals(dice).items() if total >= least), _outcomes(dice))


def mean(dice: Dice) -> Fraction:
    """Return the average total."""
    return Fraction(sum(total * ways for total, ways in _totals(dice).items()), _outcomes(dice))


def sample_totals(dice: Dice, most: int) -> list[int]:
    """Return up to `most` evenly spaced totals, leaving out the rarest half percent at each end."""
    totals = sorted(_totals(dice).items())
    outcomes = _outcomes(dice)
    up_to = accumulate(ways for _, ways in totals)
    likely = [
        total
        for (total, ways), reached in zip(totals, up_to, strict=True)
        if 200 * reached > outcomes and 200 * (outcomes - reached + ways) > outcomes
    ]
    step = ceil(len(likely) / most)
    return likely[::-step][::-1]
