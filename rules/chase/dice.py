"""Roll-and-keep dice pools: parsing, rolling and describing them."""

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
# A pool as other dice rollers write it: 5d10!k3, 5d10!!kh3+2, 5d10k3!, 5d10xkh3 or 5d10e10k3.
_EXPLODES = r"(?:!!?|x|i?e)(?:[>=]{0,2}10)?"
_EXPLODING_D10S = (
    rf"(?P<rolled>[0-9]{{1,3}})d10(?=.*[!xe])(?:{_EXPLODES})?(?:kh?|keep)(?P<kept>[0-9]{{1,3}})(?:!!?|e)?"
    r"(?P<bonus>[-+][0-9]{1,4})?"
)


class Pool(NamedTuple):
    """A roll-and-keep pool: 5k3 rolls five d10s and adds up the best three."""

    rolled: int
    kept: int
    bonus: int = 0
    emphasis: bool = False
    unskilled: bool = False

    def __str__(self) -> str:
        text = f"{self.rolled}k{self.kept}"
        return f"{text}{self.bonus:+}" if self.bonus else text

    def capped(self) -> "Pool":
        """Return the pool after the Ten Dice Rule, which trades dice past ten for kept dice or a bonus."""
        spare = max(self.rolled - 10, 0)
        traded = min(spare // 2, max(10 - self.kept, 0))
        rolled, kept, spare = min(self.rolled, 10), self.kept + traded, spare - 2 * traded
        bonus = 2 * (spare + kept - 10) if rolled == 10 and kept >= 10 else 0
        return self._replace(rolled=rolled, kept=min(kept, rolled), bonus=self.bonus + bonus)

    def with_bonuses(self, bonuses: Bonuses) -> "Pool":
        """Return the pool with the bonuses added, and the Ten Dice Rule then applied once."""
        bonus = total_bonus(bonuses)
        rolled, kept, flat = bonus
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
        """Parse a field that takes both: several numbers are dice, and `=23` or one number is a total."""
        if re.fullmatch(r"=? ?-?[0-9]+", text.strip()):
            return cls(total=parse_int(text.strip().lstrip("="), "The total"))
        return cls(text.strip() or None)

    @property
    def given(self) -> bool:
        """Return whether anything was typed."""
        return self.dice is not None or self.total is not None


def refuse_exploding_d10s(text: str) -> None:
    """Refuse a pool that is written as other dice rollers write it, and say how to write it here."""
    if match := re.fullmatch(_EXPLODING_D10S, "".join(text[:100].lower().split())):
        pool = f"{match['rolled']}k{match['kept']}{match['bonus'] or ''}"
        raise Refusal(f"“{text[:40]}” is written {pool} here, and its 10s explode. Type {pool}.", value=text)


def parse_pool(text: str, emphasis: bool = False, unskilled: bool = False) -> Pool:
    """Parse a pool such as 5k3+2, and apply the Ten Dice Rule."""
    return parse_uncapped_pool(text)._replace(emphasis=emphasis, unskilled=unskilled).capped()


def parse_uncapped_pool(text: str) -> Pool:
    """Parse a pool such as 12k4, without applying the Ten Dice Rule."""
    match = re.fullmatch(
        r"([0-9]{1,12})k([0-9]{1,12})([-+][0-9]{1,12})?", "".join(text.lower().replace("−", "-").split())
    )
    if not match:
        refuse_exploding_d10s(text)
        raise Refusal(f"“{text[:40]}” is not a pool. Give rolled k kept, as in 5k3 or 7k4+2.", value=text)
    rolled = check_range(int(match[1]), 1, limits.POOL_DICE, "The rolled dice")
    kept = check_range(int(match[2]), 1, limits.POOL_DICE, "The kept dice")
    bonus = check_range(int(match[3] or 0), -1000, 1000, "The bonus")
    return Pool(rolled, kept, bonus)


def _roll_die(pool: Pool, rng: Random) -> Die:
    value = face = rng.randint(1, 10)
    rerolled = pool.emphasis and face == 1
    if rerolled:
        value = face = rng.randint(1, 10)
    while face == 10 and not pool.unskilled:
        face = rng.randint(1, 10)
        value += face
    return Die(value, rerolled=rerolled)


def _parse_die(word: str) -> Die:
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


def _parse_faces(pool: Pool, text: str) -> list[Die]:
    cleaned = re.sub(r"(?<=[0-9]) ?([+=>]) (?=[0-9])|(?<=10) (\+)", r"\1\2", re.sub(r"[\[\]]", " ", text))
    dice = [_parse_die(word) for word in re.split(r"[\s,;]+", cleaned.strip(" ,;"))]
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


def _check_called_total(pool: Pool, total: int) -> int:
    most = pool.kept * (10 if pool.unskilled else HIGHEST_DIE)
    check_range(total, pool.kept + pool.bonus, most + pool.bonus, f"The total of {pool}")
    if pool.kept == 1 and not pool.unskilled and (total - pool.bonus) % 10 == 0:
        raise Refusal(
            f"{pool} cannot total {total}: a 10 rolls again and adds. Roll that die again, and add it."
        )
    return total


def roll_pool(
    pool: Pool, rng: Random, typed: TypedRoll, helpers: int = 0, bonuses: Bonuses = NO_BONUSES
) -> Roll:
    """Roll a pool, or check the real dice or total that was typed.

    The pool already includes the `bonuses`. A typed total covers only the player's own dice, so any flat
    bonus and `helpers` (the other hunters' ranks) are added here.
    """
    shown: tuple[Die, ...] = ()
    if typed.total is None:
        if typed.dice is None:
            dice = [_roll_die(pool, rng) for _ in range(pool.rolled)]
        else:
            dice = _parse_faces(pool, typed.dice)
        best = sorted(range(len(dice)), key=lambda index: -dice[index].value)[: pool.kept]
        shown = tuple(Die(die.value, index in best, die.rerolled) for index, die in enumerate(dice))
        total = sum(dice[index].value for index in best) + pool.bonus
    elif typed.dice is None:
        flat = total_bonus(bonuses).flat
        total = _check_called_total(pool._replace(bonus=pool.bonus - flat), typed.total) + flat
    else:
        raise Refusal("Give the dice or their total, not both.")
    return Roll(str(pool), total + helpers, shown, helpers, unskilled=pool.unskilled, bonuses=bonuses)


def called_total(roll: Roll) -> int:
    """Return the total that the player would call out: without help, and without a flat bonus."""
    return roll.total - roll.bonus - total_bonus(roll.bonuses).flat


def die_text(die: Die) -> str:
    """Return a die as text, such as "[10+4=14]". Brackets mark a kept die, so no colour is needed."""
    tens = (die.value - 1) // 10
    text = f"{'10+' * tens}{die.value - 10 * tens}={die.value}" if tens else str(die.value)
    text = f"1>{text}" if die.rerolled else text
    return f"[{text}]" if die.kept else text


def pool_text(roll: Roll) -> str:
    """Return a roll's pool and what it was rolled with, such as "6k4 with Void"."""
    bonus = total_bonus(roll.bonuses)
    extras = []
    if roll.void:
        extras.append("Void")
    if any(bonus):
        extras.append(f"bonus {bonus}")
    text = f"{roll.pool} with {' and '.join(extras)}" if extras else roll.pool
    return f"{text} unskilled" if roll.unskilled else text


def added_text(roll: Roll) -> str:
    """Return the flat bonus and the help that were added to a roll, such as " +2 +3 from the others"."""
    flat = total_bonus(roll.bonuses).flat
    text = f" {flat:+}" if flat else ""
    if roll.bonus:
        text += f" +{roll.bonus} from the others"
    return text


def roll_text(roll: Roll) -> str:
    """Return a whole roll as text: its pool, its dice, what was added and its total."""
    dice = " ".join(map(die_text, roll.dice)) or f"called {called_total(roll)}"
    return f"{pool_text(roll)}: {dice}{added_text(roll)} = {roll.total}"
