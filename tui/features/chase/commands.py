"""Commands for the chase."""

from functools import partial

import click

from rules.base.refusal import Refusal
from rules.chase import steps
from rules.chase.attempts import Tactic, offers, tracking
from rules.chase.dice import TypedRoll
from rules.play.amend_chase import amend_chase, move_chase, retire_chase
from rules.records.chase import Chase, Hunter, Step
from rules.records.world import Region
from rules.state.campaign import Campaign
from rules.state.history import FOREVER, recall
from rules.state.turn import world_on
from saves.store.ledger import Done
from tui.cli.base import SETTLE, Json, Reply, Session, arg, command, fields_of, flag, number, opt, reply
from tui.features.chase.wording import chase_details, chase_listing, offer_lines, track_lines
from tui.features.dice.commands import TYPED
from tui.features.dice.wording import roll_json
from tui.text.lines import Line


def chase_json(campaign: Campaign, chase: Chase) -> Json:
    """The keys of its last skill roll stand at the top."""
    strike = chase.strike
    last = strike.attack if strike else chase.track
    return (
        (roll_json(last) | {"leader": campaign.the(Hunter, last.hunter).name} if last else {})
        | (
            fields_of(strike, "quarry weapon tn hit") | {"damage": strike.damage and roll_json(strike.damage)}
            if strike
            else {}
        )
        | fields_of(chase, "id day step quarries taken retired")
        | {
            "hunters": [campaign.the(Hunter, each).name for each in chase.hunters],
            "region": campaign.the(Region, chase.region).name if chase.region else None,
            "glory": chase.taken and chase.solo,
            "glory_points": chase.glory,
        }
    )


chase = click.Group("chase", help="The chase: a roll-and-keep hunt within one day.")

_LEADER = (
    opt("--leader", "HUNTER", "Who rolls. By default, the best."),
    flag("--void", "Spend a Void point on +1k1."),
    flag("--void-skill", "Spend one to treat rank 0 as rank 1."),
)

_NEXT = {
    Step.TRACK: "track {}",
    Step.STRIKE: "strike {} QUARRY --weapon W",
    Step.DAMAGE: "damage {}",
    Step.GLORY: "glory {} POINTS",
}


def _ahead(session: Session, now: Chase) -> tuple[list[Line], Json]:
    """The odds of the next step, and the command that takes it."""
    if now.retired:
        return [], {}
    campaign = session.ledger.campaign
    hint: list[Line] = [f"Next: chase {_NEXT[now.step].format(now.id)}"] if now.step in _NEXT else []
    if now.step is Step.TRACK:
        return [
            *track_lines(world_on(campaign, session.ledger.past, now.day), now, tracking(campaign, now)),
            *hint,
        ], {}
    if now.step is not Step.STRIKE:
        return hint, {}
    found = offers(campaign, now)
    data = [
        {
            "quarry": quarry.number,
            "chance": float(best.takes),
            "leader": best.skill_roll.hunter.name,
            "weapon": best.label,
        }
        | {"with_void": float(void.takes) if void else None}
        for quarry, best, void in found
    ]
    return ["Chance to take each:", *offer_lines(found), *hint], {"offers": data}


def _played(session: Session, done: Done[Chase]) -> Reply:
    lines, data = _ahead(session, done.value)
    return reply(done, lines, **chase_json(session.ledger.campaign, done.value), **data)


def _void(void: bool, void_skill: bool) -> str | None:
    if void and void_skill:
        raise Refusal("One Void point goes to a roll. Choose --void or --void-skill.")
    return "dice" if void else "skill" if void_skill else None


@command(
    "chase start Akane Daigo --region Elderwood",
    arg("hunters", nargs=-1, required=True),
    opt("--region", "REGION", "Whose game it draws on."),
    opt("--event", "EVENT", "The event that it is part of."),
    opt("--on", "DAY", "An earlier day."),
    under=chase,
)
def start(
    session: Session, hunters: tuple[str, ...], region: str | None, event: str | None, on: str | None
) -> Reply:
    """Begin a chase of one to three hunters."""
    return _played(session, session.ledger.do(steps.start_chase, hunters, region, event, on))


@command("chase track 1 --total 27", number("chase"), *_LEADER, *TYPED, under=chase)
def track(
    session: Session,
    chase: int,
    leader: str | None,
    void: bool,
    void_skill: bool,
    dice: str | None,
    total: int | None,
) -> Reply:
    """Roll Hunting/Perception, and see the quarries on offer."""
    return _played(
        session,
        session.ledger.do(steps.track, chase, TypedRoll(dice, total), leader, _void(void, void_skill)),
    )


