"""Commands for hunting events."""

from rules.chase import standings
from rules.chase.standings import EventRequest
from rules.records.chase import Event
from saves.exports.documents import standings_grid, standings_text
from tui.cli.base import RENAME, Reply, Session, arg, command, opt, reply
from tui.cli.named import named_group
from tui.features.events.wording import event_lines, event_listing

event = named_group(
    Event,
    "Many chases on one day, with standings.",
    "Court",
    event_listing,
    event_lines,
    lambda c: lambda e: {"name": e.name, "day": e.day, "retired": e.retired},
)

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
