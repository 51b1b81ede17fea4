"""Ticking the tables that are wanted, among those of a file or a folder."""

from collections.abc import Callable, Sequence

from rules.base.text import first_few, one_line, plural, search_key
from saves.imports.choosing import default_sheets
from saves.sheets.sheet import Sheet, Source
from tui.kit.dialogs import Dialog, Hints, Owner
from tui.kit.rows import Rows
from tui.text.lines import Line, Span, clipped, muted, wrapped
from tui.text.listing import Listing


def _sample(sheet: Sheet) -> str:
    rows = sheet.rows[:4] if sheet.has_records else sheet.rows[1:4] or sheet.rows
    return one_line(" | ".join(" ".join(row.cells[:6]) for row in rows)[:200])


class TablePicker(Dialog):
    """A list of sheets to check. `then` takes their numbers, as --table does."""

    def __init__(
        self, ui: Owner, source: Source, checked: list[Sheet], then: Callable[[str], object]
    ) -> None:
        super().__init__(ui, "Which tables?")
        self._tables = source.sheets
        self._faults = [f"{where}: {why}" for where, why in source.unread]
        self._then = then
        self._checked = {sheet.number for sheet in checked}
        self._finding = False
        self._search = self._error = ""
        in_folder = any(sheet.file for sheet in source.sheets)
        titles = ("", "Table", ">Lines", "File" if in_folder else "Starts with")
        self._listing = Listing(titles, self._tables, self._cells, "Nothing matches.")
        self.rows = Rows(self._listing, lambda: self.press(" "))

    def _cells(self, sheet: Sheet) -> Sequence[Line]:
        name = one_line(sheet.title)
        return (
            "[x]" if sheet.number in self._checked else "[ ]",
            muted(f"{name} ({sheet.skip_reason})") if sheet.skip_reason else name,
            f"{len(sheet.rows):,}",
            muted(one_line(sheet.file) or _sample(sheet)),
        )

    def size(self, width: int, height: int) -> tuple[int, int]:
        return min(width, 120), min(len(self._tables) + (6 if self._faults else 4), height)

    def _foot(self, width: int) -> list[Line]:
        status = [Span(f"{len(self._checked):,} of {plural(len(self._tables), 'table')} checked")]
        if self._finding or self._search:
            status.append(Span(f"   / {self._search}", "key" if self._finding else ""))
        sample = muted(_sample(self.rows.subject) if self.rows.subject else "")
        foot: list[Line] = ["", Span(self._error, "bad") if self._error else sample, status]
        if self._faults:
            unread = Span(f"Not read: {first_few(self._faults, 3)}", "warn")
            foot += wrapped([unread], width)[:2]
        return foot

    def draw(self, width: int, height: int) -> Sequence[Line]:
        foot = self._foot(width)
        room = max(height - len(foot), 2)
        return [*clipped(self.rows.draw(width, room), room), *foot]

    def hints(self) -> Hints:
        if self._finding:
            return [("enter", "keep"), ("esc", "clear")]
        return [("space", "check"), ("*", "all"), ("/", "find"), ("enter", "preview"), ("esc", "back")]

    def _find(self, key: str) -> None:
        self._finding = key not in ("enter", "escape")
        if key == "escape":
            self._search = ""
        elif key == "backspace":
            self._search = self._search[:-1]
        elif len(key) == 1:
            self._search += key
        else:
            self.rows.press(key)
            return
        wanted = search_key(self._search)
        found = [sheet for sheet in self._tables if wanted in search_key(f"{sheet.title} {sheet.file}")]
        self.rows.load(self._listing._replace(items=found), follow=False)

    def _tick(self, numbers: set[int]) -> None:
        self._checked = self._checked - numbers if numbers <= self._checked else self._checked | numbers
        self.rows.load(self.rows.listing)

    def press(self, key: str) -> None:
        self._error, under = "", self.rows.subject
        if self._finding:
            self._find(key)
        elif key == "/":
            self._finding = True
        elif key == " " and under:
            self._tick({under.number})
            self.rows.press("down")
        elif key == "*":
            self._tick({sheet.number for sheet in default_sheets(self.rows.items)})
        elif key == "enter" and (self._checked or under):
            numbers = ",".join(map(str, sorted(self._checked or {under.number})))
            self._error = self.ui.attempt(self, lambda: self._then(numbers))
        elif not self.rows.press(key):
            super().press(key)
