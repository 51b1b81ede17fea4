"""The command that searches the whole campaign."""

from collections.abc import Iterator
from itertools import islice

from rules.base import limits
from rules.base.fuzzy import Match, Query
from rules.base.refusal import Refusal, check_range
from rules.play.text_search import SearchIndex, excerpt, found_in_journal
from rules.state.journal_lines import journal_lines
from tui.cli.base import Reply, Session, command
from tui.cli.options import arg, opt
from tui.text.lines import Line, muted
from tui.text.listing import Listing

_JOURNAL_LINES = 50


@command(
    "search simurgh",
    arg("text", nargs=-1, required=True),
    opt("--last", "N", f"The most journal lines to give, newest first. By default {_JOURNAL_LINES}."),
)
def search(session: Session, text: tuple[str, ...], last: int | None) -> Reply:
    """Find words in names, Notes fields, hexes and the journal. Names come first."""
    typed = " ".join(text)
    query = Query(typed)
    if not query.words:
        raise Refusal("There is nothing to search for. Give a name or a few words.")
    most = _JOURNAL_LINES if last is None else check_range(last, 0, limits.COUNT, "--last")
    world = session.world()
    things = SearchIndex(world).find(query)
    entries = list(islice(journal_lines(world, session.ledger.past, search=typed), most + 1))
    found = [each for each in things if each.match is None or each.match <= Match.INSIDE]
    found += [found_in_journal(world, entry) for entry in entries[:most]]
    if not (found or entries):
        found = things  # names that are only alike

    def lines() -> Iterator[Line]:
        yield from Listing(
            ("Kind", "Name", "Text"),
            found,
            lambda each: (each.kind, each.name, excerpt(each.text, query)),
            f"Nothing matches “{typed}”.",
        ).lines()
        if len(entries) > most:
            yield muted("Older journal lines match too. Raise --last to see them.")

    return Reply([{"kind": each.kind, "name": each.name, "text": each.text} for each in found], lines())
