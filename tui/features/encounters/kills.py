"""Offering to record kills after an encounter with creatures from the bestiary."""

from rules.base import limits
from rules.base.links import without_links
from rules.encounters.creatures_met import (
    CreatureCount,
    RolledEncounter,
    creatures_named,
    encounters_in,
    killable_creatures,
)
from rules.records.world import Note, Party, Region
from rules.state.turn import Turn
from rules.world.bulk_counts import record_kills
from rules.world.notes import NoteRequest, edit_note
from rules.world.takes import TakeRequest
from tui.features.creatures.wording import found_creature_lines
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.correcting import do_or_warn
from tui.shell.pickers import pick
from tui.shell.state import UiState
from tui.text.lines import Line, Span, muted, title
from tui.text.rolled_counts import rolled_count

_MAX_CREATURES = 6


def _warnings_shown(ui: UiState) -> list[Line]:
    """Return the message's warnings, which hold the table's notes for the GM. A dialog may cover them."""
    return [line for line in ui.message if isinstance(line, Span) and line.role == "warn"]


def _kills_form(ui: UiState, encounter: RolledEncounter, seen: list[CreatureCount], biome: str) -> Form:
    def record(turn: Turn, v: Values) -> None:
        counts = [(each.creature.name, v.number(f"count {each.creature.id}")) for each in seen]
        who, day = v.maybe("party"), str(encounter.day)
        record_kills(
            turn, [TakeRequest(name, count, v["region"], who, day) for name, count in counts if count]
        )

    def preview(v: Values) -> list[Line]:
        region = ui.world.named(Region, v["region"])
        return [
            line for each in seen for line in (*found_creature_lines(ui.world, each.creature, region), "")
        ]

    world = ui.world
    homes = dict.fromkeys(home for each in seen for home in world.homes(each.creature))
    regions = [home.name for home in sorted(homes, key=lambda home: home.biome != biome)]
    region, party = world.get(Region, encounter.region), world.get(Party, encounter.party)
    hint = "Once it is played out, how many were killed? K records a kill later."
    fields = [
        Field(
            f"count {creature.id}",
            creature.name[:16],
            hint=f"{number:,} came. {hint}",
            blank="none",
            between=(0, limits.COUNT),
            resolve=rolled_count,
        )
        for creature, number in seen
    ]
    fields += [
        pick(ui, Region, region.name if region else "", choices=regions, extra=bool(region)),
        pick(ui, Party, party.name if party else "", blank="no party", extra=True),
    ]
    return Form(
        "Were any killed?",
        fields,
        lambda v: do_or_warn(ui, lambda turn: record(turn, v)),
        "Record",
        [title(without_links(encounter.text)), *_warnings_shown(ui)],
        preview,
        choice_rows=3,
    )


def offer_kills(ui: UiState, encounter: RolledEncounter, biome: str = "") -> None:
    """Ask how many of an encounter's creatures were killed. Regions of the `biome` are listed first."""
    if seen := killable_creatures(ui.world, encounter)[:_MAX_CREATURES]:
        ui.ask(_kills_form(ui, encounter, seen, biome))
    elif named := creatures_named(ui.world, encounter.text):
        names = ", ".join(each.creature.name for each in named)
        ui.message.append(muted(f"No {names} has a population there, so there is no kill to record."))


def _road_form(ui: UiState, note: Note) -> Form:
    """Show an encounter on the road before its party's recap has it."""

    def submit(v: Values) -> None:
        message = ui.message
        request = NoteRequest(v.changes(note).text("text"), parties=[party] if v.checked("shared") else [])
        done = ui.do(edit_note, note.id, request)
        ui.message = message
        offer_kills(ui, RolledEncounter(done.value.text, note.parties[0], note.region, note.day))

    party = ui.world.require(Party, note.parties[0]).name
    fields = [
        Field("text", "They meet", note.text, hint="Reword it as you like. Enter when it is played out."),
        checkbox("shared", "In their recap", "Uncheck to hide it from them.", True),
    ]
    # In full, as the field shows only the end of a long one.
    intro = [title(without_links(note.text)), *_warnings_shown(ui)]
    return Form(f"{party} have an encounter", fields, submit, "Confirm", intro, about=[note])


def offer_last_kills(ui: UiState) -> None:
    """Show each encounter that the last action rolled on the road, and call `offer_kills` for any other."""
    for change in reversed(ui.ledger.head.changes):
        if isinstance(change.after, Note) and change.after.held and change.before is None:
            ui.ask(_road_form(ui, change.after))
        else:
            for encounter in encounters_in([change]):
                offer_kills(ui, encounter)
