"""The form for a note."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from rules.base.record import Named
from rules.base.refusal import Refusal
from rules.base.text import search_key
from rules.map.atlas import Spot
from rules.records.chase import Chase, Hunter
from rules.records.map import Site
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Creature, Note, Party, Raid, Region
from rules.world import notes
from rules.world.note_subjects import (
    THINGS,
    Thing,
    hex_labelled,
    hex_thing,
    thing_named,
    things_tagged,
    unambiguous_name,
)
from rules.world.notes import NoteRequest
from saves.cells import joined
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.correcting import toggle_struck
from tui.shell.pickers import MANY_HINT, day_field, pick_many
from tui.shell.state import UiState
from tui.text.notes import sharing_text


def _also_at(ui: UiState) -> list[Thing]:
    found: list[Thing] = [thing for kind in THINGS if (thing := ui.page.named_at_cursor(kind))]
    return found[:1]


def _under_cursor(ui: UiState) -> list[Thing]:
    world = ui.world
    match subject := ui.subject:
        case Named() if isinstance(subject, THINGS):
            return [subject]
        case Spot(hex=key):
            return [*_also_at(ui), hex_thing(world, key)][::-1]
        case Hunt(party=party, creature=creature, region=region):
            return [
                world.require(Party, party),
                world.require(Creature, creature),
                world.require(Region, region),
            ]
        case Journey(party=party, regions=(*_, region)):
            return [world.require(Party, party), *([world.require(Region, region)] if region else [])]
        case Raid(region=region):
            return [world.require(Region, region)]
        case Chase(hunters=hunters, region=region):
            things: list[Thing] = [world.require(Hunter, hunter) for hunter in hunters]
            return [*things, world.require(Region, region)] if region else things
    return _also_at(ui)


def _about_field(ui: UiState, things: Sequence[Thing]) -> Field:
    campaign = ui.ledger.campaign

    @cache
    def everything() -> list[str]:
        things: list[Thing] = [thing for kind in THINGS for thing in campaign.active(kind)]
        things += [site for site in campaign.all(Site) if site.name]
        counts = Counter(search_key(thing.name) for thing in things)
        return [
            unambiguous_name(campaign, each) if counts[search_key(each.name)] > 1 else each.name
            for each in things
        ]

    def kind_of(name: str) -> str:
        try:
            return thing_named(campaign, name).noun
        except Refusal:
            return ""

    return Field(
        "about",
        "About",
        joined(unambiguous_name(campaign, thing) for thing in things),
        "many",
        lambda _: everything(),
        hint=f"It shows on the page of each. {MANY_HINT}",
        blank="nothing",
        extra=True,
        remark=kind_of,
        literal=lambda text: hex_labelled(campaign, text),
    )


def _optional_fields(ui: UiState, note: Note, things: Sequence[Thing]) -> list[Field]:
    public = "Every party's players may read it, in their recaps. Otherwise it is for you alone."
    fields = [
        checkbox("prep", "Prep", "It waits on Today until it is done.", note.prep),
        day_field(ui, note.day, extra=True),
        checkbox("public", "Public", public, note.public),
    ]
    if note.parties or len(ui.names(Party)) > 1:
        hint = f"Only these parties' players may read it. {MANY_HINT}"
        fields.append(
            pick_many(
                ui, Party, "parties", "Share with", note.parties, hint=hint, blank="no party", extra=True
            )
        )
    pin = "It stays at the top of the page of each thing that it is about."
    return [
        *fields,
        _about_field(ui, things),
        checkbox("pinned", "Pinned", pin, note.pinned),
    ]


def note_form(ui: UiState, old: Note | None = None, things: Sequence[Thing] = ()) -> None:
    """Open the form for a new note about some things, or for an old note."""

    def submit(v: Values) -> None:
        request = v.changes(old).request(NoteRequest)
        if old:
            done = ui.do(notes.edit_note, old.id, request)
        else:  # a new note is dated the active group's day, whichever party it is shared with
            done = ui.do(notes.add_note, request._replace(on=v.maybe("on") or str(ui.world.day)))
        where = "on Today" if done.value.is_waiting else "in the journal"
        ui.say(f"Note saved {where}, {sharing_text(ui.world, done.value)}.", warnings=done.warnings)

    note = old or Note(0, ui.world.day, "")
    fields = [
        Field(
            "text",
            "Note",
            note.text,
            "note",
            hint="It is yours alone, unless you share it below. [[ links to a name.",
        ),
        *_optional_fields(ui, note, things or things_tagged(ui.world, note.about)),
    ]
    ui.ask(Form("Edit note" if old else "Write a note", fields, submit, choice_rows=4, about=[old]))


def write_note(ui: UiState) -> None:
    note_form(ui, things=_under_cursor(ui) if ui.page.prefills else ())


retire_note = toggle_struck(notes.NOTES)
