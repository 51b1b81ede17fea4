"""The parts of the briefing, which Today shows as panels and `status` prints."""

from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

from rules.state.campaign import Campaign
from rules.state.turn import Past
from tui.features.journal.wording import entry_cell
from tui.features.today import wording
from tui.features.today.lately import deeds
from tui.features.today.setup_checklist import FirstStep, first_steps, optional_steps
from tui.features.today.wording import Item
from tui.text.lines import Span, muted, title
from tui.text.listing import Listing

_PRINTED = 8  # rows that a command prints of a part that may be cut
_DEEDS = 40


class Part(NamedTuple):
    heading: str
    items: list[Item]
    rest: str = ""  # the page that lists what is left out. A part without this is never cut


def _step_item(step: FirstStep, is_next: bool, on_screen: bool) -> Item:
    if step.done:
        return Item(None, [muted(f"[x] {step.name}"), Span("done", "good")])
    if not on_screen:
        return Item(step, [f"[ ] {step.name}", step.command])
    return Item(step, [f"[ ] {step.name}", [step.why, Span(": press Enter" if is_next else "", "key")]])


def _checklist(heading: str, steps: list[FirstStep], on_screen: bool, leads: bool) -> Part:
    following = next((step for step in steps if leads and not step.done), None)
    return Part(heading, [_step_item(step, step is following, on_screen) for step in steps])


def _lately(campaign: Campaign, past: Past, parties: Collection[int] | None, most: int) -> list[Item]:
    return [
        Item(entry, [muted(campaign.almanac.short(entry.dated)), entry_cell(campaign, short)])
        for entry, short in islice(deeds(campaign, past, parties), most)
    ]


def briefing_parts(
    campaign: Campaign, past: Past, parties: Collection[int] | None, on_screen: bool
) -> list[Part]:
    """Return the parts that have rows, most useful first, for some parties or for all."""
    parts = [
        Part("Waiting on you", wording.waiting_items(campaign, past, parties)),
        _checklist("Before the first hunt", first_steps(campaign), on_screen, leads=True),
        Part("Under way", wording.under_way(campaign, past, parties)),
        Part("Idle", wording.idle(campaign, parties), "Parties"),
        _checklist("Whenever you like", optional_steps(campaign), on_screen, leads=False),
        Part("Coming up", wording.coming_up(campaign, 366 if on_screen else 92, parties), "Month"),
        Part("Lately", _lately(campaign, past, parties, _DEEDS if on_screen else 5), "Journal"),
        Part("Raids", wording.raids(campaign), "Raids"),
        Part("Scarce game", wording.scarce(campaign), "Creatures"),
    ]
    return [part for part in parts if part.items]


def briefing(campaign: Campaign, past: Past, parties: Collection[int] | None = None) -> list[Item]:
    """Return the parts as one list with headings, for a command to print."""
    items: list[Item] = []
    for part in briefing_parts(campaign, past, parties, on_screen=False):
        shown = part.items[:_PRINTED] if part.rest else part.items
        left_out = len(part.items) - len(shown)
        heading = [title(part.heading), muted(f"  and {left_out:,} more" if left_out else "")]
        items += [Item(None, [""]), Item(None, [heading]), *shown]
    return items[1:]


def briefing_listing(items: list[Item]) -> Listing:
    return Listing(("", "", "", "", ">", ""), items, lambda item: item.cells, "", lambda item: item.subject)
