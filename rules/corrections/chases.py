"""Correcting a chase, and striking one out."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import escape_refs, ref
from rules.base.refusal import Advice, Refusal
from rules.base.text import choose, plural
from rules.chase.best_choices import leaders
from rules.chase.dice import pool_text
from rules.chase.hunters import day_of
from rules.chase.outcome import (
    animal_at,
    hunters_text,
    result_text,
    where_text,
    with_animal,
    with_glory,
    with_track,
    without_tracks,
)
from rules.chase.quarries import QUARRIES, animal_name, animal_of, hunted_out
from rules.chase.recalculation import Recalculation, RollCorrection
from rules.chase.recording import announce_chase, short_of_void
from rules.chase.starting import named_hunters, repeat_entry_warnings
from rules.chase.steps import check_quarry, warn_if_unlikely
from rules.corrections.chase_rolls import (
    after_strike,
    after_track,
    put_amended,
    with_quarry_creature,
    world_before_kill,
)
from rules.records.chase import Chase, Event, Hunter, Roll, Step
from rules.records.doubts import Cause, Doubt
from rules.records.world import Creature, Region
from rules.state.earlier import world_before
from rules.state.history import require_not_struck
from rules.state.turn import Turn
from rules.world.lifecycle import Lifecycle
from rules.world.populations import remaining_text

ROLLS = ("track", "attack", "damage")


class ChaseCorrection(NamedTuple):
    """None leaves a thing as it was, and an empty name is none."""

    hunters: Sequence[str] | None = None
    region: str | None = None
    event: str | None = None
    animal: str | None = None


def _roll_meant(chase: Chase, roll: str | None, fix: RollCorrection) -> str:
    if roll is None and (fix.changes_tactic or fix.damage.given):
        roll = "attack"
    elif roll is None and len(chase.rolls) > 1:
        raise Refusal(f"Say which roll of chase {chase.id} to amend: {' or '.join(chase.rolls)}.")
    name = choose("roll", roll or "track", {each: each for each in ROLLS} | {"strike": "attack"})
    if name not in chase.rolls:
        raise Refusal(f"Chase {chase.id} has no {name} roll to amend. Name one that was made.")
    if (name != "attack" and fix.changes_tactic) or (name == "track" and fix.damage.given):
        raise Refusal("The quarry, the weapon and its use belong to the attack. Amend that roll.")
    if name == "damage" and (fix.void or fix.leader):
        raise Refusal("Damage is the attacker's, and takes no Void. Amend the attack.")
    if not (fix.typed.given or fix.damage.given or fix.changes_pool):
        raise Refusal(
            "Nothing is ever rerolled. Give the dice as they fell, their total, or what else was wrong."
        )
    return name


def _roll_summary(chase: Chase, name: str) -> str:
    roll = chase.rolls[name]
    text = f"{ref(Hunter, roll.hunter)}, {pool_text(roll)}" if roll.hunter else pool_text(roll)
    if chase.strike and name == "attack":
        text += f", {chase.strike.weapon} at the {escape_refs(animal_of(chase.strike))}, TN {chase.strike.tn}"
    return text


def _change_text(old: Chase, new: Chase, name: str) -> str:
    text = f"{name} amended from {old.rolls[name].total}"
    if name not in new.rolls:
        return text
    was, now = _roll_summary(old, name), _roll_summary(new, name)
    if was == now:
        return f"{text} to {new.rolls[name].total}"
    return f"{text} ({was}) to {new.rolls[name].total} ({now})"


def amend_chase(
    turn: Turn, chase: int, roll: str | None, fix: RollCorrection, settle: str | None = None
) -> Chase:
    """Correct one roll of a chase. `settle` says what to do with later play that this contradicts."""
    old = require_not_struck(turn.campaign, Chase, chase)
    name = _roll_meant(old, roll, fix)
    leader = leaders(turn.campaign, old, fix.leader)[0].id if fix.leader else None
    world, again = world_before_kill(turn, old), Recalculation(turn, old)
    if name == "track":
        track, wounds = again.track(fix, leader)
        new, settled = after_track(turn, world, replace(old, wounds=wounds), track, settle)
    else:
        strike = again.attack(fix, leader) if name == "attack" else again.damage(fix)
        if old.strike and strike.quarry != old.strike.quarry:
            check_quarry(world, old, QUARRIES[strike.quarry])
            strike = replace(strike, animal=animal_at(turn.campaign, old, strike.quarry))
        new, settled = after_strike(turn, world, old, strike, settle)
    warn_if_unlikely(turn, new.rolls.get(name), fix.typed)
    warn_if_unlikely(turn, new.rolls.get("damage"), fix.damage)
    text = f"{hunters_text(new)}: {_change_text(old, new, name)}. {result_text(new)}{settled}"
    return put_amended(turn, old, new, text)


def _with_hunters(turn: Turn, old: Chase, names: Sequence[str], settle: str | None) -> tuple[Chase, str]:
    """Return the chase with other hunters. A newcomer takes over the rolls of one who leaves."""
    campaign = turn.campaign
    group = named_hunters(campaign, names, retired=True)
    ids = tuple(hunter.id for hunter in group)
    if ids == old.hunters:
        return old, ""
    newcomers = [hunter for hunter in group if hunter.id not in old.hunters]
    for hunter in newcomers:
        if hunter.party and (day := day_of(campaign, hunter)) < old.day:
            raise Refusal(
                f"{hunter.name} is on {turn.dated(day)}, and chase {old.id} was on "
                f"{turn.dated(old.day)}. "
                "Advance their party first."
            )
    leavers = [hunter for hunter in old.hunters if hunter not in ids]
    replacements = dict.fromkeys(leavers, ids[0]) | dict(
        zip(leavers, (each.id for each in newcomers), strict=False)
    )
    then = world_before(campaign, old)
    new = replace(old, hunters=ids, parties=tuple(then.require(Hunter, hunter).party for hunter in ids))
    if old.taken and new.solo and not old.solo:
        new = replace(new, step=Step.GLORY)
    return _recalculated(turn, old, new, replacements, settle)


def _recalculated(
    turn: Turn, old: Chase, new: Chase, replacements: dict[int, int], settle: str | None, afresh: bool = False
) -> tuple[Chase, str]:
    def heir(roll: Roll) -> int | None:
        return replacements.get(roll.hunter)

    world, again = world_before_kill(turn, old), Recalculation(turn, new, lenient=True, afresh=afresh)
    settled = also = ""
    if old.track:
        track, wounds = again.track(RollCorrection(), heir(old.track))
        if track.total - wounds == old.track.total - old.wounds:
            new = replace(new, track=track, wounds=wounds)
        else:
            new, settled = after_track(
                turn, world, replace(new, wounds=wounds), track, settle, choosing=False
            )
    if new.strike:
        strike = again.attack(RollCorrection(), heir(new.strike.attack))
        new, also = after_strike(turn, world, new, strike, settle)
    return new, settled + also


def _in_region(turn: Turn, old: Chase, chase: Chase, region: str) -> Chase:
    """Return the chase in another region, whose count its kill then lowers."""
    world = world_before_kill(turn, old)
    place = world.named(Region, region).id if region.strip() else 0
    if place == chase.region:
        return chase
    if chase.strike and not old.game and hunted_out(world, QUARRIES[chase.strike.quarry], place):
        raise Refusal(
            f"No {QUARRIES[chase.strike.quarry].name} was left there that day. Set its count first."
        )
    return with_quarry_creature(world, replace(chase, region=place, traced=(), missing=()))


def _in_event(turn: Turn, chase: Chase, event_name: str) -> Chase:
    event = turn.campaign.named(Event, event_name) if event_name.strip() else None
    if event is None:
        return replace(chase, event=0)
    if event.day != chase.day:
        raise Refusal(
            f"{event.name} is held on {turn.dated(event.day)}, and chase {chase.id} was "
            f"on {turn.dated(chase.day)}. "
            "Choose an event of that day, or add one on that day.",
            field="event",
        )
    if event.region and not chase.region:
        place = turn.campaign.require(Region, event.region).name
        turn.warn(
            Advice(f"The chase has no region. If it drew on the game of {place}, give it that.", "region")
        )
    return replace(chase, event=event.id)


def _edit_text(old: Chase, new: Chase) -> str:
    changes = []
    if new.hunters != old.hunters:
        changes.append(f"it was theirs in place of {hunters_text(old)}")
    if new.region != old.region:
        changes.append(f"it was{where_text(new) or ' in no region'}")
    if new.event != old.event:
        changes.append(
            f"moved into {ref(Event, new.event)}" if new.event else f"moved out of {ref(Event, old.event)}"
        )
    if new.glory != old.glory:
        changes.append(f"its glory is now {plural(new.glory, 'point')}")
    what = f": {'; '.join(changes)}" if changes else ""
    return f"The chase of {hunters_text(new)} amended{what}. {result_text(new)}"


def edit_chase(turn: Turn, chase: int, fix: ChaseCorrection, settle: str | None = None) -> Chase:
    """Change a chase's hunters, region, event or animal. Glory from a scale follows."""
    new = old = require_not_struck(turn.campaign, Chase, chase)
    settled = ""
    if fix.hunters is not None:
        new, settled = _with_hunters(turn, old, fix.hunters, settle)
    if fix.region is not None:
        new = _in_region(turn, old, new, fix.region)
    if fix.event is not None:
        new = with_animal(turn.campaign, _in_event(turn, new, fix.event), turn.campaign.get(Event, old.event))
    if fix.animal is not None:
        if new.strike is None:
            raise Refusal(f"Chase {chase} has struck at nothing. Name the animal at the strike.")
        new = replace(new, strike=replace(new.strike, animal=animal_name(fix.animal)))
    new = with_glory(turn.campaign, new)
    if new == old:
        return old
    if (new.hunters, new.event) != (old.hunters, old.event):
        for warning in repeat_entry_warnings(turn.campaign, new):
            turn.warn(warning)
    return put_amended(turn, old, new, _edit_text(old, new) + settled)


