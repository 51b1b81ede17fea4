"""The actions on the row under the cursor. They go through its `Kind`, so they work on every page."""

from functools import partial

from rules.base.record import Dated, Named
from rules.base.refusal import Refusal
from tui.kit.dialogs import offer
from tui.shell.actions import Action
from tui.shell.detail_page import DetailPage
from tui.shell.feature import KIND_BY_TYPE, acted_on, kind_of
from tui.shell.keymap import ADDITIONS
from tui.shell.list_page import ListPage
from tui.shell.state import UiState
from tui.text.lines import muted


def opens_decision(ui: UiState, subject: object) -> bool:
    """Return whether Enter runs the kind's `open`, rather than showing the detail page."""
    kind = kind_of(subject)
    if kind.open is None:
        return False
    return kind.waiting is None or (not ui.past_view and subject in kind.waiting(ui.world))


def _open(ui: UiState) -> None:

    if ui.page.open() or ui.subject is None:
        return
    if opens_decision(ui, ui.subject) and (decide := kind_of(ui.subject).open):
        decide(ui, ui.subject)
    else:
        ui.pages.visit(DetailPage(ui, ui.subject))


def _add(ui: UiState) -> None:
    if ui.page.add_action:
        ui.actions.run(ui, ui.page.add_action)
        return
    options = []
    for name in ("note", "reminder", *ADDITIONS):
        what, _, about = ui.actions.all[name].text.removeprefix("Add ").partition(": ")
        options.append((what.capitalize(), about, partial(ui.actions.run, ui, name)))
    offer(ui, "Add what?", [], *options)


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
    if not (isinstance(ui.page, ListPage) and ui.page.markable):
        nouns = " and ".join(f"{kind.of.noun}s" for kind in KIND_BY_TYPE.values() if kind.edit_many)
        raise Refusal(f"Only {nouns} can be marked, in their lists, to edit many at once.")
    ui.page.mark(everything)


def _sort(ui: UiState) -> None:
    if not isinstance(ui.page, ListPage):
        raise Refusal("Only a list can be sorted.")
    ui.page.sort()


def _has_row(ui: UiState) -> bool:
    return ui.subject is not None


ROW_ACTIONS: list[Action[UiState]] = [
    Action("details", "Open the row, or take its decision", _open, read_only=True, listed=_has_row),
    Action("add", "Add: to this page, or else anything", _add, words="new create"),
    Action("edit", "Edit or rename the row, or amend its rolls", _edit, words="change fix", listed=_has_row),
    Action(
        "retire",
        "Retire, give up or strike out the row, or restore it",
        _retire,
        words="delete remove archive cancel",
        listed=_has_row,
    ),
    Action("mark", "Mark the row: to edit many at once", _mark, words="select", listed=_has_row),
    Action("mark-all", "Mark every row shown", partial(_mark, everything=True)),
    Action("sort", "Sort: by the next column; < reverses", _sort, read_only=True, words="order"),
]
