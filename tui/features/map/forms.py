"""Forms for the map and its hexes."""

from collections.abc import Callable, Iterable

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import first_few, name_order, one_line, plural, search_key
from rules.hexes.lands import Ground
from rules.map import new_map, painting
from rules.map.atlas import Atlas, Spot
from rules.map.painting import Paint
from rules.map.regions_from_land import grow_regions
from rules.play.map_marks import marked_picture
from rules.records.map import HexMap, Site
from rules.records.world import Creature, Party, Region
from tui.features.map.shading import Shading
from tui.features.travel.wording import key_line
from tui.kit.dialogs import Chooser, offer
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.pickers import edit_day_fields, notes_field, pick, pick_player_party
from tui.shell.state import UiState
from tui.text.lines import Line
from tui.text.listing import Listing

GROUNDS = [ground.value for ground in Ground]


def miles_field(miles: int) -> Field:
    return Field("miles", "Miles", miles, hint="The width of one hex.", between=(1, limits.HEX_MILES))


def low_field(low: str, extra: bool = False) -> Field:
    hint = "Even if 0201 lies below 0101; odd if above. With pointed tops: the rows that lie to the right."
    return Field("low", "Low columns", low, "pick", ["even", "odd"], hint, extra=extra)


def set_up_map(ui: UiState) -> None:
    """Open the form for a new map or, if there is one, ask what to do with it."""
    if ui.world.get(HexMap) is None:
        _new_map_form(ui)
        return
    offer(
        ui,
        "Set up the map",
        [],
        ("Change it", "its scale, layout or size", lambda: _map_form(ui)),
        ("Grow regions", "one for each stretch of a terrain", lambda: grow_form(ui)),
        ("A new map", "replace it with a blank one", lambda: _new_map_form(ui)),
    )


def _new_map_form(ui: UiState) -> None:
    """Open the form that makes a blank map. It asks before replacing one."""

    def make(v: Values, replacing: bool) -> None:
        ui.do(new_map.new_map, v["size"], v.needed("miles"), v["low"], v.checked("pointed"), replacing)
        ui.pages.show("Map")
        ui.say(
            f"A new map. Press {ui.actions.key('paint')} to paint it with regions, land, roads and rivers."
        )

    def submit(v: Values) -> None:
        try:
            make(v, False)
        except new_map.WouldReplace as question:
            replace = ("Replace it", "undo brings the old one back", lambda: make(v, True))
            offer(ui, "Replace the map?", [str(question)], ("Keep the old map", "", lambda: None), replace)

    fields = [
        Field("size", "Size", "20x15", hint="Columns by rows."),
        miles_field(new_map.USUAL_MILES),
        checkbox("pointed", "Pointed tops", "In place of flat."),
        low_field("even", extra=True),
    ]
    ui.ask(Form("A new map", fields, submit, "Make it"))


def _map_form(ui: UiState) -> None:
    """Open the form that changes the map's scale, layout and size."""
    old = Atlas(ui.world).map

    def submit(v: Values) -> None:
        changes = v.changes(old)
        ui.do(new_map.edit_map, changes.number("miles"), changes.text("low"), changes.text("size"))

    size = f"{old.bounds.columns}x{old.bounds.rows}"
    fields = [
        miles_field(old.miles),
        low_field(old.layout.low),
        Field("size", "Size", size, hint="Columns by rows. It grows to the right and down."),
    ]
    ui.ask(Form("The map's scale, layout and size", fields, submit))


def hex_form(ui: UiState, spot: Spot) -> None:
    """Open the form that edits one hex."""
    atlas = Atlas(ui.world)
    tile, site, label = atlas.tile(spot.hex), atlas.site(spot.hex), atlas.label(spot.hex)

    def submit(v: Values) -> None:
        changes = v.changes(tile)
        terrain = changes.text("terrain")
        paint = changes.request(Paint, terrain=terrain)
        if terrain is not None:  # setting a terrain alone would clear the land
            paint = paint._replace(land=v["land"])
        if paint != Paint():
            ui.do(painting.set_hexes, [label], paint, on=changes.text("on"))

    secret = site.secret or bool(site.hidden)
    fields = [
        Field("name", "Name", site.name, blank="none", hint="A place. Those who have seen the hex know it."),
        checkbox("secret", "Secret", "Only those who find it learn its name.", secret),
        notes_field(site.notes),
        Field(
            "text",
            "For players",
            site.text,
            blank="none",
            hint="It goes on the sheet of those who know the place.",
            extra=True,
        ),
        Field("terrain", "Terrain", tile.ground if tile else "", "pick", GROUNDS, extra=True),
        Field("land", "Land", tile.land if tile else "", blank="none", hint="Your word for it.", extra=True),
        pick(ui, Region, tile.region if tile else "", blank="none", extra=True),
        checkbox("road", "Road", checked=bool(tile and tile.road)),
        checkbox("river", "River", checked=bool(tile and tile.river)),
        *edit_day_fields(ui, site),
    ]
    ui.ask(Form(f"Hex {label}", fields, submit, about=[atlas.map, site]))


