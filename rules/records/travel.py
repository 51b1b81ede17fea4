"""Journeys, and what the GM shows a party of the map or hides from it."""

from bisect import bisect_right
from typing import NamedTuple, Self

from msgspec.structs import replace

from rules.base.record import Dated


class Place(NamedTuple):
    region: int = 0  # 0 where it is unknown
    hex: int = 0


class Journey(Dated, tag="journey", frozen=True, kw_only=True):
    """It holds its own route, so that repainting the map does not change it."""

    noun = "journey"

    party: int
    started: int
    days: int
    hexes: tuple[int, ...]  # with both ends. With no route there are only those, and either may be 0
    regions: tuple[int, ...]  # of each hex, or 0
    costs: tuple[int, ...] = ()  # the miles paid on reaching each hex; empty with no route
    pace: int = 0  # miles a day; 0 where the GM gave the days outright
    edition: int = 0  # of the map
    seed: int = 0  # decides its encounters day by day, so that the size of an advance cannot
    goal: int = 0  # the region, if the GM gave one in place of a hex
    stops: tuple[int, ...] = ()  # the places in `hexes` of the stops that the GM gave
    ended: int | None = None

    @property
    def due(self) -> int:
        return self.started + self.days

    @property
    def stopped(self) -> bool:
        return self.ended is not None and self.ended < self.due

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
    def party_ids(self) -> tuple[int, ...]:
        return (self.party,)

    @property
    def steps(self) -> tuple[str, ...]:
        return () if self.ended is None else ("end",)

    @property
    def actors(self) -> tuple[int, ...]:
        return self.party_ids

    def step_on(self, day: int) -> int:
        """The place in `hexes` of the last that is paid for by the end of a day."""
        walked = min(day, self.span[1]) - self.started
        if walked >= self.days:
            return len(self.hexes) - 1
        if not self.costs:
            return 0
        paid = walked * self.pace if self.pace else walked * self.costs[-1] // self.days
        return max(bisect_right(self.costs, paid) - 1, 0)

    @property
    def last_region(self) -> int:
        """Where it ended, or will."""
        return self.regions[self.step_on(self.due)]

    def on(self, day: int) -> Self | None:
        if day < self.started:
            return None
        return self if self.span[1] <= day else replace(self, ended=None)

    def claims(self) -> dict[str, object]:
        return {"what": (self.party, self.started, self.days, self.hexes, self.regions)}


class Reveal(Dated, tag="reveal", frozen=True, kw_only=True):
    """Hexes that the GM put on a party's map, or took off it."""

    noun = "reveal"

    party: int
    day: int
    edition: int
    hexes: tuple[int, ...]
    hidden: bool = False

    @property
    def span(self) -> tuple[int, int]:
        return self.day, self.day

    @property
    def party_ids(self) -> tuple[int, ...]:
        return (self.party,)

    @property
    def actors(self) -> tuple[int, ...]:
        return self.party_ids

    def claims(self) -> dict[str, object]:
        return {"what": (self.party, self.day, self.hexes)}
