"""Words for notes, which show on the page of each thing that they belong to."""

from collections.abc import Iterable

from rules.base.record import Named
from rules.records.world import Note, Party
from rules.state.campaign import Campaign
from rules.world.notes import pinned_to
from rules.world.things import tagged
from tui.text.lines import Line, facts, muted, section


def about_text(campaign: Campaign, note: Note) -> str:
    return ", ".join(thing.name for thing in tagged(campaign, note.about))


def readers_text(campaign: Campaign, note: Note) -> str:
    """Who may read it besides the GM."""
    if note.parties:
        return ", ".join(campaign.the(Party, party).name for party in note.parties)
    return "all players" if note.public else ""


def note_cell(campaign: Campaign, note: Note) -> Line:
    readers = readers_text(campaign, note)
    return [note.text, muted(f" (for {readers})" if readers else "")]


def note_lines(campaign: Campaign, notes: Iterable[Note]) -> list[Line]:
    return facts(*((f"Day {note.day}", note_cell(campaign, note)) for note in notes))


def pinned_lines(campaign: Campaign, thing: Named) -> list[Line]:
    return section("Pinned", note_lines(campaign, pinned_to(campaign, thing)))