@command(
    "chase strike 1 4 --weapon yari",
    number("chase"),
    arg("quarry"),
    opt("--weapon", "WEAPON", "A bow, spear or knife by name, or falcon. By default, the usual one."),
    flag("--thrown", "Throw the spear or knife."),
    flag("--mounted", "Shoot from the saddle."),
    opt("--arrow", "ARROW", "By default, the leader's usual one."),
    opt("--raises", "N", "Each is +5 TN and +1k0 damage.", default=0),
    *_LEADER,
    *TYPED,
    opt("--damage-dice", "2,4,14", "Each damage die's final value."),
    opt("--damage-total", "N", "Only the total of the damage."),
    flag("--pause", "Leave the damage for “chase damage”."),
    under=chase,
)
def strike(
    session: Session,
    chase: int,
    quarry: str,
    weapon: str | None,
    thrown: bool,
    mounted: bool,
    arrow: str | None,
    raises: int,
    leader: str | None,
    void: bool,
    void_skill: bool,
    dice: str | None,
    total: int | None,
    damage_dice: str | None,
    damage_total: int | None,
    pause: bool,
) -> Reply:
    """Make the one strike, and roll its damage."""
    tactic = Tactic(weapon, thrown, mounted, arrow, raises, _void(void, void_skill))
    typed = TypedRoll(damage_dice, damage_total)
    damage = None if pause and not typed.given else typed
    done = session.ledger.do(steps.strike, chase, quarry, tactic, TypedRoll(dice, total), leader, damage)
    return _played(session, done)


@command(
    "chase damage 1 --total 18",
    number("chase"),
    *TYPED,
    flag("--void", "Refused: Void never helps damage."),
    under=chase,
)
def damage(session: Session, chase: int, void: bool, dice: str | None, total: int | None) -> Reply:
    """Roll the damage of a hit that waits for it."""
    return _played(session, session.ledger.do(steps.deal_damage, chase, TypedRoll(dice, total), void))


@command("chase glory 1 3", number("chase"), arg("points"), under=chase)
def glory(session: Session, chase: int, points: str) -> Reply:
    """Award points of glory for a solo kill, or 0 for none."""
    return _played(session, session.ledger.do(steps.award_glory, chase, points))


@command("chase abandon 1", number("chase"), under=chase)
def abandon(session: Session, chase: int) -> Reply:
    """Give a chase up."""
    return _played(session, session.ledger.do(steps.abandon_chase, chase))


@command("chase amend 1 attack --total 19", number("chase"), arg("roll"), *TYPED, SETTLE, under=chase)
def amend(
    session: Session, chase: int, roll: str, settle: str | None, dice: str | None, total: int | None
) -> Reply:
    """Correct a mistyped ROLL: track, attack or damage. Nothing is rerolled."""
    return _played(session, session.ledger.do(amend_chase, chase, roll, TypedRoll(dice, total), settle))


@command(
    "chase edit 1 --region Thornmere",
    number("chase"),
    opt("--region", "REGION", "Where it really was.", required=True),
    under=chase,
)
def edit(session: Session, chase: int, region: str) -> Reply:
    """Correct where a chase was held. Its kill moves with it."""
    return _played(session, session.ledger.do(move_chase, chase, region))


@command("chase retire 1", number("chase"), under=chase)
def retire(session: Session, chase: int) -> Reply:
    """Strike out a chase that never happened. What it spent and took comes back."""
    return _played(session, session.ledger.do(retire_chase, chase))


@command("chase restore 1", number("chase"), under=chase)
def restore(session: Session, chase: int) -> Reply:
    """Bring back a chase that was struck out."""
    return _played(session, session.ledger.do(retire_chase, chase, False))


@command(
    "chase list", flag("--all everything", "With those that are over, but for the struck out."), under=chase
)
def list_chases(session: Session, everything: bool) -> Reply:
    """List the chases that are open."""
    campaign = session.world()
    found = sorted(
        session.ledger.past.during(Chase, 0, FOREVER) if everything else campaign.all(Chase),
        key=lambda c: c.id,
    )
    listing = chase_listing(campaign, found)._replace(
        empty="No chases yet." if everything else "No chase is open."
    )
    return Reply(list(map(partial(chase_json, campaign), found)), listing.lines())


@command("chase show 1", number("chase"), under=chase)
def show(session: Session, chase: int) -> Reply:
    """Show a chase's dice, and the odds of its next step."""
    campaign = session.world()
    found = recall(campaign, session.ledger.past, Chase, chase)
    lines, data = _ahead(session, found)
    return Reply(chase_json(campaign, found) | data, [*chase_details(campaign, found), "", *lines])
