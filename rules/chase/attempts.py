"""What a leader rolls to track and to strike, and who should lead. The same figures feed odds and dice."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple, TypeVar

from rules.base.refusal import Refusal, within
from rules.base.text import choose
from rules.chase.dice import Pool
from rules.chase.odds import chance
from rules.chase.quarries import QUARRIES, Quarry
from rules.chase.weapons import ARROWS, WEAPONS, Weapon, arrow_named, weapon_named
from rules.records.chase import Chase, Hunter
from rules.state.campaign import Campaign

VOID_USES = ("dice", "skill")  # +1k1, or rank 0 as rank 1


class SkillRoll(NamedTuple):
    """A skill roll."""

    hunter: Hunter
    pool: Pool
    helpers: int  # the others' ranks
    void: str | None

    def reaches(self, tn: int) -> Fraction:
        return chance(self.pool, tn - self.helpers)


class Tactic(NamedTuple):
    """How the GM asks for a strike. No weapon means the leader's usual one."""

    weapon: str | None = None
    thrown: bool = False
    mounted: bool = False
    arrow: str | None = None
    raises: int = 0
    void: str | None = None


class Blow(NamedTuple):
    skill_roll: SkillRoll
    weapon: Weapon
    label: str
    tn: int
    damage: Pool | None
    needed: int

    @property
    def hits(self) -> Fraction:
        return self.skill_roll.reaches(self.tn)

    @property
    def takes(self) -> Fraction:
        return self.hits * (chance(self.damage, self.needed) if self.damage else 1)


class Offer(NamedTuple):
    quarry: Quarry
    best: Blow
    with_void: Blow | None


A = TypeVar("A", SkillRoll, Blow)


def group(campaign: Campaign, chase: Chase) -> list[Hunter]:
    return [campaign.the(Hunter, hunter) for hunter in chase.hunters]


def _skill_roll(
    campaign: Campaign,
    chase: Chase,
    hunter: Hunter,
    skill: str,
    trait: str,
    void: str | None,
    weapon: str = "",
) -> SkillRoll:
    rank, dice = hunter.ranks[skill], hunter.ranks[trait]
    emphasis = rank > 0 and (skill in hunter.emphases or weapon in hunter.emphases)
    if void:
        void = choose("use of Void", void, {use: use for use in VOID_USES})
        if not hunter.void_left(chase.day):
            raise Refusal(f"{hunter.name} has no Void point left today. Roll without one.")
        if void == "skill" and rank:
            raise Refusal(f"{hunter.name} already has {skill} {rank}. Spend the Void point on +1k1 instead.")
        rank, dice = (1, dice) if void == "skill" else (rank, dice + 1)
    helpers = sum(other.ranks[skill] for other in group(campaign, chase) if other.id != hunter.id)
    return SkillRoll(hunter, Pool(dice + rank, dice, 0, emphasis, not rank).capped(), helpers, void)


def _lead(
    campaign: Campaign,
    chase: Chase,
    leader: str | None,
    attempt: Callable[[Hunter], A],
    worth: Callable[[A], Fraction],
) -> A:
    """The named leader's attempt, or the best of those who can make it."""
    hunters = group(campaign, chase)
    if leader:
        chosen = campaign.named(Hunter, leader)
        if chosen.id not in chase.hunters:
            names = ", ".join(hunter.name for hunter in hunters)
            raise Refusal(f"{chosen.name} is not in chase {chase.id}. Choose a leader from: {names}.")
        return attempt(chosen)
    attempts, refusals = [], []
    for hunter in hunters:
        try:
            attempts.append(attempt(hunter))
        except Refusal as refusal:
            refusals.append(refusal)
    if not attempts:
        raise refusals[0]
    return max(attempts, key=worth) if len(attempts) > 1 else attempts[0]


def track_odds(skill_roll: SkillRoll) -> dict[int, Fraction]:
    return {n: skill_roll.reaches(quarry.track + skill_roll.hunter.wounds) for n, quarry in QUARRIES.items()}


def tracking(
    campaign: Campaign, chase: Chase, leader: str | None = None, void: str | None = None
) -> SkillRoll:
    """The best tracker is the one who opens the most quarries on average."""
    return _lead(
        campaign,
        chase,
        leader,
        lambda hunter: _skill_roll(campaign, chase, hunter, "hunting", "perception", void),
        lambda skill_roll: sum(track_odds(skill_roll).values(), Fraction(0)),
    )


