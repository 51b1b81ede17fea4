"""The replies of the chase commands: a chase as JSON, its next step, and a post."""

from rules.chase.best_choices import Offer, best_track_roll, offers
from rules.chase.bonuses import total_bonus
from rules.chase.quarries import animal_of
from rules.records.chase import Chase, Event, Hunter, Roll, Step
from rules.records.world import Region
from rules.state.campaign import World
from rules.state.earlier import world_on
from saves.exports.chat import in_one_text
from saves.exports.event_post import STYLES
from saves.store.ledger import Done
from tui.cli.base import Reply, Session, reply
from tui.cli.json_output import Json, fields_of, names_of
from tui.cli.output import format_option, print_or_write
from tui.features.chase.wording import offer_lines, track_lines
from tui.features.dice.wording import roll_json
from tui.text.lines import Line

FORMAT = format_option(
    STYLES, "Markdown for a chat, in parts of at most 2,000 characters; BBCode; or plain text."
)
_NEXT = {
    Step.TRACK: "track {}",
    Step.STRIKE: "strike {} [QUARRY] [--weapon W]",
    Step.DAMAGE: "damage {}",
    Step.GLORY: "glory {} POINTS",
}


def _roll_json(roll: Roll) -> Json:
    return roll_json(roll) | {"help": roll.bonus, "bonus": str(total_bonus(roll.bonuses)), "void": roll.void}


def chase_json(world: World, chase: Chase) -> Json:
    """Return a chase as JSON, with the keys of its last skill roll at the top level."""
    data: Json = {}
    strike = chase.strike
    if last := strike.attack if strike else chase.track:
        data |= _roll_json(last) | {"leader": world.require(Hunter, last.hunter).name}
    if strike:
        data |= fields_of(strike, "quarry weapon tn hit")
        data |= {"animal": animal_of(strike), "damage": strike.damage and _roll_json(strike.damage)}
    data |= fields_of(chase, "id day step quarries taken retired")
    data |= names_of(world, chase, hunters=Hunter, region=Region, event=Event)
    return data | {"glory": chase.taken and chase.solo, "glory_points": chase.glory}


def _offer_json(offer: Offer, first: Hunter) -> Json:
    """Return a quarry's odds. If they cannot take it, the chance is 0 and the first hunter is named."""
    best, void = offer.best, offer.with_void
    return {
        "quarry": offer.quarry.number,
        "chance": float(best.takes) if best else 0.0,
        "leader": best.skill_roll.hunter.name if best else first.name,
        "weapon": best.label if best else first.weapon,
        "with_void": float(void.takes) if void else None,
    }


def next_step_report(session: Session, now: Chase) -> tuple[list[Line], Json]:
    """Return the odds of the next step and the command that takes it, as lines and as JSON."""
    if now.retired:
        return [], {}
    campaign = session.ledger.campaign
    hint: list[Line] = [f"Next: chase {_NEXT[now.step].format(now.id)}"] if now.step in _NEXT else []
    if now.step is Step.TRACK:
        return [*track_lines(world_on(campaign, now.day), now, best_track_roll(campaign, now)), *hint], {}
    if now.step is not Step.STRIKE:
        return hint, {}
    found = offers(campaign, now)
    data = [_offer_json(offer, campaign.require(Hunter, now.hunters[0])) for offer in found]
    return ["Chance to take each:", *offer_lines(found), *hint], {"offers": data}


def chase_reply(session: Session, done: Done[Chase]) -> Reply:
    lines, data = next_step_report(session, done.value)
    return reply(done, lines, **chase_json(session.ledger.campaign, done.value), **data)


def post_reply(parts: list[str], out: str | None, force: bool) -> Reply:
    text = in_one_text(parts)
    return print_or_write(text, {"text": text, "parts": parts}, out, force, public=True)
