"""Commands for the chase."""

from functools import partial
from random import Random

import click

from rules.base import limits
from rules.base.refusal import Refusal, within
from rules.chase import hunters, standings
from rules.chase import steps as play
from rules.chase.attempts import Tactic, offers, tracking
from rules.chase.dice import TypedRoll, parse_pool, roll_pool
from rules.chase.hunters import HunterRequest
from rules.chase.odds import chance
from rules.chase.standings import EventRequest
from rules.play.amend_chase import amend_chase
from rules.records.chase import Chase, Event, Hunter, Step
from rules.state.history import latest, recall
from saves.exports.documents import standings_grid, standings_text
from saves.store.ledger import Done
from tui.cli import shapes
from tui.cli.base import RENAME, SETTLE, Reply, Session, Texts, arg, command, flag, many, number, opt, reply
from tui.cli.common import named_group
from tui.wording import chase as words
from tui.wording.lines import Line

hunter = named_group(
    Hunter,
    "Those who go on chases.",
    "Akane",
    words.hunters,
    lambda c: lambda h: shapes.hunter(c, h) | {"trophies": words.trophies(c, h)},
)
event = named_group(
    Event,
    "Many chases on one day, with standings.",
    "Court",
    words.events,
    lambda c: lambda e: {"name": e.name, "day": e.day, "retired": e.retired},
)
chase = click.Group("chase", help="The chase: a roll-and-keep hunt within one day.")

_POOL = (arg("pool"), flag("--emphasis", "Reroll 1s, once."), flag("--unskilled", "10s do not explode."))
_TYPED = (
    opt("--dice", "2,4,14", "Each die's final value."),
    opt("--total", "N", "Only the total of the player's own dice."),
)
_LEADER = (
    opt("--leader", "HUNTER", "Who rolls. By default, the best."),
    flag("--void", "Spend a Void point on +1k1."),
    flag("--void-skill", "Spend one to treat rank 0 as rank 1."),
)
_HUNTER = (
    many("--set ranks", "KEY=N", "A trait or a skill, as in hunting=3."),
    many("--emphasis emphases", "NAME", "A skill or a weapon."),
    opt("--weapon", "WEAPON", "The usual one."),
    opt("--arrow", "ARROW", "The usual one."),
    opt("--party", "PARTY", "Whose recaps hold this hunter's chases."),
    opt("--wounds", "N", "The penalty added to every TN."),
    opt("--glory", "GLORY", "A rank such as 1.2, or points such as 12."),
)
_NEXT = {
    Step.TRACK: "track {}",
    Step.STRIKE: "strike {} QUARRY --weapon W",
    Step.DAMAGE: "damage {}",
    Step.GLORY: "glory {} POINTS",
}


@command("roll 5k3", *_POOL, *_TYPED, flag("--record", "Write it in the campaign's journal."))
def roll(
    session: Session,
    pool: str,
    emphasis: bool,
    unskilled: bool,
    dice: str | None,
    total: int | None,
    record: bool,
) -> Reply:
    """Roll and keep. Kept dice stand in brackets."""
    wanted = parse_pool(pool, emphasis, unskilled)
    typed = TypedRoll(dice, total)
    made = (
        session.ledger.do(play.record_roll, wanted, typed).value
        if record
        else roll_pool(wanted, Random(), typed)
    )
    return Reply(shapes.roll(made), words.roll_lines(made))


@command("odds 5k3 --tn 20", *_POOL, opt("--tn", "N", "The number to meet.", required=True))
def odds(session: Session, pool: str, emphasis: bool, unskilled: bool, tn: int) -> Reply:
    """Give the exact chance that a pool reaches a TN."""
    dice = parse_pool(pool, emphasis, unskilled)
    return Reply(
        {"pool": str(dice), "chance": float(chance(dice, within(tn, 0, limits.TN, "The TN")))},
        [words.chance_text(dice, tn)],
    )


@command("hunter add Kenji --set perception=3 --set hunting=2", arg("name"), *_HUNTER, under=hunter)
def add_hunter(
    session: Session,
    name: str,
    ranks: Texts,
    emphases: Texts,
    weapon: str | None,
    arrow: str | None,
    party: str | None,
    wounds: int | None,
    glory: str | None,
) -> Reply:
    """Add a hunter. Traits start at 2, and skills at 0."""
    request = HunterRequest(
        name=name,
        ranks=ranks,
        emphases=emphases,
        weapon=weapon,
        arrow=arrow,
        party=party,
        wounds=wounds,
        glory=glory,
    )
    done = session.ledger.do(hunters.add_hunter, request)
    return reply(done, **shapes.hunter(session.ledger.campaign, done.value))


@command(
    "hunter edit Akane --wounds 5",
    arg("hunter"),
    RENAME,
    *_HUNTER,
    opt("--void-left", "N", "Void points left today."),
    under=hunter,
)
def edit_hunter(
    session: Session,
    hunter: str,
    name: str | None,
    ranks: Texts,
    emphases: Texts,
    weapon: str | None,
    arrow: str | None,
    party: str | None,
    wounds: int | None,
    glory: str | None,
    void_left: int | None,
) -> Reply:
    """Change or rename a hunter."""
    request = HunterRequest(
        name=name,
        ranks=ranks,
        emphases=emphases,
        weapon=weapon,
        arrow=arrow,
        party=party,
        wounds=wounds,
        glory=glory,
        void_left=void_left,
    )
    done = session.ledger.do(hunters.edit_hunter, hunter, request)
    return reply(done, **shapes.hunter(session.ledger.campaign, done.value))


