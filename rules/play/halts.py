"""What can happen to a group, or stop it, as its days pass: the road, supplies, Saves and reminders.

The schedule, clocks and rivals go by the world's day instead, and are played by `rules/schedule/passing.py`.
"""

from rules.base.record import escape_refs
from rules.records.search import Hunt
from rules.search.due import due_hunts, whose_saves
from rules.state.active_group import Group
from rules.state.day_events import DayEvent
from rules.state.turn import Turn
from rules.supplies.levels import next_shortage, shortages
from rules.travel.road import finish_march, next_on_the_road, play_sights
from rules.world.reminders import next_stop, reminders_between


def _next_reminder(turn: Turn, group: Group, end: int) -> int | None:
    return next_stop(turn.campaign, group.day + 1, end)


def _next_save(turn: Turn, group: Group, end: int) -> int | None:
    hunts = (hunt for hunt in turn.campaign.all(Hunt) if hunt.in_progress and hunt.party in group.parties)
    return min((hunt.due for hunt in hunts if hunt.due <= end), default=None)


def next_eventful_day(turn: Turn, group: Group, end: int) -> int | None:
    """Return the first day after a group's, up to `end`, that has something to play. It changes nothing."""
    found = None
    # The cheapest are asked first, and narrow the search of the others.
    for next_day in (_next_reminder, _next_save, next_shortage, next_on_the_road):
        if (day := next_day(turn, group, end)) is not None:
            found = end = day
    return found


def play_day(turn: Turn, group: Group) -> list[DayEvent]:
    """Play the turn's day for a group that has just reached it."""
    campaign, today = turn.campaign, turn.today
    events = [*play_sights(turn, group.parties), *finish_march(turn, group.parties), *shortages(turn, group)]
    if due := due_hunts(campaign, group.parties):
        events.append(DayEvent("save", f"Save due: {whose_saves(campaign, due)}", halts=True))
    if next_stop(campaign, today, today) is not None:
        for reminder, _ in reminders_between(campaign, today, today):
            if reminder.stop:
                events.append(DayEvent("reminder", f"Reminder: {escape_refs(reminder.text)}", halts=True))
    return events
