"""What the UI has for notes."""

from rules.records.world import Note
from rules.world import notes
from rules.world.notes import NoteRequest
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.actions import Action, Group
from tui.shell.feature import Feature, Kind
from tui.shell.pickers import day_field
from tui.shell.state import UiState


def note_form(ui: UiState, old: Note | None = None) -> None:
    def submit(v: Values) -> None:
        changes = v.changes(old)
        request = NoteRequest(
            text=changes.text("text"), on=changes.text("on"), public=changes.ticked("public")
        )
        if old:
            ui.do(notes.edit_note, old.id, request)
        else:
            ui.do(notes.add_note, request)
            ui.say(f"Note saved in the journal, {'for recaps too' if request.public else 'for you alone'}.")

    fields = [
        Field(
            "text",
            "Note",
            old.text if old else "",
            "note",
            hint="Tab leads on to the day, and to who may see it.",
        ),
        day_field(ui, old.day if old else None, extra=True),
        Field(
            "public",
            "Public",
            bool(old and old.public),
            "tick",
            hint="Public notes go into recaps. The rest are yours alone.",
            extra=True,
        ),
    ]
    ui.ask(Form("Edit note" if old else "Write a note", fields, submit))


FEATURE = Feature(
    actions=[
        Action(Group.JOURNAL, 10, "note", "N", "note", "Note: write one", note_form),
    ],
    kinds=[
        Kind(
            Note, edit=note_form, retire=lambda ui, note: ui.do(notes.retire_note, note.id, not note.retired)
        )
    ],
)
