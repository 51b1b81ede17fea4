"""Roll and keep."""

import re
from random import Random
from typing import NamedTuple

from rules.base import limits
from rules.base.refusal import Refusal, whole, within
from rules.records.chase import Die, Roll

HIGHEST_DIE = 999


class Pool(NamedTuple):
    rolled: int
    kept: int
    bonus: int = 0
    emphasis: bool = False
    unskilled: bool = False

    def __str__(self) -> str:
        return f"{self.rolled}k{self.kept}{f'{self.bonus:+}' if self.bonus else ''}"

    def capped(self) -> "Pool":
        """The Ten Dice Rule."""
        spare = max(self.rolled - 10, 0)
        traded = min(spare // 2, max(10 - self.kept, 0))
        rolled, kept, spare = min(self.rolled, 10), self.kept + traded, spare - 2 * traded
        bonus = 2 * (spare + kept - 10) if rolled == 10 and kept >= 10 else 0
        return self._replace(rolled=rolled, kept=min(kept, rolled), bonus=self.bonus + bonus)


class TypedRoll(NamedTuple):
    """A roll made with real dice: each die, or only the total. With neither, the program rolls."""

    dice: str | None = None
    total: int | None = None

    @classmethod
    def typed(cls, text: str) -> "TypedRoll":
        """One box for both: several numbers are dice, and `=23` or a lone number is the total."""
        if re.fullmatch(r"=? ?-?[0-9]+", text.strip()):
            return cls(total=whole(text.strip().lstrip("="), "The total"))
        return cls(text.strip() or None)

    @property
    def given(self) -> bool:
        return self.dice is not None or self.total is not None


def parse_pool(text: str, emphasis: bool = False, unskilled: bool = False) -> Pool:
    match = re.fullmatch(
        r"([0-9]{1,12})k([0-9]{1,12})([-+][0-9]{1,12})?", "".join(text.lower().replace("−", "-").split())
    )
    if not match:
        raise Refusal(f"“{text[:40]}” is not a pool. Give rolled k kept, as in 5k3 or 7k4+2.")
    rolled = within(int(match[1]), 1, limits.POOL_DICE, "The rolled dice")
    kept = within(int(match[2]), 1, limits.POOL_DICE, "The kept dice")
    bonus = within(int(match[3] or 0), -1000, 1000, "The bonus")
    return Pool(rolled, kept, bonus, emphasis, unskilled).capped()


def _throw(pool: Pool, rng: Random) -> Die:
    value = face = rng.randint(1, 10)
    rerolled = pool.emphasis and face == 1
    if rerolled:
        value = face = rng.randint(1, 10)
    while face == 10 and not pool.unskilled:
        value += (face := rng.randint(1, 10))
    return Die(value, rerolled=rerolled)


def _read(pool: Pool, text: str) -> list[Die]:
    values = [whole(word, "Each die") for word in re.split(r"[\s,;]+", text.strip(" ,;"))]
    if len(values) != pool.rolled:
        raise Refusal(
            f"{pool} rolls {pool.rolled} dice, not {len(values)}. Give each die's final value, kept or not."
        )
    for value in values:
        if pool.unskilled:
            within(value, 1, 10, "An unskilled die does not explode, so it")
        elif within(value, 1, HIGHEST_DIE, "A die") % 10 == 0:
            raise Refusal(
                f"No die ends on {value}: a 10 rolls again and adds. For a 10 and then a 4, give 14."
            )
    return [Die(value) for value in values]


def roll_pool(pool: Pool, rng: Random, typed: TypedRoll, helpers: int = 0) -> Roll:
    """A called total is the player's own. `helpers`, the others' ranks, is added here."""
    if typed.total is not None:
        if typed.dice is not None:
            raise Refusal("Give the dice or their total, not both.")
        most = pool.kept * (10 if pool.unskilled else HIGHEST_DIE)
        within(typed.total, pool.kept + pool.bonus, most + pool.bonus, f"The total of {pool}")
        if pool.kept == 1 and not pool.unskilled and (typed.total - pool.bonus) % 10 == 0:
            raise Refusal(f"{pool} cannot total {typed.total}: a 10 rolls again and adds. Roll it on.")
        return Roll(str(pool), typed.total + helpers, bonus=helpers, unskilled=pool.unskilled)
    dice = [_throw(pool, rng) for _ in range(pool.rolled)] if typed.dice is None else _read(pool, typed.dice)
    best = sorted(range(len(dice)), key=lambda place: -dice[place].value)[: pool.kept]
    shown = tuple(Die(die.value, place in best, die.rerolled) for place, die in enumerate(dice))
    total = sum(dice[place].value for place in best) + pool.bonus + helpers
    return Roll(str(pool), total, shown, helpers, unskilled=pool.unskilled)


def die_text(die: Die) -> str:
    """Kept dice stand in brackets, with each explosion spelled out, so that no colour is needed."""
    tens = (die.value - 1) // 10
    text = f"{'10+' * tens}{die.value - 10 * tens}={die.value}" if tens else str(die.value)
    text = f"1>{text}" if die.rerolled else text
    return f"[{text}]" if die.kept else text


def roll_text(roll: Roll) -> str:
    dice = " ".join(map(die_text, roll.dice)) or f"called {roll.total - roll.bonus}"
    extras = (" with Void" if roll.void else "") + (" unskilled" if roll.unskilled else "")
    return (
        f"{roll.pool}{extras}: {dice}{f' +{roll.bonus} from the others' if roll.bonus else ''} = {roll.total}"
    )
