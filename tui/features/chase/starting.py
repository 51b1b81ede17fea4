"""The form that begins a chase."""

from dataclasses import replace

from rules.chase.standings import event_on, roster
from rules.chase.starting import repeat_entry_warnings, start_chase
from rules.records.chase import Event, Hunter
from rules.records.world import Region
from rules.state.active_group import playing_group
from tui.features.chase.forms import ask_next_step
from tui.kit.dialogs import offer
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.kit.form_dialog import FormDialog
from tui.shell.pickers import day_field, pick, pick_many, selected_name
from tui.shell.state import UiState
from tui.text.lines import Span


def default_event(ui: UiState) -> Event | None:
    """Return the event under the cursor, or else the one held on the active group's day."""
    if isinstance(ui.subject, Event):
        return ui.subject
    return event_on(ui.world, ui.past_view.day if ui.past_view else playing_group(ui.world).day)


def _hunters_field(ui: UiState, event: Event | None) -> Field:
    """Return the field for the hunters. At an event, those who have not yet hunted are listed first."""
    field = pick_many(
        ui, Hunter, "hunters", "Hunters", filter(None, [selected_name(ui, Hunter)]), blank="one to three"
    )
    if event is None:
        return field
    hunted, out, awaited = roster(ui.world, event)
    states = {hunter.name: "awaited" for hunter in awaited}
    busy = {hunter.name: "out" for hunter in out}
    busy |= {hunter.name: "has hunted" for hunter in hunted if not hunter.retired}
    for name in ui.names(Hunter):
        if name not in busy:
            states.setdefault(name, "")
    states |= busy
    return replace(field, choices=list(states), remark=lambda name: states.get(name, ""))


def chase_form(ui: UiState) -> None:
    """Open the form that begins a chase. It warns of a hunter's second turn at an event."""

    def start(v: Values) -> None:
        request = v.listed("hunters"), v.maybe("region"), v.maybe("event"), v.maybe("on")

        def begin() -> None:
            ask_next_step(ui, ui.do(start_chase, *request))

        twice = repeat_entry_warnings(ui.world, ui.ledger.preview(start_chase, *request).value)
        if not twice:
            begin()
            return
        offer(
            ui,
            "A second turn at the event",
            [Span(text, "warn") for text in twice],
            ("Go back", "choose other hunters", lambda: ui.open(dialog)),
            ("Begin anyway", "both chases count", begin),
        )

    pick(ui, Hunter)  # refuses, with the remedy, if there are none
    event = default_event(ui)
    if event and (event.retired or event.day > ui.world.day):
        event = None
    region = event.region if event else 0
    fields = [
        _hunters_field(ui, event),
        pick(ui, Region, region, blank="none", hint="A kill comes out of its count.", extra=bool(region)),
        pick(ui, Event, event.name if event else "", blank="none", extra=True),
        day_field(ui, event.day if event else None, extra=True),
    ]
    ui.open(dialog := FormDialog(ui, Form("Begin a chase", fields, start, "Begin")))