def _damage(hunter: Hunter, weapon: Weapon, tactic: Tactic, raises: int) -> Pool:
    strength = hunter.ranks["strength"]
    if weapon.is_bow:
        rolled, kept = ARROWS[arrow_named(tactic.arrow or hunter.arrow)]
        strength = min(strength, weapon.strength + (hunter.ranks["kyujutsu"] >= 7))
    else:
        rolled, kept = (tactic.thrown and weapon.thrown) or weapon.damage
    return Pool(rolled + strength + raises, kept).capped()


def _attack_tn(hunter: Hunter, quarry: Quarry, weapon: Weapon, tactic: Tactic) -> int:
    if tactic.thrown and (weapon.is_bow or weapon.is_falcon):
        raise Refusal(f"A {weapon.name} is not thrown. Throw a spear or a knife.")
    if tactic.arrow and not weapon.is_bow:
        raise Refusal(f"A {weapon.name} takes no arrow. Leave the arrow out, or use a bow.")
    if weapon.name == "dai-kyu" and hunter.ranks["strength"] < 3:
        raise Refusal(
            f"A dai-kyu needs Strength 3, and {hunter.name} has {hunter.ranks['strength']}. Use a yumi."
        )
    tn = quarry.falconry if weapon.is_falcon else quarry.attack
    if tn is None:
        raise Refusal(
            f"A falcon cannot take a {quarry.name}. Fly it at quarry 1 or 2, or use another weapon."
        )
    awkward = weapon.is_bow and tactic.mounted != (weapon.name == "dai-kyu")
    return tn + 10 * awkward + 5 * tactic.raises + hunter.wounds


def _blow(campaign: Campaign, chase: Chase, hunter: Hunter, quarry: Quarry, tactic: Tactic) -> Blow:
    weapon = weapon_named(tactic.weapon or hunter.weapon)
    quick = weapon.is_bow or (tactic.thrown and weapon.skill == "knives")
    trait = "awareness" if weapon.is_falcon else "reflexes" if quick else "agility"
    tn = _attack_tn(hunter, quarry, weapon, tactic)
    skill_roll = _skill_roll(campaign, chase, hunter, weapon.skill, trait, tactic.void, weapon.name)
    if tactic.raises and skill_roll.pool.unskilled:
        raise Refusal(
            f"{hunter.name} is unskilled in {weapon.skill}, and so cannot raise. Strike without raises."
        )
    within(tactic.raises, 0, hunter.ranks["void"], f"With Void {hunter.ranks['void']}, the raises")
    needed = quarry.damage_needed(campaign.rulings.reduction)
    damage = _damage(hunter, weapon, tactic, tactic.raises + (hunter.ranks[weapon.skill] == 10))
    label = f"{'thrown ' if tactic.thrown else ''}{weapon.name}"
    return Blow(skill_roll, weapon, label, tn, damage if needed else None, needed)


def striking(campaign: Campaign, chase: Chase, quarry: Quarry, leader: str | None, tactic: Tactic) -> Blow:
    return _lead(
        campaign,
        chase,
        leader,
        lambda hunter: _blow(campaign, chase, hunter, quarry, tactic),
        lambda blow: blow.takes,
    )


def _blows(campaign: Campaign, chase: Chase, quarry: Quarry, void: str | None) -> Iterator[Blow]:
    """Every strike on foot without raises. Usual weapons come first, and so win ties."""
    for name in (None, *WEAPONS):
        for hunter in group(campaign, chase):
            for thrown in (False, True):
                try:
                    yield _blow(campaign, chase, hunter, quarry, Tactic(name, thrown, void=void))
                except Refusal:
                    continue


def offers(campaign: Campaign, chase: Chase) -> list[Offer]:
    """Each quarry that was tracked, with its chance of being taken."""

    def best(blows: list[Blow]) -> Blow | None:
        return max(blows, key=lambda blow: blow.takes, default=None)

    found = []
    for quarry in (QUARRIES[number] for number in chase.quarries):
        plain = list(_blows(campaign, chase, quarry, None))
        spent = [blow for use in VOID_USES for blow in _blows(campaign, chase, quarry, use)]
        found.append(Offer(quarry, best(plain) or plain[0], best(spent)))
    return found
