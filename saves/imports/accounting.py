"""Accounting for an import's source: every part of it is either used or listed as left out.

An importer says what it used. Whatever remains is listed, whether or not the importer gave a reason, so a
part that nobody thought of cannot go missing in silence.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from rules.base.refusal import Advice, Refusal
from rules.base.text import one_line
from saves.imports.layout import CellRefusal, SheetLayout
from saves.left_out import LeftOut
from saves.sheets.sheet import Row, Sheet, Source

_MAX_WARNINGS = 200


def _quoted(text: str) -> str:
    return f"(“{one_line(text[:200])[:40]}”)"


def _span(first: int, last: int) -> str:
    return f"line {first}" if first == last else f"lines {first}-{last}"


def _first_places(places: list[str], limit: int) -> str:
    more = f"; and {len(places) - limit:,} more" if len(places) > limit else ""
    return "; ".join(places[:limit]) + more


def by_reason(left_out: Iterable[LeftOut], places: int = 5) -> list[Advice]:
    """Return a sentence for each reason, with the first few places that it applies to."""
    grouped: dict[str, list[str]] = defaultdict(list)
    for where, why in left_out:
        grouped[why].append(where)
    return [
        Advice(f"Left out: {_first_places(wheres, places)}. {why}", getattr(why, "field", ""))
        for why, wheres in grouped.items()
    ]


@dataclass
class _Usage:
    """What became of one sheet's rows and columns."""

    layout: SheetLayout | None = None
    rows: set[int] = field(default_factory=set)  # those that are accounted for, by number
    columns: set[int] = field(default_factory=set)
    failed: bool = False


