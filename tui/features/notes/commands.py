"""Commands for notes."""

import shlex
import sys
from contextlib import nullcontext

import click

from rules.records.world import Note, Party
from rules.state.campaign import World
from rules.state.history import latest_versions
from rules.story.links import Links
from rules.world import notes
from rules.world.note_subjects import name_of, tag_of, thing_named, things_tagged
from rules.world.notes import NoteRequest
from saves.store.ledger import Done
from tui.cli.base import Answer, CommandGroup, Reply, Session, command, list_reply, reply
from tui.cli.dated import add_lifecycle_commands
from tui.cli.json_output import Json, fields_of
from tui.cli.options import EARLIER_DAY, arg, flag, many, number, opt, switch
from tui.text.lines import Line
from tui.text.listing import Listing
from tui.text.notes import about_text, readers_text, sharing_text
from tui.text.phrases import record_names

_ABOUT = many(
    "--about", "NAME", "A topic, region, creature, party, hunter or hex. region:Fen says which kind."
)
_FOR = many("--for parties", "PARTY", "Share it with this party's players only.")


def note_json(world: World, note: Note) -> Json:
    return fields_of(note, "id day text public retired pinned prep done") | {
        "about": [name_of(world, thing) for thing in things_tagged(world, note.about)],
        "for": record_names(world, Party, note.parties),
        "encounter": bool(note.table),
    }


def _note_reply(session: Session, done: Done[Note]) -> Reply:
    note = done.value
    told = f"Note {note.id} saved. It is {sharing_text(session.ledger.campaign, note)}."
    lines = [told]
    if "[[" in note.text:
        from rules.story.links import missing_names

        names = missing_names(session.ledger.campaign, note.text)
        lines += [
            f"Nothing is called {name} yet. To make it: topic add {shlex.quote(name)}" for name in names
        ]
    return reply(done, id=note.id, day=note.day)._replace(lines=lines)


group = CommandGroup("notes", "List, edit and strike out notes.", _note_reply)


@command(
    'note "The miller saw antlers" --public',
    arg("text", nargs=-1),
    EARLIER_DAY,
    flag("--public", "Put it in recaps. Otherwise it is for the GM alone."),
    _ABOUT,
    _FOR,
    flag("--pin pinned", "Keep it at the top of the pages that it shows on."),
    flag("--prep", "Keep it on Today until it is done."),
)
def note(session: Session, text: tuple[str, ...], request: NoteRequest) -> Reply:
    """Write a note in the journal. With no TEXT, $EDITOR opens."""
    if not text and (session.scripted or not sys.stdin.isatty()):
        raise click.UsageError("Missing argument 'TEXT'.")
    from tui.cli.editor import written_in_editor  # late, as most notes need none

    with nullcontext(" ".join(text)) if text else written_in_editor() as words:
        done = session.ledger.do(notes.add_note, request._replace(text=words))
    return _note_reply(session, done)


def _readers_cell(world: World, note: Note) -> str:
    if note.retired:
        return "struck out"
    if note.prep:
        return "prep" if note.is_waiting else "prep, done"
    if note.parties:
        return readers_text(world, note)
    return "public" if note.public else "GM"


@group.subcommand(
    "notes list", opt("--about", "NAME", "List only the notes about this thing, or shared with this party.")
)
def list_notes(session: Session, about: str | None) -> Reply:
    """List the notes, with their numbers."""
    world = session.world()
    found = sorted(latest_versions(session.ledger.past(), Note), key=lambda each: (each.day, each.id))
    if about:
        wanted = tag_of(thing_named(world, about))
        found = [note for note in found if wanted in note.tags]

    links = Links(world)

    def cells(note: Note) -> list[Line]:
        things = f" (about {about_text(world, note)})" if note.about else ""
        text = ["Pinned: " if note.pinned else "", links.as_read(note.text, note), things]
        return [str(note.id), str(note.day), _readers_cell(world, note), text]

    return list_reply(
        world, Listing((">Note", ">Day", "For", "Text"), found, cells, "No notes yet."), note_json
    )


@group.subcommand(
    "notes edit 1 --no-public",
    number("note"),
    opt("--text", "TEXT", "The new text."),
    opt("--on", "DAY", "A new day."),
    switch("public", "Whether it appears in every party's recap."),
    _ABOUT,
    _FOR,
    switch("pin pinned", "Whether it stays at the top of its pages."),
    switch("prep", "Whether it is a prep note."),
)
def edit_note(session: Session, note: int, request: NoteRequest) -> Answer:
    """Change a note. A list that is given replaces the old one, and "" empties it."""
    return session.ledger.do(notes.edit_note, note, request)


@group.subcommand("notes done 1", number("note"), EARLIER_DAY, flag("--undo", "Put it back on Today."))
def finish_prep(session: Session, note: int, on: str | None, undo: bool) -> Reply:
    """Mark a prep note done, which takes it off Today."""
    done = session.ledger.do(notes.finish_prep, note, not undo, on)
    told = f"Note {note} is {'back on Today' if undo else 'done'}."
    return reply(done, id=note)._replace(lines=[told])


add_lifecycle_commands(group, notes.NOTES)
