"""What the UI has for notes."""

from rules.map.atlas import Spot
from rules.records.chase import Chase, Hunter
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Creature, Note, Party, Raid, Region
from tui.features.notes.forms import choose_note, note_form, retire_note, write_note
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature, Kind

FEATURE = Feature(
    actions=[
        Action(
            HelpSection.JOURNAL,
            10,
            "note",
            "N",
            "note",
            "Note: write one, for you or for the players",
            write_note,
            on=(Region, Creature, Party, Hunter, Hunt, Raid, Chase, Journey, Spot),
            words="add new create journal log memo",
            aliases=("note-for",),
        ),
        Action(
            HelpSection.JOURNAL,
            14,
            "pin",
            "P",
            "pin",
            "Notes on this: pin, edit or strike them out",
            choose_note,
            on=(Region, Creature, Party, Hunter),
        ),
    ],
    kinds=[Kind(Note, edit=note_form, retire=retire_note)],
)
