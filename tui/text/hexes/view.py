"""A map on the screen with a cursor. It pans and zooms, and redraws the terrain only when it must."""

from collections.abc import Mapping
from functools import partial

from rules.hexes.layout import hex_key, position
from rules.hexes.picture import Picture
from tui.text.hexes.colours import scheme_for
from tui.text.hexes.drawing import draw
from tui.text.hexes.legend import SIGNS
from tui.text.hexes.scales import CLOSE, OVERVIEW, USUAL, WHOLE, Scale, Window
from tui.text.hexes.terrain import Shade, TerrainLayer, line_name
from tui.text.lines import Span
from tui.text.screen import Screen

_MOVES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1), "k": (0, -1), "j": (0, 1)}
_PANS = {f"shift+{key}": _MOVES[key] for key in ("left", "right", "up", "down")}
# The keypad's eight keys, and four more for keyboards that lack it.
DIRECTION_KEYS = {"up": "n", "k": "n", "down": "s", "j": "s", "left": "w", "right": "e"}
DIRECTION_KEYS |= {"home": "nw", "[": "nw", "pageup": "ne", "]": "ne"}
DIRECTION_KEYS |= {"end": "sw", ";": "sw", "pagedown": "se", "'": "se"}
_LARGE_WINDOW = 100  # columns
_ZOOMS = {"+": -1, "=": -1, "-": 1}


def _start(old: int | None, at: int, low: int, high: int, room: int, margin: int) -> int:
    """Return where the window starts along one axis. It moves in jumps, as each pan resends the map."""
    if high - low <= room:
        return low - (room - high + low) // 2
    if old is None or not old + margin <= at < old + room - margin:
        old = at - room // 2
    return max(min(old, high - room), low)


