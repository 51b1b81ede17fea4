"""The Textual app of the players' screen. Every key goes to the board, so Textual's own keys do nothing."""

import gc
from collections.abc import Callable

from textual import events
from textual.app import ComposeResult

from rules.base.refusal import Refusal
from rules.players.view import View
from tui.kit import terminal
from tui.kit.application import Application
from tui.kit.canvas import Canvas
from tui.watch.player_screen import PlayerScreen

POLL_SECONDS = 0.2


class Watch(Application):
    CSS = """
    Screen { overflow: hidden; }
    #banner, #keys { height: 1; }
    #body { height: 1fr; }
    """

    def __init__(self, look: Callable[[], View], theme: str = "", ascii: bool = False) -> None:
        super().__init__(theme)
        self._look = look
        self.board = PlayerScreen()
        self.canvases = {
            "banner": Canvas(self.board.banner, "banner", "panel"),
            "body": Canvas(self.board.body, "body"),
            "keys": Canvas(self.board.keys, "keys", "panel"),
        }
        self.use_ascii(ascii)
        self.board.screen = self.abilities()
        self._follow()

    def compose(self) -> ComposeResult:
        yield from self.canvases.values()

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)
        self.call_after_refresh(gc.enable)

    def _poll(self) -> None:
        if not self.is_headless:
            terminal.leave_if_hung_up()
        if self._follow():
            self._paint()

    def _follow(self) -> bool:
        """Whether there is anything new to show."""
        board = self.board
        try:
            view = self._look()
        except Refusal as refusal:
            news = board.trouble != str(refusal)
            board.trouble = str(refusal)
            return news
        if view is board.view and not board.trouble:
            return False
        board.show(view)
        return True

    def _paint(self) -> None:
        for canvas in self.canvases.values():
            canvas.repaint()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self._press(event.character if event.is_printable and event.character else event.key)
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            self._press("down" if isinstance(event, events.MouseScrollDown) else "up")
        elif not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)

    def _press(self, key: str) -> None:
        if key in ("q", "ctrl+c"):
            self.exit()
        else:
            self.board.press(key)
            self._paint()

    def _print_error_renderables(self) -> None:
        """Textual would print a traceback, with the values of its variables."""


def watch(look: Callable[[], View], theme: str, ascii: bool) -> None:
    app = Watch(look, theme, ascii or terminal.wants_ascii())
    app.run()
    if app.return_code:
        raise Refusal("The players' screen has met a fault of its own. Nothing was changed. Start it again.")
