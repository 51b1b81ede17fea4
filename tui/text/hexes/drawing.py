"""Drawing what goes over the terrain: rivers, roads, routes, places, parties and names."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise

from rules.base.text import one_line
from rules.hexes.layout import position
from rules.hexes.picture import Marker, Picture
from rules.hexes.road_lines import LineKind, exit_sides, shows_line
from tui.text.hexes.colours import is_pale, line_sign, sign
from tui.text.hexes.raster import Colour, cells_of
from tui.text.hexes.scales import Scale, Window
from tui.text.hexes.terrain import Shade, TerrainLayer
from tui.text.screen import Screen

Cell = tuple[int, int]
_JOINS = {(0, -1): 1, (1, 0): 2, (0, 1): 4, (-1, 0): 8}
_MAX_NAME_CELLS = 22
_CELLS_PER_NAME = 80


def _steps(start: Cell, end: Cell, pointed: bool) -> list[Cell]:
    """Return the cells from one hex's middle to the next, with one bend.

    Either order gives the same cells.
    """
    (x, y), (last_x, last_y) = sorted((start, end))
    bend_x, bend_y = (x + last_x) // 2, (y + last_y) // 2
    turns = [(x, bend_y), (last_x, bend_y)] if pointed else [(bend_x, y), (bend_x, last_y)]
    cells = [(x, y)]
    for to_x, to_y in (*turns, (last_x, last_y)):
        while (x, y) != (to_x, to_y):
            x += (to_x > x) - (to_x < x)
            y += (to_y > y) - (to_y < y)
            cells.append((x, y))
    return cells


def _initials(names: Iterable[str]) -> dict[str, str]:
    """Return a letter for each party: the first of its name after any article, or a later one that
    is free.
    """
    initials: dict[str, str] = {}
    for name in names:
        words = re.sub(r"(?i)^(the|an?) +(?=\S)", "", name).upper().split()
        letters = [*(word[0] for word in words), *"".join(words)]
        free = (letter for letter in letters if letter.isalpha() and letter not in initials.values())
        initials[name] = next(free, letters[0])
    return initials


class _Drawing:
    def __init__(self, land: TerrainLayer) -> None:
        self.land, self.raster, self.scale, self.screen = land, land.raster, land.scale, land.screen
        self.picture = land.picture
        self.taken: set[Cell] = set()  # no name may cover these
        self.line_cells: set[Cell] = set()  # names avoid these if they can

    def colour_at(self, x: int, y: int, colours: tuple[int, int], role: str) -> Colour:
        fill = self.raster.fill_at(x, y)
        return role if fill is None else colours[is_pale(fill)]

    def crossing(self, key: int, others: Iterable[int]) -> Cell:
        """Return the cell where a line crosses a hex, shifted toward its neighbours to straighten zigzags."""
        (x, y), tile = self.scale.middle(key), self.picture.tiles.get(key)
        if tile and tile.name:
            return x, y
        axis = 0 if self.picture.layout.pointed else 1
        leans = {self.scale.middle(other)[axis] - (x, y)[axis] for other in others}
        if self.picture.layout.pointed:
            if len(leans) == 1 and abs(min(leans)) == self.scale.across / 2:
                x += leans.pop() // 2
        elif leans and min(leans) > 0:
            y += int(self.scale.down) // 2
        return x, y

    def trace(self, name: str, keys: Iterable[int], joined_to: Callable[[int], Iterable[int]]) -> None:
        joins: dict[Cell, int] = defaultdict(int)
        crossing = cache(lambda key: self.crossing(key, joined_to(key)))
        for start, end in ((key, other) for key in keys for other in (key, *joined_to(key))):
            cells = _steps(crossing(start), crossing(end), self.picture.layout.pointed)
            joins.setdefault(cells[0], 0)  # a hex that joins nothing still gets a mark
            for (x, y), (next_x, next_y) in pairwise(cells):
                joins[x, y] |= _JOINS[next_x - x, next_y - y]
                joins[next_x, next_y] |= _JOINS[x - next_x, y - next_y]
        for (x, y), joined in joins.items():
            if self.raster.fill_at(x, y) is not None:
                pen = self.colour_at(x, y, self.land.scheme.lines[name], "")
                self.raster.put(x, y, line_sign(name, joined, self.screen), pen)
                (self.taken if name == "route" else self.line_cells).add((x, y))

    def draw_line(self, course: LineKind) -> None:
        @cache
        def joined_to(key: int) -> list[int]:
            around = self.picture.layout.neighbours(key)
            return [around[side] for side in exit_sides(self.picture, key, course)]

        self.trace(
            course, (key for key, tile in self.land.tiles.items() if shows_line(tile, course)), joined_to
        )

    def draw_trail(self, hexes: Sequence[int]) -> None:
        joined: dict[int, list[int]] = defaultdict(list)
        for one, other in pairwise(hexes):
            joined[one].append(other)
            joined[other].append(one)
        for end in (hexes[0], hexes[-1]):  # the party and the goal stand in the middle
            joined[end].append(end)
        self.trace("route", joined.keys() & self.land.tiles.keys(), joined.__getitem__)

    def dot(self, key: int, name: str, colours: tuple[int, int]) -> None:
        x, y = self.scale.middle(key)
        self.raster.put(x, y, sign(name, self.screen), self.colour_at(x, y, colours, "title"))
        self.taken.add((x, y))

    def lines(self) -> None:
        if self.screen.colours and self.scale.stencil:
            self.draw_line("river")
            self.draw_line("road")
            for trail in self.picture.trails:
                self.draw_trail(trail.hexes)
            return
        for key in (key for trail in self.picture.trails for key in trail.hexes):
            self.mark_route(key, "route")

    def mark_route(self, key: int, name: str) -> None:
        """Mark a hex of a route, where hexes are too small to draw a line through."""
        if self.scale.stencil or not self.screen.colours:
            self.dot(key, name, self.land.scheme.lines["route"])
        else:
            cells = [sign(name, self.screen), " "][: max(int(self.scale.across), 1)]
            self.badge(*self.scale.middle(key), cells, "way")

    def places(self) -> None:
        for key, tile in self.land.tiles.items():
            if tile.name and self.scale.down >= 1:
                self.dot(key, "secret" if tile.secret else "place", self.land.scheme.writing)
            elif tile.visited and self.scale.down >= 1:
                self.dot(key, "visited", self.land.scheme.writing)
        for trail in self.picture.trails:
            if len(trail.hexes) > 1:
                self.mark_route(trail.hexes[-1], "goal")

    def badge(self, x: int, y: int, cells: list[str], kind: str, number: int = 0) -> None:
        if self.screen.colours:
            (pen, fill), fills = self.land.scheme.marks[kind], self.land.scheme.parties
            self.raster.put(
                x, y, cells, pen, fills[(number - 1) % len(fills)] if kind == "party" and number else fill
            )
            self.land.badges.update((x + along, y) for along in range(len(cells)))
        else:
            self.raster.put(x, y, cells, "title")
        self.taken.update((x + along, y) for along in range(len(cells)))

    def markers(self) -> None:
        """Draw parties, raids and lairs. A party hides the others, and several parties show as a number."""
        by_hex: dict[int, list[Marker]] = defaultdict(list)
        for marker in self.picture.markers:
            by_hex[marker.hex].append(marker)
        initials = _initials(
            marker.text for marker in self.picture.markers if marker.kind in ("party", "rival")
        )
        for key, markers in by_hex.items():
            parties = [marker for marker in markers if marker.kind in ("party", "rival")]
            first = (parties or markers)[0]
            cells = [sign(first.kind, self.screen)]
            if parties and self.scale.across >= 2:
                initial = str(min(len(parties), 9)) if len(parties) > 1 else initials[first.text]
                if len(cells_of(initial)) == 1:
                    cells.append(initial)
            x, y = self.scale.middle(key)
            self.badge(x - len(cells) + 1 if self.scale.stencil else x, y, cells, first.kind, first.number)

    def best_spot(self, width: int, spots: Iterable[Cell], region: str) -> Cell | None:
        """Return where to start a name so that it covers few lines and stays within its region."""
        left, _, across, _ = self.raster.window
        first, _, last, _ = self.scale.extent(self.picture.bounds)
        best: tuple[int, Cell] | None = None
        for middle, y in spots:
            x = max(min(middle - width // 2, last - width - 1), first)
            x = max(min(x, left + across - width), left)
            cells = {(x + along, y) for along in range(-1, width + 1)}
            if width > across or not self.raster.contains(middle, y) or cells & self.taken:
                continue
            cost = 2 * len(cells & self.line_cells)
            if region:
                under = (self.land.tiles.get(self.scale.key_at(x + along, y)) for along in range(0, width, 2))
                cost += sum(tile is None or tile.region != region for tile in under)
            if best is None or cost < best[0]:
                best = cost, (x, y)
            if not cost:
                break
        return best[1] if best else None

    def write(self, text: str, spots: Iterable[Cell], marker: Marker | None = None, region: str = "") -> None:
        cells = cells_of(one_line(text))
        if len(cells) > _MAX_NAME_CELLS:
            cells = [*cells_of(one_line(text)[: _MAX_NAME_CELLS // 2]), "…"]
        if not self.screen.colours or self.scale.down > 2:  # clear of the outlines
            cells = [" ", *cells, " "]
        spot = self.best_spot(len(cells), spots, region)
        if spot is None:
            return
        x, y = spot
        if marker:
            self.badge(x, y, cells, marker.kind, marker.number)
            return
        # One fill under the whole name keeps it legible where it crosses from dark land to pale.
        fills = [self.raster.fill_at(x + along, y) for along in range(len(cells))]
        fill = max(filter(None, fills), key=fills.count, default=None)
        self.raster.put(
            x, y, cells, "title" if fill is None else self.land.scheme.writing[is_pale(fill)], fill
        )
        self.taken.update((x + along, y) for along in range(len(cells)))

    def beside(self, key: int) -> list[Cell]:
        x, y = self.scale.middle(key)
        return [(x, y + 1), (x, y - 1)]

    def names(self) -> None:
        """Write the names of parties, places and regions, as far as the zoom leaves room."""
        places = sum(bool(tile.name) for tile in self.land.tiles.values())
        _, _, width, height = self.raster.window
        close, wide = self.scale.down > 2, width > 80
        sparse = places * _CELLS_PER_NAME <= width * height and (wide or self.screen.colours)
        if close:  # each hex's label is above its middle
            for x, y in map(self.scale.middle, self.land.tiles):
                self.line_cells.update((x + along, y - 1) for along in range(-2, 3))
        if close or (self.scale.stencil and wide):
            for marker in self.picture.markers:
                self.write(marker.text, reversed(self.beside(marker.hex)), marker)
        if close or (self.scale.stencil and sparse and self.land.shades is None):
            for key, tile in self.land.tiles.items():
                if tile.name:
                    self.write(tile.name, self.beside(key))
        regions: dict[str, list[Cell]] = defaultdict(list)
        for key, tile in self.land.tiles.items():
            x, y = self.scale.middle(key)
            if tile.region and self.raster.contains(x, y):
                regions[tile.region].append((x, y))
        for name, cells in sorted(regions.items(), key=lambda pair: -len(pair[1])):
            shade = (self.land.shades or {}).get(name)
            text = f"{name.upper()} {shade.remark}".strip() if shade else name.upper()
            least = (2.5 if self.scale.stencil else 4) * min(len(text), _MAX_NAME_CELLS)
            if len(cells) * max(self.scale.across * self.scale.down, 1) < least:
                continue  # the name would cover too much of the region
            x, y = (sum(axis) // len(cells) for axis in zip(*cells, strict=True))
            cells.sort(key=lambda cell: abs(cell[0] - x) + 3 * abs(cell[1] - y))
            spots = [(x, y), *((across, down + lower) for across, down in cells[:8] for lower in (1, 0))]
            self.write(text, spots, region=name)

    def labels(self) -> None:
        """Write each hex's label, unless a name is in the way."""
        room = 7 if self.picture.layout.pointed else 5
        for key, tile in self.land.tiles.items():
            label = self.picture.labels.of(key)
            if len(label) > room:
                label = ".".join(map(str, position(key)))
            x, y = self.scale.middle(key)
            x, y = x - len(label) // 2, y - 1
            if len(label) <= room and self.taken.isdisjoint((x + along, y) for along in range(len(label))):
                self.raster.put(x, y, label, self.land.look_of(tile).pen if self.screen.colours else "muted")


def draw(
    picture: Picture,
    scale: Scale,
    window: Window,
    screen: Screen,
    shades: Mapping[str, Shade] | None = None,
    named: bool = True,
) -> TerrainLayer:
    """Draw a window of the map. `shades` replaces the terrain of regions, by name."""
    drawing = _Drawing(TerrainLayer(picture, scale, window, screen, shades))
    drawing.lines()
    drawing.places()
    drawing.markers()
    if named:
        drawing.names()
    if scale.down > 2:
        drawing.labels()
    return drawing.land
