"""Adding and editing encounter tables."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.base.record import named
from rules.base.text import fold, plural
from rules.encounters.checks import faults, refuse_loops
from rules.encounters.dice import infer_dice, parse_dice
from rules.encounters.lines import line_text, read_lines
from rules.encounters.ranges import OPEN
from rules.records.world import Encounter, Table
from rules.state.turn import Turn
from rules.world.naming import free_name, revise


def add_table(turn: Turn, name: str, dice: str, rows: str) -> Table:
    """Empty dice are inferred from the rows."""
    name = free_name(turn.campaign, Table, name)
    listed = in_order(read_lines(rows))
    table = Table(id=turn.campaign.next_id(Table), name=name, dice=dice_for(dice, listed), rows=listed)
    turn.say("world", f"Table {named(table)} added: {table.dice}, {plural(len(listed), 'row')}")
    return _checked(turn, turn.put(table))


def edit_table(
    turn: Turn, table: str, name: str | None = None, dice: str | None = None, rows: str | None = None
) -> Table:
    old = turn.campaign.named(Table, table)
    listed = old.rows if rows is None else in_order(read_lines(rows))
    new = revise(turn, old, name, dice=None if dice is None else dice_for(dice, listed), rows=listed)
    if new.name != old.name:
        _repoint(turn, fold(old.name), new.name)
    return _checked(turn, turn.campaign.the(Table, new.id))


def rows_text(table: Table) -> str:
    return "\n".join(map(line_text, table.rows))


def in_order(rows: Iterable[Encounter]) -> tuple[Encounter, ...]:
    return tuple(sorted(rows, key=lambda row: row.low))


def dice_for(text: str, rows: Iterable[Encounter]) -> str:
    """The dice as they are saved."""
    bounds = [bound for row in rows for bound in (row.low, row.high) if abs(bound) != OPEN]
    if not text.strip():
        return str(infer_dice(bounds))
    dice = parse_dice(text)
    # Percentile dice and the d10 are also read from 0.
    for sides in (10, 100):
        if str(dice) == f"1d{sides}" and (min(bounds), max(bounds)) == (0, sides - 1):
            return f"{dice}-1"
    return str(dice)


def _repoint(turn: Turn, was: str, name: str) -> None:
    for table in list(turn.campaign.all(Table)):
        rows = (replace(row, table=name) if fold(row.table) == was else row for row in table.rows)
        turn.put(replace(table, rows=tuple(rows)))


def _checked(turn: Turn, table: Table) -> Table:
    refuse_loops(turn.campaign)
    for fault in faults(turn.campaign, table):
        turn.warn(fault)
    return table
