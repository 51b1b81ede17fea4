"""The search as JSON."""

from rules.records.search import Band, Hunt, Modifier, Save, Stage
from rules.records.world import Creature, Party, Region
from rules.search.plan import Plan
from rules.state.campaign import World
from tui.cli.json_output import Json, fields_of, names_of


def _modifiers(world: World, modifiers: tuple[Modifier, ...]) -> list[Json]:
    return [{"label": world.render(each.label), "value": each.value} for each in modifiers]


def plan_json(world: World, plan: Plan) -> Json:
    """Return a planned hunt's days, modifiers and odds as JSON."""
    odds = {str(band): float(chance) for band, chance in plan.odds.items()} | {"find": float(plan.find)}
    more = {
        "modifiers": _modifiers(world, plan.modifiers),
        "odds": odds,
        "expected_days": plan.expected_days,
    }
    return {"region": plan.search.region.name} | fields_of(plan, "days due net travel_days") | more


def save_json(world: World, save: Save) -> Json:
    fields = fields_of(save, "day dice net total band find_die found lair reason encounter told")
    if save.band is not Band.PASS:  # an amended Save keeps its d6, in case it is amended back
        fields["find_die"] = None
    return fields | {"modifiers": _modifiers(world, save.modifiers)}


def hunt_json(world: World, hunt: Hunt) -> Json:
    """Return a hunt as JSON, with the keys of its last Save at the top level."""
    return (
        (save_json(world, hunt.saves[-1]) if hunt.saves else {})
        | fields_of(hunt, "id started stage fate count ended abandoned retired")
        | names_of(world, hunt, party=Party, creature=Creature, region=Region)
        | {
            "due": hunt.due if hunt.stage is Stage.SEARCHING else None,
            "size": hunt.outfit.size,
            "saves": [save_json(world, each) for each in hunt.saves],
        }
    )
