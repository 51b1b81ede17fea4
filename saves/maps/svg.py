"""A picture of a map as SVG, to fit one sheet of paper. It shows all that it is given, and nothing else."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from html import escape
from math import cos, dist, radians, sin, sqrt
from textwrap import wrap

from rules.base.text import one_line, plural
from rules.hexes.lands import Ground, Scenery
from rules.hexes.layout import Point
from rules.hexes.picture import Picture
from rules.hexes.road_lines import LineKind, exit_sides, shows_line
from saves.maps import svg_art as art

_HEX = 100  # across, from side to side
_MARGIN = 70
_KEY_WIDTH, _KEY_HEIGHT = 235, 52
_MOST_ENLARGED = 500  # with more places than this, their names would hide the land
_PAGE = 259, 190  # millimetres that fit both A4 and US Letter


def _xy(point: Point) -> str:
    return f"{point[0]:.0f} {point[1]:.0f}"


def _between(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2


def _safe(words: str) -> str:
    return escape(one_line(words).replace("\ufffe", "").replace("\uffff", ""))


def _text(words: str, x: float, y: float, style: str, halo: bool = True) -> str:
    safe = _safe(words)
    place = f'x="{x:.0f}" y="{y:.0f}" {style}'
    under = f'<text class="halo" aria-hidden="true" {place}>{safe}</text>' if halo else ""
    return f"{under}<text {place}>{safe}</text>"


def _use(symbol: str, x: float, y: float) -> str:
    return f'<use xlink:href="#{symbol}" x="{x:.0f}" y="{y:.0f}"/>'


def _stroke(paths: Iterable[str], *styles: str) -> str:
    path = "".join(paths)
    return "".join(f'<path class="line" {style} d="{path}"/>' for style in styles if path)


class _Drawing:
    def __init__(self, picture: Picture) -> None:
        self.picture = picture = picture._replace(tiles=dict(picture.tiles))
        self.tiles = dict(sorted(picture.tiles.items()))
        self.drawn: set[str] = set()  # what the legend must explain
        self.taken: list[tuple[float, float, float, float]] = []  # each name's middle, half width and size
        xs, ys = zip(*[self.centre(key) for key in self.tiles] or [(0.0, 0.0)], strict=True)
        self.middle, self.top = (min(xs) + max(xs)) / 2, min(ys) - 0.7 * _HEX
        self.width, self.height = max(xs) - min(xs) + 2 * _HEX, max(ys) - min(ys) + 1.4 * _HEX
        # The title, the legend and most names keep their size on paper, however many hexes there are.
        self.zoom = max(self.width, self.height * 0.8, 900) / 1500
        self.legible = 11 * self.zoom
        first = -90 if picture.layout.pointed else -120  # side n runs from corner n to the next
        angles = [radians(first + 60 * corner) for corner in range(7)]
        self.corners = [(cos(angle) * _HEX / sqrt(3), sin(angle) * _HEX / sqrt(3)) for angle in angles]

    def centre(self, key: int) -> Point:
        x, y = self.picture.layout.centre(key)
        return x * _HEX, y * _HEX

    def definitions(self) -> Iterator[str]:
        outline = "L".join(f"{x:.1f} {y:.1f}" for x, y in self.corners[:6])
        for look, (fill, ink, path) in art.LOOKS.items():
            bare = f'<path class="hex" fill="{fill}" d="M{outline}z"/>'
            yield f'<g id="{look.name}-bare">{bare}</g>'
            yield f'<g id="{look.name}">{bare}<path class="ink" stroke="{ink}" d="{path}"/></g>'
        for name, shape in art.SYMBOLS.items():
            yield f'<g id="{name}">{shape}</g>'

    def land(self) -> Iterator[str]:
        for key, tile in self.tiles.items():
            yield _use(f"{tile.scenery.name}-bare" if tile.name else tile.scenery.name, *self.centre(key))

    def edges(self) -> Iterator[str]:
        shores, borders = [], []
        for key, tile in self.tiles.items():
            x, y = self.centre(key)
            for side, near in enumerate(self.picture.layout.neighbours(key)[:3]):
                other = self.tiles.get(near)
                if other is None or (other.region, other.ground) == (tile.region, tile.ground):
                    continue
                edge = "M" + "L".join(_xy((x + u, y + v)) for u, v in self.corners[side : side + 2])
                if (tile.ground is Ground.WATER) != (other.ground is Ground.WATER):
                    shores.append(edge)
                elif tile.region != other.region:
                    borders.append(edge)
                    self.drawn.add("border")
        yield _stroke(shores, art.SHORE)
        yield _stroke(borders, art.BORDER)

    def lines(self, kind: LineKind) -> Iterator[str]:
        for key, tile in self.tiles.items():
            if not shows_line(tile, kind):
                continue
            self.drawn.add(kind)
            centre, around = self.centre(key), self.picture.layout.neighbours(key)
            sides = exit_sides(self.picture, key, kind)
            if len(sides) == 1:  # at the edge of the known map, draw it running on into an unknown hex
                onward = ((sides[0] + turn) % 6 for turn in (3, 2, 4))
                sides += [side for side in onward if around[side] not in self.tiles][:1]
            ends = [_between(centre, self.centre(around[side])) for side in sides]
            if not ends:
                yield f"M{_xy(centre)}m-25 8q12 -16 25 -8t25 -8"
            elif len(ends) == 2 and not (tile.name and kind == "road"):
                yield f"M{_xy(ends[0])}Q{_xy(centre)} {_xy(ends[1])}"
            else:
                yield from (f"M{_xy(end)}L{_xy(centre)}" for end in ends)

    def trails(self) -> Iterator[str]:
        for trail in self.picture.trails:
            if len(trail.hexes) > 1:
                self.drawn.add("route")
                yield "M" + "L".join(_xy(self.centre(key)) for key in trail.hexes)

    def labels(self) -> Iterator[str]:
        """Yield each hex's label: at its top, or at its foot if a name is in the way.

        Call it after the names.
        """
        names = defaultdict(list)  # by the hexes that each may reach
        for name in self.taken:
            for along in range(int(name[0] - name[2]), int(name[0] + name[2]) + _HEX, _HEX // 2):
                for key in self.picture.layout.within(
                    self.picture.layout.at((along / _HEX, name[1] / _HEX)), 1
                ):
                    names[key].append(name)
        for key in self.tiles:
            (x, y), label = self.centre(key), self.picture.labels.of(key)
            size = 16 if len(label) < 6 else 13
            half = len(label) * size * 0.32
            for line in (y - 29, y + 41):
                if all(
                    abs(x - u) > half + other or not -size * 0.8 < v - line < high * 0.8 + 2
                    for u, v, other, high in names[key]
                ):
                    yield _text(label, x, line, f'class="label" font-size="{size}"', halo=False)
                    break

    def write(self, words: str, x: float, y: float, size: float, style: str) -> str:
        words = words if len(words) <= 32 else f"{words[:31]}…"
        self.taken.append((x, y, len(words) * size * 0.33, size))
        return _text(words, x, y, f'font-size="{size:.0f}" {style}')

    def symbol(self, name: str, x: float, y: float, words: str) -> str:
        """Return a symbol with its full text as a tooltip, since the printed text may be cut or wrapped."""
        self.drawn.add(name)
        size = max(self.legible / 20, 1)
        place = f'transform="translate({_xy((x, y))}) scale({size:.1f})"'
        return f"<g {place}><title>{_safe(words)}</title>{_use(name, 0, 0)}</g>"

    def footprints(self) -> Iterator[str]:
        for key, tile in self.tiles.items():
            if tile.visited:
                x, y = self.centre(key)
                self.drawn.add("visited")
                yield _use("visited", x - 33, y - 4)

    def places(self) -> Iterator[str]:
        named = {key: tile for key, tile in self.tiles.items() if tile.name}
        for key, tile in named.items():
            yield self.symbol("secret" if tile.secret else "place", *self.centre(key), tile.name)
        for key, tile in named.items():
            x, y = self.centre(key)
            style = 'font-style="italic"' if tile.secret else 'font-weight="bold"'
            crowded = any(near in named for near in self.picture.layout.neighbours(key))
            large = self.legible > 17 and len(named) <= _MOST_ENLARGED
            if large and self.is_free(x, y + 1.3 * self.legible, len(tile.name), self.legible):
                yield self.write(tile.name, x, y + 1.3 * self.legible, self.legible, style)
            elif crowded and len(tile.name) > 10:  # it keeps within its hex
                for row, words in enumerate(wrap(tile.name, 14, max_lines=3, placeholder="…")):
                    yield self.write(words, x, y + 21 + 13 * row, 12, style)
            else:
                yield self.write(
                    tile.name, x, y + 27, 17 if len(tile.name) < 16 and not crowded else 14, style
                )

    def markers(self) -> Iterator[str]:
        stacked: Counter[int] = Counter()
        for marker in self.picture.markers:
            x, y = self.centre(marker.hex)
            size = max(self.legible, 17)
            rise = 1.3 * size * stacked[marker.hex]
            stacked[marker.hex] += 1
            yield self.symbol(marker.kind, x + 16 + rise, y, marker.text)
            yield self.write(
                marker.text, x, y - 29 - size - rise, size, 'font-weight="bold" style="fill:#8f1d16"'
            )

    def is_free(self, x: float, y: float, letters: int, size: float) -> bool:
        half, high = letters * size * 0.36, max(size, 32)
        return all(abs(x - u) > half + other or abs(y - v) > high for u, v, other, _ in self.taken)

    def regions(self) -> Iterator[str]:
        """Yield each region's name, as near its middle as it can be without covering another name."""
        members = defaultdict(list)
        for key, tile in self.tiles.items():
            if tile.region:
                members[tile.region].append(key)
        for name, keys in members.items():
            middle = [sum(axis) / len(keys) for axis in zip(*map(self.centre, keys), strict=True)]
            keys.sort(key=lambda key: dist(self.centre(key), middle))
            size = max(min(sqrt(len(keys)) * 6, 30 + sqrt(len(keys))), 16, self.legible)
            spots = [(x, y + 2) for x, y in map(self.centre, keys[:12])]
            x, y = next((spot for spot in spots if self.is_free(*spot, len(name), size)), spots[0])
            yield self.write(name, x, y, size, 'font-style="italic" letter-spacing="2" style="fill:#3d2f47"')

    def legend(self) -> Iterator[tuple[str, str]]:
        """Yield each sample, drawn about the origin, with what it means."""
        looks = {tile.scenery for tile in self.tiles.values()}
        for look in Scenery:
            if look in looks:
                yield f'<g transform="scale(.42)">{_use(look.name, 0, 0)}</g>', f"{look}{look.cost}"
        lines = {"road": art.ROAD, "river": art.RIVER, "border": art.BORDER, "route": art.TRAIL}
        for name, style in lines.items():
            if name in self.drawn:
                yield _stroke(["M-20 0h40"], style), "region's border" if name == "border" else name
        for name in art.SYMBOLS:
            if name in self.drawn:
                yield _use(name, 0, 0), "secret place" if name == "secret" else name


