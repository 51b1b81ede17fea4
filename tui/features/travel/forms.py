"""Forms for journeys, and for revealing hexes."""

from collections.abc import Callable, Sequence

from rules.base import limits
from rules.base.text import name_order
from rules.hexes.layout import Bounds
from rules.hexes.picture import Marker, Trail
from rules.map.atlas import Atlas, Spot
from rules.records.map import HexMap, Site
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Party, Region
from rules.state.seating import playing
from rules.state.turn import Turn
from rules.travel import journeys
from rules.travel.fog import reveal
from rules.travel.plans import JourneyRequest
from saves.cells import split
from tui.features.travel.wording import goal_text, plan_lines, route_labels
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.pickers import day_field, pick, selected_name
from tui.shell.state import UiState
from tui.text.hexes.view import MapView
from tui.text.lines import Line

_DRAWING = 42, 12  # columns and rows, beside the fields at 80x24


def place_here(ui: UiState) -> str:
    """The hex or the region under the cursor."""
    if isinstance(ui.subject, Spot):
        return Atlas(ui.campaign).label(ui.subject.hex)
    return selected_name(ui, Region) if ui.page.prefills else ""


def place_field(ui: UiState, key: str, label: str, value: str, blank: str = "") -> Field:
    """A region, or where there is a map, also a hex."""
    places = sorted((site.name for site in ui.campaign.all(Site) if site.name), key=name_order)
    hint = "A region, a named place, or a hex's label." if ui.campaign.get(HexMap) else "A region."
    return Field(key, label, value, "pick", [*ui.names(Region), *places], hint, blank, lenient=True)


def _stops(text: str) -> list[str]:
    """Labels may be typed with only spaces between."""
    return [word for item in split(text) for word in (item.split() if item[0].isdigit() else [item])]


def _how_fields(ui: UiState, via: bool, days: int | None = None, day: int | None = None) -> list[Field]:
    has_map = ui.campaign.get(HexMap) is not None
    fields = []
    if has_map:
        hint = "Hexes to go by, in order, as in 0304 0507."
        fields.append(
            Field("via", "Via", blank="as it was" if via else "the cheapest", hint=hint, extra=True)
        )
    blank = "by the route" if has_map else ""
    between = 1, limits.ADVANCE_DAYS
    fields.append(
        Field("days", "Days", days, blank=blank, hint="The days outright.", extra=has_map, between=between)
    )
    return [*fields, day_field(ui, day, extra=True)]


def _drawn(ui: UiState, journey: Journey) -> Sequence[Line]:
    if not route_labels(ui.campaign, journey):
        return []
    atlas, name = Atlas(ui.campaign), ui.campaign.the(Party, journey.party).name
    around = [key for step in journey.hexes for key in atlas.layout.within(step, 2) if atlas.get(key)]
    picture = atlas.picture()._replace(
        bounds=Bounds.around(around or journey.hexes),
        markers=[Marker(journey.hexes[0], "party", name)],
        trails=[Trail(journey.hexes, name)],
    )
    view = MapView(picture, journey.hexes[len(journey.hexes) // 2])
    return view.lines(*view.fit(*_DRAWING), ui.host.abilities(), cursor=False)


def _ask(
    ui: UiState, heading: str, fields: list[Field], act: Callable[[Turn, Values], Journey], button: str
) -> None:
    def preview(values: Values) -> list[Line]:
        journey = ui.ledger.preview(act, values).value
        return [*plan_lines(ui.campaign, journey), *_drawn(ui, journey)]

    start = "button" if fields[0].value and fields[1].value and button == "Set out" else ""
    ui.ask(
        Form(
            heading,
            fields,
            lambda v: ui.do(act, v),
            button,
            preview=preview,
            preview_rows=18,
            slow=True,
            confirm=True,
            start=start,
            left=29,
        )
    )


def journey_form(ui: UiState) -> None:
    def act(turn: Turn, v: Values) -> Journey:
        request = JourneyRequest(v["to"], _stops(v["via"]), v.number("days"), v.maybe("on"))
        return journeys.start_journey(turn, v["party"], request)

    campaign = ui.campaign
    busy = {each.party for each in campaign.all(Journey)} | {
        each.party for each in campaign.all(Hunt) if each.afoot
    }
    here = playing(campaign).parties
    parties = sorted(campaign.active(Party), key=lambda party: (party.id not in here, party.id in busy))
    party = ui.subject.name if isinstance(ui.subject, Party) else ""
    if not party and len(free := [each for each in parties if each.id in here and each.id not in busy]) == 1:
        party = free[0].name
    fields = [
        pick(ui, Party, party, choices=[each.name for each in parties]),
        place_field(ui, "to", "To", place_here(ui)),
        *_how_fields(ui, via=False),
    ]
    _ask(ui, "Journey", fields, act, "Set out")


def amend_form(ui: UiState, old: Journey) -> None:
    def act(turn: Turn, v: Values) -> Journey:
        changes = v.changes(old)
        days = changes.number("days") if v.maybe("days") else None
        request = JourneyRequest(v.maybe("to"), _stops(v["via"]) or None, days, changes.text("on"))
        return journeys.amend_journey(turn, old.id, request)

    to = place_field(ui, "to", "To", "", blank=goal_text(ui.campaign, old))
    fields = [to, *_how_fields(ui, True, None if old.pace else old.days, old.started)]
    _ask(ui, f"Amend journey {old.id}", fields, act, "Amend")


def reveal_form(ui: UiState) -> None:
    def submit(v: Values) -> None:
        ui.do(reveal, v["party"], _stops(v["places"]), v.ticked("hide"))

    Atlas(ui.campaign)  # refuses, with the remedy, if there is no map
    fields = [
        pick(ui, Party),
        Field("places", "Hexes", place_here(ui), hint="Labels or regions, as in: 0304 0305; Elderwood"),
        Field("hide", "Hide", False, "tick", hint="Take them off the party's map instead.", extra=True),
    ]
    ui.ask(Form("Reveal hexes to a party", fields, submit))
