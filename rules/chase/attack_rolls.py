"""The pools and TNs with which a hunter tracks and strikes. Both the odds and the rolls use them."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.refusal import Refusal, check_range
from rules.base.text import choose
from rules.chase.bonuses import normalize_bonus
from rules.chase.dice import Pool, TypedRoll, roll_pool
from rules.chase.odds import chance
from rules.chase.quarries import Quarry
from rules.chase.weapons import ARROWS, Weapon, arrow_named, weapon_named
from rules.records.chase import DAMAGE, Bonuses, Hunter, Roll, Strike

VOID_USES = ("dice", "skill")  # +1k1, or rank 0 as rank 1


class ChaseGroup(NamedTuple):
    """The hunters of a chase, with its day and that day's ruling on Reduction."""

    hunters: Sequence[Hunter]
    day: int
    reduction: str

    def help_for(self, leader: int, skill: str) -> int:
        return sum(other.ranks[skill] for other in self.hunters if other.id != leader)


class SkillRoll(NamedTuple):
    hunter: Hunter
    pool: Pool
    helpers: int  # the others' ranks
    void: str | None
    bonuses: Bonuses

    def reaches(self, tn: int) -> Fraction:
        return chance(self.pool, tn - self.helpers)

    def rolled(self, rng: Random, typed: TypedRoll) -> Roll:
        roll = roll_pool(self.pool, rng, typed, self.helpers, self.bonuses)
        return replace(roll, hunter=self.hunter.id, void=bool(self.void))


class Tactic(NamedTuple):
    """How the GM asks for a strike. With no weapon, the best that the leader carries is used."""

    weapon: str | None = None
    thrown: bool = False
    mounted: bool = False
    arrow: str | None = None
    raises: int = 0
    void: str | None = None
    bonus: str = ""
    damage_bonus: str = ""


class Attack(NamedTuple):
    skill_roll: SkillRoll
    quarry: Quarry
    weapon: Weapon
    tactic: Tactic
    tn: int
    bare_damage: Pool  # before bonuses and the Ten Dice Rule
    damage_bonuses: Bonuses
    damage: Pool | None
    needed: int

    @property
    def label(self) -> str:
        return f"{'thrown ' if self.tactic.thrown else ''}{self.weapon.name}"

    @property
    def hits(self) -> Fraction:
        return self.skill_roll.reaches(self.tn)

    @property
    def takes(self) -> Fraction:
        return self.hits * (chance(self.damage, self.needed) if self.damage else 1)

    def made(self, attack: Roll, animal: str) -> Strike:
        """Return the strike to save for this attack, once its roll is made."""
        return Strike(
            self.quarry.number,
            self.label,
            self.tn,
            attack,
            self.tactic.raises,
            str(self.damage or ""),
            self.needed,
            animal=animal,
            arrow=self.tactic.arrow or "",
            wounds=self.skill_roll.hunter.wounds,
            bare_damage=str(self.bare_damage) if self.damage else "",
            damage_bonuses=self.damage_bonuses,
        )


def _skill_roll(
    group: ChaseGroup, hunter: Hunter, skill: str, trait: str, void: str | None, bonus: str, weapon: str = ""
) -> SkillRoll:
    rank, dice = hunter.ranks[skill], hunter.ranks[trait]
    emphasis = rank > 0 and (skill in hunter.emphases or weapon in hunter.emphases)
    if void:
        void = choose("use of Void", void, {use: use for use in VOID_USES})
        if not hunter.void_left(group.day):
            raise Refusal(f"{hunter.name} has no Void point left today. Roll without one.")
        if void == "skill" and rank:
            raise Refusal(f"{hunter.name} already has {skill} {rank}. Spend the Void point on +1k1 instead.")
        rank, dice = (1, dice) if void == "skill" else (rank, dice + 1)
    bonuses = Bonuses(hunter.bonuses.get(skill, ""), normalize_bonus(bonus))
    pool = Pool(dice + rank, dice, 0, emphasis, not rank).with_bonuses(bonuses)
    return SkillRoll(hunter, pool, group.help_for(hunter.id, skill), void, bonuses)


def track_roll(group: ChaseGroup, hunter: Hunter, void: str | None, bonus: str) -> SkillRoll:
    return _skill_roll(group, hunter, "hunting", "perception", void, bonus)


def _bare_damage(hunter: Hunter, weapon: Weapon, tactic: Tactic) -> Pool:
    strength = hunter.ranks["strength"]
    if weapon.is_bow:
        rolled, kept = ARROWS[tactic.arrow or hunter.arrow]
        strength = min(strength, weapon.strength + (hunter.ranks["kyujutsu"] >= 7))
    else:
        rolled, kept = (tactic.thrown and weapon.thrown) or weapon.damage
    return Pool(rolled + strength + tactic.raises + (hunter.ranks[weapon.skill] == 10), kept)


def attack_tn(quarry: Quarry, weapon: Weapon, tactic: Tactic, wounds: int) -> int:
    """Return the TN to hit a quarry, with raises, wounds and any penalty for the wrong bow."""
    tn = quarry.falconry if weapon.is_falcon else quarry.attack
    if tn is None:
        raise Refusal(
            f"A falcon cannot take a {quarry.name}. Fly it at quarry 1 or 2, or use another weapon."
        )
    awkward = weapon.is_bow and tactic.mounted != (weapon.name == "dai-kyu")
    return tn + 10 * awkward + 5 * tactic.raises + wounds


def _check_handling(hunter: Hunter, weapon: Weapon, tactic: Tactic) -> None:
    if tactic.thrown and (weapon.is_bow or weapon.is_falcon):
        raise Refusal(f"A {weapon.name} is not thrown. Throw a spear or a knife.")
    if tactic.arrow and not weapon.is_bow:
        raise Refusal(f"A {weapon.name} takes no arrow. Leave the arrow out, or use a bow.")
    if weapon.name == "dai-kyu" and hunter.ranks["strength"] < 3:
        raise Refusal(
            f"A dai-kyu needs Strength 3, and {hunter.name} has {hunter.ranks['strength']}. Use a yumi."
        )


def build_attack(group: ChaseGroup, hunter: Hunter, quarry: Quarry, tactic: Tactic) -> Attack:
    """Return a hunter's attack on a quarry, or refuse a tactic that the rules do not allow."""
    weapon = weapon_named(tactic.weapon or hunter.weapon)
    _check_handling(hunter, weapon, tactic)
    if weapon.is_bow:
        tactic = tactic._replace(arrow=arrow_named(tactic.arrow or hunter.arrow))
    tn = attack_tn(quarry, weapon, tactic, hunter.wounds)
    trait = weapon.trait(tactic.thrown)
    skill_roll = _skill_roll(group, hunter, weapon.skill, trait, tactic.void, tactic.bonus, weapon.name)
    if tactic.raises and skill_roll.pool.unskilled:
        raise Refusal(
            f"{hunter.name} is unskilled in {weapon.skill}, and so cannot raise. Strike without raises."
        )
    check_range(tactic.raises, 0, hunter.ranks["void"], f"With Void {hunter.ranks['void']}, the raises")
    needed = quarry.damage_needed(group.reduction)
    bare = _bare_damage(hunter, weapon, tactic)
    bonuses = Bonuses(hunter.bonuses.get(DAMAGE, ""), normalize_bonus(tactic.damage_bonus))
    damage = bare.with_bonuses(bonuses) if needed else None
    return Attack(skill_roll, quarry, weapon, tactic, tn, bare, bonuses, damage, needed)
