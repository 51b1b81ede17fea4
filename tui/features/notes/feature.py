"""What the UI has for notes."""

from rules.records.world import Note
from tui.features.notes.forms import choose_note, note_form, retire_note, write_note
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature, Kind

FEATURE = Feature(
    actions=[
        Action(HelpSection.JOURNAL, 10, "note", "N", "note", "Note: write one", write_note),
        Action(
            HelpSection.JOURNAL,
            14,
            "pin",
            "P",
            "pin",
            "Pin, edit or strike out the notes on the row",
            choose_note,
        ),
    ],
    kinds=[Kind(Note, edit=note_form, retire=retire_note)],
)
