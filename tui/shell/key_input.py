"""Decide what a key from the terminal means, where that depends on what is on screen or on its timing."""

from collections.abc import Callable

from textual import events
from textual._time import get_time

from rules.base.text import printable
from tui.kit.keyboard import AltKey
from tui.kit.stray_keys import BurstGuard
from tui.shell.state import UiState
from tui.text.lines import Span

_SHOWN = 200  # characters of an ignored burst


class KeyInput:
    def __init__(self, ui: UiState, press: Callable[[str], None]) -> None:
        self._ui, self._press = ui, press
        self._burst = BurstGuard()
        self._before_escape: Callable[[], None] | None = None  # puts back what the last key, an Esc, closed
        self._notice: Span | None = None
        self.page_is_typing = False  # the input thread reads this, so it is kept and not computed

    def _in_text(self) -> bool:
        ui = self._ui
        return ui.dialogs[-1].takes_text if ui.dialogs else ui.ready and ui.page.typing

    def handle(self, event: events.Key, timed: bool) -> str:
        """Act on a key, and return its name. Only keys from a real terminal are `timed`."""
        character = event.character or ""
        key = character if character not in ("", "\n") and printable(character) == character else event.key
        for each in ["escape", event.second] if isinstance(event, AltKey) and not self._in_text() else [key]:
            if timed and self._burst.ignores(each, event.time):
                self._tell_of_ignored()
            else:
                self._act(each, event.time)
        self.page_is_typing = not self._ui.dialogs and self._in_text()
        return key

    def _act(self, key: str, arrived: float) -> None:
        ui = self._ui
        form = ui.dialogs[-1] if ui.dialogs and ui.dialogs[-1].takes_text else None
        self._before_escape = ui.snapshot() if key == "escape" else None
        self._press(key)
        if form and (not ui.dialogs or ui.dialogs[-1].passes_keys):
            self._burst.closed_form(arrived, get_time(), key == "escape" and form.holds_typing)
        else:
            self._burst.handled(key, arrived, in_form=form is not None)

    def _tell_of_ignored(self) -> None:
        if text := self._burst.ignored[:_SHOWN].strip():
            others = [line for line in self._ui.message if line is not self._notice]
            self._notice = Span(f"The form had closed, so this typing was ignored: {text}", "warn")
            self._ui.message = [*others, self._notice]

    def withdraw_escape(self) -> None:
        """Take back the last Esc, which turned out to be the start of a sequence."""
        if self._before_escape:
            self._ui.guarded(self._before_escape)
            self._before_escape = None
            self._burst = BurstGuard()
