"""The actions on whatever the cursor is on, so that those keys mean the same on every page."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from rules.base.record import Dated, Named
from rules.base.refusal import Refusal
from rules.state.campaign import Campaign
from rules.state.turn import Past
from tui.kit.dialogs import Reader
from tui.shell.actions import Action, HelpSection
from tui.shell.feature import Kind
from tui.shell.pages import Section
from tui.shell.state import UiState
from tui.text.lines import Line, muted


def _add(ui: UiState) -> None:
    if not ui.page.adds:
        remedy = " Press Enter to change a ruling." if ui.page.section is Section.RULINGS else ""
        raise Refusal(f"Nothing can be added here.{remedy}")
    ui.actions.run(ui, ui.page.adds)


class Subjects:
    def __init__(self, load_all: Callable[[], object]) -> None:
        """`load_all` has it learn the kinds that it does not know yet."""
        self._kinds: dict[type[Any], Kind[Any]] = {}
        self._load_all = load_all

    def learn(self, kinds: Iterable[Kind[Any]]) -> None:
        self._kinds = {kind.of: kind for kind in kinds}

    def kind(self, subject: object) -> Kind[Any]:
        if subject is not None and type(subject) not in self._kinds:
            self._load_all()
        return self._kinds.get(type(subject)) or Kind(object)

    def describe(self, campaign: Campaign, subject: object, past: Past | None) -> list[Line]:
        """Without `past` it is quick, and leaves out what must be read from the journal."""
        return self.kind(subject).describe(campaign, subject, past)

    def _behind(self, ui: UiState) -> object:
        stands_for = self.kind(ui.subject).stands_for
        return stands_for(ui, ui.subject) if stands_for else ui.subject

    def _open(self, ui: UiState) -> None:
        if ui.page.open() or ui.subject is None:
            return
        subject = ui.subject
        kind = self.kind(subject)
        if kind.open and (kind.waiting is None or (not ui.then and subject in kind.waiting(ui.campaign))):
            kind.open(ui, subject)
            return
        lines = self.describe(ui.campaign, subject, ui.past)
        behind = self._behind(ui)
        if behind != subject and (more := self.describe(ui.ledger.campaign, behind, ui.past)):
            lines += ["", *more]
        names = ["edit", "retire"] if self.kind(behind).edit else []
        hints = [] if ui.then else ui.actions.hints(names + kind.offers(subject).split())
        ui.open(Reader(ui, kind.heading or kind.of.__name__, lines, hints))

    def _edit(self, ui: UiState) -> None:
        marked = ui.page.marked
        subject = self._behind(ui)
        if marked and (edit_many := self.kind(marked[0]).edit_many):
            edit_many(ui, marked)
        elif isinstance(subject, Named) and subject.retired:
            raise Refusal(f"{subject.name} is retired. Press {ui.actions.key('retire')} to restore it first.")
        elif isinstance(subject, Dated) and subject.retired and subject.claims():
            raise Refusal(f"It is struck out. Press {ui.actions.key('retire')} to restore it first.")
        elif edit := self.kind(subject).edit:
            edit(ui, subject)
        else:
            raise Refusal(
                "There is nothing here to edit. Notes, raids, counts, hunts and chases can be; "
                "the rest can be undone."
            )

    def _retire(self, ui: UiState) -> None:
        subject = self._behind(ui)
        retire = self.kind(subject).retire
        if retire is None:
            raise Refusal("There is nothing here to retire. To take back the last action, undo.")
        head = ui.ledger.head
        retire(ui, subject)
        if ui.ledger.head is not head:
            ui.message.append(muted(f"{ui.actions.key('undo')} takes it back."))

    def _mark(self, ui: UiState, everything: bool = False) -> None:
        if not ui.page.mark(everything):
            nouns = " and ".join(f"{kind.of.noun}s" for kind in self._kinds.values() if kind.edit_many)
            raise Refusal(f"Only {nouns} can be marked, to edit many at once.")

    def actions(self) -> list[Action[UiState]]:
        group = HelpSection.ANY_PAGE
        retiring = "Retire, give up or strike out the row, or restore it"
        mark_all = partial(self._mark, everything=True)
        return [
            Action(
                group,
                10,
                "details",
                "enter",
                "open",
                "Open the row, or take its decision",
                self._open,
                looks=True,
            ),
            Action(group, 20, "add", "+", "add", "Add to this page", _add),
            Action(group, 30, "edit", "e", "edit", "Edit or rename the row, or amend its rolls", self._edit),
            Action(group, 40, "retire", "x", "retire", retiring, self._retire),
            Action(group, 50, "mark", "space", "mark", "Mark the row, to edit many at once", self._mark),
            Action(group, 60, "mark-all", "*", "mark all", "Mark every row shown", mark_all),
        ]
