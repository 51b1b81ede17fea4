"""The one list of what can happen to a group, or stop it, as its days pass.

The schedule, clocks and rivals go by the world's day instead, and are played by `rules/schedule/passing.py`.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rules.base.record import escape_refs, ref
from rules.records.search import Hunt
from rules.records.world import Party
from rules.search.due import due_hunts
from rules.state.active_group import Group
from rules.state.day_events import DayEvent
from rules.state.turn import Turn
from rules.supplies.levels import next_shortage, shortages
from rules.travel.road import finish_march, next_on_the_road, play_sights
from rules.world.reminders import next_stop, reminders_between


class EventSource(NamedTuple):
    """Both functions are given the group with the day that it is leaving."""

    # Returns the first later day, up to the one given, on which it has something to play. Changes nothing.
    next_day: Callable[[Turn, Group, int], int | None]
    # Plays the turn's day, which the group has reached. It is called whichever source chose that day.
    play: Callable[[Turn, Group], Iterable[DayEvent]]


def _next_save(turn: Turn, group: Group, end: int) -> int | None:
    hunts = (hunt for hunt in turn.campaign.all(Hunt) if hunt.in_progress and hunt.party in group.parties)
    return min((hunt.due for hunt in hunts if hunt.due <= end), default=None)


def _saves_due(turn: Turn, group: Group) -> Iterator[DayEvent]:
    if due := due_hunts(turn.campaign, group.parties):
        yield DayEvent("save", f"Save due: {', '.join(ref(Party, hunt.party) for hunt in due)}", halts=True)


def _next_on_the_road(turn: Turn, group: Group, end: int) -> int | None:
    return next_on_the_road(turn, group.parties, group.day, end)


def _play_the_road(turn: Turn, group: Group) -> Iterable[DayEvent]:
    return play_sights(turn, group.parties) + finish_march(turn, group.parties)


def _next_reminder(turn: Turn, group: Group, end: int) -> int | None:
    return next_stop(turn.campaign, group.day + 1, end)


def _stopping_reminders(turn: Turn, group: Group) -> Iterator[DayEvent]:
    if next_stop(turn.campaign, turn.today, turn.today) is not None:
        for reminder, _ in reminders_between(turn.campaign, turn.today, turn.today):
            if reminder.stop:
                yield DayEvent("reminder", f"Reminder: {escape_refs(reminder.text)}", halts=True)


# In the order in which they play one day.
SOURCES = [
    EventSource(_next_on_the_road, _play_the_road),
    EventSource(next_shortage, shortages),
    EventSource(_next_save, _saves_due),
    EventSource(_next_reminder, _stopping_reminders),
]


def next_eventful_day(turn: Turn, group: Group, end: int) -> int | None:
    """Return the first day after a group's, up to `end`, on which any source has something to play."""
    found = None
    for source in reversed(SOURCES):  # the last are the cheapest to ask, and narrow the search of the others
        if (day := source.next_day(turn, group, end)) is not None:
            found = end = day
    return found


def play_day(turn: Turn, group: Group) -> list[DayEvent]:
    """Play the turn's day for a group that has just reached it."""
    return [event for source in SOURCES for event in source.play(turn, group)]
