"""What an import is asked to fill in, and the account that it keeps."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.base import limits
from rules.base.refusal import Advice, Refusal
from rules.base.text import clean_name, first_few, name_key, one_line
from rules.state.turn import Turn
from saves.imports.header_row import filled_cells
from saves.imports.layout import SheetLayout
from saves.sheets.sheet import Progress as Progress
from saves.sheets.sheet import Row, Sheet

_MAX_LINES = 200  # of warnings that each name one table or file
_SUMS = ("total", "totals", "subtotal", "grand total", "sum")


class ImportRequest(NamedTuple):
    """What the GM asks of an import, besides its source."""

    kind: str
    # Fallbacks for what a new row lacks. They never overwrite what the campaign holds.
    rarity: str | None = None
    terrain: str | None = None
    biome: str | None = None
    dice: str | None = None
    tables: Sequence[str] = ()  # each is numbers, a title, a file in the folder, or "all"
    columns: Sequence[str] = ()  # such as "name=Beast"
    # Answers to a Question.
    counts: str | None = None  # "keep" or "replace"
    header: str | None = None  # "yes" or "no"


@dataclass
class ImportReport:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    preview: list[str] = field(default_factory=list)
    readings: list[str] = field(default_factory=list)
    warnings: dict[Advice, list[str]] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)  # of tables that came in
    unread: list[Advice] = field(default_factory=list)  # files that did not, and why
    set_aside: list[str] = field(default_factory=list)  # tables that seem to be something else

    def count(self, new: bool, changed: bool, line: str) -> None:
        self.added += new
        self.updated += changed and not new
        self.unchanged += not changed
        if len(self.preview) < 40:
            self.preview.append(f"{'+' if new else '~' if changed else '='} {line}")

    def add_warning(self, kind: str, case: str, field: str = "") -> None:
        """Warnings of one kind are said once, however many rows they cover. `kind` holds {} for the cases."""
        self.warnings.setdefault(Advice(kind, field), []).append(case)

    def add_retired(self, name: str) -> None:
        self.add_warning("Retired, and so left alone: {}. Restore them first.", name)

    def add_remark(self, remark: str, file: str) -> None:
        self.add_warning(f"{{}}: {remark}" if file else remark, file)

    @contextmanager
    def sparing(self, sheet: Sheet) -> Iterator[None]:
        """One bad file of a folder is named, and does not stop the rest."""
        try:
            yield
        except Refusal as refusal:
            if not sheet.file:
                raise
            self.unread.append(Advice(one_line(f"{sheet.file}: {refusal}"), refusal.field))

    def warn(self, turn: Turn) -> None:
        grouped = [
            Advice(kind.replace("{}", first_few(cases), 1), kind.field)
            for kind, cases in self.warnings.items()
        ]
        unread = [Advice(f"Not imported: {text}", text.field) for text in self.unread]
        for lines in (unread, self.faults, grouped):
            for line in lines[:_MAX_LINES]:
                turn.warn(line)
            if len(lines) > _MAX_LINES:
                turn.warn(f"And {len(lines) - _MAX_LINES:,} more such warnings.")


def listed_names(layouts: list[SheetLayout]) -> list[str]:
    return [layout.raw(row, "name") for layout in layouts for row in layout.rows]


def named_rows(
    layouts: list[SheetLayout], report: ImportReport, progress: Progress
) -> Iterator[tuple[SheetLayout, Row, str]]:
    """Each row with a name of its own. Rows that share one are numbered, so that none is merged."""
    for layout in layouts:
        if "name" not in layout.columns:
            headers = first_few(filter(None, layout.header), 12)
            raise Refusal(
                f"No column of names was found among: {headers}. Say which it is.", field="column name=HEADER"
            )
    rows = [(layout, row) for layout in layouts for row in layout.rows]
    taken = {name_key(layout.raw(row, "name")) for layout, row in rows}
    seen: dict[str, int] = {}
    for done, (layout, row) in enumerate(rows):
        if done % 250 == 0:
            progress(done, len(rows))
        with layout.at(row, "name"):
            name = first = clean_name(layout.raw(row, "name"))
        key = name_key(first)
        if key.rstrip(":") in _SUMS and not any(
            layout.cell(row, kind) for kind in ("rarity", "terrain", "biome")
        ):
            report.add_warning("Rows of totals are passed over: {}.", f"row {row.number}")
            continue
        before = rows[done - 1][1] if done else row
        if row.number > before.number + 1 and filled_cells(row) == 1 < filled_cells(before):
            report.add_warning(
                "These may be headings, but are taken as names: {}.", f"{first} in row {row.number}"
            )
        seen[key] = seen.get(key, 0) + 1
        while seen[key] > 1 and name_key(name := f"{first[: limits.NAME - 9]} ({seen[key]})") in taken:
            seen[key] += 1
        if name != first:
            taken.add(name_key(name))
            report.add_warning(
                "Rows that share a name are kept apart: {}. Rename them as you like.",
                f"{layout.where(row)} is {name}",
            )
        yield layout, row, name
