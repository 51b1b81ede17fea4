"""What every page does, and moving among pages."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any

from rules.base.record import Named, Record
from tui.kit.dialogs import Hints
from tui.text.lines import Line, Span


class Section(StrEnum):
    """The tabs, in order."""

    TODAY = "Today"
    REGIONS = "Regions"
    BESTIARY = "Bestiary"
    PARTIES = "Parties"
    CALENDAR = "Calendar"
    JOURNAL = "Journal"
    CHASE = "Chase"
    RULINGS = "Rulings"


class Page:
    """It draws itself and answers its keys. One of each is made when a campaign is opened."""

    name: str
    section: Section
    leads = False  # first in its section. The rest follow in the order of the registry
    adds = ""  # the action behind the add key
    hints = ""  # the actions in the footer
    table = ""  # what import and export propose here
    side_panel = False  # a wide screen shows the subject in full beside it
    prefills = True  # the hunt and raid forms start from the subject
    steps_days = False  # in the past view, the arrows step through the days
    stays_for_past = False  # the past view opens here, and not on Today
    picks_day = False  # the GM chooses the day on purpose, so the raid form starts from it

    def draw(self, width: int, height: int, beside: bool) -> Sequence[Line]:
        """`beside` is whether the side panel is showing."""
        raise NotImplementedError

    def corner(self) -> list[str | Span]:
        """What stands at the right of the tabs."""
        return []

    def own_hints(self) -> Hints:
        """Keys of its own, which lead the footer."""
        return []

    def other_keys(self) -> Hints:
        """More keys of its own, which only the help has room for."""
        return []

    @property
    def subject(self) -> Any:
        """The thing under the cursor."""
        return None

    def also_at(self, kind: type[Named]) -> Named | None:
        """What else the cursor is on, for a form to start from."""
        return None

    @property
    def chosen_day(self) -> int | None:
        """The day under the cursor."""
        return None

    @property
    def marked(self) -> list[Any]:
        return []

    @property
    def typing(self) -> bool:
        """It takes every letter, so the footer shows only its own keys."""
        return False

    @property
    def needs_more(self) -> bool:
        """Whether `read` should be called between keys."""
        return False

    def read(self) -> None:
        """Does a little more of some long reading."""

    def press(self, key: str) -> bool:
        """It is asked before the tabs and the actions. This and the next three say whether it acted."""
        return False

    def open(self) -> bool:
        """Enter. Unless the page acts, the subject is opened."""
        return False

    def search(self) -> bool:
        return False

    def mark(self, everything: bool) -> bool:
        return False

    def paste(self, text: str) -> None:
        """Only a page that is typing takes text."""

    def click(self, x: int, y: int) -> None:
        """A click on a cell whose span has no click of its own."""

    def wheel(self, way: str) -> None:
        """`way` is up or down."""
        self.press(way)

    def point_at(self, record: Record) -> None:
        """Moves the cursor to a record."""

    def go_to(self, day: int) -> None:
        """Moves the cursor to a day."""

    def reload(self) -> None:
        """The campaign has changed. Every page hears of it, so slow work should wait for `draw`."""

    def leave(self) -> None:
        """A page is about to be shown in its place."""


class Pages:
    def __init__(self, pages: Iterable[Page]) -> None:
        self._arrange(pages)
        self.current = self.all[0]

    def widen(self, pages: Iterable[Page]) -> None:
        """Takes a longer list of pages. The one on screen stays as it is."""
        self._arrange(self.current if page.name == self.current.name else page for page in pages)

    def _arrange(self, pages: Iterable[Page]) -> None:
        self.all = sorted(pages, key=lambda page: (list(Section).index(page.section), not page.leads))
        self.sections = {
            section: [page for page in self.all if page.section is section] for section in Section
        }

    def reload(self) -> None:
        for page in self.all:
            page.reload()

    def show(self, name: str, pointing_at: Record | None = None) -> Page:
        self.current.leave()
        self.current = {page.name: page for page in self.all}[name]
        if pointing_at:
            self.current.point_at(pointing_at)
        return self.current

    def show_table(self, table: str) -> None:
        """The page for what was imported, if there is one."""
        self.show(next((page for page in self.all if page.table == table), self.current).name)

    def show_section(self, section: Section) -> None:
        """Asked for again, a section turns to its next page."""
        pages = self.sections[section]
        place = pages.index(self.current) + 1 if self.current in pages else 0
        self.show(pages[place % len(pages)].name)

    def press(self, key: str) -> bool:
        """Whether the key was the page's own, or turned to another."""
        if self.current.press(key):
            return True
        if key in ("tab", "shift+tab"):
            place = self.all.index(self.current) + (1 if key == "tab" else -1)
            self.show(self.all[place % len(self.all)].name)
        elif len(key) == 1 and "1" <= key <= str(len(Section)):
            self.show_section(list(Section)[int(key) - 1])
        else:
            return False
        return True
