"""Words for notes, which show on the page of each thing that they belong to."""

from collections.abc import Iterable

from rules.records.world import Note, Party
from rules.state.campaign import Campaign
from rules.story.links import Links
from rules.world.note_subjects import Thing, name_of, tagged
from rules.world.notes import pinned_to
from tui.text.lines import Line, facts, muted, section
from tui.text.story import with_links


def about_text(campaign: Campaign, note: Note) -> str:
    return ", ".join(name_of(campaign, thing) for thing in tagged(campaign, note.about))


def readers_text(campaign: Campaign, note: Note) -> str:
    """Return who may read a note besides the GM, or "" for nobody."""
    if note.parties:
        return ", ".join(campaign.require(Party, party).name for party in note.parties)
    return "all players" if note.public else ""


def sharing_text(campaign: Campaign, note: Note) -> str:
    return f"for {readers_text(campaign, note) or 'you alone'}"


def note_cell(campaign: Campaign, note: Note) -> Line:
    return [*with_links(Links(campaign), note.text, note), muted(f" ({sharing_text(campaign, note)})")]


def note_lines(campaign: Campaign, notes: Iterable[Note]) -> list[Line]:
    return facts(*((campaign.almanac.short(note.day), note_cell(campaign, note)) for note in notes))


def pinned_lines(campaign: Campaign, thing: Thing) -> list[Line]:
    return section("Pinned", note_lines(campaign, pinned_to(campaign, thing)))
