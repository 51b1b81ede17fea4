"""The content of the players' screen: their date, map, known facts and story."""

from collections.abc import Sequence

from rules.players.view import View
from saves.handouts.outline import date_text, place_text, sheet_outline, story_outline
from tui.text.handouts import section_lines
from tui.text.hexes.legend import commonest_lands, in_columns, sign_entries
from tui.text.hexes.scales import CLOSE, USUAL
from tui.text.hexes.view import MapView
from tui.text.lines import Line, Span, beside, clipped, muted, title, width_of, wrapped
from tui.text.screen import Screen
from tui.watch.scroll import Scroll

_STORY, _MAP, _SHEET = "Story", "Map", "What you know"
_ZOOMS = ("+", "=", "-")
_NARROW = 60  # columns: with fewer, one pane shows at a time


class PlayerScreen:
    def __init__(self) -> None:
        self.view: View | None = None
        self.error = ""  # shown in place of the view
        self.screen = Screen()
        self._scrolls = {_STORY: Scroll(from_end=True), _SHEET: Scroll()}
        self._map: MapView | None = None
        self._focus = _STORY
        self._enlarged = False

    def show(self, view: View) -> None:
        """Replace the view, and move the map to the party if it has moved."""
        old, self.view, self.error = self.view, view, ""
        story = list(section_lines(story_outline(view.story).sections))[1:]
        if view.story.since:
            story = [muted("For earlier days, ask the GM for a recap."), "", *story]
        self._scrolls[_STORY].show(story or [muted("Nothing to tell yet.")])
        sheet = list(section_lines(sheet_outline(view.sheet).sections))
        if view.sheet.doing:
            self._scrolls[_SHEET].show([f"{view.sheet.doing}.", *sheet])
        else:
            self._scrolls[_SHEET].show(sheet[1:] or [muted("Nothing yet.")])
        if view.map is None:
            self._map = None
            if self._focus == _MAP:
                self._focus = _STORY
            return
        self._map = self._map or MapView(view.map)
        self._map.show(view.map)
        here = next((marker.hex for marker in view.map.markers if marker.kind == "party"), 0)
        if here and (old is None or old.sheet.hex != view.sheet.hex):
            self._map.go_to(here)

    def press(self, key: str) -> None:
        """Switch panes, enlarge one, or pass the key to the focused pane."""
        panes = [_STORY, _MAP, _SHEET] if self._map else [_STORY, _SHEET]
        if key in ("tab", "shift+tab"):
            self._focus = panes[(panes.index(self._focus) + (1 if key == "tab" else -1)) % len(panes)]
        elif key in ("enter", "escape"):
            self._enlarged = key == "enter" and not self._enlarged
        elif self._map and (self._focus == _MAP or key in _ZOOMS):
            self._map.press(key)
        else:
            self._scrolls[self._focus].press(key)

    def banner(self, width: int, height: int) -> list[Line]:
        """Return the top line: the party, its date and its place."""
        if self.view is None or self.error:
            return [title("Gamewarden")]
        sheet = self.view.sheet
        place = f" · {place_text(sheet)}" if place_text(sheet) else ""
        for date in (date_text(sheet), sheet.day.date):
            line: Line = [title(sheet.party), f" · {date}{place}"]
            if width_of(line) <= width:
                break
        return [line]

    def keys(self, width: int, height: int) -> list[Line]:
        """Return the bottom line of key hints."""
        hints = {"q": "leave"}
        if not self.error:
            hints |= {"Tab": "next pane", "Enter": "show all" if self._enlarged else "enlarge"}
            hints |= {"↑↓←→": "look", "+ -": "zoom"} if self._focus == _MAP else {"↑↓ PgUp PgDn": "scroll"}
        return [[span for key, does in hints.items() for span in (Span(key, "key"), muted(f" {does}  "))]]

    def body(self, width: int, height: int) -> list[Line]:
        """Return the panes side by side, or only the focused one if it is enlarged or space is short."""
        if self.error:
            return list(
                wrapped(["", Span(self.error, "warn"), "This screen continues once that is fixed."], width)
            )
        if self._enlarged or width < _NARROW:
            return self._pane(self._focus, width, height)
        left = width // 2 - 1
        high = height * 3 // 5 if self._map else 0
        first = [*(self._pane(_MAP, left, high) if high else []), *self._pane(_SHEET, left, height - high)]
        return beside(first, self._pane(_STORY, width - left - 3, height), left, height)

    def _pane(self, name: str, width: int, height: int) -> list[Line]:
        rows = max(height - 1, 1)
        focused = name == self._focus
        if name == _MAP and self._map:
            legend_rows = min(rows // 6, 3)
            rows -= legend_rows
            if not self._map.zoomed:
                self._map.fit(width, rows)
                self._map.zoom = CLOSE if self._map.fits(CLOSE) else USUAL
            land = self._map.lines(width, rows, self.screen, cursor=focused)
            lines: Sequence[Line] = [*land, *self._legend(self._map, width)[:legend_rows]]
            remark = self._under_cursor(self._map) if focused else ""
        else:
            lines = self._scrolls[name].lines(width, rows)
            remark = self._scrolls[name].more
        heading: Line = [
            Span(f" {name} ", "cursor" if focused else "title"),
            f" {remark} " if remark else " ",
        ]
        rule = muted("─" * (width - width_of(heading)))
        return clipped([[*heading, rule], *lines], height)

    def _legend(self, view: MapView, width: int) -> list[Line]:
        """Return the signs on view, and then the lands, commonest first."""
        entries = sign_entries(view.signs(self.screen), self.screen, view.is_outlined)
        return in_columns(entries + commonest_lands(view.drawing.tiles.values(), self.screen), width)

    def _under_cursor(self, view: MapView) -> str:
        tile = view.picture.tiles.get(view.cursor)
        if tile is None:
            return "not seen"
        words = view.picture.labels.of(view.cursor), tile.name, tile.region, tile.land or tile.ground
        return ", ".join(filter(None, words))
