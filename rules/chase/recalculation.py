"""Recalculating a chase's rolls for another leader, weapon, quarry, bonus or Void. No die is rerolled."""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.refusal import Advice, Refusal
from rules.chase.attack_rolls import ChaseGroup, SkillRoll, Tactic, attack_tn, build_attack, track_roll
from rules.chase.bonuses import normalize_bonus
from rules.chase.dice import (
    Pool,
    TypedRoll,
    called_total,
    die_text,
    parse_pool,
    parse_uncapped_pool,
    roll_pool,
)
from rules.chase.quarries import QUARRIES, quarry_named
from rules.chase.weapons import Weapon, weapon_named
from rules.records.chase import Bonuses, Chase, Hunter, Roll, Strike
from rules.state.campaign import World
from rules.state.earlier import world_before
from rules.state.turn import Turn
from rules.world.naming import given_or


class RollCorrection(NamedTuple):
    """The changes to one roll.

    None leaves a part as it was. The fields from `quarry` on are for an attack.
    """

    typed: TypedRoll = TypedRoll()
    leader: str | None = None
    void: str | None = None  # empty for none
    bonus: str | None = None
    quarry: str | None = None
    weapon: str | None = None
    thrown: bool | None = None
    mounted: bool | None = None
    arrow: str | None = None
    raises: int | None = None
    damage: TypedRoll = TypedRoll()

    @property
    def changes_tactic(self) -> bool:
        tactic = (self.quarry, self.weapon, self.thrown, self.mounted, self.arrow, self.raises)
        return any(part is not None for part in tactic)

    @property
    def changes_pool(self) -> bool:
        return self.changes_tactic or any(part is not None for part in (self.leader, self.void, self.bonus))


def weapon_of(strike: Strike) -> Weapon:
    return weapon_named(strike.weapon.removeprefix("thrown "))


def void_use(roll: Roll, rank: int) -> str:
    """Return how a roll's Void point was spent, or "". `rank` is the leader's rank in the skill."""
    if not roll.void:
        return ""
    return "skill" if rank == 0 and not roll.unskilled else "dice"


def tactic_of(strike: Strike, leader: Hunter) -> Tactic:
    """Return the tactic that a strike was made with. Whether it was mounted is inferred from the TN."""
    weapon = weapon_of(strike)
    on_foot = Tactic(
        weapon.name,
        strike.weapon != weapon.name,
        arrow=strike.arrow or None,
        raises=strike.raises,
        void=void_use(strike.attack, leader.ranks[weapon.skill]),
        bonus=strike.attack.bonuses.once,
        damage_bonus=strike.damage_bonuses.once,
    )
    tn = attack_tn(QUARRIES[strike.quarry], weapon, on_foot, given_or(strike.wounds, leader.wounds))
    return on_foot._replace(mounted=abs(strike.tn - tn) == 10)


def with_damage_bonus(strike: Strike, bonus: str | None) -> Strike:
    """Return the strike with another one-off damage bonus. None leaves it unchanged."""
    if bonus is None:
        return strike
    bare = strike.bare_damage or strike.damage_pool
    bonuses = Bonuses(strike.damage_bonuses.standing, normalize_bonus(bonus))
    pool = parse_uncapped_pool(bare).with_bonuses(bonuses)
    return replace(strike, damage_pool=str(pool), bare_damage=bare, damage_bonuses=bonuses)


def sheet_in(world: World, hunter: int) -> Hunter:
    """Return a hunter's sheet with all their Void, which is accounted for when the chase is put."""
    return replace(world.require(Hunter, hunter), void_spent=0)


def group_in(world: World, chase: Chase) -> ChaseGroup:
    """Return a chase's hunters with their sheets as they are in a world."""
    return ChaseGroup(
        [sheet_in(world, hunter) for hunter in chase.hunters], chase.day, world.rulings.reduction
    )


