"""Forms for regions, creatures, populations, parties and encounter tables."""

from collections.abc import Iterable

from rules.base.text import plural
from rules.chase.quarries import QUARRIES, quarry_named
from rules.encounters import tables
from rules.encounters.draw import record_encounter
from rules.encounters.tables import TableRequest
from rules.records.scales import LANDS, Rarity, Terrain
from rules.records.world import Creature, Party, Region, Table
from rules.world import creatures, parties, populations, regions
from rules.world.creatures import CreatureRequest
from rules.world.parties import PartyRequest
from rules.world.regions import RegionRequest
from saves.cells import joined
from tui.dialogs.fields import Field, Values
from tui.dialogs.form import Form
from tui.forms.pickers import MANY, pick, selected_name, several
from tui.state import UiState
from tui.wording.world import population_lines

RARITIES = [rarity.value for rarity in Rarity]
_TERRAINS = [*(terrain.value for terrain in Terrain), *(land for lands in LANDS.values() for land in lands)]


def terrain_field(value: str = "", blank: str = "") -> Field:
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


def biomes(ui: UiState) -> list[str]:
    return sorted(
        {region.biome for region in ui.campaign.active(Region)} | set(ui.names(Table)), key=str.casefold
    )


def _notes(text: str = "") -> Field:
    return Field("notes", "Notes", text, "note", blank="none")


def _name(record: Region | Creature | Party | Table | None, hint: str = "") -> Field:
    return Field("name", "Name", record.name if record else "", hint=hint)


def region_form(ui: UiState, old: Region | None = None) -> None:
    def submit(v: Values) -> None:
        changes = v.changes(old)
        request = RegionRequest(
            name=changes.text("name"),
            biome=changes.text("biome"),
            terrain=changes.text("terrain"),
            river=changes.ticked("river"),
            notes=changes.text("notes"),
        )
        done = ui.do(regions.edit_region, old.name, request) if old else ui.do(regions.add_region, request)
        ui.pages.show("Regions", done.value)

    fields = [
        _name(old),
        Field(
            "biome",
            "Biome",
            old.biome if old else "",
            "open",
            biomes(ui),
            "A fumble rolls on the encounter table of this name.",
        ),
        terrain_field(old.terrain if old else ""),
        Field("river", "River", bool(old and old.river), "tick", hint="A further -1 to Saves."),
        _notes(old.notes if old else ""),
    ]
    ui.ask(Form("Edit region" if old else "Add a region", fields, submit))


def regions_form(ui: UiState, chosen: list[Region]) -> None:
    fields = [
        Field("biome", "Biome", "", "open", biomes(ui), blank="as it is"),
        terrain_field(blank="as it is"),
        Field("river", "River", "", "pick", ("yes", "no"), blank="as it is"),
    ]
    names = [region.name for region in chosen]
    title = f"Edit {plural(len(names), 'region')}"
    ui.ask(
        Form(
            title,
            fields,
            lambda v: ui.do(
                regions.edit_regions,
                names,
                RegionRequest(biome=v.maybe("biome"), terrain=v.maybe("terrain"), river=v.ruled("river")),
            ),
        )
    )


def _habitats(ui: UiState, names: Iterable[str] = (), blank: str = "none") -> Field:
    choices = list(dict.fromkeys([*biomes(ui), *ui.names(Region), "any"]))
    return Field(
        "habitats",
        "Habitats",
        joined(names),
        "many",
        choices,
        f"Biomes or regions, which get its usual numbers. {MANY}",
        blank,
    )


def _quarry_number(name: str | None) -> int | None:
    if name is None:
        return None
    return quarry_named(name).number if name.strip() else 0


def creature_form(ui: UiState, old: Creature | None = None) -> None:
    def submit(v: Values) -> None:
        changes = v.changes(old)
        request = CreatureRequest(
            name=changes.text("name"),
            rarity=changes.text("rarity"),
            lair=changes.ticked("lair"),
            wants=changes.text("wants"),
            seasons=changes.listed("seasons"),
            habitats=changes.listed("habitats"),
            notes=changes.text("notes"),
            quarry=_quarry_number(changes.text("quarry")),
        )
        done = (
            ui.do(creatures.edit_creature, old.name, request)
            if old
            else ui.do(creatures.add_creature, request)
        )
        ui.pages.show("Creatures", done.value)

    seasons = list(dict.fromkeys(season.name for season in ui.campaign.almanac.calendar.seasons))
    fields = [
        _name(old),
        Field(
            "rarity",
            "Rarity",
            old.rarity if old else "",
            "pick",
            RARITIES,
            "It sets the days of a search, and the usual numbers.",
        ),
        _habitats(ui, old.habitats if old else ()),
        Field(
            "lair", "Lair", old.lair if old else True, "tick", hint="Whether a near miss can find its lair."
        ),
        Field(
            "wants",
            "Wants",
            old.wants if old else "",
            blank="nothing known",
            hint="What would serve as bait.",
        ),
        Field("seasons", "Seasons", joined(old.seasons if old else ()), "many", seasons, MANY, "all year"),
        _notes(old.notes if old else ""),
    ]
    if old:
        quarries, linked = (
            [quarry.name for quarry in QUARRIES.values()],
            QUARRIES[old.quarry].name if old.quarry else "",
        )
        fields.insert(
            -1,
            Field(
                "quarry",
                "Quarry",
                linked,
                "pick",
                quarries,
                "A chase's kill of this quarry comes out of its count.",
                "none",
            ),
        )
    ui.ask(Form("Edit creature" if old else "Add a creature", fields, submit))


