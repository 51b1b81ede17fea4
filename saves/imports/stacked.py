"""Splitting several tables that stand one below another on the same sheet."""

from saves.imports.header_row import filled_cells, header_index
from saves.imports.headers import Headers
from saves.imports.rolls import read_rolls
from saves.sheets.sheet import Row, Sheet


def _first_roll(row: Row, column: int) -> tuple[int, int] | None:
    """Return the column of the row's roll, and its lowest number. `column` is tried first."""
    places = (column, *range(min(len(row.cells), 20))) if column < len(row.cells) else range(len(row.cells))
    return next(((place, rolls[0][0]) for place in places if (rolls := read_rolls(row.cells[place]))), None)


def _restarts(headers: Headers, rows: list[Row], top: int, column: int) -> list[int]:
    """Return where the rolls start again, after a title, a header or an empty row."""
    starts = []
    first, last = None, top - 1  # the table's first roll, and the latest row to have one
    for place in range(top, len(rows)):
        if (roll := _first_roll(rows[place], column)) is None:
            continue
        between = rows[last + 1 : place]
        headed = any(filled_cells(row) > 1 and headers.guess(row.cells) for row in between)
        apart = rows[place].number > rows[last].number + 1
        if first is None:
            first = roll
        elif apart and roll[1] <= max(first[1], 2) and (headed or roll[0] == first[0]):
            starts.append(last + 1)
            first = roll
        last = place
    return starts


def _new_headers(headers: Headers, rows: list[Row], top: int) -> list[int]:
    """Return where another header follows an empty row or a title."""
    starts = []
    for place in range(top + 1, len(rows)):
        titled = filled_cells(rows[place - 1]) == 1 and rows[place - 1].number > rows[place - 2].number + 1
        if titled or rows[place].number > rows[place - 1].number + 1:
            columns = headers.guess(rows[place].cells)
            if (
                len(columns) > 1
                and headers.keys & columns.keys()
                and rows[place].cells != rows[top - 1].cells
            ):
                starts.append(place - titled)
    return starts


def _title(headers: Headers, first: Row) -> str:
    """Return the title above a table, or else the header of its results."""
    if any(map(read_rolls, first.cells)):
        return ""
    words = [text for text in first.cells if text and (filled_cells(first) == 1 or not headers.guess([text]))]
    return words[0] if len(words) == 1 and len(words[0]) <= 80 else ""


def split_stacked(headers: Headers, sheet: Sheet) -> list[Sheet]:
    """Split a sheet that has several tables, one below another."""
    if sheet.shape or len(sheet.rows) < 4:
        return [sheet]
    place = header_index(headers, sheet)
    header = [] if place is None else [sheet.rows[place]]
    columns = headers.guess(header[0].cells) if header else {}
    top = 0 if place is None else place + 1
    if not headers.rolled:
        starts = _new_headers(headers, sheet.rows, top)
    elif "table" in columns or (columns and "roll" not in columns and len(header[0].cells) > 2):
        starts = _new_headers(headers, sheet.rows, top)  # its rolls start again by design
    else:
        starts = _restarts(headers, sheet.rows, top, columns.get("roll", 0))
    if not starts:
        return [sheet]
    sheets = []
    for number, (start, end) in enumerate(zip([0, *starts], [*starts, len(sheet.rows)], strict=True), 1):
        rows = sheet.rows[start:end]
        title = _title(headers, rows[0])
        if start and header and header_index(headers, Sheet("", rows)) is None:
            rows = header + (rows[1:] if title else rows)
        sheets.append(sheet._replace(title=title or f"{sheet.title} {number}", rows=rows))
    return sheets
