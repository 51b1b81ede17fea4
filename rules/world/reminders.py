"""Reminders. Their days are worked out, never stored. One that an advance passes waits to be dismissed.

A scheduled item is a reminder too. It is in the same list, but only `scheduled.py` gives its days.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base import limits
from rules.base.record import day_ref, escape_refs
from rules.base.refusal import Refusal
from rules.base.text import clean_note, one_line, plural
from rules.calendar.occurrences import OccurrenceCache, occurrences
from rules.calendar.repeats import parse_repeat, repeat_text
from rules.records.unfinished import PassedReminder
from rules.records.world import Party, Reminder
from rules.state.campaign import Campaign
from rules.state.days import typed_day
from rules.state.history import find_by_id
from rules.state.turn import Turn
from rules.world.lifecycle import Lifecycle, amend
from rules.world.naming import given_or
from rules.world.scheduled import chance_note, move_text, next_due


class ReminderRequest(NamedTuple):
    text: str | None = None
    on: str | None = None
    repeat: str | None = None
    public: bool | None = None
    stop: bool | None = None


class ReminderDays(NamedTuple):
    reminder: Reminder
    days: Sequence[int]  # a lazy sequence, so its length, its ends and slices are cheap


def next_day(campaign: Campaign, reminder: Reminder, start: int, end: int) -> int | None:
    """Return a reminder's first day from `start` to `end`, if it has one."""
    return next(occurrences(campaign.almanac, reminder.day, reminder.repeat, start, end), None)


def next_day_of(campaign: Campaign, reminder: Reminder) -> int | None:
    """Return the next day of a reminder or a scheduled item, which may be today."""
    if reminder.move:
        due = next_due(campaign, reminder)
        return due.day if due else None
    return next_day(campaign, reminder, campaign.day, max(campaign.day, reminder.day) + limits.ADVANCE_DAYS)


def reminder_text(campaign: Campaign, reminder: Reminder) -> str:
    """Return what a reminder says, or what a scheduled item does next, as journal text."""
    if reminder.move is None:
        return escape_refs(reminder.text)
    due = next_due(campaign, reminder)
    return due.text if due else move_text(reminder.move)


def listed_reminders(campaign: Campaign) -> list[Reminder]:
    """Return the reminders and the scheduled items, without those that drive clocks."""
    return [each for each in campaign.all(Reminder) if not (each.move and each.move.kind == "tick")]


def upcoming_reminders(campaign: Campaign) -> list[Reminder]:
    """Return the reminders and scheduled items that have a next day, soonest first."""
    days = ((next_day_of(campaign, each), each) for each in listed_reminders(campaign) if not each.retired)
    coming = {(day, each.id): each for day, each in days if day is not None}
    return [coming[key] for key in sorted(coming)]


def reminders_between(campaign: Campaign, start: int, end: int, public: bool = False) -> list[ReminderDays]:
    """Return the reminders that fall from start to end, earliest first. `public` leaves out the GM's own."""
    schedule = OccurrenceCache(campaign.almanac, start, end)
    found = (
        ReminderDays(reminder, schedule.days(reminder.day, reminder.repeat))
        for reminder in sorted(campaign.all(Reminder), key=lambda reminder: reminder.day)
        if not (reminder.retired or reminder.move) and (reminder.public or not public)
    )
    return sorted((each for each in found if each.days), key=lambda each: (each.days[0], each.reminder.id))


def next_stop(campaign: Campaign, start: int, end: int) -> int | None:
    """Return the first day from `start` to `end` on which a reminder halts an advance."""
    stops = (r for r in campaign.all(Reminder) if r.stop and not (r.retired or r.move))
    return min((day for r in stops if (day := next_day(campaign, r, start, end)) is not None), default=None)


def pass_reminders(turn: Turn, start: int) -> list[ReminderDays]:
    """Mark as waiting the reminders that fell after `start`, up to the turn's day, and return them."""
    passed = reminders_between(turn.campaign, start + 1, turn.today)
    for reminder, days in passed:
        old = turn.campaign.get(PassedReminder, reminder.id) or PassedReminder(reminder.id, days[0], days[-1])
        turn.put(PassedReminder(reminder.id, min(old.first, days[0]), max(old.last, days[-1])))
    return passed


