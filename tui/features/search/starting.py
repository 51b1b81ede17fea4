"""Sending a party out, again or anew, and changing what it brings."""

from rules.base.record import Named
from rules.corrections.hunts import HuntCorrection, amend_hunt
from rules.records.search import Hunt, Outfit
from rules.records.world import Creature, Party, Region
from rules.search import hunts, starting
from rules.search.due import is_due
from rules.search.modifiers import Search
from rules.search.plan import coming_save, why_none_to_find
from rules.state.active_group import playing_group
from rules.state.turn import Turn
from tui.features.search.fields import (
    ANYWAY,
    chosen_search,
    first_field,
    outfit_fields,
    outfit_request,
    plan_preview,
    search_fields,
    travel_choice,
    travel_fields,
)
from tui.features.search.forms import play_hunt
from tui.features.search.wording import hunt_names, plan_lines
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.pickers import DAY_HINT, day_field, pick, selected_name
from tui.shell.state import UiState
from tui.text.lines import Line


def hunt_form(ui: UiState, search: Search | None = None, travel: bool | None = None) -> None:
    """Open the form that starts a hunt, filled in from `search` if given."""

    def start(v: Values) -> None:
        who = v["party"], v["creature"], v["region"]
        how = v.checked("anyway"), v.maybe("on"), travel_choice(ui, v)
        done = ui.do(starting.start_hunt, *who, outfit_request(v).outfit(), *how)
        ui.pages.show("Today")
        if is_due(ui.world, done.value):
            play_hunt(ui, done.value)

    outfit = outfit_fields(ui, search.outfit if search else Outfit(), lambda v: chosen_search(ui, v))
    on = day_field(ui, extra=True, hint=f"For a hunt that you forgot to enter. {DAY_HINT}")
    fields = [*search_fields(ui, search), *travel_fields(ui, travel), *outfit, on, ANYWAY]
    begin = ("anyway" if why_none_to_find(ui.world, search) else "button") if search else first_field(ui)
    ui.ask(Form("Hunt", fields, start, "Set out", preview=lambda v: plan_preview(ui, v), start=begin))


def repeat_hunt(ui: UiState) -> None:
    """Repeat the last hunt of the party under the cursor, or else of the free party that set out last."""
    party = selected_name(ui, Party) if isinstance(ui.subject, Party) and ui.page.prefills else None
    search = starting.last_search(ui.world, party, playing_group(ui.world).parties)
    if why_none_to_find(ui.world, search):
        hunt_form(ui, search)
    else:
        ui.do(starting.repeat_hunt, search.party.name)


def who_fields(ui: UiState, hunt: Hunt, hint: str, extra: bool = False) -> list[Field]:
    """Return the fields that amend a hunt's party, creature and region."""
    ids: dict[type[Named], int] = {Party: hunt.party, Creature: hunt.creature, Region: hunt.region}
    return [pick(ui, kind, number, hint=hint, extra=extra) for kind, number in ids.items()]


def outfit_form(ui: UiState, hunt: Hunt) -> None:
    """Open the form that changes what a party brings to its next Save."""

    def amend(turn: Turn, values: Values) -> Hunt:
        amend_hunt(turn, hunt.id, values.changes(hunt).request(HuntCorrection))
        return hunts.edit_hunt(turn, hunt.id, outfit_request(values, hunt.outfit))

    def preview(values: Values) -> list[Line]:
        done = ui.ledger.preview(amend, values)
        return plan_lines(ui.world, coming_save(ui.world, done.value))

    search = Search.of(ui.world, hunt)._replace(outfit=Outfit())
    fields = outfit_fields(ui, hunt.outfit, lambda _: search)
    if not hunt.saves:
        fields += who_fields(ui, hunt, "If it was entered wrongly.", extra=True)
    heading = "{} after {} in {}".format(*hunt_names(ui.world, hunt))
    ui.ask(Form(heading, fields, lambda v: ui.do(amend, v), preview=preview, about=[hunt]))
