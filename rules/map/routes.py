"""The cheapest way from hex to hex."""

from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from math import dist, hypot
from typing import NamedTuple

from rules.base.refusal import Refusal
from rules.base.text import first_few
from rules.hexes.lands import Ground
from rules.map.atlas import Atlas
from rules.records.patches import Hex
from rules.records.rarity_and_terrain import RIVER_MILES, Terrain
from rules.records.world import Region

_ROAD_PULL = 1e-3  # hex widths: of two routes that are equally cheap and straight, prefer the road
_AVOIDED = 10**12  # a multiplier that lets a route cross water, but as little as possible
MULTIPLIERS = {Ground(terrain): terrain.multiplier for terrain in Terrain}


class Route(NamedTuple):
    hexes: tuple[int, ...]  # with both ends
    costs: tuple[int, ...]  # the miles paid on reaching each: 0 for the first
    stops: tuple[int, ...] = ()  # the places in `hexes` of the stops on the way

    @property
    def miles(self) -> int:
        return self.costs[-1]


def cost_of_entering(left: Hex, entered: Hex, width: int, water: int = 0) -> int | None:
    """Return the miles that entering a hex costs, or None if it cannot be entered.

    `water` is the multiplier for water: 1 with boats, and 0 where it cannot be crossed.
    """
    if left.road and entered.road:
        return width
    if entered.ground is Ground.WATER:
        return width * water or None
    return (width + RIVER_MILES if entered.river else width) * MULTIPLIERS[entered.ground]


def costs_along(atlas: Atlas, hexes: Sequence[int], boats: bool) -> tuple[int, ...] | None:
    """Return the miles paid on reaching each of some hexes, or None if one cannot be entered."""
    costs = [0]
    for left, entered in pairwise(map(atlas.get, hexes)):
        cost = cost_of_entering(left, entered, atlas.map.miles, boats) if left and entered else None
        if cost is None:
            return None
        costs.append(costs[-1] + cost)
    return tuple(costs)


class _Search:
    """Dijkstra's search. It yields each hex that can be reached, cheapest first."""

    def __init__(self, atlas: Atlas, start: int, water: int) -> None:
        self._atlas, self._start, self._water = atlas, start, water
        self.paid = {start: 0}  # the miles to each hex so far

    def __iter__(self) -> Iterator[int]:
        hexes, steps, width = self._atlas.hexes, self._atlas.layout.steps, self._atlas.map.miles
        paid, water = self.paid, self._water
        frontier = [(0, self._start)]
        while frontier:
            miles, key = heappop(frontier)
            if miles > paid[key]:
                continue
            yield key
            here = hexes[key]
            for step in steps(key):
                near = key + step
                known = paid.get(near)
                if (known is not None and known <= miles + width) or near not in hexes:
                    continue
                cost = cost_of_entering(here, hexes[near], width, water)
                if cost is not None and (known is None or miles + cost < known):
                    paid[near] = miles + cost
                    heappush(frontier, (miles + cost, near))

    def _ways_into(self, key: int) -> Iterator[int]:
        """Yield the neighbours from which a cheapest route enters a hex."""
        hexes, paid, width = self._atlas.hexes, self.paid, self._atlas.map.miles
        for near in self._atlas.layout.neighbours(key):
            spent = paid[key] - paid.get(near, paid[key])
            if spent > 0 and cost_of_entering(hexes[near], hexes[key], width, self._water) == spent:
                yield near

    def route_to(self, end: int) -> Route:
        """Return the cheapest route to a reached hex. Of several, it is the nearest to a straight line."""
        layout, paid = self._atlas.layout, self.paid
        (x1, y1), (x2, y2) = layout.straight_line(self._start, end)
        length = hypot(x2 - x1, y2 - y1) or 1
        strayed = {end: 0.0}  # the least distance from the line, summed over the rest of the way
        onward: dict[int, int] = {}
        frontier = [(-paid[end], end)]
        while frontier:
            key = heappop(frontier)[1]
            x, y = layout.centre(key)
            total = strayed[key] + abs((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / length
            total -= _ROAD_PULL * self._atlas.hexes[key].road
            for near in self._ways_into(key):
                if near not in strayed:
                    heappush(frontier, (-paid[near], near))
                if near not in strayed or total < strayed[near]:
                    strayed[near], onward[near] = total, key
        hexes = [self._start]
        while hexes[-1] != end:
            hexes.append(onward[hexes[-1]])
        return Route(tuple(hexes), tuple(paid[key] for key in hexes))

    def first_of(self, goals: Collection[int]) -> Route | None:
        """Return the route to the cheapest goal. Of several as cheap, it is the nearest as the crow flies."""
        found: list[int] = []
        for key in self:
            if found and self.paid[key] > self.paid[found[0]]:
                break
            if key in goals:
                found.append(key)
        if not found:
            return None
        centre = self._atlas.layout.centre
        return self.route_to(min(found, key=lambda key: dist(centre(key), centre(self._start))))


def _no_way(atlas: Atlas, start: int, goals: Collection[int], name: str) -> Refusal:
    lead = f"There is no way from {atlas.label(start)} to {name}"
    route = _Search(atlas, start, _AVOIDED).first_of(goals)
    if route is None:
        return Refusal(
            f"{lead}: the map has no hexes between them. Paint some, or give the days outright.", field="days"
        )
    steps = pairwise(route.hexes)
    wet = [to for left, to in steps if cost_of_entering(atlas.hexes[left], atlas.hexes[to], 1) is None]
    if wet[-1] == route.hexes[-1]:
        cause = f"{first_few(map(atlas.label, wet))} {'are' if wet[1:] else 'is'} water"
    else:
        cause = f"water blocks it, at its narrowest at {first_few(map(atlas.label, wet))}"
    return Refusal(
        f"{lead}: {cause}. Lay a road over it from shore to shore, give the party boats, or give the "
        "days outright.",
        field="days",
    )


def _leg(atlas: Atlas, start: int, goal: int | Region, boats: bool) -> Route:
    if isinstance(goal, Region):
        goals, name = set(atlas.hexes_of(goal.id)), goal.name
    else:
        goals, name = {goal}, atlas.label(goal)
    if not goals:
        raise Refusal(
            f"{name} has no hex on the map. Paint it there, or give the days outright.", field="days"
        )
    route = _Search(atlas, start, boats).first_of(goals)
    if route is None:
        raise _no_way(atlas, start, goals, name)
    return route


def find_route(
    atlas: Atlas, start: int, goal: int | Region, via: Sequence[int | Region] = (), boats: bool = False
) -> Route:
    """Return the cheapest route by way of the stops. A region is reached at its cheapest hex."""
    hexes, costs, stops = [start], [0], []
    for stop in (*via, goal):
        leg, so_far = _leg(atlas, hexes[-1], stop, boats), costs[-1]
        hexes += leg.hexes[1:]
        costs += [so_far + cost for cost in leg.costs[1:]]
        stops.append(len(hexes) - 1)
    return Route(tuple(hexes), tuple(costs), tuple(stops[:-1]))


def miles_to_regions(atlas: Atlas, start: int, boats: bool) -> dict[int, int]:
    """Return the miles to each region that can be reached, by its id, from one search."""
    search, miles = _Search(atlas, start, boats), dict[int, int]()
    for key in search:
        if region := atlas.hexes[key].region:
            miles.setdefault(region, search.paid[key])
    return miles
