"""Commands for conditions."""

from typing import Any

import click

from rules.records.conditions import Condition
from rules.records.world import Creature, Party, Region
from rules.state.campaign import World
from rules.world.conditions import CONDITIONS, ConditionRequest, add_condition, amend_condition
from tui.cli.base import AS_OF, Json, Reply, Session, arg, command, fields_of, number, opt, reply
from tui.cli.dated import add_lifecycle_commands
from tui.features.conditions.wording import condition_listing
from tui.text.phrases import record_name

condition = click.Group("condition", help="Standing modifiers to Saves, such as a blight or a house rule.")

_LIMITS = (
    opt("--region --in region", "REGION", "Limit it to this region."),
    opt("--creature", "CREATURE", "Limit it to this creature."),
    opt("--party", "PARTY", "Limit it to this party."),
    opt("--season", "SEASON", "Limit it to this season."),
    opt("--on", "DAY", "Its first day. By default, today."),
    opt("--until", "DAY", "Its last day."),
)


def _condition_json(world: World, each: Condition) -> Json:
    return fields_of(each, "id label value day until retired") | {
        "region": record_name(world, Region, each.region) or None,
        "creature": record_name(world, Creature, each.creature) or None,
        "party": record_name(world, Party, each.party) or None,
        "season": each.season or None,
    }


@command(
    "condition add Blight --value -1 --region Elderwood --until +60",
    arg("label"),
    opt("--value", "N", "What it adds to a Save, such as -1.", required=True),
    *_LIMITS,
    under=condition,
)
def add(session: Session, **fields: Any) -> Reply:
    """Add a condition. It shows among the modifiers of each Save that it applies to."""
    done = session.ledger.do(add_condition, ConditionRequest(**fields))
    return reply(done, id=done.value.id)


@command(
    "condition edit 1 --until today",
    number("record"),
    opt("--label", "TEXT", "A new label."),
    opt("--value", "N", "A new value."),
    *_LIMITS,
    under=condition,
)
def edit(session: Session, record: int, **fields: Any) -> Reply:
    """Correct a condition, or end it with --until. An empty value takes a limit away."""
    return reply(session.ledger.do(amend_condition, record, ConditionRequest(**fields)), id=record)


add_lifecycle_commands(condition, CONDITIONS)


@command("condition list", AS_OF, under=condition)
def list_conditions(session: Session, on: str | None) -> Reply:
    """List the conditions, newest first."""
    world = session.world(on)
    listing = condition_listing(world)
    return Reply([_condition_json(world, each) for each in listing.items], listing.lines())
