"""Checking a campaign from its first entry to its last."""

from pathlib import Path
from typing import NamedTuple

from rules.base.refusal import Refusal
from rules.records.rarity_and_terrain import Rarity
from rules.records.rulings import Rulings
from rules.records.world import CalendarInUse, Creature, Title, WorldDay
from rules.state.campaign_state import CampaignState
from rules.state.entries import Entry, Scope
from saves.store.copies import format_1_entry
from saves.store.journal import Damaged, Journal
from saves.store.ledger import Ledger, open_journal
from saves.store.lines import PARSE_ERRORS
from saves.store.rollback_detection import require_agreement


class Checked(NamedTuple):
    entries: int
    files: int


def follows(campaign: CampaignState, entry: Entry) -> bool:
    """Apply an entry, and return whether each change began from the record as it then was."""
    try:
        changes = entry.changes
    except PARSE_ERRORS:
        return False
    sound = True
    for change in changes:
        record, before = change.before or change.after, change.before
        if change.scope is Scope.HISTORY:
            continue
        held = before if before and before.live else None
        if record is None or campaign.get(type(record), record.key) != held:
            sound = False
        campaign.apply(change)
    return sound


def plausible(campaign: CampaignState, entry: Entry, previous: Entry | None) -> bool:
    """Return whether an entry of format 1, which has no checksum, looks right once it is applied."""
    if any(campaign.get(kind) is None for kind in (WorldDay, Title, CalendarInUse, Rulings)):
        return False
    try:
        campaign.render(entry.text)
    except (LookupError, ValueError, ArithmeticError, Refusal):
        return False
    top, redo = (previous.top, previous.redo) if previous else (0, 0)
    if entry.kind == "undo":
        linked = (entry.target, entry.parent, entry.redo) == (top, redo, entry.number)
    elif entry.kind == "redo":
        linked = redo > 0 and entry.top == entry.target
    else:
        linked = (entry.top, entry.parent, entry.redo) == (entry.number, top, 0)
    return linked and entry.day == campaign.day


def check(folder: Path) -> Checked:
    """Verify every file, compare it with its backups, replay it, and compare the result with the cache."""
    require_agreement(open_journal(folder), every_file=True)
    ledger = Ledger(folder)
    campaign = _replayed(ledger.journal)
    if campaign != ledger.campaign:
        raise Refusal(
            f"The cache differs from the journal. Delete {folder / 'checkpoint.cache'}; nothing is lost."
        )
    for creature in campaign.all(Creature):
        counts = [stock.count for stock in campaign.stocks(creature.id).values()]
        if min(counts, default=0) < 0 or (creature.rarity is Rarity.UNIQUE and sum(counts) > 1):
            raise Refusal(f"The count of {creature.name} is impossible. Set its population again.")
    return Checked(ledger.head.number, len(ledger.journal.manifest.files))


def _replayed(journal: Journal) -> CampaignState:
    campaign, previous = CampaignState(), None
    for number in range(1, journal.head.number + 1):
        entry = journal.entry(number)
        sound = follows(campaign, entry)
        if journal.manifest.format == 1:
            if not (sound and format_1_entry(journal.line(number)) and plausible(campaign, entry, previous)):
                fault = f"holds entry {number}, which does not follow from those before"
                raise Damaged(journal.path_of(number), fault)
        elif not sound:
            raise Refusal(
                f"Entry {number} in {journal.path_of(number)} does not follow from those before, though its "
                "checksum holds, so no copy is better. You can play on; check what that entry changed."
            )
        previous = entry
    return campaign
