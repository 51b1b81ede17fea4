"""A grid of coloured characters, and its conversion to as few spans as possible."""

from collections.abc import Collection

from rich.cells import cell_len

from tui.text.hexes.scales import Window
from tui.text.lines import Span
from tui.text.screen import ink

Colour = int | str  # one of the terminal's colours, or a role


class Raster:
    """The cells of a window. Coordinates are those of the whole map, and writes outside it are ignored."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.chars = [[" "] * window.width for _ in range(window.height)]
        self.pens: list[list[Colour]] = [[""] * window.width for _ in range(window.height)]
        self.fills: list[list[int | None]] = [[None] * window.width for _ in range(window.height)]

    def contains(self, x: int, y: int) -> bool:
        """Return whether a cell is inside the window."""
        left, top, width, height = self.window
        return 0 <= x - left < width and 0 <= y - top < height

    def fill_at(self, x: int, y: int) -> int | None:
        """Return a cell's background colour, if it has one."""
        return self.fills[y - self.window.top][x - self.window.left] if self.contains(x, y) else None

    def is_blank(self, x: int, y: int) -> bool:
        """Return whether a cell is inside the window and has no character."""
        return self.contains(x, y) and self.chars[y - self.window.top][x - self.window.left] == " "

    def put(self, x: int, y: int, chars: str | list[str], pen: Colour, fill: int | None = None) -> None:
        """Write one item of `chars` to each cell. With no `fill`, the backgrounds are kept."""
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
        """Return one row of the window, with the `lit` cells in the colours of `light`."""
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
    if fill is None:
        return pen or ""
    return ink(fill, fill)  # takes fewer bytes than the theme's foreground


def cells_of(text: str) -> list[str]:
    """Split text into cells. A wide character is followed by an empty cell, and an accent takes none."""
    cells: list[str] = []
    for char in text:
        width = cell_len(char)
        if width:
            cells += [char, ""][:width]
        elif cells and char not in "\u200d\ufe0f":  # these two would change the width of what they join
            cells[-1] += char
    return cells
