"""Commands for the search."""

import shlex
from typing import Any

import click

from rules.corrections import doubts
from rules.corrections.doubts import DoubtFilter
from rules.corrections.hunts import HUNTS, HuntCorrection, amend_hunt
from rules.play.forage import Foraged, drop_forage, forage, resume_forage
from rules.records.search import Hunt, Stage
from rules.records.travel import Journey
from rules.records.world import Creature, Party, Region
from rules.search import hunts, starting
from rules.search.due import interrupted_forages, is_due
from rules.search.outcome import TypedSave
from rules.search.outfit_request import OutfitRequest
from rules.search.plan import cautions
from rules.search.planner import daily_yield, improvements, rank_game, where_to_hunt
from rules.state.earlier import world_on
from rules.state.history import find_by_id
from saves.store.ledger import Done
from tui.cli.advances import advance_reply, last_kill_hints
from tui.cli.base import Answer, CommandGroup, Reply, Session, reply
from tui.cli.dated import add_lifecycle_commands, add_open_list_command
from tui.cli.json_output import fields_of
from tui.cli.options import SETTLE, Texts, arg, flag, many, number, opt, switch
from tui.features.creatures.wording import found_creature_lines
from tui.features.doubts.commands import doubts_reply
from tui.features.search.json_output import hunt_json, plan_json
from tui.features.search.wording import hunt_lines, hunt_listing, plan_lines, region_ranking, yield_ranking

_WHO = (arg("party"), arg("creature"), arg("region"))
_OUTFIT = (
    switch(
        "fact",
        "A member has a Fact about the creature. This and the next three default to what the party has.",
    ),
    switch("harpy", "A harpy scouts."),
    switch("local", "They have local knowledge of it."),
    switch("bait", "They carry fitting bait."),
    many("--modifier extras", "'N LABEL'", "Any other modifier, as in 1 or '-2 fog'."),
    opt("--size", "N", "How many go, if not all who are free. The rest stay where they are."),
    opt("--days", "N", "How long the search takes, instead of what the rules give."),
)
_ANYWAY = flag("--anyway", "Set out even if none are left to find, or if the party was busy on that day.")
_DICE = (
    opt("--dice", "3,4", "The Save's two dice."),
    opt("--total", "N", "The two dice added, before modifiers."),
    many("--modifier modifiers", "'N LABEL'", "For this Save alone, as in '+1 a good plan'."),
    opt("--find-die", "1-6", "The d6 after a pass."),
)
_ON = opt("--on", "DAY", "They set out on this earlier day.")
_TRAVEL = switch("travel", "They journey there first. It is the default once you move parties on the map.")
_SAVE = opt("--save", "N", "Which of the hunt's Saves, from 1.")
_NEXT = {
    Stage.FIND_DIE: "hunt save {} [--find-die N]",
    Stage.ENCOUNTER: "hunt save {} [--encounter-roll N]",
    Stage.FOUND: "hunt finish {} killed|captured|escaped|left",
    Stage.UNTOLD: "hunt explain {} TEXT, if you wish",
}


def _hunt_reply(session: Session, done: Done[Hunt]) -> Reply:
    now = done.value
    hint = [f"Next: {_NEXT[now.stage].format(now.id)}"] if now.stage in _NEXT and now.live else []
    if now.live and now.stage is Stage.SEARCHING and is_due(session.ledger.campaign, now):
        hint = [f"Next: hunt save {now.id}"]
    answer = reply(done, hint, **hunt_json(session.ledger.campaign, now))
    return answer._replace(lines=[f"Hunt {now.id}. {answer.data['text']}", *hint])


hunt = CommandGroup("hunt", "The search: a 2d6 hunt over days or months.", _hunt_reply)


@hunt.subcommand('hunt plan Wardens "Great Stag" Elderwood', *_WHO, *_OUTFIT, _ON, _TRAVEL)
def plan_hunt(session: Session, request: OutfitRequest, **fields: Any) -> Reply:
    """Show the due day, each modifier and the exact odds. It changes nothing."""
    world = session.world()
    done = session.ledger.preview(starting.plan_hunt, outfit=request.outfit(), **fields)
    data = plan_json(world, done.value) | {"warnings": done.warnings}
    return Reply(data, plan_lines(world, done.value), done.warnings)


