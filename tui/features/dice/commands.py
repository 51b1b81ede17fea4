"""Commands for dice."""

from random import Random

from rules.chase.dice import TypedRoll
from rules.chase.odds import typo_warnings
from rules.play.loose_rolls import chance, make_roll, parse_roll, record_roll
from rules.records.chase import Roll
from tui.cli.base import Reply, Session, command
from tui.cli.options import arg, flag, opt
from tui.features.dice.wording import chance_text, roll_json, roll_lines

_POOL = (
    arg("words", metavar="DICE", nargs=-1, required=True),
    flag("--emphasis", "A pool rerolls 1s, once."),
    flag("--unskilled", "A pool's 10s do not explode."),
)
TYPED = (
    opt("--dice", "2,4,14", "Each die's final value."),
    opt("--total", "N", "Only the total of the player's own dice."),
)


@command("roll 5k3", *_POOL, *TYPED, flag("--record", "Write it in the campaign's journal."))
def roll(
    session: Session, words: tuple[str, ...], emphasis: bool, unskilled: bool, typed: TypedRoll, record: bool
) -> Reply:
    """Roll a pool such as 5k3, or dice such as 1d20+5, 4d6kh3, d66, d%, 2dF or 2d6x10.

    Kept dice are shown in brackets.
    """
    wanted = parse_roll(" ".join(words), emphasis, unskilled)
    if record:
        made = session.ledger.do(record_roll, wanted, typed).value
    else:
        made = make_roll(wanted, Random(), typed)
    warnings = typo_warnings(made) if typed.given and isinstance(made, Roll) else []
    return Reply(roll_json(made) | {"warnings": warnings}, roll_lines(made), warnings)


@command("odds 5k3 --tn 20", *_POOL, opt("--tn", "N", "The number to meet.", required=True))
def odds(session: Session, words: tuple[str, ...], emphasis: bool, unskilled: bool, tn: int) -> Reply:
    """Give the exact chance that a pool, or any other dice, reach a TN."""
    dice = parse_roll(" ".join(words), emphasis, unskilled)
    return Reply(
        {"pool": str(dice), "chance": float(chance(dice, tn))},
        [chance_text(dice, tn)],
    )
