"""The exact chance that a pool reaches a TN, and typed rolls that are too unlikely to trust."""

from fractions import Fraction
from functools import lru_cache

from rules.base.refusal import Refusal
from rules.chase.dice import Pool, parse_pool
from rules.dice.odds import ways_to_keep
from rules.records.chase import Roll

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


_RARE = Fraction(1, 10_000)
_NEVER_LIKELY = 200  # no pool of ten dice gets there once in a million


def typo_warnings(roll: Roll) -> list[str]:
    """Return a warning if a typed roll is possible, but more likely mistyped."""
    pool = parse_pool(roll.pool, unskilled=roll.unskilled)
    total = roll.total - roll.bonus
    dice = total - pool.bonus
    if dice <= 10 * pool.kept + 20 or (dice < _NEVER_LIKELY and chance(pool, total) >= _RARE):
        return []
    return [f"Is {total} right? {pool} rolls that high less than once in 10,000 times."]
