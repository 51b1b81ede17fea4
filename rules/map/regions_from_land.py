"""Making regions out of the map's land."""

from collections import Counter, deque
from collections.abc import Collection

from rules.base import limits
from rules.base.record import name_ref
from rules.base.refusal import Refusal, check_range
from rules.base.text import first_few, name_key, plural
from rules.hexes.lands import Ground, Scenery, scenery
from rules.map.atlas import Atlas
from rules.map.new_map import atlas_to_edit, mark_used, put_hexes
from rules.map.painting import connected_area
from rules.records.patches import Hex
from rules.records.world import Creature, Region
from rules.state.turn import Turn
from rules.world.biomes import table_of
from rules.world.regions import RegionRequest, add_region

_BIOMES = {
    Scenery.BROKEN: "hills",
    Scenery.DEEP_WOODS: "forest",
    Scenery.DUNES: "desert",
    Scenery.PEAKS: "mountains",
}


def add_region_from_hexes(turn: Turn, name: str, cells: Collection[Hex]) -> Region:
    """Add a region with the biome and terrain that most of some hexes have.

    Their own word for the land is the biome, if a creature has it as a habitat or a table is named for it.
    """
    land = [cell for cell in cells if cell.ground is not Ground.WATER] or [Hex()]
    look = Counter(scenery(cell.ground, cell.land) for cell in land).most_common(1)[0][0]
    word = Counter(cell.land for cell in land if scenery(cell.ground, cell.land) is look).most_common(1)[0][0]
    habitats = {name_key(each) for creature in turn.campaign.all(Creature) for each in creature.habitats}
    is_known = bool(word) and (name_key(word) in habitats or table_of(turn.campaign, word) is not None)
    biome = word if is_known else _BIOMES.get(look, look.value)
    river = any(cell.river for cell in cells)
    return add_region(turn, RegionRequest(name=name, biome=biome, terrain=look.ground, river=river))


def _new_region(turn: Turn, atlas: Atlas, keys: Collection[int]) -> Region:
    first = atlas.hexes[min(keys)]
    name = f"{scenery(first.ground, first.land).capitalize()} {atlas.label(min(keys))}"
    while turn.campaign.find(Region, name):
        name += "+"
    return add_region_from_hexes(turn, name, [atlas.hexes[key] for key in keys])


def _spread(atlas: Atlas, regions: dict[int, int], free: set[int], starts: Collection[int]) -> None:
    """Give each free hex that can be reached over land the region that is nearest to it."""
    frontier = deque(sorted(starts))
    while frontier:
        key = frontier.popleft()
        for near in free.intersection(atlas.layout.neighbours(key)):
            free.remove(near)
            regions[near] = regions[key]
            frontier.append(near)


def grow_regions(turn: Turn, least: int = 3) -> list[Region]:
    """Give every land hex a region. Each stretch of one terrain with so many hexes becomes a new one.

    The rest join the nearest region. An island that has none becomes one too.
    """
    atlas = atlas_to_edit(turn)
    check_range(least, 1, limits.HEXES, "The least size of a region")
    land = {key: cell.region for key, cell in atlas.hexes.items() if cell.ground is not Ground.WATER}
    in_use = {region.id for region in turn.world.active(Region)}
    regions = {key: region for key, region in land.items() if region in in_use}
    free = land.keys() - regions.keys()
    if not free:
        raise Refusal(
            "Every land hex has a region already. Paint “no region” over those that should grow anew."
        )
    stretches, unsorted = [], set(free)
    for key in sorted(free):
        if key in unsorted:
            stretches.append(connected_area(atlas, key))
            unsorted -= stretches[-1]
    large = [stretch for stretch in stretches if len(stretch) >= least]
    if not (large or regions):
        raise Refusal(
            f"No {least} touching hexes of one terrain lack a region. Allow smaller ones.", field="least"
        )
    made: list[Region] = []

    def found(keys: set[int]) -> None:
        if len(made) == limits.GROWN_REGIONS:
            raise Refusal(f"That would make over {len(made):,} regions. Ask for larger ones.", field="least")
        made.append(_new_region(turn, atlas, keys))
        regions.update(dict.fromkeys(keys, made[-1].id))
        free.difference_update(keys)

    for stretch in large:
        found(stretch)
    _spread(atlas, regions, free, regions)
    for stretch in stretches:
        if stretch <= free:
            found(stretch)
            _spread(atlas, regions, free, stretch)
    painted = {
        key: atlas.hexes[key]._replace(region=region)
        for key, region in regions.items()
        if land[key] != region
    }
    put_hexes(turn, painted)
    mark_used(turn)
    text = f"{plural(len(painted), 'hex', 'hexes')} joined the nearest regions"
    if made:
        text = f"{plural(len(made), 'region')} grown on the map: {first_few(map(name_ref, made), 3)}"
    turn.say("map", text)
    return made
