"""Playing a chase. Each roll is an action of its own."""

from msgspec.structs import replace

from rules.base.record import escape_refs, name_ref, ref
from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.chase.attack_rolls import Tactic
from rules.chase.best_choices import best_attack, best_track_roll, usual_quarry
from rules.chase.dice import TypedRoll, parse_pool, roll_pool
from rules.chase.hunters import glory_text, read_glory
from rules.chase.odds import typo_warnings
from rules.chase.outcome import (
    animal_at,
    attack_text,
    damage_text,
    hunters_text,
    result_text,
    track_text,
    where_text,
    with_strike,
    with_track,
)
from rules.chase.quarries import QUARRIES, Quarry, animal_name, animal_of, hunted_out, quarry_named
from rules.chase.recalculation import with_damage_bonus
from rules.chase.recording import announce_chase, put_chase
from rules.records.chase import Chase, Hunter, Roll, Step, Strike
from rules.state.campaign import World
from rules.state.history import require_not_struck
from rules.state.turn import Turn


def chase_at(turn: Turn, number: int, step: Step) -> Chase:
    """Return a chase that is waiting at this step, and move the turn to its day. Refuse any other."""
    chase = require_not_struck(turn.campaign, Chase, number)
    if chase.step is not step:
        state = {
            Step.TRACK: "has not tracked yet. Track first",
            Step.STRIKE: "has tracked, and waits for its strike. Strike, or amend the roll",
            Step.DAMAGE: "has hit, and waits for damage. Roll that, or amend the roll",
        }.get(chase.step, "is over. Start another, or amend this one")
        raise Refusal(f"{turn.campaign.caption(chase)} {state}.")
    turn.move_to(chase.day)
    return chase


def warn_if_unlikely(turn: Turn, roll: Roll | None, typed: TypedRoll) -> None:
    """Warn if a typed roll is so high that it is probably mistyped."""
    if roll and typed.given:
        for text in typo_warnings(roll):
            turn.warn(text)


def track(
    turn: Turn,
    chase: int,
    typed: TypedRoll,
    leader: str | None = None,
    void: str | None = None,
    bonus: str = "",
) -> Chase:
    """Make a chase's tracking roll."""
    old = chase_at(turn, chase, Step.TRACK)
    skill_roll = best_track_roll(turn.campaign, old, leader, void, bonus)
    roll = skill_roll.rolled(turn.rng, typed)
    warn_if_unlikely(turn, roll, typed)
    new = put_chase(turn, with_track(turn.world, replace(old, wounds=skill_roll.hunter.wounds), roll), old)
    announce_chase(turn, new, track_text(new, roll))
    return new


def _with_damage(turn: Turn, strike: Strike, typed: TypedRoll) -> Strike:
    roll = roll_pool(parse_pool(strike.damage_pool), turn.rng, typed, bonuses=strike.damage_bonuses)
    warn_if_unlikely(turn, roll, typed)
    return replace(strike, damage=roll)


def _finish_strike(turn: Turn, chase: Chase, strike: Strike, lines: list[str]) -> Chase:
    new = put_chase(turn, with_strike(turn, turn.world, chase, strike), chase)
    lines += [damage_text(strike), "" if new.in_progress else result_text(new)]
    if new.step is Step.GLORY:
        lines.append("A chance of glory")
    elif new.scaled:
        lines.append(f"{plural(new.glory, 'point')} of glory")
    announce_chase(turn, new, ". ".join(filter(None, lines)))
    return new


def check_quarry(world: World, chase: Chase, quarry: Quarry) -> None:
    """Refuse a quarry that was not tracked or is hunted out."""
    if hunted_out(world, quarry, chase.region):
        raise Refusal(f"No {quarry.name} is left there, so it leaves no tracks. Follow another quarry.")
    if quarry.number not in chase.quarries:
        offered = ", ".join(f"{number} ({QUARRIES[number].name})" for number in chase.quarries)
        raise Refusal(f"The {quarry.name} was not tracked. Follow one of: {offered}.")


def strike(
    turn: Turn,
    chase: int,
    quarry_name: str | None,
    tactic: Tactic,
    typed: TypedRoll,
    leader: str | None = None,
    damage: TypedRoll | None = None,
    animal: str = "",
) -> Chase:
    """Make a chase's attack roll, by default at the best quarry.

    With no `damage`, a hit waits for that roll.
    """
    old = chase_at(turn, chase, Step.STRIKE)
    quarry = (
        quarry_named(quarry_name)
        if quarry_name
        else usual_quarry(turn.campaign, turn.world, old, leader, tactic)
    )
    check_quarry(turn.world, old, quarry)
    attack = best_attack(turn.campaign, old, quarry, leader, tactic)
    name = animal_name(animal) or animal_at(turn.campaign, old, quarry.number)
    made = attack.made(attack.skill_roll.rolled(turn.rng, typed), name)
    warn_if_unlikely(turn, made.attack, typed)
    if damage is not None and made.hit and attack.damage:
        made = _with_damage(turn, made, damage)
    return _finish_strike(turn, old, made, [attack_text(old, made)])


def deal_damage(
    turn: Turn, chase: int, typed: TypedRoll, void: bool = False, bonus: str | None = None
) -> Chase:
    """Make a chase's damage roll. A `bonus` replaces any that was given at the strike."""
    if void:
        raise Refusal("Void cannot be spent on damage. Spend it on tracking or on the attack.")
    old = chase_at(turn, chase, Step.DAMAGE)
    assert old.strike
    animal = escape_refs(animal_of(old.strike))
    who = f"{ref(Hunter, old.strike.attack.hunter)} wounded the {animal}{where_text(old)}"
    return _finish_strike(turn, old, _with_damage(turn, with_damage_bonus(old.strike, bonus), typed), [who])


def award_glory(turn: Turn, chase: int, points: str) -> Chase:
    """Award glory for a solo kill. It replaces any earlier award, or what the scale gave."""
    old = require_not_struck(turn.campaign, Chase, chase)
    if not (old.taken and old.solo):
        raise Refusal(
            f"{turn.campaign.caption(old)} was not a solo kill. To give glory anyway, edit the hunter."
        )
    glory = read_glory(points)
    new = put_chase(turn, replace(old, glory=glory, scaled=False, step=Step.OVER), old)
    hunter = turn.world.require(Hunter, old.hunters[0])
    announce_chase(
        turn,
        new,
        f"{name_ref(hunter)} won {plural(glory, 'point')} of glory: now rank {glory_text(hunter.glory)}",
        "amend" if old.scaled else "chase",
    )
    return new


def abandon_chase(turn: Turn, chase: int) -> Chase:
    """End an unfinished chase with no kill."""
    old = require_not_struck(turn.campaign, Chase, chase)
    if not old.in_progress:
        raise Refusal(f"{turn.campaign.caption(old)} is over. To change it, amend it or undo.")
    announce_chase(turn, old, f"{hunters_text(old)} gave up the chase{where_text(old)}")
    return turn.put(replace(old, step=Step.OVER))
