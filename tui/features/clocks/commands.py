"""Commands for the ticks of clocks. `topic tick` makes one."""

from typing import Any

import click

from rules.derived.order import BEGINNING
from rules.records.schedule import Tick
from rules.records.story import Topic
from rules.schedule.clocks import TICKS, TickRequest, amend_tick
from tui.cli.base import AS_OF, Reply, Session, command, fields_of, number, opt, reply
from tui.cli.dated import add_lifecycle_commands
from tui.text.lines import Line, signed
from tui.text.listing import Listing

tick = click.Group("tick", help="The ticks of clocks, to list and correct.")


@command(
    "tick list", opt("--topic", "TOPIC", "List only the ticks of this topic's clock."), AS_OF, under=tick
)
def list_ticks(session: Session, topic: str | None, on: str | None) -> Reply:
    """List the ticks, newest first."""
    world = session.world(on)
    wanted = world.named(Topic, topic, retired=True).id if topic else 0
    ticks = [each for each in world.index().during(Tick, BEGINNING, world.day) if wanted in (0, each.topic)]

    def name(each: Tick) -> str:
        return world.require(Topic, each.topic).name

    def cells(each: Tick) -> list[Line]:
        return [str(each.id), world.almanac.short(each.day), name(each), signed(each.by)]

    listing = Listing((">Tick", "Date", "Topic", ">By"), ticks[::-1], cells, "No ticks yet.")
    return Reply(
        [fields_of(each, "id day by") | {"topic": name(each)} for each in listing.items], listing.lines()
    )


@command(
    "tick amend 1 --by 2",
    number("record"),
    opt("--by", "N", "How many segments."),
    opt("--on", "DAY", "Another day."),
    under=tick,
)
def amend(session: Session, record: int, **fields: Any) -> Reply:
    """Correct a tick."""
    return reply(session.ledger.do(amend_tick, record, TickRequest(**fields)), id=record)


add_lifecycle_commands(tick, TICKS)