def svg(picture: Picture) -> str:
    """Return a map as an SVG document, with its title and legend."""
    sheet = _Drawing(picture)
    body = [*sheet.land(), *sheet.edges(), _stroke(sheet.lines("river"), art.RIVER)]
    body += [_stroke(sheet.lines("road"), art.ROAD_EDGE, art.ROAD), _stroke(sheet.trails(), art.TRAIL)]
    names = [*sheet.footprints(), *sheet.places(), *sheet.markers(), *sheet.regions()]
    body += [*sheet.labels(), *names]

    zoom = sheet.zoom
    width = max(sheet.width / zoom, 900) + _MARGIN
    keys = list(sheet.legend())
    across = int((width - _MARGIN) // _KEY_WIDTH)
    legend_top = 120 + sheet.height / zoom + 30
    height = legend_top + -(-len(keys) // across) * _KEY_HEIGHT + 10
    left = (width - across * _KEY_WIDTH) / 2 + 45
    legend = []
    for place, (sample, meaning) in enumerate(keys):
        row, column = divmod(place, across)
        spot = _xy((left + column * _KEY_WIDTH, legend_top + row * _KEY_HEIGHT))
        words = _text(meaning, 32, 6, 'class="key"', halo=False)
        legend.append(f'<g transform="translate({spot})">{sample}{words}</g>')
    page = _PAGE if width >= height else _PAGE[::-1]
    scale = min(page[0] / width, page[1] / height)
    shift = _xy((-sheet.middle, -sheet.top))
    parts = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width * scale:.1f}mm" height="{height * scale:.1f}mm" '
        f'viewBox="0 0 {width:.0f} {height:.0f}">',
        f"<style>{art.STYLE}</style><defs>{''.join(sheet.definitions())}</defs>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        _text(picture.title[:48], width / 2, 66, 'font-size="42" letter-spacing="2"', halo=False),
        _text(
            f"One hex is {plural(picture.miles, 'mile')} across", width / 2, 100, 'font-size="18"', halo=False
        ),
        f'<g transform="translate({width / 2:.0f} 120) scale({1 / zoom:.5f}) translate({shift})">',
        *filter(None, body),
        "</g>",
        *legend,
        "</svg>\n",
    ]
    return "\n".join(parts)
