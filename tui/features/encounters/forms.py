"""Forms for encounter tables."""

from rules.encounters import tables
from rules.encounters.draw import record_encounter
from rules.encounters.tables import TableRequest
from rules.records.world import Region, Table
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.pickers import name_field, pick
from tui.shell.state import UiState


def table_form(ui: UiState, old: Table | None = None) -> None:
    def submit(v: Values) -> None:
        changes = v.changes(old)
        request = TableRequest(
            name=changes.text("name"), dice=changes.text("dice"), rows=changes.text("rows")
        )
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
