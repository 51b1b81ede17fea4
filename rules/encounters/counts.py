"""Rolling the counts in an encounter, so that "2d4 wolves" becomes "5 wolves"."""

import re
from random import Random

from rules.encounters.dice import FORMULA, read_dice

_DICE = re.compile(
    rf"(?<![\w/+-])(?P<dice>{FORMULA})(?: ?[x×*] ?(?P<times>[0-9]{{1,6}}))?(?![\w%])", re.IGNORECASE
)
# Dice that measure something, or that the players roll, belong to the scene and stay as written.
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
_NAME_THEN_COUNT = re.compile(r"(?:[^\s(),.:]+ ){0,3}[^\s(),.:]+(?: \(|[,:] | [x×] )")


def roll_counts(text: str, rng: Random) -> str:
    def rolled(match: re.Match[str]) -> str:
        dice = read_dice(match["dice"])
        if dice is None or not _is_count(text, match.start(), match.end()):
            return match[0]
        return str(max(dice.roll(rng), 0) * int(match["times"] or 1))

    return _DICE.sub(rolled, text)


def _is_count(text: str, start: int, end: int) -> bool:
    if _BEFORE.search(text, max(start - 16, 0), start) or _AFTER.match(text, end):
        return False
    if _NOUN.match(text, end):
        return True
    # "Wolves (2d4)" and "Wolves, 2d4"
    return text[end:] in ("", ")", ".", ").") and bool(_NAME_THEN_COUNT.fullmatch(text, 0, start))
