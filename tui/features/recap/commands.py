"""Commands for recaps."""

from rules.play.recap import recap
from saves.exports.documents import recap_text
from tui.cli.base import Reply, Session, arg, command, flag, opt
from tui.cli.output import OUT, handed_out


@command(
    "recap Wardens --since 0",
    arg("party"),
    opt("--since start", "DAY", "By default, since this evening's mark."),
    flag("--all whole", "From the beginning."),
    *OUT,
)
def tell_party(
    session: Session, party: str, start: str | None, whole: bool, out: str | None, force: bool
) -> Reply:
    """Print what a party did and learned, with no spoilers, as Markdown."""
    campaign = session.world()
    told = recap(campaign, session.ledger.past, party, start, whole)
    text, items = recap_text(campaign, told), [{"day": day, "text": text} for day, text in told.items]
    return handed_out(
        text, {"party": told.party.name, "since": told.since, "items": items, "markdown": text}, out, force
    )
