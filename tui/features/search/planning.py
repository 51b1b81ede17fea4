"""The planner: where should a party hunt?"""

from functools import partial

from rules.records.rarity_and_terrain import Terrain
from rules.records.search import Outfit
from rules.records.world import Creature, Party, Region
from rules.search.modifiers import Search
from rules.search.plan import Plan
from rules.search.planner import rank_game, rank_regions, where_to_hunt
from rules.supplies.levels import supplies_in_use, yielded_supplies
from tui.features.search.fields import (
    advantage_fields,
    first_field,
    outfit_request,
    search_fields,
    travel_choice,
    travel_fields,
)
from tui.features.search.foraging import forage_form
from tui.features.search.starting import hunt_form
from tui.features.search.wording import region_ranking, tip_lines, yield_ranking
from tui.kit.dialogs import Chooser
from tui.kit.fields import Field, Values
from tui.kit.form import Form
from tui.shell.state import UiState


def _rank_regions(ui: UiState, v: Values) -> None:
    def start(chosen: Plan) -> None:
        ui.require_today()
        hunt_form(ui, chosen.search, v.checked("travel"))

    world = ui.world_on(ui.world.party_day(ui.world.named(Party, v["party"]).id))
    asked = v["party"], v["creature"], outfit_request(v).outfit()
    if ui.past_view:
        plans = rank_regions(world, *asked)
    else:
        plans = ui.ledger.preview(where_to_hunt, *asked, travel_choice(ui, v)).value
    title = f"Where should {v['party']} hunt {v['creature']}?"
    ui.open(
        Chooser(ui, title, region_ranking(world, plans), start, "hunt there", below=partial(tip_lines, world))
    )


def _rank_game(ui: UiState, v: Values) -> None:
    def start(chosen: Plan) -> None:
        forage_form(ui, chosen.search, v.checked("travel"))

    asked = v["party"], v["supply"], outfit_request(v).outfit()
    plans = ui.ledger.preview(rank_game, *asked, travel_choice(ui, v)).value
    title = f"Which game brings {v['party']} the most {v['supply']}?"
    ui.open(Chooser(ui, title, yield_ranking(plans, v["supply"]), start, "forage there"))


def where_form(ui: UiState) -> None:
    """Open the form that ranks the regions for a creature, or the game for a supply."""

    def rank(v: Values) -> None:
        if v.maybe("supply"):
            _rank_game(ui, v)
        else:
            _rank_regions(ui, v)

    def anywhere(v: Values) -> Search:
        """Return the search with no region. So it omits a known lair, which the ranking counts."""
        nowhere = Region(id=0, name="", biome="", terrain=Terrain.CLEAR)
        return Search(
            ui.world.named(Party, v["party"]), ui.world.named(Creature, v["creature"]), nowhere, Outfit()
        )

    fields = search_fields(ui, None)[:2]
    if not ui.past_view:
        if supplies_in_use(ui.world) and (supplies := yielded_supplies(ui.world)):
            hint = "Rank all game by how much of this it yields a day, whatever creature is chosen."
            fields.append(Field("supply", "Or supply", "", "pick", supplies, hint, "none", extra=True))
        fields += travel_fields(ui)
    fields += advantage_fields(ui, Outfit(), anywhere)
    ui.ask(Form("Where should they hunt?", fields, rank, "Rank", start=first_field(ui)))