class Recalculation:
    """Recalculates a chase's rolls from the hunters' sheets at the end of its day.

    If the recorded dice do not fit the new pool it refuses, or with `lenient` keeps their total. With
    `afresh`, it uses the sheets, wounds and ruling on Reduction of the moment of each roll.
    """

    def __init__(self, turn: Turn, chase: Chase, lenient: bool = False, afresh: bool = False) -> None:
        self._turn, self._chase, self._lenient, self._afresh = turn, chase, lenient, afresh

    def _world(self, step: str) -> World:
        if self._afresh:
            return world_before(self._turn.campaign, self._chase, step)
        return self._turn.world_on(self._chase.day)

    def _group(self, step: str) -> ChaseGroup:
        return group_in(self._world(step), self._chase)

    def _sheet(self, step: str, hunter: int) -> Hunter:
        return sheet_in(self._world(step), hunter)

    def _dice_on_record(self, was: Roll, pool: Pool, remedy: Advice) -> TypedRoll:
        """Return a roll's dice as if typed for a new pool, or its total if they do not fit."""
        if not was.dice:
            return TypedRoll(total=called_total(was))
        exploded = any(die.value > 10 for die in was.dice)
        stopped = any(die.value == 10 for die in was.dice)
        if len(was.dice) == pool.rolled and not (exploded if pool.unskilled else stopped):
            return TypedRoll(" ".join(map(die_text, was.dice)))
        misfit = (
            f"The dice on record, of {was.pool}, do not fit {pool}{' unskilled' if pool.unskilled else ''}"
        )
        if not self._lenient:
            raise Refusal(f"{misfit}, and nothing is rerolled. {remedy}", field=remedy.field)
        self._turn.warn(
            f"{misfit}, so their total of {called_total(was)} stands. Amend the roll if it is wrong."
        )
        return TypedRoll(total=called_total(was))

    def _skill(self, was: Roll, now: SkillRoll, typed: TypedRoll) -> Roll:
        if typed.given:
            return now.rolled(Random(), typed)
        remedy = Advice("Amend the roll to the dice as they fell, or to their total.", "dice, total")
        fallen = self._dice_on_record(was, now.pool, remedy)
        try:
            return now.rolled(Random(), fallen)
        except Refusal:
            raise Refusal(
                f"{now.hunter.name} would roll {now.pool}, which cannot make the {called_total(was)} "
                f"on record. {remedy}",
                field=remedy.field,
            ) from None

    def _retyped(self, step: str, was: Roll, skill: str, typed: TypedRoll) -> Roll:
        """Return a roll with newly typed dice.

        Its pool stands, and so does its help unless the group changed.
        """
        if typed.given:
            pool = parse_pool(was.pool, unskilled=was.unskilled)
            now = roll_pool(pool, Random(), typed, was.bonus, was.bonuses)
            return replace(now, hunter=was.hunter, void=was.void)
        helpers = self._group(step).help_for(was.hunter, skill) if self._lenient else was.bonus
        return replace(was, total=was.total - was.bonus + helpers, bonus=helpers)

    def _leader(self, step: str, was: Roll, leader: int | None, wounds: int | None) -> Hunter:
        """Return the sheet of a roll's leader. An unchanged leader keeps the wounds that they had then."""
        hunter = self._sheet(step, leader or was.hunter)
        if self._afresh:
            return hunter
        return replace(hunter, wounds=wounds) if hunter.id == was.hunter and wounds is not None else hunter

    def track(self, fix: RollCorrection, leader: int | None) -> tuple[Roll, int]:
        """Return the corrected tracking roll, and the wounds that count against it."""
        was = self._chase.track
        assert was
        if not (fix.changes_pool or leader or self._afresh):
            return self._retyped("track", was, "hunting", fix.typed), self._chase.wounds
        hunter = self._leader("track", was, leader, self._chase.wounds)
        spent = void_use(was, self._sheet("track", was.hunter).ranks["hunting"])
        void = given_or(fix.void, _carried_over(spent, hunter.ranks["hunting"]))
        now = track_roll(self._group("track"), hunter, void, given_or(fix.bonus, was.bonuses.once))
        return self._skill(was, now, fix.typed), hunter.wounds

    def attack(self, fix: RollCorrection, leader: int | None) -> Strike:
        """Return the strike with its attack corrected, and its damage fitted to that."""
        was = self._chase.strike
        assert was
        if not (fix.changes_pool or leader or self._afresh):
            now = replace(was, attack=self._retyped("attack", was.attack, weapon_of(was).skill, fix.typed))
            return self._with_damage(now, fix.damage) if fix.damage.given else now
        hunter = self._leader("attack", was.attack, leader, was.wounds)
        quarry = quarry_named(fix.quarry) if fix.quarry else QUARRIES[was.quarry]
        tactic = _corrected(tactic_of(was, self._sheet("attack", was.attack.hunter)), fix, hunter)
        if hunter.id != was.attack.hunter:
            tactic = tactic._replace(arrow=fix.arrow)
        attack = build_attack(self._group("attack"), hunter, quarry, tactic)
        now = attack.made(self._skill(was.attack, attack.skill_roll, fix.typed), was.animal)
        if quarry.number == was.quarry and not self._afresh:
            now = replace(now, damage_needed=was.damage_needed)  # under the ruling of its day
        return self._with_damage(now, fix.damage)

    def damage(self, fix: RollCorrection) -> Strike:
        """Return the strike with its damage roll corrected."""
        assert self._chase.strike
        typed = fix.typed if fix.typed.given else fix.damage
        return self._with_damage(with_damage_bonus(self._chase.strike, fix.bonus), typed)

    def _with_damage(self, strike: Strike, typed: TypedRoll) -> Strike:
        was = self._chase.rolls.get("damage")
        if not strike.damage_pool or not (was or typed.given):
            return strike
        pool = parse_pool(strike.damage_pool)
        if was and not typed.given:
            if not strike.hit:
                return replace(strike, damage=was)  # it goes with the kill, unless that is kept
            typed = self._dice_on_record(
                was, pool, Advice("Give the damage as it fell.", "damage-dice, damage-total")
            )
        return replace(strike, damage=roll_pool(pool, Random(), typed, bonuses=strike.damage_bonuses))


def _carried_over(use: str | None, rank: int) -> str:
    """Return the use of a Void point for a new leader. One who has the skill spends it on dice."""
    return "dice" if use and rank else use or ""


def _corrected(was: Tactic, fix: RollCorrection, leader: Hunter) -> Tactic:
    """Return a corrected tactic. What does not suit a new weapon is dropped, unless the GM asks for it."""
    weapon = weapon_named(fix.weapon or was.weapon or "")
    can_throw = not (weapon.is_bow or weapon.is_falcon)
    return Tactic(
        weapon.name,
        given_or(fix.thrown, was.thrown and can_throw),
        given_or(fix.mounted, was.mounted),
        given_or(fix.arrow, was.arrow if weapon.is_bow else None),
        given_or(fix.raises, was.raises),
        given_or(fix.void, _carried_over(was.void, leader.ranks[weapon.skill])),
        given_or(fix.bonus, was.bonus),
        was.damage_bonus,
    )
