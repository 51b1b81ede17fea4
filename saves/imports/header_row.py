"""Which row of a sheet is its header. Titles and remarks may stand above it, and a list may have none."""

import re

from rules.base.text import name_key
from saves.imports.headers import Headers
from saves.imports.rolls import dice_named, holds_rolls, read_rolls
from saves.sheets.sheet import Row, Sheet

_TOP = 50
_SAMPLE = 200
_SENTENCE = re.compile(r"(?i)(?:he|she|it|they|an?) \w|(?!wh|how)(?:\S+ ){4,}\S*[^?]$")


def column_cells(rows: list[Row], place: int) -> list[str]:
    return [row.cells[place] for row in rows if place < len(row.cells)]


def filled_cells(row: Row) -> int:
    return sum(map(bool, row.cells))


def _is_result(rows: list[Row], place: int) -> bool:
    """Return whether the row has a roll, in a column of rolls."""
    found = [p for p, text in enumerate(rows[place].cells[:_TOP]) if read_rolls(text)]
    return found[:1] == [0] or any(holds_rolls(column_cells(rows[place:_SAMPLE], p)) for p in found)


def _heads_a_list(sheet: Sheet, place: int) -> bool:
    cells = [text for text in sheet.rows[place].cells if text]
    if len(cells) > 1:
        return not any(text.endswith(".") and " " in text for text in cells)
    named = name_key(cells[0]) == name_key(sheet.title) or re.search(
        r"(?i)(?:encounters|\btable|:)$", cells[0]
    )
    return bool(named or (dice_named(cells[0]) and re.search(r"\)$|^(?:[Rr]oll|\w*$)", cells[0])))


def _rolled_header(headers: Headers, sheet: Sheet, wide: list[int]) -> int | None:
    rows = sheet.rows
    # Rows of a table hold dice and words such as Monster too, so the search ends at the first of them.
    first = next((place for place in wide if read_rolls(rows[place].cells[0])), _TOP)
    if not (wide := [place for place in wide if place < first]):
        return None
    results = [place for place in wide if _is_result(rows, place)]
    best = max(wide, key=lambda place: len(headers.guess(rows[place].cells)))
    known = len(headers.guess(rows[best].cells))
    if known > 1:
        return best
    if sheet.shape == "headed" and 0 not in results:
        return 0
    # "Monster, 1, 2, 3" is a header of levels, but "Monster, 1-3" is a result.
    ranged = any(low != high for text in rows[best].cells for low, high in read_rolls(text))
    below_results = bool(results) and best > results[0]
    if known and not (ranged or below_results) and (best - wide[0] < 3 or results or first < _TOP):
        return best
    if results or first < _TOP:
        return max((place for place in wide if place < min(results, default=first)), default=None)
    return wide[0] if _heads_a_list(sheet, wide[0]) else None


def header_index(headers: Headers, sheet: Sheet) -> int | None:
    """Return the index of the likeliest header, or None for an encounter table that has none."""
    if sheet.shape == "list":
        return 0
    top = sheet.rows[:_TOP]
    wide = [place for place, row in enumerate(top) if filled_cells(row) > 1]
    if len(wide) * 4 < len(top) and not any(headers.guess(top[place].cells) for place in wide):
        wide = list(range(len(top)))
    if headers.rolled:
        return _rolled_header(
            headers, sheet, [0, *wide] if sheet.shape == "headed" and 0 not in wide else wide
        )
    return max(wide, key=lambda place: len(headers.guess(top[place].cells)))


def may_be_data(headers: Headers, sheet: Sheet, place: int) -> bool:
    """Return whether the likeliest header could as well be a row of a sheet that has no header."""
    header, below = sheet.rows[place].cells, sheet.rows[place + 1 : _SAMPLE]
    known = headers.guess(header)
    if headers.rolled:
        has_rolls = any(holds_rolls(column_cells(below, each)) for each in range(min(len(header), 20)))
        is_sentence = any(_SENTENCE.match(text) for text in header)
        return is_sentence and filled_cells(sheet.rows[place]) > 1 and not (known or has_rolls)
    if not below or len(known) > 2 or "name" in (text.lower() for text in header):
        return False
    others = [row for row in below if row.cells != header]
    # A word such as "beast" may be a header, or a creature's type.
    if known and all(header[each] in column_cells(others, each) for each in known.values()):
        return True
    numeric = [each for each in range(min(len(header), 50)) if holds_rolls(column_cells(others, each))]
    if len(known) > 1 or any(header[each] and not read_rolls(header[each]) for each in numeric):
        return False
    if not known or any(read_rolls(header[each]) for each in numeric):
        return True
    has_rows_above = any(
        filled_cells(row) >= filled_cells(sheet.rows[place]) > 1 for row in sheet.rows[:place]
    )
    return has_rows_above and known.get("name") != 0


def runs_down(headers: Headers, sheet: Sheet, place: int) -> bool:
    """Return whether the first column holds the headers, as in a sheet with a column for each record."""
    across = headers.guess(sheet.rows[place].cells)
    down = headers.guess(column_cells(sheet.rows[:_TOP], 0)).keys() - {headers.key}
    return not headers.rolled and set(across.values()) <= {0} and len(down) > 1
