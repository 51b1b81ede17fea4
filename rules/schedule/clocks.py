"""Clocks on topics. One that ticks by itself is driven by an automatic item of the schedule."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.base import limits
from rules.base.draws import CERTAIN
from rules.base.record import name_ref, ref
from rules.base.refusal import Refusal, check_range
from rules.calendar.occurrences import occurrences
from rules.calendar.repeats import Repeat
from rules.records.schedule import Move, Tick
from rules.records.story import Topic
from rules.records.world import Reminder
from rules.schedule.items import Timing, with_timing
from rules.state.days import played_day
from rules.state.turn import Turn
from rules.world.lifecycle import Lifecycle, amend
from rules.world.naming import given_or, to_edit
from rules.world.scheduled import clock_driver, draw_occurrence


class TickRequest(NamedTuple):
    by: int | None = None
    on: str | None = None


def clock_segments(segments: int) -> int:
    """Check the size of a clock. 0 stands for none."""
    return segments and check_range(segments, 2, limits.CLOCK_SEGMENTS, "The segments of a clock")


def clock_text(topic: Topic) -> str:
    return f"{name_ref(topic)}: {topic.filled} of {topic.segments}{', full' if topic.is_full else ''}"


def is_running(topic: Topic) -> bool:
    """Tell whether a clock can tick by itself."""
    return topic.filled < topic.segments and not (topic.closed or topic.retired)


def record_tick(turn: Turn, topic: int, day: int, by: int = 1) -> Tick:
    """Save a tick of a topic's clock."""
    return turn.put(Tick(id=turn.campaign.next_id(Tick), topic=topic, day=day, by=by))


def set_ticking(turn: Turn, topic: Topic, timing: Timing) -> bool:
    """Make a clock tick by itself after the turn's day, or stop it. Tell whether that changed anything."""
    campaign = turn.campaign
    old = clock_driver(campaign, topic.id)
    if timing.given and not topic.segments:
        raise Refusal(f"{topic.name} has no clock to tick. Give it some segments.", field="clock")
    item = old or Reminder(campaign.next_id(Reminder), "", turn.today, Repeat())
    item = with_timing(turn, item, item.move or Move(kind="tick", topic=topic.id), timing)
    move = item.move
    assert move
    if item.repeat.kind == "once" or not topic.segments:
        if timing.chance and move.chance != CERTAIN:
            raise Refusal("A chance needs a repeat, such as weekly. Give one.", field="repeat")
        return bool(old and turn.put(replace(old, retired=True)))
    if old and item.repeat != old.repeat:
        item = replace(item, day=turn.today)
    turn.put(item)
    if old is None:
        _tick_days_passed(turn, item, move)
    return item != old


def _tick_days_passed(turn: Turn, item: Reminder, move: Move) -> None:
    """Give a clock that is entered late the ticks that it would have had."""
    campaign = turn.campaign
    for day in occurrences(campaign.almanac, item.day, item.repeat, item.day + 1, campaign.day):
        if draw_occurrence(campaign.seed, item, move, day):
            if not is_running(turn.world_on(day).require(Topic, move.topic)):
                return
            record_tick(turn, move.topic, day)


def _step(by: int) -> int:
    if not by:
        raise Refusal("A tick of 0 would change nothing. Give 1, or -1 to wind the clock back.", field="by")
    return check_range(by, -limits.CLOCK_SEGMENTS, limits.CLOCK_SEGMENTS, "A tick")


def _require_clock(turn: Turn, topic: Topic, day: int) -> None:
    if not topic.segments:
        raise Refusal(f"{topic.name} has no clock on {turn.dated(day)}. Edit the topic to give it one.")


def tick_clock(turn: Turn, topic: str, by: int = 1, on: str | None = None) -> Tick:
    """Fill segments of a clock, or with a negative number wind it back."""
    old = to_edit(turn, Topic, topic, on)
    _require_clock(turn, old, turn.today)
    if not 0 <= old.filled + _step(by) <= old.segments:
        turn.warn(f"{old.name} had {old.filled} of {old.segments}, so it stops at {'full' if by > 0 else 0}.")
    tick = record_tick(turn, old.id, turn.today, by)
    turn.say("world", f"Clock of {clock_text(turn.world.require(Topic, old.id))}")
    return tick


def _announce(turn: Turn, tick: Tick, verb: str) -> None:
    text = f"Tick {tick.id} {verb.lower()}: {tick.by:+} to the clock of {ref(Topic, tick.topic)}"
    turn.say("amend", text, on=tick.day)


TICKS = Lifecycle(Tick, _announce)


def amend_tick(turn: Turn, number: int, request: TickRequest) -> Tick:
    """Correct a tick's day or size."""

    def change(old: Tick) -> Tick:
        day = old.day if request.on is None else played_day(turn.world, request.on, "A tick")
        _require_clock(turn, turn.world_on(day).require(Topic, old.topic), day)
        return replace(old, day=day, by=_step(given_or(request.by, old.by)))

    return amend(turn, TICKS, number, change)
