"""Moving the world's day on, and playing what the schedule, the clocks and the rivals do on the way."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from itertools import islice

from rules.base import limits
from rules.base.record import day_ref, tag
from rules.base.refusal import Refusal
from rules.base.text import plural
from rules.calendar.almanac import Almanac
from rules.calendar.occurrences import occurrences
from rules.calendar.repeats import Repeat
from rules.derived.populations import month_ends
from rules.records.schedule import Move
from rules.records.story import Topic
from rules.records.world import Creature, Reminder, Stock, WorldDay
from rules.schedule.clocks import clock_text, is_running, record_tick
from rules.schedule.due_items import add_pending, obstacle, perform, remove_occurrence
from rules.search.rivals import RivalHunts, rival_hunts
from rules.state.campaign import Campaign
from rules.state.day_events import DayEvent
from rules.state.turn import Turn
from rules.travel.road import finish_march, rival_journeys
from rules.world.populations import population_of
from rules.world.scheduled import Due, chance_note, draw_occurrence, move_text, scheduled_items, waiting_items

Progress = Callable[[int, int], object]  # told the days passed, and the days asked for

_CHUNK = 128  # days whose repeats are worked out together
_LONG = 20_000  # days times items
_MOST_REPORTED = 8  # automatic moves in one report


@lru_cache(maxsize=2 * limits.SCHEDULED)
def _days_in_chunk(almanac: Almanac, first: int, repeat: Repeat, chunk: int) -> tuple[int, ...]:
    """Return the days of a repeat in one chunk. It is cached since a forage passes a day at a time."""
    return tuple(occurrences(almanac, first, repeat, chunk * _CHUNK, (chunk + 1) * _CHUNK - 1))


def waiting_halts(campaign: Campaign) -> list[DayEvent]:
    """Return a halt for each scheduled item that keeps the world's day from going on."""
    return [
        DayEvent(
            "scheduled", f"Due: {due.text}. Confirm, postpone or skip it (item {due.item.id})", halts=True
        )
        for due in waiting_items(campaign)
    ]


def _halting_days(campaign: Campaign, last: int) -> Iterator[int]:
    """Yield the first day up to `last` on which each item, clock and rival's journey will halt the world."""
    yield from (journey.due for journey in rival_journeys(campaign) if journey.due <= last)
    for item, move in scheduled_items(campaign, ticks=True):
        topic = campaign.get(Topic, move.topic)
        if not (is_running(topic) if topic else item.stop):
            continue
        yield from (each.day for each in item.pending if each.day <= last)
        days = occurrences(campaign.almanac, item.day, item.repeat, campaign.day + 1, last)
        falls = (day for day in days if draw_occurrence(campaign.seed, item, move, day))
        before_it = topic.segments - topic.filled - 1 if topic else 0
        for day in islice(falls, before_it, before_it + 1):
            last = day
            yield day


def has_dated_halt(campaign: Campaign, last: int) -> bool:
    """Tell whether an item, a clock or a rival's journey will halt an advance by a day."""
    return bool(waiting_items(campaign)) or next(_halting_days(campaign, last), None) is not None


def next_halting_save(campaign: Campaign) -> int | None:
    """Return the day of the first Save of a rival that would halt an advance by finding its quarry."""
    hunts = rival_hunts(campaign)
    days = (hunt.due for hunt in hunts if campaign.require(Creature, hunt.creature).rarity.worldwide)
    return min(days, default=None)


def longest_advance(campaign: Campaign) -> int:
    """Return how many days the world can pass in one action, for the number of facts that would generate."""
    rate = 0.0
    for item, move in scheduled_items(campaign):
        if not item.stop and item.repeat.kind != "once":
            days = occurrences(
                campaign.almanac, item.day, item.repeat, item.day, item.day + limits.ADVANCE_DAYS
            )
            if len(sample := list(islice(days, 4))) > 1:
                rate += move.chance[0] / move.chance[1] * (len(sample) - 1) / (sample[-1] - sample[0])
    return min(int(limits.GENERATED / rate), limits.ADVANCE_DAYS) if rate else limits.ADVANCE_DAYS


def is_long_advance(campaign: Campaign, days: int) -> bool:
    """Tell whether the world's moves may make an advance slow enough to need a progress bar."""
    return days * (len(scheduled_items(campaign, ticks=True)) + len(rival_hunts(campaign))) >= _LONG


def refuse_too_much(campaign: Campaign, end: int) -> None:
    """Refuse to move the world to a day if automatic items would make too many facts before any halt."""
    days = end - campaign.day
    if days * len(scheduled_items(campaign)) <= limits.GENERATED:
        return
    most = longest_advance(campaign)
    if days > most and next(_halting_days(campaign, campaign.day + most), None) is None:
        raise Refusal(
            f"In {days:,} days the automatic items would happen over {limits.GENERATED:,} times, the "
            f"limit for one advance. Advance by at most {most:,} days."
        )


