"""What an import is asked to do, and the report that it gives."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.base import limits
from rules.base.links import links_in, without_links
from rules.base.refusal import Advice
from rules.base.text import clean_note, first_few, name_key
from rules.records.story import Topic
from rules.records.world import Creature, Region
from rules.state.campaign import World
from rules.state.turn import Turn
from rules.story.links import Links
from saves.cells import Grid
from saves.imports.accounting import Accounting
from saves.imports.headers import Headers
from saves.imports.layout import SheetLayout, merged_notes
from saves.sheets.sheet import Progress, Row, Sheet, Source

Noted = Region | Creature | Topic

RETIRED = "Retired in the campaign, and so not changed. Restore it first."
_MAX_WARNINGS = 200
_PREVIEW_LINES = 40
_TOTALS = ("total", "totals", "subtotal", "grand total", "sum")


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
    header: bool | None = None


def _with_links_as_written(links: Links, old: Noted, text: str) -> str:
    """Return a file's text, in which each line that an export made from the old notes is as it was in them.

    An export gives links their present names, and a vault makes plain text of those to things with no note.
    """
    written = {links.as_read(line, old): line for line in old.notes.split("\n") if "[[" in line}

    def as_written(line: str) -> str:
        same = written.get(without_links(line), line)
        return same if len(links_in(line)) <= len(links_in(same)) else line

    return "\n".join(map(as_written, text.split("\n")))


class ImportReport(Accounting):
    def __init__(self, source: Source | None = None) -> None:
        super().__init__(source)
        self.added = self.updated = self.unchanged = 0
        self.preview: list[str] = []
        self.readings: list[str] = []  # how the columns were read
        self._warnings: dict[Advice, list[str]] = {}
        self._fallbacks: Counter[tuple[str, str]] = Counter()

    def count(self, new: bool, changed: bool, line: str) -> None:
        """Count a record that was imported, and add its line to the preview."""
        self.added += new
        self.updated += changed and not new
        self.unchanged += not changed
        if len(self.preview) < _PREVIEW_LINES:
            self.preview.append(f"{'+' if new else '~' if changed else '='} {line}")

    def fall_back(self, field: str, value: str) -> str:
        """Count a record that took this value because the file gave none, and return the value."""
        self._fallbacks[field, value] += 1
        return value

    @property
    def fallbacks(self) -> list[str]:
        total = self.added + self.updated + self.unchanged
        return [
            f"{count:,} of {total:,} took {value}, as the file gives no {field} for them"
            for (field, value), count in self._fallbacks.items()
        ]

    def add_warning(self, kind: str, case: str = "", field: str = "") -> None:
        """Add a case to a warning, which is said once for all its cases. `kind` holds {} in their place."""
        self._warnings.setdefault(Advice(kind, field), []).append(case)

    def add_remarks(self, sheets: list[Sheet]) -> None:
        """Add the readers' warnings about these sheets."""
        for sheet in sheets:
            for remark in sheet.remarks:
                text = f"{{}}: {remark}" if sheet.file else remark
                self.add_warning(text, sheet.file, getattr(remark, "field", ""))

    def warnings(self) -> list[Advice]:
        texts = [
            Advice(kind.replace("{}", first_few(cases), 1) if any(cases) else kind, kind.field)
            for kind, cases in self._warnings.items()
        ]
        if len(texts) > _MAX_WARNINGS:
            texts[_MAX_WARNINGS:] = [Advice(f"And {len(texts) - _MAX_WARNINGS:,} more warnings.")]
        return texts

    def notes(self, links: Links, layout: SheetLayout, row: Row, old: Noted | None) -> str:
        """Return a record's new notes: its notes cell or else the old notes, and the row's other text."""
        kept, other = old.notes if old else "", row.secret
        with layout.at(row, "notes"):
            cell = clean_note(layout.raw(row, "notes"))
            if old and "[[" in kept:
                cell = "" if cell == links.with_present_names(kept, old) else cell
                other = _with_links_as_written(links, old, other)
            notes = merged_notes(cell or kept, other)
        if len(notes) > limits.NOTE:
            self.leave_out(layout.sheet, layout.where(row), f"Notes are cut to {limits.NOTE:,} characters.")
        return notes[: limits.NOTE].strip()


class ImportKind(NamedTuple):
    """What a kind of record declares in order to be imported and exported."""

    name: str  # as typed after `import` and `export`
    headers: Headers
    read: Callable[[Turn, list[SheetLayout], ImportRequest, ImportReport, Progress], None]
    write: Callable[[World], Grid]  # what it writes imports again unchanged
    check: Callable[[SheetLayout, ImportReport], SheetLayout]  # drops the guesses that do not fit


def is_total(text: str) -> bool:
    return name_key(text).rstrip(":") in _TOTALS
