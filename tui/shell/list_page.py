"""A page that is a list, with a cursor, a filter, sorting and marks."""

from collections.abc import Hashable, Sequence
from typing import Any

from rules.base.record import Record
from rules.state.campaign import World
from rules.state.entries import Entry
from tui.kit.dialogs import Hints
from tui.kit.editor import Editor
from tui.kit.rows import Rows
from tui.shell.pages import Page
from tui.shell.state import UiState
from tui.text.lines import Line, Span, muted
from tui.text.listing import Listing, Order


def _identity(subject: object) -> Hashable:
    if isinstance(subject, Record):
        return type(subject), subject.key
    return subject.number if isinstance(subject, Entry) else None


class ListPage(Page):
    """A subclass gives `listing`."""

    has_details = True
    steps_days = True
    suggests_adding = True  # when empty, it names the add key
    shows_row_count = True  # the frame counts the rows

    def __init__(self, ui: UiState) -> None:
        self.ui = ui
        self._searching: Editor | None = None
        self._rows: Rows | None = None
        self._stale = False

    def listing(self, world: World) -> Listing:
        raise NotImplementedError

    def _listing(self) -> Listing:
        listing = self.listing(self.ui.world)
        if self.add_action and self.suggests_adding:
            return listing._replace(empty=f"{listing.empty} Press {self.ui.actions.key('add')} to add one.")
        return listing

    @property
    def rows(self) -> Rows:
        """The rows, read when first shown and again when shown after a change."""
        if self._rows is None:
            self._rows = Rows(self._listing(), lambda: self.ui.actions.run(self.ui, "details"), _identity)
            self._rows.on_header_click = self._sort_by
        elif self._stale:
            # A cursor at the top stays there, where the journal's new lines come in.
            self._rows.load(self._listing(), follow=self._rows.cursor > 0)
        self._stale = False
        return self._rows

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return self.rows.draw(width - 1, height)

    def rows_needed(self, width: int, height: int) -> int:
        most = height - max(height * 2 // 5, 5)
        if self._searching or self.rows.search:
            return most  # so that the panes keep their size as the GM types
        return min(max(len(self.rows.items) + 3, 6), most)

    def footer(self) -> Line:
        if self.rows.search and not self.rows.items:
            return muted(f"Esc, then {self.ui.actions.key('palette')} searches everything")
        return muted(self.rows.position_text if self.shows_row_count else "")

    def corner(self) -> list[str | Span]:
        if self._searching:
            return [Span("/ ", "key"), *self._searching.draw(22, 1, True, "words to find")[0]]
        return [Span(f"/ {self.rows.search}", "key")] if self.rows.search else []

    def own_hints(self) -> Hints:
        return [("↑↓", "move"), ("enter", "keep these"), ("esc", "show all")] if self._searching else []

    @property
    def subject(self) -> Any:
        return self.rows.subject

    @property
    def marked(self) -> list[Any]:
        return self.rows.chosen

    @property
    def typing(self) -> bool:
        return self._searching is not None

    @property
    def needs_more(self) -> bool:
        return self.rows.needs_more

    def read(self) -> None:
        self.rows.read()

    def press(self, key: str) -> bool:
        rows = self.rows
        if self._searching and self._searching.press(key):
            self._filter(self._searching.text)
        elif self._searching and key == "enter":
            self._searching = None
        elif key == "escape" and (self._searching or rows.search or rows.marked):
            self._searching = None
            rows.marked = set()
            self._filter("")
        elif key == "<":
            self._sort_by(rows.order.column if rows.order else 0)
        else:
            return rows.press(key)
        return True

    def search(self) -> bool:
        self._searching = Editor(self.rows.search)
        self._searching.selected = True
        return True

    def sort(self) -> None:
        column = -1 if self.rows.order is None else self.rows.order.column
        self._sort(None if column + 1 == len(self.rows.listing.titles) else Order(column + 1))

    def _sort_by(self, column: int) -> None:
        """Sort by a column, or reverse the order if the list is sorted by it already."""
        self._sort(Order(column, descending=self.rows.order == Order(column)))

    def _sort(self, order: Order | None) -> None:
        self.rows.order = order
        self.rows.load(self._listing(), follow=False)

    def _filter(self, text: str) -> None:
        if self.rows.search != text:
            self.rows.search = text
            self.rows.load(self._listing(), follow=not text)

    def mark(self, everything: bool) -> None:
        self.rows.mark(everything)
        edit = self.ui.actions.key("edit")
        self.ui.say(
            f"{len(self.rows.marked):,} marked. {edit} edits them together, and Esc clears the marks."
        )

    def paste(self, text: str) -> None:
        if self._searching:
            self._searching.insert(text)
            self._filter(self._searching.text)

    def point_at(self, record: Record) -> None:
        self.rows.point_at(_identity(record))

    def reload(self) -> None:
        self._stale = True

    def leave(self) -> None:
        self._searching = None
