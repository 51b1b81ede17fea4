"""Who should lead a roll, with which weapon, and after which quarry."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from typing import NamedTuple, TypeVar

from rules.base.refusal import Refusal
from rules.chase.attack_rolls import (
    VOID_USES,
    Attack,
    ChaseGroup,
    SkillRoll,
    Tactic,
    build_attack,
    track_roll,
)
from rules.chase.quarries import QUARRIES, Quarry, hunted_out
from rules.chase.weapons import WEAPONS
from rules.records.chase import Chase, Hunter
from rules.state.campaign import Campaign, World
from rules.state.earlier import world_on

A = TypeVar("A", SkillRoll, Attack)


class Offer(NamedTuple):
    """A quarry that was tracked, and the best attacks on it."""

    quarry: Quarry
    best: Attack | None  # None where nothing that they carry can take it
    with_void: Attack | None
    borrowed: Attack | None  # a better one, with a weapon that a hunter who has none listed could take up


def hunters_of(campaign: Campaign, chase: Chase) -> list[Hunter]:
    """Return the hunters of a chase, with their sheets of its day."""
    world = world_on(campaign, chase.day)
    return [world.require(Hunter, hunter) for hunter in chase.hunters]


def group_of(campaign: Campaign, chase: Chase) -> ChaseGroup:
    """Return a chase's hunters with its day and that day's ruling on Reduction."""
    return ChaseGroup(hunters_of(campaign, chase), chase.day, world_on(campaign, chase.day).rulings.reduction)


def leaders(campaign: Campaign, chase: Chase, leader: str | None) -> list[Hunter]:
    """Return the hunters who may lead a roll: the one who is named, or else all of them."""
    hunters = hunters_of(campaign, chase)
    if not leader:
        return hunters
    chosen = campaign.named(Hunter, leader, retired=True)
    if chosen.id not in chase.hunters:
        names = ", ".join(hunter.name for hunter in hunters)
        raise Refusal(f"{chosen.name} is not in chase {chase.id}. Choose a leader from: {names}.")
    return [hunter for hunter in hunters if hunter.id == chosen.id]


def _best(attempts: Iterable[Callable[[], A]], worth: Callable[[A], Fraction]) -> A:
    """Return the best of the attempts that are not refused. The first wins a tie."""
    allowed, refusals = [], []
    for attempt in attempts:
        try:
            allowed.append(attempt())
        except Refusal as refusal:
            refusals.append(refusal)
    if not allowed:
        raise refusals[0]
    return max(allowed, key=worth) if len(allowed) > 1 else allowed[0]


def track_odds(skill_roll: SkillRoll) -> dict[int, Fraction]:
    """Return the chance of tracking each quarry, by its number."""
    return {n: skill_roll.reaches(quarry.track + skill_roll.hunter.wounds) for n, quarry in QUARRIES.items()}


def best_track_roll(
    campaign: Campaign, chase: Chase, leader: str | None = None, void: str | None = None, bonus: str = ""
) -> SkillRoll:
    """Return the tracking roll of the hunter who finds the most quarries on average."""
    group = group_of(campaign, chase)
    return _best(
        (partial(track_roll, group, hunter, void, bonus) for hunter in leaders(campaign, chase, leader)),
        lambda skill_roll: sum(track_odds(skill_roll).values(), Fraction(0)),
    )


def _best_of_tactics(group: ChaseGroup, quarry: Quarry, tactics: Iterable[tuple[Hunter, Tactic]]) -> Attack:
    attempts = (partial(build_attack, group, hunter, quarry, tactic) for hunter, tactic in tactics)
    return _best(attempts, lambda attack: attack.takes)


def best_attack(
    campaign: Campaign, chase: Chase, quarry: Quarry, leader: str | None, tactic: Tactic
) -> Attack:
    """Return the attack most likely to kill. Hunters use their own weapons, unless the GM names one."""
    tactics = [
        (hunter, tactic._replace(weapon=weapon))
        for hunter in leaders(campaign, chase, leader)
        for weapon in ([tactic.weapon] if tactic.weapon else hunter.carried or [hunter.weapon])
    ]
    return _best_of_tactics(group_of(campaign, chase), quarry, tactics)


def _own_tactics(group: ChaseGroup) -> list[tuple[Hunter, Tactic]]:
    """Return the ways that a strike chooses among by default: on foot, with each hunter's own weapons."""
    return [(each, Tactic(name)) for each in group.hunters for name in each.carried or [each.weapon]]


def _borrowed_tactics(group: ChaseGroup) -> list[tuple[Hunter, Tactic]]:
    unlisted = [hunter for hunter in group.hunters if not hunter.carried]
    return [
        (hunter, Tactic(name, thrown)) for name in WEAPONS for hunter in unlisted for thrown in (False, True)
    ]


def offers(campaign: Campaign, chase: Chase, bonus: str = "", damage_bonus: str = "") -> list[Offer]:
    """Return each quarry that was tracked, with its chance of being taken."""
    group = group_of(campaign, chase)

    def best(quarry: Quarry, plain: list[tuple[Hunter, Tactic]], *voids: str | None) -> Attack | None:
        tactics = (
            (hunter, tactic._replace(void=void, bonus=bonus, damage_bonus=damage_bonus))
            for void in voids
            for hunter, tactic in plain
        )
        try:
            return _best_of_tactics(group, quarry, tactics)
        except Refusal:
            return None

    found, own, others = [], _own_tactics(group), _borrowed_tactics(group)
    for quarry in (QUARRIES[number] for number in chase.quarries):
        usual, borrowed = best(quarry, own, None), best(quarry, others, None) if others else None
        if borrowed and usual and borrowed.takes <= usual.takes:
            borrowed = None
        found.append(Offer(quarry, usual, best(quarry, own, *VOID_USES), borrowed))
    return found


def usual_quarry(
    campaign: Campaign, world: World, chase: Chase, leader: str | None, tactic: Tactic
) -> Quarry:
    """Return the largest quarry that was tracked, is not hunted out, and can be taken with this tactic."""
    for quarry in (QUARRIES[number] for number in reversed(chase.quarries)):
        try:
            if (
                not hunted_out(world, quarry, chase.region)
                and best_attack(campaign, chase, quarry, leader, tactic).takes
            ):
                return quarry
        except Refusal:
            continue
    return QUARRIES[chase.quarries[0]]
