"""Commands for hunting events."""

from functools import partial
from typing import Any

from rules.chase import events
from rules.chase.events import EventRequest
from rules.chase.standings import roster
from rules.records.chase import Event, Hunter
from rules.records.world import Region
from rules.state.campaign import World
from rules.state.turn import Past
from saves.exports.documents import standings_grid, standings_text
from saves.exports.event_post import Post
from saves.store.ledger import Done
from tui.cli.base import (
    EARLIER_DAY,
    RENAME,
    Json,
    Reply,
    Session,
    arg,
    command,
    fields_of,
    flag,
    many,
    opt,
    reply,
)
from tui.cli.named import named_group_with_past
from tui.cli.output import OUT, print_or_write
from tui.features.chase.replies import FORMAT, post_reply
from tui.features.events.wording import event_lines, event_listing
from tui.text.phrases import record_name, record_names


def _event_json(world: World, past: Past, event: Event) -> Json:
    hunted, out, awaited = roster(world, event)
    return fields_of(event, "name day retired animals") | {
        "region": record_name(world, Region, event.region) or None,
        "hunters": record_names(world, Hunter, event.entrants),
        "glory_scale": event.scale,
        "hunted": [hunter.name for hunter in hunted],
        "out": [hunter.name for hunter in out],
        "waiting": [hunter.name for hunter in awaited],
    }


def _event_reply(session: Session, done: Done[Event]) -> Reply:
    return reply(done, **_event_json(session.ledger.campaign, session.ledger.past, done.value))


event = named_group_with_past(
    Event,
    "Many chases on one day, with a roster and standings.",
    "Court",
    event_listing,
    event_lines,
    lambda world, past: partial(_event_json, world, past),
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


@command(
    "event add Court --hunter Akane --hunter Daigo --region Elderwood", arg("name"), *_EVENT, under=event
)
def add_event(session: Session, **fields: Any) -> Reply:
    """Open an event today."""
    return _event_reply(session, session.ledger.do(events.add_event, EventRequest(**fields)))


@command(
    'event edit Court --name "Winter Court"',
    arg("event"),
    RENAME,
    many("--enter", "HUNTER", "Add an entrant."),
    many("--withdraw", "HUNTER", "Remove an entrant."),
    *_EVENT,
    under=event,
)
def edit_event(session: Session, event: str, **fields: Any) -> Reply:
    """Change or rename an event."""
    return _event_reply(session, session.ledger.do(events.edit_event, event, EventRequest(**fields)))


@command(
    "event standings Court --format md --rolls",
    arg("name"),
    FORMAT,
    flag("--rolls", "Include every roll."),
    *OUT,
    under=event,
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
