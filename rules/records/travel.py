"""Journeys, and what the GM shows a party of the map or hides from it."""

from bisect import bisect_right
from collections.abc import Hashable
from typing import NamedTuple, Self

from msgspec.structs import replace

from rules.base.record import PartyRecord, Record


class Place(NamedTuple):
    region: int = 0  # 0 where it is unknown
    hex: int = 0


def resume_step(place: int) -> str:
    """Name the step of a journey at which it went on from one of its pauses, counted from 0."""
    return f"resume {place}"


class Journey(PartyRecord, tag="journey", frozen=True, kw_only=True):
    """It holds its own route, so that repainting the map does not change it."""

    noun = "journey"

    started: int
    days: int
    hexes: tuple[int, ...]  # with both ends. With no route there are only those, and either may be 0
    regions: tuple[int, ...]  # of each hex, or 0
    costs: tuple[int, ...] = ()  # the miles paid on reaching each hex; empty with no route
    pace: int = 0  # miles a day; 0 where the GM gave the days outright
    edition: int = 0  # of the map
    seed: int = 0  # decides each day's encounter, so that long and short advances agree
    goal: int = 0  # the region, if the GM gave one in place of a hex
    stops: tuple[int, ...] = ()  # the places in `hexes` of the stops that the GM gave
    explore: bool = False  # it halts at each hex with a name or notes that is new to the party
    stepped: bool = False  # it is a run of single steps
    head: int = 0  # the miles that were left of the day on which it set out
    pauses: tuple[tuple[int, int], ...] = ()  # the day and step of each halt in the middle of a day's march
    paused: bool = False  # it has not gone on from the last of them
    ended: int | None = None

    @property
    def due(self) -> int:
        return self.started + self.days

    @property
    def stopped(self) -> bool:
        return self.ended is not None and (self.paused or self.ended < self.due)

    @property
    def arrived_at_day_start(self) -> bool:
        """Tell whether it reached its goal as time passed, with nothing played earlier on that day."""
        halted_that_day = any(day == self.due for day, _ in self.pauses)
        return self.ended == self.due > self.started and not (self.stepped or halted_that_day)

    @property
    def miles(self) -> int | None:
        return self.costs[-1] if self.costs else None

    @property
    def live(self) -> bool:
        return self.ended is None and not self.retired

    @property
    def span(self) -> tuple[int, int]:
        return self.started, self.due if self.ended is None else self.ended

    @property
    def last_day(self) -> int:
        """Return the day from which the party is free. It may be halted within its last day's march."""
        return self.due + 1 if self.paused and self.live else self.span[1]

    @property
    def steps(self) -> tuple[str, ...]:
        resumed = [resume_step(place) for place in range(len(self.pauses) - self.paused)]
        return (*resumed, *(() if self.ended is None else ("end",)))

    def paid_by(self, day: int) -> int:
        """Return the miles that a routed journey's days have paid for by the end of one."""
        walked = min(day, self.span[1]) - self.started
        return self.head + walked * self.pace if self.pace else walked * self.costs[-1] // self.days

    def reach_on(self, day: int) -> int:
        """Return the place in `hexes` of the last that is paid for by the end of a day."""
        if min(day, self.span[1]) >= self.due:
            return len(self.hexes) - 1
        return max(bisect_right(self.costs, self.paid_by(day)) - 1, 0) if self.costs else 0

    def step_on(self, day: int) -> int:
        """Return the place in `hexes` of the one that the party is in at the end of a day, or halted in."""
        return min(self.reach_on(day), self.pauses[-1][1]) if self.paused else self.reach_on(day)

    def time_of(self, step: int) -> float:
        """Return when a hex is entered, in days. It is on the day that this rounds up to."""
        if not self.costs:
            return self.due if step else self.started
        if not self.pace:
            return self.started + self.costs[step] * self.days / self.costs[-1]
        return self.started + (self.costs[step] - self.head) / self.pace

    def miles_left(self, day: int) -> int:
        """Return the miles of a day's march that the party has not spent."""
        return max(self.paid_by(day) - self.costs[self.step_on(day)], 0) if self.costs else 0

    def with_route(self, hexes: tuple[int, ...], regions: tuple[int, ...], costs: tuple[int, ...]) -> Self:
        """Return a run of steps with another route, walked to its end."""
        days = max(-((self.head - costs[-1]) // self.pace), 0)
        return replace(self, hexes=hexes, regions=regions, costs=costs, days=days, ended=self.started + days)

    @property
    def last_region(self) -> int:
        """Return the region in which it ended, or will end."""
        return self.regions[self.step_on(self.due)]

    def on(self, day: int) -> Self | None:
        if day < self.started:
            return None
        return self if self.span[1] <= day else replace(self, ended=None)

    def claims(self) -> dict[str, object]:
        return {"what": (self.party, self.started, self.days, self.hexes, self.regions)}


class HexStep(Record, tag="step", frozen=True):
    """One more hex of a run of steps.

    The index adds it to the journey, so a step never stores the whole run.
    """

    journey: int
    hex: int
    region: int
    cost: int  # the miles paid since the journey began

    @property
    def key(self) -> Hashable:
        return self.journey, self.cost

    @property
    def live(self) -> bool:
        return False

    def added_to(self, run: Journey) -> Journey:
        return run.with_route((*run.hexes, self.hex), (*run.regions, self.region), (*run.costs, self.cost))

    def taken_from(self, run: Journey) -> Journey:
        return run.with_route(run.hexes[:-1], run.regions[:-1], run.costs[:-1])


class Reveal(PartyRecord, tag="reveal", frozen=True, kw_only=True):
    """Hexes put on a party's map or taken off it, a place that it found, or a map shared with it."""

    noun = "reveal"

    day: int
    edition: int
    hexes: tuple[int, ...]
    hidden: bool = False
    found: bool = False  # it learns their secret names too
    source: int = 0  # the party whose map and places it is given, in place of `hexes`

    @property
    def party_ids(self) -> tuple[int, ...]:
        return (self.party, self.source) if self.source else (self.party,)

    def claims(self) -> dict[str, object]:
        return {"what": (self.party, self.day, self.hexes)}
