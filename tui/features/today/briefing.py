"""The parts of the briefing, fitted to the room that there is."""

from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

from rules.state.campaign import Campaign
from rules.state.turn import Past
from tui.features.journal.wording import entry_cell
from tui.features.today import wording
from tui.features.today.lately import deeds
from tui.features.today.setup_checklist import OTHER_WAYS, FirstStep, first_steps
from tui.features.today.wording import Item
from tui.text.lines import Span, fit, muted, title, width_of, wrap
from tui.text.listing import Listing

_TALL = 28  # rows from which the parts stand apart, and look a year ahead
_LEAST = 2  # rows of a part that is cut short
_DEED_ROWS = 3


class Room(NamedTuple):
    width: int
    height: int


class Part(NamedTuple):
    heading: str
    items: list[Item]
    rest: str = ""  # where to find what is left off. A part without this is never cut


def _step_item(step: FirstStep, is_next: bool, on_screen: bool) -> Item:
    if step.done:
        return Item(None, [muted(step.name), Span("done", "good")])
    if not on_screen:
        return Item(step, [step.name, step.command])
    return Item(step, [step.name, [step.why, Span(": press Enter" if is_next else "", "key")]])


def _guide(campaign: Campaign, on_screen: bool) -> list[Part]:
    steps = first_steps(campaign)
    if not steps:
        return []
    following = next(step for step in steps if not step.done)
    return [
        Part("Before the first hunt", [_step_item(step, step is following, on_screen) for step in steps]),
        Part("Whenever you like", [_step_item(step, False, on_screen) for step in OTHER_WAYS]),
    ]


def _lately(campaign: Campaign, past: Past, parties: Collection[int] | None, room: Room | None) -> list[Item]:
    """A deed that is too long for its row runs on beneath."""
    recent = list(islice(deeds(campaign, past, parties), room.height if room else 5))
    dates = [campaign.almanac.short(entry.dated) for entry, _ in recent]
    indent = max(map(width_of, dates), default=0) + 2
    items = []
    for date, (entry, short) in zip(dates, recent, strict=True):
        line = [Span(date + " " * (indent - width_of(date)), "label"), *entry_cell(campaign, short)]
        first, *rest = wrap(line, room.width - 2) if room else [line]
        if room and len(rest) >= _DEED_ROWS:
            rest[_DEED_ROWS - 2 :] = [fit([*rest[_DEED_ROWS - 2], " …"], room.width - 2)]
        items += [Item(entry, [first]), *(Item(None, [row]) for row in rest)]
    return items


def _shares(parts: list[Part], rows: int) -> list[int]:
    """The rows of each part: they are dealt out in turn, so that every part shows on the first screen."""
    shares = [min(len(part.items), _LEAST) if part.rest else len(part.items) for part in parts]
    while wanting := [place for place, part in enumerate(parts) if shares[place] < len(part.items)]:
        for place in wanting:
            if sum(shares) >= rows:
                return shares
            shares[place] += 1
    return shares


def briefing(
    campaign: Campaign, past: Past, parties: Collection[int] | None = None, room: Room | None = None
) -> list[Item]:
    """For some parties or for all. With no room given, it is for a command to print."""
    tall = room is not None and room.height >= _TALL
    parts = [
        Part("Waiting on you", wording.waiting_items(campaign, past, parties)),
        *_guide(campaign, room is not None),
        Part("Under way", wording.under_way(campaign, past, parties)),
        Part("Idle", wording.idle(campaign, parties), "Parties"),
        Part("Coming up", wording.coming_up(campaign, 366 if tall else 92, parties), "Calendar"),
        Part("Raids", wording.raids(campaign), "Regions"),
        Part("Scarce game", wording.scarce(campaign), "Bestiary"),
        Part("Lately", _lately(campaign, past, parties, room), "Journal"),
    ]
    parts = [part for part in parts if part.items]
    apart = tall or room is None or sum(len(part.items) + 2 for part in parts) <= room.height + 1
    rows = (room.height if room else 44) - (2 * len(parts) - 1 if apart else len(parts))
    items: list[Item] = []
    for part, share in zip(parts, _shares(parts, rows), strict=True):
        heading: list[str | Span] = [title(part.heading)]
        if part.heading == "Lately":
            share = len(part.items)  # it is last, so it may run off the screen
        elif share < len(part.items):
            heading.append(muted(f"  {len(part.items) - share:,} more under {part.rest}"))
        if items and apart:
            items.append(Item(None, [""]))
        items += [Item(None, [heading]), *part.items[:share]]
    return items


def briefing_listing(items: list[Item]) -> Listing:
    return Listing(("", "", "", "", ">", ""), items, lambda item: item.cells, "", lambda item: item.subject)
