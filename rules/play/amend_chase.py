"""Correcting a chase, and striking one out."""

from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.text import choose
from rules.chase.accounts import put_chase
from rules.chase.dice import TypedRoll, parse_pool, roll_pool
from rules.chase.outcome import fells, hunters_text, place_text, result_text, struck, tracked
from rules.chase.quarries import QUARRIES, game
from rules.chase.steps import tell_chase
from rules.play.corrections import drop_doubts, settled_text, strikes
from rules.records.chase import Chase, Roll, Step
from rules.records.world import Creature, Region
from rules.state.campaign import Campaign
from rules.state.history import recall, standing
from rules.state.turn import Turn
from rules.world.populations import left_text

ROLLS = ("track", "attack", "damage")


def _world_without(turn: Turn, chase: Chase) -> Campaign:
    """The world of its day, had it taken nothing."""
    if not chase.creature:
        return turn.world_on(chase.day)
    trial = Turn(turn.campaign, turn.rng, turn.past)
    put_chase(trial, replace(chase, creature=0), chase)
    return trial.world_on(chase.day)


def _after_track(turn: Turn, old: Chase, roll: Roll, settle: str | None) -> tuple[Chase, str]:
    afresh = tracked(_world_without(turn, old), old, roll)
    if old.strike is None:
        return afresh, ""
    followed = [f"the strike at the {QUARRIES[old.strike.quarry].name}"]
    if old.taken:
        followed.append("the kill and its glory" if old.glory else "the kill")
    if old.strike.quarry not in afresh.quarries:
        struck_out = strikes(turn, followed, settle)
        return afresh if struck_out else replace(old, track=roll), settled_text(followed, struck_out)
    if afresh.quarries != old.quarries and settle and strikes(turn, followed, settle):
        return afresh, settled_text(followed, True)
    if set(afresh.quarries) - set(old.quarries) and not settle:
        turn.warn(
            "That tracks a better quarry too. To choose again, strike out what followed (--settle strike)."
        )
    return replace(old, track=roll, quarries=afresh.quarries, missing=afresh.missing), ""


def _after_blow(turn: Turn, old: Chase, name: str, roll: Roll, settle: str | None) -> tuple[Chase, str]:
    assert old.strike
    strike = replace(old.strike, attack=roll) if name == "attack" else replace(old.strike, damage=roll)
    if old.taken and fells(strike):
        return replace(old, strike=strike), ""
    contradicted = []
    if old.taken:
        contradicted.append("the kill and its glory" if old.glory else "the kill")
    if not strikes(turn, contradicted, settle):
        return replace(old, strike=strike), settled_text(contradicted, False)
    strike = strike if strike.hit else replace(strike, damage=None)
    return struck(turn, _world_without(turn, old), old, strike), settled_text(contradicted, True)


def _put(turn: Turn, old: Chase, new: Chase, text: str) -> Chase:
    new = put_chase(turn, new, old)
    if new.live and not old.live:
        turn.warn(f"Chase {new.id} is open again, and waits for its next step.")
    if creature := new.creature or old.creature:
        world = turn.world
        text += f": {left_text(world, world.the(Creature, creature), new.region)}"
    tell_chase(turn, new, text, "amend")
    return new


def amend_chase(turn: Turn, chase: int, roll: str, typed: TypedRoll, settle: str | None = None) -> Chase:
    old = standing(turn.campaign, turn.past, Chase, chase)
    name = choose("roll", roll, {each: each for each in ROLLS})
    was = old.rolls.get(name)
    if was is None:
        raise Refusal(f"Chase {chase} has no {name} roll to amend. Name one that was made.")
    if not typed.given:
        raise Refusal("Nothing is ever rerolled. Give the dice as they fell, or their total.")
    pool = parse_pool(was.pool, unskilled=was.unskilled)
    now = replace(roll_pool(pool, turn.rng, typed, was.bonus), hunter=was.hunter, void=was.void)
    if name == "track":
        new, settled = _after_track(turn, old, now, settle)
    else:
        new, settled = _after_blow(turn, old, name, now, settle)
    change = f"{name} amended from {was.total} to {now.total}. {result_text(new)}"
    return _put(turn, old, new, f"{hunters_text(new)}: {change}{settled}")


def move_chase(turn: Turn, chase: int, region: str) -> Chase:
    """An empty region is none. Its kill comes out of the new region's count."""
    old = standing(turn.campaign, turn.past, Chase, chase)
    world = turn.world_on(old.day)
    place = world.named(Region, region).id if region.strip() else 0
    if place == old.region:
        return old
    creature = game(world, QUARRIES[old.strike.quarry], place) if old.strike else None
    number = creature.id if creature else 0
    new = replace(old, region=place, missing=(), game=number, creature=number if old.taken else 0)
    drop_doubts(turn, chase=chase)
    where = place_text(new) or " in no region"
    return _put(turn, old, new, f"The chase of {hunters_text(new)} amended: it was{where}")


def revise_chase(turn: Turn, chase: int, cause: str, settle: str | None) -> Chase:
    """The same tracking roll, in the world as it is now known to have been."""
    old = standing(turn.campaign, turn.past, Chase, chase)
    assert old.track
    if cause == "alive":
        new, settled = _after_track(turn, old, old.track, settle)
    elif old.taken:
        new, settled = replace(old, taken=False, creature=0, game=0, glory=0, step=Step.OVER), ""
    else:
        new, settled = tracked(turn.world_on(old.day), old, old.track), ""
    return _put(turn, old, new, f"{hunters_text(new)}, revised: {result_text(new)}{settled}")


def retire_chase(turn: Turn, chase: int, retired: bool = True) -> Chase:
    """Strikes out a chase that never happened, with what it spent and took; or brings it back."""
    old = recall(turn.campaign, turn.past, Chase, chase)
    if old.retired == retired:
        state = "struck out already" if retired else "not struck out"
        raise Refusal(f"Chase {chase} is {state}. Check its number.")
    drop_doubts(turn, chase=chase)
    text = f"Chase {chase} {'struck out' if retired else 'restored'}: {hunters_text(old)}{place_text(old)}"
    return _put(turn, old, replace(old, retired=retired), text)
