"""Commands for doubts of every kind. `hunt doubts`, `hunt keep` and `hunt revise` are short for these."""

import click

from rules.play import doubts
from rules.play.doubts import Doubted
from rules.world.doubts import open_doubts
from tui.cli.base import SETTLE, Reply, Session, command, opt, reply
from tui.features.doubts.wording import doubt_json, doubt_text

doubt = click.Group("doubt", help="Play that a late or changed fact contradicts.")

_WHICH = (
    opt("--hunt", "N", "Only this hunt's."),
    opt("--chase", "N", "Only this chase's."),
    opt("--record", "N", "Only this population record's."),
)


def doubts_reply(session: Session) -> Reply:
    campaign = session.world()
    found = open_doubts(campaign)
    lines = [doubt_text(campaign, each) for each in found]
    return Reply(list(map(doubt_json, found)), lines or ["Nothing is in doubt."])


@command("doubt list", under=doubt)
def list_doubts(session: Session) -> Reply:
    """List the Saves, chases and takes that are in doubt."""
    return doubts_reply(session)


@command("doubt keep --chase 1", *_WHICH, under=doubt)
def keep(session: Session, hunt: int | None, chase: int | None, record: int | None) -> Reply:
    """Leave what is in doubt as it was played; with no flag, all of it."""
    return reply(session.ledger.do(doubts.keep, Doubted(hunt=hunt, chase=chase, fact=record)))


@command("doubt revise --chase 1", *_WHICH, SETTLE, under=doubt)
def revise(
    session: Session, hunt: int | None, chase: int | None, record: int | None, settle: str | None
) -> Reply:
    """Make the first that is in doubt follow the facts. The dice stay."""
    return reply(session.ledger.do(doubts.revise, Doubted(hunt=hunt, chase=chase, fact=record), settle))
