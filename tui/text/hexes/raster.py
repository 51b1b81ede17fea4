"""A grid of characters with their colours, and the fewest spans that show it."""

from collections.abc import Collection

from rich.cells import cell_len

from tui.text.hexes.scales import Window
from tui.text.lines import Span
from tui.text.screen import ink

Colour = int | str  # one of the terminal's colours, or a role


class Raster:
    """Its coordinates are the sheet's. What falls outside the window is dropped."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.chars = [[" "] * window.width for _ in range(window.height)]
        self.pens: list[list[Colour]] = [[""] * window.width for _ in range(window.height)]
        self.fills: list[list[int | None]] = [[None] * window.width for _ in range(window.height)]

    def contains(self, x: int, y: int) -> bool:
        left, top, width, height = self.window
        return 0 <= x - left < width and 0 <= y - top < height

    def fill_at(self, x: int, y: int) -> int | None:
        return self.fills[y - self.window.top][x - self.window.left] if self.contains(x, y) else None

    def is_blank(self, x: int, y: int) -> bool:
        return self.contains(x, y) and self.chars[y - self.window.top][x - self.window.left] == " "

    def put(self, x: int, y: int, chars: str | list[str], pen: Colour, fill: int | None = None) -> None:
        """A cell for each item. With no fill, each cell keeps its own."""
        left, top, width, height = self.window
        start, end, row = max(x - left, 0), min(x - left + len(chars), width), y - top
        if 0 <= row < height and start < end:
            self.chars[row][start:end] = chars[start - x + left : end - x + left]
            self.pens[row][start:end] = [pen] * (end - start)
            if fill is not None:
                self.fills[row][start:end] = [fill] * (end - start)

    def spans(
        self, row: int, lit: Collection[int] = (), light: tuple[Colour, int | None] = ("", None)
    ) -> list[Span]:
        """One row of the window. The cells that are `lit` take the light's pen and fill."""
        spans: list[Span] = []
        text = ""
        run_pen: Colour | None = None  # a blank looks the same in any pen, so it joins the run beside it
        run_fill: int | None = None
        for x, (char, own_pen, fill) in enumerate(
            zip(self.chars[row], self.pens[row], self.fills[row], strict=True)
        ):
            pen = None if char == " " else own_pen
            if x in lit:
                pen, fill = light
            clash = pen is not None and run_pen is not None and pen != run_pen
            if text and (fill != run_fill or clash or (x in lit) != (x - 1 in lit)):
                spans.append(Span(text, _role(run_pen, run_fill)))
                text, run_pen = "", None
            text += char
            run_fill = fill
            if pen is not None:
                run_pen = pen
        return [*spans, Span(text, _role(run_pen, run_fill))]


def _role(pen: Colour | None, fill: int | None) -> str:
    if isinstance(pen, int):
        return ink(pen, fill)
    return (pen or "") if fill is None else ink(fill, fill)  # shorter to send than the theme's


def cells_of(text: str) -> list[str]:
    """A wide character is followed by an empty cell, and an accent shares its letter's."""
    cells: list[str] = []
    for char in text:
        width = cell_len(char)
        if width:
            cells += [char, ""][:width]
        elif cells and char not in "\u200d\ufe0f":  # these two would change the width of what they join
            cells[-1] += char
    return cells