class Accounting:
    def __init__(self, source: Source | None = None) -> None:
        self.source = source or Source()
        self.problems = list(self.source.unread)  # left out because of a fault, so they are warnings too
        self.unused = list(self.source.ignored)
        self._usage: dict[int, _Usage] = defaultdict(_Usage)
        self._sheets_in: dict[str, list[Sheet]] = defaultdict(list)
        for sheet in self.source.sheets:
            self._sheets_in[sheet.file].append(sheet)

    @property
    def left_out(self) -> list[LeftOut]:
        return list(dict.fromkeys([*self.problems, *self.unused]))

    @property
    def problem_warnings(self) -> list[Advice]:
        return by_reason(self.problems)[:_MAX_WARNINGS]

    def where(self, sheet: Sheet, place: str = "") -> str:
        """Return a place in a sheet, with its file. The sheet is named too, unless lines say enough."""
        several = len(self._sheets_in[sheet.file]) > 1 and not place.startswith(("row", "line"))
        several |= len(self._sheets_in[sheet.file]) > 1 and sheet.file not in self.source.lines
        return self.source.where(sheet.file, one_line(sheet.title)[:40] if several else "", place)

    def use(self, layout: SheetLayout, row: Row, columns: Iterable[int] | None = None) -> None:
        """Record that a row was imported from these columns, by default all that have a field."""
        usage = self._usage[layout.sheet.number]
        usage.layout = layout
        usage.rows.add(row.number)
        usage.columns.update(layout.columns.values() if columns is None else columns)
        if row.parts:
            keys = ", ".join(part.key[:40] for part in row.parts)
            place = ", ".join(filter(None, (layout.where(row), f"properties {keys}")))
            self.unused.append(LeftOut(self.where(layout.sheet, place), "They only describe the file."))

    def leave_out(self, sheet: Sheet, place: str, why: str) -> None:
        self.problems.append(LeftOut(self.where(sheet, place), why))

    def skip_row(self, layout: SheetLayout, row: Row, why: str) -> None:
        self._usage[layout.sheet.number].rows.add(row.number)
        sample = next(filter(None, (*row.cells, row.secret)), "")
        self.leave_out(layout.sheet, f"{layout.where(row)} {_quoted(sample)}".strip(), why)

    def skip_column(self, layout: SheetLayout, place: int, why: str) -> None:
        self._usage[layout.sheet.number].columns.add(place)
        self.leave_out(layout.sheet, f"column {layout.label(place)}", why)

    @contextmanager
    def sparing(self, sheet: Sheet, row: Row | None = None) -> Iterator[None]:
        """List a refused sheet or row of a folder as left out, and go on. A single file is refused whole."""
        try:
            yield
        except Refusal as refusal:
            if not sheet.file:
                raise
            place, cause = (
                (refusal.where, refusal.cause) if isinstance(refusal, CellRefusal) else ("", refusal)
            )
            self.leave_out(sheet, place, Advice(one_line(str(cause)), cause.field))
            if row:
                self._usage[sheet.number].rows.add(row.number)
            else:
                self._usage[sheet.number].failed = True

    def _rest_of_sheet(self, sheet: Sheet) -> Iterator[tuple[str, str]]:
        usage = self._usage[sheet.number]
        layout = usage.layout
        header = layout.header_row if layout else None
        first = layout.rows[0].number if layout else 0
        for row in sheet.rows:
            if row.number in usage.rows or row is header or not row.number:
                continue
            if header and row.cells == header.cells:
                why = "It repeats the header."
            else:
                why = "It stands above the table." if row.number < first else "Nothing in it was used."
            yield f"row {row.number} {_quoted(next(filter(None, row.cells), ''))}", why
        for place in range(len(layout.header)) if layout else ():
            if layout and place not in usage.columns and any(row.cells[place] for row in layout.rows):
                yield f"column {layout.label(place)}", Advice("No field takes it.", "column FIELD=HEADER")

    def _rest_of_file(self, file: str, picked: set[int], can_choose: bool) -> Iterator[LeftOut]:
        """Yield the file's sheets that were not picked, and its lines that are in no sheet."""
        sheets, lines = self._sheets_in[file], self.source.lines.get(file, {})
        taken = set().union(*(sheet.all_lines() for sheet in sheets if sheet.number in picked and lines))
        for sheet in sheets:
            own = sheet.all_lines() if lines else set()
            if sheet.number in picked or self._usage[sheet.number].failed:
                continue
            if taken and (sheet.shape == "note" or own - {0} <= taken):
                continue
            taken |= own
            numbers = own & lines.keys()
            size = _span(min(numbers), max(numbers)) if numbers else f"{len(sheet.rows):,} rows"
            where = self.source.where(file, f"number {sheet.number} {_quoted(sheet.title)}", size)
            why = f"Not chosen: {sheet.skip_reason}." if sheet.skip_reason else "Not chosen."
            why = Advice(f"{why} It can be chosen by its number.", "table NUMBER")
            left_out = LeftOut(where, why if can_choose else "It has no hexes.")
            if sheet.skip_reason == "hidden" or (sheet.skip_reason and sheet.shape == "note"):
                self.problems.append(left_out)
            else:
                yield left_out
        runs: list[list[int]] = []
        ended = True
        for number, text in lines.items():
            if number not in taken and (ended or text.startswith("#")):
                runs.append([number, number])
            elif number not in taken:
                runs[-1][1] = number
            ended = number in taken
        for first, last in runs:
            place = f"{_span(first, last)} {_quoted(lines[first])}"
            yield LeftOut(self.source.where(file, place), "It is outside every table and record.")

    def account_for_the_rest(self, picked: list[Sheet], can_choose: bool = True) -> None:
        """List all of the source that was not used, once the picked sheets have been imported."""
        for sheet in picked:
            if not self._usage[sheet.number].failed:
                self.problems += [LeftOut(self.where(sheet, place), why) for place, why in sheet.left_out]
                self.unused += [LeftOut(self.where(sheet, x), why) for x, why in self._rest_of_sheet(sheet)]
        numbers = {sheet.number for sheet in picked}
        for file in list(self._sheets_in):
            self.unused += self._rest_of_file(file, numbers, can_choose)
