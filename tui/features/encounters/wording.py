"""Listings and descriptions of encounter tables."""

import shlex
from collections import Counter
from collections.abc import Sequence

from rules.base.text import name_key, plural
from rules.encounters.checks import table_warnings
from rules.encounters.creatures_met import RolledEncounter, encounters_in, killable_creatures
from rules.encounters.gone import GoneRows
from rules.encounters.ranges import range_text
from rules.records.world import Party, Region, Table
from rules.state.campaign import World
from rules.state.entries import Entry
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


def kill_hints(world: World, encounter: RolledEncounter) -> list[Line]:
    """Return the commands that would record an encounter's kills."""
    region, party = world.get(Region, encounter.region), world.get(Party, encounter.party)
    where = ["--in", region.name if region else "REGION", *(["--party", party.name] if party else [])]
    return [
        f"If they are killed: population take {shlex.join([creature.name, str(number), *where])}"
        for creature, number in killable_creatures(world, encounter)
        if number
    ]


def last_kill_hints(world: World, entry: Entry) -> list[Line]:
    """Return `kill_hints` for each encounter that a journal entry rolled."""
    return [line for encounter in encounters_in(entry.changes) for line in kill_hints(world, encounter)]
