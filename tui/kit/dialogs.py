"""The base of every dialog, and the two simple kinds: a text to read and a list to choose from."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from rules.base.text import search_key
from tui.kit.rows import Rows, rows_moved
from tui.text.lines import Line, Span, clipped, muted, plain, width_of, wrapped
from tui.text.listing import Listing
from tui.text.screen import Screen

T = TypeVar("T")
Option = tuple[str, str, Callable[[], object]]  # an answer, what it means, and what it does
Hints = list[tuple[str, str]]  # a key, and what it does
_PROSE_WIDTH = 76  # cells. Longer lines are hard to read


class Host(Protocol):
    """What the UI needs of the terminal."""

    def background(self, work: Callable[[], T], done: Callable[[T], object]) -> None: ...
    def edit_outside(self, text: str) -> tuple[str, str]: ...
    def copy_to_clipboard(self, text: str) -> None: ...
    def look(self) -> tuple[list[str], str, bool]: ...
    def set_look(self, theme: str, ascii: bool) -> None: ...
    def capabilities(self) -> Screen: ...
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
    def link_names(self) -> Mapping[str, str]: ...
    def offer_topics(self, texts: Sequence[tuple[str, str]]) -> None: ...
    def note_error(self, error: Exception) -> str: ...


def content_width(lines: Sequence[Line], title: str, most: int = _PROSE_WIDTH) -> int:
    """Return the width that shows the title, and the lines unwrapped if `most` allows."""
    return min(max(width_of(title) + 4, 30, *map(width_of, lines)), most)


class Dialog:
    """A framed box over the page. `about` holds the records that it opened on, and may hold None."""

    takes_text = False  # letters go into a text field, so the editing keys apply
    dims_page = True
    passes_keys = False  # a key that it has no use for closes it, and goes to the page

    def __init__(self, ui: Owner, title: str, about: Sequence[object] = ()) -> None:
        self.ui, self.title = ui, title
        self.about = about
        self.outdated = ""  # why it can no longer write, as when its record has been undone

    @property
    def holds_typing(self) -> bool:
        """Whether closing it would lose something that the GM typed."""
        return False

    def size(self, width: int, height: int) -> tuple[int, int]:
        """Return the width and height that it wants, of the room that there is."""
        raise NotImplementedError

    def draw(self, width: int, height: int) -> Sequence[Line]:
        raise NotImplementedError

    def hints(self) -> Hints:
        return [("esc", "back")]

    def press(self, key: str) -> None:
        if key == "escape":
            self.ui.close(self)

    def paste(self, text: str) -> None:
        """Take pasted text. Only forms have a use for it."""

    def preselect(self, words: Collection[str]) -> None:
        """Start on the option, if any, that is named by one of the words with which the GM found it."""

    def world_changed(self) -> None:
        """Drop anything derived from the campaign, which has changed."""


class Reader(Dialog):
    """Text to read. Any key that does not scroll it closes it, and then acts on the page.

    `passes` lists the keys for the footer. They act on what the text is about, so not once that is undone.
    """

    passes_keys = True

    def __init__(
        self,
        ui: Owner,
        title: str,
        lines: Sequence[Line],
        passes: Hints | None = None,
        about: Sequence[object] = (),
    ) -> None:
        super().__init__(ui, title, about)
        self.lines = lines
        self._passes = passes or []
        self._top, self._page = 0, 10
        self._scrolls = True
        self._wrapped: tuple[int, Sequence[Line]] = (0, [])
        self._width = content_width(lines, title, most=100)

    def _rows(self, width: int) -> Sequence[Line]:
        if self._wrapped[0] != width:
            self._wrapped = width, wrapped(self.lines, width)
        if self.outdated:
            return [*wrapped([Span(self.outdated, "bad")], width), "", *self._wrapped[1]]
        return self._wrapped[1]

    def size(self, width: int, height: int) -> tuple[int, int]:
        width = min(width, self._width)
        rows = max(len(self._rows(width)), 1)
        self._scrolls = rows > height
        return width, min(rows, height)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        rows = self._rows(width)
        self._top, self._page = max(min(self._top, len(rows) - height), 0), max(height - 2, 1)
        return clipped(rows[self._top : self._top + height + 1], height, "↓ more")

    def hints(self) -> Hints:
        return [*self._passes, *([("↑↓", "scroll")] if self._scrolls else []), ("esc", "back")]

    def press(self, key: str) -> None:
        if step := rows_moved("pagedown" if key == " " else key, self._page):
            self._top = max(self._top + step, 0)
        elif key in ("escape", "enter", "q"):
            self.ui.close(self)
        elif key in dict(self._passes):
            self.ui.attempt(self, lambda: self.ui.press(key))
        else:
            self.ui.close(self)
            self.ui.press(key)


class Suggestion(Reader):
    """An offer that Enter accepts. Any other key declines it, and goes to the page."""

    def __init__(
        self, ui: Owner, title: str, lines: Sequence[Line], verb: str, accept: Callable[[], object]
    ) -> None:
        super().__init__(ui, title, lines)
        self._verb, self._accept = verb, accept

    def hints(self) -> Hints:
        return [("enter", self._verb), ("esc", "not now")]

    def press(self, key: str) -> None:
        if key != "enter":
            super().press(key)
        elif error := self.ui.attempt(self, self._accept):
            self.outdated = error


class Chooser(Dialog):
    """A list to pick one row from. It stays open, with the reason, if what was picked is refused."""

    def __init__(
        self,
        ui: Owner,
        title: str,
        listing: Listing,
        choose: Callable[[Any], object],
        verb: str = "choose",
        intro: Sequence[Line] = (),
        below: Callable[[Any], Sequence[Line]] | None = None,
        about: Sequence[object] = (),
    ) -> None:
        super().__init__(ui, title, about)
        self.rows = Rows(listing, lambda: self.press("enter"))
        self._choose, self._verb, self._intro, self._below = choose, verb, intro, below
        self._error = self._typed = ""
        columns = listing.widths(self.rows.items[:100])
        table = sum(columns) + 2 * len(columns) + 1
        self._width = min(max(table, content_width(intro, title), _PROSE_WIDTH if below else 0), 100)

    def preselect(self, words: Collection[str]) -> None:
        for place, item in enumerate(self.rows.items):
            if plain(self.rows.listing.cells(item)[0]).casefold().partition(" ")[0] in words:
                self.rows.cursor = place
                return

    def _head(self, width: int) -> list[Line]:
        return [*wrapped(self._intro, width), ""] if self._intro else []

    def _foot(self, width: int) -> list[Line]:
        if error := self.outdated or self._error:
            return ["", *wrapped([Span(error, "bad")], width)[:5]]
        if self._below:
            return ["", *clipped(wrapped(self._below(self.rows.subject), width), 3)]
        return []

    def size(self, width: int, height: int) -> tuple[int, int]:
        width = min(width, self._width)
        rows = len(self.rows.items) + any(self.rows.listing.titles)
        return width, min(len(self._head(width)) + rows + len(self._foot(width)), height)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        head, foot = self._head(width), self._foot(width)
        head = clipped(head, min(len(head), max(height - len(foot) - min(len(self.rows.items), 4), 0)))
        room = max(height - len(head) - len(foot), 1)
        return [*head, *clipped(self.rows.draw(width, room), room), *foot]

    def hints(self) -> Hints:
        return [("↑↓", "move"), ("enter", self._verb), ("esc", "back")]

    def press(self, key: str) -> None:
        self._error = ""
        if key == "enter":
            self._error = self.ui.attempt(self, lambda: self._choose(self.rows.subject))
        elif len(key) == 1:
            self._type(key)
        else:
            self._typed = ""
            if not self.rows.press(key):
                super().press(key)

    def _type(self, letter: str) -> None:
        """Go to the first row with a word that starts as typed. The keys j and k may start a word too."""
        is_first, self._typed = not self._typed, self._typed + letter
        wanted, cells = f" {search_key(self._typed)}", self.rows.listing.cells
        names = (f" {search_key(plain(cells(item)[0]))}" for item in self.rows.items)
        place = next((place for place, name in enumerate(names) if wanted in name), None)
        if (is_first or place is None) and self.rows.press(letter):
            self._typed = letter
        elif place is not None:
            self.rows.cursor = place


def offer(
    ui: Owner,
    title: str,
    intro: Sequence[Line],
    *options: Option,
    start: int = 0,
    about: Sequence[object] = (),
) -> None:
    """Ask a question that has a few answers."""
    listing = Listing(("", ""), list(options), lambda option: (option[0], muted(option[1])), "")
    chooser = Chooser(ui, title, listing, lambda option: option[2](), intro=intro, about=about)
    chooser.rows.cursor = start
    ui.open(chooser)
