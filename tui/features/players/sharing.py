"""The dialog that shares private items before a recap is handed out."""

from collections.abc import Callable

from rules.base.links import without_links
from rules.base.record import Dated
from rules.base.text import without_asides
from rules.play.unshared import is_shareable, share
from rules.players.projection import Recap
from rules.records.world import Note, Raid
from rules.story.deeds import Deed
from rules.story.links import Links
from tui.features.players.left_out import left_out
from tui.kit.dialogs import Chooser, Hints
from tui.shell.state import UiState
from tui.text.lines import Line, Span, muted
from tui.text.listing import Listing
from tui.text.story import deed_cell


class LeftOutDialog(Chooser):
    """The private items of a recap's period. One key shares the item under the cursor, and Enter sends."""

    def __init__(self, ui: UiState, told: Recap, send: Callable[[], object]) -> None:
        self._ui = ui
        self._party, campaign = told.period.party, ui.ledger.campaign
        deeds, links = left_out(campaign, told), Links(campaign)

        def cells(deed: Deed) -> list[Line]:
            is_shared = not is_shareable(deed._replace(record=self._current(deed)), self._party)
            state = Span("shared", "good") if is_shared else muted("private")
            return [state, muted(campaign.almanac.short(deed.day)), deed_cell(campaign, links, deed)]

        intro = [f"The recap for {told.story.party} leaves these out. A raid is shared without your notes."]
        listing = Listing(("", "", ""), deeds, cells, "")
        about = [deed.record for deed in deeds]
        super().__init__(ui, "Left out", listing, lambda _: send(), "hand out", intro, self._as_read, about)

    def _current(self, deed: Deed) -> Dated:
        return self._ui.past.index().get(type(deed.record), deed.record.id) or deed.record

    def _as_read(self, deed: Deed) -> list[Line]:
        if not isinstance(deed.record, Note):
            return []
        return [f"They would read: {without_links(without_asides(deed.record.text))}"]

    def hints(self) -> Hints:
        return [("s", "share this one"), *super().hints()]

    def press(self, key: str) -> None:
        if key not in ("s", " "):
            super().press(key)
            return
        record = self._current(self.rows.subject)
        assert isinstance(record, Note | Raid)
        self._error = self.ui.attempt(self, lambda: self._ui.do(share, record, self._party))
        if not self._error:
            self._ui.open(self)
            place = self.rows.cursor
            self.rows.load(self.rows.listing, follow=False)
            self.rows.cursor = place
            self.rows.press("down")
