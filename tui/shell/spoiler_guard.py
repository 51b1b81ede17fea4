"""Ask before anything of the GM's covers or replaces a page that players may be looking at."""

from collections.abc import Callable

from tui.kit.dialogs import Dialog, offer
from tui.shell.state import UiState

# On such a page, the dialogs of these actions hold only what the players know.
_HARMLESS = {
    "details",
    "search",
    "step",
    "travel",
    "reveal",
    "party-map",
    "export",
    "past",
    "dice",
    "menu",
    "help",
}


class SpoilerGuard:
    def __init__(self, ui: UiState) -> None:
        self._ui = ui
        self._head: object = None  # of the journal, at the last paint
        self._page_name = ""
        self._drawn: list[Dialog] = []
        self._restore_page: Callable[[], None] | None = None  # set while players may be looking
        self._allowed = False  # the GM has agreed, and has had a dialog open ever since

    def update(self) -> None:
        """Replace any new dialog or page with a question, if need be. Call this before each paint."""
        ui = self._ui
        if not ui.ready or ui.busy:
            return
        if self._restore_page and not (self._allowed or ui.damage):
            new = [dialog for dialog in ui.dialogs if dialog not in self._drawn]
            harmless = ui.actions.latest in _HARMLESS and ui.ledger.head is self._head
            if ui.page.name != self._page_name or (new and ui.page.for_players and not harmless):
                self._ask(new, self._restore_page)
        self._allowed = self._allowed and bool(ui.dialogs)
        self._head, self._drawn, self._page_name = ui.ledger.head, list(ui.dialogs), ui.page.name
        self._restore_page = ui.pages.snapshot() if ui.page.for_players else None

    def _ask(self, hidden: list[Dialog], restore_page: Callable[[], None]) -> None:
        def show() -> None:
            self._allowed = True
            go_on()
            ui.dialogs += hidden
            ui.changed()

        ui, go_on = self._ui, self._ui.pages.snapshot()
        restore_page()
        for dialog in hidden:
            ui.close(dialog)
        offer(
            ui,
            "For the GM",
            ["What comes next may show your secrets."],
            ("Show it", "once the players cannot see the screen", show),
            ("Not now", "stay on their map", lambda: None),
        )
