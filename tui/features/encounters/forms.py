"""Forms for encounter tables."""

from rules.encounters import tables
from rules.encounters.creatures_met import RolledEncounter
from rules.encounters.rolling import record_encounter
from rules.encounters.tables import TableRequest
from rules.records.world import Party, Region, Table
from rules.world.biomes import table_of
from tui.features.encounters.kills import offer_kills, offer_last_kills
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.shell.form_defaults import chosen_party_name, default_party, default_region
from tui.shell.pickers import edit_day_fields, name_field, pick
from tui.shell.state import UiState

GONE_ANYWAY = checkbox("anyway", "Anyway", "Use the roll even if its creature is dead or hunted out.")


def table_form(ui: UiState, old: Table | None = None) -> None:
    """Open the form that adds a table, or edits `old`."""

    def submit(v: Values) -> None:
        request = v.changes(old).request(TableRequest)
        done = ui.do(tables.edit_table, old.name, request) if old else ui.do(tables.add_table, request)
        ui.pages.show("Encounters", done.value)

    fields = [
        name_field(old, "A fumble rolls on the table that is named for the region's biome."),
        Field("dice", "Dice", old.dice if old else "", blank="from the rows", hint="Such as 2d6 or d100."),
        Field(
            "rows",
            "Rows",
            tables.rows_text(old) if old else "",
            "lines",
            hint="One a line: “2-4 2d4 wolves”, “12+ Bear” or “5 -> Ruins”. Notes for you alone follow %%.",
        ),
        *edit_day_fields(ui, old),
    ]
    ui.ask(Form("Edit encounter table" if old else "Add an encounter table", fields, submit, about=[old]))


def _local_table(ui: UiState) -> str | None:
    """Return the name of the default region's table, or None to take the table under the cursor."""
    region = None if isinstance(ui.subject, Table) else default_region(ui)
    table = table_of(ui.world, region.biome) if region else None
    return table.name if table and not table.retired else None


def encounter_form(ui: UiState) -> None:
    """Open the form that rolls an encounter."""

    def submit(v: Values) -> None:
        where = v.maybe("party"), v.maybe("region")
        done = ui.do(record_encounter, v["table"], v.number("roll"), *where, v.checked("anyway"))
        if v.maybe("party") or v.maybe("region"):
            offer_last_kills(ui)
            return
        serving = table_of(ui.world, region.biome) if region else None
        there = region.id if region and serving == ui.world.lookup(Table, v["table"]) else 0
        offer_kills(
            ui,
            RolledEncounter(done.value.text, party.id if party and there else 0, there, ui.world.day),
            v["table"],
        )

    party, region = default_party(ui), default_region(ui)
    chosen = chosen_party_name(ui)
    hint = "The party that meets it. It goes into their history and their recap."
    fields = [
        pick(ui, Party, chosen, blank="none", hint=hint, extra=not chosen),
        pick(ui, Table, _local_table(ui)),
        Field("roll", "Roll", blank="roll for me", hint="The total of real dice.", takes_digits=True),
        pick(ui, Region, None if ui.page.prefills else "", blank="where the party is", extra=True),
        GONE_ANYWAY,
    ]
    ui.ask(Form("Roll an encounter", fields, submit, "Roll", start="table"))
