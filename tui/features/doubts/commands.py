"""Commands for doubts of every kind.

`hunt doubts`, `hunt keep` and `hunt revise` are these, limited to hunts.
"""

import click

from rules.base.record import Dated
from rules.corrections import doubts
from rules.corrections.doubts import DoubtFilter
from rules.records.chase import Chase
from rules.records.populations import PopulationFact
from rules.records.search import Hunt
from rules.world.conflicts import open_doubts
from tui.cli.base import CommandGroup, Reply, Session, reply
from tui.cli.options import SETTLE, opt
from tui.features.doubts.wording import doubt_json, doubt_text

doubt = CommandGroup("doubt", "Play that a late or changed fact contradicts.")

_WHICH = (
    opt("--id doubt_id", "N", "Only the doubt with this id."),
    opt("--hunt", "N", "Only the doubts about this hunt."),
    opt("--chase", "N", "Only the doubts about this chase."),
    opt("--record", "N", "Only the doubts about this population record."),
)


def _filter(doubt_id: int | None, hunt: int | None, chase: int | None, record: int | None) -> DoubtFilter:
    numbers: dict[type[Dated], int | None] = {Hunt: hunt, Chase: chase, PopulationFact: record}
    given = [(kind, each) for kind, each in numbers.items() if each is not None]
    if len(given) > 1:
        raise click.UsageError("Give only one of --hunt, --chase and --record.")
    return DoubtFilter(doubt_id, *given[0]) if given else DoubtFilter(doubt_id)


def doubts_reply(session: Session, which: DoubtFilter) -> Reply:
    """Return a list of the open doubts that match a filter."""
    world = session.world()
    found = list(filter(which.matches, open_doubts(world)))
    lines = [f"{each.id}: {doubt_text(world, each)}" for each in found]
    return Reply([doubt_json(world, each) for each in found], lines or ["Nothing is in doubt."])


@doubt.subcommand("doubt list")
def list_doubts(session: Session) -> Reply:
    """List what is in doubt, each with its id."""
    return doubts_reply(session, DoubtFilter())


@doubt.subcommand("doubt keep --id 1", *_WHICH)
def keep(session: Session, **which: int | None) -> Reply:
    """Keep play that is in doubt as it was played. With no option, keep all of it."""
    return reply(session.ledger.do(doubts.keep, _filter(**which)))


@doubt.subcommand("doubt revise --id 1", *_WHICH, SETTLE)
def revise(session: Session, settle: str | None, **which: int | None) -> Reply:
    """Revise the first matching doubt so that play fits the facts. Nothing is rerolled."""
    return reply(session.ledger.do(doubts.revise, _filter(**which), settle))
