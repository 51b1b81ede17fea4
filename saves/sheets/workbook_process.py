"""Reads a workbook from standard input, as a process of its own.

The library holds each sheet as a full grid, and aborts when it cannot. A few bytes can name a cell a million
rows down, or repeat one text a billion times, so it runs here with a cap on its memory.
"""

import io
import sys
from collections.abc import Iterator
from zipfile import ZipFile

import msgspec
from python_calamine import CalamineSheet, CalamineWorkbook, CellError, PasswordError, SheetVisibleEnum

from rules.base import limits
from rules.base.refusal import Refusal
from saves.cells import UNCALCULATED, unescape_formula
from saves.sheets.sheet import MAX_CELLS, Sheet, filled_rows, text_of, too_many_cells
from saves.sheets.workbook_xml import CellPlace, CellRange, merged_cells, uncalculated_cells

_MEMORY = 550 * 2**20


def _merge(grid: list[list[str]], ranges: list[CellRange]) -> None:
    """Copy a merged cell's text to each cell under it, except in a title that runs across the table."""
    filled = [sum(map(bool, row)) for row in grid]
    for (top, left), (bottom, right) in ranges:
        if top >= len(grid) or left >= len(grid[top]) or not grid[top][left]:
            continue
        end = min(right + 1, len(grid[top])) if filled[top] > 1 else left + 1
        for place in range(top, min(bottom + 1, len(grid))):
            if filled[place]:
                grid[place][left:end] = [grid[top][left]] * (end - left)


def _cell_text(cell: object) -> str:
    return cell.value if isinstance(cell, CellError) else unescape_formula(text_of(cell))


def _grid(source: CalamineSheet, uncalculated: list[CellPlace]) -> list[list[str]]:
    last_row, last_column = source.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > MAX_CELLS:
        raise too_many_cells()
    grid = [
        [_cell_text(cell) if cell != "" else "" for cell in row]
        for row in source.to_python(skip_empty_area=False, preserve_errors=True)
    ]
    for row, column in uncalculated:
        if row < len(grid):
            grid[row] += [""] * (column + 1 - len(grid[row]))
            grid[row][column] = UNCALCULATED
    return grid


def _sheets(data: bytes, max_rows: int) -> Iterator[Sheet]:
    book, size = CalamineWorkbook.from_filelike(io.BytesIO(data)), 0
    uncalculated, ods_merges = {}, None
    if data.startswith(b"PK"):
        archive = ZipFile(io.BytesIO(data))
        if "content.xml" in archive.namelist():
            ods_merges = merged_cells(archive)
        elif "xl/workbook.xml" in archive.namelist():
            uncalculated = uncalculated_cells(archive)
    for about in book.sheets_metadata:
        source = book.get_sheet_by_name(about.name, load_merged_cells=ods_merges is None)
        grid = _grid(source, uncalculated.get(about.name, []))
        _merge(grid, source.merged_cell_ranges if ods_merges is None else ods_merges.get(about.name, []))
        rows = filled_rows(enumerate(grid, 1), max_rows)
        size += sum(len(cell) + 1 for row in rows for cell in row.cells)
        if size > 2 * limits.FILE_BYTES:
            raise MemoryError
        yield Sheet(
            about.name, rows, skip_reason="" if about.visible == SheetVisibleEnum.Visible else "hidden"
        )


def main(max_rows: int) -> None:
    """Read a workbook from stdin, and write its sheets or a refusal to stdout."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if resource.getrlimit(resource.RLIMIT_AS)[0] not in range(_MEMORY):
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    answer: list[Sheet] | str
    try:
        answer = list(_sheets(sys.stdin.buffer.read(), max_rows))
    except Refusal as refusal:
        answer = str(refusal)
    except PasswordError:
        answer = "The workbook has a password. Save a copy without one."
    sys.stdout.buffer.write(msgspec.msgpack.encode(answer))


if __name__ == "__main__":
    main(int(sys.argv[1]))
