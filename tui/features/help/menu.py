"""The menu of what can be done to the row under the cursor, and on its page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.base.record import Dated, Named
from tui.kit.dialogs import Dialog, Hints
from tui.kit.rows import Rows
from tui.shell.feature import acted_on, kind_of
from tui.shell.list_page import ListPage
from tui.shell.row_actions import opens_decision
from tui.shell.state import UiState
from tui.text.lines import Line, Span, beside, muted, title, width_of, wrapped
from tui.text.listing import Listing


class Choice(NamedTuple):
    action: str  # empty for a heading
    text: str = ""  # by default, the action's own


def _retire_text(subject: object) -> str:
    if getattr(subject, "retired", False):
        return "Restore"
    if text := kind_of(subject).retire_text:
        return text
    return "Retire: take it out of play, keeping its history" if isinstance(subject, Named) else "Strike out"


def _for_row(ui: UiState) -> Iterator[Choice]:
    subject = ui.subject
    target = acted_on(ui, subject)
    if opens_decision(ui, subject):
        yield Choice("details", kind_of(subject).open_text)
    elif ui.page in ui.pages.all:
        yield Choice("details", "Open")
    if kind_of(target).edit and kind_of(target).edit is not kind_of(subject).open:
        yield Choice("edit", "Amend" if isinstance(target, Dated) else "Edit")
    yield from (Choice(action.name) for action in ui.actions.applying_to(subject))
    if ui.page.markable:
        yield Choice("mark")
    if kind_of(target).retire:
        yield Choice("retire", _retire_text(target))


def _for_page(ui: UiState) -> Iterator[Choice]:
    page = ui.page
    if page.add_action:
        yield Choice("add", ui.actions.all[page.add_action].text)
    on_rows = ("details", "edit", "retire", "mark", "add", page.add_action)
    yield from (Choice(name) for name in page.hints.split() if name not in on_rows)
    if isinstance(page, ListPage):
        yield Choice("sort")
    if ui.message or ui.last_message:
        yield Choice("message")


def choices(ui: UiState) -> list[Choice]:
    """Return the menu's rows. In the past view, only actions that change nothing are listed."""
    row = list(_for_row(ui)) if ui.subject is not None else []
    in_row = {choice.action for choice in row}
    if ui.page.add_action in in_row:
        in_row.add("add")
    page = [each for each in _for_page(ui) if each.action not in in_row]
    row, page = ([each for each in part if ui.actions.is_listed(ui, each.action)] for part in (row, page))
    if ui.past_view:
        row, page = ([each for each in part if ui.actions.all[each.action].read_only] for part in (row, page))
    page.append(Choice("palette", "Anything else: type what you want"))
    return [*row, Choice("", "On this page"), *page] if row else page


class Menu(Dialog):
    """Enter runs the highlighted action. Any other key closes the menu and acts as it would on the page."""

    ui: UiState

    def __init__(self, ui: UiState) -> None:
        super().__init__(ui, ui.page.name if ui.subject is None else kind_of(ui.subject).title(ui.subject))
        self._error = ""
        items = choices(ui)
        self._is_split = False  # it is in two columns, and explains only the row under the cursor
        self._column_rows = len(items)
        self._listing = Listing(("", ""), items, self._cells, "", lambda each: each.action or None)
        self._rows = Rows(self._listing, lambda: self.press("enter"))

    def _cells(self, choice: Choice) -> list[Line]:
        if not choice.action:
            return [title(choice.text)]
        name, _, about = self._text(choice).partition(": ")
        remark = muted(f": {about}" if about and not self._is_split else "")
        return [Span(self.ui.actions.bound_key(choice.action), "key"), [name, remark]]

    def _text(self, choice: Choice) -> str:
        return choice.text or self.ui.actions.all[choice.action].text

    def _foot(self, width: int) -> Sequence[Line]:
        if self._error:
            return wrapped([Span(self._error, "bad")], width)[:3]
        return ["", muted(self._text(self._rows.items[self._rows.cursor]))] if self._is_split else []

    def size(self, width: int, height: int) -> tuple[int, int]:
        count = len(self._rows.items)
        self._is_split = count > height * 3 // 4
        self._column_rows = (count + 1) // 2 if self._is_split else count
        wanted = 72 if self._is_split else max(40, *(width_of(line) + 2 for line in self._listing.lines()))
        width = min(wanted, width)
        return width, min(self._column_rows + len(self._foot(width)), height)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        foot, rows, column = self._foot(width), self._column_rows, (width - 3) // 2
        if not self._is_split:
            return [*self._rows.draw(width, height - len(foot)), *foot]
        lines = self._rows.draw(column, len(self._rows.items))
        return [*beside(lines[:rows], lines[rows:], column, rows), *foot]

    def hints(self) -> Hints:
        return [("↑↓", "move"), ("enter", "do it"), ("esc", "back")]

    def world_changed(self) -> None:
        self.ui.close(self)  # the row under the cursor may be another now

    def press(self, key: str) -> None:
        ui, self._error = self.ui, ""
        if key == "enter":
            self._error = ui.attempt(self, lambda: ui.actions.run(ui, self._rows.subject))
        elif key in ("left", "right") and self._is_split:
            self._rows.move(self._column_rows if key == "right" else -self._column_rows)
        elif not self._rows.press(key):
            ui.close(self)
            if key not in ("escape", "q", ui.actions.key("menu")):
                ui.press(key)
