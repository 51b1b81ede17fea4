"""Checking cells against their fields. Only a column that the GM named can refuse a file."""

from collections.abc import Callable, Collection, Mapping

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import first_few
from saves import cells
from saves.imports.layout import SheetLayout
from saves.imports.report import ImportReport
from saves.sheets.sheet import Row

Check = Callable[[str, Row], object]  # raises a Refusal for a cell that does not fit


def cell_address(row: Row, place: int) -> str:
    """Return a cell's address as a spreadsheet shows it, such as C7."""
    letters = ""
    while place >= 0:
        place, last = divmod(place, 26)
        letters = chr(ord("A") + last) + letters
        place -= 1
    return f"{letters}{row.number}"


def with_cell(row: Row, place: int, text: str) -> Row:
    return row._replace(cells=[*row.cells[:place], text, *row.cells[place + 1 :]])


def check_error_cells(layout: SheetLayout, keys: Collection[str], report: ImportReport) -> SheetLayout:
    """Empty the cells that hold a spreadsheet's error. One in a column that is surely wanted is refused."""
    strict = {
        place
        for field, place in layout.columns.items()
        if field in keys or not (field == "notes" or layout.is_guess(field))
    }
    rows, refused = list(layout.rows), []
    for index, row in enumerate(layout.rows):
        if cells.ERRORS.isdisjoint(row.cells):
            continue
        for place, text in enumerate(row.cells):
            if text not in cells.ERRORS:
                continue
            rows[index] = with_cell(rows[index], place, "")
            cell = f"{text} in {cell_address(row, place)}"
            if text == cells.UNCALCULATED:
                why = "The formula has no saved value. Open the workbook, and save it again."
                report.leave_out(layout.sheet, f"cell {cell_address(row, place)}", why)
            elif place in strict:
                refused.append((row, place, cell))
            else:
                report.leave_out(layout.sheet, cell, "A spreadsheet's error is taken as an empty cell.")
    if refused:
        with layout.at(*refused[0][:2]):
            errors = first_few(error for _, _, error in refused)
            raise Refusal(f"The spreadsheet has an error, {errors}. Fix the formula, or empty the cell.")
    return layout._replace(rows=rows)


def _fault(check: Check, text: str, row: Row) -> Refusal | None:
    try:
        check(text, row)
    except Refusal as refusal:
        return refusal
    return None


def _cut_long_notes(layout: SheetLayout, report: ImportReport) -> SheetLayout:
    if "notes" not in layout.columns or not layout.is_guess("notes"):
        return layout
    place, rows = layout.columns["notes"], list(layout.rows)
    for index, row in enumerate(rows):
        if len(row.cells[place]) > limits.NOTE:
            rows[index] = with_cell(row, place, row.cells[place][: limits.NOTE])
            report.leave_out(layout.sheet, layout.where(row), f"Notes are cut to {limits.NOTE:,} characters.")
    return layout._replace(rows=rows)


def check_cells(
    layout: SheetLayout, checks: Mapping[str, Check], report: ImportReport, prose: Collection[str] = ()
) -> SheetLayout:
    """Return the layout without the cells that fail their check. A `prose` field is never strict."""
    rows, columns = list(layout.rows), dict(layout.columns)
    for field, check in checks.items():
        if (place := columns.get(field)) is None:
            continue
        filled = [(index, text) for index, row in enumerate(rows) if (text := layout.cell(row, field))]
        faults = {index: fault for index, text in filled if (fault := _fault(check, text, rows[index]))}
        if not faults:
            continue
        if field in layout.named or not (field in prose or layout.is_guess(field)):
            with layout.at(rows[min(faults)], field):
                raise faults[min(faults)]
        label = layout.label(place)
        if field not in prose and not layout.sheet.has_records and len(faults) * 2 >= len(filled):
            del columns[field]
            example = rows[min(faults)].cells[place][:30]
            report.skip_column(layout, place, f"It does not fit the {field}, as with “{example}”.")
            continue
        for index in faults:
            row = rows[index]
            secret = f"{row.secret}\n{label}: {row.cells[place]}".strip()
            rows[index] = with_cell(row, place, "")._replace(secret=secret)
            where = report.where(layout.sheet, layout.where(row, place))
            report.add_warning(f"What does not fit the {field} goes to the notes: {{}}.", where)
    return _cut_long_notes(layout._replace(rows=rows, columns=columns), report)
