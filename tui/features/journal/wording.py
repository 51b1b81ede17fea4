"""Listings and descriptions of the journal."""

from collections.abc import Iterable
from operator import attrgetter

from rules.records.world import Note
from rules.state.campaign import World
from rules.state.entries import Entry
from tui.text.lines import Line, Span, key_values, muted, title
from tui.text.listing import Listing
from tui.text.notes import about_text, readers_text
from tui.text.phrases import day_text

_ROLES = {"raid": "bad", "amend": "warn", "evening": "title", "time": "muted"}


def _note_of(entry: Entry) -> Note | None:
    if not entry.kind.endswith("note"):
        return None
    return next((change.after for change in entry.changes if isinstance(change.after, Note)), None)


def _note_label(world: World, note: Note) -> str:
    label = "Public note" if note.public and not note.parties else "Note"
    if note.prep:
        label = "Prep note" if note.is_waiting else "Prep note, done"
    if note.about:
        label += f" on {about_text(world, note)}"
    if note.parties:
        label += f" for {readers_text(world, note)}"
    return f"{label}: "


def entry_cell(world: World, entry: Entry) -> list[Span]:
    """Return a journal line's text, with a label if it is a note."""
    text = Span(world.render(entry.text), _ROLES.get(entry.kind, ""))
    note = _note_of(entry)
    return [Span(_note_label(world, note), "key"), text] if note and not note.table else [text]


def journal_listing(world: World, entries: Iterable[Entry]) -> Listing:
    return Listing(
        (">Day", "Date", "What happened"),
        entries,
        lambda entry: (
            str(entry.dated),
            muted(world.almanac.short(entry.dated)),
            entry_cell(world, entry),
        ),
        "Nothing in the journal matches.",
        sort_keys=dict.fromkeys(("Day", "Date"), attrgetter("dated", "number")),
    )


def entry_lines(world: World, entry: Entry) -> list[Line]:
    """Return a journal entry's details: its text, when it was recorded, and who may read a note."""
    late = f"on day {entry.day}, " if entry.on is not None else ""
    recorded = "Recorded", f"{late}{entry.at[:16].replace('T', ' ')} UTC, entry {entry.number}"
    about = key_values(recorded)
    if note := _note_of(entry):
        readers = readers_text(world, note)
        seen = f"{readers} too, in recaps" if readers else "the GM alone"
        about = key_values(("About", about_text(world, note)), ("Seen by", seen), recorded)
    return [title(day_text(world, entry.dated)), world.render(entry.text), "", *about]
