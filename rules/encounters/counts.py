"""Rolling the counts in an encounter, so that "2d4 wolves" becomes "5 wolves"."""

import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from rules.dice.formula import FORMULA, try_parse_dice
from rules.dice.model import Dice

_DICE = re.compile(rf"(?<![\w/+-]){FORMULA}(?![\w%])", re.IGNORECASE)
_LIKE_DICE = re.compile(r"(?<![^\W_x])(?:[0-9]*[dD](?:[0-9]+|%)|[0-9]*dF|[0-9]+[dD][fF])[^\s,;:)\]]{0,20}")
# Dice that measure something, or that the players roll, are not counts and stay as written.
_BEFORE = re.compile(
    r"\b(?:an?|(?:tak|los|caus)(?:e|es|ing)|(?:re)?(?:deal|heal|roll|suffer|gain|inflict)(?:s|ing)?"
    r"|damage|dmg|hp|hd):? $",
    re.IGNORECASE,
)
_AFTER = re.compile(
    r" (?:(?:\w+ ){0,2}(?:damage|dmg)|hp|hd|hit (?:points?|dice)|(?:second|minute|hour|day|week|month|year"
    r"|round|turn|mile|yard|met(?:er|re)|point|level)s?|feet|ft|str|dex|con|int|wis|cha|wil"
    r"|to|on|for|per|or|and|if)\b",
    re.IGNORECASE,
)
_NOUN = re.compile(r" (?:[x×] )?[\"“'‘]?[^\W\d]")
_NAME = r"(?:[^\s(),.:]+ ){0,3}[^\s(),.:]+"
_NAME_THEN_COUNT = re.compile(rf"{_NAME}(?: \(|[,:] | [x×] )")
_WORD_AND_BRACKET = re.compile(r"[^\W\d] [(\[]$")
_MEASURE = re.compile(
    r"\b(?:damage|dmg|hp|hd|bite|claw|attack|save|roll|sword|dagger|spear|axe|bow|club|weapon)s? [(\[]$",
    re.IGNORECASE,
)


class _Found(NamedTuple):
    start: int
    end: int
    dice: Dice | None  # None for dice that stay as written


def _find(text: str) -> Iterator[_Found]:
    """Yield the counts, and the dice that stay as written, such as damage. Other dice are skipped."""
    for match in _DICE.finditer(text):
        start, end = match.span()
        if _BEFORE.search(text, max(start - 16, 0), start) or _AFTER.match(text, end):
            yield _Found(start, end, None)
        elif dice := try_parse_dice(match[0]):
            # "Wolves (2d4)" and "Wolves, 2d4"
            last = text[end : end + 3] in ("", ")", ".", ").") and _NAME_THEN_COUNT.fullmatch(text, 0, start)
            if last or _NOUN.match(text, end):
                yield _Found(start, end, dice)
            elif text[start - 1 : start] + text[end : end + 1] not in ("()", "[]"):
                continue
            elif _WORD_AND_BRACKET.search(text, max(start - 3, 0), start):
                is_measure = _MEASURE.search(text, max(start - 16, 0), start)  # "a bite (1d6)"
                yield _Found(start, end, None if is_measure else dice)
            elif _NOUN.match(text, end + 1):  # "(2d4) wolves"
                yield _Found(start, end, None if _AFTER.match(text, end + 1) else dice)


def roll_counts(text: str, rng: Random) -> str:
    """Return the text with each count rolled. Dice for damage, time or distance stay as written."""
    parts, place = [], 0
    for start, end, dice in _find(text):
        if dice:
            parts += [text[place:start], str(max(dice.roll(rng), 0))]
            place = end
    return "".join(parts) + text[place:]


def unrolled_dice(text: str) -> list[str]:
    """Return the dice in the text that are neither a count nor clearly damage, time or distance."""
    if not _LIKE_DICE.search(text):
        return []
    rest, place = [], 0
    for found in _find(text):
        rest.append(text[place : found.start])
        place = found.end
    return [dice.rstrip(".") for dice in _LIKE_DICE.findall(" ".join([*rest, text[place:]]))]
