"""The interface of a page, and moving between pages."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import Any

from rules.base.record import Named, Record
from tui.kit.dialogs import Hints
from tui.text.lines import Line, Span

_LONGEST_TRAIL = 50


class Section(StrEnum):
    """The numbered tabs, in order."""

    TODAY = "Today"
    REGIONS = "Regions"
    BESTIARY = "Bestiary"
    PARTIES = "Parties"
    CALENDAR = "Calendar"
    JOURNAL = "Journal"
    CHASE = "Chase"
    RULINGS = "Rulings"


class Page:
    """Draws itself and handles its own keys. One of each is made when a campaign is opened."""

    name: str
    section: Section
    first_in_section = False  # the rest follow in the order of the registry
    add_action = ""  # the name of the action behind the add key
    hints = ""  # the names of the actions in the footer and the menu, separated by spaces
    words = ""  # other words that find it in the palette
    sheet_kind = ""  # what import and export propose here
    has_frame = True  # false for a page that draws its own panels
    has_details = False  # a detail pane describes `previewed`
    details_beside_from = 120  # columns. In a narrower terminal the pane is below the page
    prefills = True  # forms take their defaults from the subject
    steps_days = False  # in the past view, left and right step through the days
    stays_for_past = False  # the past view opens on this page, instead of on Today
    picks_day = False  # the GM moves the cursor by days, so forms take their date from it
    markable = False
    gone = False  # what it showed no longer exists, so it leaves the trail

    def draw(self, width: int, height: int) -> Sequence[Line]:
        """Return the lines inside the frame."""
        raise NotImplementedError

    def rows_needed(self, width: int, height: int) -> int:
        """Return how many rows it takes, frame included, when the detail pane is stacked below it."""
        return height

    def corner(self) -> list[str | Span]:
        """Return the text at the top right of the frame."""
        return []

    def footer(self) -> Line:
        """Return the text at the bottom right of the frame."""
        return ""

    def own_hints(self) -> Hints:
        """Return the page's own keys, which come first in the footer."""
        return []

    def other_keys(self) -> Hints:
        """Return more keys of its own, which only the help lists."""
        return []

    def legend(self, width: int) -> list[Line]:
        """Return the meaning of the page's symbols, with which the help begins."""
        return []

    @property
    def subject(self) -> Any:
        """The thing under the cursor."""
        return None

    @property
    def previewed(self) -> Any:
        """The thing that the detail pane describes."""
        return self.subject

    def named_at_cursor(self, kind: type[Named]) -> Named | None:
        """Return another thing that the cursor is on, such as a hex's region, as a default for forms."""
        return None

    @property
    def chosen_day(self) -> int | None:
        """The day under the cursor."""
        return None

    @property
    def marked(self) -> list[Any]:
        return []

    @property
    def for_players(self) -> bool:
        """Whether players may be looking at it, so that the GM's messages are hidden."""
        return False

    @property
    def players_heading(self) -> tuple[str, str]:
        """The party and the date that replace the GM's banner while it is for players."""
        return "", ""

    @property
    def typing(self) -> bool:
        """Whether it takes every letter, so that the footer shows only its own keys."""
        return False

    @property
    def needs_more(self) -> bool:
        """Whether `read` should be called between keys."""
        return False

    def read(self) -> None:
        """Read the next part of a long list."""

    def press(self, key: str) -> bool:
        """Handle a key before the tabs and actions do. This and the next two return whether they acted."""
        return False

    def open(self) -> bool:
        """Handle Enter. If the page does not, the subject is opened."""
        return False

    def search(self) -> bool:
        return False

    def paste(self, text: str) -> None:
        """Take pasted text, if the page is typing."""

    def click(self, x: int, y: int) -> None:
        """Handle a click on a cell whose span has no click of its own."""

    def wheel(self, way: str) -> None:
        """Handle the mouse wheel. `way` is up or down."""
        self.press(way)

    def point_at(self, record: Record) -> None:
        """Move the cursor to a record."""

    def go_to(self, day: int) -> None:
        """Move the cursor to a day."""

    def reload(self) -> None:
        """Note that the campaign has changed. Every page is told, so leave slow work for `draw`."""

    def leave(self) -> None:
        """Note that another page is about to be shown."""


class Pages:
    """The pages of the sections, the one on screen, and the trail of those that Esc goes back to."""

    def __init__(self, pages: Iterable[Page]) -> None:
        self._arrange(pages)
        self.current = self.all[0]
        self.trail: list[Page] = []
        self._last_shown: dict[Section, Page] = {}

    def widen(self, pages: Iterable[Page]) -> None:
        """Take a longer list of pages, keeping the one on screen as it is."""
        self._arrange(self.current if page.name == self.current.name else page for page in pages)

    def _arrange(self, pages: Iterable[Page]) -> None:
        self.all = sorted(
            pages, key=lambda page: (list(Section).index(page.section), not page.first_in_section)
        )
        self.sections = {
            section: [page for page in self.all if page.section is section] for section in Section
        }

    def reload(self) -> None:
        for page in dict.fromkeys([*self.all, *self.trail, self.current]):
            page.reload()
        self.trail = [page for page in self.trail if not page.gone]
        if self.current.gone:
            self.back()

    def named(self, name: str) -> Page:
        return {page.name: page for page in self.all}[name]

    def _switch_to(self, page: Page) -> None:
        self.current.leave()
        self.current = page
        if page in self.all:
            self._last_shown[page.section] = page

    def show(self, name: str, pointing_at: Record | None = None) -> Page:
        """Show a page and forget the trail. The detail page of `pointing_at` stays if it is on screen."""
        if pointing_at and self.current not in self.all and self.current.subject == pointing_at:
            return self.current
        self.trail = []
        self._switch_to(self.named(name))
        if pointing_at:
            self.current.point_at(pointing_at)
        return self.current

    def visit(self, page: Page) -> Page:
        """Show a page so that `back` returns to the present one."""
        if page is not self.current:
            self.trail.append(self.current)
            del self.trail[1:-_LONGEST_TRAIL]
            self._switch_to(page)
        return page

    def back(self) -> bool:
        """Return to the page before the last `visit`. Return whether there was one."""
        if not self.trail:
            return False
        self._switch_to(self.trail.pop())
        return True

    def snapshot(self) -> Callable[[], None]:
        """Return a function that puts back the present page and its trail."""
        page, trail = self.current, list(self.trail)

        def restore() -> None:
            self.trail = trail
            if page is not self.current:
                self._switch_to(page)

        return restore

    def show_sheet(self, kind: str) -> None:
        """Show the page that lists what was imported, if there is one."""
        if page := next((page for page in self.all if page.sheet_kind == kind), None):
            self.show(page.name)

    def show_section(self, section: Section) -> None:
        """Show the section's page that was last on screen, or its next page if it is on screen now."""
        if self.current in self.sections[section]:
            self._turn(1)
        else:
            self.show(self._last_shown.get(section, self.sections[section][0]).name)

    def _turn(self, step: int) -> None:
        pages = self.sections[self.current.section]
        self.show(pages[(pages.index(self.current) + step) % len(pages)].name)

    def press(self, key: str) -> bool:
        """Return whether the key was the page's own, or turned to another page."""
        if self.current.press(key):
            return True
        if key in ("tab", "shift+tab"):
            self._turn(1 if key == "tab" else -1)
        elif len(key) == 1 and "1" <= key <= str(len(Section)):
            self.show_section(list(Section)[int(key) - 1])
        else:
            return False
        return True
