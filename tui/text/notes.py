"""Listings and descriptions of notes, which show on the page of each thing that they belong to."""

from collections.abc import Iterable

from rules.records.world import Note, Party
from rules.state.campaign import World
from rules.story.links import Links
from rules.world.note_subjects import Thing, name_of, things_tagged
from rules.world.notes import pinned_to
from tui.text.lines import Line, muted, section
from tui.text.phrases import record_names
from tui.text.story import labelled_lines, with_links


def about_text(world: World, note: Note) -> str:
    return ", ".join(name_of(world, thing) for thing in things_tagged(world, note.about))


def readers_text(world: World, note: Note) -> str:
    """Return who may read a note besides the GM, or "" for nobody."""
    if note.parties:
        return ", ".join(record_names(world, Party, note.parties))
    return "all players" if note.public else ""


def sharing_text(world: World, note: Note) -> str:
    return f"for {readers_text(world, note) or 'you alone'}"


def note_lines(world: World, notes: Iterable[Note]) -> list[Line]:
    """Return each note's text and readers, after a date that links to it."""
    links = Links(world)
    return labelled_lines(
        (
            world.almanac.short(note.day),
            note,
            [*with_links(links, note.text, note), muted(f" ({sharing_text(world, note)})")],
        )
        for note in notes
    )


def pinned_lines(world: World, thing: Thing) -> list[Line]:
    return section("Pinned", note_lines(world, pinned_to(world, thing)))
