"""The pane that describes the row under the cursor, beside or below a page."""

from collections.abc import Sequence
from time import monotonic, sleep
from typing import Any, NamedTuple

from rules.state.campaign import World
from rules.story.links import Links
from tui.shell.descriptions import describe, describe_in_full
from tui.shell.feature import Kind, kind_of
from tui.shell.pages import Page
from tui.shell.state import UiState
from tui.text.lines import Line, muted, title
from tui.text.panels import flowed, framed
from tui.text.story import with_links

REST_SECONDS = 0.09


class _Request(NamedTuple):
    subject: object
    kind: Kind[Any]  # it changes once the subject's feature is loaded
    world: World
    page: Page


class _Text(NamedTuple):
    heading: str
    lines: Sequence[Line]


class DetailPane:
    """It follows the cursor once that rests, so running down a list sends only the list over a slow line."""

    def __init__(self, ui: UiState) -> None:
        self.ui = ui
        self._request: _Request | None = None
        self._requested_at = 0.0
        self._outdated = self._reading = False
        self._text = _Text("", [])
        self._drawn: tuple[object, list[Line]] = (None, [])

    def _describe(self, request: _Request, in_full: bool) -> _Text:
        subject, kind, world, _ = request
        if in_full and kind.history:
            lines = describe_in_full(world, subject, self.ui.past)
        else:
            lines = describe(world, subject, None)
        links = Links(world)
        return _Text(kind.title(subject), [with_links(links, line, subject) for line in lines])

    def _update(self) -> None:
        ui, old = self.ui, self._request
        subject = ui.page.previewed
        new = _Request(subject, kind_of(subject), ui.world, ui.page)
        same_list = old is not None and old.world is new.world and old.page is new.page
        if old is None or not same_list or old[:2] != new[:2]:
            self._request, self._requested_at = new, monotonic()
            self._outdated = same_list or new.kind.history
            if not same_list:
                self._text = self._describe(new, in_full=False)
        if self._outdated and not self._reading:
            self._reading = True
            ui.host.background(self._read_once_rested, self._take)

    def _read_once_rested(self) -> tuple[_Request, _Text]:
        while (remaining := self._requested_at + REST_SECONDS - monotonic()) > 0:
            sleep(remaining)
        request = self._request
        assert request
        return request, self._describe(request, in_full=True)

    def _take(self, result: tuple[_Request, _Text]) -> None:
        self._reading = False
        if result[0] is self._request:
            self._text, self._outdated = result[1], False

    def draw(self, width: int, height: int) -> list[Line]:
        self._update()
        if self._drawn[0] != (self._text, width, height):
            heading, lines = self._text
            rows, cut = flowed(lines, width - 4, height - 2)
            more = muted("Enter shows all" if cut else "")
            pane = framed(rows, width, height, title(heading), footer=more, padding=1)
            self._drawn = (self._text, width, height), pane
        return self._drawn[1]
