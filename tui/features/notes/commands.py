"""Commands for notes."""

import sys

import click

from rules.records.world import Note
from rules.state.history import latest
from rules.world import notes
from rules.world.notes import NoteRequest
from tui.cli.base import Json, Reply, Session, arg, command, fields_of, flag, number, opt, reply, switch
from tui.text.lines import Line
from tui.text.listing import Listing


def note_json(note: Note) -> Json:
    return fields_of(note, "id day text public retired")


group = click.Group("notes", help="List, edit and strike out notes.")


@command(
    'note "The miller saw antlers" --public',
    arg("text", nargs=-1),
    opt("--on", "DAY", "An earlier day."),
    flag("--public", "Put it in recaps. Otherwise it is for the GM alone."),
)
def note(session: Session, text: tuple[str, ...], on: str | None, public: bool) -> Reply:
    """Write a note in the journal. With no TEXT, $EDITOR opens."""
    if not text and (session.scripted or not sys.stdin.isatty()):
        raise click.UsageError("Missing argument 'TEXT'.")
    request = NoteRequest(text=" ".join(text) if text else click.edit(""), on=on, public=public)
    done = session.ledger.do(notes.add_note, request)
    return reply(done, id=done.value.id)._replace(lines=[f"Note {done.value.id} saved."])


@command("notes list", under=group)
def list_notes(session: Session) -> Reply:
    """List the notes, with their numbers."""
    session.world()
    found = sorted(latest(session.ledger.past(), Note), key=lambda each: (each.day, each.id))

    def cells(note: Note) -> list[Line]:
        return [
            str(note.id),
            str(note.day),
            "struck out" if note.retired else "public" if note.public else "GM",
            note.text,
        ]

    return Reply(
        list(map(note_json, found)),
        Listing((">Note", ">Day", "For", "Text"), found, cells, "No notes yet.").lines(),
    )


@command(
    "notes edit 1 --no-public",
    number("note"),
    opt("--text", "TEXT", "New words."),
    opt("--on", "DAY", "A new day."),
    switch("public", "Whether recaps hold it."),
    under=group,
)
def edit_note(session: Session, note: int, text: str | None, on: str | None, public: bool | None) -> Reply:
    """Change a note."""
    request = NoteRequest(text=text, on=on, public=public)
    return reply(session.ledger.do(notes.edit_note, note, request))


@command("notes retire 1", number("note"), under=group)
def retire_note(session: Session, note: int) -> Reply:
    """Strike a note out."""
    return reply(session.ledger.do(notes.retire_note, note))


@command("notes restore 1", number("note"), under=group)
def restore_note(session: Session, note: int) -> Reply:
    """Bring back a note that was struck out."""
    return reply(session.ledger.do(notes.retire_note, note, False))
