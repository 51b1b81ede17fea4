"""The UI's actions and pages for the journal."""

from rules.base.record import Dated
from rules.records.kinds import KINDS
from rules.records.search import Hunt
from rules.records.travel import Journey
from rules.records.world import Raid
from rules.state.campaign import World
from rules.state.entries import Entry
from rules.state.history import find_by_id
from rules.state.journal_lines import journal_lines
from tui.features.journal.wording import entry_lines, journal_listing
from tui.features.search.wording import Searches
from tui.shell.feature import Feature, Kind
from tui.shell.list_page import ListPage
from tui.shell.pages import Section
from tui.shell.state import UiState
from tui.text.listing import Listing


def _record_reported(ui: UiState, entry: Entry) -> object:
    """Return the record that a journal line reports, such as a note or a hunt, or else the entry itself."""
    kinds = {tag: kind for tag, kind in KINDS.items() if issubclass(kind, Dated | Raid)}
    tags = [tag.split(":") for tag in entry.about.split()]
    told = [pair for pair in tags if pair[0] in kinds]
    if entry.kind in ("time", "regroup") or not told:
        return entry
    if len(told) > 1 and entry.kind == "hunt":
        hunts = [each.after for each in entry.changes if isinstance(each.after, Hunt) and each.after.forage]
        if len(numbers := sorted({hunt.id for hunt in hunts})) > 1:
            return Searches([find_by_id(ui.ledger.campaign, Hunt, number) for number in numbers])
    # A hunt and the journey to it change together, and the line tells of the one that was acted on.
    acted_on = Hunt if entry.kind == "hunt" else Journey
    told = [pair for pair in told if kinds[pair[0]] is acted_on] or told
    # Setting out may also close the party's last hunt, so the newest is the one meant.
    name, number = max(told, key=lambda pair: int(pair[1]))
    return find_by_id(ui.ledger.campaign, kinds[name], int(number))


class JournalPage(ListPage):
    name = "Journal"
    section = Section.JOURNAL
    add_action = "note"
    hints = "search note edit retire past evening recap"
    sheet_kind = "journal"
    suggests_adding = False
    words = "log history diary"

    def listing(self, world: World) -> Listing:
        entries = journal_lines(self.ui.past_view or world.now, self.ui.past)
        return journal_listing(world, map(Entry.detached, entries))

    def reload(self) -> None:
        super().reload()
        if self._rows:
            self._rows.order = None  # sorting reads the whole journal, which is too slow after every action

    @property
    def chosen_day(self) -> int | None:
        return self.subject.dated if self.subject else None


FEATURE = Feature(
    pages=[JournalPage],
    kinds=[
        Kind(
            Entry,
            lambda world, entry, _: entry_lines(world, entry),
            stands_for=_record_reported,
            heading="Journal",
        )
    ],
)
