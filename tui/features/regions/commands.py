"""Commands for regions."""

import shlex

from rules.records.world import Creature, Region
from rules.search.modifiers import active_raids
from rules.state.campaign import World
from rules.state.turn import Turn
from rules.world import regions
from rules.world.biomes import rename_biome
from rules.world.bulk_counts import creatures_that_fit, game_text, stock_new_region, stock_region
from rules.world.regions import RegionRequest
from tui.cli.base import Answer, Reply, Session, reply
from tui.cli.json_output import Json, fields_of
from tui.cli.named import named_commands, refuse_for_several
from tui.cli.options import EDIT_DAY, NOTES, RENAME, arg, flag, opt, switch
from tui.features.regions.wording import region_lines, region_listing


def region_json(world: World, region: Region) -> Json:
    return fields_of(region, "name biome terrain river notes retired") | {
        "climate": region.climate or None,
        "raided": bool(active_raids(world, world.day, region.id)),
    }


region = named_commands(
    Region, "The places of the world.", "Elderwood", region_listing, region_lines, region_json
)

_TERRAIN = "clear, rough, heavy, mountainous or extreme, or a land such as swamp."


@region.subcommand(
    'region add "Salt Fen" --biome marsh --terrain heavy --river',
    arg("name"),
    opt("--biome", "BIOME", "Such as forest. It uses the encounter table of that name.", required=True),
    opt("--terrain", "TERRAIN", _TERRAIN, required=True),
    flag("--river", "A river runs through it."),
    flag("--stock", "Stock it with the creatures whose habitats fit."),
    NOTES,
)
def add_region(session: Session, stock: bool, request: RegionRequest) -> Reply:
    """Add a region."""

    def add(turn: Turn) -> tuple[Region, list[Creature]]:
        new = regions.add_region(turn, request)
        return new, stock_new_region(turn, new) if stock else creatures_that_fit(turn.world, new)

    done = session.ledger.do(add)
    new, game = done.value
    hint = []
    if game and not stock:
        names = session.ledger.campaign.render(game_text(game))
        hint = [f"At home there: {names}. To stock it: region stock {shlex.quote(new.name)}"]
    elif stock and not game:
        hint = ["No creature has a habitat that fits it, so it is empty."]
    return reply(done, hint, name=new.name, stocked=[each.name for each in game] if stock else [])


@region.subcommand('region stock "Salt Fen"', arg("name"))
def stock(session: Session, name: str) -> Reply:
    """Give a region the usual numbers of each creature whose habitats fit it."""
    done = session.ledger.do(stock_region, name)
    return reply(done, stocked=[each.name for each in done.value])


@region.subcommand(
    "region edit Elderwood Thornmere --terrain heavy",
    arg("names", nargs=-1, required=True),
    RENAME,
    opt("--biome", "BIOME", "Such as forest. It uses the encounter table of that name."),
    opt("--terrain", "TERRAIN", _TERRAIN),
    switch("river", "Whether a river runs through it."),
    opt("--climate", "NAME", "temperate, cold, arid or tropical. If empty, the climate ruling applies."),
    NOTES,
    EDIT_DAY,
)
def edit_region(session: Session, names: tuple[str, ...], request: RegionRequest) -> Answer:
    """Change or rename a region, or change several at once."""
    refuse_for_several(names, request, "biome", "terrain", "river", "climate", "on")
    return session.ledger.do(regions.edit_regions, names, request)


@region.subcommand("region biome forest woodland", arg("biome"), arg("name"))
def rename(session: Session, biome: str, name: str) -> Answer:
    """Rename a biome everywhere. Its encounter table and its creatures follow."""
    return session.ledger.do(rename_biome, biome, name)
