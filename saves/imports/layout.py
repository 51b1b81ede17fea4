"""How a sheet is understood: which row is its header, and what each column holds."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import choose, fold, one_line, unknown
from rules.encounters.ranges import read_range
from saves.cells import blank
from saves.imports.headers import Headers
from saves.sheets.sheet import Row, Sheet, too_many_rows


class SeveralTables(Refusal):
    def __init__(self, sheets: list[Sheet]) -> None:
        self.labels = [f"{n} {one_line(s.title)[:60]} ({len(s.rows)} lines)" for n, s in enumerate(sheets, 1)]
        listed = "\n".join(f"  {label}" for label in self.labels[:60])
        super().__init__(
            f"The file holds several tables. Choose with --table NUMBER, or --table all:\n{listed}"
        )


class Layout(NamedTuple):
    title: str
    header: list[str]
    rows: list[Row]
    columns: dict[str, int]

    def label(self, place: int) -> str:
        return one_line(self.header[place])[:40] or str(place + 1)

    def raw(self, row: Row, field: str) -> str:
        return row.cells[self.columns[field]] if field in self.columns else ""

    def cell(self, row: Row, field: str) -> str:
        return "" if blank(text := self.raw(row, field)) else text

    @contextmanager
    def at(self, row: Row, column: str | int) -> Iterator[None]:
        """Names the row and the column in any refusal."""
        try:
            yield
        except Refusal as refusal:
            place = self.columns.get(column) if isinstance(column, str) else column
            where = "" if place is None else f", column {self.label(place)}"
            raise Refusal(f"Row {row.number}{where}: {refusal}") from None

    @property
    def reading(self) -> str:
        used = ", ".join(f"{field} = {self.label(place)}" for field, place in self.columns.items())
        unused = [
            self.label(p) for p, text in enumerate(self.header) if text and p not in self.columns.values()
        ]
        return f"Columns: {used or 'none known'}" + (f". Others: {', '.join(unused[:12])}" if unused else "")


def _header_place(headers: Headers, rows: list[Row]) -> int | None:
    """Titles and remarks may stand above the header. None for an encounter table that has no header."""
    top = rows[:50]
    wide = [place for place, row in enumerate(top) if sum(map(bool, row.cells)) > 1]
    if len(wide) * 4 < len(top) and not any(headers.guess(top[place].cells) for place in wide):
        wide = list(range(len(top)))
    if headers.rolled:
        # Rows of a table hold dice and words such as Monster too, so the search ends at the first of them.
        first = next((place for place in wide if read_range(top[place].cells[0])), len(top))
        if not (wide := [place for place in wide if place < first]):
            return None
    return max(wide, key=lambda place: len(headers.guess(top[place].cells)))


def _overrule(
    headers: Headers, header: list[str], columns: dict[str, int], settings: Iterable[str]
) -> dict[str, int]:
    for setting in settings:
        name, equals, wanted = setting.partition("=")
        field = choose("field", name, {each: each for each in headers.fields})
        if not equals:
            raise Refusal(f"Say which column holds {field}, as in {field}=3 or {field}=HEADER.")
        columns.pop(field, None)
        if wanted := fold(wanted):
            places = {str(place + 1): place for place in range(len(header))}
            places |= {fold(text): place for place, text in reversed(list(enumerate(header)))}
            if wanted not in places:
                raise unknown("column", wanted, filter(None, header), "Give its header or its number.")
            columns = {f: place for f, place in columns.items() if place != places[wanted]} | {
                field: places[wanted]
            }
    return columns


def understand(headers: Headers, sheet: Sheet, settings: Iterable[str] = ()) -> Layout:
    """`settings` such as `name=Beast` overrule the guesses, and `count=` leaves a column out."""
    place = _header_place(headers, sheet.rows)
    header = ["Roll", "Encounter"] if place is None else sheet.rows[place].cells
    below = sheet.rows if place is None else sheet.rows[place + 1 :]
    rows = [row for row in below if row.cells != header]  # a printed table repeats its header
    if len(rows) > limits.FILE_ROWS:
        raise too_many_rows()
    longer = [row for row in rows if any(row.cells[len(header) :])]
    if longer and (len(longer) < len(rows) or len(header) == 1):
        raise Refusal(
            f"Row {longer[0].number}, column {len(header) + 1}: the row has more cells than the header. "
            "Give that column a header, or put quotation marks round a cell that holds the separator."
        )
    width = max((len(row.cells) for row in longer), default=len(header))
    header = header + [""] * (width - len(header))
    rows = [Row(row.number, (row.cells + [""] * (width - len(row.cells)))[:width]) for row in rows]
    return Layout(sheet.title, header, rows, _overrule(headers, header, headers.guess(header), settings))


def pick_sheets(headers: Headers, sheets: list[Sheet], table: str | None) -> list[Sheet]:
    """`table` is a number, a title or `all`."""
    if len(sheets) == 1:
        return sheets

    def suits(sheet: Sheet) -> bool:
        place = _header_place(headers, sheet.rows)
        return place is None or bool(headers.keys & headers.guess(sheet.rows[place].cells).keys())

    fitting = [sheet for sheet in sheets if suits(sheet)]
    if not table:
        if len(fitting) == 1:
            return fitting
        raise SeveralTables(sheets)
    if fold(table) == "all":
        return fitting or sheets
    numbered = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    titled = [sheet for sheet in sheets if fold(sheet.title) == fold(table)]
    if table.strip() in numbered or len(titled) == 1:
        return [numbered.get(table.strip()) or titled[0]]
    raise SeveralTables(sheets)
