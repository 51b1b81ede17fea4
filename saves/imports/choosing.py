"""Which of the tables in a file or a folder are imported."""

import re
from collections.abc import Sequence

from rules.base.refusal import Refusal
from rules.base.text import name_key, one_line
from saves.imports.header_row import column_cells, header_index
from saves.imports.headers import Headers, header_key
from saves.imports.rolls import are_consecutive
from saves.sheets.front_matter import NO_CREATURE
from saves.sheets.sheet import Sheet

Choice = str | Sequence[str] | None
_LISTED = 60  # of one file's tables


class SeveralTables(Refusal):
    def __init__(self, sheets: list[Sheet], cause: str = "") -> None:
        folder = any(sheet.file for sheet in sheets)
        tables = [sheet for sheet in sheets if not sheet.fault]
        lines = [_label(number, sheet) for number, sheet in enumerate(tables, 1)]
        if not folder and len(lines) > _LISTED:
            lines[_LISTED:] = [f"and {len(lines) - _LISTED:,} more"]
        lines += [f"Not read: {fault_text(sheet)}" for sheet in sheets if sheet.fault]
        held = "several tables" if default_sheets(tables) else "nothing that looks right"
        super().__init__(
            f"{cause}The {'folder' if folder else 'file'} holds {held}. "
            "Choose with --table NUMBER, as in 2 or 1,3,5-8, or --table all:\n  " + "\n  ".join(lines)
        )


def fault_text(sheet: Sheet) -> str:
    return one_line(f"{sheet.file}: {sheet.fault}" if sheet.file else sheet.fault)


def _label(number: int, sheet: Sheet) -> str:
    about = ", ".join(filter(None, (f"{len(sheet.rows)} lines", sheet.skip_reason)))
    return one_line(f"{number} {sheet.title[:60]} ({about}){f' in {sheet.file}' if sheet.file else ''}")


def reason_to_skip(headers: Headers, sheet: Sheet) -> str:
    """Why the sheet seems to be of another kind, if it does."""
    if len(sheet.rows) < 2 and not headers.rolled:
        return "no rows"
    place = header_index(headers, sheet)
    header = [] if place is None else sheet.rows[place].cells
    columns = headers.guess(header)
    if not headers.rolled:
        return "" if headers.keys & columns.keys() else f"no column of {min(headers.keys)}s"
    if "roll" in columns or "weight" in columns or any(anchor[:1] == "^" for anchor in sheet.anchors):
        return ""
    if any(
        are_consecutive(column_cells(sheet.rows[:200], each))
        for each in range(min(len(sheet.rows[-1].cells), 20))
    ):
        return ""
    if not sheet.file:
        return "" if "encounter" in columns or (place is None and len(sheet.rows) > 1) else "no rolls"
    # A folder holds tables of every sort, so a column of names is not enough.
    words = [*map(header_key, header), name_key(sheet.title)]
    return "" if any(re.search("encounter|^result$", word) for word in words) else "no rolls"


def _will_do(sheet: Sheet) -> bool:
    """Whether it is taken for want of a better. A folder's tables may be of any sort, so they are not."""
    return sheet.skip_reason not in ("hidden", NO_CREATURE) and (sheet.shape == "note" or not sheet.file)


def default_sheets(sheets: list[Sheet]) -> list[Sheet]:
    """Those that `all` stands for."""
    tables = [sheet for sheet in sheets if not sheet.fault]
    return [sheet for sheet in tables if not sheet.skip_reason] or list(filter(_will_do, tables))


def _numbers(wanted: str, most: int) -> list[int]:
    parts = [re.fullmatch(r"([0-9]{1,7})(?:-([0-9]{1,7}))?", part) for part in re.split(r"[, ]+", wanted)]
    spans = [(int(part[1]), int(part[2] or part[1])) for part in parts if part]
    if len(spans) < len(parts) or not all(1 <= low <= high <= most for low, high in spans):
        return []
    return [number for low, high in set(spans) for number in range(low, high + 1)]


def _chosen(sheets: list[Sheet], tables: list[Sheet], wanted: str) -> list[Sheet]:
    if wanted == "all":
        return default_sheets(sheets)
    if numbers := _numbers(wanted, len(tables)):
        return [tables[number - 1] for number in numbers]
    titled = [sheet for sheet in tables if name_key(sheet.title) == wanted]
    if len(titled) > 1:
        titled = [sheet for sheet in titled if sheet.shape != "list"]
    if len(titled) == 1:
        return titled
    return default_sheets([sheet for sheet in tables if sheet.file and name_key(sheet.file) == wanted])


def pick_sheets(sheets: list[Sheet], table: Choice = None) -> list[Sheet]:
    """Each of `table` is numbers, a title, a file in the folder, or `all`."""
    tables = [sheet for sheet in sheets if not sheet.fault]
    choices = [table] if isinstance(table, str) else list(table or ())
    if len(tables) == 1 and not tables[0].file:
        return tables
    if not any(choices):
        fitting = [sheet for sheet in tables if not sheet.skip_reason]
        if tables[0].shape == "note" and (creatures := default_sheets(tables)):
            return creatures
        if len(fitting) == 1:
            return fitting
        raise SeveralTables(sheets)
    picked = set()
    for wanted in choices:
        if not (found := _chosen(sheets, tables, name_key(wanted))):
            raise SeveralTables(sheets, f"“{one_line(wanted[:60])}” picks out no table. ")
        picked |= {id(sheet) for sheet in found}
    return [sheet for sheet in tables if id(sheet) in picked]
