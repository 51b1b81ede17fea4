"""The one write path. Every action of either front end goes through `Ledger.do`."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

import msgspec

from rules.base.refusal import Refusal
from rules.records.doubts import Doubt
from rules.state.campaign_state import CampaignState
from rules.state.entries import Change, Entry
from rules.state.index import Index
from rules.state.turn import Past, Turn
from saves.store import checkpoint
from saves.store.history import IndexFile
from saves.store.journal import Journal
from saves.store.layout import is_campaign
from saves.store.storage import LockLost, Writer, unwritable, writing
from saves.store.upgrade import FORMAT

if TYPE_CHECKING:
    from saves.store.safeguards import Safeguards

P = ParamSpec("P")
T = TypeVar("T")
TRIES = 20
INDEX_EVERY = 1000  # entries. A reader that may not write then finds the index's file nearly up to date


class Done(NamedTuple, Generic[T]):
    value: T
    text: str  # empty where nothing changed
    warnings: list[str]
    doubts: Sequence[Doubt] = ()  # those that it raised


def packed(changes: list[Change]) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(changes))


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def entry_for(turn: Turn, number: int, parent: int) -> Entry:
    """Return the journal entry that saves a turn."""
    return Entry(
        number=number,
        at=now(),
        day=turn.campaign.day,
        kind=turn.kind or "world",
        text=turn.text,
        on=turn.on,
        about=turn.about(),
        parent=parent,
        top=number,
        format=FORMAT,
        packed=packed(turn.saved_changes),
    )


def perform(
    turn: Turn, action: Callable[Concatenate[Turn, P], T], *args: P.args, **kwargs: P.kwargs
) -> Done[T]:
    """Run an action on a turn, and raise doubts about the play that it contradicts."""
    value, doubts = action(turn, *args, **kwargs), []
    if turn.changed_facts or turn.kind == "amend":  # a hunt given up on the road gives no facts
        from rules.corrections.doubts import review_doubts  # late, as it loads both hunts

        doubts = review_doubts(turn)
    return Done(value, turn.campaign.render(turn.text), turn.warnings, doubts)


def open_journal(folder: Path) -> Journal:
    """Open a campaign's journal, or refuse if the folder holds no campaign."""
    if not is_campaign(folder):
        raise Refusal(f"There is no campaign in {folder}. Check the path, or make one with “gamewarden new”.")
    return Journal(folder)