@hunt.subcommand("hunt start Wardens boar Elderwood --bait", *_WHO, *_OUTFIT, _ANYWAY, _ON, _TRAVEL)
def start(session: Session, request: OutfitRequest, **fields: Any) -> Reply:
    """Send a party out. A Save whose day has passed is due at once."""
    done = session.ledger.do(starting.start_hunt, outfit=request.outfit(), **fields)
    answer = _hunt_reply(session, done)
    journey = session.ledger.past.index().get(Journey, done.value.journey) if done.value.journey else None
    return answer._replace(
        data=answer.data | {"travel_days": journey.days if journey else done.value.travel_days}
    )


@hunt.subcommand("hunt repeat Wardens", arg("party", required=False), _ANYWAY, _TRAVEL)
def repeat(session: Session, party: str | None, anyway: bool, travel: bool | None) -> Answer:
    """Send a party on its last hunt again."""
    return session.ledger.do(starting.repeat_hunt, party, anyway, travel)


@hunt.subcommand(
    "hunt save 1 --dice 3,4",
    number("hunt"),
    *_DICE,
    opt("--encounter-roll", "N", "The roll on the encounter table after a fumble."),
    flag("--anyway", "Use that roll even if its creature is dead or hunted out."),
    flag("--pause", "Make one roll, and leave the next for another “hunt save”."),
)
def save(
    session: Session,
    hunt: int,
    typed: TypedSave,
    find_die: str | None,
    encounter_roll: int | None,
    anyway: bool,
    pause: bool,
) -> Reply:
    """Roll a Save that is due. What is not given is rolled."""
    done = session.ledger.do(hunts.roll_save, hunt, typed, find_die, encounter_roll, pause, anyway)
    answer, now = _hunt_reply(session, done), done.value
    more = last_kill_hints(session.ledger)
    if now.stage is Stage.FOUND:
        world = world_on(session.ledger.campaign, now.saves[-1].day)
        more = found_creature_lines(
            world, world.require(Creature, now.creature), world.require(Region, now.region)
        )
    return answer._replace(lines=[*answer.lines, *more])


@hunt.subcommand(
    "hunt finish 1 killed --count 3",
    number("hunt"),
    arg("fate"),
    opt("--count", "COUNT", "How many, or dice such as 1d6.", default=1),
)
def finish(session: Session, hunt: int, fate: str, count: int) -> Answer:
    """Record what was found as killed, captured, escaped or left."""
    return session.ledger.do(hunts.finish_hunt, hunt, fate, count)


@hunt.subcommand("hunt abandon 1", number("hunt"))
def abandon(session: Session, hunt: int) -> Answer:
    """Give a hunt up."""
    return session.ledger.do(hunts.abandon_hunt, hunt)


@hunt.subcommand('hunt explain 1 "Woodcutters scared it off"', number("hunt"), arg("text"))
def explain(session: Session, hunt: int, text: str) -> Answer:
    """Say why a hunt failed, or what came after a fumble."""
    return session.ledger.do(hunts.explain_hunt, hunt, text)


@hunt.subcommand("hunt edit 1 --bait", number("hunt"), *_OUTFIT)
def edit(session: Session, hunt: int, request: OutfitRequest) -> Answer:
    """Change what a party under way brings to its Save."""
    return session.ledger.do(hunts.edit_hunt, hunt, request)


@hunt.subcommand(
    "hunt amend 1 --dice 2,3 --settle strike",
    number("hunt"),
    opt("--party", "PARTY", "Who it really was."),
    opt("--creature", "CREATURE", "What they were really after."),
    opt("--region", "REGION", "Where it really was."),
    _SAVE,
    *_DICE,
    SETTLE,
    opt("--fate", "FATE", "killed, captured, escaped or left."),
    opt("--count", "COUNT", "How many, or dice such as 1d6."),
)
def amend(session: Session, hunt: int, correction: HuntCorrection, settle: str | None) -> Answer:
    """Correct who, what, where, a roll, the fate or the count, however old. Nothing is rerolled."""
    if correction == HuntCorrection(save=correction.save):
        raise click.UsageError(
            "Say what to amend: who, what or where (--party, --creature, --region), a roll "
            "(--dice, --total, --modifier, --find-die), or the fate (--fate, --count)."
        )
    return session.ledger.do(amend_hunt, hunt, correction, settle)


add_lifecycle_commands(hunt, HUNTS)
add_open_list_command(hunt, Hunt, hunt_listing, hunt_json)


@hunt.subcommand("hunt doubts")
def list_doubts(session: Session) -> Reply:
    """List the hunts that a late or changed fact contradicts."""
    return doubts_reply(session, DoubtFilter(kind=Hunt))