class WorldMoves:
    """One move of the world's day. On each day, game regrows, then items fall by number, then rivals act."""

    def __init__(self, turn: Turn, progress: Progress | None = None) -> None:
        self._turn, self._progress, self._start = turn, progress, turn.campaign.day
        self._rivals = RivalHunts(turn)
        self._automatic = 0
        self._last_ticks: dict[int, int] = {}  # the day, by topic. A clock is reported once
        self.events: list[DayEvent] = []
        self.regrown: set[Hashable] = set()  # the keys of stocks

    def pass_until(self, end: int) -> None:
        """Move the world to a day, or to an earlier one with a halt."""
        campaign = self._turn.campaign
        if end - campaign.day > _CHUNK:
            # Checkpoints that are made in the saved index outlast this action, and save the next a replay.
            for creature in {move.creature for _, move in scheduled_items(campaign) if move.creature}:
                population_of(self._turn.before, creature)
        self.events += waiting_halts(campaign) or self._rivals.roll_until(campaign.day)
        halted = any(event.halts for event in self.events)
        while campaign.day < end and not halted:
            chunk = (campaign.day + 1) // _CHUNK
            last = min((chunk + 1) * _CHUNK - 1, end)
            halted = self._pass_chunk(self._agenda(chunk), last)
            if self._progress:
                self._progress(campaign.day - self._start, end - self._start)
        self._rivals.store()
        for number, day in self._last_ticks.items():
            self._report(f"Clock of {clock_text(campaign.require(Topic, number))}", day)
        if self._automatic > _MOST_REPORTED:
            self.events.append(
                DayEvent("automatic", plural(self._automatic - _MOST_REPORTED, "more automatic item"))
            )

    def _agenda(self, chunk: int) -> dict[int, list[tuple[int, Move]]]:
        """Return by day the items whose repeats fall in a chunk."""
        campaign, agenda = self._turn.campaign, defaultdict(list)
        for item, move in scheduled_items(campaign, ticks=True):
            for day in _days_in_chunk(campaign.almanac, item.day, item.repeat, chunk):
                agenda[day].append((item.id, move))
        return agenda

    def _pass_chunk(self, agenda: dict[int, list[tuple[int, Move]]], last: int) -> bool:
        """Play the days up to `last` on which anything happens. Tell whether one of them halted."""
        campaign = self._turn.campaign
        journeys = rival_journeys(campaign)
        with_pending = {item.id for item, _ in scheduled_items(campaign) if item.pending}
        while campaign.day < last:
            pending = (
                each.day for number in with_pending for each in campaign.require(Reminder, number).pending
            )
            days = [*pending, *(journey.due for journey in journeys), last]
            if (save := self._rivals.next_day) is not None:
                days.append(save)
            day = min(day for day in days if day > campaign.day)
            day = next((each for each in range(campaign.day + 1, day) if each in agenda), day)
            told = len(self.events)
            self._reach(day)
            for number in sorted(with_pending):
                self._play_pending(campaign.require(Reminder, number))
            for number, move in agenda.get(day, ()):
                self._play_repeat(campaign.require(Reminder, number), move)
                if campaign.require(Reminder, number).pending:
                    with_pending.add(number)
            if arriving := [journey.party for journey in journeys if journey.due == day]:
                self.events += finish_march(self._turn, arriving)
            if any(each.day <= day for n in with_pending for each in campaign.require(Reminder, n).pending):
                self.events += waiting_halts(campaign)  # rivals roll once the GM has settled these
            else:
                self.events += self._rivals.roll_until(day)
            if any(event.halts for event in self.events[told:]):
                return True
        return False

    def _reach(self, day: int) -> None:
        turn, before = self._turn, self._turn.campaign.day
        turn.move_to(day)
        turn.put(WorldDay(day), day=self._start + 1)  # dated alike, so that they are saved as one change
        self.regrown |= regrow(turn, before)

    def _play_pending(self, item: Reminder) -> None:
        for occurrence in item.pending:
            if item.move and occurrence.day <= self._turn.today and not item.stop:
                due = Due(item, item.move, occurrence)
                remove_occurrence(self._turn, due)
                self._play_automatic(due)

    def _play_repeat(self, item: Reminder, move: Move) -> None:
        turn = self._turn
        occurrence = draw_occurrence(turn.campaign.seed, item, move, turn.today)
        if occurrence is None:
            if item.repeat.kind == "once" and turn.today not in item.skipped:
                self._report(f"Did not happen: {move_text(move)}{chance_note(move)}")
        elif move.kind == "tick":
            self._tick(move.topic)
        elif item.stop:
            add_pending(turn, item.id, occurrence)
        else:
            self._play_automatic(Due(item, move, occurrence))

    def _play_automatic(self, due: Due) -> None:
        why = obstacle(self._turn, due)
        self._report(f"Did not happen, as {why}: {due.text}" if why else perform(self._turn, due))

    def _tick(self, number: int) -> None:
        turn = self._turn
        if is_running(turn.campaign.require(Topic, number)):
            record_tick(turn, number, turn.today)
            topic = turn.campaign.require(Topic, number)
            if topic.is_full:
                self.events.append(DayEvent("clock", f"Clock of {clock_text(topic)}", halts=True))
                self._last_ticks.pop(number, None)
            else:
                self._last_ticks[number] = turn.today

    def _report(self, text: str, day: int | None = None) -> None:
        self._automatic += 1
        if self._automatic <= _MOST_REPORTED:
            self.events.append(DayEvent("automatic", f"{text} ({day_ref(day or self._turn.today)})"))


def regrow(turn: Turn, start: int) -> set[Hashable]:
    """Derive the counts again after the world's day has moved on from `start`, and return those that grew."""
    world = turn.world_on(turn.campaign.day)
    if not month_ends(world.rulings, start, world.day):
        return set()
    short = [stock for stock in world.all_stocks() if stock.count < stock.capacity]
    turn.refresh(tag(Creature, stock.creature) for stock in short)
    return {stock.key for stock in short if stock != world.get(Stock, stock.key)}