class Ledger:
    """A campaign and its journal. `campaign` is always a state that is saved on disk."""

    def __init__(self, folder: Path, read_only: bool = False) -> None:
        """Open a campaign. With `read_only`, no cache is written and no lock is taken."""
        self.folder = folder
        self.journal = open_journal(folder)
        self.follows_group = False  # actions happen on the active group's day, as in the UI
        self.defers_verification = False  # the caller runs `take_verification` after showing each result
        self._read_only = read_only
        self._history: IndexFile | None = None
        self._safeguards: Safeguards | None = None
        self.campaign, self._cached = checkpoint.load(self.journal)
        self._replay(self.campaign, self._cached)
        if self.journal.upgraded and not (self._cached or read_only) and self.head.number > checkpoint.EVERY:
            with suppress(OSError, LockLost), writing(folder) as writer:
                self._cache(writer)

    def _replay(self, campaign: CampaignState, done: int) -> None:
        for number in range(done + 1, self.journal.head.number + 1):
            for change in self.journal.changes(self.journal.entry(number)):
                campaign.apply(change)
        campaign.index, campaign.seed = self._index, self.journal.manifest.seed
        self.campaign, self.head = campaign, self.journal.head
        self._head_mark = self.journal.mark(self.head.number)

    def refresh(self) -> bool:
        """Read other writers' entries, and return whether there were any."""
        journal, known = self.journal, self.head.number
        journal.catch_up()
        if journal.head.number < known or journal.mark(known) != self._head_mark:
            self._cached, self._safeguards = 0, None  # recovered or replaced under us
            self._replay(CampaignState(), 0)
        elif journal.head.number > known:
            self._replay(self.campaign.copy(), known)
        else:
            return False
        return True

    @property
    def past(self) -> Past:
        return Past(
            lambda: self.journal.standing(self.head.top),
            self.journal.entry,
            self._index,
            lambda: self.journal.skim(self.head.top),
        )

    def _index(self) -> Index:
        history = self._history = self._history or IndexFile(self.journal, self._read_only)
        return history.index(self.head.number)

    def dice(self) -> Random:
        """Return the dice for the next action. The same seed and actions give the same rolls."""
        return Random(f"{self.journal.manifest.seed}:{self.head.number + 1}")

    def preview(
        self, action: Callable[Concatenate[Turn, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Done[T]:
        """Run an action without saving it, and without revealing the dice to come."""
        turn = Turn(self.campaign, Random(), self.past, self.follows_group)
        return perform(turn, action, *args, **kwargs)

    def do(self, action: Callable[Concatenate[Turn, P], T], *args: P.args, **kwargs: P.kwargs) -> Done[T]:
        """Lock the campaign, catch up, run an action and save it as one entry."""

        def act(writer: Writer) -> Done[T]:
            turn = Turn(self.campaign, self.dice(), self.past, self.follows_group)
            done = perform(turn, action, *args, **kwargs)
            if turn.changes or turn.text:
                self._append(writer, entry_for(turn, self.head.number + 1, self.head.top), turn.state)
            return done

        return self._write(act)

    def undo(self) -> Done[Entry]:
        def act(writer: Writer) -> Done[Entry]:
            head, target = self.head, self.journal.entry(self.head.top)
            if not target.parent:
                raise Refusal("There is nothing to undo: the campaign is as it was made.")
            text = f"Undone: {self.campaign.render(target.text)}"
            changes = [change.reversed() for change in reversed(self.journal.changes(target))]
            self._mark(
                writer, "undo", target, changes, parent=head.redo, top=target.parent, redo=head.number + 1
            )
            return Done(target, text, [])

        return self._write(act)

    def redo(self) -> Done[Entry]:
        def act(writer: Writer) -> Done[Entry]:
            if not self.head.redo:
                raise Refusal("There is nothing to redo. Redo follows an undo, until something else is done.")
            marker = self.journal.entry(self.head.redo)
            target = self.journal.entry(marker.target)
            self._mark(
                writer, "redo", target, self.journal.changes(target), top=target.number, redo=marker.parent
            )
            return Done(target, f"Redone: {self.campaign.render(target.text)}", [])

        return self._write(act)

    def _mark(
        self,
        writer: Writer,
        kind: str,
        target: Entry,
        changes: list[Change],
        top: int,
        redo: int,
        parent: int = 0,
    ) -> None:
        """Save an undo or redo entry."""
        campaign = self.campaign.copy()
        for change in changes:
            campaign.apply(change)
        marker = Entry(
            number=self.head.number + 1,
            at=now(),
            day=campaign.day,
            kind=kind,
            parent=parent,
            top=top,
            redo=redo,
            target=target.number,
            format=FORMAT,
            packed=packed(changes),
        )
        self._append(writer, marker, campaign)

    def _write(self, act: Callable[[Writer], Done[T]]) -> Done[T]:
        """Run a write under the lock, between the checks and the backup. Retry if the lock is lost."""
        from saves.store.safeguards import Safeguards  # late: only writers need the backup code

        for attempt in range(TRIES):
            try:
                with writing(self.folder) as writer:
                    self.refresh()
                    self._safeguards = self._safeguards or Safeguards(self.journal)
                    self._safeguards.before()
                    head = self.head
                    done = act(writer)
                    if self.head is not head:
                        done.warnings.extend(self._safeguards.after(writer, self.defers_verification))
                if self.head is not head:
                    self._keep_index_up()
                return done
            except LockLost:
                time.sleep(Random().uniform(0, 0.002 * attempt**2))  # so that two do not keep colliding
            except OSError as error:
                raise unwritable(self.folder, error) from None
        raise Refusal("Other terminals keep writing to this campaign. Nothing was changed. Try again.")

    def take_verification(self) -> Callable[[], list[str]] | None:
        """Return the day's check of every backup, once, if a write has deferred it."""
        if not (self._safeguards and self._safeguards.verification_due):
            return None
        from saves.store.safeguards import verify_backups

        self._safeguards.verification_due, folder = False, self.folder
        return lambda: verify_backups(folder)

    def _append(self, writer: Writer, entry: Entry, campaign: CampaignState) -> None:
        if not self.journal.upgraded:
            assert self._safeguards
            self._safeguards.upgrade(writer, self.campaign)
            self._cached = 0
        self.journal.append(writer, entry)
        campaign.index = self._index
        self.campaign, self.head, self._head_mark = campaign, entry, self.journal.mark(entry.number)
        # The action is saved. Nothing that follows may report it as failed, or have it done again.
        if entry.number - self._cached >= checkpoint.EVERY or len(entry.packed) > checkpoint.LARGE_ENTRY:
            with suppress(OSError, LockLost, Refusal):
                self._cache(writer)

    def _keep_index_up(self) -> None:
        """Update the index now and then, so that no later key press waits for it."""
        if self.head.number % INDEX_EVERY == 0 or len(self.head.packed) > checkpoint.LARGE_ENTRY:
            with suppress(Refusal, MemoryError):
                self.past.index()

    def _cache(self, writer: Writer) -> None:
        checkpoint.save(self.journal, writer, self.campaign)
        self._cached = self.head.number
