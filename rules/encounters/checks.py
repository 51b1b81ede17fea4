"""Checking an encounter table for gaps, overlaps, rows that cannot be rolled, and bad pointers."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from graphlib import CycleError, TopologicalSorter

from rules.base.refusal import Refusal
from rules.base.text import first_few, name_key
from rules.dice.formula import parse_dice
from rules.dice.model import TotalRange
from rules.encounters.ranges import range_text
from rules.records.world import Encounter, Table
from rules.state.campaign import Campaign

_POINTER = re.compile(r"\b(?:re-?)?roll(?: \w+){0,2}? on ", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r"[,;.&]| (?:and|or|then|plus) ", re.IGNORECASE)


def table_warnings(campaign: Campaign, table: Table) -> list[str]:
    """Return a warning for each kind of problem in a table. The table can still be rolled on."""
    dice = parse_dice(table.dice).total_ranges
    covered: list[TotalRange] = []
    shared: list[TotalRange] = []
    for low, high in sorted((row.low, row.high) for row in table.rows):
        if covered and low <= covered[-1][1]:
            shared.append((low, min(high, covered[-1][1])))
            covered[-1] = covered[-1][0], max(high, covered[-1][1])
        else:
            covered.append((low, high))
    beyond = [(r.low, r.high) for r in table.rows if not _can_come_up(dice, r)]
    targets = [row.table for row in table.rows if row.table]
    lost = [name for name in targets if not _is_in_use(campaign, name)]
    from rules.encounters.counts import unrolled_dice  # imported late, as its patterns are slow to compile

    written = [f"{dice} (roll {_rolls(row)})" for row in table.rows for dice in unrolled_dice(row.text)]
    unfollowed = [(row.low, row.high) for row in table.rows if _has_unfollowed_pointer(campaign, row)]
    in_gaps = "that is rolled again" if table.rerolls else "nothing is listed for that"
    found_faults = (
        (_ranges_text(_gaps(dice, covered)), f"{table.dice} can roll {{}}, but {in_gaps}"),
        (_ranges_text(shared), "rows overlap on {}, where the first of them is used"),
        (
            _ranges_text(beyond),
            f"{table.dice} cannot roll {{}}, so that row is used only if you type its roll",
        ),
        (first_few(lost), "it points to {}, but no such table is in use. Add or restore it"),
        (first_few(written), "these dice will be shown, not rolled: {}. Write a count as in “2d4 wolves”"),
        (
            _ranges_text(unfollowed),
            "on {} the text says to roll on another table, which is left to you. "
            "A row follows one pointer, written as in “-> Ruins”",
        ),
    )
    return [f"Table {table.name}: {text.format(what)}." for what, text in found_faults if what]


def _is_in_use(campaign: Campaign, name: str) -> bool:
    table = campaign.find(Table, name)
    return table is not None and not table.retired


def _rolls(row: Encounter) -> str:
    return range_text(row.low, row.high)


def _can_come_up(dice: Sequence[TotalRange], row: Encounter) -> bool:
    place = bisect_left(dice, row.low, key=lambda span: span[1])
    return place < len(dice) and dice[place][0] <= row.high


def _has_unfollowed_pointer(campaign: Campaign, row: Encounter) -> bool:
    """Return whether the row's text tells the GM to roll on a table, beyond its one pointer.

    "Roll on" alone is not enough, as in "boulders roll on the path".
    """
    lead, *tails = _POINTER.split(row.text)
    if len(tails) + bool(row.table) > 1:
        return True
    if tails and (not lead or re.search(r"(?i)\btable\b", tails[0])):
        return True
    parts = (part.strip() for tail in tails for part in _BETWEEN_NAMES.split(tail))
    names = (re.sub(r"(?i)^(?:on )?(?:the )?| tables?$", "", part) for part in parts)
    return any(campaign.find(Table, name) for name in names)


def _ranges_text(spans: Iterable[TotalRange]) -> str:
    return first_few((range_text(*span) for span in spans), 8)


def _gaps(dice: Sequence[TotalRange], covered: Sequence[TotalRange]) -> list[TotalRange]:
    """Return the ranges that the dice can roll and no row covers."""
    gaps = []
    for start, end in dice:
        for place in range(max(bisect_right(covered, (start, start)) - 1, 0), len(covered)):
            low, high = covered[place]
            if low > end:
                break
            if low > start:
                gaps.append((start, low - 1))
            start = max(start, high + 1)
        if start <= end:
            gaps.append((start, end))
    return gaps


def refuse_loops(campaign: Campaign) -> None:
    """Refuse tables that point to each other in a loop. Retired ones count, as they can be restored."""
    tables = {name_key(table.name): table for table in campaign.all(Table)}
    pointers = {
        name: [name_key(row.table) for row in table.rows if row.table] for name, table in tables.items()
    }
    try:
        TopologicalSorter(pointers).prepare()
    except CycleError as error:
        names = [tables[name].name for name in reversed(error.args[1])]
        loop = " -> ".join(names if len(names) < 9 else [*names[:6], "…", names[-1]])
        raise Refusal(f"The tables would point in a loop: {loop}. Remove one of those pointers.") from None
