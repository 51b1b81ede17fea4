"""A biome is a word that regions, habitats and an encounter table share. Renaming keeps them joined."""

from msgspec.structs import replace

from rules.base.record import escape_refs
from rules.base.text import (
    ambiguous_name,
    clean_name,
    clean_names,
    closest_names,
    name_key,
    plural,
    unknown_name,
)
from rules.records.world import Creature, Region, Table
from rules.state.campaign import Campaign
from rules.state.turn import Turn
from rules.world.naming import edit_every_version


def table_of(campaign: Campaign, biome: str) -> Table | None:
    """Return the table that is named for a biome, or else the one that was. It may be retired."""
    renamed = (table for table in campaign.all(Table) if name_key(biome) in map(name_key, table.biomes))
    own = campaign.find(Table, biome) or max(renamed, key=lambda table: table.id, default=None)
    return own or campaign.lookup(Table, biome)


def encounter_table(campaign: Campaign, region: Region) -> Table | None:
    """Return the table of a region's biome, unless it has none or that is retired."""
    table = table_of(campaign, region.biome)
    return table if table and not table.retired else None


def with_biomes_kept(campaign: Campaign, old: Table, new: Table) -> Table:
    """Return a renamed table that still serves the biome that it was named for."""
    in_use = any(name_key(region.biome) == name_key(old.name) for region in campaign.all(Region))
    biomes = clean_names([*new.biomes, old.name] if in_use else new.biomes, "biome")
    return replace(new, biomes=tuple(biome for biome in biomes if name_key(biome) != name_key(new.name)))


def rename_habitat(turn: Turn, old: str, new: str) -> None:
    """Rename a habitat for every creature that has it."""

    def renamed(creature: Creature) -> Creature:
        habitats = [new if name_key(each) == name_key(old) else each for each in creature.habitats]
        return replace(creature, habitats=clean_names(habitats, "habitat"))

    edit_every_version(turn, Creature, renamed)


def rename_biome(turn: Turn, biome: str, name: str) -> list[Region]:
    """Rename a biome in every region, habitat and table, and return its regions."""
    campaign, name = turn.campaign, clean_name(name, "biome")
    near = closest_names(
        biome, {name_key(region.biome): region.biome for region in campaign.all(Region)}.values()
    )
    if len(near) > 1:
        raise ambiguous_name("biome", biome, near)
    biome = near[0] if near else biome
    regions = [region for region in campaign.all(Region) if name_key(region.biome) == name_key(biome)]
    if not regions:
        raise unknown_name(
            "biome", biome, {region.biome for region in campaign.all(Region)}, "Add a region first."
        )
    old, table = regions[0].biome, table_of(campaign, biome)
    if table and table_of(campaign, name) is None:
        turn.put(replace(table, biomes=(*table.biomes, name)), day=0)
    rename_habitat(turn, old, name)
    turn.say(
        "world", f"Biome {escape_refs(old)} renamed {escape_refs(name)}, in {plural(len(regions), 'region')}"
    )
    edit_every_version(
        turn,
        Region,
        lambda each: replace(each, biome=name) if name_key(each.biome) == name_key(old) else each,
    )
    return [campaign.require(Region, region.id) for region in regions]
