"""Applying a corrected roll to a chase. The GM decides what becomes of later play that it contradicts."""

from msgspec.structs import replace

from rules.base.record import escape_refs, ref
from rules.base.refusal import Advice
from rules.chase.outcome import is_kill, with_glory, with_strike, with_track
from rules.chase.quarries import QUARRIES, animal_of, quarry_creature
from rules.chase.recording import announce_chase, put_chase
from rules.corrections.contradictions import contradiction_text, should_strike_out
from rules.records.chase import Chase, Roll, Step, Strike
from rules.records.world import Creature
from rules.state.campaign import World
from rules.state.earlier import world_before
from rules.state.turn import Turn
from rules.world.populations import remaining_text


def world_before_kill(turn: Turn, chase: Chase) -> World:
    """Return the world that a chase ended in, before any kill of its own."""
    return world_before(turn.campaign, chase, "end")


def _kill(chase: Chase) -> list[str]:
    if not chase.taken:
        return []
    return ["the kill and its glory" if chase.glory else "the kill"]


def after_track(
    turn: Turn, world: World, old: Chase, roll: Roll, settle: str | None, choosing: bool = True
) -> tuple[Chase, str]:
    """Return the chase after a corrected tracking roll, and text about any play that it contradicts.

    With `choosing`, a better quarry lets the GM strike out what followed and choose again.
    """
    afresh = with_track(world, old, roll)
    if old.strike is None:
        gave_up = old.step is Step.OVER and bool(old.quarries)
        return replace(afresh, step=Step.OVER) if gave_up else afresh, ""
    followed = [f"the strike at the {escape_refs(animal_of(old.strike))}", *_kill(old)]
    if old.strike.quarry not in afresh.quarries:
        struck_out = should_strike_out(turn, followed, settle)
        return afresh if struck_out else replace(old, track=roll), contradiction_text(followed, struck_out)
    if choosing and set(afresh.quarries) - set(old.quarries):
        if not settle:
            turn.warn(
                Advice(
                    "That tracks a better quarry too. To choose again, strike out what followed.",
                    "settle strike",
                )
            )
        elif should_strike_out(turn, followed, settle):
            return afresh, contradiction_text(followed, True)
    new = replace(old, track=roll, quarries=afresh.quarries, traced=afresh.traced, missing=afresh.missing)
    return new, ""


def with_quarry_creature(world: World, chase: Chase) -> Chase:
    """Return the chase linked to the creature that its quarry stands for in its region."""
    creature = quarry_creature(world, QUARRIES[chase.strike.quarry], chase.region) if chase.strike else None
    number = creature.id if creature else 0
    return replace(chase, game=number, creature=number if chase.taken else 0)


def after_strike(
    turn: Turn, world: World, old: Chase, strike: Strike, settle: str | None
) -> tuple[Chase, str]:
    """Return the chase after a corrected strike, and text about any play that it contradicts."""
    assert old.strike
    contradicted = [] if is_kill(strike) else _kill(old)
    struck_out = should_strike_out(turn, contradicted, settle)
    settled = contradiction_text(contradicted, struck_out)
    if old.taken and (is_kill(strike) or not struck_out):
        new = replace(old, strike=strike)
        if strike.quarry != old.strike.quarry:
            new = with_quarry_creature(world, new)
        return with_glory(turn.campaign, new), settled
    return with_strike(turn, world, old, strike if strike.hit else replace(strike, damage=None)), settled


def put_amended(turn: Turn, old: Chase, new: Chase, text: str) -> Chase:
    """Save an amended chase, and add to its journal line how many of its creature are left."""
    new = put_chase(turn, new, old)
    if new.live and not old.live:
        turn.warn(f"{turn.campaign.caption(new)} is open again, and waits for its next step.")
    if creature := new.creature or old.creature:
        world = turn.world
        left = remaining_text(
            world, world.require(Creature, creature), new.region if new.creature else old.region
        )
        text += f": {left}" if new.creature else f". {ref(Creature, creature)} given back: {left}"
    announce_chase(turn, new, text, "amend")
    return new
