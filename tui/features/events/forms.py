"""The form for an event."""

from rules.base.text import plural
from rules.chase import events
from rules.chase.events import EVERYONE, EventRequest, entrants_named, read_scale
from rules.chase.quarries import QUARRIES
from rules.chase.standings import recently_imported_hunters
from rules.records.chase import Event, Hunter
from rules.records.world import Party, Region
from saves.cells import joined
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.pickers import day_field, name_field, pick
from tui.shell.state import UiState
from tui.text.lines import Line, muted, title
from tui.text.phrases import record_names


def _entrants_field(ui: UiState, old: Event | None) -> Field:
    world = ui.world
    hunters = (
        [world.require(Hunter, each) for each in old.entrants]
        if old
        else recently_imported_hunters(world, ui.past)
    )
    parties = {world.require(Party, hunter.party).name for hunter in world.active(Hunter) if hunter.party}
    return Field(
        "entrants",
        "Entrants",
        joined(hunter.name for hunter in hunters if not hunter.retired),
        "many",
        [EVERYONE, *ui.names(Hunter), *sorted(parties)],
        "Hunters, a party for all of its hunters, or everyone. Those just imported are filled in.",
        "no roster",
        extra=True,
    )


def _animal_fields(old: Event | None) -> list[Field]:
    hint = "What the animal is called at this event."
    return [
        Field(
            f"animal {quarry.number}",
            f"Quarry {quarry.number}",
            old.animal(quarry.number) if old else "",
            hint=hint,
            blank=quarry.name,
            extra=True,
        )
        for quarry in QUARRIES.values()
    ]


def event_form(ui: UiState, old: Event | None = None) -> None:
    """Open the form that adds an event, or edits `old`."""

    def submit(v: Values) -> None:
        changes = v.changes(old)
        request = changes.request(
            EventRequest,
            animals=[f"{n}={v[f'animal {n}']}" for n in QUARRIES if f"animal {n}" in changes.keys],
        )
        done = ui.do(events.edit_event, old.name, request) if old else ui.do(events.add_event, request)
        ui.pages.show("Events", done.value)

    def preview(v: Values) -> list[Line]:
        names = record_names(ui.world, Hunter, entrants_named(ui.world, v.listed("entrants")))
        if not names:
            return [muted("With entrants, the event shows who is still awaited.")]
        return [title(plural(len(names), "entrant")), ", ".join(names)]

    fields = [
        name_field(old, "Its day's chases will be proposed as part of it."),
        pick(
            ui,
            Region,
            old.region if old else 0,
            blank="none",
            hint="Its kills come out of this region's counts.",
        ),
        _entrants_field(ui, old),
        Field(
            "scale",
            "Glory",
            " ".join(map(str, old.scale)) if old else "",
            hint="Points for a solo kill of each quarry, from the rabbit to the hart, as in 0 1 1 2 3.",
            blank="asked at each kill",
            extra=True,
            check=read_scale,
        ),
        *_animal_fields(old),
        day_field(ui, old.day if old else None, extra=True),
    ]
    heading = "Edit event" if old else "Open a hunting event"
    ui.ask(Form(heading, fields, submit, preview=preview, left=40, about=[old]))