def grow_form(ui: UiState) -> None:
    """Open the form that makes regions from the map's terrain."""

    def preview(v: Values) -> list[Line]:
        regions = ui.ledger.preview(grow_regions, v.needed("least")).value
        return [f"{plural(len(regions), 'new region')}: {first_few((region.name for region in regions), 30)}"]

    def submit(v: Values) -> None:
        ui.do(grow_regions, v.needed("least"))
        ui.pages.show("Map")

    field = Field(
        "least",
        "Fewest hexes",
        3,
        hint="Each stretch of one terrain with no region becomes one. The rest join the nearest.",
        between=(1, limits.HEXES),
    )
    ui.ask(Form("Grow regions", [field], submit, "Grow them", preview=preview, slow=True))


def shade_form(ui: UiState, take: Callable[[Shading | None], object]) -> None:
    """Ask what to shade the map by, and pass that to `take`. None means no shading."""

    def about(with_party: bool) -> None:
        def submit(v: Values) -> None:
            party = ui.world.named(Party, v["party"]).id if with_party else 0
            take(Shading(ui.world.named(Creature, v["creature"]).id, party))

        fields = [pick(ui, Party), pick(ui, Creature)] if with_party else [pick(ui, Creature)]
        ui.ask(Form("Shade the map", fields, submit, "Shade", choice_rows=8))

    offer(
        ui,
        "Shade the map by",
        [],
        ("Terrain", "as usual", lambda: take(None)),
        ("Regions", "a colour and a letter for each", lambda: take(Shading())),
        ("Numbers", "how many of one creature live in each region", lambda: about(False)),
        ("Days to a find", "how long a party would hunt there, on average", lambda: about(True)),
    )


def _sites_matching(atlas: Atlas, text: str) -> list[Site]:
    """Return the hexes whose name, notes or text for players hold every word of a text."""
    words = search_key(text).split()
    keys = {site: search_key(f"{site.name} {site.notes} {site.text}") for site in atlas.world.all(Site)}
    return sorted(
        (site for site in keys if all(word in keys[site] for word in words)), key=lambda site: site.hex
    )


def find_form(ui: UiState, atlas: Atlas, go: Callable[[int], object]) -> None:
    """Ask for a place, a party or some words, and pass the hex that they find to `go`."""
    places = {marker.text: marker.hex for marker in marked_picture(atlas).markers}
    places |= {site.name: site.hex for site in ui.world.all(Site) if site.name}

    def find(text: str) -> None:
        region = ui.world.find(Region, text)
        if region and text not in places and not atlas.middle_of(region.id):
            raise Refusal(f"{region.name} has no hex on the map. Paint it there first.")
        key = places.get(text) or (atlas.middle_of(region.id) if region else atlas.lookup(text))
        sites = [] if key else _sites_matching(atlas, text)
        if len(sites) > 1:
            listing = Listing(
                ("Hex", "Key"), sites, lambda site: (atlas.label(site.hex), one_line(key_line(site))), ""
            )
            ui.open(Chooser(ui, f"{len(sites):,} hexes", listing, lambda site: go(site.hex), "go there"))
        else:
            go(key or (sites[0].hex if sites else atlas.find(text)))

    hint = "A hex's label, a place, a party, a region, or words from the notes of a hex."
    ask_for_place(ui, atlas, {*places, *ui.names(Region)}, hint, find)


def ask_for_place(
    ui: UiState, atlas: Atlas, names: Iterable[str], hint: str, find: Callable[[str], None]
) -> None:
    """Ask for one of the names, a hex's label or other text, and pass it to `find`."""
    choices = sorted(names, key=name_order)
    field = Field("place", "Go to", "", "pick", choices, hint, lenient=True, literal=atlas.labelled)
    ui.ask(Form("Find on the map", [field], lambda v: find(v["place"]), "Go", choice_rows=10))


def ask_for_party(ui: UiState, heading: str, name: str | None, take: Callable[[Party], None]) -> None:
    """Ask for one of the players' parties, and pass it to `take`."""
    field = pick_player_party(ui, name)
    ui.ask(Form(heading, [field], lambda v: take(ui.world.named(Party, v["party"])), "Go", choice_rows=8))
