"""The one Textual widget. It draws lines, and sends only what changed.

It draws its own margin and border too: Textual's cost more for each line than all the rest of a key.
"""

from collections.abc import Callable, Sequence
from functools import cache

from rich.segment import Segment
from textual.geometry import Offset, Region, Size
from textual.reactive import Reactive
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui.kit.role_styles import RoleStyles
from tui.kit.terminal import in_ascii
from tui.text.lines import Line, Span, fit, width_of, wrapped
from tui.text.screen import INK

Painter = Callable[[int, int], Sequence[Line]]
_FILLED = ("cursor", "field", "caret", "link")
_NEAR = 8  # cells: a shorter gap is cheaper to send again than to skip


@cache
def _blank(width: int) -> Strip:
    """Return a blank strip. It is shared, since a strip caches how it was last cut."""
    return Strip.blank(width)


def _raise(error: Exception) -> str:
    raise error


def _is_filled(role: str) -> bool:
    return role in _FILLED or role.startswith(INK)


def _is_blank(text: str, role: str) -> bool:
    return not (text.strip() or _is_filled(role))


def _placed(spans: Sequence[Span], x: int) -> set[tuple[int, int, str, str]]:
    """Return each span's first column, the column after its last, its text and its role."""
    placed = set()
    for text, role, _ in spans:
        start = x
        x += len(text) if text.isascii() else width_of(text)
        placed.add((start, x, text, role))
    return placed


class Canvas(Widget):
    ALLOW_SELECT = False
    virtual_size = Reactive(Size(0, 0), repaint=False)  # or a resized dialog is laid out and sent twice

    def __init__(
        self, painter: Painter, id: str, ground: str = "background", border: str = "", margin: int = 1
    ) -> None:
        """`ground` names the theme's background colour, and `border` the role to draw a border in."""
        super().__init__(id=id)
        self.ascii = False
        self.describe_error: Callable[[Exception], str] = _raise  # returns what to draw if the painter fails
        self.inset = Offset(margin + 1, 1) if border else Offset(margin, 0)
        self._painter = painter
        self._ground = ground
        self._border = border
        self._margin = Span(" " * margin)
        self._heading = ""
        self._palette: RoleStyles | None = None
        self._in_ascii = False  # how the strips were drawn
        self._faint = False
        self._painted = Size(0, 0)  # with the margin and the border
        self._width = 0  # within them
        self._lines: list[Line] = []
        self._fitted: dict[int, list[Span]] = {}
        self._strips: dict[int, Strip] = {}

    def set_title(self, heading: str) -> None:
        """Set the text in the top border."""
        self._heading = heading
        self._send_all()

    def _send_all(self) -> None:
        self._strips = {}
        self.refresh()

    def _paint(self) -> None:
        self._painted = self.outer_size
        width = self._width = max(self._painted.width - 2 * self.inset.x, 0)
        height = max(self._painted.height - 2 * self.inset.y, 0)
        try:
            lines = list(self._painter(width, height))[:height] if width and height else []
        except Exception as error:
            lines = list(wrapped([Span(self.describe_error(error), "bad")], width)[:height])
        self._lines = lines + [""] * (height - len(lines))

    def repaint(self, faint: bool = False) -> None:
        """Redraw what has changed. A page is `faint` behind a dialog, so that only one cursor shows."""
        alike = faint == self._faint and self._painted == self.outer_size
        old = self._lines
        self._faint = faint
        self._paint()
        if not alike:
            self._fitted = {}
            self._send_all()
            return
        changed = []
        for y, line in enumerate(self._lines):
            if line != old[y]:
                was = self._fitted.pop(y, None) or fit(old[y], self._width)
                changed += self._differences(was, y)
                self._strips.pop(y + self.inset.y, None)
        if changed:
            self.refresh(*changed)

    def _differences(self, old: Sequence[Span], y: int) -> list[Region]:
        """Return the regions of a line whose spans have changed."""
        new, same = self._spans(y), 0
        for was, now in zip(old, new, strict=False):  # often a whole row of the map, beside a changed panel
            if was != now:
                break
            same += 1
        x = width_of(new[:same])
        stretches: list[list[int]] = []
        before = _placed(old[same:], x)
        inked = [(start, end) for start, end, text, role in before if not _is_blank(text, role)]
        for start, end, text, role in sorted(_placed(new[same:], x) - before):
            if _is_blank(text, role):  # it need only cover what was there
                under = [(left, right) for left, right in inked if left < end and start < right]
                if not under:
                    continue
                start, end = max(start, min(under)[0]), min(end, max(under)[1])
            if stretches and start - stretches[-1][1] < _NEAR:
                stretches[-1][1] = end
            else:
                stretches.append([start, end])
        return [Region(start + self.inset.x, y + self.inset.y, end - start, 1) for start, end in stretches]

    def _spans(self, y: int) -> list[Span]:
        if y not in self._fitted:
            self._fitted[y] = fit(self._lines[y] if 0 <= y < len(self._lines) else "", self._width)
        return self._fitted[y]

    def _edge(self, left: str, heading: str, right: str) -> list[Span]:
        across = self._painted.width - 2
        words = fit(f" {heading} ", min(width_of(heading) + 2, across - 2)) if heading else []
        return [
            Span(f"{left}─", self._border),
            *(span._replace(role="border title") for span in words),
            Span("─" * (across - 1 - width_of(words)) + right, self._border),
        ]

    def _row(self, y: int) -> list[Span]:
        if self._border and y == 0:
            return self._edge("╭", self._heading, "╮")
        if self._border and y == self._painted.height - 1:
            return self._edge("╰", "", "╯")
        spans = self._spans(y - self.inset.y)
        if self._faint:
            spans = [Span(span.text, "faint") for span in spans]
        row = [self._margin, *spans, self._margin]
        return [Span("│", self._border), *row, Span("│", self._border)] if self._border else row

    def _strip(self, y: int, palette: RoleStyles) -> Strip:
        texts: list[str] = []
        roles: list[str] = []
        for text, role, _ in self._row(y):
            # A change of style costs some 40 bytes, and blanks look the same in any plain one.
            if roles and (
                role == roles[-1] or not (text.strip() or _is_filled(role) or _is_filled(roles[-1]))
            ):
                texts[-1] += text
            elif len(roles) == 1 and not (texts[0].strip() or _is_filled(role) or _is_filled(roles[0])):
                texts[0] += text
                roles[0] = role
            else:
                texts.append(text)
                roles.append(role)
        shown = map(in_ascii, texts) if self.ascii else texts
        styles = (palette.style(role, self._ground) for role in roles)
        return Strip(map(Segment, shown, styles), self._painted.width)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._painted != self.outer_size:
            self._paint()
            self._fitted, self._strips = {}, {}
        if not self._palette or self._palette.colours is not self.app.theme_variables:
            self._palette, self._strips = RoleStyles(self.app), {}
        if self._in_ascii != self.ascii:
            self._in_ascii, self._strips = self.ascii, {}
        strips = self._strips
        for y in crop.line_range:
            if y not in strips:
                strips[y] = self._strip(y, self._palette)
        if crop.width == self._painted.width:
            return [strips[y] for y in crop.line_range]
        return [strips[y].crop(crop.x, crop.right) for y in crop.line_range]

    def click_at(self, x: int, y: int) -> Callable[[], object] | None:
        for span in self._spans(y):
            if (x := x - width_of(span)) < 0:
                return span.click
        return None


class Backdrop(Screen[None]):
    """The screen behind the canvases, which cover it."""

    def render_lines(self, crop: Region) -> list[Strip]:
        return [_blank(crop.width)] * crop.height
