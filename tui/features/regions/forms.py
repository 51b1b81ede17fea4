"""Forms for regions."""

from rules.base.text import choose, clean_name, name_order, plural
from rules.records.rarity_and_terrain import LANDS, Terrain
from rules.records.rulings import CLIMATES
from rules.records.world import Creature, Region
from rules.state.turn import Turn
from rules.world import regions
from rules.world.biomes import rename_biome
from rules.world.bulk_counts import change_counts, creatures_that_fit, game_text, stock_region
from rules.world.regions import RegionRequest
from saves.store.ledger import Done
from tui.features.populations.count_fields import CountFields
from tui.kit.dialogs import offer
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.correcting import do_or_warn
from tui.shell.pickers import biomes, edit_day_fields, name_field, notes_field, pick, unused_name
from tui.shell.state import UiState
from tui.text.lines import Line

_TERRAINS = [*(terrain.value for terrain in Terrain), *(land for lands in LANDS.values() for land in lands)]
_ANSWERS = {"yes": True, "no": False}


def terrain_field(value: str = "", blank: str = "") -> Field:
    """Return a field that picks a terrain, or a land such as swamp."""

    def remark(text: str) -> str:
        terrain = Terrain.parse(text)
        return f"x{terrain.multiplier}" if text == terrain else terrain

    return Field(
        "terrain",
        "Terrain",
        value,
        "pick",
        _TERRAINS,
        "It multiplies the days, and comes off each Save.",
        blank,
        remark=remark,
    )


def _offer_stock(ui: UiState, region: Region) -> None:
    if game := creatures_that_fit(ui.world, region):
        offer(
            ui,
            f"Stock {region.name}?",
            [f"These would be at home there: {ui.world.render(game_text(game))}."],
            ("Stock it", "each gets its usual number", lambda: ui.do(stock_region, region.name)),
            ("Not now", "its game can be set in its form", lambda: None),
            about=[region],
        )


def stock_form(ui: UiState) -> None:
    """Open the form that gives a region the creatures whose habitats fit it."""

    def preview(v: Values) -> list[Line]:
        return [ui.ledger.preview(stock_region, v["region"]).text]

    def submit(v: Values) -> None:
        ui.do(stock_region, v["region"])

    ui.ask(Form("Stock a region", [pick(ui, Region)], submit, "Stock", preview=preview, slow=True))


def region_form(ui: UiState, old: Region | None = None) -> None:
    """Open the form that adds a region, or edits `old`, along with its counts."""

    def act(turn: Turn, v: Values) -> Region:
        request = v.changes(old).request(RegionRequest)
        today = turn.today
        new = regions.edit_region(turn, old.name, request) if old else regions.add_region(turn, request)
        turn.move_to(today)
        change_counts(turn, counts.typed(v, new.name))
        return new

    def saved(done: Done[Region]) -> None:
        ui.pages.show("Regions", done.value)
        if old is None:
            _offer_stock(ui, done.value)

    def submit(v: Values) -> None:
        do_or_warn(ui, lambda turn: act(turn, v), saved)

    counts = CountFields(ui, Creature, [beast for beast, _ in ui.world.game(old.id)] if old else ())
    fields = [
        name_field(old, check=unused_name(ui, Region, old)),
        Field(
            "biome",
            "Biome",
            old.biome if old else "",
            "open",
            biomes(ui),
            "Any word, such as forest. Habitats and encounter tables go by it.",
            new="biome",
            check=lambda text: clean_name(text, "biome"),
        ),
        terrain_field(old.terrain if old else ""),
        checkbox("river", "River", "A further -1 to Saves.", bool(old and old.river), extra=False),
        *counts.fields(old),
        notes_field(old.notes if old else ""),
    ]
    if old and ui.world.rulings.weather == "on":
        fields.append(
            Field("climate", "Climate", old.climate, "pick", CLIMATES, blank="by the ruling", extra=True)
        )
    fields += edit_day_fields(ui, old)
    ui.ask(Form("Edit region" if old else "Add a region", fields, submit, about=[old]))


def regions_form(ui: UiState, chosen: list[Region]) -> None:
    """Open the form that edits the biome, terrain and river of several regions at once."""

    def submit(v: Values) -> None:
        river = choose("answer", v["river"], _ANSWERS) if v.maybe("river") else None
        request = RegionRequest(biome=v.maybe("biome"), terrain=v.maybe("terrain"), river=river)
        ui.do(regions.edit_regions, [region.name for region in chosen], request)

    fields = [
        Field("biome", "Biome", "", "open", biomes(ui), blank="as it is", new="biome"),
        terrain_field(blank="as it is"),
        Field("river", "River", "", "pick", list(_ANSWERS), blank="as it is"),
    ]
    ui.ask(Form(f"Edit {plural(len(chosen), 'region')}", fields, submit, about=chosen))


def biome_form(ui: UiState) -> None:
    """Open the form that renames a biome everywhere."""
    known = sorted({region.biome for region in ui.world.active(Region)}, key=name_order)
    here = ui.subject.biome if isinstance(ui.subject, Region) else ""
    fields = [
        Field("biome", "Biome", here, "pick", known),
        Field("name", "New name", hint="Its encounter table and its creatures follow.", check=clean_name),
    ]
    ui.ask(Form("Rename a biome", fields, lambda v: ui.do(rename_biome, v["biome"], v["name"]), "Rename"))
