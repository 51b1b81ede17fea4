"""Commands for the chase."""

import click

from rules.base.refusal import Refusal
from rules.chase import steps
from rules.chase.attack_rolls import Tactic
from rules.chase.dice import TypedRoll
from rules.chase.recalculation import RollCorrection
from rules.chase.starting import start_chase
from rules.corrections.chases import CHASES, ChaseCorrection, amend_chase, edit_chase
from rules.records.chase import Chase
from rules.state.history import find_by_id, require_not_struck
from saves.exports.event_post import Post
from tui.cli.base import Answer, CommandGroup, Reply, Session
from tui.cli.dated import add_lifecycle_commands, add_open_list_command
from tui.cli.options import EARLIER_DAY, SETTLE, arg, flag, many, number, opt, switch
from tui.cli.output import OUT
from tui.features.chase.replies import FORMAT, chase_json, chase_reply, next_step_report, post_reply
from tui.features.chase.wording import chase_details, chase_listing
from tui.features.dice.commands import TYPED

chase = CommandGroup("chase", "The chase: a roll-and-keep hunt within one day.", chase_reply)

_LEADER = (
    opt("--leader", "HUNTER", "Who rolls. By default, the best."),
    flag("--void", "Spend a Void point on +1k1."),
    flag("--void-skill", "Spend a Void point to treat rank 0 as rank 1."),
)

_BONUS = opt("--bonus", "1k0+2", "Dice, a flat bonus or both, for this roll. A flat one is added to --total.")
_DAMAGE = (
    opt("--damage-dice", "2,4,14", "Each damage die's final value."),
    opt("--damage-total", "N", "Only the total of the damage dice."),
)
_ANIMAL = opt("--animal", "NAME", "What the quarry is called, such as pheasant.")


def _void(void: bool, void_skill: bool) -> str | None:
    if void and void_skill:
        raise Refusal("One Void point goes to a roll. Choose --void or --void-skill.")
    if void:
        return "dice"
    return "skill" if void_skill else None


@chase.subcommand(
    "chase start Akane Daigo --region Elderwood",
    arg("hunters", nargs=-1, required=True),
    opt("--region", "REGION", "The region whose populations a kill comes out of."),
    opt("--event", "EVENT", "The event that it is part of."),
    EARLIER_DAY,
)
def start(
    session: Session, hunters: tuple[str, ...], region: str | None, event: str | None, on: str | None
) -> Answer:
    """Begin a chase of one to three hunters."""
    return session.ledger.do(start_chase, hunters, region, event, on)


@chase.subcommand("chase track 1 --total 27", number("chase"), *_LEADER, _BONUS, *TYPED)
def track(
    session: Session,
    chase: int,
    leader: str | None,
    void: bool,
    void_skill: bool,
    bonus: str | None,
    typed: TypedRoll,
) -> Answer:
    """Roll Hunting/Perception, and see the quarries on offer."""
    return session.ledger.do(steps.track, chase, typed, leader, _void(void, void_skill), bonus or "")


@chase.subcommand(
    "chase strike 1 4 --weapon yari",
    number("chase"),
    arg("quarry", required=False),
    opt("--weapon", "WEAPON", "A bow, spear or knife by name, or falcon. By default, the best they carry."),
    flag("--thrown", "Throw the spear or knife."),
    flag("--mounted", "Shoot from the saddle."),
    opt("--arrow", "ARROW", "By default, the leader's usual one."),
    opt("--raises", "N", "Each is +5 TN and +1k0 damage.", default=0),
    *_LEADER,
    _BONUS,
    *TYPED,
    opt("--damage-bonus", "1k0+2", "Dice, a flat bonus or both, for the damage roll."),
    *_DAMAGE,
    _ANIMAL,
    flag("--pause", "Leave the damage for “chase damage”."),
)
def strike(
    session: Session,
    chase: int,
    quarry: str | None,
    leader: str | None,
    void: bool,
    void_skill: bool,
    tactic: Tactic,
    typed: TypedRoll,
    damage_dice: str | None,
    damage_total: int | None,
    animal: str | None,
    pause: bool,
) -> Answer:
    """Make the one strike, and roll its damage. With no QUARRY, it is the best that they can take."""
    tactic = tactic._replace(void=_void(void, void_skill))
    typed_damage = TypedRoll(damage_dice, damage_total)
    damage = None if pause and not typed_damage.given else typed_damage
    return session.ledger.do(steps.strike, chase, quarry, tactic, typed, leader, damage, animal or "")


