"""The text of a sheet's cells, both as exports write it and as imports read it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.base.refusal import Refusal
from rules.base.text import choose

Cell = str | int | bool | None

UNCALCULATED = "#UNCALCULATED!"  # stands for a formula whose value the workbook does not hold
ERRORS = frozenset(
    (
        UNCALCULATED,
        "#REF!",
        "#N/A",
        "#VALUE!",
        "#DIV/0!",
        "#NAME?",
        "#NUM!",
        "#NULL!",
        "#SPILL!",
        "#CALC!",
        "#ERROR!",
    )
) | {f"Err:{number}" for number in range(501, 540)}
# A spreadsheet that takes ; or a tab for the separator begins a cell there too, whatever the quotes say.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA = r"""(?=['"]*[=+\-@])"""
_UNSAFE, _ESCAPED = re.compile(_CELL_START + _FORMULA), re.compile(f"{_CELL_START}'{_FORMULA}")
_ITEM = re.compile(r'\s*"((?:[^"]|"")*)"\s*(?=[,;|/\n]|$)|([^,;|/\n]+)')
_YES = dict.fromkeys(("yes", "y", "true", "on", "x", "1", "✓", "✔"), True)
_NO = dict.fromkeys(("no", "n", "false", "off", "none", "0"), False)


class Grid(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def objects(self) -> list[dict[str, Cell]]:
        return [dict(zip(self.header, row, strict=True)) for row in self.rows]

    def without(self, *names: str) -> "Grid":
        """Return the sheet without these columns."""
        kept = [place for place, name in enumerate(self.header) if name not in names]
        header, *rows = ([row[place] for place in kept] for row in (self.header, *self.rows))
        return Grid([str(name) for name in header], rows)

    def without_empty(self, *names: str) -> "Grid":
        """Return the sheet without those of these columns in which no cell is filled."""
        filled = {name for row in self.objects() for name, cell in row.items() if cell}
        return self.without(*(name for name in names if name not in filled))


def escape_formula(text: str) -> str:
    """Return text that a spreadsheet will not run as a formula."""
    return _UNSAFE.sub("'", text)


def unescape_formula(text: str) -> str:
    return _ESCAPED.sub("", text) if "'" in text else text


def blank(text: str) -> bool:
    """Return whether a cell is empty, or holds only a dash."""
    return text in ("", "-", "--", "–", "—", "−")


def joined(items: Iterable[str]) -> str:
    """Return items as one cell, quoting any that hold a separator."""
    return "; ".join(
        '"{}"'.format(x.replace('"', '""')) if re.search('[,;|/"]', x) or blank(x) else x for x in items
    )


def split(text: str) -> list[str]:
    """Return the items of a cell that holds a list."""
    items = (quoted.replace('""', '"') or bare.strip() for quoted, bare in _ITEM.findall(text))
    return [item for item in items if item]


def flag(text: str) -> bool:
    """Parse yes or no, in any usual spelling."""
    return choose("yes or no", text, _YES | _NO, ("yes", "no"))


def without_exponent(text: str) -> str:
    """Return a whole number as a spreadsheet's scientific format writes it, such as 1.20E+02."""
    if not re.fullmatch(r"[0-9](?:[.,][0-9]{1,18})?[eE]\+?0{0,2}[0-9]", text):
        return text
    number = float(text.replace(",", "."))
    return str(int(number)) if number.is_integer() else text


def count(text: str) -> int:
    """Parse a whole number, which may have thousands separators."""
    text = without_exponent(text)
    if re.fullmatch(r"[0-9]{1,3}\.[0-9]{3}", text):
        raise Refusal(f"“{text}” could be thousands or a fraction. Write it without the dot.")
    match = re.fullmatch(r"([0-9]{1,3}(?:[, '’][0-9]{3})+|[0-9]{1,12})(?:[.,]00?)?", " ".join(text.split()))
    if not match:
        raise Refusal(f"“{text[:40]}” is not a count. Write a whole number from 0, or leave the column out.")
    return int(re.sub(r"\D", "", match[1]))
