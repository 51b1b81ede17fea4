"""Parsing dice as GMs and books write them: 1d20+5, 4d6 drop lowest, d66, d%, 2dF, 1d4 x 1,000."""

import re

from rules.base.refusal import Refusal, check_range
from rules.base.text import NUMBER_WORDS, name_key, one_line
from rules.dice.model import Dice, Term

MAX_DICE = 100
MAX_SIDES = 100_000
MAX_TERMS = 9
MAX_NUMBER = 1_000_000
_MAX_TEXT_LENGTH = 400

_DIGIT_DICE = {"44": 4, "66": 6, "88": 8, "666": 6}
_COUNT = rf"[0-9]{{1,3}}|{'|'.join(NUMBER_WORDS)}"
_END = "highest|lowest|best|worst|high|low"
_SELECTION = (
    rf"(?:[kd][hl]|k)[0-9]{{0,3}}|d[0-9]{{1,3}}"
    rf"|,? ?(?:keep(?:ing)?|drop(?:ping)?) ?(?:the ?)?"
    rf"(?:(?:{_END})(?: ?(?:{_COUNT}))?|(?:{_COUNT})(?: ?(?:{_END}))?)"
)
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}(?![0-9])|[0-9]{1,12})"
_DIE = rf"[0-9]{{0,12}}d(?:[0-9]{{1,12}}|%|f)(?:{_SELECTION})?"
_TIMES = rf" ?[x×*] ?{_NUMBER}"
_SIGN = r" ?(?:\+ ?[-−–—]|[-+−–—]) ?"
_SUM = rf"{_DIE}(?:{_TIMES})?(?:{_SIGN}(?:{_DIE}|{_NUMBER})(?:{_TIMES})?){{0,20}}"
# How a formula looks in running text. Match it without regard to case.
FORMULA = rf"(?:\({_SUM}\){_TIMES}|{_SUM})"

_TERM = re.compile(
    rf"(?P<sign>[-+]{{1,2}})(?:(?:(?P<before>{_NUMBER})x)?(?P<number>[0-9]{{0,12}})d(?P<sides>[0-9]{{1,12}}|%|f)"
    rf"(?P<selection>{_SELECTION})?(?:x(?P<after>{_NUMBER}))?|(?P<flat>{_NUMBER}))(?=[-+]|$)"
)
_PRODUCT = re.compile(rf"(?:\((?P<inner>.+)\)|(?P<bare>[0-9]*d[^x]+))x(?P<times>{_NUMBER})")


def _number(text: str, low: int, what: str) -> int:
    return check_range(int(text.replace(",", "")), low, MAX_NUMBER, what)


def _with_keep_or_drop(term: Term, selection: str) -> Term:
    """Apply a suffix such as `kh3`, `k3`, `kl1`, `dl1`, `d1` or `drop lowest` to a term."""
    count = re.search(_COUNT, selection)
    word = count[0] if count else "1"
    number = int(word) if word.isdigit() else NUMBER_WORDS.index(word) + 1
    if selection.lstrip(",").startswith("k"):
        dropped = term.number - check_range(number, 1, term.number, f"The dice kept of {term}")
        lowest = re.search("^kl|low|worst", selection)
    else:
        dropped = check_range(number, 0, term.number - 1, f"The dice dropped of {term}")
        lowest = re.search("^dh|high|best", selection)
    return term._replace(dropped=dropped, keeps="l" if lowest and dropped else "h")


def _term(match: re.Match[str]) -> Term:
    sides, selection = match["sides"], match["selection"]
    if sides in _DIGIT_DICE and not match["number"] and not selection:
        return Term(len(sides), _DIGIT_DICE[sides], "digits")
    number = check_range(int(match["number"] or 1), 1, MAX_DICE, "The number of dice")
    if sides == "f":
        term = Term(number, 3, "fate")
    elif sides in ("%", "00"):
        term = Term(number, 100)
    else:
        term = Term(number, check_range(int(sides), 1, MAX_SIDES, "The sides of a die"))
    return _with_keep_or_drop(term, selection) if selection else term


def _sum(formula: str) -> Dice | None:
    terms: list[Term] = []
    bonus = index = 0
    formula = formula if formula.startswith(("+", "-")) else f"+{formula}"
    while match := _TERM.match(formula, index):
        index = match.end()
        sign = (-1) ** match["sign"].count("-")
        if match["flat"]:
            bonus += sign * _number(match["flat"], 0, "A number added to dice")
        elif match["before"] and match["after"]:
            return None
        else:
            times = _number(match["before"] or match["after"] or "1", 1, "A multiplier")
            terms.append(_term(match)._replace(times=sign * times))
    if index < len(formula) or not terms:
        return None
    check_range(len(terms), 1, MAX_TERMS, "The number of groups of dice in one roll")
    return Dice(tuple(terms), bonus)


def _read(text: str) -> Dice | None:
    # "2d6 7" is two values, and must not be read as 2d67.
    if len(text) > _MAX_TEXT_LENGTH or re.search(r"[0-9] [0-9]", name_key(text)):
        return None
    formula = re.sub("[×*]", "x", name_key(text).replace(" ", ""))
    product = _PRODUCT.fullmatch(formula)
    if product is None:
        return _sum(formula)
    # As books write it, a single multiplier at the end applies to the whole sum: 1d6+1 x 10 is 20 to 70.
    dice = _sum(product["inner"] or product["bare"])
    if dice is None:
        return None
    return dice._replace(times=_number(product["times"], 1, "A multiplier"))


def parse_dice(text: str) -> Dice:
    """Parse a dice formula, and refuse text that is not one."""
    dice = _read(text)
    if dice is None:
        raise Refusal(
            f"“{one_line(text[:40])}” is not dice that can be rolled. "
            "Give dice such as 2d6, 1d20+5, 4d6kh3, d66, d%, 2dF or 2d6x10.",
            value=text,
        )
    return dice


def try_parse_dice(text: str) -> Dice | None:
    """Parse a dice formula, or return None for text that is not one."""
    try:
        return _read(text)
    except Refusal:
        return None
