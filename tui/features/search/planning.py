"""The planner: where should a party hunt?"""

from collections.abc import Callable

from rules.records.scales import Terrain
from rules.records.search import Outfit
from rules.records.world import Creature, Party, Region
from rules.search.modifiers import Search
from rules.search.plan import Plan
from rules.search.planner import rank_regions, where_to_hunt
from tui.features.search.fields import (
    AUTOMATIC,
    TICKS,
    first_field,
    outfit_request,
    search_fields,
    travel_fields,
)
from tui.features.search.starting import hunt_form
from tui.features.search.wording import help_lines, ranking
from tui.kit.dialogs import Chooser
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.state import UiState


def where_form(ui: UiState) -> None:
    def rank(values: Values) -> None:
        campaign = ui.world_on(ui.campaign.party_day(ui.campaign.named(Party, values["party"]).id))
        asked = values["party"], values["creature"], outfit_request(values).outfit()
        travel = values.ticked("travel")
        plans = (
            rank_regions(campaign, *asked)
            if ui.then
            else ui.ledger.preview(where_to_hunt, *asked, travel).value
        )
        party, creature, _, _ = plans[0].search

        def start(chosen: Plan) -> None:
            ui.require_today()
            hunt_form(ui, chosen.search, travel)

        title = f"Where should {party.name} hunt {creature.name}?"
        ui.open(
            Chooser(
                ui,
                title,
                ranking(campaign, plans),
                start,
                "hunt there",
                below=lambda p: help_lines(campaign, p),
            )
        )

    ticks = [
        Field(key, label, None, "tick", hint=hint, blank=AUTOMATIC, extra=True, follows=_follows(ui, key))
        for key, (label, hint) in TICKS.items()
    ]
    fields = [*search_fields(ui, None)[:2], *([] if ui.then else travel_fields(ui)), *ticks]
    ui.ask(Form("Where should they hunt?", fields, rank, "Rank the regions", start=first_field(ui)))


def _follows(ui: UiState, key: str) -> Callable[[Values], bool]:
    """Return a tick's default. With no region chosen it omits a known lair, which the ranking counts."""
    nowhere = Region(id=0, name="", biome="", terrain=Terrain.CLEAR)
    named = ui.campaign.named

    def has(v: Values) -> bool:
        return Search(named(Party, v["party"]), named(Creature, v["creature"]), nowhere, Outfit()).has(key)

    return has
