"""What advantages and spells add to a roll: dice, a flat number, or both."""

import re
from typing import NamedTuple

from rules.base.refusal import Refusal, check_range
from rules.records.chase import Bonuses

MAX_DICE = 20
MAX_FLAT = 50

_TERM = r"([-+])([0-9]{1,6})(?:k([0-9]{1,6}))?"


class Bonus(NamedTuple):
    rolled: int = 0
    kept: int = 0
    flat: int = 0

    def __str__(self) -> str:
        """As it is typed, and empty for none."""
        gained = max(self.rolled, 0), max(self.kept, 0)
        lost = max(-self.rolled, 0), max(-self.kept, 0)
        dice = (f"{sign}{part[0]}k{part[1]}" for sign, part in (("+", gained), ("-", lost)) if any(part))
        return "".join(dice) + (f"{self.flat:+}" if self.flat else "")


def _added(text: str) -> Bonus:
    rolled = kept = flat = 0
    for sign, first, second in re.findall(_TERM, text):
        if second:
            rolled += int(sign + first)
            kept += int(sign + second)
        else:
            flat += int(sign + first)
    return Bonus(rolled, kept, flat)


def normalize_bonus(text: str) -> str:
    """A typed bonus in the form in which it is saved. Nothing, 0 and "none" are no bonus."""
    tidy = re.sub(r"\s*([-+k])\s*", r"\1", re.sub("[−–]", "-", text[:100].lower())).strip()
    if tidy in ("", "none"):
        return ""
    terms = "".join(term if term[0] in "+-" else f"+{term}" for term in re.findall(r"[^\s,;]+", tidy))
    if not re.fullmatch(f"(?:{_TERM})+", terms) or len(text) > 100:
        raise Refusal(f"“{text[:40]}” is not a bonus. Give dice, a number or both, as in +1k0, +2 or 1k0+2.")
    bonus = _added(terms)
    for dice in (bonus.rolled, bonus.kept):
        check_range(dice, -MAX_DICE, MAX_DICE, "The bonus dice")
    check_range(bonus.flat, -MAX_FLAT, MAX_FLAT, "The bonus")
    return str(bonus)


def total_bonus(bonuses: Bonuses) -> Bonus:
    return _added(bonuses.standing + bonuses.once)
