"""Telling from a hex key's labels how they are written."""

import re
from collections import Counter
from collections.abc import Sequence

from rules.base.refusal import Refusal
from rules.hexes.labels import LETTERED, SEPARATED, Labels, clean_label

# 0304a is one of several entries for 0304, and "0304: Old Mill" has its name too.
TITLED = re.compile(r"([0-9]{4})(?: ?[A-Za-z]|[-–—:. ]+([^\W\d].+))")
_JOINED = re.compile(r"[0-9]{1,6}")


def pattern_of(labels: Labels) -> str:
    """Return CCRR, RRR.CCC, AR or the like: C and R are digits of the column and row, and A is letters."""
    first, second = "RC" if labels.row_first else "CR"
    return f"{'A' if labels.lettered else first * labels.digits}{labels.separator}{second * labels.digits}"


def from_pattern(text: str) -> Labels:
    """Parse a numbering pattern such as CCRR."""
    match = re.fullmatch(r"(A|C{1,4}|R{1,4})([-.,:;/_ x]{0,2})(C{1,4}|R{1,4})", text)
    if not match or match[1][0] == match[3][0]:
        raise Refusal(f"“{text[:40]}” is not a numbering. Give one such as CCRR or RRR.CCC.")
    return Labels(len(match[3]), match[2], match[3][0] == "C", match[1] == "A")


def clean_labels(texts: Sequence[str]) -> list[str]:
    """Return clean labels. A spreadsheet saves 002.010 as 2.01, which a 2.008 beside it shows."""
    texts = [titled[1] if (titled := TITLED.fullmatch(text)) else clean_label(text) for text in texts]
    fractions = [match[1] for text in texts if (match := re.fullmatch(r"[0-9]+\.([0-9]+)", text))]
    if len(fractions) * 2 < len(texts) or not any(re.match("0[0-9]", each) for each in fractions):
        return texts
    width = max(map(len, fractions))
    if any(each.endswith("0") or len(each) == 1 == width for each in fractions) and width > 2:
        return texts  # a number has no zero at its end, so these are as they were typed
    numbers = (re.fullmatch(r"([0-9]+)\.?([0-9]*)", text) for text in texts)
    return [
        f"{x[1].zfill(width)}.{x[2].ljust(width, '0')}" if x else text
        for x, text in zip(numbers, texts, strict=True)
    ]


def labels_like(texts: Sequence[str]) -> Labels:
    """Return the style of most of these clean labels."""
    joined = [text for text in texts if _JOINED.fullmatch(text)]
    separated = [match for text in texts if (match := re.fullmatch(SEPARATED, text))]
    lettered = [match for text in texts if (match := re.fullmatch(LETTERED, text))]
    if len(lettered) > max(len(joined), len(separated)):
        separator = Counter(match[2] for match in lettered).most_common(1)[0][0]
        return Labels(min(len(match[3]) for match in lettered), separator, lettered=True)
    if len(separated) > len(joined):
        separator = Counter(match[2] for match in separated).most_common(1)[0][0].lower()
        return Labels(min(len(match[part].lstrip("-")) for match in separated for part in (1, 3)), separator)
    long = sum(len(text) > 4 for text in joined)
    return Labels(3 if long * 20 > len(joined) else 2)
