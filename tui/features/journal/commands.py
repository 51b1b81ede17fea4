"""Commands for the journal."""

from rules.state.campaign import World
from rules.state.entries import Entry
from rules.state.journal_lines import journal_lines, last_lines
from rules.world.note_subjects import THINGS, tag_of
from tui.cli.base import Reply, Session, command, list_reply
from tui.cli.json_output import Json
from tui.cli.options import opt
from tui.features.journal.wording import journal_listing


def _entry_json(world: World, entry: Entry) -> Json:
    return {"id": entry.number, "day": entry.dated, "kind": entry.kind, "text": world.render(entry.text)}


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
    return list_reply(world, journal_listing(world, entries), _entry_json)
