"""The planner: where should a party hunt?"""

from collections.abc import Callable

from rules.records.scales import Terrain
from rules.records.search import Outfit
from rules.records.world import Creature, Party, Region
from rules.search.modifiers import Search
from rules.search.plan import Plan
from rules.search.planner import rank_game, rank_regions, where_to_hunt
from rules.supplies.levels import supplies_in_use, yielded_supplies
from tui.features.search.fields import (
    AUTOMATIC,
    TICKS,
    first_field,
    outfit_request,
    search_fields,
    their_world,
    travel_fields,
)
from tui.features.search.foraging import forage_form
from tui.features.search.starting import hunt_form
from tui.features.search.wording import region_ranking, tip_lines, yield_ranking
from tui.kit.dialogs import Chooser
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.state import UiState


def where_form(ui: UiState) -> None:
    """Open the form that ranks the regions for a creature, or the game for a supply."""

    def rank(values: Values) -> None:
        if values.maybe("supply"):
            _rank_game(ui, values)
            return
        world = ui.world_on(ui.world.party_day(ui.world.named(Party, values["party"]).id))
        asked = values["party"], values["creature"], outfit_request(values).outfit()
        travel = values.ticked("travel")
        plans = (
            rank_regions(world, *asked)
            if ui.past_view
            else ui.ledger.preview(where_to_hunt, *asked, travel).value
        )
        party, creature = plans[0].search.party, plans[0].search.creature

        def start(chosen: Plan) -> None:
            ui.require_today()
            hunt_form(ui, chosen.search, travel)

        title = f"Where should {party.name} hunt {creature.name}?"
        ui.open(
            Chooser(
                ui,
                title,
                region_ranking(world, plans),
                start,
                "hunt there",
                below=lambda p: tip_lines(world, p),
            )
        )

    ticks = [
        Field(key, label, None, "tick", hint=hint, blank=AUTOMATIC, extra=True, follows=_follows(ui, key))
        for key, (label, hint) in TICKS.items()
    ]
    fields = search_fields(ui, None)[:2]
    if not ui.past_view:
        if supplies_in_use(ui.world) and (supplies := yielded_supplies(ui.world)):
            hint = "Rank all game by how much of this it yields a day, whatever creature is chosen."
            fields.append(Field("supply", "Or supply", "", "pick", supplies, hint, "none", extra=True))
        fields += travel_fields(ui)
    fields += ticks
    ui.ask(Form("Where should they hunt?", fields, rank, "Rank", start=first_field(ui)))


def _rank_game(ui: UiState, v: Values) -> None:
    supply = v["supply"]
    plans = ui.ledger.preview(rank_game, v["party"], supply, Outfit(), v.ticked("travel")).value
    title = f"Which game brings {v['party']} the most {supply}?"
    ranked = yield_ranking(plans, supply)
    ui.open(Chooser(ui, title, ranked, lambda plan: forage_form(ui, plan.search), "forage there"))


def _follows(ui: UiState, key: str) -> Callable[[Values], bool]:
    """Return a tick's default. With no region chosen it omits a known lair, which the ranking counts."""
    nowhere = Region(id=0, name="", biome="", terrain=Terrain.CLEAR)
    named = ui.world.named

    def has(v: Values) -> bool:
        party = named(Party, v["party"])
        return Search(party, named(Creature, v["creature"]), nowhere, Outfit()).has(
            their_world(ui, party), key
        )

    return has
