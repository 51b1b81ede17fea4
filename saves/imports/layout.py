"""How a sheet is read: which row is its header, and what each column holds. Records get columns here too."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rules.base.refusal import Refusal
from rules.base.text import choose, name_key, one_line, printable, unknown_name
from saves.cells import blank
from saves.imports.header_row import column_cells, filled_cells, header_index, may_be_data, runs_down
from saves.imports.headers import Headers, header_key, header_keys
from saves.imports.rolls import holds_rolls, read_rolls
from saves.sheets.sheet import MAX_CELLS, Part, Row, Sheet, too_many_cells, too_many_rows

# Properties and columns that are about the file, and not about the game.
BOOKKEEPING = {
    *header_keys("tags, aliases, cssclass, cssclasses, layout, statblock, notetype, obsidianuimode, title"),
    *header_keys("obsidianeditingmode, nav order, permalink, parent, publish, dg publish, draft, slug"),
    *header_keys("created, updated, modified, date, date created, date modified, timestamp, id, author"),
}


class Question(Refusal):
    """A refusal that the GM settles with one of a few answers, given in the request's field `key`."""

    def __init__(self, text: str, key: str, answers: dict[str, str | bool], field: str) -> None:
        super().__init__(text, field=field)
        self.key = key
        self.answers = answers  # each value of that field, by its wording in a form


class CellRefusal(Refusal):
    """A refusal that names a row or a cell."""

    def __init__(self, where: str, cause: Refusal) -> None:
        super().__init__(f"{where[:1].upper()}{where[1:]}: {cause}", field=cause.field)
        self.where, self.cause = where, cause


class SheetLayout(NamedTuple):
    title: str
    header: list[str]
    rows: list[Row]
    columns: dict[str, int]
    sheet: Sheet = Sheet("", [])
    named: frozenset[str] = frozenset()  # the fields whose columns the GM chose, or left out
    header_row: Row | None = None  # None if the header was made up
    lead: str = ""  # the words above the header

    def label(self, place: int) -> str:
        return one_line(self.header[place])[:40] or str(place + 1)

    def raw(self, row: Row, field: str) -> str:
        return row.cells[self.columns[field]] if field in self.columns else ""

    def cell(self, row: Row, field: str) -> str:
        return "" if blank(text := self.raw(row, field)) else text

    def is_guess(self, field: str) -> bool:
        """Return whether the GM neither chose the column nor headed it with the field's own name."""
        own_name = header_key(self.header[self.columns[field]]) == header_key(field)
        return field not in self.named and (self.sheet.has_records or not own_name)

    def where(self, row: Row, column: str | int | None = None) -> str:
        """Return a row's or a cell's place in its file. `column` is a field or a column's index."""
        place = self.columns.get(column) if isinstance(column, str) else column
        if not self.sheet.has_records:
            return f"row {row.number}" if place is None else f"row {row.number}, column {self.label(place)}"
        places = []
        if self.sheet.shape == "records":
            places.append(f"{'line' if row.last else 'item'} {row.number}")
        if place is not None:
            places.append(f"field {self.label(place)}")
        return ", ".join(places)

    @contextmanager
    def at(self, row: Row, column: str | int | None = None) -> Iterator[None]:
        """Name the row and the column in any refusal."""
        try:
            yield
        except CellRefusal:
            raise
        except Refusal as refusal:
            if where := self.where(row, column):
                raise CellRefusal(where, refusal) from None
            raise

    @property
    def description(self) -> str:
        used = ", ".join(f"{field} = {self.label(place)}" for field, place in self.columns.items())
        if self.sheet.has_records:
            return f"Fields: {used}. The rest goes to the notes"
        return f"{'Columns' if self.header_row else 'No header. Columns'}: {used or 'none known'}"


def merged_notes(old: str, new: str) -> str:
    """Return the notes with the file's text. Nothing that the GM wrote is lost, and no line is doubled."""
    new = printable("\n".join(new.splitlines())).strip()
    old_lines, new_lines = set(old.split("\n")), new.split("\n")
    if new in old:
        return old
    if old_lines - {""} <= set(new_lines):
        return new
    return "\n".join([old, *(line for line in new_lines if line not in old_lines and line)])


