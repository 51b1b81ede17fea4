"""Listings and descriptions of encounter tables."""

from collections import Counter
from collections.abc import Sequence

from rules.base.text import name_key, plural
from rules.encounters.checks import table_warnings
from rules.encounters.gone import GoneRows
from rules.encounters.ranges import range_text
from rules.records.world import Region, Table
from rules.state.campaign import World
from rules.state.turn import Past
from rules.world.biomes import encounter_table
from tui.text.lines import Line, Span, key_values, muted, title
from tui.text.listing import Listing
from tui.text.phrases import all_by_name, name_cell


def table_listing(world: World) -> Listing:
    """Return the list of all tables."""
    used = Counter(name_key(region.biome) for region in world.active(Region))
    return Listing(
        ("Table", "Dice", ">Rows", "Rolled on in"),
        all_by_name(world, Table),
        lambda t: (name_cell(t), t.dice, f"{len(t.rows):,}", plural(used[name_key(t.name)], "region")),
        "No encounter tables yet.",
    )


def table_rows(world: World, table: Table, regions: Sequence[Region]) -> list[Line]:
    """Return a table's rows, each with the creatures that it names and why it is gone in these regions."""
    anywhere = GoneRows(world)
    local = [anywhere.in_region(region.id) for region in regions]
    rows: list[tuple[str, Line]] = []
    for row in table.rows:
        text = f"{row.text} -> {row.table}".strip() if row.table else row.text
        text += f" (GM only: {row.notes})" if row.notes else ""
        line: list[str | Span] = [text]
        if named := anywhere.creatures(row):
            line.append(muted(f" [{', '.join(creature.name for creature in named)}]"))
            reasons = dict.fromkeys(filter(None, (gone.reason(row) for gone in (anywhere, *local))))
            line.append(Span(f" Gone: {'; '.join(reasons)}" if reasons else "", "bad"))
        elif reason := anywhere.reason(row):
            line.append(Span(f" Gone: {reason}", "bad"))
        rows.append((range_text(row.low, row.high), line))
    return key_values(*rows)


def table_lines(world: World, table: Table, past: Past | None) -> list[Line]:
    """Return a table's details: its dice, its warnings and its rows."""
    warnings = [Span(fault, "warn") for fault in table_warnings(world, table)]
    regions = [region for region in world.active(Region) if encounter_table(world, region) == table]
    return [title(f"{table.name}, {table.dice}"), *warnings, *table_rows(world, table, regions)]
