"""The actions on the row under the cursor. They go through its `Kind`, so they work on every page."""

from functools import partial

from rules.base.record import Dated, Named
from rules.base.refusal import Refusal
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import KIND_BY_TYPE, acted_on, kind_of
from tui.shell.pages import Section
from tui.shell.state import UiState
from tui.text.lines import muted


def opens_decision(ui: UiState, subject: object) -> bool:
    """Return whether Enter runs the kind's `open`, rather than showing the detail page."""
    kind = kind_of(subject)
    if kind.open is None:
        return False
    return kind.waiting is None or (not ui.past_view and subject in kind.waiting(ui.world))


def _open(ui: UiState) -> None:
    from tui.shell.detail_page import DetailPage  # the first frame does not need it

    if ui.page.open() or ui.subject is None:
        return
    if opens_decision(ui, ui.subject) and (decide := kind_of(ui.subject).open):
        decide(ui, ui.subject)
    else:
        ui.pages.visit(DetailPage(ui, ui.subject))


def _add(ui: UiState) -> None:
    if not ui.page.add_action:
        remedy = " Press Enter to change a ruling." if ui.page.section is Section.RULINGS else ""
        raise Refusal(f"Nothing can be added here.{remedy}")
    ui.actions.run(ui, ui.page.add_action)


def _edit(ui: UiState) -> None:
    marked = ui.page.marked
    subject = acted_on(ui, ui.subject)
    if marked and (edit_many := kind_of(marked[0]).edit_many):
        edit_many(ui, marked)
    elif isinstance(subject, Named) and subject.retired:
        raise Refusal(f"{subject.name} is retired. Press {ui.actions.key('retire')} to restore it first.")
    elif isinstance(subject, Dated) and subject.retired and subject.claims():
        raise Refusal(f"It is struck out. Press {ui.actions.key('retire')} to restore it first.")
    elif edit := kind_of(subject).edit:
        edit(ui, subject)
    else:
        raise Refusal(f"There is nothing here to edit. Press {ui.actions.key('menu')} for what can be done.")


def _retire(ui: UiState) -> None:
    subject = acted_on(ui, ui.subject)
    retire = kind_of(subject).retire
    if retire is None:
        raise Refusal(f"There is nothing here to retire. To undo an action, press {ui.actions.key('undo')}.")
    head = ui.ledger.head
    retire(ui, subject)
    if ui.ledger.head is not head:
        ui.message.append(muted(f"{ui.actions.key('undo')} takes it back."))


def _mark(ui: UiState, everything: bool = False) -> None:
    if not ui.page.mark(everything):
        nouns = " and ".join(f"{kind.of.noun}s" for kind in KIND_BY_TYPE.values() if kind.edit_many)
        raise Refusal(f"Only {nouns} can be marked, in their lists, to edit many at once.")


def _sort(ui: UiState) -> None:
    if not ui.page.sort():
        raise Refusal("This page cannot be sorted.")


def _has_row(ui: UiState) -> bool:
    return ui.subject is not None


_GROUP = HelpSection.ANY_PAGE
ROW_ACTIONS: list[Action[UiState]] = [
    Action(
        _GROUP,
        10,
        "details",
        "Open the row, or take its decision",
        _open,
        key="enter",
        label="open",
        read_only=True,
        listed=_has_row,
    ),
    Action(_GROUP, 20, "add", "Add to this page", _add, key="+", label="add", words="new create"),
    Action(
        _GROUP,
        30,
        "edit",
        "Edit or rename the row, or amend its rolls",
        _edit,
        key="e",
        label="edit",
        words="change fix",
        listed=_has_row,
    ),
    Action(
        _GROUP,
        40,
        "retire",
        "Retire, give up or strike out the row, or restore it",
        _retire,
        key="x",
        label="retire",
        words="delete remove archive cancel",
        listed=_has_row,
    ),
    Action(
        _GROUP,
        50,
        "mark",
        "Mark the row, to edit many at once",
        _mark,
        key="space",
        label="mark",
        words="select",
        listed=_has_row,
    ),
    Action(
        _GROUP,
        60,
        "mark-all",
        "Mark every row shown",
        partial(_mark, everything=True),
        key="*",
        label="mark all",
    ),
    Action(
        _GROUP,
        65,
        "sort",
        "Sort by the next column; < reverses",
        _sort,
        key=">",
        label="sort",
        read_only=True,
        words="order",
    ),
]
