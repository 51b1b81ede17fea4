"""The exact chances of a Save, and the mean time to a find."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from rules.records.search import Band

FIND_ON = 4  # in 6, after a pass


def half(period: int) -> int:
    """Return half of a period, rounded up."""
    return (period + 1) // 2


@cache
def band_odds(net: int) -> dict[Band, Fraction]:
    """Return the chance of each band of results, for a net modifier."""
    counts = Counter(Band.of(sum(dice) + net) for dice in product(range(1, 7), repeat=2))
    return {band: Fraction(counts[band], 36) for band in Band}


def find_odds(net: int) -> Fraction:
    """Return the chance that one Save finds the creature."""
    odds = band_odds(net)
    return odds[Band.CRIT] + odds[Band.PASS] * Fraction(FIND_ON, 6)


@cache
def mean_days(days: int, net: int) -> float | None:
    """Return the mean days to a find, or None for never.

    It follows every Seven, and starts over after a miss.
    """
    find, seven = find_odds(net), band_odds(net)[Band.SEVEN]
    if not find:
        return None
    spent, reached = Fraction(0), Fraction(1)
    while days > 1:
        spent, reached, days = spent + reached * days, reached * seven, half(days)
    spent += reached / (1 - seven)  # a day cannot be halved, so the rest is a geometric series
    return float(spent * (1 - seven) / find)
