"""The UI's actions for notes."""

from rules.map.atlas import Spot
from rules.records.chase import Chase, Hunter
from rules.records.search import Hunt
from rules.records.story import Topic
from rules.records.travel import Journey
from rules.records.world import Creature, Note, Party, Raid, Region
from rules.state.campaign import World
from rules.state.turn import Past
from rules.story.links import Links
from tui.features.notes.forms import note_form, retire_note, write_note
from tui.shell.actions import Action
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
            "note",
            "Note: write one. Its options make it prep, share it or pin it",
            write_note,
            on=(Region, Creature, Party, Hunter, Hunt, Raid, Chase, Journey, Spot, Topic),
            words="add new write create journal log memo pin plan todo",
        ),
    ],
    kinds=[Kind(Note, _describe, edit=note_form, retire=retire_note)],
)
