"""Scheduling a raid, lifting, take or arrival, and amending one that is scheduled."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.base import limits
from rules.base.draws import parse_chance
from rules.base.refusal import Refusal, check_range, parse_int
from rules.base.text import clean_note, one_line
from rules.calendar.repeats import Repeat, parse_repeat
from rules.records.populations import PopulationFact
from rules.records.schedule import Move, RaidKind
from rules.records.world import Creature, Party, Region, Reminder
from rules.state.days import typed_day
from rules.state.turn import Turn
from rules.world.lifecycle import amend
from rules.world.naming import given_or
from rules.world.reminders import REMINDERS, announce_item
from rules.world.scheduled import next_due, next_of_each, scheduled_items
from rules.world.takes import TakeRequest, change_count, named_or_only_region, record_arrival, record_take


class Timing(NamedTuple):
    """How an item recurs. None leaves a part as it is: by default once, certain, and waiting for the GM."""

    repeat: str | None = None
    chance: str | None = None
    auto: bool | None = None

    @property
    def given(self) -> bool:
        return bool(self.repeat or self.chance or self.auto)


ONCE = Timing()


class ItemRequest(Struct, frozen=True):
    on: str | None = None
    timing: Timing = ONCE
    regions: Sequence[str] | None = None
    kind: str | None = None  # these three are for a raid
    notes: str | None = None
    public: bool | None = None
    count: int | None = None  # for a take or an arrival


def future_day(turn: Turn, on: str | None, timing: Timing) -> int | None:
    """Return the typed day if it is after the world's, so that what has it is to be scheduled."""
    day = typed_day(turn.world, on, "future" if timing.given else "past")
    if day > turn.campaign.day:
        return day
    if timing.given:
        raise Refusal(
            "Only what is scheduled can repeat, have a chance or be automatic. "
            f"Give its first day, after {turn.dated(turn.campaign.day)}.",
            field="on",
        )
    return None


def with_timing(turn: Turn, item: Reminder, move: Move, timing: Timing) -> Reminder:
    """Return an item with a move, and with the repeat, chance and halting that were typed."""
    if timing.chance is not None:
        move = replace(move, chance=parse_chance(timing.chance))
    if timing.repeat is not None:
        item = replace(item, repeat=parse_repeat(turn.campaign.almanac, timing.repeat))
    return replace(item, move=move, stop=item.stop if timing.auto is None else not timing.auto)


def schedule(turn: Turn, move: Move, day: int, timing: Timing) -> Reminder:
    """Add an item to the schedule. It changes nothing until its day."""
    campaign = turn.campaign
    if len(scheduled_items(campaign)) >= limits.SCHEDULED and len(next_of_each(campaign)) >= limits.SCHEDULED:
        raise Refusal(f"At most {limits.SCHEDULED:,} items can be scheduled. Strike out some first.")
    blank = Reminder(campaign.next_id(Reminder), "", day, Repeat(), stop=True)
    item = turn.put(with_timing(turn, blank, move, timing))
    if next_due(campaign, item) is None:
        raise Refusal("That repeat never falls in this calendar. Choose another.", field="repeat")
    announce_item(turn, item, "")
    return item


def _population_move(turn: Turn, request: TakeRequest, move: Move) -> Move:
    campaign = turn.campaign
    creature = campaign.named(Creature, request.creature or "")
    region = named_or_only_region(campaign.now, creature, request.region)
    if move.kind != "arrival" and campaign.now.stock(creature, region.id) is None:
        turn.warn(f"{creature.name} is not known in {region.name} today, so there may be none to take.")
    return replace(
        move,
        creature=creature.id,
        regions=(region.id,),
        count=check_range(given_or(request.count, 1), 1, limits.COUNT, "The count"),
        party=campaign.named(Party, request.party).id if request.party and move.kind != "arrival" else 0,
    )


def take_or_schedule(
    turn: Turn, request: TakeRequest, captured: bool = False, timing: Timing = ONCE
) -> PopulationFact | Reminder:
    """Record a kill or a capture, or schedule it if its day is yet to come."""
    if (day := _future_day_of(turn, request, timing)) is None:
        return record_take(turn, request, captured)
    move = _population_move(turn, request, Move(kind="capture" if captured else "take"))
    return schedule(turn, move, day, timing)


