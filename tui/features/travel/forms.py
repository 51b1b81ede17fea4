"""Forms for journeys, and for revealing hexes."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import name_order
from rules.derived.order import end_of
from rules.hexes.labels import Labels
from rules.hexes.layout import Bounds
from rules.hexes.picture import Marker, Trail
from rules.map.atlas import Atlas, Spot
from rules.records.map import HexMap, Site
from rules.records.search import Hunt
from rules.records.travel import Journey, Reveal
from rules.records.world import Party, Region
from rules.state.active_group import player_parties, playing_group
from rules.state.turn import Turn
from rules.travel import journeys
from rules.travel.fog import RevealRequest, amend_reveal, discover, reveal, share_map
from rules.travel.placing import atlas_of
from rules.travel.plans import JourneyRequest, first_hex, plan_journey
from rules.world.places import place_of, whereabouts
from saves.cells import split
from tui.features.travel.wording import goal_text, plan_lines, route_labels, sites_passed
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.kit.form_dialog import FormDialog
from tui.shell.pickers import day_field, default_name, pick, pick_player_party, selected_name
from tui.shell.state import UiState
from tui.text.hexes.view import MapView
from tui.text.lines import Line, Span, title, wrapped
from tui.text.phrases import record_name


def place_here(ui: UiState) -> str:
    """Return the hex or the region under the cursor."""
    if isinstance(ui.subject, Spot):
        return Atlas(ui.world).label(ui.subject.hex)
    return default_name(ui, Region)


def place_field(
    ui: UiState, key: str, label: str, value: str, blank: str = "", parties: bool = False
) -> Field:
    """Return a field for a region or, if there is a map, a hex."""
    places = sorted((site.name for site in ui.world.all(Site) if site.name), key=name_order)
    atlas, choices = atlas_of(ui.world), [*ui.names(Region), *places]
    hint = "A region, a named place, or a hex's label." if atlas else "A region."
    if parties:
        choices += ui.names(Party)
        hint += " Or another party."
    return Field(
        key,
        label,
        value,
        "pick",
        [] if ui.page.for_players else choices,  # most of these names are unknown to them
        hint,
        blank,
        lenient=True,
        literal=atlas.labelled if atlas else None,
    )


def _stops(ui: UiState, text: str) -> list[str]:
    """Split typed stops. Spaces alone may separate hex labels, even if a label holds a comma or space."""
    record = ui.world.get(HexMap)
    labels = record.labels if record else Labels()
    if labels.separator.strip() in (",", ";") or labels.separator == " ":
        text = re.sub(rf"\b(\d+|[A-Z]{{1,2}}){labels.separator[0]} ?(-?\d+)", r"\1.\2", text)
    return [
        word
        for item in split(text)
        for word in (item.split() if all(map(labels.read, item.split())) else [item])
    ]


def _how_fields(ui: UiState, amending: bool, days: int | None = None, day: int | None = None) -> list[Field]:
    has_map = ui.world.get(HexMap) is not None
    fields = []
    if has_map:
        hint = "Hexes, places or regions to go by, in order, as in: 0304 0507, Elderwood."
        if amending:
            hint += " A new goal without stops takes the cheapest way."
        fields.append(
            Field("via", "Via", blank="as it was" if amending else "the cheapest", hint=hint, extra=True)
        )
    blank = "by the route" if has_map else ""
    between = 1, limits.ADVANCE_DAYS
    fields.append(
        Field(
            "days", "Days", days, blank=blank, hint="How many days it takes.", extra=has_map, between=between
        )
    )
    return [*fields, day_field(ui, day, extra=True)]


def _drawing(ui: UiState, party: str, way: Sequence[int], width: int, height: int) -> Sequence[Line]:
    """Draw the land around a route or, if it has one hex, as much as fits around the party."""
    atlas, size = Atlas(ui.world), (width, max(height, 5))
    picture = atlas.picture()._replace(markers=[Marker(way[0], "party", party)])
    if len(way) == 1:
        view = MapView(picture, way[0])
        view.fill(*size, shrink=False)
    else:
        reach = 1 if height < 20 else 2
        around = [key for step in way for key in atlas.layout.within(step, reach) if atlas.get(key)]
        picture = picture._replace(bounds=Bounds.around(around or way), trails=[Trail(way)])
        view = MapView(picture, way[len(way) // 2])
        size = view.fit(*size)
    return view.lines(*size, ui.host.capabilities(), cursor=False)


def _own_hex(ui: UiState, name: str) -> list[int]:
    """Return the hex that a party would set out from, or nothing if it is not on the map."""
    party, atlas = ui.world.find(Party, name), atlas_of(ui.world)
    with suppress(Refusal):
        if party and atlas:
            return [first_hex(atlas, party.id, place_of(ui.world, party.id))]
    return []


def _ask(
    ui: UiState,
    heading: str,
    fields: list[Field],
    act: Callable[[Turn, Values], Journey],
    button: str,
    start: str = "",
    old: Journey | None = None,
) -> None:
    def preview(values: Values) -> list[Line]:
        party, (width, height) = (
            record_name(ui.world, Party, old.party) if old else values["party"],
            dialog.room,
        )
        lines: list[Line]
        way: Sequence[int]
        try:
            done = ui.ledger.preview(act, values)
        except Refusal as refusal:
            is_blank = refusal.field == "to" and not values["to"]
            lines, way = [Span(str(refusal), "muted" if is_blank else "warn")], _own_hex(ui, party)
        else:
            journey = done.value
            if for_players:
                return [title(journeys.length_text(journey))]
            lines = [*plan_lines(ui.world, journey), *(Span(each, "warn") for each in done.warnings[:2])]
            way = journey.hexes if route_labels(ui.world, journey) else ()
        if for_players or not way:
            return lines
        return [*lines, *_drawing(ui, party, way, width, height - len(wrapped(lines, width)))]

    for_players = ui.page.for_players
    has_drawing = ui.world.get(HexMap) is not None and not for_players

    form = Form(
        heading,
        fields,
        lambda v: ui.do(act, v),
        button,
        preview=preview,
        preview_rows=26 if has_drawing else 8,
        slow=True,
        drawing=has_drawing,
        about=[old],
        start=start,
        left=29,
    )
    ui.open(dialog := FormDialog(ui, form))


def journey_form(ui: UiState) -> None:
    """Open the form that sends a party on a journey, with a preview of the route."""

    def request(v: Values) -> JourneyRequest:
        if not v["to"]:
            raise Refusal("Say where to: a hex, a place, a region or a party.", field="to")
        return JourneyRequest(v["to"], _stops(ui, v["via"]), v.number("days"), v.maybe("on"))

    def has_new_places(v: Values) -> bool:
        journey = ui.ledger.preview(plan_journey, v["party"], request(v)).value
        visited = whereabouts(ui.world, end_of(journey.started)).visited.get(journey.party, ())
        return any(site.hex not in visited for site in sites_passed(ui.world, journey))

    def act(turn: Turn, v: Values) -> Journey:
        explore = v.check_state("explore")
        asked = request(v)._replace(explore=has_new_places(v) if explore is None else explore)
        return journeys.start_journey(turn, v["party"], asked)

    world = ui.world
    busy = {journey.party for journey in world.all(Journey)}
    busy |= {hunt.party for hunt in world.all(Hunt) if hunt.in_progress}
    here = playing_group(world).parties
    known = player_parties(world) if ui.page.for_players else world.active(Party)
    parties = sorted(known, key=lambda party: (party.id not in here, party.id in busy))
    free = [each for each in parties if each.id in here and each.id not in busy]
    party, to, start = "", place_here(ui), ""
    chosen = world.find(Party, selected_name(ui, Party))
    if chosen and (chosen in free or ui.page.for_players or isinstance(ui.subject, Party) or not free):
        going: Party | None = chosen
    else:  # a party under the cursor that cannot set out marks the goal
        going = free[0] if len(free) == 1 else None
    if going:
        if isinstance(ui.subject, Spot) and place_of(world, going.id).hex == ui.subject.hex:
            to = ""
        party, start = going.name, "button" if to else "to"
    if isinstance(ui.subject, Party) and not ui.page.prefills and list(here) != [ui.subject.id]:
        start = ""  # Today's cursor may be on any party
    fields = [
        pick(ui, Party, party, choices=[each.name for each in parties]),
        place_field(ui, "to", "To", to, blank="choose", parties=True),
        *_how_fields(ui, amending=False),
    ]
    if any(world.all(Site)):
        hint = "They halt at each hex with a name or notes that they have not entered before."
        fields.insert(
            2,
            checkbox(
                "explore",
                "Explore",
                hint,
                None,
                blank="automatic",
                follows=None if ui.page.for_players else has_new_places,
            ),
        )
    _ask(ui, "Journey", fields, act, "Set out", start)


def amend_form(ui: UiState, old: Journey) -> None:
    """Open the form that amends a journey's goal, stops or days."""

    def act(turn: Turn, v: Values) -> Journey:
        changes = v.changes(old)
        days = changes.number("days") if v.maybe("days") else None
        request = JourneyRequest(v.maybe("to"), _stops(ui, v["via"]) or None, days, changes.text("on"))
        return journeys.amend_journey(turn, old.id, request)

    to = place_field(ui, "to", "To", "", blank=goal_text(ui.world, old))
    fields = [to, *_how_fields(ui, True, None if old.pace else old.days, old.started)]
    _ask(ui, "Amend the journey", fields, act, "Amend", old=old)


