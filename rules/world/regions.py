"""Adding and editing regions."""

from collections.abc import Sequence

from rules.base.record import named, quoted
from rules.base.text import clean_name, clean_note, plural
from rules.records.scales import Terrain
from rules.records.world import Region
from rules.state.turn import Turn
from rules.world.naming import free_name, revise


def add_region(
    turn: Turn, name: str, biome: str, terrain: str, river: bool = False, notes: str = ""
) -> Region:
    region = Region(
        id=turn.campaign.next_id(Region),
        name=free_name(turn.campaign, Region, name),
        biome=clean_name(biome, "biome"),
        terrain=Terrain.parse(terrain),
        river=river,
        notes=clean_note(notes),
    )
    land = f"{quoted(region.biome)}, {region.terrain}{', with a river' if river else ''}"
    turn.say("world", f"Region {named(region)} added: {land}")
    return turn.put(region)


def edit_region(
    turn: Turn,
    region: str,
    name: str | None = None,
    biome: str | None = None,
    terrain: str | None = None,
    river: bool | None = None,
    notes: str | None = None,
) -> Region:
    return revise(
        turn,
        turn.campaign.named(Region, region),
        name,
        biome=None if biome is None else clean_name(biome, "biome"),
        terrain=None if terrain is None else Terrain.parse(terrain),
        river=river,
        notes=None if notes is None else clean_note(notes),
    )


def edit_regions(
    turn: Turn,
    regions: Sequence[str],
    biome: str | None = None,
    terrain: str | None = None,
    river: bool | None = None,
) -> list[Region]:
    edited = [edit_region(turn, region, None, biome, terrain, river) for region in regions]
    if len(edited) > 1 and turn.changes:
        turn.say("world", f"{plural(len(edited), 'region')} edited together")
    return edited
