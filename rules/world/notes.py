"""The GM's notes, and the mark that begins an evening of play."""

from msgspec.structs import replace

from rules.base.record import quoted
from rules.base.refusal import Refusal
from rules.base.text import clean_note, one_line
from rules.records.world import Evening, Note
from rules.state.days import past_day
from rules.state.history import recall
from rules.state.turn import Turn


def _words(text: str) -> str:
    if words := clean_note(text):
        return words
    raise Refusal("The note is empty. Type something.")


def _write(turn: Turn, note: Note, old: Note | None) -> Note:
    if note != old:
        text = f"Note {note.id} struck out" if note.retired else quoted(note.text)
        turn.say("public note" if note.public else "note", text, on=note.day)
    return turn.put(note, was=old)


def add_note(turn: Turn, text: str, on: str | None = None, public: bool = False) -> Note:
    day = past_day(turn.campaign, on, "A note")
    return _write(turn, Note(turn.campaign.next_id(Note), day, _words(text), public), None)


def edit_note(
    turn: Turn, note: int, text: str | None = None, on: str | None = None, public: bool | None = None
) -> Note:
    old = recall(turn.campaign, turn.past, Note, note)
    new = replace(
        old,
        text=old.text if text is None else _words(text),
        day=old.day if on is None else past_day(turn.campaign, on, "A note"),
        public=old.public if public is None else public,
    )
    return _write(turn, new, old)


def retire_note(turn: Turn, note: int, retired: bool = True) -> Note:
    old = recall(turn.campaign, turn.past, Note, note)
    return _write(turn, replace(old, retired=retired), old)


def begin_evening(turn: Turn, title: str = "") -> Evening:
    """Recaps start from the latest mark."""
    number = (turn.campaign.get(Evening) or Evening()).number + 1
    title = one_line(clean_note(title))
    turn.say("evening", f"Evening {number} begins{f': {quoted(title)}' if title else ''}")
    return turn.put(Evening(number))
