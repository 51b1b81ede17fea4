"""Commands for evenings of play."""

from rules.world.evenings import begin_evening
from tui.cli.base import Reply, Session, Texts, arg, command, many, reply


@command(
    'evening "Into the wood"',
    arg("title", default=""),
    many("--party parties", "PARTY", "Who is at the table. By default, all on the world's day."),
)
def evening(session: Session, title: str, parties: Texts) -> Reply:
    """Mark the start of an evening's play. Recaps begin there."""
    done = session.ledger.do(begin_evening, title, parties or ())
    return reply(done, number=done.value.number)
