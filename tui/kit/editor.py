"""A text editor, built on Textual's document, wrapping and cursor motion.

Textual's TextArea takes keys through its own queue, so a burst over SSH can land in the field before. This
takes each key at once, and its caret does not blink.
"""

from collections import deque
from collections.abc import Callable

from rich.cells import cell_len
from textual.document._document import Document, Location
from textual.document._document_navigator import DocumentNavigator
from textual.document._wrapped_document import WrappedDocument

from rules.base.text import printable
from tui.text.lines import Span, fit

LINE_BREAKS = ("ctrl+j", "shift+enter", "alt+enter", "ctrl+enter")  # every terminal can send the first
_UNDO_STEPS = 200
_Version = tuple[str, Location]


# What a reader takes for one character may be several code points.
def _character_at(line: str, column: int) -> str:
    """Return the character that starts at a column, or nothing at the end of the line."""
    if line[column : column + 2].isascii():
        return line[column : column + 1]
    from wcwidth import iter_graphemes  # its tables are slow to load, and most text never needs them

    return str(next(iter_graphemes(line, column)))


def _start_of_character(line: str, column: int) -> int:
    """Return the first column of the character that holds a column."""
    if column >= len(line) or line[max(column - 1, 0) : column + 1].isascii():
        return column
    from wcwidth import grapheme_boundary_before

    return int(grapheme_boundary_before(line, column + 1))


def _in_word(character: str) -> bool:
    return character[0].isalnum() or character[0] in "_'’"


def _word_before(line: str, column: int) -> int:
    """Return the start of the word to the left."""
    for wanted in (False, True):
        while column and _in_word(line[_start_of_character(line, column - 1)]) == wanted:
            column = _start_of_character(line, column - 1)
    return column


def _word_after(line: str, column: int) -> int:
    """Return the end of the word to the right."""
    for wanted in (False, True):
        while column < len(line) and _in_word(line[column]) == wanted:
            column += len(_character_at(line, column))
    return column


def _past_character(line: str, column: int) -> int:
    """Move a column past the character that it falls in, as Textual wraps at any code point."""
    start = _start_of_character(line, column)
    return column if start == column else start + len(_character_at(line, start))


def _with_caret(text: str, at: int, width: int) -> list[Span]:
    """Return a row with its caret, dropping text from the start if the caret would be out of sight."""
    before, under = text[:at], _character_at(text, at)
    rest = text[at + len(under) :]
    room = width - cell_len(under or " ") - (1 if rest else 0)
    while before and cell_len(before) > room:
        before = before[len(_character_at(before, 0)) :]
    return [Span(before), Span(under or " ", "caret"), Span(rest)]


