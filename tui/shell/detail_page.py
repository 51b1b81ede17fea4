"""The page of one thing, where every name is a link."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rules.base.record import Dated, Named, Record
from rules.records.kinds import NAMED
from rules.state.campaign import World
from rules.state.entries import Entry
from rules.story.links import Links
from tui.kit.dialogs import Hints, offer
from tui.kit.rows import rows_moved
from tui.shell.binding import Binding
from tui.shell.descriptions import describe_in_full
from tui.shell.feature import acted_on, kind_of
from tui.shell.pages import Page
from tui.shell.state import UiState
from tui.text.lines import Line, OnClick, Span, muted, wrap
from tui.text.links import LinkTargets, NameFinder
from tui.text.story import with_links


def show(ui: UiState, thing: object) -> None:
    """Go to a thing, as a link does. Esc comes back."""
    if go_to := kind_of(thing).go_to:
        go_to(ui, thing)
    else:
        ui.pages.visit(DetailPage(ui, thing))


class _PlacedLink(NamedTuple):
    row: int
    link: LinkTargets


class DetailPage(Page):
    """Its subject is the thing itself, so every key that works on the thing's row works here too."""

    has_details = True
    stays_for_past = True
    steps_days = True

    def __init__(self, ui: UiState, thing: object) -> None:
        self.ui = ui
        self.section = ui.page.section
        self._thing = thing
        self._absent = False  # it did not exist on the day in view
        self._head = ui.ledger.head.number
        self._binding = Binding(ui.ledger, [thing])
        self._lines: list[Line] | None = None
        self._rows: list[list[Span]] = []
        self._links: list[_PlacedLink] = []
        self._width, self._height = 76, 17  # until it is drawn
        self._top = self._cursor = 0
        self.reload()

    @property
    def subject(self) -> Any:
        return None if self._absent else self._thing

    @property
    def previewed(self) -> Any:
        selected = self._selected()
        return selected.targets[0] if selected else None

    def reload(self) -> None:
        thing, ui = self._thing, self.ui
        self._lines = None
        if isinstance(thing, Record):
            current = None if self._binding.is_undone else self._current(thing, ui.world)
            self._thing = current or thing
            self._absent = current is None
            self.gone = current is None and not ui.past_view
            if current:
                self._binding.renew()
        elif isinstance(thing, Entry):
            # Undo frees ids, so the page of an undone line could act on some later record.
            standing = next(entry for entry in ui.past() if entry.number <= self._head)
            self.gone = standing.number < thing.number
            self._head = ui.ledger.head.number
        self.name = kind_of(thing).title(self._thing)

    def _current(self, record: Record, world: World) -> Record | None:
        if not isinstance(record, Dated):
            return world.get(type(record), record.key)
        found = world.now.get(type(record), record.id) or self.ui.past.index().get(type(record), record.id)
        return found.on(world.day) if found and self.ui.past_view else found

    def _describe(self) -> list[Line]:
        ui, thing = self.ui, self._thing
        if self._absent:
            return [muted("It did not exist yet on this day.")]
        lines, behind = describe_in_full(ui.world, thing, ui.past), acted_on(ui, thing)
        if behind != thing and (more := kind_of(behind).describe(ui.ledger.campaign, behind, ui.past)):
            lines = [*lines, "", *more]
        names = NameFinder(each for kind in NAMED.values() for each in ui.world.all(kind))
        links = Links(ui.world)
        return [names.linked(with_links(links, line, behind), thing) for line in lines]

    def _lay_out(self) -> None:
        """Wrap the description and number its links, unless that is done."""
        if self._lines is None:
            self._lines, self._rows = self._describe(), []
        if self._rows:
            return
        self._links = []
        for line in self._lines:
            for row in wrap(line, self._width):
                self._rows.append([part for span in row for part in self._numbered(span)])
        self._cursor = max(min(self._cursor, len(self._links) - 1), 0)

    def _numbered(self, span: Span) -> list[Span]:
        """Give a link its number and its style, which stops short of any padding."""
        if not isinstance(span.click, LinkTargets):
            return [span]
        if not (self._links and self._links[-1].link is span.click):  # a wrapped name is still one link
            self._links.append(_PlacedLink(len(self._rows), span.click))
        text = span.text.rstrip()
        return [Span(text, "link", OnClick(self._follow, len(self._links) - 1)), Span(span.text[len(text) :])]

    def _in_view(self, number: int) -> bool:
        return self._top <= self._links[number].row < self._top + self._height

    def _selected(self) -> LinkTargets | None:
        self._lay_out()
        return self._links[self._cursor].link if self._links and self._in_view(self._cursor) else None

    def _follow(self, number: int) -> None:
        self._cursor = number
        ui, targets = self.ui, self._links[number].link.targets
        if len(targets) == 1:
            show(ui, targets[0])
            return
        named = [each for each in targets if isinstance(each, Named)]
        offer(ui, "Which one?", [], *((each.name, each.noun, OnClick(show, ui, each)) for each in named))

    def open(self) -> bool:
        if self._selected():
            self._follow(self._cursor)
        return True

    def _scroll(self, rows: int) -> None:
        self._top = max(min(self._top + rows, len(self._rows) - self._height), 0)

    def _move(self, step: int) -> None:
        """Go to the link on the next row that has one, or scroll if none is in view."""
        visible = [number for number in range(len(self._links)) if self._in_view(number)]
        row = self._links[self._cursor].row if self._links else 0
        ahead = [number for number in visible if (self._links[number].row - row) * step > 0]
        if ahead and abs(step) == 1:
            next_row = self._links[ahead[0 if step > 0 else -1]].row
            self._cursor = next(number for number in ahead if self._links[number].row == next_row)
            return
        self._scroll(step * (self._height // 2) if abs(step) == 1 else step)
        visible = [number for number in range(len(self._links)) if self._in_view(number)]
        if visible and self._cursor not in visible:
            self._cursor = visible[0 if step > 0 else -1]

    def press(self, key: str) -> bool:
        self._lay_out()
        if step := rows_moved(key, self._height - 1):
            self._move(step)
        elif key in ("tab", "shift+tab", "left", "right"):
            if self._links:
                self._cursor = (self._cursor + (1 if key in ("tab", "right") else -1)) % len(self._links)
                if not self._in_view(self._cursor):
                    self._scroll(self._links[self._cursor].row - self._top - self._height // 2)
        else:
            return False
        return True

    def own_hints(self) -> Hints:
        actions = self.ui.actions
        follow = [(key, "follow") for key, _ in actions.hints(["details"])] if self._selected() else []
        edit = ["edit"] if kind_of(self.subject).edit or kind_of(self.subject).stands_for else []
        return [*follow, *actions.hints(["back", *edit])]

    @property
    def hints(self) -> str:  # type: ignore[override]
        return " ".join(action.name for action in self.ui.actions.applying_to(self.subject))

    def rows_needed(self, width: int, height: int) -> int:
        self._resize(width - 4)
        return len(self._rows) + 2

    def _resize(self, width: int) -> None:
        if width != self._width:
            self._width, self._rows = width, []
        self._lay_out()

    def footer(self) -> Line:
        below = len(self._rows) - self._top - self._height
        return muted(f"↓ {below:,} more") if below > 0 else ""

    def draw(self, width: int, height: int) -> Sequence[Line]:
        self._resize(width - 2)
        self._height = height
        self._scroll(0)
        selected = OnClick(self._follow, self._cursor)
        return [
            [Span(" "), *(span._replace(role="cursor") if span.click == selected else span for span in row)]
            for row in self._rows[self._top : self._top + height]
        ]
