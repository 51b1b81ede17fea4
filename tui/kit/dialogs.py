"""What every dialog does, and the two simple kinds."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from tui.kit.rows import Rows, rows_moved
from tui.text.lines import Line, Span, clipped, muted, wrapped
from tui.text.listing import Listing
from tui.text.screen import Screen

T = TypeVar("T")
Option = tuple[str, str, Callable[[], object]]  # an answer, what it means, and what it does
Hints = list[tuple[str, str]]  # a key, and what it does


class Host(Protocol):
    """What the UI needs of the terminal."""

    def background(self, work: Callable[[], T], done: Callable[[T], object]) -> None: ...
    def edit_outside(self, text: str) -> tuple[str, str]: ...
    def copy_to_clipboard(self, text: str) -> None: ...
    def look(self, theme: str | None = None, ascii: bool | None = None) -> tuple[list[str], str, bool]: ...
    def abilities(self) -> Screen: ...
    def repaint_soon(self) -> None: ...
    def leave(self) -> None: ...


class Owner(Protocol):
    """What a dialog needs of the UI that opened it."""

    host: Host
    busy: bool

    def open(self, dialog: "Dialog") -> None: ...
    def close(self, dialog: "Dialog") -> None: ...
    def cancel(self, dialog: "Dialog") -> None: ...
    def attempt(self, dialog: "Dialog", act: Callable[[], object]) -> str: ...
    def press(self, key: str) -> None: ...
    def changed(self) -> None: ...


class Dialog:
    def __init__(self, ui: Owner, title: str) -> None:
        self.ui, self.title = ui, title

    def size(self, width: int, height: int) -> tuple[int, int]:
        """What it wants of the room that there is."""
        raise NotImplementedError

    def draw(self, width: int, height: int) -> Sequence[Line]:
        raise NotImplementedError

    def hints(self) -> Hints:
        return [("esc", "back")]

    def press(self, key: str) -> None:
        if key == "escape":
            self.ui.close(self)

    def paste(self, text: str) -> None:
        """Only forms take text."""

    def world_changed(self) -> None:
        """Another terminal has acted."""


class Reader(Dialog):
    """Text to scroll through. Keys in `passes` close it and act on the page beneath."""

    def __init__(self, ui: Owner, title: str, lines: Sequence[Line], passes: Hints | None = None) -> None:
        super().__init__(ui, title)
        self.lines, self._passes, self._top, self._page = lines, passes or [], 0, 10
        self._wrapped: tuple[int, Sequence[Line]] = (0, [])

    def _rows(self, width: int) -> Sequence[Line]:
        if self._wrapped[0] != width:
            self._wrapped = width, wrapped(self.lines, width)
        return self._wrapped[1]

    def size(self, width: int, height: int) -> tuple[int, int]:
        return min(width, 110), min(max(len(self._rows(min(width, 110))), 1), height)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        rows = self._rows(width)
        self._top, self._page = max(min(self._top, len(rows) - height), 0), max(height - 2, 1)
        return clipped(rows[self._top : self._top + height + 1], height, "↓ more")

    def hints(self) -> Hints:
        return [*self._passes, ("↑↓", "scroll"), ("esc", "back")]

    def press(self, key: str) -> None:
        if step := rows_moved("pagedown" if key == " " else key, self._page):
            self._top = max(self._top + step, 0)
        elif key in ("escape", "enter", "q"):
            self.ui.close(self)
        elif key in dict(self._passes):
            self.ui.close(self)
            self.ui.press(key)


class Chooser(Dialog):
    """A list to pick one row from. It comes back if what was picked is refused."""

    def __init__(
        self,
        ui: Owner,
        title: str,
        listing: Listing,
        choose: Callable[[Any], object],
        verb: str = "choose",
        intro: Sequence[Line] = (),
        below: Callable[[Any], Sequence[Line]] | None = None,
    ) -> None:
        super().__init__(ui, title)
        self.rows = Rows(listing, lambda: self.press("enter"))
        self._choose, self._verb, self._intro, self._below = choose, verb, intro, below
        self._error = ""

    def _head(self, width: int) -> list[Line]:
        return [*wrapped(self._intro, width), ""] if self._intro else []

    def size(self, width: int, height: int) -> tuple[int, int]:
        width = min(width, 100)
        foot = 4 if self._below or self._error else 0
        return width, min(
            len(self._head(width)) + len(self.rows.items) + any(self.rows.listing.titles) + foot, height
        )

    def draw(self, width: int, height: int) -> Sequence[Line]:
        notes: Sequence[Line] | None = None
        if self._error:
            notes = [Span(self._error, "bad")]
        elif self._below:
            notes = self._below(self.rows.subject)
        foot = [] if notes is None else ["", *clipped(wrapped(notes, width), 3)]
        head = self._head(width)
        head = clipped(head, min(len(head), max(height - len(foot) - min(len(self.rows.items), 4), 0)))
        room = max(height - len(head) - len(foot), 1)
        return [*head, *clipped(self.rows.draw(width, room), room), *foot]

    def hints(self) -> Hints:
        return [("↑↓", "move"), ("enter", self._verb), ("esc", "back")]

    def press(self, key: str) -> None:
        self._error = ""
        if key == "enter":
            self._error = self.ui.attempt(self, lambda: self._choose(self.rows.subject))
        elif not self.rows.press(key):
            super().press(key)


def offer(ui: Owner, title: str, intro: Sequence[Line], *options: Option, start: int = 0) -> None:
    """A question with a few answers."""
    listing = Listing(("", ""), list(options), lambda option: (option[0], muted(option[1])), "")
    chooser = Chooser(ui, title, listing, lambda option: option[2](), intro=intro)
    chooser.rows.cursor = start
    ui.open(chooser)