@hunt.subcommand("hunt revise 1", number("hunt"), _SAVE, SETTLE)
def revise(session: Session, hunt: int, save: int | None, settle: str | None) -> Answer:
    """Revise a Save in doubt so that it fits the facts. Nothing is rerolled."""
    return session.ledger.do(doubts.revise, DoubtFilter(None, Hunt, hunt, save), settle)


@hunt.subcommand("hunt keep 1", number("hunt", required=False), _SAVE)
def keep(session: Session, hunt: int | None, save: int | None) -> Reply:
    """Leave a hunt's Saves in doubt as they were rolled; with no ID, those of every hunt."""
    return reply(session.ledger.do(doubts.keep, DoubtFilter(None, Hunt, hunt, save)))


@hunt.subcommand("hunt where Wardens bear", arg("party"), arg("creature"), *_OUTFIT, _TRAVEL)
def where(session: Session, party: str, creature: str, travel: bool | None, request: OutfitRequest) -> Reply:
    """Rank the regions by mean days to a find, with what would help most."""
    world = session.world()
    day = world.party_day(world.named(Party, party).id)
    world = world_on(world, day)
    plans = session.ledger.preview(where_to_hunt, party, creature, request.outfit(), travel).value
    data = [
        plan_json(world, each)
        | {"warnings": cautions(world, each)}
        | {"helps": [{"what": x.what, "expected_days": x.mean_days} for x in improvements(world, each)]}
        for each in plans
    ]
    warnings = dict.fromkeys(text for each in plans for text in cautions(world, each))
    return Reply(data, region_ranking(world, plans).lines(), list(warnings)[:5])


@hunt.subcommand("hunt game Wardens rations", arg("party"), arg("supply"), *_OUTFIT, _TRAVEL)
def game(session: Session, party: str, supply: str, travel: bool | None, request: OutfitRequest) -> Reply:
    """Rank each creature in each region by how much of a supply it yields a day, on average."""
    plans = session.ledger.preview(rank_game, party, supply, request.outfit(), travel).value
    data = [
        plan_json(session.ledger.campaign, each)
        | {"creature": each.search.creature.name, "daily_yield": daily_yield(each, supply)}
        for each in plans
    ]
    return Reply(data, yield_ranking(plans, supply).lines())


@hunt.subcommand(
    'hunt until "Red Company" boar Elderwood --for 2w --kills 10',
    *_WHO,
    opt("--for span", "DAYS", "Stop after this long."),
    opt("--kills", "N", "Stop at this many kills."),
    opt("--supply", "NAME=N", "Stop once they have this much, as in rations=200."),
    opt("--each", "N", "Kills for each find.", default=1),
    many("--party parties", "PARTY", "Pass the days only for these parties and the one that forages."),
    *_OUTFIT,
    _ANYWAY,
    flag("--real-dice", "Stop at each Save, for “hunt save” and then “hunt resume”."),
    _TRAVEL,
)
def until(session: Session, parties: Texts, request: OutfitRequest, **fields: Any) -> Reply:
    """Repeat a short search, as one action. A fumble or another party's Save stops it."""
    done = session.ledger.do(forage, outfit=request.outfit(), parties=parties or (), **fields)
    return _forage_reply(session, done)


@hunt.subcommand("hunt resume Wardens", arg("party", required=False), flag("--drop", "Give it up instead."))
def resume(session: Session, party: str | None, drop: bool) -> Reply:
    """Resume an interrupted forage, with the same limits."""
    if drop:
        return reply(session.ledger.do(drop_forage, party))
    return _forage_reply(session, session.ledger.do(resume_forage, party))


def _forage_reply(session: Session, done: Done[Foraged]) -> Reply:
    world, foraged = session.ledger.campaign, done.value
    hints = [
        f"To go on: hunt resume {shlex.quote(world.require(Party, job.party).name)}"
        for job in interrupted_forages(world, foraged.moved.parties)
    ]
    data = fields_of(foraged, "days kills stopped") | {"hunts": [each.id for each in foraged.hunts]}
    return advance_reply(session.ledger, done, [foraged.advanced], hints, day=foraged.moved.day, **data)


@hunt.subcommand("hunt show 1", number("hunt"))
def show(session: Session, hunt: int) -> Reply:
    """Show a hunt, with every die and modifier."""
    world = session.world()
    found = find_by_id(world, Hunt, hunt)
    return Reply(hunt_json(world, found), hunt_lines(world, found, session.ledger.past))