def _column_settings(headers: Headers, settings: Iterable[str]) -> dict[str, str]:
    """Return the column that each setting, such as `name=Beast`, gives a field. It is empty for none."""
    chosen = {}
    for setting in settings:
        name, equals, wanted = setting.partition("=")
        field = choose("field", name, {each: each for each in headers.fields})
        if not equals:
            raise Refusal(f"Say which column holds {field}, as in {field}=3 or {field}=HEADER.")
        chosen[field] = name_key(wanted)
    return chosen


def _chosen_columns(
    columns: dict[str, int], chosen: dict[str, str], places: dict[str, int]
) -> dict[str, int]:
    for field, wanted in chosen.items():
        if not wanted or wanted in places:
            columns = {x: place for x, place in columns.items() if x != field and place != places.get(wanted)}
            columns |= {field: places[wanted]} if wanted else {}
    return columns


def _record_fields(headers: Headers, row: Row, chosen: dict[str, str]) -> dict[str, Part]:
    """Return the part that gives each field: properties first, then the text, and hints last."""
    parts = [part for part in row.parts if part.key and part.value and part.origin != "hint"]
    usable = []
    for part in parts:
        key = header_key(part.key)
        is_notes = key in headers.fields.get("notes", ()) and part.origin != "property"
        is_name = key in headers.fields[headers.key] and row.cells[0]  # the record's title is its name
        # In a hex's text, a line such as "Location: the lich's cellar" is not its name.
        is_prose = part.origin == "text" and key in headers.fields["name"][1:]
        usable.append("" if is_notes or is_name or is_prose else part.key)
    places = {name_key(part.key): place for place, part in reversed(list(enumerate(parts))) if chosen}
    fields = {x: parts[place] for x, place in _chosen_columns(headers.guess(usable), chosen, places).items()}
    for part in (*row.parts, *(headers.signs.hints(row.parts) if headers.signs else ())):
        if part.origin == "hint" and chosen.get(part.key) != "":
            fields.setdefault(part.key, part)
    return {headers.key: Part("title", row.cells[0], "")} | fields


def is_bookkeeping(part: Part) -> bool:
    return part.origin != "text" and header_key(part.key) in BOOKKEEPING


def _record_notes(row: Row, fields: dict[str, Part]) -> str:
    """Return the text of every part that no field took. A field's line stays if it has a comment."""
    taken = {id(part) for part in fields.values() if not re.search("%%|<!--| # ", part.text)}
    rest = [x for x in row.parts if id(x) not in taken and not is_bookkeeping(x)]
    known = {(field, name_key(part.value)) for field, part in fields.items()}
    rest = [x for x in rest if not x.key or (x.key.lower(), name_key(x.value[:200])) not in known]
    text = "".join(part.text for part in sorted(rest, key=lambda part: part.origin == "property"))
    return re.sub(r"\n{3,}", "\n\n", text).strip().removesuffix("\n---").strip()


def _record_layout(headers: Headers, sheet: Sheet, chosen: dict[str, str]) -> SheetLayout:
    records = [_record_fields(headers, row, chosen) for row in sheet.rows]
    labels = {field: part.key for fields in reversed(records) for field, part in fields.items()}
    columns = [field for field in headers.fields if field in labels]
    rows = []
    for row, fields in zip(sheet.rows, records, strict=True):
        cells = [fields[field].value if field in fields else "" for field in columns]
        taken = set(map(id, fields.values()))
        unused = (
            x for x in row.parts if is_bookkeeping(x) and id(x) not in taken and x.value != row.cells[0]
        )
        rows.append(row._replace(cells=cells, secret=_record_notes(row, fields), parts=tuple(unused)))
    named = set(chosen)
    if sheet.shape == "note" and records[0].get("rarity", Part("", "", "")).origin == "property":
        named.add("rarity")  # a mistyped rarity must not become the fallback
    places = {field: place for place, field in enumerate(columns)}
    return SheetLayout(sheet.title, [labels[x] for x in columns], rows, places, sheet, frozenset(named))


