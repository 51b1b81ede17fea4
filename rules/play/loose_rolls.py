"""A roll outside any hunt or chase: a pool such as 5k3, or ordinary dice such as 2d6+1."""

import re
from fractions import Fraction
from random import Random

from rules.base import limits
from rules.base.refusal import Refusal, check_range
from rules.base.text import name_key
from rules.chase import odds as pool_odds
from rules.chase.dice import Pool, TypedRoll, parse_pool, refuse_exploding_d10s, roll_pool, roll_text
from rules.dice import odds as dice_odds
from rules.dice.formula import parse_dice
from rules.dice.model import Dice
from rules.dice.rolls import DiceRoll, dice_roll_text, roll_dice
from rules.records.chase import Roll
from rules.state.turn import Turn


def parse_roll(text: str, emphasis: bool = False, unskilled: bool = False) -> Pool | Dice:
    """Parse a roll-and-keep pool or ordinary dice."""
    typed = name_key(text[: limits.NOTE])
    refuse_exploding_d10s(typed)
    if "k" in typed and "d" not in typed:
        return parse_pool(typed, emphasis, unskilled)
    if not re.search("d ?[0-9%f]", typed):
        raise Refusal(
            f"“{typed[:40]}” is not a pool or dice. "
            "Give rolled k kept, as in 5k3, or dice such as 2d6+1 or d66.",
            value=typed,
        )
    dice = parse_dice(text)
    if emphasis or unskilled:
        raise Refusal(f"Emphasis and unskilled are for a pool such as 5k3. Roll {dice} without them.")
    return dice


def make_roll(dice: Pool | Dice, rng: Random, typed: TypedRoll) -> Roll | DiceRoll:
    """Roll a pool or dice, or check the real dice that were typed."""
    if isinstance(dice, Pool):
        return roll_pool(dice, rng, typed)
    return roll_dice(dice, rng, typed.dice, typed.total)


def record_roll(turn: Turn, dice: Pool | Dice, typed: TypedRoll) -> Roll | DiceRoll:
    """Make a roll and write it in the journal."""
    made = make_roll(dice, turn.rng, typed)
    turn.say("roll", f"Rolled {dice_roll_text(made) if isinstance(made, DiceRoll) else roll_text(made)}")
    return made


def checked_tn(dice: Pool | Dice, tn: int) -> int:
    """Return a TN, or refuse one that is out of range for the kind of roll."""
    if isinstance(dice, Pool):
        return check_range(tn, 0, limits.TN, "The TN")
    return check_range(tn, -limits.COUNT, limits.COUNT, "The TN")


def chance(dice: Pool | Dice, tn: int) -> Fraction:
    """Return the chance that a roll meets or beats a TN."""
    if isinstance(dice, Pool):
        return pool_odds.chance(dice, checked_tn(dice, tn))
    return dice_odds.chance(dice, checked_tn(dice, tn))
