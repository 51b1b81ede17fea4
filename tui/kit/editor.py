"""Text being typed.

Textual's Input takes keys through its own queue, so a burst over SSH can land in the field before. This
takes each key at once, and its caret does not blink.
"""

from itertools import pairwise

from rich.cells import cell_len

from rules.base.text import printable
from tui.text.lines import Span, fit


class Editor:
    def __init__(self, text: str = "", multiline: bool = False) -> None:
        self.multiline = multiline
        self.text, self.caret, self.selected = "", 0, False
        self._top = 0
        self.set(text)

    def set(self, text: str) -> None:
        self.text = printable(text)
        self.caret, self._top = len(self.text), 0

    def _replace(self, start: int, end: int, text: str = "") -> None:
        start, end = (0, len(self.text)) if self.selected else (max(start, 0), end)
        self.text, self.caret, self.selected = (
            self.text[:start] + text + self.text[end:],
            start + len(text),
            False,
        )

    def insert(self, text: str) -> None:
        lines = text.splitlines() if text != "\n" else ["", ""]
        self._replace(self.caret, self.caret, printable(("\n" if self.multiline else " ").join(lines)))

    def press(self, key: str) -> bool:
        """Whether the key was one for editing."""
        text, caret = self.text, self.caret
        start, end = text.rfind("\n", 0, caret) + 1, f"{text}\n".index("\n", caret)
        cuts = {
            "backspace": (caret - 1, caret),
            "delete": (caret, caret + 1),
            "ctrl+u": (start, caret),
            "ctrl+k": (caret, end),
        }
        moves = {"left": caret - 1, "right": caret + 1, "home": start, "ctrl+a": start, "end": end}
        if len(key) == 1:
            self.insert(key)
        elif key in cuts:
            self._replace(*cuts[key])
        elif key == "ctrl+w":
            self._replace(max(text[:caret].rstrip().rfind(" ") + 1, start), caret)
        elif key in moves:
            self.caret, self.selected = min(max(moves[key], 0), len(text)), False
        else:
            return False
        return True

    def step_line(self, step: int) -> bool:
        """Whether there was a line to move to."""
        start, end = self.text.rfind("\n", 0, self.caret) + 1, f"{self.text}\n".index("\n", self.caret)
        if (start == 0) if step < 0 else (end == len(self.text)):
            return False
        other = self.text.rfind("\n", 0, start - 1) + 1 if step < 0 else end + 1
        self.caret = min(other + self.caret - start, f"{self.text}\n".index("\n", other))
        self.selected = False
        return True

    def _row_end(self, start: int, width: int) -> int:
        """Where the row on screen that begins at `start` ends. The caret's place after the text counts."""
        used, end, text = 0, start, self.text
        while end <= len(text) and (used := used + cell_len(text[end : end + 1] or " ")) <= width:
            if text[(end := end + 1) - 1 : end] == "\n":
                return end
        space = text.rfind(" ", start, end) if end <= len(text) else -1
        return space + 1 if space > start else max(end, start + 1)

    def _rows(self, width: int, height: int, focused: bool) -> list[range]:
        if height == 1:
            start = max(self.caret - width + 1, 0) if focused else 0
            while cell_len(self.text[start : self.caret]) > width - 2 and focused and start < self.caret:
                start += 1
            return [range(start, start + width + 1)]
        if self.caret < self._top or self.caret - self._top > 4 * width * height:
            self._top = max(self.text.rfind("\n", 0, self.caret) + 1, self.caret - width * height)
        while True:
            edges = [self._top if focused else 0]
            for _ in range(height):
                edges.append(self._row_end(edges[-1], width))
            if self.caret < edges[-1] or not focused:
                return [range(*pair) for pair in pairwise(edges)]
            self._top = edges[1]

    def draw(self, width: int, height: int, focused: bool, blank: str = "") -> list[list[Span]]:
        """`blank` is shown while nothing is typed."""
        lines = []
        for row in self._rows(width, height, focused):
            text, at = (
                self.text[row.start : row.stop].replace("\n", "↵" if height == 1 else " "),
                self.caret - row.start,
            )
            if not self.text:
                line = [Span(blank[:1] or " ", "caret" if focused else "muted"), Span(blank[1:], "muted")]
                line *= row.start == 0
            elif focused and self.selected:
                line = [Span(text, "caret")]
            elif focused and self.caret in row:
                line = [Span(text[:at]), Span(text[at : at + 1] or " ", "caret"), Span(text[at + 1 :])]
            else:
                line = [Span(text)]
            lines.append(
                [span._replace(role=span.role or ("field" if focused else "")) for span in fit(line, width)]
            )
        return lines
