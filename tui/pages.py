"""The eight sections, their pages, and moving among them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.base.record import Record
from rules.records.chase import Chase
from rules.records.search import Hunt
from rules.state.history import latest, story
from tui.widgets.editor import Editor
from tui.widgets.month import MonthView
from tui.widgets.rows import Rows
from tui.wording import calendar, chase, journal, search, today, world
from tui.wording.listing import Listing

if TYPE_CHECKING:
    from tui.state import UiState


class Page(NamedTuple):
    name: str
    listing: Callable[["UiState"], Listing] | None  # None is the month's grid
    adds: str  # the action behind the add key
    hints: str  # the actions in the footer


def _journal(ui: "UiState") -> Listing:
    day = ui.campaign.day
    return journal.journal(ui.campaign, (entry for entry in story(ui.past) if entry.dated <= day))


def _hunts(ui: "UiState") -> Listing:
    day = ui.campaign.day
    return search.hunts(ui.campaign, latest((entry for entry in ui.past() if entry.day <= day), Hunt))


def _chases(ui: "UiState") -> Listing:
    day = ui.campaign.day
    return chase.chases(ui.campaign, latest((entry for entry in ui.past() if entry.day <= day), Chase))


_TEND = "add edit retire"
SECTIONS = {
    "Today": [
        Page(
            "Today",
            lambda d: today.today(d.campaign, d.past, 30),
            "note",
            "hunt next advance raid undo search",
        )
    ],
    "Regions": [
        Page(
            "Regions", lambda d: world.regions(d.campaign), "add-region", f"{_TEND} raid import search mark"
        ),
        Page("Raids", lambda d: world.raids(d.campaign), "raid", f"{_TEND} lift search undo"),
        Page("Encounters", lambda d: world.tables(d.campaign), "add-table", f"{_TEND} encounter import"),
    ],
    "Bestiary": [
        Page(
            "Creatures",
            lambda d: world.creatures(d.campaign),
            "add-creature",
            f"{_TEND} population import search mark",
        ),
        Page(
            "Fallen",
            lambda d: world.fallen_uniques(d.campaign),
            "add-creature",
            "details edit population past",
        ),
    ],
    "Parties": [
        Page(
            "Parties",
            lambda d: world.parties(d.campaign),
            "add-party",
            "hunt repeat where forage recap add edit retire",
        )
    ],
    "Calendar": [
        Page("Month", None, "reminder", "go advance past reminder calendar"),
        Page("Reminders", lambda d: calendar.reminders(d.campaign), "reminder", f"{_TEND} search undo"),
    ],
    "Journal": [
        Page("Journal", _journal, "note", "search note edit past evening recap"),
        Page("Hunts", _hunts, "hunt", "details edit hunt search undo"),
    ],
    "Chase": [
        Page("Chases", _chases, "chase", "chase next dice edit retire undo"),
        Page("Hunters", lambda d: chase.hunters(d.campaign), "add-hunter", f"chase {_TEND} dice"),
        Page("Events", lambda d: chase.events(d.campaign), "add-event", "details add chase copy edit"),
    ],
    "Rulings": [Page("Rulings", lambda d: world.rulings(d.campaign), "", "edit undo calendar theme open")],
}
_PLACES = {page.name: (section, page) for section, pages in SECTIONS.items() for page in pages}


class Pages:
    def __init__(self, ui: "UiState") -> None:
        self._ui = ui
        self.section, self.page = _PLACES["Today"]
        self.month = MonthView(ui.campaign, self._activate)
        self.searching: Editor | None = None
        self._rows: dict[str, Rows] = {}
        self._stale: set[str] = set()

    def _activate(self) -> None:
        self._ui.commands.run(self._ui, "details")

    def _listing(self) -> Listing:
        assert self.page.listing
        listing, add = self.page.listing(self._ui), self._ui.commands.key("add")
        fillable = self.page.adds and self.page.name not in ("Fallen", "Journal")
        return listing._replace(empty=f"{listing.empty} Press {add} to add one.") if fillable else listing

    @property
    def rows(self) -> Rows | None:
        """Built when first shown, and again when shown after a change."""
        name = self.page.name
        if self.page.listing is None:
            return None
        if name not in self._rows:
            self._rows[name] = Rows(self._listing(), self._activate)
        elif name in self._stale:
            # On Today the cursor goes to what needs the GM next, and in the journal it stays at the top.
            rows = self._rows[name]
            rows.load(self._listing(), follow=name != "Today" and rows.cursor > 0)
        self._stale.discard(name)
        return self._rows[name]

    @property
    def subject(self) -> Any:
        rows = self.rows
        return rows.subject if rows else None

    def reload(self) -> None:
        self._stale = set(self._rows)
        self.month.load(self._ui.campaign)

    def show(self, name: str, pointing_at: Record | None = None) -> None:
        self.section, self.page, self.searching = *_PLACES[name], None
        if pointing_at and self.rows:
            self.rows.point_at((type(pointing_at), pointing_at.key))

    def turn(self, step: int) -> None:
        """To the next page of this section, or on to the next section's."""
        names = list(_PLACES)
        self.show(names[(names.index(self.page.name) + step) % len(names)])

    def show_section(self, section: str) -> None:
        """Asked for again, a section turns to its next page."""
        pages = SECTIONS[section]
        self.show(pages[(pages.index(self.page) + 1) % len(pages) if section == self.section else 0].name)

    def search(self) -> None:
        if self.page.name in ("Today", "Month"):
            self.show("Journal")
        assert self.rows
        self.searching = Editor(self.rows.search)
        self.searching.selected = True

    def _narrow(self, text: str) -> None:
        rows = self.rows
        if rows and rows.search != text:
            rows.search = text
            rows.load(self._listing(), follow=not text)

    def paste(self, text: str) -> None:
        if self.searching:
            self.searching.insert(text)
            self._narrow(self.searching.text)

    def press(self, key: str) -> bool:
        """Whether the key was the page's own."""
        rows = self.rows
        if self.searching and self.searching.press(key):
            self._narrow(self.searching.text)
        elif self.searching and key == "enter":
            self.searching = None
        elif key == "escape" and rows and (self.searching or rows.search or rows.marked):
            self.searching, rows.marked = None, set()
            self._narrow("")
        elif key in ("tab", "shift+tab"):
            self.turn(1 if key == "tab" else -1)
        elif len(key) == 1 and "1" <= key <= str(len(SECTIONS)):
            self.show_section(list(SECTIONS)[int(key) - 1])
        else:
            return (rows or self.month).press(key)
        return True
