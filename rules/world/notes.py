"""The GM's notes."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import quoted
from rules.base.refusal import Refusal
from rules.base.text import clean_note
from rules.records.world import Note
from rules.state.days import past_day
from rules.state.history import recall
from rules.state.turn import Turn
from rules.world.naming import or_kept


class NoteRequest(NamedTuple):
    text: str | None = None
    on: str | None = None
    public: bool | None = None


def _words(text: str) -> str:
    if words := clean_note(text):
        return words
    raise Refusal("The note is empty. Type something.")


def _write(turn: Turn, note: Note, old: Note | None) -> Note:
    if note != old:
        text = f"Note {note.id} struck out" if note.retired else quoted(note.text)
        turn.say("public note" if note.public else "note", text, on=note.day)
    return turn.put(note, was=old)


def _filled(turn: Turn, old: Note, request: NoteRequest) -> Note:
    return replace(
        old,
        day=old.day if request.on is None else past_day(turn.world, turn.past, request.on, "A note"),
        text=_words(or_kept(request.text, old.text)),
        public=or_kept(request.public, old.public),
    )


def add_note(turn: Turn, request: NoteRequest) -> Note:
    return _write(turn, _filled(turn, Note(turn.campaign.next_id(Note), turn.today, ""), request), None)


def edit_note(turn: Turn, note: int, request: NoteRequest) -> Note:
    old = recall(turn.campaign, turn.past, Note, note)
    return _write(turn, _filled(turn, old, request), old)


def retire_note(turn: Turn, note: int, retired: bool = True) -> Note:
    old = recall(turn.campaign, turn.past, Note, note)
    return _write(turn, replace(old, retired=retired), old)
