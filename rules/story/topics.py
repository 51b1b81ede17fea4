"""Adding, editing and closing topics."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import escape_refs, name_ref
from rules.base.refusal import Refusal
from rules.base.text import clean_name, clean_note, plural
from rules.calendar.repeats import repeat_text
from rules.records.story import Topic
from rules.schedule.clocks import clock_segments, set_ticking
from rules.schedule.items import Timing
from rules.state.days import played_day
from rules.state.turn import Turn
from rules.world.naming import given_or, new_name, save_edit, to_edit
from rules.world.scheduled import chance_note, clock_driver


class TopicRequest(NamedTuple):
    name: str | None = None
    kind: str | None = None
    notes: str | None = None
    on: str | None = None  # the day on which it takes effect
    clock: int | None = None  # its segments, or 0 for no clock
    repeat: str | None = None  # how the clock ticks by itself. Empty stops that
    chance: str | None = None


def _apply_request(turn: Turn, old: Topic, request: TopicRequest) -> Topic:
    kind = given_or(request.kind, old.kind)
    return replace(
        old,
        name=new_name(turn.campaign, old, request.name),
        kind=clean_name(kind, "kind") if kind.strip() else "",
        notes=clean_note(given_or(request.notes, old.notes)),
        segments=clock_segments(given_or(request.clock, old.segments)),
    )


def add_topic(turn: Turn, request: TopicRequest) -> Topic:
    """Add a topic, with its clock if it has one."""
    turn.move_to(played_day(turn.world, request.on, "A topic"))
    topic = _apply_request(turn, Topic(id=turn.campaign.next_id(Topic), name=""), request)
    clock = f", with a clock of {topic.segments}" if topic.segments else ""
    turn.say("world", f"Topic {name_ref(topic)} added{clock}")
    turn.put(topic)
    if topic.segments or request.repeat or request.chance:
        set_ticking(turn, topic, Timing(request.repeat, request.chance))
    return turn.campaign.require(Topic, topic.id)


def edit_topic(turn: Turn, topic: str, request: TopicRequest) -> Topic:
    """Edit a topic or its clock, from a day on."""
    old = to_edit(turn, Topic, topic, request.on)
    new = save_edit(turn, old, _apply_request(turn, old, request))
    about_clock = (request.clock, request.repeat, request.chance) != (None, None, None)
    ticking_changed = about_clock and set_ticking(turn, new, Timing(request.repeat, request.chance))
    if (ticking_changed or new != old) and new == replace(old, segments=new.segments, filled=new.filled):
        clock = f"has a clock of {new.segments}" if new.segments else "has no clock"
        if (driver := clock_driver(turn.campaign, new.id)) and driver.move:
            clock += f", which ticks {escape_refs(repeat_text(driver.repeat))}{chance_note(driver.move)}"
        turn.say("world", f"Topic {name_ref(new)} {clock}")
    return turn.world.require(Topic, new.id)


def close_topic(turn: Turn, topic: str, closed: bool = True, on: str | None = None) -> Topic:
    """Close a topic, which takes it off Today, or reopen it."""
    old = to_edit(turn, Topic, topic, on)
    if old.closed == closed:
        state = "closed" if closed else "open"
        raise Refusal(
            f"{old.name} is {state} already on {turn.dated(turn.today)}, so there is nothing to change."
        )
    turn.say("world", f"Topic {name_ref(old)} {'closed' if closed else 'reopened'}")
    return turn.put(replace(old, closed=closed), was=old)


def add_topics(turn: Turn, names: Sequence[str]) -> None:
    """Add a topic for each name, as one action."""
    for name in names:
        add_topic(turn, TopicRequest(name))
    if len(names) > 1:
        turn.say("world", f"{plural(len(names), 'topic')} added")