def revise_chase(turn: Turn, doubt: Doubt, settle: str | None) -> Chase:
    """Make a chase follow the facts that a doubt names, with the same dice."""
    old = require_not_struck(turn.campaign, Chase, doubt.number)
    assert old.track
    settled = ""
    if doubt.cause is Cause.SHEET:
        new, settled = _recalculated(turn, old, old, {}, settle, afresh=True)
    elif doubt.cause is Cause.ALIVE:
        new, settled = after_track(turn, world_before_kill(turn, old), old, old.track, settle)
    elif doubt.part in old.traced and doubt.part != old.game:
        new = without_tracks(old, doubt.part)
        settled = f". No {ref(Creature, doubt.part)} left tracks"
    elif old.taken:
        new = replace(old, taken=False, creature=0, game=0, glory=0, scaled=False, step=Step.OVER)
    else:
        new = with_track(turn.world_on(old.day), replace(old, quarries=()), old.track)
    return put_amended(turn, old, new, f"{hunters_text(new)}, revised: {result_text(new)}{settled}")


def _validate(turn: Turn, old: Chase, new: Chase) -> Chase:
    if not new.retired:
        new = with_glory(turn.campaign, new)
        for warning in repeat_entry_warnings(turn.campaign, new):
            turn.warn(warning)
        for hunter in short_of_void(turn, new, old):
            turn.warn(f"{hunter.name} has now spent too many Void points on {turn.dated(new.day)}.")
    return new


def _announce(turn: Turn, chase: Chase, verb: str) -> None:
    turn.move_to(chase.day)
    text = f"Chase {chase.id} {verb.lower()}: {hunters_text(chase)}{where_text(chase)}"
    if chase.creature:
        text += f": {remaining_text(turn.world, turn.world.require(Creature, chase.creature), chase.region)}"
    announce_chase(turn, chase, text, "amend")


CHASES = Lifecycle(Chase, _announce, _validate)
