"""Ranges of rolls as GMs write them: 2-4, 01–07, 95–00, 12+, 9 to 11."""

import re

OPEN_END = 10**9  # the missing end of "12+" or "2 or less"

_NUMBER = r"[-−]?[0-9]{1,6}"
RANGE = (
    rf"(?:(?P<low>{_NUMBER}) ?(?:--?|[‐‑‒–—―−~…]|\.\.\.?|to|through) ?(?P<high>{_NUMBER})"
    rf"|(?P<least>{_NUMBER})(?: ?\+| (?:or|and) (?:more|higher|above|over|up|greater))"
    rf"|(?:≥|>=) ?(?P<floor>{_NUMBER})"
    rf"|(?P<most>{_NUMBER}) (?:or|and) (?:less|lower|below|under|fewer)"
    rf"|(?:≤|<=|up to) ?(?P<ceiling>{_NUMBER})"
    rf"|(?P<only>{_NUMBER}))"
)
_RANGE = re.compile(rf"{RANGE}[%.]?", re.IGNORECASE)


def read_range(text: str) -> tuple[int, int] | None:
    """Return the low and high ends of a range, or None if the text is not one or runs backwards."""
    match = _RANGE.fullmatch(text)
    return range_from_match(match) if match else None


def range_from_match(match: re.Match[str]) -> tuple[int, int] | None:
    """Return the low and high ends for a match of `RANGE`, or None if it runs backwards."""
    if only := match["only"]:
        return _upper_number(only), _upper_number(only)
    if least := match["least"] or match["floor"]:
        return _upper_number(least), OPEN_END
    if most := match["most"] or match["ceiling"]:
        return -OPEN_END, _upper_number(most)
    low, high = _number(match["low"]), _upper_number(match["high"])
    if low < 0 and "--" in match[0]:
        high = -abs(high)
    elif high == 0 < low:  # the 0 of a d10, or a 00 that a spreadsheet has shortened
        high = 10 ** len(str(low))
    elif match["low"] == match["high"]:
        low = high
    return (low, high) if low <= high else None


def _number(text: str) -> int:
    return int(text.replace("−", "-"))


def _upper_number(text: str) -> int:
    """Parse a number, reading 00 as 100 and 000 as 1,000, as percentile dice show them."""
    return 10 ** len(text) if text in ("00", "000") else _number(text)


def range_text(low: int, high: int) -> str:
    """Return a range as text, such as "2-4", "12+" or "7"."""
    if high == OPEN_END:
        return f"{low}+"
    if low == -OPEN_END:
        return f"{high} or less"
    if low == high:
        return str(low)
    return f"{low} to {high}" if low < 0 else f"{low}-{high}"
