"""How a sheet is understood: its header, and what each column holds."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import choose, clean_note, name_key, one_line, unknown_name
from saves.cells import blank
from saves.imports.header_row import column_cells, filled_cells, header_index
from saves.imports.headers import Headers, header_key
from saves.imports.rolls import holds_rolls, read_rolls
from saves.sheets.sheet import MAX_CELLS, Row, Sheet, too_many_cells, too_many_rows


class Question(Refusal):
    """A refusal that the GM settles with one of a few answers, given in a field of the request."""

    def __init__(self, text: str, key: str, answers: dict[str, str]) -> None:
        super().__init__(text, field=", ".join(f"{key} {value}" for value in answers.values()))
        self.key = key
        self.answers = answers  # each value of that field, by its wording in a form


class SheetLayout(NamedTuple):
    title: str
    header: list[str]
    rows: list[Row]
    columns: dict[str, int]
    sheet: Sheet = Sheet("", [])
    named: frozenset[str] = frozenset()  # the fields whose columns the GM chose, or left out
    headless: bool = False
    lead: str = ""  # the words above the header

    def label(self, place: int) -> str:
        return one_line(self.header[place])[:40] or str(place + 1)

    def raw(self, row: Row, field: str) -> str:
        return row.cells[self.columns[field]] if field in self.columns else ""

    def cell(self, row: Row, field: str) -> str:
        return "" if blank(text := self.raw(row, field)) else text

    def notes(self, row: Row, old: str = "") -> str:
        """Its notes, or else the old ones, and whatever else in the row belongs there."""
        notes = clean_note(self.raw(row, "notes")) or old
        more = clean_note(row.secret[: limits.NOTE])
        return notes if more in notes else f"{notes}\n{more}".strip()[: limits.NOTE]

    def is_guess(self, field: str) -> bool:
        """Whether the GM neither chose the column nor headed it with the field's own name."""
        return field not in self.named and header_key(self.header[self.columns[field]]) != header_key(field)

    def where(self, row: Row) -> str:
        return self.sheet.file if self.sheet.shape == "note" and self.sheet.file else f"row {row.number}"

    @contextmanager
    def at(self, row: Row, column: str | int) -> Iterator[None]:
        """Names the row and the column in any refusal."""
        try:
            yield
        except Refusal as refusal:
            place = self.columns.get(column) if isinstance(column, str) else column
            if self.sheet.shape == "note":
                where = self.title if place is None else f"{self.title}, property {self.label(place)}"
            else:
                where = (
                    f"Row {row.number}" if place is None else f"Row {row.number}, column {self.label(place)}"
                )
            raise Refusal(f"{where}: {refusal}", field=refusal.field) from None

    @property
    def reading(self) -> str:
        used = ", ".join(f"{field} = {self.label(place)}" for field, place in self.columns.items())
        unused = [
            self.label(p) for p, text in enumerate(self.header) if text and p not in self.columns.values()
        ]
        start = "No header. Columns" if self.headless else "Columns"
        others = f". Others: {', '.join(unused[:12])}" if unused and self.sheet.shape != "note" else ""
        return f"{start}: {used or 'none known'}{others}"


def _overrule(headers: Headers, layout: SheetLayout, settings: Iterable[str]) -> SheetLayout:
    header, columns, named = layout.header, dict(layout.columns), set()
    for setting in settings:
        name, equals, wanted = setting.partition("=")
        field = choose("field", name, {each: each for each in headers.fields})
        if not equals:
            raise Refusal(f"Say which column holds {field}, as in {field}=3 or {field}=HEADER.")
        places = {str(place + 1): place for place in range(len(header))}
        places |= {name_key(text): place for place, text in reversed(list(enumerate(header))) if text}
        if (wanted := name_key(wanted)) and wanted not in places:
            if layout.sheet.shape == "note":
                continue  # each note has properties of its own
            raise unknown_name("column", wanted, filter(None, header), "Give its header or its number.")
        named.add(field)
        columns.pop(field, None)
        if wanted:
            columns = {other: place for other, place in columns.items() if place != places[wanted]}
            columns[field] = places[wanted]
    return layout._replace(columns=columns, named=frozenset(named))


def _made_header(rows: list[Row]) -> list[str]:
    widths = {len(row.cells) for row in rows}
    width = max(widths)
    if width == 1:
        return ["Encounter"]
    if holds_rolls(column_cells(rows, 0)) and not holds_rolls(column_cells(rows, 1)):
        return ["Roll", "Encounter"] + [""] * (width - 2 if len(widths) == 1 else 0)
    return [""] * width


def _first_result(rows: list[Row]) -> int:
    """Titles may stand above a table with no header."""
    place = next((place for place, row in enumerate(rows[:20]) if filled_cells(row) > 1), 0)
    return place if any(map(read_rolls, rows[place].cells)) else 0


def read_layout(headers: Headers, sheet: Sheet, settings: Iterable[str] = ()) -> SheetLayout:
    """`settings` such as `name=Beast` overrule the guesses, and `count=` leaves a column out."""
    place = header_index(headers, sheet)
    if place is None:
        top = _first_result(sheet.rows)
        rows = sheet.rows[top:]
        header = _made_header(rows)
    else:
        top, header = place, sheet.rows[place].cells
        rows = [row for row in sheet.rows[place + 1 :] if row.cells != header]  # a printed table repeats it
    if len(rows) > headers.max_rows:
        raise too_many_rows(headers.max_rows)
    longer = [row for row in rows if any(row.cells[len(header) :])]
    if longer and (len(longer) < len(rows) or len(header) == 1):
        raise Refusal(
            f"Row {longer[0].number}, column {len(header) + 1}: the row has more cells than the header. "
            "Give that column a header, or put quotation marks round a cell that holds the separator."
        )
    width = max((len(row.cells) for row in longer), default=len(header))
    if width * len(rows) > MAX_CELLS:
        raise too_many_cells()
    header = header + [""] * (width - len(header))
    rows = [
        row if len(row.cells) == width else row._replace(cells=(row.cells + [""] * width)[:width])
        for row in rows
    ]
    lead = " ".join([sheet.lead, *(text for row in sheet.rows[:top] for text in row.cells if text)])
    layout = SheetLayout(
        sheet.title, header, rows, headers.guess(header), sheet, headless=place is None, lead=lead
    )
    return _overrule(headers, layout, settings)
