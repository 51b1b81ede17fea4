"""What can happen to a group, or stop it, as its days pass: the road, supplies, Saves and reminders.

The schedule, clocks and rivals go by the world's day instead, and are played by `rules/schedule/passing.py`.
"""

from collections.abc import Iterator
from itertools import islice

from rules.base.record import escape_refs
from rules.calendar.occurrences import occurrences
from rules.derived.order import end_of
from rules.records.search import Hunt
from rules.records.world import Creature, Party
from rules.search.due import due_hunts, whose_saves
from rules.search.rivals import rival_hunts
from rules.state.active_group import Group
from rules.state.campaign import Campaign
from rules.state.day_events import DayEvent
from rules.state.turn import Turn
from rules.supplies.levels import levels_at, shortages, supplies_in_use, yield_of
from rules.travel.road import finish_march, next_on_the_road, play_sights
from rules.world.inheritance import successor
from rules.world.reminders import next_stop, reminders_between
from rules.world.scheduled import scheduled_items


def _next_reminder(turn: Turn, group: Group, end: int) -> int | None:
    return next_stop(turn.campaign, group.day + 1, end)


def _next_save(turn: Turn, group: Group, end: int) -> int | None:
    hunts = (hunt for hunt in turn.campaign.all(Hunt) if hunt.in_progress and hunt.party in group.parties)
    return min((hunt.due for hunt in hunts if hunt.due <= end), default=None)


def _with_rivals(turn: Turn, group: Group) -> Group:
    """Return a group with the rivals, who use their supplies as the world's day moves on."""
    rivals = (party.id for party in turn.campaign.active(Party) if party.rival)
    return group._replace(parties=(*group.parties, *rivals))


def _refill_days(campaign: Campaign, party: int, first: int, last: int) -> Iterator[tuple[int, int]]:
    """Yield each creature that a party may kill with no halt, with the first of these days that it may."""
    yield from ((hunt.creature, hunt.due) for hunt in rival_hunts(campaign) if hunt.party == party)
    for item, move in scheduled_items(campaign):
        if move.kind == "take" and successor(campaign.now, move.party) == party:
            days = islice(occurrences(campaign.almanac, item.day, item.repeat, first, last), 1)
            yield from ((move.creature, day) for day in (*days, *(each.day for each in item.pending)))


def _next_supply_day(turn: Turn, group: Group, end: int) -> int | None:
    """Return the first day on which a supply runs out, or one that is out may be refilled to run out anew."""
    campaign, days = turn.campaign, []
    if not supplies_in_use(campaign):
        return None
    for party in (group if group.day < campaign.day else _with_rivals(turn, group)).parties:
        for level in levels_at(campaign, party, end_of(group.day)):
            if level.is_short:
                kills = _refill_days(campaign, party, group.day + 1, end)
                days += [day for game, day in kills if yield_of(campaign.require(Creature, game), level.name)]
            elif level.runs_out is not None:
                days.append(level.runs_out)
    return min((day for day in days if group.day < day <= end), default=None)


def next_eventful_day(turn: Turn, group: Group, end: int) -> int | None:
    """Return the first day after a group's, up to `end`, that has something to play. It changes nothing."""
    found = None
    # The cheapest are asked first, and narrow the search of the others.
    for next_day in (_next_reminder, _next_save, _next_supply_day, next_on_the_road):
        if (day := next_day(turn, group, end)) is not None:
            found = end = day
    return found


def play_day(turn: Turn, group: Group) -> list[DayEvent]:
    """Play the turn's day for a group that has just reached it."""
    campaign, today = turn.campaign, turn.today
    events = [*play_sights(turn, group.parties), *finish_march(turn, group.parties)]
    events += shortages(turn, _with_rivals(turn, group) if today > turn.before.day else group)
    if due := due_hunts(campaign, group.parties):
        events.append(DayEvent("save", f"Save due: {whose_saves(campaign, due)}", halts=True))
    if next_stop(campaign, today, today) is not None:
        for reminder, _ in reminders_between(campaign, today, today):
            if reminder.stop:
                events.append(DayEvent("reminder", f"Reminder: {escape_refs(reminder.text)}", halts=True))
    return events