def _ahead(session: Session, now: Chase) -> tuple[list[Line], shapes.Json]:
    """The odds of the next step, and the command that takes it."""
    campaign = session.ledger.campaign
    hint: list[Line] = [f"Next: chase {_NEXT[now.step].format(now.id)}"] if now.step in _NEXT else []
    if now.step is Step.TRACK:
        return [*words.track_lines(campaign, now, tracking(campaign, now)), *hint], {}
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
    return ["Chance to take each:", *words.offer_lines(found), *hint], {"offers": data}


def _played(session: Session, done: Done[Chase]) -> Reply:
    lines, data = _ahead(session, done.value)
    return reply(done, lines, **shapes.chase(session.ledger.campaign, done.value), **data)


def _void(void: bool, void_skill: bool) -> str | None:
    if void and void_skill:
        raise Refusal("One Void point goes to a roll. Choose --void or --void-skill.")
    return "dice" if void else "skill" if void_skill else None


@command(
    "chase start Akane Daigo --region Elderwood",
    arg("hunters", nargs=-1, required=True),
    opt("--region", "REGION", "Whose game it draws on."),
    opt("--event", "EVENT", "The event that it is part of."),
    under=chase,
)
def start(session: Session, hunters: tuple[str, ...], region: str | None, event: str | None) -> Reply:
    """Begin a chase of one to three hunters."""
    return _played(session, session.ledger.do(play.start_chase, hunters, region, event))


@command("chase track 1 --total 27", number("chase"), *_LEADER, *_TYPED, under=chase)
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
        session, session.ledger.do(play.track, chase, TypedRoll(dice, total), leader, _void(void, void_skill))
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
    *_TYPED,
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
    done = session.ledger.do(play.strike, chase, quarry, tactic, TypedRoll(dice, total), leader, damage)
    return _played(session, done)


@command(
    "chase damage 1 --total 18",
    number("chase"),
    *_TYPED,
    flag("--void", "Refused: Void never helps damage."),
    under=chase,
)
def damage(session: Session, chase: int, void: bool, dice: str | None, total: int | None) -> Reply:
    """Roll the damage of a hit that waits for it."""
    return _played(session, session.ledger.do(play.deal_damage, chase, TypedRoll(dice, total), void))


@command("chase glory 1 3", number("chase"), arg("points"), under=chase)
def glory(session: Session, chase: int, points: str) -> Reply:
    """Award points of glory for a solo kill, or 0 for none."""
    return _played(session, session.ledger.do(play.award_glory, chase, points))


@command("chase abandon 1", number("chase"), under=chase)
def abandon(session: Session, chase: int) -> Reply:
    """Give a chase up."""
    return _played(session, session.ledger.do(play.abandon_chase, chase))


@command("chase amend 1 attack --total 19", number("chase"), arg("roll"), *_TYPED, SETTLE, under=chase)
def amend(
    session: Session, chase: int, roll: str, settle: str | None, dice: str | None, total: int | None
) -> Reply:
    """Correct a mistyped ROLL: track, attack or damage. Nothing is rerolled."""
    return _played(session, session.ledger.do(amend_chase, chase, roll, TypedRoll(dice, total), settle))


@command("chase list", flag("--all everything", "With those that are over."), under=chase)
def list_chases(session: Session, everything: bool) -> Reply:
    """List the chases that are open."""
    campaign = session.world()
    found = sorted(
        latest(session.ledger.past(), Chase) if everything else campaign.all(Chase), key=lambda c: c.id
    )
    listing = words.chases(campaign, found)._replace(
        empty="No chases yet." if everything else "No chase is open."
    )
    return Reply(list(map(partial(shapes.chase, campaign), found)), listing.lines())


@command("chase show 1", number("chase"), under=chase)
def show(session: Session, chase: int) -> Reply:
    """Show a chase's dice, and the odds of its next step."""
    campaign = session.world()
    found = recall(campaign, session.ledger.past, Chase, chase)
    lines, data = _ahead(session, found)
    return Reply(shapes.chase(campaign, found) | data, [*words.chase_lines(campaign, found), "", *lines])


_REGION = opt("--region", "REGION", "Where its chases are held.")


@command("event add Court --region Elderwood", arg("name"), _REGION, under=event)
def add_event(session: Session, name: str, region: str | None) -> Reply:
    """Open an event today."""
    return reply(session.ledger.do(standings.add_event, EventRequest(name=name, region=region)))


@command('event edit Court --name "Winter Court"', arg("event"), RENAME, _REGION, under=event)
def edit_event(session: Session, event: str, name: str | None, region: str | None) -> Reply:
    """Change or rename an event."""
    return reply(session.ledger.do(standings.edit_event, event, EventRequest(name=name, region=region)))


@command("event standings Court", arg("name"), under=event)
def show_standings(session: Session, name: str) -> Reply:
    """Print the standings as Markdown."""
    campaign, past = session.world(), session.ledger.past
    meet = campaign.named(Event, name, retired=True)
    return Reply(standings_grid(campaign, past, meet).objects(), [], raw=standings_text(campaign, past, meet))
