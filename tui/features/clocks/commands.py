"""Commands for the ticks of clocks. `topic tick` makes one."""

from rules.derived.order import BEGINNING
from rules.records.schedule import Tick
from rules.records.story import Topic
from rules.schedule.clocks import TICKS, TickRequest, amend_tick
from rules.state.campaign import World
from tui.cli.base import Answer, CommandGroup, Reply, Session, list_reply
from tui.cli.dated import add_lifecycle_commands
from tui.cli.json_output import Json, fields_of, names_of
from tui.cli.options import AS_OF, OTHER_DAY, number, opt
from tui.text.lines import Line, signed
from tui.text.listing import Listing
from tui.text.phrases import record_name

tick = CommandGroup("tick", "The ticks of clocks, to list and correct.")


def _tick_json(world: World, each: Tick) -> Json:
    return fields_of(each, "id day by") | names_of(world, each, topic=Topic)


@tick.subcommand("tick list", opt("--topic", "TOPIC", "List only the ticks of this topic's clock."), AS_OF)
def list_ticks(session: Session, topic: str | None, on: str | None) -> Reply:
    """List the ticks, newest first."""
    world = session.world(on)
    wanted = world.named(Topic, topic, retired=True).id if topic else 0
    ticks = [each for each in world.index().during(Tick, BEGINNING, world.day) if wanted in (0, each.topic)]

    def cells(each: Tick) -> list[Line]:
        return [
            str(each.id),
            world.almanac.short(each.day),
            record_name(world, Topic, each.topic),
            signed(each.by),
        ]

    listing = Listing((">Tick", "Date", "Topic", ">By"), ticks[::-1], cells, "No ticks yet.")
    return list_reply(world, listing, _tick_json)


@tick.subcommand("tick amend 1 --by 2", number("record"), opt("--by", "N", "How many segments."), OTHER_DAY)
def amend(session: Session, record: int, request: TickRequest) -> Answer:
    """Correct a tick."""
    return session.ledger.do(amend_tick, record, request)


add_lifecycle_commands(tick, TICKS)