def creatures_form(ui: UiState, chosen: list[Creature]) -> None:
    fields = [
        Field("rarity", "Rarity", "", "pick", RARITIES, blank="as it is"),
        _habitats(ui, blank="as they are"),
    ]
    names = [creature.name for creature in chosen]
    title = f"Edit {plural(len(names), 'creature')}"
    ui.ask(
        Form(
            title,
            fields,
            lambda v: ui.do(
                creatures.edit_creatures,
                names,
                CreatureRequest(rarity=v.maybe("rarity"), habitats=v.listed("habitats") or None),
            ),
        )
    )


def population_form(ui: UiState) -> None:
    def submit(v: Values) -> None:
        if v.ticked("remove"):
            ui.do(populations.remove_population, v["creature"], v.listed("regions"))
        else:
            ui.do(
                populations.set_population,
                v["creature"],
                v.needed("count"),
                v.listed("regions"),
                v.number("capacity"),
            )

    fields = [
        pick(ui, Creature),
        several(ui, Region, "regions", "In", filter(None, [selected_name(ui, Region)])),
        Field("count", "Count", hint="In each region; for a legendary or unique creature, in the world."),
        Field("capacity", "Capacity", blank="highest count", hint="What it regrows to.", extra=True),
        Field("remove", "Remove", False, "tick", hint="It is no longer known in these regions.", extra=True),
    ]
    ui.ask(
        Form(
            "Set a population",
            fields,
            submit,
            preview=lambda v: (
                population_lines(ui.campaign, ui.campaign.named(Creature, v["creature"]))
                or ["Not known anywhere yet."]
            ),
            preview_rows=12,
            start="regions" if selected_name(ui, Creature) else "",
        )
    )


def party_form(ui: UiState, old: Party | None = None) -> None:
    def submit(v: Values) -> None:
        changes = v.changes(old)
        request = PartyRequest(
            name=changes.text("name"),
            size=changes.number("size"),
            harpy=changes.ticked("harpy"),
            facts=changes.listed("facts"),
            knows=changes.listed("knows"),
            bait=changes.listed("bait"),
            notes=changes.text("notes"),
        )
        done = ui.do(parties.edit_party, old.name, request) if old else ui.do(parties.add_party, request)
        ui.pages.show("Parties", done.value)

    def about(key: str, label: str, what: str) -> Field:
        names = [ui.campaign.the(Creature, each).name for each in getattr(old, key, ())]
        return several(ui, Creature, key, label, names, hint=f"Creatures that {what}. {MANY}")

    fields = [
        _name(old),
        Field(
            "size",
            "Size",
            old.size if old else "",
            hint="From 10 people, a crowd helps with common game and scares off the rare.",
        ),
        Field("harpy", "Harpy", bool(old and old.harpy), "tick", hint="A harpy scout: +1 to Saves."),
        about("facts", "Facts", "a member has a hunting Fact about"),
        about("knows", "Knows", "they have local knowledge of"),
        about("bait", "Bait", "they carry bait for"),
        _notes(old.notes if old else ""),
    ]
    ui.ask(Form("Edit party" if old else "Add a party", fields, submit))


def lair_form(ui: UiState) -> None:
    known = Field("known", "Knows it", True, "tick", hint="Untick to have them forget it.")
    fields = [pick(ui, Party), pick(ui, Creature), pick(ui, Region), known]
    ui.ask(
        Form(
            "A known lair",
            fields,
            lambda v: ui.do(parties.set_lair, v["party"], v["creature"], v["region"], v.ticked("known")),
        )
    )


def table_form(ui: UiState, old: Table | None = None) -> None:
    def submit(v: Values) -> None:
        changes = v.changes(old)
        request = TableRequest(
            name=changes.text("name"), dice=changes.text("dice"), rows=changes.text("rows")
        )
        done = ui.do(tables.edit_table, old.name, request) if old else ui.do(tables.add_table, request)
        ui.pages.show("Encounters", done.value)

    fields = [
        _name(old, "A fumble rolls on the table that is named for the region's biome."),
        Field("dice", "Dice", old.dice if old else "", blank="from the rows", hint="Such as 2d6 or d100."),
        Field(
            "rows",
            "Rows",
            tables.rows_text(old) if old else "",
            "lines",
            hint="One a line: “2-4 2d4 wolves”, “12+ Bear” or “5 -> Ruins”.",
        ),
    ]
    ui.ask(Form("Edit encounter table" if old else "Add an encounter table", fields, submit))


def encounter_form(ui: UiState) -> None:
    subject = ui.subject
    biome = ui.campaign.find(Table, subject.biome) if isinstance(subject, Region) else None
    fields = [
        pick(ui, Table, biome.name if biome else None),
        Field("roll", "Roll", blank="roll for me", hint="The total of real dice."),
    ]
    ui.ask(
        Form(
            "Roll an encounter",
            fields,
            lambda v: ui.do(record_encounter, v["table"], v.number("roll")),
            "Roll",
        )
    )
