"""Words for encounter tables."""

from collections import Counter

from rules.base.text import fold, plural
from rules.encounters.checks import faults
from rules.encounters.ranges import range_text
from rules.records.world import Region, Table
from rules.state.campaign import Campaign
from rules.state.turn import Past
from tui.text.lines import Line, Span, facts, title
from tui.text.listing import Listing
from tui.text.phrases import everyone, name_cell


def table_listing(campaign: Campaign) -> Listing:
    used = Counter(fold(region.biome) for region in campaign.active(Region))
    return Listing(
        ("Table", "Dice", ">Rows", "Rolled on in"),
        everyone(campaign, Table),
        lambda t: (name_cell(t), t.dice, f"{len(t.rows):,}", plural(used[fold(t.name)], "region")),
        "No encounter tables yet.",
    )


def table_rows(table: Table) -> list[Line]:
    rows = []
    for row in table.rows:
        text = f"{row.text} -> {row.table}".strip() if row.table else row.text
        rows.append((range_text(row.low, row.high), f"{text} (GM only: {row.notes})" if row.notes else text))
    return facts(*rows)


def table_lines(campaign: Campaign, table: Table, past: Past | None) -> list[Line]:
    warnings = [Span(fault, "warn") for fault in faults(campaign, table)]
    return [title(f"{table.name}, {table.dice}"), *warnings, *table_rows(table)]
