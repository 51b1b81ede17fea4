"""The cheapest way from hex to hex."""

from collections.abc import Callable, Collection, Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from rules.base.refusal import Refusal
from rules.base.text import first_few
from rules.hexes.lands import Ground
from rules.map.atlas import Atlas
from rules.records.patches import Hex
from rules.records.scales import Terrain
from rules.records.world import Region

RIVER_MILES = 5
MULTIPLIERS = {Ground(terrain): terrain.multiplier for terrain in Terrain}

Toll = Callable[[Hex, Hex, int], int | None]


class Route(NamedTuple):
    hexes: tuple[int, ...]  # with both ends
    costs: tuple[int, ...]  # the miles paid on reaching each: 0 for the first
    stops: tuple[int, ...] = ()  # the places in `hexes` of the stops on the way

    @property
    def miles(self) -> int:
        return self.costs[-1]


def cost_of_entering(left: Hex, entered: Hex, width: int) -> int | None:
    """In miles. None where it cannot be entered."""
    if left.road and entered.road:
        return width
    if entered.ground is Ground.WATER:
        return None
    return (width + RIVER_MILES if entered.river else width) * MULTIPLIERS[entered.ground]


class _Search:
    """Dijkstra's search. It yields each hex that can be reached, cheapest first."""

    def __init__(self, atlas: Atlas, start: int, toll: Toll = cost_of_entering) -> None:
        self._atlas, self._start, self._toll = atlas, start, toll
        self._paid = {start: 0}
        self._came_from: dict[int, int] = {}

    def __iter__(self) -> Iterator[int]:
        hexes, steps, width = self._atlas.hexes, self._atlas.layout.steps, self._atlas.map.miles
        paid, toll = self._paid, self._toll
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
                if here.road and known == miles + width and hexes[near].road:
                    self._came_from[near] = key  # of two ways as cheap, travellers keep to the road
                if (known is not None and known <= miles + width) or near not in hexes:
                    continue
                cost = toll(here, hexes[near], width)
                if cost is not None and (known is None or miles + cost < known):
                    paid[near] = miles + cost
                    self._came_from[near] = key
                    heappush(frontier, (miles + cost, near))

    def route_to(self, end: int) -> Route:
        hexes = [end]
        while hexes[-1] != self._start:
            hexes.append(self._came_from[hexes[-1]])
        hexes.reverse()
        return Route(tuple(hexes), tuple(self._paid[key] for key in hexes))

    def first_of(self, goals: Collection[int]) -> Route | None:
        return next((self.route_to(key) for key in self if key in goals), None)


def _wading(left: Hex, entered: Hex, width: int) -> int:
    """Crosses as little water as it can."""
    return cost_of_entering(left, entered, width) or 10**12


def _no_way(atlas: Atlas, start: int, goals: Collection[int], name: str) -> Refusal:
    lead = f"There is no way from {atlas.label(start)} to {name}"
    route = _Search(atlas, start, _wading).first_of(goals)
    if route is None:
        return Refusal(
            f"{lead}: the map has no hexes between them. Paint some, or give the days outright.", field="days"
        )
    steps = zip(route.hexes, route.hexes[1:], strict=False)
    wet = [to for left, to in steps if cost_of_entering(atlas.hexes[left], atlas.hexes[to], 1) is None]
    if wet[-1] == route.hexes[-1]:
        cause = f"{first_few(map(atlas.label, wet))} {'are' if wet[1:] else 'is'} water"
    else:
        cause = f"water blocks it, at its narrowest at {first_few(map(atlas.label, wet))}"
    return Refusal(
        f"{lead}: {cause}. Lay a road over it from shore to shore, or give the days outright.", field="days"
    )


def _leg(atlas: Atlas, start: int, goal: int | Region) -> Route:
    if isinstance(goal, Region):
        goals, name = set(atlas.hexes_of(goal.id)), goal.name
    else:
        goals, name = {goal}, atlas.label(goal)
    if not goals:
        raise Refusal(
            f"{name} has no hex on the map. Paint it there, or give the days outright.", field="days"
        )
    route = _Search(atlas, start).first_of(goals)
    if route is None:
        raise _no_way(atlas, start, goals, name)
    return route


def find_route(atlas: Atlas, start: int, goal: int | Region, via: Sequence[int | Region] = ()) -> Route:
    """By way of the stops, in their order. A region is reached at the hex that costs least."""
    hexes, costs, stops = [start], [0], []
    for stop in (*via, goal):
        leg, so_far = _leg(atlas, hexes[-1], stop), costs[-1]
        hexes += leg.hexes[1:]
        costs += [so_far + cost for cost in leg.costs[1:]]
        stops.append(len(hexes) - 1)
    return Route(tuple(hexes), tuple(costs), tuple(stops[:-1]))


def routes_to_regions(atlas: Atlas, start: int) -> dict[int, Route]:
    """To each region that can be reached, by its id, in one search."""
    search = _Search(atlas, start)
    routes: dict[int, Route] = {}
    for key in search:
        region = atlas.hexes[key].region
        if region and region not in routes:
            routes[region] = search.route_to(key)
    return routes
