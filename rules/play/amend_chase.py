"""Correcting a mistyped roll of a chase."""

from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.text import choose
from rules.chase.dice import TypedRoll, parse_pool, roll_pool
from rules.chase.outcome import count_trophy, fells, hunters_text, result_text, struck, taker, tracked
from rules.chase.quarries import QUARRIES
from rules.chase.steps import tell_chase
from rules.play.corrections import doubt_the_dead, settled_text, strikes, untake
from rules.records.chase import Chase, Hunter, Roll, Step
from rules.state.history import recall
from rules.state.turn import Turn

ROLLS = ("track", "attack", "damage")


def rolls_of(chase: Chase) -> dict[str, Roll]:
    made = (
        (chase.track, chase.strike.attack, chase.strike.damage) if chase.strike else (chase.track, None, None)
    )
    return {name: roll for name, roll in zip(ROLLS, made, strict=True) if roll}


def _unkill(turn: Turn, chase: Chase) -> Chase:
    if chase.taken and chase.strike:
        count_trophy(turn, chase, chase.strike.quarry, -1)
        hunter = turn.campaign.the(Hunter, chase.hunters[0])
        turn.put(replace(hunter, glory=max(0, hunter.glory - chase.glory)))
    if chase.creature:
        untake(turn, chase.creature, chase.region, taker(turn.campaign, chase), chase.day, 1)
        doubt_the_dead(turn, chase.creature, chase.region, chase.day)
    return replace(chase, taken=False, creature=0, glory=0)


def amend_chase(turn: Turn, chase: int, roll: str, typed: TypedRoll, settle: str | None = None) -> Chase:
    old = recall(turn.campaign, turn.past, Chase, chase)
    name = choose("roll", roll, {each: each for each in ROLLS})
    was = rolls_of(old).get(name)
    if was is None:
        raise Refusal(f"Chase {chase} has no {name} roll to amend. Name one that was made.")
    if not typed.given:
        raise Refusal("Nothing is ever rerolled. Give the dice as they fell, or their total.")
    pool = parse_pool(was.pool, unskilled=was.unskilled)
    now = replace(roll_pool(pool, turn.rng, typed, was.bonus), hunter=was.hunter, void=was.void)
    strike = old.strike if name == "track" or not old.strike else replace(old.strike, **{name: now})
    new = replace(old, strike=strike, track=now if name == "track" else old.track)
    untracked = (
        name == "track" and strike is not None and now.total < QUARRIES[strike.quarry].track + old.wounds
    )
    contradicted = []
    if strike and untracked:
        contradicted.append(f"the strike at the {QUARRIES[strike.quarry].name}")
    if strike and old.taken and (untracked or not fells(strike)):
        contradicted.append("the kill and its glory" if old.glory else "the kill")
    follows = strikes(turn, contradicted, settle)
    if follows and (strike is None or untracked):
        new = tracked(turn.campaign, _unkill(turn, new), now)
    elif follows and strike and name != "track" and not (old.taken and fells(strike)):
        new = struck(turn, _unkill(turn, new), strike if strike.hit else replace(strike, damage=None))
    if new.step is not Step.OVER and old.step is Step.OVER:
        turn.warn(f"Chase {chase} is open again, and waits for its next step.")
    change = f"{name} amended from {was.total} to {now.total}. {result_text(new)}"
    tell_chase(turn, new, f"{hunters_text(new)}: {change}{settled_text(contradicted, follows)}", "amend")
    return turn.put(new, was=old)
