"""What a party did and learned. It is built from their own records, never from the GM's journal lines."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.base.record import ref
from rules.chase.outcome import hunters_text, place_text, result_text
from rules.records.chase import Chase
from rules.records.search import Hunt
from rules.records.world import Creature, Evening, Note, Party, Region
from rules.search.outcome import fate_text, learned_text
from rules.state.campaign import Campaign
from rules.state.days import past_day
from rules.state.entries import Entry
from rules.state.history import latest, since
from rules.state.turn import Past
from rules.world.evenings import was_present
from rules.world.reminders import falling


class Recap(NamedTuple):
    party: Party
    since: int | None  # None is the whole campaign
    items: list[tuple[int, str]]  # day and text, oldest first


def _this_evening(past: Past, party: int) -> Iterator[Entry]:
    for entry in past():
        yield entry
        if was_present(entry, party):
            return


def _deeds(hunt: Hunt) -> Iterator[tuple[int, str]]:
    quarry = f"{ref(Creature, hunt.creature)} in {ref(Region, hunt.region)}"
    yield hunt.started, f"Set out after {quarry}."
    for save in hunt.saves:
        yield save.day, f"Searching for {quarry}. {learned_text(save).rstrip('.')}."
    if hunt.ended is not None and (hunt.fate or hunt.abandoned):
        yield hunt.ended, f"{fate_text(hunt)}." if hunt.fate else f"Gave up the search for {quarry}."


def recap(campaign: Campaign, past: Past, party: str, start: str | None = None, whole: bool = False) -> Recap:
    """From the day given; else from the mark that began this evening; else from the beginning."""
    band, first = campaign.named(Party, party, retired=True), None
    if start:
        first = past_day(campaign, past, start, "A recap")
        entries = list(since(past, first))
    elif campaign.get(Evening) and not whole:
        entries = list(_this_evening(past, band.id))
        first = entries[-1].dated
    else:
        entries = list(past())
    items = []
    for hunt in sorted(
        (hunt for hunt in latest(entries, Hunt) if hunt.party == band.id and not hunt.retired),
        key=lambda h: h.id,
    ):
        items += [(day, campaign.tell(text)) for day, text in _deeds(hunt) if first is None or day >= first]
    for chase in sorted(latest(entries, Chase), key=lambda chase: chase.id):
        if not chase.afoot and not chase.retired and band.id in (past.get(Chase, chase.id) or chase).parties:
            text = f"{hunters_text(chase)} gave chase{place_text(chase)}. {result_text(chase)}."
            items.append((chase.day, campaign.tell(text)))
    notes = sorted(latest(entries, Note), key=lambda note: note.id)
    items += [(note.day, note.text) for note in notes if note.public and not note.retired]
    for fall in falling(campaign, max(first or 0, 0), campaign.day):
        items += [(day, fall.reminder.text) for day in fall.days if fall.reminder.public]
    # A note written this evening belongs to it, whatever day it speaks of.
    items = [item for item in items if not start or item[0] >= (first or 0)]
    return Recap(band, first, sorted(items, key=lambda item: item[0]))
