"""Rolls and dice, as cells and headers hold them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from rules.base.refusal import Refusal
from rules.base.text import one_line
from rules.dice.formula import try_parse_dice
from rules.encounters.ranges import OPEN_END, read_range
from saves import cells

Span = tuple[int, int]
_AND = re.compile(r" ?[,;&] ?(?:(?:or|and) )?| (?:or|and) (?=[0-9])")
_DATE = re.compile(r"[0-9]{4}-[0-9]|[0-9]/[0-9]|[0-9][-. ]+[A-Z][a-z]{2}\b|^[A-Z][a-z]{2}-[0-9]")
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
    """Empty if the cell is not wholly rolls, such as 7, 2-4 or 3,4."""
    if len(text) > 200 or not re.search("[0-9]", text):
        return ()
    text = re.sub(r"\b1,000\b", "1000", cells.without_exponent(one_line(text)).strip("():"))
    text = re.sub(r"(?<![0-9])(?<![0-9] )\+(?=[0-9])|(?<=[0-9])\.00?$|%(?=.)", "", text)
    spans = [_read(part) for part in _AND.split(text)]
    return tuple(span for span in spans if span) if all(spans) else ()


def parse_rolls(text: str) -> tuple[Span, ...]:
    if spans := read_rolls(text):
        return spans
    if not text:
        raise Refusal("The row has no roll. Give it one, or delete the row.")
    if _DATE.search(text[:200]):
        raise Refusal(
            f"“{text[:40]}” looks like a range that a spreadsheet made a date. Retype it as in 2 to 4."
        )
    raise Refusal(f"“{text[:40]}” is not a roll. Write one such as 7, 2-4, 95–00 or 12+.")


def holds_rolls(column: Iterable[str]) -> bool:
    """Whether most of its cells are rolls, or are meant to be."""
    filled = [text for text in column if not cells.blank(text)]
    rolls = sum(bool(read_rolls(text) or (len(text) < 24 and _DATE.search(text))) for text in filled)
    return rolls * 2 > len(filled)


def are_consecutive(column: Iterable[str]) -> bool:
    """Whether its rolls mostly take up where another leaves off, as no column of mere numbers does."""
    spans = sorted(span for text in column for span in read_rolls(text))
    steps = [later[0] == earlier[1] + 1 for earlier, later in pairwise(spans)]
    return bool(steps) and sum(steps) * 10 >= len(steps) * 7


def _tidy(text: str) -> str:
    text = one_line(text[:300]).lower().replace("d66%", "d66")  # as Dice Roller writes a d66
    return re.sub(r"(?<![a-z])w(?=[0-9])", "d", text)  # German dice


@lru_cache(maxsize=4096)
def dice_in(header: str) -> str:
    """The dice of a header that is only that, such as `2d6` or `Roll (d100)`."""
    text = re.sub(r"roll|dice|result|[():]|\|.*", "", _tidy(header)).strip()
    return text if try_parse_dice(text) else ""


def dice_named(text: str) -> str:
    """The first dice in some words, whether or not they can be rolled."""
    found = _DICE.search(_tidy(text))
    return dice_in(text) or (found[0].rstrip("'’s?]*") if found else "")


def all_dice_named(text: str) -> list[str]:
    return [dice_named(found[0]) for found in _DICE.finditer(_tidy(text))]


def without_modifier(dice: str) -> str:
    """The 2d6 of 2d6+CHA."""
    return _MODIFIER.sub("", dice.lower())
