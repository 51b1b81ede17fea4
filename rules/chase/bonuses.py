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
        """Return the bonus as it is typed, such as "+1k0+2", or nothing if it is zero."""
        gained = max(self.rolled, 0), max(self.kept, 0)
        lost = max(-self.rolled, 0), max(-self.kept, 0)
        text = ""
        if any(gained):
            text += f"+{gained[0]}k{gained[1]}"
        if any(lost):
            text += f"-{lost[0]}k{lost[1]}"
        if self.flat:
            text += f"{self.flat:+}"
        return text


def _sum_terms(text: str) -> Bonus:
    rolled = kept = flat = 0
    for sign, first, second in re.findall(_TERM, text):
        if second:
            rolled += int(sign + first)
            kept += int(sign + second)
        else:
            flat += int(sign + first)
    return Bonus(rolled, kept, flat)


def normalize_bonus(text: str) -> str:
    """Return a typed bonus in the form that is saved. Empty text, 0 and "none" give no bonus."""
    cleaned = re.sub(r"\s*([-+k])\s*", r"\1", re.sub("[−–]", "-", text[:100].lower())).strip()
    if cleaned in ("", "none"):
        return ""
    terms = "".join(term if term[0] in "+-" else f"+{term}" for term in re.findall(r"[^\s,;]+", cleaned))
    if not re.fullmatch(f"(?:{_TERM})+", terms) or len(text) > 100:
        raise Refusal(
            f"“{text[:40]}” is not a bonus. Give dice, a number or both, as in +1k0, +2 or 1k0+2.", value=text
        )
    bonus = _sum_terms(terms)
    for dice in (bonus.rolled, bonus.kept):
        check_range(dice, -MAX_DICE, MAX_DICE, "The bonus dice")
    check_range(bonus.flat, -MAX_FLAT, MAX_FLAT, "The bonus")
    return str(bonus)


def total_bonus(bonuses: Bonuses) -> Bonus:
    """Return the sum of a roll's standing bonus and its one-off bonus."""
    return _sum_terms(bonuses.standing + bonuses.once)
