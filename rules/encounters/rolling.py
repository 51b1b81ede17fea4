"""Rolling on an encounter table."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from rules.base.record import escape_refs, name_ref
from rules.base.refusal import Refusal
from rules.dice.formula import parse_dice
from rules.encounters.ranges import range_text
from rules.records.world import Encounter, Party, Region, Table
from rules.state.campaign import Campaign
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


def roll_on_table(campaign: Campaign, name: str, rng: Random, roll: int | None = None) -> TableRoll:
    """Roll on a table, or look up a typed `roll`, and follow its pointers.

    Only a wrong name or an impossible typed roll is refused, so that a faulty table never loses a fumble.
    """
    table = _find_table(campaign, name)
    dice = parse_dice(table.dice)
    if roll is None:
        roll = dice.roll(rng)
    elif not dice.can_roll(roll) and _row(table, roll) is None:
        rolls = ", ".join(range_text(*span) for span in dice.total_ranges[:8])
        raise Refusal(f"The table {table.name} uses {table.dice}, which cannot roll {roll}. Give {rolls}.")
    roll = _past_gaps(table, roll, rng)
    steps = list(_follow(campaign, table, roll, rng))
    return TableRoll(
        roll, ": ".join(text for text, _ in steps if text), " ".join(notes for _, notes in steps if notes)
    )


def roll_with_gm_notes(turn: Turn, name: str, rng: Random, roll: int | None = None) -> TableRoll:
    """Roll on a table, and show the row's notes as a warning, which is never saved or shown to players."""
    drawn = roll_on_table(turn.campaign, name, rng, roll)
    if drawn.notes:
        turn.warn(f"For the GM: {drawn.notes}")
    return drawn


def _follow(campaign: Campaign, table: Table, roll: int, rng: Random) -> Iterator[tuple[str, str]]:
    """Yield the text and the notes of the row for a roll, and then of each table that it points to."""
    seen = {table.id}
    while row := _row(table, roll):
        from rules.encounters.counts import roll_counts  # imported late, as its patterns are slow to compile

        yield roll_counts(row.text, rng), row.notes
        if not row.table:
            return
        target = campaign.find(Table, row.table)
        if target is None or target.retired or target.id in seen:
            yield f"Roll on {row.table}, a table that is not in use here", ""
            return
        seen.add(target.id)
        table, roll = target, _past_gaps(target, parse_dice(target.dice).roll(rng), rng)
    yield f"Nothing is listed for {roll} on the table {table.name}", ""


def _past_gaps(table: Table, roll: int, rng: Random) -> int:
    """Return the roll, or a new one if no row covers it and the table rolls again in that case."""
    for _ in range(_MAX_REROLLS if table.rerolls else 0):
        if _row(table, roll):
            break
        roll = parse_dice(table.dice).roll(rng)
    return roll


def _row(table: Table, roll: int) -> Encounter | None:
    return next((row for row in table.rows if row.low <= roll <= row.high), None)


def record_encounter(
    turn: Turn, name: str, roll: int | None = None, party: str | None = None, region: str | None = None
) -> TableRoll:
    """Roll on a table and write the result in the journal.

    For a party, it is dated on their day, and by default placed in the region where they are.
    """
    campaign, table = turn.campaign, _find_table(turn.campaign, name)
    party_id = campaign.named(Party, party).id if party else 0
    place = campaign.named(Region, region).id if region else 0
    if party_id:
        move_to_party_day(turn, party_id)
        place = place or place_of(campaign, turn.past, party_id).region
    drawn = roll_with_gm_notes(turn, name, turn.rng, roll)
    if party_id or place:
        keep_encounter(turn, table.id, drawn.roll, drawn.text, party_id, place)
    else:
        turn.say("roll", f"Encounter on {name_ref(table)}, {drawn.roll}: {escape_refs(drawn.text)}")
    return drawn
