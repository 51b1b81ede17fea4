"""The exact chance that a pool reaches a TN."""

from fractions import Fraction
from functools import lru_cache

from rules.base.refusal import Refusal
from rules.chase.dice import Pool
from rules.dice.odds import ways_to_keep

MAX_NEEDED = 300


def chance(pool: Pool, tn: int) -> Fraction:
    """Return the chance that the pool's total is the TN or more."""
    need = tn - pool.bonus
    if need <= pool.kept:
        return Fraction(1)
    if need > MAX_NEEDED and not pool.unskilled:
        raise Refusal(
            f"The dice of {pool} would need {need:,}, and odds are counted up to {MAX_NEEDED}. "
            "Give a lower TN."
        )
    return _chance(pool._replace(bonus=0), need)


def _die(pool: Pool, enough: int) -> list[int]:
    """Return the number of ways to roll each value from 0. Explosions stop once a die reaches `enough`."""
    depth = 0 if pool.unskilled else (enough - 1) // 10
    die = [0]
    for level in range(depth + 1):
        die += [10 ** (depth - level)] * 9 + [0]
    die[-1] = 1
    if pool.emphasis:
        # A first 1 is rolled again, which gives every value a tenth more and leaves the 1 only that tenth.
        die = [0, die[1], *(11 * tactics for tactics in die[2:])]
    return die


@lru_cache(maxsize=4096)
def _chance(pool: Pool, need: int) -> Fraction:
    # One die this high makes the TN alone, so deeper explosions cannot change the answer.
    die = _die(pool, need - pool.kept + 1)
    short = sum(ways_to_keep(die, pool.rolled, pool.kept, need))
    return 1 - Fraction(short, sum(die) ** pool.rolled)
