"""Leap rules, and totals over any number of years that are computed without a loop over the years."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from math import gcd, lcm

from rules.base.refusal import Refusal
from rules.calendar.model import LeapRule, LeapTerm

# A set of years as a signed sum of residue classes: {(m, r): weight} for the years with year % m == r.
# The years of one class can be counted with one division.
Classes = dict[tuple[int, int], int]
MAX_CLASSES = 400


def parse_rule(text: str, offset: int = 0) -> LeapRule:
    """Parse a leap rule such as "400,!100,4".

    The first term that divides a year decides it. `!` means not a leap year, and `+` ignores the offset.
    """
    terms = []
    for part in text.split(","):
        found = re.fullmatch(r"([+!]{0,2})([1-9][0-9]{0,5})", part.replace(" ", ""))
        if not found:
            raise Refusal(f"{text[:40]!r} is not a leap rule. Write one such as 4 or 400,!100,4.")
        marks, every = found[1], int(found[2])
        terms.append(LeapTerm(every, 0 if "+" in marks else offset % every, "!" not in marks))
    return () if terms == [LeapTerm(1)] else tuple(terms)


def rule_matches(rule: LeapRule, year: int) -> bool:
    """Return whether the rule applies in this year index. An empty rule applies in every year."""
    for term in rule:
        if (year - term.offset) % term.every == 0:
            return term.leap
    return not rule


def _intersect(left: Classes, right: Classes) -> Classes:
    """Return the years that are in both sets, by the Chinese remainder theorem."""
    out: Counter[tuple[int, int]] = Counter()
    for (m, r), weight in left.items():
        for (n, s), other in right.items():
            shared = gcd(m, n)
            if (s - r) % shared == 0:
                steps = (s - r) // shared * pow(m // shared, -1, n // shared)
                out[lcm(m, n), (r + m * steps) % lcm(m, n)] += weight * other
        _check_size(out)
    return {key: weight for key, weight in out.items() if weight}


def _check_size(classes: Classes) -> None:
    if len(classes) > MAX_CLASSES:
        raise Refusal("The leap rules have too many terms. Simplify them.")


def _classes(rule: LeapRule) -> Classes:
    """Return the years of a rule as a signed sum of residue classes."""
    out: Classes = {} if rule else {(1, 0): 1}
    for term in reversed(rule):
        key = term.every, term.offset % term.every
        out = _intersect(out, {(1, 0): 1, key: -1}) if term.every > 1 else {}
        out[key] = out.get(key, 0) + term.leap
    return out


class YearlyTotal:
    """A running total of days or months from the start of year 1.

    Each part is an amount and two rules, and adds its amount in every year that matches both.
    """

    def __init__(self, parts: Iterable[tuple[int, LeapRule, LeapRule]]) -> None:
        amounts: Counter[tuple[LeapRule, LeapRule]] = Counter()
        for amount, first, second in parts:
            amounts[first, second] += amount
        total: Counter[tuple[int, int]] = Counter()
        for (first, second), amount in amounts.items():
            for key, weight in _intersect(_classes(first), _classes(second)).items():
                total[key] += amount * weight
            _check_size(total)
        self._classes = [(m, r, weight) for (m, r), weight in total.items() if weight]
        self._period = lcm(*(m for m, _, _ in self._classes))
        self.per_period = self.before(1 + self._period)
        self._slack = sum(abs(weight) for m, _, weight in self._classes if m > 1)

    def before(self, year: int) -> int:
        """Return the total at the start of a year index."""
        return sum(weight * ((year - 1 - r) // m - -r // m) for m, r, weight in self._classes)

    def year_of(self, count: int) -> int:
        """Return the last year index whose starting total is at most `count`."""
        if self._period == 1:
            return count // self.per_period + 1
        # The total is always within the slack of its mean, so only a few years need to be searched.
        low = (count - self._slack) * self._period // self.per_period
        high = (count + self._slack) * self._period // self.per_period + 2
        return low + bisect_right(range(low + 1, high + 1), count, key=self.before)