class Editor:
    def __init__(self, text: str = "", multiline: bool = False) -> None:
        self.multiline = multiline
        self.selected = False  # all of it, so that typing replaces it
        self._width = 60 if multiline else 0  # until it is drawn
        self._height = 1
        self._top = 0
        self._undone: deque[_Version] = deque(maxlen=_UNDO_STEPS)
        self._done: deque[_Version] = deque(maxlen=_UNDO_STEPS)
        self._load(printable(text))

    def _load(self, text: str, caret: Location | None = None) -> None:
        self.text = text
        self._document = Document(text)
        self._wrapped = WrappedDocument(self._document, self._width)
        self._navigator = DocumentNavigator(self._wrapped)
        self._caret = caret or self._document.end
        self._run = ""  # the kind of edit that is going on. A run of one kind is undone together

    @property
    def at_end(self) -> bool:
        return self._caret == self._document.end

    @property
    def row_count(self) -> int:
        return self._wrapped.height

    @property
    def before_caret(self) -> str:
        """The text of the caret's line, up to the caret."""
        row, column = self._caret
        return self._document[row][:column]

    def complete(self, typed: int, text: str) -> None:
        """Replace so many characters before the caret with a text."""
        row, column = self._caret
        self._replace((row, column - typed), self._caret, printable(text))

    def set(self, text: str) -> None:
        self._replace(self._document.start, self._document.end, printable(text))

    def insert(self, text: str, run: str = "") -> None:
        lines = text.splitlines()
        if self.multiline and text.endswith(("\n", "\r")):
            lines.append("")
        text = ("\n" if self.multiline else " ").join(lines)
        self._replace(self._caret, self._caret, printable(text), run)

    def _replace(self, start: Location, end: Location, text: str = "", run: str = "") -> None:
        if self.selected:
            start, end = self._document.start, self._document.end
            self.selected = False
            self._run = ""
        if start == end and not text:
            return
        if not run or run != self._run:
            self._done.append((self.text, self._caret))
        self._undone.clear()
        self._run = run
        start, end = sorted((start, end))
        self._caret = self._document.replace_range(start, end, text).end_location
        self._wrapped.wrap_range(start, end, self._caret)
        self._navigator.last_x_offset = 0
        self.text = self._document.text

    def _restore_version(self, source: deque[_Version], target: deque[_Version]) -> None:
        if source:
            target.append((self.text, self._caret))
            self._load(*source.pop())
            self.selected = False

    def _snap_to_character(self, place: Location) -> Location:
        row, column = place
        return row, _start_of_character(self._document[row], column)

    def _left(self, along: Callable[[str, int], int] | None = None) -> Location:
        row, column = self._caret
        if along and column:
            return row, along(self._document[row], column)
        return self._snap_to_character(self._navigator.get_location_left(self._caret))

    def _right(self, along: Callable[[str, int], int] | None = None) -> Location:
        row, column = self._caret
        line = self._document[row]
        if column == len(line):
            return self._navigator.get_location_right(self._caret)
        return row, along(line, column) if along else column + len(_character_at(line, column))

    def _motion(self, key: str) -> Location | None:
        match key.replace("shift+", ""):
            case "left":
                return self._left()
            case "right":
                return self._right()
            case "ctrl+left" | "alt+left" | "alt+b":
                return self._left(_word_before)
            case "ctrl+right" | "alt+right" | "alt+f":
                return self._right(_word_after)
            case "home" | "ctrl+a":
                return self._navigator.get_location_home(self._caret)
            case "end":
                return self._navigator.get_location_end(self._caret)
            case "ctrl+home":
                return self._document.start
            case "ctrl+end":
                return self._document.end
            case "pageup" if self.multiline:
                return self._navigator.get_location_at_y_offset(self._caret, -self._height)
            case "pagedown" if self.multiline:
                return self._navigator.get_location_at_y_offset(self._caret, self._height)
        return None

    def _deletion_end(self, key: str) -> Location | None:
        """Return the far end of what a key deletes, or None if it deletes nothing."""
        row = self._caret[0]
        match key:
            case "backspace":
                return self._left()
            case "delete":
                return self._right()
            case "ctrl+w":
                return self._left(lambda line, column: line[:column].rstrip().rfind(" ") + 1)
            case "ctrl+backspace" | "alt+backspace":
                return self._left(_word_before)
            case "ctrl+delete" | "alt+delete" | "alt+d":
                return self._right(_word_after)
            case "ctrl+u":
                return row, 0
            case "ctrl+k":
                return row, len(self._document[row])
        return None

    def _move(self, place: Location) -> None:
        self._caret = self._snap_to_character(place)
        self.selected = False
        self._run = ""

    def press(self, key: str) -> bool:
        """Handle a key, and return whether it was an editing key."""
        if len(key) == 1:
            self.insert(key, "typing")
            if key.isspace():
                self._run = ""  # so that undo takes back a word at a time
        elif key in LINE_BREAKS and self.multiline:
            self.insert("\n")
        elif key == "ctrl+z":
            self._restore_version(self._done, self._undone)
        elif key in ("ctrl+y", "ctrl+shift+z"):
            self._restore_version(self._undone, self._done)
        elif place := self._deletion_end(key):
            self._replace(self._caret, place, run=key if key in ("backspace", "delete") else "")
        elif place := self._motion(key):
            self._move(place)
            self._navigator.last_x_offset = 0
        else:
            return False
        return True

    def step_row(self, step: int) -> bool:
        """Move up or down one row on screen, and return whether there was one to move to."""
        navigator = self._navigator
        at_edge = navigator.is_first_wrapped_line if step < 0 else navigator.is_last_wrapped_line
        if at_edge(self._caret):
            return False
        across = self._wrapped.location_to_offset(self._caret).x
        navigator.last_x_offset = max(navigator.last_x_offset, across)
        onward = navigator.get_location_above if step < 0 else navigator.get_location_below
        self._move(onward(self._caret))
        return True

    def _one_row(self, width: int, focused: bool) -> tuple[str, int]:
        """Return the text that fits around the caret, and the caret's position in it."""
        caret = self._document.get_index_from_location(self._caret) if focused else 0
        start = _start_of_character(self.text, max(caret - width, 0))
        return self.text[start : caret + 4 * width].replace("\n", "↵"), caret - start

    def _rows(self, width: int, height: int, focused: bool) -> list[tuple[str, int | None]]:
        """Return each row in view, with the caret's column if it is on that row."""
        if height == 1:
            return [self._one_row(width, focused)]
        self._height = height
        if self._width != width - 1:
            self._width = width - 1  # the last cell is for the caret
            self._wrapped.wrap(self._width)
        caret_row = self._wrapped.location_to_offset(self._caret).y
        self._top = max(min(self._top, caret_row, self._wrapped.height - height), caret_row - height + 1, 0)
        top = self._top if focused else 0
        rows: list[tuple[str, int | None]] = []
        y = 0
        for row, line in enumerate(self._document.lines):
            edges = [0, *self._wrapped.get_offsets(row), len(line)]
            for part in range(max(top - y, 0), min(top + height - y, len(edges) - 1)):
                start, end = (_past_character(line, edge) for edge in edges[part : part + 2])
                rows.append((line[start:end], self._caret[1] - start if y + part == caret_row else None))
            y += len(edges) - 1
            if len(rows) == height:
                break
        return rows + [("", None)] * (height - len(rows))

    def draw(self, width: int, height: int, focused: bool, blank: str = "") -> list[list[Span]]:
        """Return the rows to show. `blank` is shown while nothing is typed."""
        lines = []
        for text, at in self._rows(width, height, focused):
            if not self.text and at is not None:
                line = [Span(blank[:1] or " ", "caret" if focused else "muted"), Span(blank[1:], "muted")]
            elif focused and self.selected:
                line = [Span(text, "caret")]
            elif focused and at is not None:
                line = _with_caret(text, at, width)
            else:
                line = [Span(text)]
            ground = "field" if focused else ""
            lines.append([span._replace(role=span.role or ground) for span in fit(line, width)])
        return lines
