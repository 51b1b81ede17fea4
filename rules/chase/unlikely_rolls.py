"""Rolls that are possible, but more likely mistyped."""

from fractions import Fraction

from rules.chase.dice import parse_pool
from rules.chase.odds import chance
from rules.records.chase import Roll

_RARE = Fraction(1, 10_000)
_NEVER_LIKELY = 200  # no pool of ten dice gets there once in a million


def typo_warnings(roll: Roll) -> list[str]:
    """For a roll that the GM typed."""
    pool = parse_pool(roll.pool, unskilled=roll.unskilled)
    total = roll.total - roll.bonus
    dice = total - pool.bonus
    if dice <= 10 * pool.kept + 20 or (dice < _NEVER_LIKELY and chance(pool, total) >= _RARE):
        return []
    return [f"Is {total} right? {pool} rolls that high less than once in 10,000 times."]