def _made_header(headers: Headers, rows: list[Row]) -> tuple[list[str], dict[str, int]]:
    """Return a header and the columns for a sheet that has no header."""
    widths = {len(row.cells) for row in rows}
    header = [""] * max(widths)
    if headers.rolled:
        if len(header) == 1:
            header = ["Encounter"]
        elif holds_rolls(column_cells(rows, 0)) and not holds_rolls(column_cells(rows, 1)):
            header = ["Roll", "Encounter", *(header[2:] if len(widths) == 1 else ())]
        return header, headers.guess(header)
    free = {place: list(filter(None, column_cells(rows[:200], place))) for place in range(len(header))}
    columns = {}
    for field, suits in {headers.key: lambda text: not read_rolls(text), **headers.by_content}.items():
        suited = (
            place for place, texts in free.items() if sum(bool(suits(x)) for x in texts) * 2 > len(texts)
        )
        if (place := next(suited, None)) is not None:
            columns[field] = place
            del free[place]
    return header, columns


def _first_data_row(headers: Headers, rows: list[Row]) -> int:
    """Return where a table with no header starts, since titles may stand above it."""
    place = next((place for place, row in enumerate(rows[:20]) if filled_cells(row) > 1), 0)
    if headers.rolled:
        return place if any(map(read_rolls, rows[place].cells)) else 0
    return place if rows[place].number > rows[place - 1].number + 1 else 0


def _header_place(headers: Headers, sheet: Sheet, chosen: dict[str, str], answer: bool | None) -> int | None:
    if sheet.rows[0].number == 0:  # the reader made this header
        return 0
    if answer is False:
        return None
    place = header_index(headers, sheet)
    if answer:
        return place or 0
    if place is not None and not chosen and runs_down(headers, sheet, place):
        raise Refusal(
            "The headers seem to run down the first column. Transpose the sheet, so that each record is a "
            f"row, or say that row {sheet.rows[place].number} is the header.",
            field="header",
        )
    if place is None or not may_be_data(headers, sheet, place):
        return place
    row = sheet.rows[place]
    if any(name_key(text) in chosen.values() for text in row.cells if text and not text.isdecimal()):
        return place
    sample = one_line(", ".join(filter(None, row.cells)))[:60]
    raise Question(
        f"Row {row.number} (“{sample}”) may be a header, or the sheet may have none. Say which.",
        "header",
        {"there is none": False, "it is the header": True},
        "no-header, header",
    )


def read_layout(
    headers: Headers, sheet: Sheet, settings: Iterable[str] = (), has_header: bool | None = None
) -> SheetLayout:
    """Return how a sheet is read. Settings such as `name=Beast` or `count=` overrule the guesses."""
    chosen = _column_settings(headers, settings)
    if sheet.has_records:
        return _record_layout(headers, sheet, chosen)
    place = _header_place(headers, sheet, chosen, has_header)
    if place is None:
        top = _first_data_row(headers, sheet.rows)
        rows = sheet.rows[top:]
        header, columns = _made_header(headers, rows)
    else:
        top, header = place, sheet.rows[place].cells
        rows = [row for row in sheet.rows[place + 1 :] if row.cells != header]  # a printed table repeats it
        columns = headers.guess(header)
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
    rows = [x if len(x.cells) == width else x._replace(cells=(x.cells + [""] * width)[:width]) for x in rows]
    places = {str(place + 1): place for place in range(width)}
    places |= {name_key(text): place for place, text in reversed(list(enumerate(header))) if text}
    if missing := [wanted for wanted in chosen.values() if wanted and wanted not in places]:
        raise unknown_name("column", missing[0], filter(None, header), "Give its header or its number.")
    lead = " ".join([sheet.lead, *(text for row in sheet.rows[:top] for text in row.cells if text)])
    columns = _chosen_columns(columns, chosen, places)
    header_row = None if place is None else sheet.rows[place]
    return SheetLayout(sheet.title, header, rows, columns, sheet, frozenset(chosen), header_row, lead)
