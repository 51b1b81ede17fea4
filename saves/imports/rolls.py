"""Reading rolls, weights and dice from cells and headers."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import lcm

from rules.base.refusal import Refusal
from rules.base.text import one_line
from rules.dice.formula import MAX_SIDES, try_parse_dice
from rules.encounters.ranges import OPEN_END, read_range
from saves import cells

Span = tuple[int, int]
_AND = re.compile(r" ?[,;&] ?(?:(?:or|and) )?| (?:or|and) (?=[0-9])")
_DATE = re.compile(r"[0-9]{4}-[0-9]|[0-9]/[0-9]|[0-9][-. ]+[A-Z][a-z]{2}\b|^[A-Z][a-z]{2}-[0-9]")
# The same, for a cell that may also hold words and dice, such as "1d6 Orc" or "1/2".
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
WHOLE_DATE = re.compile(
    rf"^(?:[0-9]{{4}}-[0-9]+-[0-9][ :0-9]*|[0-9]+[/.][0-9]+[/.][0-9]+|[0-9]+[-. ]+{_MONTH}[- 0-9]*"
    rf"|{_MONTH}[- ][0-9]+)$"
)
_DIE = r"[0-9]*d(?:[0-9]+|%|f(?![a-z]{3}))"
# A die, and whatever is joined to it: 2d6, d8 + d12, 1d6!, 4d6kh3, d6/d8, 2d6+CHA, 3k2.
_DICE = re.compile(
    rf"(?<![^\W\d])(?:{_DIE}|[0-9]+k[0-9]+)(?:[^\s():.,]| ?[-+*/×] ?(?=[0-9d@])|[ ,]+x? ?(?={_DIE}))*"
)
_MODIFIER = re.compile(r" ?[-+] ?(?:@|(?!d[0-9%])[a-z]).*")


def _read(text: str) -> Span | None:
    if found := re.fullmatch(r"([<>]) ?([0-9]{1,6})", text):
        return (-OPEN_END, int(found[2]) - 1) if found[1] == "<" else (int(found[2]) + 1, OPEN_END)
    return read_range(re.sub(r"^([0-9]+) ?[-–]$", r"\1 or less", text))


@lru_cache(maxsize=4096)
def read_rolls(text: str) -> tuple[Span, ...]:
    """Return the ranges in a cell such as 7, 2-4 or 3,4. Return none if it holds anything else."""
    if len(text) > 200 or not re.search("[0-9]", text):
        return ()
    text = re.sub(r"\b1,000\b", "1000", cells.without_exponent(one_line(text)).strip("():"))
    text = re.sub(r"(?<![0-9])(?<![0-9] )\+(?=[0-9])|(?<=[0-9])\.00?$|%(?=.)", "", text)
    spans = [_read(part) for part in _AND.split(text)]
    return tuple(span for span in spans if span) if all(spans) else ()


def refuse_date(text: str, pattern: re.Pattern[str] = _DATE) -> None:
    """Refuse a range that a spreadsheet has turned into a date."""
    if pattern.search(text[:200]):
        raise Refusal(
            f"“{text[:40]}” looks like a range that a spreadsheet made a date. Retype it as in 2 to 4."
        )


def read_weight(text: str) -> Fraction | None:
    """Return a weight such as 3, 12.5%, 0.09, 1/6 or 1 in 6, or None if the text is not one."""
    text = cells.without_exponent(text.removesuffix("%").strip())
    if found := re.fullmatch(r"([0-9]{1,6})(?: ?/ ?|[ -]in[ -])([1-9][0-9]{0,5})", text):
        return Fraction(int(found[1]), int(found[2]))
    text = re.sub(r"(?<=[1-9]),(?=000$)", "", text).replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,9}(?:\.[0-9]{1,20})?|\.[0-9]{1,20}", text):
        return None
    # A spreadsheet saves a third as 0.333333333333333.
    return Fraction(text).limit_denominator(10**6) if len(text) > 12 else Fraction(text)


def whole_weights(weights: list[Fraction]) -> list[int]:
    """Return whole numbers with the same odds. Decimals become hundredths or finer, as on a d100."""
    scale = lcm(*(weight.denominator for weight in weights))
    least = 100 if sum(weights) <= 1 else 1
    if scale > 1:
        scale = next(
            (tens for tens in (10, 100, 1_000, 10_000) if tens >= least and tens % scale == 0), scale
        )
    if sum(weights) * scale > MAX_SIDES:
        raise Refusal(
            f"These chances need a die of more than {MAX_SIDES:,} sides. Round them, or give rolls."
        )
    return [int(weight * scale) for weight in weights]


def parse_rolls(text: str) -> tuple[Span, ...]:
    """Parse a row's rolls, such as 7, 2-4 or 12+, or refuse."""
    if spans := read_rolls(text):
        return spans
    if not text:
        raise Refusal("The row has no roll. Give it one, or delete the row.")
    refuse_date(text)
    raise Refusal(f"“{text[:40]}” is not a roll. Write one such as 7, 2-4, 95–00 or 12+.")


def holds_rolls(column: Iterable[str]) -> bool:
    """Return whether most of a column's cells are rolls, or rolls that became dates."""
    filled = [text for text in column if not cells.blank(text)]
    rolls = sum(bool(read_rolls(text) or (len(text) < 24 and _DATE.search(text))) for text in filled)
    return rolls * 2 > len(filled)


def are_consecutive(column: Iterable[str]) -> bool:
    """Return whether most rolls start just after another ends, which other numbers seldom do."""
    spans = sorted(span for text in column for span in read_rolls(text))
    steps = [later[0] == earlier[1] + 1 for earlier, later in pairwise(spans)]
    return bool(steps) and sum(steps) * 10 >= len(steps) * 7


def _tidy(text: str) -> str:
    text = one_line(text[:300]).lower().replace("d66%", "d66")  # as Dice Roller writes a d66
    return re.sub(r"(?<![a-z])w(?=[0-9])", "d", text)  # German dice


@lru_cache(maxsize=4096)
def dice_in(header: str) -> str:
    """Return the dice of a header that holds nothing else, such as `2d6` or `Roll (d100)`."""
    text = re.sub(r"roll|dice|result|[():]|\|.*", "", _tidy(header)).strip()
    return text if try_parse_dice(text) else ""


def dice_named(text: str) -> str:
    """Return the first dice in a text, whether or not they can be rolled."""
    found = _DICE.search(_tidy(text))
    return dice_in(text) or (found[0].rstrip("'’s?]*") if found else "")


def all_dice_named(text: str) -> list[str]:
    return [dice_named(found[0]) for found in _DICE.finditer(_tidy(text))]


def without_modifier(dice: str) -> str:
    """Return the 2d6 of 2d6+CHA."""
    return _MODIFIER.sub("", dice.lower())
