"""Words for roll-and-keep dice."""

from rules.chase.dice import Pool, die_text
from rules.chase.odds import chance
from rules.records.chase import Roll
from tui.cli.base import Json, fields_of
from tui.text.lines import Line, Span, percent, title


def roll_lines(roll: Roll) -> list[Line]:
    dice = [Span(f"{die_text(die)} ", "good" if die.kept else "muted") for die in roll.dice]
    return [[f"{roll.pool}: ", *dice, title(f"= {roll.total}")]]


def chance_text(pool: Pool, tn: int) -> str:
    return f"{pool} reaches TN {tn}: {percent(chance(pool, tn))}"


def roll_json(roll: Roll) -> Json:
    dice = {"dice": [die.value for die in roll.dice], "kept": [die.value for die in roll.dice if die.kept]}
    return fields_of(roll, "pool total") | dice
