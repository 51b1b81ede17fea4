"""The base of the GM's app and the players' screen: Textual with our driver, themes and canvases."""

import os
from typing import Any, Self

from rich.console import RenderableType
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen as TextualScreen

from tui.kit import themes
from tui.kit.canvas import Backdrop, Canvas
from tui.kit.updates import SentCells, narrowed
from tui.text.screen import Screen


class Application(App[None]):
    ENABLE_COMMAND_PALETTE = False  # ours also takes dice, and reads no markup
    canvases: dict[str, Canvas]

    def __init__(self, theme: str) -> None:
        self._sent_cells = SentCells()
        # Without this, Textual turns NO_COLOR into shades of grey.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.animation_level = "none"
        themes.begin_in(self, theme)

    def get_driver_class(self) -> type[Driver]:
        if os.name != "posix":
            return super().get_driver_class()
        from tui.kit import driver

        return driver.Driver

    def get_default_screen(self) -> Backdrop:
        return Backdrop(id="_default")

    def _display(self, screen: TextualScreen[Any], renderable: RenderableType | None) -> None:
        super()._display(screen, narrowed(renderable, self._sent_cells))

    def refresh(self, **how: bool) -> Self:
        self._sent_cells.clear()  # as after a suspend, when the terminal has lost what it showed
        return super().refresh(**how)

    def on_resize(self) -> None:
        self._sent_cells.clear()

    def use_ascii(self, ascii: bool) -> None:
        for canvas in self.canvases.values():
            canvas.ascii = ascii
            canvas.refresh()

    def capabilities(self) -> Screen:
        """Return what the terminal can show."""
        colours = 16 if self.console.color_system in ("standard", "windows") else 256
        return Screen(0 if self.no_color else colours, self.current_theme.dark, self.canvases["body"].ascii)
