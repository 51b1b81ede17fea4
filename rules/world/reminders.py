"""Reminders. Their days are worked out and never ticked off, so undoing an advance brings them back."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.base.record import dated, quoted
from rules.base.refusal import Refusal
from rules.base.text import clean_note, one_line
from rules.calendar.repeats import occurrences, parse_repeat, repeat_text
from rules.records.world import Reminder
from rules.state.campaign import Campaign
from rules.state.days import typed_day
from rules.state.history import recall
from rules.state.turn import Turn


class Falling(NamedTuple):
    reminder: Reminder
    days: list[int]


def next_day(campaign: Campaign, reminder: Reminder, start: int, end: int) -> int | None:
    return next(occurrences(campaign.almanac, reminder.day, reminder.repeat, start, end), None)


def falling(campaign: Campaign, start: int, end: int) -> list[Falling]:
    """The reminders that fall from start to end, earliest first."""
    found = (
        Falling(reminder, list(occurrences(campaign.almanac, reminder.day, reminder.repeat, start, end)))
        for reminder in campaign.all(Reminder)
        if not reminder.retired
    )
    return sorted((each for each in found if each.days), key=lambda each: (each.days[0], each.reminder.id))


def next_stop(campaign: Campaign, start: int, end: int) -> int | None:
    stops = (r for r in campaign.all(Reminder) if r.stop and not r.retired)
    return min((day for r in stops if (day := next_day(campaign, r, start, end)) is not None), default=None)


def _words(text: str) -> str:
    if words := one_line(clean_note(text)):
        return words
    raise Refusal("The reminder is empty. Type what to be reminded of.")


def _write(turn: Turn, reminder: Reminder, verb: str) -> Reminder:
    if reminder != turn.campaign.get(Reminder, reminder.id):
        once = reminder.repeat.kind == "once"
        when = (
            f"on {dated(reminder.day)}"
            if once
            else f"{quoted(repeat_text(reminder.repeat))} from {dated(reminder.day)}"
        )
        turn.say("reminder", f"Reminder {verb}: {quoted(reminder.text)} ({when})")
        if once and reminder.day < turn.today and not reminder.retired:
            turn.warn(
                f"Day {reminder.day} has passed, so this will not come up. Give a later day, such as +3."
            )
    return turn.put(reminder)


def add_reminder(
    turn: Turn, text: str, on: str | None = None, repeat: str = "", public: bool = False, stop: bool = False
) -> Reminder:
    campaign = turn.campaign
    day, rule = typed_day(campaign, on, "future"), parse_repeat(campaign.almanac, repeat)
    return _write(turn, Reminder(campaign.next_id(Reminder), _words(text), day, rule, public, stop), "set")


def edit_reminder(
    turn: Turn,
    reminder: int,
    text: str | None = None,
    on: str | None = None,
    repeat: str | None = None,
    public: bool | None = None,
    stop: bool | None = None,
) -> Reminder:
    campaign = turn.campaign
    old = recall(campaign, turn.past, Reminder, reminder)
    new = replace(
        old,
        text=old.text if text is None else _words(text),
        day=old.day if on is None else typed_day(campaign, on, "future"),
        repeat=old.repeat if repeat is None else parse_repeat(campaign.almanac, repeat),
        public=old.public if public is None else public,
        stop=old.stop if stop is None else stop,
    )
    # Once the GM has touched it, it is the GM's, and outlives the calendar that brought it.
    return _write(turn, old if new == old else replace(new, imported=False), "changed")


def retire_reminder(turn: Turn, reminder: int, retired: bool = True) -> Reminder:
    old = recall(turn.campaign, turn.past, Reminder, reminder)
    return _write(turn, replace(old, retired=retired), "retired" if retired else "restored")
