"""A long text in a small pane. Lines are wrapped only as they are scrolled to."""

from collections.abc import Sequence

from tui.kit.rows import rows_moved
from tui.text.lines import Line, Span, wrap


class Scroll:
    """A scrolling text that starts at its top or, with `from_end`, at its bottom."""

    def __init__(self, from_end: bool = False) -> None:
        self._from_end = from_end
        self._offset = 0  # rows scrolled from the starting end
        self._width = self._height = 0
        self.show([])

    def show(self, lines: Sequence[Line]) -> None:
        """Replace the text, and keep the scroll position."""
        self._lines = lines
        self._unwrapped = reversed(lines) if self._from_end else iter(lines)
        self._rows: list[list[Span]] = []  # wrapped so far, from the starting end

    def press(self, key: str) -> None:
        """Scroll for an arrow or page key."""
        down = rows_moved(key, max(self._height - 1, 1))
        self._offset = max(self._offset + (-down if self._from_end else down), 0)

    def lines(self, width: int, height: int) -> list[list[Span]]:
        """Return the rows that are visible at this size."""
        if width != self._width:
            self.show(self._lines)
        self._width, self._height = width, height
        while len(self._rows) <= self._offset + height and (line := next(self._unwrapped, None)) is not None:
            rows = wrap(line, width)
            self._rows += reversed(rows) if self._from_end else rows
        self._offset = max(min(self._offset, len(self._rows) - height), 0)
        shown = self._rows[self._offset : self._offset + height]
        return shown[::-1] if self._from_end else shown

    @property
    def more(self) -> str:
        """Return an arrow for each direction in which there is more text."""
        near, far = self._offset > 0, len(self._rows) > self._offset + self._height
        above, below = (far, near) if self._from_end else (near, far)
        return ("↑" if above else "") + ("↓" if below else "")