@chase.subcommand(
    "chase damage 1 --total 18",
    number("chase"),
    _BONUS,
    *TYPED,
    flag("--void", "Always refused, since Void points cannot be spent on damage."),
)
def damage(session: Session, chase: int, void: bool, bonus: str | None, typed: TypedRoll) -> Answer:
    """Roll the damage of a hit that was made with --pause."""
    return session.ledger.do(steps.deal_damage, chase, typed, void, bonus)


@chase.subcommand("chase glory 1 3", number("chase"), arg("points"))
def glory(session: Session, chase: int, points: str) -> Answer:
    """Award glory points for a solo kill, or 0 for none. This replaces any earlier or automatic award."""
    return session.ledger.do(steps.award_glory, chase, points)


@chase.subcommand("chase abandon 1", number("chase"))
def abandon(session: Session, chase: int) -> Answer:
    """Give a chase up."""
    return session.ledger.do(steps.abandon_chase, chase)


@chase.subcommand(
    "chase amend 1 attack --total 19",
    number("chase"),
    arg("roll", required=False),
    *TYPED,
    opt("--leader", "HUNTER", "Who really rolled."),
    switch("void", "Whether a Void point was spent on +1k1."),
    flag("--void-skill", "A Void point was spent to treat rank 0 as rank 1."),
    opt("--bonus", "1k0+2", "The bonus for this roll alone, or 0."),
    opt("--quarry", "QUARRY", "What the attack was at."),
    opt("--weapon", "WEAPON", "What the attack was with."),
    switch("thrown", "Whether the weapon was thrown."),
    switch("mounted", "Whether the shot was from the saddle."),
    opt("--arrow", "ARROW", "The arrow that was shot."),
    opt("--raises", "N", "The raises on the attack."),
    *_DAMAGE,
    SETTLE,
)
def amend(
    session: Session,
    chase: int,
    roll: str | None,
    fix: RollCorrection,
    void: bool | None,
    void_skill: bool,
    damage_dice: str | None,
    damage_total: int | None,
    settle: str | None,
) -> Answer:
    """Correct a ROLL (track, attack or damage): its dice, or how it was made. Nothing is rerolled."""
    use = _void(bool(void), void_skill) or ("" if void is False else None)
    fix = fix._replace(void=use, damage=TypedRoll(damage_dice, damage_total))
    return session.ledger.do(amend_chase, chase, roll, fix, settle)


@chase.subcommand(
    "chase edit 1 --event Court",
    number("chase"),
    many("--hunter hunters", "HUNTER", "Who was really in it."),
    opt("--region", "REGION", "Where it really was. Its kill moves with it."),
    opt("--event", "EVENT", "Move it into an event of its day."),
    flag("--no-event", "Move it out of its event."),
    _ANIMAL,
    SETTLE,
)
def edit(session: Session, chase: int, fix: ChaseCorrection, no_event: bool, settle: str | None) -> Answer:
    """Correct who was in a chase, its region, its event or its animal."""
    if fix.event and no_event:
        raise click.UsageError("Give --event or --no-event, not both.")
    return session.ledger.do(edit_chase, chase, fix._replace(event="") if no_event else fix, settle)


@chase.subcommand("chase post 1 --format bbcode", number("chase"), FORMAT, *OUT)
def post(session: Session, chase: int, form: str | None, out: str | None, force: bool) -> Reply:
    """Print what one group's players should read, with its rolls so far."""
    world = session.world()
    found = require_not_struck(world, Chase, chase)
    return post_reply(Post(world, form or "md", rolls=True).of_chase(found), out, force)


add_lifecycle_commands(chase, CHASES)
add_open_list_command(chase, Chase, chase_listing, chase_json)


@chase.subcommand("chase show 1", number("chase"))
def show(session: Session, chase: int) -> Reply:
    """Show a chase's dice, and the odds of its next step."""
    world = session.world()
    found = find_by_id(world, Chase, chase)
    lines, data = next_step_report(session, found)
    return Reply(chase_json(world, found) | data, [*chase_details(world, found), "", *lines])
