"""Playing a chase. Each roll is an action of its own."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.base.record import named, ref, tag
from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.chase.accounts import put_chase
from rules.chase.attempts import SkillRoll, Tactic, striking, tracking
from rules.chase.dice import TypedRoll, parse_pool, roll_pool
from rules.chase.hunters import glory_text, read_glory
from rules.chase.outcome import (
    attack_text,
    damage_text,
    hunters_text,
    place_text,
    result_text,
    struck,
    track_text,
    tracked,
)
from rules.chase.quarries import QUARRIES, game, hunted_out, quarry_named
from rules.records.chase import Chase, Event, Hunter, Roll, Step, Strike
from rules.records.world import Party, Region
from rules.state.days import played_day
from rules.state.history import standing
from rules.state.seating import playing
from rules.state.turn import Turn
from rules.world.facts import at_stake
from rules.world.groups import go_to_party, together

LARGEST_GROUP = 3


def tell_chase(turn: Turn, chase: Chase, text: str, kind: str = "chase") -> None:
    about = [tag(Hunter, hunter) for hunter in chase.hunters]
    about += [tag(Party, party) for party in chase.party_ids]
    about += [tag(Region, chase.region)] if chase.region else []
    about += [tag(Event, chase.event)] if chase.event else []
    turn.say(kind, text, on=chase.day, about=tuple(about))


def _go_to_day(turn: Turn, group: Sequence[Hunter], on: str | None) -> None:
    """A chase is on its hunters' day. Hunters of no party go by the table's."""
    campaign = turn.campaign
    parties = [each.party for each in group if each.party and not campaign.the(Party, each.party).retired]
    if not parties:
        turn.move_to(played_day(turn.world_on(playing(campaign).day), turn.past, on, "A chase"))
    elif on and on.strip():
        go_to_party(turn, min(parties, key=campaign.party_day), on, "A chase")
    else:
        turn.move_to(together(campaign, parties, "share a chase").day)


def stakes(turn: Turn, chase: Chase) -> list[str]:
    world = turn.world_on(chase.day)
    creatures = filter(None, (game(world, quarry, chase.region) for quarry in QUARRIES.values()))
    return [text for each in creatures for text in at_stake(world, turn.past, each, chase.region, chase.day)]


def start_chase(
    turn: Turn,
    hunters: Sequence[str],
    region: str | None = None,
    event: str | None = None,
    on: str | None = None,
) -> Chase:
    campaign = turn.campaign
    if not 1 <= len(hunters) <= LARGEST_GROUP:
        raise Refusal(
            f"A chase takes one to three hunters, not {len(hunters)}. Split a larger group into two chases."
        )
    group = [campaign.named(Hunter, name) for name in hunters]
    ids = tuple(hunter.id for hunter in group)
    for hunter in group:
        if ids.count(hunter.id) > 1:
            raise Refusal(f"{hunter.name} is named twice. Name each hunter once.")
        for other in campaign.all(Chase):
            if other.afoot and hunter.id in other.hunters:
                turn.warn(f"{hunter.name} is also in chase {other.id}, which is unfinished.")
    _go_to_day(turn, group, on)
    meet = campaign.named(Event, event) if event else None
    if meet and meet.day != turn.today:
        raise Refusal(
            f"{meet.name} was held on day {meet.day}. Date the chase then (--on), or add a new event."
        )
    place = turn.world.named(Region, region).id if region else meet.region if meet else 0
    parties = tuple(turn.world.the(Hunter, hunter).party for hunter in ids)
    chase = Chase(campaign.next_id(Chase), turn.today, ids, place, meet.id if meet else 0, parties=parties)
    turn.put(chase)
    for text in stakes(turn, chase)[:3]:
        turn.warn(campaign.tell(f"A kill would put later play in doubt. {text}."))
    at = f" at {named(meet)}" if meet else ""
    tell_chase(turn, chase, f"{hunters_text(chase)} began a chase{place_text(chase)}{at}")
    return chase


def chase_at(turn: Turn, number: int, step: Step) -> Chase:
    chase = standing(turn.campaign, turn.past, Chase, number)
    if chase.step is not step:
        state = {
            Step.TRACK: "has not tracked yet. Track first",
            Step.STRIKE: "has tracked, and waits for its strike. Strike, or amend the roll",
            Step.DAMAGE: "has hit, and waits for damage. Roll that, or amend the roll",
        }.get(chase.step, "is over. Start another, or amend this one")
        raise Refusal(f"Chase {number} {state}.")
    turn.move_to(chase.day)
    return chase


def _make(turn: Turn, skill_roll: SkillRoll, typed: TypedRoll) -> Roll:
    roll = roll_pool(skill_roll.pool, turn.rng, typed, skill_roll.helpers)
    return replace(roll, hunter=skill_roll.hunter.id, void=bool(skill_roll.void))


def track(
    turn: Turn, chase: int, typed: TypedRoll, leader: str | None = None, void: str | None = None
) -> Chase:
    old = chase_at(turn, chase, Step.TRACK)
    skill_roll = tracking(turn.campaign, old, leader, void)
    roll = _make(turn, skill_roll, typed)
    new = put_chase(turn, tracked(turn.world, replace(old, wounds=skill_roll.hunter.wounds), roll), old)
    tell_chase(turn, new, track_text(new, roll))
    return new


def _with_damage(turn: Turn, strike: Strike, typed: TypedRoll) -> Strike:
    return replace(strike, damage=roll_pool(parse_pool(strike.damage_pool), turn.rng, typed))


def _land(turn: Turn, chase: Chase, strike: Strike, lines: list[str]) -> Chase:
    new = put_chase(turn, struck(turn, turn.world, chase, strike), chase)
    lines += [damage_text(strike), "" if new.afoot else result_text(new)]
    lines += ["A chance of glory"] if new.step is Step.GLORY else []
    tell_chase(turn, new, ". ".join(filter(None, lines)))
    return new


def strike(
    turn: Turn,
    chase: int,
    quarry: str,
    tactic: Tactic,
    typed: TypedRoll,
    leader: str | None = None,
    damage: TypedRoll | None = None,
) -> Chase:
    """With no `damage`, a hit waits for that roll."""
    old, prey = chase_at(turn, chase, Step.STRIKE), quarry_named(quarry)
    if hunted_out(turn.world, prey, old.region):
        raise Refusal(f"No {prey.name} is left there, so it leaves no tracks. Follow another quarry.")
    if prey.number not in old.quarries:
        offered = ", ".join(f"{number} ({QUARRIES[number].name})" for number in old.quarries)
        raise Refusal(f"The {prey.name} was not tracked. Follow one of: {offered}.")
    blow = striking(turn.campaign, old, prey, leader, tactic)
    attack = _make(turn, blow.skill_roll, typed)
    made = Strike(
        prey.number, blow.label, blow.tn, attack, tactic.raises, str(blow.damage or ""), blow.needed
    )
    if damage is not None and made.hit and blow.damage:
        made = _with_damage(turn, made, damage)
    return _land(turn, old, made, [attack_text(old, made)])


def deal_damage(turn: Turn, chase: int, typed: TypedRoll, void: bool = False) -> Chase:
    if void:
        raise Refusal("Void cannot be spent on damage. Spend it on tracking or on the attack.")
    old = chase_at(turn, chase, Step.DAMAGE)
    assert old.strike
    quarry = QUARRIES[old.strike.quarry].name
    who = f"{ref(Hunter, old.strike.attack.hunter)} wounded the {quarry}{place_text(old)}"
    return _land(turn, old, _with_damage(turn, old.strike, typed), [who])


def award_glory(turn: Turn, chase: int, points: str) -> Chase:
    """A second award replaces the first."""
    old = standing(turn.campaign, turn.past, Chase, chase)
    if not (old.taken and old.solo):
        raise Refusal(f"Chase {chase} was no solo kill. To give glory anyway, edit the hunter.")
    glory = read_glory(points)
    new = put_chase(turn, replace(old, glory=glory, step=Step.OVER), old)
    hunter = turn.campaign.the(Hunter, old.hunters[0])
    tell_chase(
        turn,
        new,
        f"{named(hunter)} won {plural(glory, 'point')} of glory: now {glory_text(hunter.glory)}",
    )
    return new


def abandon_chase(turn: Turn, chase: int) -> Chase:
    old = standing(turn.campaign, turn.past, Chase, chase)
    if not old.afoot:
        raise Refusal(f"Chase {chase} is over. To change it, amend it or undo.")
    tell_chase(turn, old, f"{hunters_text(old)} gave up the chase{place_text(old)}")
    return turn.put(replace(old, step=Step.OVER))
