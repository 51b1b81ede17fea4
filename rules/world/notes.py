"""Notes: what they are about, who they are for, and the encounters that are kept as notes."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import escape_refs, ref, refs, tag
from rules.base.refusal import Refusal
from rules.base.text import clean_note
from rules.records.world import Note, Party, Region, Table
from rules.state.campaign import Campaign
from rules.state.days import past_day
from rules.state.turn import Turn
from rules.world.inheritance import known_to
from rules.world.lifecycle import Lifecycle, amend
from rules.world.naming import given_or
from rules.world.note_subjects import Thing, tag_of, thing_named


class NoteRequest(NamedTuple):
    text: str | None = None
    on: str | None = None
    public: bool | None = None
    about: Sequence[str] | None = None
    parties: Sequence[str] | None = None  # those that it is for
    pinned: bool | None = None
    prep: bool | None = None


def _words(text: str) -> str:
    if words := clean_note(text):
        return words
    raise Refusal("The note is empty. Type something.")


def _kind(note: Note) -> str:
    if note.table:
        return "encounter note"
    if note.prep:
        return "prep note"
    if note.parties:
        return "party note"
    return "public note" if note.public else "note"


def _line(note: Note) -> str:
    if note.retired:
        return f"Note {note.id} struck out"
    if not note.table:
        return escape_refs(note.text)
    text = f"Encounter on {ref(Table, note.table)}, {note.roll}"
    if note.parties:
        text += f", for {refs(Party, note.parties)}"
    if note.region:
        text += f", in {ref(Region, note.region)}"
    return f"{text}: {escape_refs(note.text)}"


def _announce(turn: Turn, note: Note, verb: str = "") -> None:
    """Set the journal line to the note itself, since the journal shows only a note's latest line."""
    turn.say(_kind(note), _line(note), on=note.day, about=note.tags)


NOTES = Lifecycle(Note, _announce)


def _add(turn: Turn, note: Note) -> Note:
    _announce(turn, note)
    return turn.put(note)


def _about(campaign: Campaign, names: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(tag_of(thing_named(campaign, name)) for name in names if name.strip()))


def _apply_request(turn: Turn, old: Note, request: NoteRequest) -> Note:
    campaign = turn.campaign
    note = replace(
        old,
        day=old.day if request.on is None else past_day(turn.world, request.on, "A note"),
        text=_words(given_or(request.text, old.text)),
        public=given_or(request.public, old.public),
        about=old.about if request.about is None else _about(campaign, request.about),
        parties=old.parties if request.parties is None else campaign.ids_of(Party, request.parties),
        pinned=given_or(request.pinned, old.pinned),
        prep=given_or(request.prep, old.prep),
        # To reword an encounter, or to say who has it, is to confirm it.
        held=old.held and (request.text, request.public, request.parties) == (None, None, None),
    )
    if not note.prep:
        note = replace(note, done=None)
    elif note.public or note.parties:
        raise Refusal(
            "A prep note is for you alone. Do not share it, or make it an ordinary note.", field="prep"
        )
    if request.pinned and not note.tags:
        raise Refusal("A note is pinned to the things that it is about. Name one.", field="about")
    for party in note.parties:
        if (day := campaign.party_day(party)) < note.day:
            turn.warn(
                f"{campaign.require(Party, party).name} is on {turn.dated(day)}, and "
                f"has it from {turn.dated(note.day)}."
            )
    return note if note.tags else replace(note, pinned=False)


def add_note(turn: Turn, request: NoteRequest) -> Note:
    """Add a note.

    Without a date, it takes the active group's day, or else the earliest of its parties' days.
    """
    campaign = turn.campaign
    if not turn.active_group and (parties := campaign.ids_of(Party, request.parties or ())):
        turn.move_to(min(map(campaign.party_day, parties)))
    return _add(turn, _apply_request(turn, Note(campaign.next_id(Note), turn.today, ""), request))


def edit_note(turn: Turn, note: int, request: NoteRequest) -> Note:
    return amend(turn, NOTES, note, lambda old: _apply_request(turn, old, request))


def finish_prep(turn: Turn, note: int, done: bool = True, on: str | None = None) -> Note:
    """Mark a prep note done, which takes it off Today, or put it back."""

    def change(old: Note) -> Note:
        if not old.prep:
            raise Refusal(f"Note {note} is not a prep note, so it cannot be done. Check its number.")
        if done and not (old.is_waiting or on):
            raise Refusal(f"Note {note} is done already. Check its number.")
        day = max(old.day, past_day(turn.world, on, "It"))
        return replace(old, done=day if done else None)

    return amend(turn, NOTES, note, change)


def waiting_prep(campaign: Campaign) -> list[Note]:
    """Return the prep notes that are not done, oldest first."""
    waiting = (note for note in campaign.all(Note) if note.is_waiting)
    return sorted(waiting, key=lambda note: (note.day, note.id))


def keep_encounter(
    turn: Turn, table: int, roll: int, text: str, party: int, region: int, journey: int = 0
) -> Note:
    """Save an encounter as a note on the turn's day. The party and the region may be 0."""
    note = Note(
        turn.campaign.next_id(Note),
        turn.today,
        text,
        about=(tag(Region, region),) if region else (),
        parties=(party,) if party else (),
        table=table,
        roll=roll,
        journey=journey,
        held=bool(journey),
        in_form=bool(journey) and turn.follows_group,
    )
    return _add(turn, note)


def pinned_to(campaign: Campaign, thing: Thing) -> list[Note]:
    """Return the notes that are pinned to a thing, earliest first."""
    own = tag_of(thing)
    pinned = (note for note in campaign.all(Note) if note.pinned and own in note.tags)
    return sorted(pinned, key=lambda note: (note.day, note.id))


def notes_for(campaign: Campaign, party: int, first: int, last: int) -> list[Note]:
    """Return the notes of these days that a party may read, earliest first."""
    public = [note for note in campaign.index().during(Note, first, last) if note.public and not note.parties]
    theirs = known_to(campaign, Note, party, first, last)
    return sorted([*public, *theirs], key=lambda note: (note.day, note.id))
