"""Listings and descriptions of regions."""

from rules.records.conditions import Condition
from rules.records.rarity_and_terrain import Rarity
from rules.records.world import Region
from rules.search.modifiers import active_raids
from rules.state.campaign import World
from rules.state.turn import Past
from rules.weather.days import weather_on
from rules.world.biomes import encounter_table
from rules.world.scheduled import next_of_each
from tui.features.populations.wording import name_column, padded, rarity_span, stock_gauge
from tui.features.raids.wording import brief_text, trouble_text
from tui.text.lines import Line, Span, key_values, section, title
from tui.text.listing import Listing
from tui.text.notes import pinned_lines
from tui.text.phrases import all_by_name, capped, history_lines, name_cell, regrowth_note


def region_listing(world: World) -> Listing:
    raids = active_raids(world, world.day)

    def cells(region: Region) -> list[Line]:
        raid = raids.get(region.id)
        trouble = Span(brief_text(world, raid), "bad") if raid else ""
        return [
            name_cell(region),
            region.biome,
            f"{region.terrain}{', river' if region.river else ''}",
            trouble,
        ]

    return Listing(
        ("Region", "Biome", "Terrain", "Trouble"),
        all_by_name(world, Region),
        cells,
        "No regions yet.",
        sort_keys={"Terrain": lambda region: (region.terrain.multiplier, region.river)},
    )


def _game_lines(world: World, region: Region) -> list[Line]:
    game = world.game(region.id)
    width = name_column(creature.name for creature, _ in game)
    lines: list[Line] = []
    for creature, stock in game:
        remark = [] if creature.rarity is Rarity.COMMON else [Span(" "), rarity_span(creature)]
        name = [Span(creature.name), padded(creature.name, width)]
        lines.append([*name, *stock_gauge(stock), *remark, regrowth_note(world, stock)])
    return capped(lines)


def region_lines(world: World, region: Region, past: Past | None) -> list[Line]:
    """Return a region's detail page."""
    raid = active_raids(world, world.day).get(region.id)
    table, times = encounter_table(world, region), region.terrain.multiplier
    weather = weather_on(world, world.day, region.id)
    conditions = [each for each in world.all(Condition) if each.region and each.holds(world.day, region.id)]
    coming = [due for due in next_of_each(world) if region.id in due.regions] if world is world.now else []
    about = key_values(
        ("Biome", region.biome + ("" if table else " (no encounter table)")),
        ("Terrain", f"{region.terrain}: days ×{times}, -{times} to Saves"),
        ("River", "yes: -1 to Saves" if region.river else ""),
        ("Trouble", Span(trouble_text(world, raid), "bad") if raid else ""),
        ("Weather", f"{weather} ({region.climate or world.rulings.climate})" if weather else ""),
        ("Conditions", "; ".join(f"{each.label} {each.value:+}" for each in conditions)),
        (
            "Scheduled",
            "; ".join(f"{world.render(due.text)}, {world.almanac.short(due.day)}" for due in coming[:3]),
        ),
        ("Notes", region.notes),
    )
    return [
        title(region.name),
        *about,
        *pinned_lines(world, region),
        *section("Game", _game_lines(world, region)),
        *history_lines(world, past, region),
    ]
