"""Commands for conditions."""

from rules.records.conditions import Condition
from rules.records.world import Creature, Party, Region
from rules.state.campaign import World
from rules.world.conditions import CONDITIONS, ConditionRequest, add_condition, amend_condition
from tui.cli.base import Answer, CommandGroup, Reply, Session, list_reply
from tui.cli.dated import add_lifecycle_commands
from tui.cli.json_output import Json, fields_of, names_of
from tui.cli.options import AS_OF, arg, number, opt
from tui.features.conditions.wording import condition_listing

condition = CommandGroup("condition", "Standing modifiers to Saves, such as a blight or a house rule.")

_LIMITS = (
    opt("--region --in region", "REGION", "Limit it to this region."),
    opt("--creature", "CREATURE", "Limit it to this creature."),
    opt("--party", "PARTY", "Limit it to this party."),
    opt("--season", "SEASON", "Limit it to this season."),
    opt("--on", "DAY", "Its first day. By default, today."),
    opt("--until", "DAY", "Its last day."),
)


def _condition_json(world: World, each: Condition) -> Json:
    names = names_of(world, each, region=Region, creature=Creature, party=Party)
    return fields_of(each, "id label value day until retired") | names | {"season": each.season or None}


@condition.subcommand(
    "condition add Blight --value -1 --region Elderwood --until +60",
    arg("label"),
    opt("--value", "N", "What it adds to a Save, such as -1.", required=True),
    *_LIMITS,
)
def add(session: Session, request: ConditionRequest) -> Answer:
    """Add a condition. It shows among the modifiers of each Save that it applies to."""
    return session.ledger.do(add_condition, request)


@condition.subcommand(
    "condition edit 1 --until today",
    number("record"),
    opt("--label", "TEXT", "A new label."),
    opt("--value", "N", "A new value."),
    *_LIMITS,
)
def edit(session: Session, record: int, request: ConditionRequest) -> Answer:
    """Correct a condition, or end it with --until. An empty value takes a limit away."""
    return session.ledger.do(amend_condition, record, request)


add_lifecycle_commands(condition, CONDITIONS)


@condition.subcommand("condition list", AS_OF)
def list_conditions(session: Session, on: str | None) -> Reply:
    """List the conditions, newest first."""
    world = session.world(on)
    return list_reply(world, condition_listing(world), _condition_json)