def waiting_reminders(campaign: Campaign) -> list[PassedReminder]:
    """Return the passed reminders up to the campaign's day, oldest first."""
    passed = (each for each in campaign.all(PassedReminder) if each.first <= campaign.day)
    found = (each for each in passed if not campaign.require(Reminder, each.reminder).retired)
    return sorted(found, key=lambda each: (each.first, each.reminder))


def dismiss_reminders(turn: Turn, reminder: int | None = None) -> list[int]:
    """Dismiss one waiting reminder, or all of them. One that repeats comes up again on its next day."""
    campaign = turn.campaign
    if reminder is not None:
        find_by_id(campaign, Reminder, reminder)
    chosen = [each for each in waiting_reminders(turn.world) if reminder in (None, each.reminder)]
    if not chosen:
        what = "No reminder is" if reminder is None else f"Reminder {reminder} is not"
        raise Refusal(f"{what} waiting. One waits once an advance has passed it. To stop one, retire it.")
    for each in chosen:
        turn.remove(each)
    text = f"Reminder dismissed: {escape_refs(campaign.require(Reminder, chosen[0].reminder).text)}"
    turn.say("reminder", text if len(chosen) == 1 else f"{len(chosen):,} reminders dismissed")
    return [each.reminder for each in chosen]


def _words(text: str) -> str:
    if words := one_line(clean_note(text)):
        return words
    raise Refusal("The reminder is empty. Type what to be reminded of.")


def announce_item(turn: Turn, item: Reminder, verb: str) -> None:
    """Say what is scheduled and how far off it is, so that a mistyped year is noticed."""
    assert item.move
    text = f"Scheduled item {item.id} {verb.lower()}" if verb else "Scheduled"
    due = next_due(turn.campaign, item)
    text += f": {due.text if due and due.occurrence.lifts else move_text(item.move) + chance_note(item.move)}"
    if due and due.day > turn.campaign.day:
        text += f", on {day_ref(due.day)}, in {plural(due.day - turn.campaign.day, 'day')}"
    if due is None and not item.retired:
        turn.warn("None of its days is still to come, so it will not happen. Give it a later day.")
    if item.repeat.kind != "once":
        text += f", repeating {escape_refs(repeat_text(item.repeat))}"
    turn.say("reminder", text + ("" if item.stop else ", automatic"))


def _announce(turn: Turn, reminder: Reminder, verb: str) -> None:
    if reminder.move:
        announce_item(turn, reminder, verb)
        return
    once = reminder.repeat.kind == "once"
    when = f"on {day_ref(reminder.day)}"
    if not once:
        when = f"{escape_refs(repeat_text(reminder.repeat))} from {day_ref(reminder.day)}"
    what = "Public reminder" if reminder.public else "Reminder"
    turn.say("reminder", f"{what} {verb.lower()}: {escape_refs(reminder.text)} ({when})")
    campaign = turn.campaign
    earliest = min((campaign.party_day(party.id) for party in campaign.active(Party)), default=turn.today)
    if once and reminder.day < earliest and not reminder.retired:
        turn.warn(
            f"This will not come up, as {turn.dated(reminder.day)} has passed. Give a later day, such as +3."
        )


REMINDERS = Lifecycle(Reminder, _announce)


def _apply_request(campaign: Campaign, old: Reminder, request: ReminderRequest) -> Reminder:
    return replace(
        old,
        day=old.day if request.on is None else typed_day(campaign, request.on, "future"),
        repeat=old.repeat if request.repeat is None else parse_repeat(campaign.almanac, request.repeat),
        text=_words(given_or(request.text, old.text)),
        public=given_or(request.public, old.public),
        stop=given_or(request.stop, old.stop),
    )


def add_reminder(turn: Turn, request: ReminderRequest) -> Reminder:
    """Add a reminder."""
    campaign = turn.campaign
    blank = Reminder(campaign.next_id(Reminder), "", turn.today, parse_repeat(campaign.almanac, ""))
    reminder = turn.put(_apply_request(turn.world, blank, request))
    _announce(turn, reminder, "set")
    return reminder


def edit_reminder(turn: Turn, reminder: int, request: ReminderRequest) -> Reminder:
    """Amend a reminder. An imported one becomes the GM's own."""

    def change(old: Reminder) -> Reminder:
        if old.move:
            raise Refusal(f"Number {reminder} is a scheduled item. Edit it in the schedule.")
        new = _apply_request(turn.world, old, request)
        # An edited reminder is kept when the calendar that brought it is replaced.
        return old if new == old else replace(new, imported=False)

    return amend(turn, REMINDERS, reminder, change)
