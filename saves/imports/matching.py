"""Naming each row of a file, and finding the record that a name refers to, even if it has been renamed."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

from rules.base import limits
from rules.base.record import Named
from rules.base.refusal import Refusal
from rules.base.text import clean_name, first_few, name_key
from rules.state.turn import Turn
from saves.imports.header_row import filled_cells
from saves.imports.layout import SheetLayout
from saves.imports.report import RETIRED, ImportReport, is_total
from saves.sheets.sheet import Progress, Row

N = TypeVar("N", bound=Named)


class Matcher(Generic[N]):
    """Matches names to the records of one kind. `listed` are the names that have a row in the file."""

    def __init__(self, turn: Turn, kind: type[N], report: ImportReport, listed: Iterable[str] = ()) -> None:
        self._campaign, self._kind, self._report = turn.campaign, kind, report
        self._former = {name_key(name): number for name, number in turn.index.former_names(kind)}
        self._listed = set(map(name_key, listed))

    def _former_bearer(self, name: str) -> N | None:
        number = self._former.get(name_key(name))
        return None if number is None else self._campaign.require(self._kind, number)

    def _announce(self, name: str, record: N) -> N:
        self._report.add_warning(
            f"These are taken as the same {self._kind.noun}: {{}}.", f"{name} is {record.name}"
        )
        return record

    def reference(self, name: str) -> N | None:
        """Return the record that a cell mentions, such as a creature's region."""
        if record := self._campaign.lookup(self._kind, name):
            return record
        renamed = self._former_bearer(name)
        return renamed and self._announce(name, renamed)

    def current_name(self, name: str) -> str:
        """Return the present name of the record that a cell mentions, or the name itself if there is none."""
        record = self.reference(name)
        return record.name if record else name

    def row(self, name: str, in_export: bool = False, any_accents: bool = False) -> N | None:
        """Return the record that a row updates, or None if the row is new. No two rows get the same record.

        An export lists every record. So one that lacks a renamed record's new name predates the renaming,
        and means that record by the old name, even if another record has taken the name since.
        """
        same, other = self._campaign.find(self._kind, name), self._former_bearer(name)
        if other is None and any_accents:
            other = self._campaign.lookup(self._kind, name)
        if other is None or name_key(other.name) in self._listed:
            return same
        if same and (other.retired or not in_export):
            return same
        self._listed.add(name_key(other.name))
        return self._announce(name, other)


def starts_with(names: tuple[str, ...]) -> Callable[[SheetLayout], bool]:
    """Return a test for a header that begins with exactly these names, as that of our own export does."""
    return lambda layout: tuple(layout.header[: len(names)]) == names


def _is_heading(layout: SheetLayout, place: int) -> bool:
    """Return whether a row is one cell that stands after an empty row, and just above a fuller one."""
    if layout.sheet.has_records or not 0 < place < len(layout.rows) - 1:
        return False
    above, row, below = layout.rows[place - 1 : place + 2]
    stands_apart = above.number + 1 < row.number == below.number - 1
    return stands_apart and filled_cells(row) == 1 < min(filled_cells(above), filled_cells(below))


def _own_name(layout: SheetLayout, place: int, report: ImportReport) -> str:
    """Return a row's name, or leave the row out and return nothing."""
    row = layout.rows[place]
    name = layout.raw(row, "name")
    if not name_key(name):
        report.skip_row(layout, row, "It has no name.")
    elif is_total(name) and not any(layout.cell(row, field) for field in ("rarity", "terrain", "biome")):
        report.skip_row(layout, row, "It is a row of totals.")
    elif _is_heading(layout, place):
        report.skip_row(layout, row, "It is a heading. If it is not, delete the empty row above it.")
    else:
        with report.sparing(layout.sheet, row), layout.at(row, "name"):
            return clean_name(name)
    return ""


def matched_rows(
    turn: Turn,
    kind: type[N],
    layouts: list[SheetLayout],
    report: ImportReport,
    progress: Progress,
    is_export: Callable[[SheetLayout], bool],
    any_accents: bool = False,
) -> Iterator[tuple[SheetLayout, Row, str, N | None]]:
    """Yield each row with its name and the record that it updates, if any. A retired record's is left out.

    Rows that share a name are numbered, so that none is merged.
    """
    for layout in layouts:
        if "name" not in layout.columns:
            with report.sparing(layout.sheet):
                headers = first_few(filter(None, layout.header), 12)
                text = f"No column of names was found among: {headers}. Say which it is."
                raise Refusal(text, field="column name=HEADER")
    places = [(x, place) for x in layouts if "name" in x.columns for place in range(len(x.rows))]
    listed = [layout.raw(layout.rows[place], "name") for layout, place in places]
    matcher, taken = Matcher(turn, kind, report, listed), set(map(name_key, listed))
    seen: Counter[str] = Counter()
    for done, (layout, place) in enumerate(places):
        if done % 250 == 0:
            progress(done, len(places))
        if not (first := _own_name(layout, place, report)):
            continue
        row, name, key = layout.rows[place], first, name_key(first)
        seen[key] += 1
        while seen[key] > 1 and name_key(name := f"{first[: limits.NAME - 9]} ({seen[key]})") in taken:
            seen[key] += 1
        if name != first:
            taken.add(name_key(name))
            case = f"{report.where(layout.sheet, layout.where(row))} is {name}"
            report.add_warning("Rows that share a name are kept apart: {}. Rename them as you like.", case)
        old = matcher.row(name, is_export(layout), any_accents)
        if old and old.retired:
            report.skip_row(layout, row, RETIRED)
        else:
            yield layout, row, name, old
