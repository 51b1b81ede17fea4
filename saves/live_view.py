"""Following one party's view as the GM plays. It writes nothing, and its refusals are fit for players."""

from pathlib import Path

from rules.base.refusal import Refusal
from rules.players.projection import Projection
from rules.players.view import View
from rules.records.world import Party
from saves.store.ledger import Ledger

_UNREADABLE = (
    "The campaign cannot be read. Ask the GM to check its path and permissions, "
    "and to run “gamewarden check”."
)
_NO_PARTY = "The campaign has no party of that name. Ask the GM for the name that “party list” gives."


class Follower:
    """Follows a party by its name and not its id, which an undo can hand on to another party."""

    def __init__(self, folder: Path, party: str) -> None:
        self._folder = folder
        self._name = party
        self._ledger: Ledger | None = None
        self._view: View | None = None
        self._stale = True

    def look(self) -> View:
        """Return the party's view, which is the same object for as long as the campaign is unchanged."""
        try:
            self._catch_up()
        except Exception:  # whatever went wrong, its message may quote a path, a name or an entry
            raise Refusal(_UNREADABLE) from None
        if self._view is None:
            raise Refusal(_NO_PARTY)
        return self._view

    def _catch_up(self) -> None:
        self._ledger = ledger = self._ledger or Ledger(self._folder, read_only=True)
        known = ledger.head.number
        if ledger.refresh():
            self._stale = True
            self._follow_renaming(ledger, known)
        if self._stale:
            self._view = None
            party = ledger.campaign.find(Party, self._name)
            if party and not party.rival:
                self._name = party.name
                self._view = Projection(ledger.campaign, ledger.past, party.id).view()
            self._stale = False

    def _follow_renaming(self, ledger: Ledger, known: int) -> None:
        for number in range(known + 1, ledger.head.number + 1):
            for change in ledger.journal.changes(ledger.journal.entry(number)):
                before, after = change.before, change.after
                if isinstance(before, Party) and isinstance(after, Party) and before.name == self._name:
                    self._name = after.name
