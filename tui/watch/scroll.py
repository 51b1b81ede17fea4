"""A long text in a small pane. Only as much is wrapped as has been scrolled to."""

from collections.abc import Sequence

from tui.kit.rows import rows_moved
from tui.text.lines import Line, Span, wrap


class Scroll:
    """It rests at its start, or with `from_end` at its end, where a story grows."""

    def __init__(self, from_end: bool = False) -> None:
        self._from_end = from_end
        self._away = 0  # rows from where it rests
        self._width = self._height = 0
        self.show([])

    def show(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._unwrapped = reversed(lines) if self._from_end else iter(lines)
        self._rows: list[list[Span]] = []  # from where it rests

    def press(self, key: str) -> None:
        down = rows_moved(key, max(self._height - 1, 1))
        self._away = max(self._away + (-down if self._from_end else down), 0)

    def lines(self, width: int, height: int) -> list[list[Span]]:
        if width != self._width:
            self.show(self._lines)
        self._width, self._height = width, height
        while len(self._rows) <= self._away + height and (line := next(self._unwrapped, None)) is not None:
            rows = wrap(line, width)
            self._rows += reversed(rows) if self._from_end else rows
        self._away = max(min(self._away, len(self._rows) - height), 0)
        shown = self._rows[self._away : self._away + height]
        return shown[::-1] if self._from_end else shown

    @property
    def more(self) -> str:
        """Arrows for the ways in which there is more than was last shown."""
        near, far = self._away > 0, len(self._rows) > self._away + self._height
        above, below = (far, near) if self._from_end else (near, far)
        return ("↑" if above else "") + ("↓" if below else "")
