"""The Textual app of the players' screen. It handles every key itself, so Textual's own keys do nothing."""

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

    def __init__(self, get_view: Callable[[], View], theme: str = "", ascii: bool = False) -> None:
        super().__init__(theme)
        self._get_view = get_view
        self.player_screen = PlayerScreen()
        self.canvases = {
            "banner": Canvas(self.player_screen.banner, "banner", "panel"),
            "body": Canvas(self.player_screen.body, "body"),
            "keys": Canvas(self.player_screen.keys, "keys", "panel"),
        }
        self.use_ascii(ascii)
        self.player_screen.screen = self.capabilities()
        self._refresh_view()

    def compose(self) -> ComposeResult:
        yield from self.canvases.values()

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)
        self.call_after_refresh(gc.enable)

    def _poll(self) -> None:
        if not self.is_headless:
            terminal.leave_if_hung_up()
        if self._refresh_view():
            self._paint()

    def _refresh_view(self) -> bool:
        """Fetch the view, and return whether there is anything new to show."""
        player_screen = self.player_screen
        try:
            view = self._get_view()
        except Refusal as refusal:
            changed = player_screen.error != str(refusal)
            player_screen.error = str(refusal)
            return changed
        if view is player_screen.view and not player_screen.error:
            return False
        player_screen.show(view)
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
            self.player_screen.press(key)
            self._paint()

    def _print_error_renderables(self) -> None:
        """Print nothing. Textual's traceback shows variables, which may hold secrets."""


def watch(get_view: Callable[[], View], theme: str, ascii: bool) -> None:
    """Run the players' screen until they leave it."""
    app = Watch(get_view, theme, ascii or terminal.wants_ascii())
    app.run()
    if app.return_code:
        raise Refusal(
            "The players' screen stopped with an internal error. Nothing was changed. Start it again."
        )
