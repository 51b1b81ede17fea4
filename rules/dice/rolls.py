"""One roll of ordinary dice, made by the program or with real ones."""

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
    faces: tuple[Face, ...] = ()  # none where only the total was called


def _face(term: Term, word: str) -> int:
    if term.style == "fate":
        word = _FATE_FACES.get(word, word)
    elif term.sides in (10, 100) and word in ("0", "00"):  # as those dice show their highest face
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
    """Real dice are given as their faces, or as the total with the formula's own bonus in it."""
    if total is not None:
        if faces is not None:
            raise Refusal("Give the dice or their total, not both.")
        if not dice.can_roll(total):
            spans = dice.total_ranges
            raise Refusal(
                f"{dice} cannot total {total}. "
                f"Give one that it can roll, from {spans[0][0]:,} to {spans[-1][1]:,}."
            )
        return DiceRoll(dice, total)
    shown = [term.roll_faces(rng) for term in dice.terms] if faces is None else _read(dice, faces)
    marked: list[Face] = []
    for term, values in zip(dice.terms, shown, strict=True):
        kept = term.kept_indexes(values)
        marked += [Face(value, place in kept) for place, value in enumerate(values)]
    return DiceRoll(dice, dice.total(shown), tuple(marked))


def face_text(face: Face) -> str:
    """Kept dice stand in brackets, as a pool's do."""
    return f"[{face.value}]" if face.kept else str(face.value)


def dice_roll_text(made: DiceRoll) -> str:
    return f"{made.dice}: {' '.join(map(face_text, made.faces)) or 'called'} = {made.total}"
