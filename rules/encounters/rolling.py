"""Rolling on an encounter table."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from rules.base.record import escape_refs, name_ref
from rules.base.refusal import Refusal
from rules.dice.formula import parse_dice
from rules.encounters.gone import GoneRows, rollable_rows
from rules.encounters.ranges import range_text
from rules.records.world import Encounter, Party, Region, Table
from rules.state.campaign import Campaign, World
from rules.state.turn import Turn
from rules.world.biomes import table_of
from rules.world.groups import move_to_party_day
from rules.world.notes import keep_encounter
from rules.world.places import place_of

_MAX_REROLLS = 1_000


class TableRoll(NamedTuple):
    roll: int
    text: str
    notes: str = ""  # for the GM alone, so never saved with the text


def _find_table(campaign: Campaign, name: str) -> Table:
    """Return the table that has this name, or that is used for the biome of this name."""
    serving = table_of(campaign, name)
    return campaign.named(Table, serving.name if serving else name)


def has_rows_left(world: World, table: Table, region: int) -> bool:
    """Tell whether the program can draw from a table in a region. If not, the GM must say what came."""
    return not GoneRows(world, region).all_gone(table)


def roll_on_table(
    world: World, name: str, rng: Random, roll: int | None = None, region: int = 0, anyway: bool = False
) -> TableRoll:
    """Roll on a table, or look up a typed `roll`, and follow its pointers.

    A row that is gone is never drawn, and a typed roll on one needs `anyway`. A fault in the table is never
    refused, so that it cannot lose a fumble.
    """
    table, gone = _find_table(world, name), GoneRows(world, region)
    if roll is None and gone.all_gone(table):
        reason = gone.reason(rollable_rows(table)[0][1])
        raise Refusal(
            f"No row is left on the table {table.name}: {reason}. Decide what came, or type a roll anyway."
        )
    if roll is not None:
        _check_typed_roll(gone, table, roll, anyway)
    if roll is None or (table.rerolls and _row(table, roll) is None):
        roll = _draw(gone, table, rng)
    steps = list(_follow(gone, table, roll, rng))
    return TableRoll(
        roll, ": ".join(text for text, _ in steps if text), " ".join(notes for _, notes in steps if notes)
    )


def _check_typed_roll(gone: GoneRows, table: Table, roll: int, anyway: bool) -> None:
    dice, row = parse_dice(table.dice), _row(table, roll)
    if row is None and not dice.can_roll(roll):
        rolls = ", ".join(range_text(*span) for span in dice.total_ranges[:8])
        raise Refusal(f"The table {table.name} uses {table.dice}, which cannot roll {roll}. Give {rolls}.")
    if row and not anyway and (reason := gone.reason(row)):
        raise Refusal(
            f"Row {roll} of the table {table.name} is gone: {reason}. Roll again, or use it anyway.",
            field="anyway",
        )


def roll_with_gm_notes(
    turn: Turn, name: str, rng: Random, roll: int | None = None, region: int = 0, anyway: bool = False
) -> TableRoll:
    """Roll on a table on the turn's day, and show the row's notes as a warning, which players never see."""
    drawn = roll_on_table(turn.world, name, rng, roll, region, anyway)
    if drawn.notes:
        turn.warn(f"For the GM: {drawn.notes}")
    return drawn


def _follow(gone: GoneRows, table: Table, roll: int, rng: Random) -> Iterator[tuple[str, str]]:
    """Yield the text and the notes of the row for a roll, and then of each table that it points to."""
    seen = {table.id}
    while row := _row(table, roll):
        from rules.encounters.counts import roll_counts  # imported late, as its patterns are slow to compile

        yield roll_counts(row.text, rng), row.notes
        if not row.table:
            return
        target = gone.world.find(Table, row.table)
        if target is None or target.retired or target.id in seen:
            yield f"Roll on {row.table}, a table that is not in use here", ""
            return
        seen.add(target.id)
        table, roll = target, _draw(gone, target, rng)
    yield f"Nothing is listed for {roll} on the table {table.name}", ""


def _draw(gone: GoneRows, table: Table, rng: Random) -> int:
    """Roll until the row is not gone, and past any gap if the table says so. The rest keep their odds."""
    dice = parse_dice(table.dice)
    for _ in range(_MAX_REROLLS):
        row = _row(table, roll := dice.roll(rng))
        if not (gone.reason(row) if row else table.rerolls):
            return roll
    left = [lowest for lowest, row in rollable_rows(table) if not gone.reason(row)]  # all very unlikely
    return rng.choice(left) if left else roll


def _row(table: Table, roll: int) -> Encounter | None:
    return next((row for row in table.rows if row.low <= roll <= row.high), None)


def record_encounter(
    turn: Turn,
    name: str,
    roll: int | None = None,
    party: str | None = None,
    region: str | None = None,
    anyway: bool = False,
) -> TableRoll:
    """Roll on a table and write the result in the journal.

    For a party, it is dated on their day, and by default placed in the region where they are.
    """
    campaign, table = turn.campaign, _find_table(turn.campaign, name)
    party_id = campaign.named(Party, party).id if party else 0
    place = campaign.named(Region, region).id if region else 0
    if party_id:
        move_to_party_day(turn, party_id)
        place = place or place_of(campaign, party_id).region
    drawn = roll_with_gm_notes(turn, name, turn.rng, roll, place, anyway)
    if party_id or place:
        keep_encounter(turn, table.id, drawn.roll, drawn.text, party_id, place)
    else:
        turn.say("roll", f"Encounter on {name_ref(table)}, {drawn.roll}: {escape_refs(drawn.text)}")
    return drawn
