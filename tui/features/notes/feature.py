"""The UI's actions for notes."""

from functools import partial

from rules.map.atlas import Spot
from rules.records.chase import Chase, Hunter
from rules.records.search import Hunt
from rules.records.story import Topic
from rules.records.travel import Journey
from rules.records.world import Creature, Note, Party, Raid, Region
from rules.state.campaign import World
from rules.state.turn import Past
from rules.story.links import Links
from tui.features.notes.forms import choose_note, note_form, retire_note, write_note
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Feature, Kind
from tui.text.lines import Line, key_values, title
from tui.text.notes import about_text, readers_text
from tui.text.phrases import day_text
from tui.text.story import with_links


def _describe(world: World, note: Note, past: Past | None) -> list[Line]:
    state = "" if note.done is None else f"done on {world.almanac.short(note.done)}"
    about = key_values(
        ("About", about_text(world, note)),
        ("Read by", readers_text(world, note) or "you alone"),
        ("Prep", (state or "waiting") if note.prep else ""),
        ("State", "struck out" if note.retired else ""),
    )
    return [title(day_text(world, note.day)), with_links(Links(world), note.text, note), "", *about]


FEATURE = Feature(
    actions=[
        Action(
            HelpSection.JOURNAL,
            10,
            "note",
            "Note: write one, for you or for the players",
            write_note,
            key="N",
            label="note",
            on=(Region, Creature, Party, Hunter, Hunt, Raid, Chase, Journey, Spot, Topic),
            words="add new create journal log memo",
            aliases=("note-for",),
        ),
        Action(
            HelpSection.JOURNAL,
            14,
            "pin",
            "Notes on this: pin, edit or strike them out",
            choose_note,
            key="P",
            label="pin",
            on=(Region, Creature, Party, Hunter, Topic, Spot),
            listed=lambda ui: ui.world.next_id(Note) > 1,
        ),
        Action(
            HelpSection.JOURNAL,
            11,
            "prep",
            "Prep note: it waits on Today for the next evening",
            partial(write_note, prep=True),
            label="prep",
            on=(Topic,),
            words="add new plan todo",
        ),
    ],
    kinds=[Kind(Note, _describe, edit=note_form, retire=retire_note)],
)
