"""Adding and editing regions."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import escape_refs, name_ref
from rules.base.text import choose, clean_name, clean_note, name_key, plural
from rules.records.rarity_and_terrain import Terrain
from rules.records.rulings import CLIMATES
from rules.records.world import Region
from rules.state.days import played_day
from rules.state.turn import Turn
from rules.world.biomes import rename_habitat
from rules.world.naming import given_or, new_name, save_edit, to_edit, warn_of_hunts


class RegionRequest(NamedTuple):
    name: str | None = None
    biome: str | None = None
    terrain: str | None = None
    river: bool | None = None
    notes: str | None = None
    climate: str | None = None  # empty goes by the ruling
    on: str | None = None  # the day on which an edit takes effect


def parse_climate(typed: str) -> str:
    return choose("climate", typed, {name: name for name in CLIMATES}) if typed.strip() else ""


def _apply_request(turn: Turn, old: Region, request: RegionRequest) -> Region:
    return replace(
        old,
        name=new_name(turn.campaign, old, request.name),
        biome=clean_name(given_or(request.biome, old.biome), "biome"),
        terrain=Terrain.parse(given_or(request.terrain, old.terrain)),
        river=given_or(request.river, old.river),
        climate=parse_climate(given_or(request.climate, old.climate)),
        notes=clean_note(given_or(request.notes, old.notes)),
    )


def add_region(turn: Turn, request: RegionRequest) -> Region:
    """Add a region."""
    blank = Region(id=turn.campaign.next_id(Region), name="", biome="", terrain=Terrain.CLEAR)
    region = _apply_request(turn, blank, request)
    land = f"{escape_refs(region.biome)}, {region.terrain}{', with a river' if region.river else ''}"
    turn.say("world", f"Region {name_ref(region)} added: {land}")
    return turn.put(region)


def edit_region(turn: Turn, region: str, request: RegionRequest) -> Region:
    """Edit a region from a day on. A habitat that named it follows a rename."""
    old = to_edit(turn, Region, region, request.on)
    new = save_edit(turn, old, _apply_request(turn, old, request))
    if (new.terrain, new.river) != (old.terrain, old.river):
        warn_of_hunts(turn, new, "terrain")
    if new.name != old.name and all(
        name_key(each.biome) != name_key(old.name) for each in turn.campaign.all(Region)
    ):
        rename_habitat(turn, old.name, new.name)
    return new


def edit_regions(turn: Turn, regions: Sequence[str], request: RegionRequest) -> list[Region]:
    """Make the same edit to several regions."""
    request = request._replace(on=str(played_day(turn.world, request.on, "An edit")))
    edited = [edit_region(turn, region, request) for region in regions]
    if len(edited) > 1 and turn.changes:
        turn.say("world", f"{plural(len(edited), 'region')} edited together")
    return edited
