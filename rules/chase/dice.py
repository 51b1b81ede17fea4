"""Roll and keep."""

import re
from random import Random
from typing import NamedTuple

from rules.base import limits
from rules.base.refusal import Refusal, check_range, parse_int
from rules.chase.bonuses import total_bonus
from rules.records.chase import NO_BONUSES, Bonuses, Die, Roll

HIGHEST_DIE = 999

# A die as it is printed: rerolled, exploded and added up, as in 1>10+4=14.
_SPELLED_OUT = re.compile(
    r"(?P<reroll>1>)?(?P<faces>[0-9]{1,4}(?:\+[0-9]{1,4}){0,99})(?:=(?P<sum>[0-9]{1,4}))?"
)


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

    def with_bonuses(self, bonuses: Bonuses) -> "Pool":
        """Every die is counted before the Ten Dice Rule is applied, once."""
        rolled, kept, flat = bonus = total_bonus(bonuses)
        if min(self.rolled + rolled, self.kept + kept) < 1:
            raise Refusal(f"A bonus of {bonus} leaves {self} with no dice. Give a smaller penalty.")
        return self._replace(
            rolled=self.rolled + rolled, kept=self.kept + kept, bonus=self.bonus + flat
        ).capped()


class TypedRoll(NamedTuple):
    """A roll made with real dice: each die, or only the total. With neither, the program rolls."""

    dice: str | None = None
    total: int | None = None

    @classmethod
    def parse(cls, text: str) -> "TypedRoll":
        """One box for both: several numbers are dice, and `=23` or a lone number is the total."""
        if re.fullmatch(r"=? ?-?[0-9]+", text.strip()):
            return cls(total=parse_int(text.strip().lstrip("="), "The total"))
        return cls(text.strip() or None)

    @property
    def given(self) -> bool:
        return self.dice is not None or self.total is not None


def parse_pool(text: str, emphasis: bool = False, unskilled: bool = False) -> Pool:
    return parse_uncapped_pool(text)._replace(emphasis=emphasis, unskilled=unskilled).capped()


def parse_uncapped_pool(text: str) -> Pool:
    """Before the Ten Dice Rule."""
    match = re.fullmatch(
        r"([0-9]{1,12})k([0-9]{1,12})([-+][0-9]{1,12})?", "".join(text.lower().replace("−", "-").split())
    )
    if not match:
        raise Refusal(f"“{text[:40]}” is not a pool. Give rolled k kept, as in 5k3 or 7k4+2.")
    rolled = check_range(int(match[1]), 1, limits.POOL_DICE, "The rolled dice")
    kept = check_range(int(match[2]), 1, limits.POOL_DICE, "The kept dice")
    bonus = check_range(int(match[3] or 0), -1000, 1000, "The bonus")
    return Pool(rolled, kept, bonus)


def _throw(pool: Pool, rng: Random) -> Die:
    value = face = rng.randint(1, 10)
    rerolled = pool.emphasis and face == 1
    if rerolled:
        value = face = rng.randint(1, 10)
    while face == 10 and not pool.unskilled:
        value += (face := rng.randint(1, 10))
    return Die(value, rerolled=rerolled)


def _die(word: str) -> Die:
    match = _SPELLED_OUT.fullmatch(word)
    if not match:
        return Die(parse_int(word, "Each die"))
    *tens, last = map(int, match["faces"].split("+"))
    value = sum(tens) + last
    if tens and (set(tens) != {10} or not 1 <= last <= 10):
        raise Refusal(f"“{word[:40]}” is not one die: only a 10 rolls again. Put commas between the dice.")
    if match["sum"] and int(match["sum"]) != value:
        raise Refusal(f"“{word[:40]}” does not add up. Give the die's final value, as in {value}.")
    return Die(value, rerolled=bool(match["reroll"]))


def _read(pool: Pool, text: str) -> list[Die]:
    tidy = re.sub(r"(?<=[0-9]) ?([+=>]) (?=[0-9])|(?<=10) (\+)", r"\1\2", re.sub(r"[\[\]]", " ", text))
    dice = [_die(word) for word in re.split(r"[\s,;]+", tidy.strip(" ,;"))]
    values = [die.value for die in dice]
    if len(values) != pool.rolled:
        raise Refusal(
            f"{pool} rolls {pool.rolled} dice, not {len(values)}. Give each die's final value, kept or not."
        )
    for value in values:
        if pool.unskilled:
            check_range(value, 1, 10, "An unskilled die does not explode, so it")
        elif check_range(value, 1, HIGHEST_DIE, "A die") % 10 == 0:
            raise Refusal(
                f"No die ends on {value}: a 10 rolls again and adds. For a 10 and then a 4, give 14."
            )
    return dice


def _called(pool: Pool, total: int) -> int:
    most = pool.kept * (10 if pool.unskilled else HIGHEST_DIE)
    check_range(total, pool.kept + pool.bonus, most + pool.bonus, f"The total of {pool}")
    if pool.kept == 1 and not pool.unskilled and (total - pool.bonus) % 10 == 0:
        raise Refusal(f"{pool} cannot total {total}: a 10 rolls again and adds. Roll it on.")
    return total


def roll_pool(
    pool: Pool, rng: Random, typed: TypedRoll, helpers: int = 0, bonuses: Bonuses = NO_BONUSES
) -> Roll:
    """The pool holds the `bonuses` already. A called total is the player's own dice: `helpers`, the
    others' ranks, and any flat bonus are added here.
    """
    shown: tuple[Die, ...] = ()
    if typed.total is None:
        dice = (
            [_throw(pool, rng) for _ in range(pool.rolled)] if typed.dice is None else _read(pool, typed.dice)
        )
        best = sorted(range(len(dice)), key=lambda place: -dice[place].value)[: pool.kept]
        shown = tuple(Die(die.value, place in best, die.rerolled) for place, die in enumerate(dice))
        total = sum(dice[place].value for place in best) + pool.bonus
    elif typed.dice is None:
        flat = total_bonus(bonuses).flat
        total = _called(pool._replace(bonus=pool.bonus - flat), typed.total) + flat
    else:
        raise Refusal("Give the dice or their total, not both.")
    return Roll(str(pool), total + helpers, shown, helpers, unskilled=pool.unskilled, bonuses=bonuses)


def called_total(roll: Roll) -> int:
    """What the player would call: without help, or a flat bonus."""
    return roll.total - roll.bonus - total_bonus(roll.bonuses).flat


def die_text(die: Die) -> str:
    """Kept dice stand in brackets, with each explosion spelled out, so that no colour is needed."""
    tens = (die.value - 1) // 10
    text = f"{'10+' * tens}{die.value - 10 * tens}={die.value}" if tens else str(die.value)
    text = f"1>{text}" if die.rerolled else text
    return f"[{text}]" if die.kept else text


def pool_text(roll: Roll) -> str:
    bonus = total_bonus(roll.bonuses)
    aids = [aid for aid, used in (("Void", roll.void), (f"bonus {bonus}", any(bonus))) if used]
    text = f"{roll.pool} with {' and '.join(aids)}" if aids else roll.pool
    return f"{text} unskilled" if roll.unskilled else text


def added_text(roll: Roll) -> str:
    """What was added to the dice, or to the total that was called."""
    flat = total_bonus(roll.bonuses).flat
    return (f" {flat:+}" if flat else "") + (f" +{roll.bonus} from the others" if roll.bonus else "")


def roll_text(roll: Roll) -> str:
    dice = " ".join(map(die_text, roll.dice)) or f"called {called_total(roll)}"
    return f"{pool_text(roll)}: {dice}{added_text(roll)} = {roll.total}"
