"""Forms for parties."""

from rules.records.world import Creature, Party, Region
from rules.world import parties
from rules.world.parties import PartyRequest
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.pickers import MANY, name_field, notes_field, pick, several
from tui.shell.state import UiState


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
        name_field(old),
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
        notes_field(old.notes if old else ""),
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
