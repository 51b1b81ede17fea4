"""Adding and editing encounter tables."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import name_ref
from rules.base.text import name_key, plural
from rules.dice.formula import parse_dice
from rules.encounters.checks import refuse_loops, table_warnings
from rules.encounters.dice import infer_dice
from rules.encounters.ranges import OPEN_END
from rules.encounters.row_text import format_row, parse_rows
from rules.records.world import Encounter, Table
from rules.state.turn import Turn
from rules.world.biomes import with_biomes_kept
from rules.world.naming import new_name, save_edit


class TableRequest(NamedTuple):
    name: str | None = None
    dice: str | None = None  # empty dice are inferred from the rows
    rows: str | None = None  # one a line


def _spelt_right(turn: Turn, row: Encounter) -> Encounter:
    """A pointer typed without its accents is saved with them."""
    target = turn.campaign.lookup(Table, row.table)
    return replace(row, table=target.name) if target and name_key(target.name) != name_key(row.table) else row


def _filled(turn: Turn, old: Table, request: TableRequest) -> Table:
    name = new_name(turn.campaign, old, request.name)
    rows = (
        old.rows
        if request.rows is None
        else sort_rows(_spelt_right(turn, row) for row in parse_rows(request.rows))
    )
    return replace(
        old, name=name, dice=old.dice if request.dice is None else table_dice(request.dice, rows), rows=rows
    )


def add_table(turn: Turn, request: TableRequest) -> Table:
    blank = Table(id=turn.campaign.next_id(Table), name="", dice="", rows=())
    table = _filled(turn, blank, request._replace(dice=request.dice or "", rows=request.rows or ""))
    turn.say("world", f"Table {name_ref(table)} added: {table.dice}, {plural(len(table.rows), 'row')}")
    return _checked(turn, turn.put(table))


def edit_table(turn: Turn, table: str, request: TableRequest) -> Table:
    old = turn.campaign.named(Table, table)
    new = save_edit(turn, old, _filled(turn, old, request))
    if new.name != old.name:
        turn.put(with_biomes_kept(turn.campaign, old, new))
        _repoint(turn, name_key(old.name), new.name)
    return _checked(turn, turn.campaign.require(Table, new.id))


def rows_text(table: Table) -> str:
    return "\n".join(map(format_row, table.rows))


def sort_rows(rows: Iterable[Encounter]) -> tuple[Encounter, ...]:
    return tuple(sorted(rows, key=lambda row: row.low))


def table_dice(text: str, rows: Iterable[Encounter]) -> str:
    """The dice as they are saved."""
    bounds = [bound for row in rows for bound in (row.low, row.high) if abs(bound) != OPEN_END]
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
        rows = (replace(row, table=name) if name_key(row.table) == was else row for row in table.rows)
        turn.put(replace(table, rows=tuple(rows)))


def _checked(turn: Turn, table: Table) -> Table:
    refuse_loops(turn.campaign)
    for fault in table_warnings(turn.campaign, table):
        turn.warn(fault)
    return table
