"""Commands for roll-and-keep dice."""

from random import Random

from rules.base import limits
from rules.base.refusal import within
from rules.chase import steps
from rules.chase.dice import TypedRoll, parse_pool, roll_pool
from rules.chase.odds import chance
from tui.cli.base import Reply, Session, arg, command, flag, opt
from tui.features.dice.wording import chance_text, roll_json, roll_lines

_POOL = (arg("pool"), flag("--emphasis", "Reroll 1s, once."), flag("--unskilled", "10s do not explode."))
TYPED = (
    opt("--dice", "2,4,14", "Each die's final value."),
    opt("--total", "N", "Only the total of the player's own dice."),
)


@command("roll 5k3", *_POOL, *TYPED, flag("--record", "Write it in the campaign's journal."))
def roll(
    session: Session,
    pool: str,
    emphasis: bool,
    unskilled: bool,
    dice: str | None,
    total: int | None,
    record: bool,
) -> Reply:
    """Roll and keep. Kept dice stand in brackets."""
    wanted = parse_pool(pool, emphasis, unskilled)
    typed = TypedRoll(dice, total)
    made = (
        session.ledger.do(steps.record_roll, wanted, typed).value
        if record
        else roll_pool(wanted, Random(), typed)
    )
    return Reply(roll_json(made), roll_lines(made))


@command("odds 5k3 --tn 20", *_POOL, opt("--tn", "N", "The number to meet.", required=True))
def odds(session: Session, pool: str, emphasis: bool, unskilled: bool, tn: int) -> Reply:
    """Give the exact chance that a pool reaches a TN."""
    dice = parse_pool(pool, emphasis, unskilled)
    return Reply(
        {"pool": str(dice), "chance": float(chance(dice, within(tn, 0, limits.TN, "The TN")))},
        [chance_text(dice, tn)],
    )