class MapView:
    def __init__(self, picture: Picture, cursor: int = 0) -> None:
        self.picture = picture
        bounds = picture.bounds
        self.cursor = cursor or hex_key((bounds.left + bounds.right) // 2, (bounds.top + bounds.bottom) // 2)
        self.zoom = USUAL
        self.zoomed = False  # by hand
        self.shades: Mapping[str, Shade] | None = None
        self.named = True
        self._size = 52, 17
        self._window: Window | None = None
        self._drawn: tuple[object, ...] = ()
        self.drawing = TerrainLayer(picture, self._scale(USUAL), Window(0, 0, 0, 0), Screen(), None)
        self._rows: list[list[Span]] = []

    def show(self, picture: Picture) -> None:
        """Replace the picture, and keep the cursor inside it."""
        self.picture, self._drawn = picture, ()
        self.cursor = picture.bounds.nearest(*position(self.cursor))

    def _scale(self, zoom: int) -> Scale:
        return Scale.at(zoom, self.picture.layout, self.picture.bounds, *self._size)

    def fits(self, zoom: int) -> bool:
        """Return whether the whole map fits at a zoom."""
        left, top, right, bottom = self._scale(zoom).extent(self.picture.bounds)
        return right - left <= self._size[0] and bottom - top <= self._size[1]

    def fit(self, width: int, height: int, otherwise: int = WHOLE) -> tuple[int, int]:
        """Zoom so that the whole map fits this size, and return the size that it needs."""
        self._size = width, height
        self.zoom = next((zoom for zoom in (USUAL, OVERVIEW) if self.fits(zoom)), otherwise)
        if self.zoom == WHOLE or not self.fits(self.zoom):
            return width, height
        left, top, right, bottom = self._scale(self.zoom).extent(self.picture.bounds)
        return right - left, bottom - top

    def fill(self, width: int, height: int, shrink: bool) -> None:
        """Choose the zoom for a window. A map that would leave much of a large one empty is drawn close.

        With `shrink`, a map that is a little too large is shown whole.
        """
        self.fit(width, height, otherwise=USUAL)
        left, top, right, bottom = self._scale(USUAL).extent(self.picture.bounds)
        if width >= _LARGE_WINDOW and max((right - left) / width, (bottom - top) / height) < 0.8:
            self.zoom = CLOSE
        elif not shrink:
            self.zoom = USUAL

    @property
    def is_outlined(self) -> bool:
        return self.zoom < OVERVIEW

    def signs(self, screen: Screen) -> list[str]:
        """Return the `SIGNS` that the last drawing shows."""
        tiles, shown = self.drawing.tiles, set[str](marker.kind for marker in self.picture.markers)
        has_lines, has_dots = self.is_outlined and screen.colours, self.drawing.scale.down >= 1
        for tile in set(tiles.values()):
            shown.update(
                filter(partial(getattr, tile), ("road", "river")) if has_lines else [line_name(tile)]
            )
            if tile.name and has_dots:
                shown.add("secret" if tile.secret else "place")
            elif tile.visited and has_dots:
                shown.add("visited")
        if self.picture.trails:
            shown |= {"route", "goal"}
        return [name for name in SIGNS if name in shown]

    def zoom_by(self, step: int) -> None:
        """Zoom out for a positive step, or in for a negative one."""
        farthest = OVERVIEW if self.fits(OVERVIEW) else WHOLE
        zoom = min(max(self.zoom + step, CLOSE), farthest)
        if zoom != self.zoom:
            self.zoom, self.zoomed, self._window = zoom, True, None

    def go_to(self, key: int) -> None:
        """Move the cursor to a hex, and centre the window on it."""
        self.cursor, self._window = key, None

    def _move(self, columns: int, rows: int) -> None:
        column, row = position(self.cursor)
        self.cursor = self.picture.bounds.nearest(column + columns, row + rows)

    def press(self, key: str) -> bool:
        """Move, pan or zoom for a key, and return whether it was one of those keys."""
        scale = self._scale(self.zoom)
        if key in _MOVES:  # at least a cell, however small the hexes are
            across, down = _MOVES[key]
            self._move(across * max(round(1 / scale.across), 1), down * max(round(1 / scale.down), 1))
        elif key in DIRECTION_KEYS:
            layout = self.picture.layout
            near = layout.neighbours(self.cursor)[layout.directions.index(DIRECTION_KEYS[key])]
            if self.picture.bounds.contains(near):
                self.cursor = near
        elif key in _PANS:
            across, down = _PANS[key]
            columns, rows = int(self._size[0] / scale.across / 2), int(self._size[1] / scale.down / 2)
            self._move(across * columns, down * rows)
            self._window = None
        elif key in _ZOOMS:
            self.zoom_by(_ZOOMS[key])
        else:
            return False
        return True

    def key_at(self, x: int, y: int) -> int | None:
        """Return the hex at a cell of the last drawing, if there is one."""
        left, top, width, height = self.drawing.raster.window
        key = self._scale(self.zoom).key_at(left + x + 0.5, top + y + 0.75)
        return key if 0 <= x < width and 0 <= y < height and self.picture.bounds.contains(key) else None

    def _window_on_cursor(self, scale: Scale) -> Window:
        (width, height), (x, y) = self._size, scale.middle(self.cursor)
        left, top, right, bottom = scale.extent(self.picture.bounds)
        old_left, old_top = (self._window.left, self._window.top) if self._window else (None, None)
        return Window(
            _start(old_left, x, left, right, width, int(scale.across)),
            _start(old_top, y, top, bottom, height, int(scale.down)),
            width,
            height,
        )

    def _cursor_cells(self, scale: Scale, screen: Screen) -> dict[int, range]:
        """Return the cursor's cells, by row of the window."""
        window = self.drawing.raster.window
        x, y = scale.corner(self.cursor)
        x, y = x - window.left, y - window.top
        if scale.stencil is None:
            return {y: range(x, x + max(int(scale.across), 1))}
        lit = {}
        for down, row in enumerate(scale.stencil.outline):
            inside = range(x + len(row) - len(row.lstrip()) + 1, x + len(row))
            if screen.colours and scale.down == 2:  # a plain block
                lit[y + down] = range(x, x + len(row))
            elif row.strip(" /\\|") == "." * len(inside) or (screen.colours and row.endswith("_")):
                lit[y + down] = inside
        return lit

    def lines(self, width: int, height: int, screen: Screen, cursor: bool = True) -> list[list[Span]]:
        """Draw the map at exactly this width and height."""
        self._size = width, height
        scale = self._scale(self.zoom)
        self._window = self._window_on_cursor(scale)
        wanted = scale, self._window, screen, self.shades, self.named
        if wanted != self._drawn:
            self._drawn = wanted
            self.drawing = draw(self.picture, *wanted)
            self._rows = [self.drawing.raster.spans(row) for row in range(height)]
        rows = list(self._rows)
        light = scheme_for(screen).cursor if screen.colours else ("caret", None)
        lit, (left, top, _, _) = self._cursor_cells(scale, screen), self._window
        bare = {row: [x for x in lit[row] if (left + x, top + row) not in self.drawing.badges] for row in lit}
        for row, cells in (bare if any(bare.values()) else lit).items():
            if cursor and 0 <= row < height:
                rows[row] = self.drawing.raster.spans(row, cells, light)
        return rows
