"""Commands for the journal."""

from collections.abc import Iterator

from rules.state.journal_lines import journal_lines, last_lines
from rules.world.note_subjects import THINGS, tag_of
from tui.cli.base import Reply, Session, command, opt
from tui.features.journal.wording import journal_listing
from tui.text.lines import Line


@command(
    "log --search stag",
    opt("--search", "TEXT", "Only lines that hold all these words."),
    opt("--region", "NAME", "Only this region's history."),
    opt("--creature", "NAME", "Only this creature's history."),
    opt("--party", "NAME", "Only this party's history."),
    opt("--hunter", "NAME", "Only this hunter's history."),
    opt("--topic", "NAME", "Only this topic's history."),
    opt("--last", "N", "Only the last N lines."),
)
def log(session: Session, search: str | None, last: int | None, **names: str | None) -> Reply:
    """Print the journal, oldest first, without what is undone."""
    world = session.world()
    tags = [tag_of(world.named(kind, name, retired=True)) for kind in THINGS if (name := names[kind.noun])]
    found = (
        e for e in journal_lines(world, session.ledger.past, "", search or "") if all(map(e.concerns, tags))
    )
    if last and last > 0:
        entries = last_lines(found, last)
    else:
        entries = sorted(found, key=lambda entry: (entry.dated, entry.number))

    def lines() -> Iterator[Line]:
        yield from journal_listing(world, entries).lines()

    return Reply(
        [{"id": e.number, "day": e.dated, "kind": e.kind, "text": world.render(e.text)} for e in entries],
        lines(),
    )
