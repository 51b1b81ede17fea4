"""Choosing the dice of an imported table. Dice that cannot be rolled are never replaced unasked."""

import re

from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.dice.formula import try_parse_dice
from rules.encounters.ranges import OPEN_END
from rules.encounters.tables import table_dice
from rules.records.world import Encounter
from saves.imports.report import ImportReport
from saves.imports.rolls import all_dice_named, dice_named, without_modifier


def _renumbered(dice: str, rows: list[Encounter]) -> list[Encounter]:
    """Return a list's rows numbered for the dice: eleven results for 2d6 are 2 to 12."""
    found = try_parse_dice(dice)
    if not found or any((row.low, row.high) != (n, n) for n, row in enumerate(rows, 1)):
        return rows
    if sum(high - low + 1 for low, high in found.total_ranges) != len(rows):
        return rows
    totals = (total for low, high in found.total_ranges for total in range(low, high + 1))
    return [replace(row, low=total, high=total) for row, total in zip(rows, totals, strict=True)]


def _with_hundred(rows: list[Encounter]) -> list[Encounter]:
    """Return the rows with a last roll of 0, after 99, as 100. A spreadsheet shortens 00 to 0."""
    if len(rows) > 1 and (rows[-1].low, rows[-1].high, rows[-2].high) == (0, 0, 99):
        return [*rows[:-1], replace(rows[-1], low=100, high=100)]
    return rows


def _suits(dice: str, rows: list[Encounter]) -> bool:
    found = try_parse_dice(table_dice(dice, rows))
    low, high = min(row.low for row in rows), max(row.high for row in rows)
    return bool(
        found
        and low in (found.total_ranges[0][0], -OPEN_END)
        and high in (found.total_ranges[-1][1], OPEN_END)
    )


def _rollable(name: str, dice: str, instead: str | None, report: ImportReport) -> str:
    if try_parse_dice(dice):
        return dice
    if instead:
        report.add_warning(f"These dice cannot be rolled here, so {instead} is rolled: {{}}.", dice[:40])
        return instead
    if try_parse_dice(bare := without_modifier(dice)):
        report.add_warning(
            "These dice are rolled without their modifier, so type in such rolls: {}.", dice[:40]
        )
        return bare
    raise Refusal(
        f"{name} is rolled with “{dice[:40]}”, which cannot be rolled here. "
        "Type in real rolls for the true odds, and say which dice to roll in their place.",
        field="dice",
    )


def _is_count(dice: str, text: str) -> bool:
    """Return whether a word follows the dice that makes them a number of things, as in "2d4 wolves"."""
    return bool(
        re.search(rf"(?i){re.escape(dice)} (?!(?:on|for|to|and|if|at|each|per|table|when)\b)[a-z]", text)
    )


def choose_dice(
    name: str,
    stated: str,
    hints: tuple[str, str],
    rows: list[Encounter],
    listed: bool,
    instead: str | None,
    report: ImportReport,
) -> tuple[str, list[Encounter]]:
    """Return the table's dice, and its rows numbered for them.

    `stated` dice come from a header or a cell, and `hints` are the title and the words above the table.
    `listed` rows had no rolls of their own. `instead` are the dice that the GM gave as a fallback.
    """
    rows = _with_hundred(rows)
    if stated or instead:
        dice = _rollable(name, stated, instead, report) if stated else report.fall_back("dice", instead or "")
        rows = _renumbered(dice, rows) if listed else rows
        return table_dice(dice, rows), rows
    in_title, above = dice_named(hints[0]), all_dice_named(hints[1])
    # A file's name may look like dice by chance, as in 5d41c.
    is_stated = in_title and re.search(
        rf"\({re.escape(in_title)}\)|^{re.escape(in_title)} ", hints[0].lower()
    )
    if is_stated:
        in_title = _rollable(name, in_title, None, report)
    for dice in filter(try_parse_dice, (in_title, *above)):
        renumbered = _renumbered(dice, rows) if listed else rows
        if _suits(dice, renumbered):
            return table_dice(dice, renumbered), renumbered
    dice = table_dice("", rows)
    # One plain die above a table is mostly the check for whether anything is met, and "2d4 wolves" a count.
    others = [x for x in above if not re.fullmatch("1?d[0-9%]+", x) and not _is_count(x, hints[1])]
    if is_stated or others:
        raise Refusal(
            f"{name} names the dice {(in_title if is_stated else others[0])[:40]}, but its rows are for "
            f"{dice}. Fix the rows, or say which dice to roll.",
            field="dice",
        )
    return dice, rows
