"""Reading the schedule: when each item falls, what waits for the GM, and how it is worded."""

from collections.abc import Iterator
from heapq import merge
from typing import NamedTuple

from rules.base import limits
from rules.base.draws import CERTAIN, chance_text, draw
from rules.base.record import ref
from rules.calendar.occurrences import occurrences
from rules.records.schedule import Move, Occurrence, Raider, RaidKind
from rules.records.story import Topic
from rules.records.world import Creature, Party, Region, Reminder
from rules.state.campaign import Campaign, World


class Due(NamedTuple):
    """A scheduled item on one of its days. Until that day, a region that is yet to be drawn is 0."""

    item: Reminder
    move: Move
    occurrence: Occurrence

    @property
    def day(self) -> int:
        return self.occurrence.day

    @property
    def regions(self) -> tuple[int, ...]:
        return (self.occurrence.region,) if self.occurrence.region else self.move.regions

    @property
    def is_drawn(self) -> bool:
        return bool(self.occurrence.region)

    @property
    def is_raid(self) -> bool:
        return self.move.kind == "raid" and not self.occurrence.lifts

    @property
    def text(self) -> str:
        """Return it as journal text."""
        if self.occurrence.lifts:
            return move_text(Move(kind="lift", regions=self.regions))
        return move_text(self.move, self.regions) + ("" if self.is_drawn else chance_note(self.move))


def raider_text(by: Raider) -> str:
    """Return who made a raid as journal text, or ""."""
    if by.party:
        return ref(Party, by.party)
    return ref(Topic, by.topic) if by.topic else ""


def chance_note(move: Move) -> str:
    return "" if move.chance == CERTAIN else f" (chance {chance_text(move.chance)})"


def move_text(move: Move, regions: tuple[int, ...] = ()) -> str:
    """Return what a move does, as journal text."""
    regions = regions or move.regions
    where = " or ".join(ref(Region, region) for region in regions)
    if len(regions) > 4:
        where = f"One of {len(regions):,} regions"
    match move.kind:
        case "raid":
            return f"{where} {move.raid_kind}" + (f" by {raider}" if (raider := raider_text(move.by)) else "")
        case "lift":
            return f"The siege of {where} lifted"
        case "tick":
            return f"The clock of {ref(Topic, move.topic)} ticks"
    verb = {"take": "killed", "capture": "captured", "arrival": "arriving"}[move.kind]
    party = f" by {ref(Party, move.party)}" if move.party else ""
    return f"{move.count:,} {ref(Creature, move.creature)} {verb}{party} in {where}"


def scheduled_items(campaign: Campaign, ticks: bool = False) -> list[tuple[Reminder, Move]]:
    """Return the items that are not struck out, by number. `ticks` includes those that drive clocks."""
    items = ((item, item.move) for item in campaign.now.all(Reminder) if item.move and not item.retired)
    return sorted((each for each in items if ticks or each[1].kind != "tick"), key=lambda each: each[0].id)


def clock_driver(campaign: Campaign, topic: int) -> Reminder | None:
    """Return the item that ticks a topic's clock, if it ticks by itself."""
    return next((item for item, move in scheduled_items(campaign, ticks=True) if move.topic == topic), None)


def draw_occurrence(seed: int, item: Reminder, move: Move, day: int) -> Occurrence | None:
    """Draw an item's chance and region for one day of its repeat. Return None if it does not happen."""
    if day in item.skipped:
        return None
    if move.chance == CERTAIN and len(move.regions) <= 1:
        return Occurrence(day, move.regions[0] if move.regions else 0)
    purpose = f"clock {move.topic}" if move.kind == "tick" else f"item {item.id}"
    rest, roll = divmod(draw(seed, purpose, day), move.chance[1])
    if roll >= move.chance[0]:
        return None
    return Occurrence(day, move.regions[rest % len(move.regions)] if move.regions else 0)


def unplayed_occurrences(campaign: Campaign, item: Reminder, first: int, last: int) -> Iterator[Due]:
    """Yield in order an item's days in a range that have not been played. No draw is given away."""
    if item.move is None or item.retired:
        return
    days = occurrences(campaign.almanac, item.day, item.repeat, max(first, campaign.now.day + 1), last)
    repeats = (Occurrence(day) for day in days if day not in item.skipped)
    pending = sorted((each for each in item.pending if first <= each.day <= last), key=lambda each: each.day)
    for occurrence in merge(pending, repeats, key=lambda each: each.day):
        yield Due(item, item.move, occurrence)


def next_due(campaign: Campaign, item: Reminder) -> Due | None:
    """Return the first time that an item has yet to be played, which may be waiting already."""
    last = max(campaign.now.day, item.day, *(each.day for each in item.pending)) + limits.ADVANCE_DAYS
    return next(unplayed_occurrences(campaign, item, 0, last), None)


def scheduled_between(campaign: Campaign, first: int, last: int) -> list[Due]:
    """Return all that is scheduled for these days and has not been played, earliest first."""
    found = (
        due
        for item, _ in scheduled_items(campaign)
        for due in unplayed_occurrences(campaign, item, first, last)
    )
    return sorted(found, key=lambda due: due.day)


def next_of_each(campaign: Campaign) -> list[Due]:
    """Return the next time that each item falls, earliest first."""
    found = (next_due(campaign, item) for item, _ in scheduled_items(campaign))
    return sorted(filter(None, found), key=lambda due: due.day)


def waiting_items(campaign: Campaign) -> list[Due]:
    """Return what the GM must confirm, postpone or skip. None is shown on a day before its own."""
    return [
        Due(item, move, occurrence)
        for item, move in scheduled_items(campaign)
        for occurrence in item.pending
        if occurrence.day <= campaign.day
    ]


def raids_bearing_on(world: World, region: int, day: int) -> list[Due]:
    """Return for each scheduled raid or siege its first day that would count against a Save."""
    found = []
    for item, move in scheduled_items(world):
        if move.kind != "raid" or region not in move.regions:
            continue
        first = day - world.rulings.month_days - (move.siege_days or 0)
        if move.raid_kind is RaidKind.BESIEGED and move.siege_days is None:
            first = 0
        raids = (due for due in unplayed_occurrences(world, item, first, day) if due.is_raid)
        if due := next((due for due in raids if region in due.regions), None):
            found.append(due)
    return sorted(found, key=lambda due: due.day)
