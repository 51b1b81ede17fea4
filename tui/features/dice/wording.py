"""Text and JSON for a roll and for its odds."""

from rules.chase.dice import Pool, die_text
from rules.dice.model import Dice
from rules.dice.odds import mean, sample_totals
from rules.dice.rolls import DiceRoll, face_text
from rules.play.loose_rolls import chance
from rules.records.chase import Roll
from tui.cli.json_output import Json, fields_of
from tui.text.lines import Line, Span, percent, title

_POOL_LADDER = range(10, 45, 5)


def roll_lines(roll: Roll | DiceRoll) -> list[Line]:
    """Return a roll's dice and total, with the kept dice highlighted."""
    if isinstance(roll, DiceRoll):
        name, dice = str(roll.dice), [(face_text(face), face.kept) for face in roll.faces]
    else:
        name, dice = roll.pool, [(die_text(die), die.kept) for die in roll.dice]
    shown = (Span(f"{text} ", "good" if kept else "muted") for text, kept in dice)
    return [[f"{name}: ", *shown, title(f"= {roll.total}")]]


def chance_text(dice: Pool | Dice, tn: int) -> str:
    """Return the chance of reaching a TN, such as "5k3 reaches TN 20: 70%"."""
    return f"{dice} reaches TN {tn}: {percent(chance(dice, tn))}"


def odds_lines(dice: Pool | Dice) -> list[Line]:
    """Return the chances of reaching a range of totals."""
    if isinstance(dice, Pool):
        return [chance_text(dice, tn) for tn in _POOL_LADDER]
    spans, average = dice.total_ranges, f"{float(mean(dice)):,.2f}".rstrip("0").rstrip(".")
    totals = sample_totals(dice, len(_POOL_LADDER))
    wide = max(len(f"{total:,}") for total in totals)
    return [
        f"{dice}: {spans[0][0]:,} to {spans[-1][1]:,}, on average {average}",
        *(f"{total:>{wide},} or more: {percent(chance(dice, total))}" for total in totals),
    ]


def roll_json(roll: Roll | DiceRoll) -> Json:
    """Return a roll as JSON."""
    if isinstance(roll, DiceRoll):
        faces = {"dice": [face.value for face in roll.faces], "kept": [f.value for f in roll.faces if f.kept]}
        return {"pool": str(roll.dice), "total": roll.total} | faces
    dice = {"dice": [die.value for die in roll.dice], "kept": [die.value for die in roll.dice if die.kept]}
    return fields_of(roll, "pool total") | dice
