"""Commands for hunting events."""

from rules.chase import events
from rules.chase.events import EventRequest
from rules.chase.standings import roster
from rules.records.chase import Event, Hunter
from rules.records.world import Region
from rules.state.campaign import World
from saves.exports.documents import standings_grid, standings_text
from saves.exports.event_post import Post
from tui.cli.base import Answer, Reply, Session
from tui.cli.json_output import Json, fields_of
from tui.cli.named import named_commands
from tui.cli.options import EARLIER_DAY, RENAME, arg, flag, many, opt
from tui.cli.output import OUT, print_or_write
from tui.features.chase.replies import FORMAT, post_reply
from tui.features.events.wording import event_lines, event_listing
from tui.text.phrases import record_name, record_names


def _event_json(world: World, event: Event) -> Json:
    hunted, out, awaited = roster(world, event)
    return fields_of(event, "name day retired animals") | {
        "region": record_name(world, Region, event.region) or None,
        "hunters": record_names(world, Hunter, event.entrants),
        "glory_scale": event.scale,
        "hunted": [hunter.name for hunter in hunted],
        "out": [hunter.name for hunter in out],
        "waiting": [hunter.name for hunter in awaited],
    }


event = named_commands(
    Event,
    "Many chases on one day, with a roster and standings.",
    "Court",
    event_listing,
    event_lines,
    _event_json,
)

_EVENT = (
    many(
        "--hunter entrants", "HUNTER", "The entrants: a hunter, a party for all of its hunters, or everyone."
    ),
    opt("--region", "REGION", "Where its chases are held."),
    opt("--glory scale", "0,1,1,2,3", "Points for a solo kill of each quarry, from the rabbit to the hart."),
    many("--animal animals", "QUARRY=NAME", "What a quarry is called there, as in 2=pheasant."),
    EARLIER_DAY,
)


@event.subcommand("event add Court --hunter Akane --hunter Daigo --region Elderwood", arg("name"), *_EVENT)
def add_event(session: Session, request: EventRequest) -> Answer:
    """Open an event today."""
    return session.ledger.do(events.add_event, request)


@event.subcommand(
    'event edit Court --name "Winter Court"',
    arg("event"),
    RENAME,
    many("--enter", "HUNTER", "Add an entrant."),
    many("--withdraw", "HUNTER", "Remove an entrant."),
    *_EVENT,
)
def edit_event(session: Session, event: str, request: EventRequest) -> Answer:
    """Change or rename an event."""
    return session.ledger.do(events.edit_event, event, request)


@event.subcommand(
    "event standings Court --format md --rolls",
    arg("name"),
    FORMAT,
    flag("--rolls", "Include every roll."),
    *OUT,
)
def show_standings(
    session: Session, name: str, form: str | None, rolls: bool, out: str | None, force: bool
) -> Reply:
    """Print the standings as a table, or with --format or --rolls as a post for the players."""
    world = session.world()
    event = world.named(Event, name, retired=True)
    if form or rolls:
        return post_reply(Post(world, form or "md", rolls).of_event(event), out, force)
    rows = standings_grid(world, event).objects()
    return print_or_write(standings_text(world, event), rows, out, force, public=True)
