"""One roll of ordinary dice, made by the program or typed in from real dice."""

import re
from random import Random
from typing import NamedTuple

from rules.base.refusal import Refusal, check_range, parse_int
from rules.base.text import plural
from rules.dice.model import Dice, Term

_FATE_FACES = {"+": "1", "-": "-1"}


class Face(NamedTuple):
    value: int
    kept: bool


class DiceRoll(NamedTuple):
    dice: Dice
    total: int
    faces: tuple[Face, ...] = ()  # empty if only the total was given


def _face(term: Term, word: str) -> int:
    if term.style == "fate":
        word = _FATE_FACES.get(word, word)
    elif term.sides in (10, 100) and word in ("0", "00"):  # these dice mark their highest face with zeros
        return term.sides
    return check_range(parse_int(word, "Each die"), term.faces[0], term.faces[-1], f"A die of {term}")


def _read(dice: Dice, text: str) -> list[list[int]]:
    words = re.findall(r"[^\s,;]+", text)
    if len(words) == len(dice.terms) == 1 and dice.terms[0].style == "digits":
        words = list(words[0])
    needed = sum(term.number for term in dice.terms)
    if len(words) != needed:
        raise Refusal(
            f"{dice} rolls {plural(needed, 'die', 'dice')}, not {len(words):,}. "
            "Give each die's face, kept or not."
        )
    given = iter(words)
    return [[_face(term, next(given)) for _ in range(term.number)] for term in dice.terms]


def roll_dice(dice: Dice, rng: Random, faces: str | None = None, total: int | None = None) -> DiceRoll:
    """Roll the dice, or check a real roll given as its `faces` or as its `total` with the bonus."""
    if total is not None:
        if faces is not None:
            raise Refusal("Give the dice or their total, not both.")
        if not dice.can_roll(total):
            ranges = dice.total_ranges
            raise Refusal(
                f"{dice} cannot total {total}. "
                f"Give one that it can roll, from {ranges[0][0]:,} to {ranges[-1][1]:,}."
            )
        return DiceRoll(dice, total)
    shown = [term.roll_faces(rng) for term in dice.terms] if faces is None else _read(dice, faces)
    marked: list[Face] = []
    for term, values in zip(dice.terms, shown, strict=True):
        kept = term.kept_indexes(values)
        marked += [Face(value, index in kept) for index, value in enumerate(values)]
    return DiceRoll(dice, dice.total(shown), tuple(marked))


def face_text(face: Face) -> str:
    """Return a die's face as text, in brackets if it was kept."""
    return f"[{face.value}]" if face.kept else str(face.value)


def dice_roll_text(roll: DiceRoll) -> str:
    """Return a roll as text, such as "2d6+1: [3] [4] = 8"."""
    return f"{roll.dice}: {' '.join(map(face_text, roll.faces)) or 'called'} = {roll.total}"
