"""Amounts of supplies as the GM types them, such as rations=30 or 2 hides."""

import re
from collections.abc import Iterable

from rules.base import limits
from rules.base.refusal import Refusal, check_range
from rules.base.text import clean_name, name_key, one_line
from rules.records.supplies import Amount

_NUMBER = r"(?P<amount>[-+]?(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,12}))"
_SPELLINGS = (
    rf"(?P<supply>.+?) ?[=:] ?{_NUMBER}",
    rf"{_NUMBER} (?P<supply>[^=:]+)",
    rf"(?P<supply>[^=:]+) {_NUMBER}",
)


def check_amount(amount: int, supply: str, least: int = 0) -> int:
    return check_range(amount, least, limits.COUNT, f"The amount of {supply}")


def supply_name(text: str) -> str:
    """Return a supply's name, and refuse one that could not be typed in a list of amounts."""
    name = clean_name(text, "supply's name")
    if re.search("[=:;,]", name):
        raise Refusal(
            f"A supply's name cannot hold =, :, ; or a comma, as “{name}” does. Leave that out.", value=name
        )
    return name


def parse_amount(text: str) -> Amount:
    """Parse one amount, such as rations=30 or 2 hides."""
    typed = one_line(text[: 2 * limits.NAME]).replace("−", "-")
    for spelling in _SPELLINGS:
        if match := re.fullmatch(spelling, typed):
            name = supply_name(match["supply"])
            return Amount(name, check_amount(int(match["amount"].replace(",", "")), name))
    raise Refusal(
        f"“{typed[:40]}” is not an amount. Give a whole number and a supply, as in 30 rations.", value=typed
    )


def parse_amounts(texts: Iterable[str], old: Iterable[Amount] = ()) -> tuple[Amount, ...]:
    """Return the old amounts with the typed ones set, by name. 0 removes one.

    Each text may list several, as in "rations=30; hides=1".
    """
    amounts = {name_key(each.supply): each for each in old}
    parts = [part for text in texts for part in re.split(r";|,(?![0-9]{3}\b)", text) if part.strip()]
    check_range(len(parts), 0, limits.LIST, "The number of amounts")
    for amount in map(parse_amount, parts):
        amounts[name_key(amount.supply)] = amount
    return tuple(amounts[key] for key in sorted(amounts) if amounts[key].amount)


def amounts_text(amounts: Iterable[Amount]) -> str:
    """Return amounts as they are read, and as they can be typed again."""
    return "; ".join(f"{each.amount:,} {each.supply}" for each in amounts)
