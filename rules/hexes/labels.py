"""Hex labels as the GM writes them: 0304, 003.004, 3,4 or C4."""

import re
import unicodedata

from rules.base.record import Value
from rules.hexes.layout import MAX_COORDINATE, hex_key, position

LETTERED = r"([A-Z]{1,2})([-. ]?)([0-9]{1,4})"
SEPARATED = r"(-?[0-9]{1,4})( ?[-.,:;/_X] ?| )(-?[0-9]{1,4})"


def clean_label(text: str) -> str:
    """Return a label in upper case, without a leading "hex", quotes or brackets."""
    text = unicodedata.normalize("NFKC", text[:40]).upper().replace("−", "-").replace("–", "-")
    return " ".join(text.removeprefix("HEX").strip(" \t'\"=#[]()").split())


def _letters(number: int) -> str:
    ahead, last = divmod(number - 1, 26)
    return (_letters(ahead) if ahead else "") + chr(ord("A") + last)


def _number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


class Labels(Value, frozen=True):
    """The style in which a map labels its hexes."""

    digits: int = 2  # each part is padded to this
    separator: str = ""
    row_first: bool = False
    lettered: bool = False  # the first part is A, B, C…

    def of(self, key: int) -> str:
        """Return the label of a hex."""
        first, second = position(key)
        if self.row_first:
            first, second = second, first
        if self.lettered and first > 0:
            return f"{_letters(first)}{self.separator}{self._padded(second)}"
        too_long = max(abs(first), abs(second)) >= 10**self.digits
        separator = "." if too_long and not self.separator else self.separator
        return f"{self._padded(first)}{separator}{self._padded(second)}"

    def _padded(self, number: int) -> str:
        return f"{'-' if number < 0 else ''}{abs(number):0{self.digits}}"

    def read(self, text: str) -> int | None:
        """Return the key for a label, or None. Missing leading zeros and any separator are accepted."""
        parts = self._parts(clean_label(text))
        if parts is None or max(map(abs, parts)) > MAX_COORDINATE:
            return None
        return hex_key(*reversed(parts)) if self.row_first else hex_key(*parts)

    def _parts(self, text: str) -> tuple[int, int] | None:
        if self.lettered:
            match = re.fullmatch(LETTERED, text)
            return (_number(match[1]), int(match[3])) if match else None
        part = f"(-?[0-9]{{{self.digits}}})"
        if not self.separator and (match := re.fullmatch(part * 2, text)):
            return int(match[1]), int(match[2])
        if match := re.fullmatch(SEPARATED, text):
            if not self.separator and self.digits == 2 and len(match[1]) == len(match[3]) == 4:
                return None  # two labels, as in 0101-0105
            return int(match[1]), int(match[3])
        if not re.fullmatch("[0-9]{1,8}", text):
            return None
        if text.startswith("0") and len(text) in (4, 6):  # no zero was lost, so the halves are the parts
            return int(text[: len(text) // 2]), int(text[len(text) // 2 :])
        if self.digits > 1 and len(text) <= 2 * self.digits:
            return int(text[: -self.digits] or 0), int(text[-self.digits :])
        return None
