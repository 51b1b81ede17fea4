"""The planner: where should a party hunt?"""

from collections.abc import Callable

from rules.base.refusal import Refusal
from rules.derived.supplies import supply_key
from rules.records.scales import Terrain
from rules.records.search import Outfit
from rules.records.world import Creature, Party, Region
from rules.search.modifiers import Search
from rules.search.plan import Plan
from rules.search.planner import rank_game, rank_regions, where_to_hunt
from rules.supplies.levels import levels, yielded_supplies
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
    """Open the form that ranks the regions in which a party could hunt a creature."""

    def rank(values: Values) -> None:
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
    fields = [*search_fields(ui, None)[:2], *([] if ui.past_view else travel_fields(ui)), *ticks]
    ui.ask(Form("Where should they hunt?", fields, rank, "Rank the regions", start=first_field(ui)))


def game_form(ui: UiState) -> None:
    """Open the form that ranks the game by how much of a supply it yields a day."""

    def rank(v: Values) -> None:
        supply = v["supply"]
        plans = ui.ledger.preview(rank_game, v["party"], supply, Outfit(), v.ticked("travel")).value
        title = f"Which game brings {v['party']} the most {supply}?"
        ranked = yield_ranking(plans, supply)
        ui.open(Chooser(ui, title, ranked, lambda plan: forage_form(ui, plan.search), "forage there"))

    def choices(v: Values) -> list[str]:
        """Return what game yields, with what the party uses daily first."""
        party = ui.world.find(Party, v["party"])
        used = (
            {supply_key(each.name) for each in levels(ui.world, party.id) if each.daily} if party else set()
        )
        return sorted(supplies, key=lambda name: supply_key(name) not in used)

    supplies = yielded_supplies(ui.world)
    if not supplies:
        raise Refusal(
            "No creature yields a supply. Give a party the supply, and then edit a creature that yields it."
        )
    fields = [search_fields(ui, None)[0], Field("supply", "Supply", "", "pick", choices), *travel_fields(ui)]
    ui.ask(Form("Which game yields most?", fields, rank, "Rank the game", start=first_field(ui) and "supply"))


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
