"""The calendar editor: its parts on the left, and the month on the right. Nothing is saved until the end."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rules.base.refusal import Refusal
from rules.calendar.editing import CalendarEdit, apply_edit
from rules.play.calendar_change import ImportedCalendar
from rules.play.calendar_edit import draft_after, edit_calendar
from tui.features.calendar.draft_wording import effect_lines, lost_line, month_lines, today_line
from tui.features.calendar.part_forms import CalendarPart, calendar_parts, part_form
from tui.kit.dialogs import Dialog, Hints, offer
from tui.kit.rows import Rows
from tui.shell.state import UiState
from tui.text.lines import Line, Span, beside, clipped, muted, wrapped
from tui.text.listing import Listing

_LIST_WIDTH = 38


class _Row(NamedTuple):
    name: str
    summary: str
    open: Callable[[], object]


class CalendarEditor(Dialog):
    ui: UiState

    def __init__(
        self, ui: UiState, origin: ImportedCalendar | None = None, edits: Sequence[CalendarEdit] = ()
    ) -> None:
        """Edit the `origin`, or the calendar in use if there is none."""
        super().__init__(ui, "Edit the calendar")
        self._origin, self._edits, self._error = origin, list(edits), ""
        self._height = 0
        self._rows = Rows(Listing(("", ""), [], lambda row: (), ""), lambda: self.press("enter"))
        self._redraft()

    def _redraft(self) -> None:
        self._draft = draft_after(self.ui.ledger.campaign, self._edits, self._origin)
        self._day = self._draft.today_number
        rows = [
            _Row(part.name, part.summary or "none", partial(self._ask, part))
            for part in calendar_parts(self._draft)
        ]
        rows.append(_Row("Save…", "first see what it changes", self._review))
        self._rows.load(Listing(("", ""), rows, lambda row: (row.name, muted(row.summary)), ""))

    def _ask(self, part: CalendarPart) -> None:
        self.ui.ask(part_form(part, self._draft, self._keep))

    def _keep(self, edit: CalendarEdit) -> None:
        if apply_edit(self._draft, edit) != self._draft:
            self._edits.append(edit)
            self._redraft()
        if self not in self.ui.dialogs:  # a cancelled part was brought back after the editor closed
            self.ui.open(self)

    def _review(self) -> None:
        if not self._edits and self._origin is None:
            raise Refusal("Nothing has been changed yet. Choose a part, and press Enter.")
        done = self.ui.ledger.preview(edit_calendar, self._edits, self._origin)
        offer(
            self.ui,
            "Save the calendar?",
            [*effect_lines(done.value), *(Span(warning, "warn") for warning in done.warnings)],
            ("Save", "undo takes it back", self._save),
            ("Keep editing", "", lambda: None),
        )

    def _save(self) -> None:
        self.ui.do(edit_calendar, self._edits, self._origin)
        self.ui.close(self)
        self.ui.pages.show("Month")

    def _leave(self) -> None:
        if not self._edits:
            self.ui.close(self)
            return
        offer(
            self.ui,
            "The calendar is not saved",
            [],
            ("Keep editing", "", lambda: None),
            ("Leave", "and lose these changes", lambda: self.ui.close(self)),
        )

    def size(self, width: int, height: int) -> tuple[int, int]:
        width = min(width, 96)
        right = width - _LIST_WIDTH - 3
        month = wrapped(month_lines(self._draft, self._day, right), right)
        self._height = max(self._height, max(len(month), len(self._rows.items)) + 3)  # it never shrinks
        return width, min(height, self._height)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        draft = self._draft
        notes: list[Line] = [today_line(draft)]
        if self._error:
            notes.append(Span(self._error, "bad"))
        elif draft.lost:
            notes.append(lost_line(draft.lost))
        foot = wrapped(notes, width)[:4]
        room, right = height - len(foot), width - _LIST_WIDTH - 3
        month = clipped(wrapped(month_lines(draft, self._day, right), right), room)
        return [*beside(self._rows.draw(_LIST_WIDTH, room), month, _LIST_WIDTH, room), *foot]

    def hints(self) -> Hints:
        undo = [("u", "undo")] if self._edits else []
        return [
            ("↑↓", "part"),
            ("enter", "edit"),
            ("←→", "month"),
            *undo,
            ("ctrl+s", "save"),
            ("esc", "leave"),
        ]

    def press(self, key: str) -> None:
        self._error = ""
        try:
            self._act(key)
        except Refusal as refusal:
            self._error = str(refusal)

    def _act(self, key: str) -> None:
        days = self._draft.almanac.month_days(self._day)
        match key:
            case "enter":
                self._rows.subject.open()
            case "ctrl+s":
                self._review()
            case "left" | "[":
                self._day = days[0] - 1
            case "right" | "]":
                self._day = days[-1] + 1
            case "u":
                del self._edits[-1:]
                self._redraft()
            case "escape":
                self._leave()
            case _:
                self._rows.press(key)


def edit_calendar_in_use(ui: UiState) -> None:
    """Open the editor on the campaign's calendar."""
    ui.open(CalendarEditor(ui))