def reveal_form(ui: UiState) -> None:
    """Open the form that shows a party hexes, a secret place or another party's map, or hides hexes."""

    def submit(v: Values) -> None:
        if source := v.maybe("source"):
            ui.do(share_map, source, v["party"], v.maybe("on"))
            return
        request = RevealRequest(v["party"], _stops(ui, v["places"]), v.maybe("on"))
        if v.checked("found"):
            ui.do(discover, request)
        else:
            ui.do(reveal, request, v.checked("hide"))

    def of_hexes(v: Values) -> bool:
        return not v.maybe("source")

    Atlas(ui.world)  # refuses, with the remedy, if there is no map
    party = ui.world.find(Party, selected_name(ui, Party))
    # A party can already see its own hex, so there the GM means that it finds the place.
    is_there = party is not None and ui.subject == Spot(place_of(ui.world, party.id).hex)
    places = "Labels, places or regions, as in: 0304 0305; Elderwood"
    found = "Only they learn its secret name, and its text for players."
    hide = "Take them off the party's map instead."
    fields = [
        pick_player_party(ui),
        Field("places", "Hexes", place_here(ui), hint=places, shown=of_hexes),
        checkbox("hide", "Hide", hide, shown=of_hexes),
        checkbox(
            "found",
            "Found",
            found,
            is_there,
            shown=lambda v: of_hexes(v) and not v.checked("hide"),
            extra=not is_there,
        ),
    ]
    if len(player_parties(ui.world)) > 1:
        hint = "Share all the hexes and places that this party knows."
        fields.append(
            pick_player_party(ui, "", key="source", label="Or map of", blank="none", hint=hint, extra=True)
        )
    fields.append(day_field(ui, blank="their day", extra=True))
    ui.ask(Form("Reveal to a party", fields, submit, "Reveal", start="button" if is_there else ""))


def amend_reveal_form(ui: UiState, old: Reveal) -> None:
    """Open the form that amends what a party was shown."""

    def submit(v: Values) -> None:
        request = v.changes(old).request(RevealRequest, places=_stops(ui, v["places"]) or None)
        ui.do(amend_reveal, old.id, request)

    fields = [pick(ui, Party, ui.world.require(Party, old.party).name), day_field(ui, old.day)]
    if not old.source:
        fields.insert(1, Field("places", "Hexes", blank="as they were", hint="Labels, places or regions."))
    ui.ask(Form("Amend what they were shown", fields, submit, "Amend", about=[old]))
