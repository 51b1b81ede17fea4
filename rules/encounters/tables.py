"""Adding and editing encounter tables."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import name_ref
from rules.base.text import name_key, plural
from rules.dice.formula import parse_dice
from rules.dice.model import Dice
from rules.encounters.checks import refuse_loops, table_warnings
from rules.encounters.ranges import OPEN_END
from rules.encounters.row_text import format_row, parse_rows
from rules.records.world import Encounter, Table
from rules.state.turn import Turn
from rules.world.biomes import with_biomes_kept
from rules.world.naming import edit_every_version, new_name, save_edit, to_edit


class TableRequest(NamedTuple):
    name: str | None = None
    dice: str | None = None  # empty dice are inferred from the rows
    rows: str | None = None  # one a line
    on: str | None = None  # the day on which an edit takes effect


def _with_exact_pointer(turn: Turn, row: Encounter) -> Encounter:
    """Return the row with its pointer spelt as the table's name is, accents included."""
    target = turn.campaign.lookup(Table, row.table)
    if target and name_key(target.name) != name_key(row.table):
        return replace(row, table=target.name)
    return row


def _apply_request(turn: Turn, old: Table, request: TableRequest) -> Table:
    name = new_name(turn.campaign, old, request.name)
    rows, dice = old.rows, old.dice
    if request.rows is not None:
        rows = sort_rows(_with_exact_pointer(turn, row) for row in parse_rows(request.rows))
    if request.dice is not None:
        dice = table_dice(request.dice, rows)
    return replace(old, name=name, dice=dice, rows=rows)


def add_table(turn: Turn, request: TableRequest) -> Table:
    """Add an encounter table, and warn of any problems in it."""
    blank = Table(id=turn.campaign.next_id(Table), name="", dice="", rows=())
    table = _apply_request(turn, blank, request._replace(dice=request.dice or "", rows=request.rows or ""))
    turn.say("world", f"Table {name_ref(table)} added: {table.dice}, {plural(len(table.rows), 'row')}")
    return _check_table(turn, turn.put(table))


def edit_table(turn: Turn, table: str, request: TableRequest) -> Table:
    """Edit a table. If it is renamed, the biomes and pointers that use it follow."""
    old = to_edit(turn, Table, table, request.on)
    new = save_edit(turn, old, _apply_request(turn, old, request))
    if new.name != old.name:
        turn.put(with_biomes_kept(turn.campaign, old, new), was=new, day=0)
        _rename_pointers(turn, name_key(old.name), new.name)
    return _check_table(turn, turn.campaign.require(Table, new.id))


def rows_text(table: Table) -> str:
    """Return all of a table's rows as text, one to a line."""
    return "\n".join(map(format_row, table.rows))


def sort_rows(rows: Iterable[Encounter]) -> tuple[Encounter, ...]:
    """Return the rows in order of their lowest rolls."""
    return tuple(sorted(rows, key=lambda row: row.low))


def infer_dice(bounds: Sequence[int]) -> Dice:
    """Return the usual dice for a table whose ranges start and end on these numbers."""
    low, high = min(bounds), max(bounds)
    for dice in map(parse_dice, ("d44", "d66", "d88", "d666")):
        [term] = dice.terms
        if (low, high) == (term.values[0], term.values[-1]) and all(n % 10 in term.faces for n in bounds):
            return dice
    if 2 <= low <= 4 and high in (low * sides for sides in (4, 6, 8, 10, 12, 20)):
        return parse_dice(f"{low}d{high // low}")
    return parse_dice(f"1d{high - low + 1}{low - 1:+}")


def table_dice(text: str, rows: Iterable[Encounter]) -> str:
    """Return a table's dice in the form that is saved. Empty text means the dice that suit the rows."""
    bounds = [bound for row in rows for bound in (row.low, row.high) if abs(bound) != OPEN_END]
    if not text.strip():
        return str(infer_dice(bounds))
    dice = parse_dice(text)
    # Percentile dice and the d10 are also read from 0.
    for sides in (10, 100):
        if str(dice) == f"1d{sides}" and (min(bounds), max(bounds)) == (0, sides - 1):
            return f"{dice}-1"
    return str(dice)


def _rename_pointers(turn: Turn, was: str, name: str) -> None:
    def renamed(table: Table) -> Table:
        rows = (replace(row, table=name) if name_key(row.table) == was else row for row in table.rows)
        return replace(table, rows=tuple(rows))

    edit_every_version(turn, Table, renamed)


def _check_table(turn: Turn, table: Table) -> Table:
    refuse_loops(turn.campaign)
    for fault in table_warnings(turn.campaign, table):
        turn.warn(fault)
    return table
