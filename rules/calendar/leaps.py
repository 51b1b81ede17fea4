"""Leap rules, and sums over any number of years that never visit the years."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from math import gcd, lcm

from rules.base.refusal import Refusal
from rules.calendar.model import LeapRule, LeapTerm

# A rule is a signed sum of sets "years that leave r when divided by m", each counted by one division.
Classes = dict[tuple[int, int], int]
MAX_CLASSES = 400


def parse_rule(text: str, offset: int = 0) -> LeapRule:
    """`400,!100,4`: earlier terms override later ones, `!` is not leap, and `+` ignores the offset."""
    terms = []
    for part in text.split(","):
        found = re.fullmatch(r"([+!]{0,2})([1-9][0-9]{0,5})", part.replace(" ", ""))
        if not found:
            raise Refusal(f"{text[:40]!r} is not a leap rule. Write one such as 4 or 400,!100,4.")
        marks, every = found[1], int(found[2])
        terms.append(LeapTerm(every, 0 if "+" in marks else offset % every, "!" not in marks))
    return () if terms == [LeapTerm(1)] else tuple(terms)


def rule_matches(rule: LeapRule, year: int) -> bool:
    return next((term.leap for term in rule if (year - term.offset) % term.every == 0), not rule)


def _both(left: Classes, right: Classes) -> Classes:
    """The years in both, by the Chinese remainder theorem."""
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
    out: Classes = {} if rule else {(1, 0): 1}
    for term in reversed(rule):
        key = term.every, term.offset % term.every
        out = _both(out, {(1, 0): 1, key: -1}) if term.every > 1 else {}
        out[key] = out.get(key, 0) + term.leap
    return out


class YearlyTotal:
    """A running total from the start of year 1. Each part adds its amount in years that fit both rules."""

    def __init__(self, parts: Iterable[tuple[int, LeapRule, LeapRule]]) -> None:
        amounts: Counter[tuple[LeapRule, LeapRule]] = Counter()
        for amount, first, second in parts:
            amounts[first, second] += amount
        total: Counter[tuple[int, int]] = Counter()
        for (first, second), amount in amounts.items():
            for key, weight in _both(_classes(first), _classes(second)).items():
                total[key] += amount * weight
            _check_size(total)
        self._classes = [(m, r, weight) for (m, r), weight in total.items() if weight]
        self._period = lcm(*(m for m, _, _ in self._classes))
        self.per_period = self.before(1 + self._period)
        self._slack = sum(abs(weight) for m, _, weight in self._classes if m > 1)

    def before(self, year: int) -> int:
        return sum(weight * ((year - 1 - r) // m - -r // m) for m, r, weight in self._classes)

    def year_of(self, count: int) -> int:
        """The last year whose total is at most `count`."""
        # The total never strays further than the slack from its mean, so the search is as short in any year.
        low = (count - self._slack) * self._period // self.per_period
        high = (count + self._slack) * self._period // self.per_period + 2
        return low + bisect_right(range(low + 1, high + 1), count, key=self.before)
