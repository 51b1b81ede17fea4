"""Keep a dialog that the GM did not ask for off a page that players may be looking at."""

from tui.kit.dialogs import Dialog, offer
from tui.shell.state import UiState


class DialogCover:
    """An action can open a dialog with secrets, such as a scheduled raid's. This asks before it is drawn."""

    def __init__(self, ui: UiState) -> None:
        self._ui = ui
        self._head: object = None  # of the journal, at the last paint
        self._drawn: list[Dialog] = []

    def update(self) -> None:
        """Replace the dialogs that have followed an action with a question. Call this before each paint."""
        ui = self._ui
        if not ui.ready or ui.busy:
            return
        if ui.page.for_players and ui.ledger.head is not self._head and not ui.damage:
            self._cover([dialog for dialog in ui.dialogs if dialog not in self._drawn])
        self._head, self._drawn = ui.ledger.head, list(ui.dialogs)

    def _cover(self, hidden: list[Dialog]) -> None:
        def show() -> None:
            ui.dialogs += hidden
            ui.changed()

        ui = self._ui
        for dialog in hidden:
            ui.close(dialog)
        if hidden:
            offer(
                ui,
                "For the GM",
                ["What comes next may show your secrets."],
                ("Show it", "once the players cannot see the screen", show),
                ("Not now", "whatever needs a decision waits on Today", lambda: None),
            )