def add_or_schedule(turn: Turn, request: TakeRequest, timing: Timing = ONCE) -> PopulationFact | Reminder:
    """Record an arrival, or schedule it if its day is yet to come."""
    if (day := _future_day_of(turn, request, timing)) is None:
        return record_arrival(turn, request)
    return schedule(turn, _population_move(turn, request, Move(kind="arrival")), day, timing)


def _future_day_of(turn: Turn, request: TakeRequest, timing: Timing) -> int | None:
    """Return a request's day if it is yet to come. A day such as +3 counts from its party's own day."""
    if request.party:
        turn.move_to(turn.campaign.party_day(turn.campaign.id_of(Party, request.party)))
    return future_day(turn, request.on, timing)


def region_ids(turn: Turn, names: Sequence[str]) -> tuple[int, ...]:
    """Return the regions that an item may fall in, each once."""
    if regions := tuple(dict.fromkeys(turn.campaign.named(Region, name).id for name in names)):
        return regions
    raise Refusal("Say where: name a region.", field="region")


def _amended_move(turn: Turn, move: Move, request: ItemRequest) -> Move:
    if move.kind != "raid" and (request.kind, request.notes, request.public) != (None, None, None):
        raise Refusal("Only a raid has a kind or notes, or is public. Leave those out.")
    if request.count is not None and not move.creature:
        raise Refusal("Only a take or an arrival has a count. Leave that out.", field="count")
    regions = move.regions if request.regions is None else region_ids(turn, request.regions)
    kind = RaidKind.parse(given_or(request.kind, move.raid_kind))
    if request.count is not None:
        move = replace(move, count=check_range(request.count, 1, limits.COUNT, "The count"))
    return replace(
        move,
        regions=regions,
        hex=move.hex if regions == move.regions else 0,
        raid_kind=kind,
        siege_days=move.siege_days if kind is RaidKind.BESIEGED else None,
        notes=one_line(clean_note(given_or(request.notes, move.notes))),
        public=given_or(request.public, move.public),
    )


def amend_item(turn: Turn, number: int, request: ItemRequest) -> Reminder:
    """Change what is still to come of a scheduled item. What it has done already stands."""

    def change(old: Reminder) -> Reminder:
        if old.move is None or old.move.kind == "tick":
            raise Refusal(f"Number {number} is not a raid, lifting, take or arrival. Edit it as a reminder.")
        move = _amended_move(turn, old.move, request)
        pending = [
            each if each.lifts or each.region in move.regions else replace(each, region=move.regions[0])
            for each in old.pending
        ]
        new = replace(with_timing(turn, old, move, request.timing), pending=tuple(pending))
        if request.on is None:
            return new
        day = typed_day(turn.world, request.on, "future")
        if day <= turn.campaign.day:
            raise Refusal(f"The world has already reached {turn.dated(day)}. Give a later day.", field="on")
        lifts = tuple(each for each in pending if each.lifts)
        if lifts and old.repeat.kind == new.repeat.kind == "once":  # only the end of its siege is to come
            return replace(new, pending=tuple(replace(each, day=day) for each in lifts))
        return replace(new, day=day, skipped=(), pending=lifts)

    return amend(turn, REMINDERS, number, change)


def count_or_schedule(
    turn: Turn,
    creature: str,
    typed: str,
    regions: Sequence[str],
    capacity: int | None,
    on: str,
    timing: Timing,
) -> None:
    """Apply a count as a form takes it. On a day to come, +2 schedules an arrival and -2 a take."""
    if future_day(turn, on, timing) is None:
        change_count(turn, creature, typed, regions, capacity, on)
        return
    text, lines = typed.replace(",", "").replace("−", "-").strip(), []
    if capacity is not None or not text.startswith(("+", "-")):
        raise Refusal("Only an arrival such as +2, or a take such as -2, can be scheduled.", field="count")
    for region in regions or [""]:
        request = TakeRequest(creature, abs(parse_int(text, "The count")), region, on=on)
        if text[0] == "+":
            add_or_schedule(turn, request, timing)
        else:
            take_or_schedule(turn, request, timing=timing)
        lines.append(turn.text)
    turn.say("reminder", ". ".join(lines))
