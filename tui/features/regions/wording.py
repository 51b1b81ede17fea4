"""Words for regions."""

from rules.records.world import Region
from rules.search.modifiers import active_raids
from rules.state.campaign import Campaign
from rules.state.turn import Past
from rules.world.biomes import encounter_table
from tui.features.populations.wording import stock_cell
from tui.features.raids.wording import brief_text, trouble_text
from tui.text.lines import Line, Span, facts, section, title
from tui.text.listing import Listing
from tui.text.notes import pinned_lines
from tui.text.phrases import capped, everyone, history_lines, name_cell, regrowth_note


def region_listing(campaign: Campaign) -> Listing:
    raids = active_raids(campaign, campaign.day)

    def cells(region: Region) -> list[Line]:
        raid = raids.get(region.id)
        trouble = Span(brief_text(campaign, raid), "bad") if raid else ""
        return [
            name_cell(region),
            region.biome,
            f"{region.terrain}{', river' if region.river else ''}",
            trouble,
        ]

    return Listing(
        ("Region", "Biome", "Terrain", "Trouble"), everyone(campaign, Region), cells, "No regions yet."
    )


def region_lines(campaign: Campaign, region: Region, past: Past | None) -> list[Line]:
    raid = active_raids(campaign, campaign.day).get(region.id)
    table, times = encounter_table(campaign, region), region.terrain.multiplier
    game: list[Line] = [
        [
            f"{c.name}, {c.rarity}: ",
            stock_cell(stock),
            " in the world" if c.rarity.worldwide else regrowth_note(campaign, stock),
        ]
        for c, stock in campaign.game(region.id)
    ]
    about = facts(
        ("Biome", region.biome + ("" if table else " (no encounter table)")),
        ("Terrain", f"{region.terrain}: {times} times the days, -{times} to Saves"),
        ("River", "yes: -1 to Saves" if region.river else ""),
        ("Trouble", Span(trouble_text(campaign, raid), "bad") if raid else ""),
        ("Notes", region.notes),
    )
    return [
        title(region.name),
        *about,
        *pinned_lines(campaign, region),
        *section("Game", capped(game)),
        *history_lines(campaign, past, region),
    ]
