"""The exact chance that a pool reaches a TN."""

from fractions import Fraction
from functools import lru_cache
from math import ceil

from rules.chase.dice import Pool


def chance(pool: Pool, tn: int) -> Fraction:
    need = tn - pool.bonus
    return Fraction(1) if need <= pool.kept else _chance(pool._replace(bonus=0), need)


@lru_cache(maxsize=4096)
def _chance(pool: Pool, need: int) -> Fraction:
    import icepool  # late, as most commands never need it

    # One die this high makes the TN alone, so deeper explosions cannot change the answer.
    enough = need - pool.kept + 1
    depth = 0 if pool.unskilled else ceil(enough / 10) - 1
    die = icepool.d10.explode(depth=depth)
    if pool.emphasis:
        die = die.reroll([1], depth=1)
    return Fraction(die.clip(max_outcome=enough).highest(pool.rolled, pool.kept).probability(">=", need))
