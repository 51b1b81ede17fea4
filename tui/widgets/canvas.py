"""The one Textual widget. It draws lines through the Line API, and sends only those that changed."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget

from tui.terminal import in_ascii
from tui.wording.lines import Line, Span, fit, width_of

Painter = Callable[[int, int], Sequence[Line]]
_FILLED = ("cursor", "field", "caret")
_ROLES = ("title", "label", "muted", "good", "bad", "warn", "key", "faint", *_FILLED)


class Canvas(Widget):
    ALLOW_SELECT = False
    virtual_size = Reactive(Size(0, 0), repaint=False)  # or a resized dialog is laid out and sent twice
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"canvas--{role}" for role in _ROLES}
    # The cursor and the caret are reversed, so that they show at any depth of colour and with none.
    DEFAULT_CSS = """
    Canvas > .canvas--title { color: $text-primary; text-style: bold; }
    Canvas > .canvas--label, Canvas > .canvas--muted { color: $foreground 70%; }
    Canvas > .canvas--faint { color: $foreground 45%; }
    Canvas > .canvas--good { color: $text-success; }
    Canvas > .canvas--bad { color: $text-error; }
    Canvas > .canvas--warn { color: $text-warning; }
    Canvas > .canvas--key { color: $text-accent; text-style: bold; }
    Canvas > .canvas--cursor { color: $text-primary; text-style: reverse; }
    Canvas > .canvas--field { background: $panel; }
    Canvas > .canvas--caret { text-style: reverse; }
    """

    def __init__(self, painter: Painter, id: str) -> None:
        super().__init__(id=id)
        self.ascii = False
        self._faint = False
        self._painter = painter
        self._lines: list[Line] = []
        self._painted = Size(0, 0)
        self._role_styles: dict[str, Style] = {}

    def _paint(self) -> None:
        self._painted = width, height = self.size
        lines = list(self._painter(width, height))[:height] if width and height else []
        self._lines = lines + [""] * (height - len(lines))

    def repaint(self, faint: bool = False) -> None:
        """A page is `faint` behind a dialog, so that only one cursor shows."""
        old = self._lines if faint == self._faint else []
        self._faint = faint
        self._paint()
        if len(old) != len(self._lines):
            self.refresh()
        elif changed := [y for y, line in enumerate(self._lines) if line != old[y]]:
            self.refresh(*(Region(0, y, self._painted.width, 1) for y in changed))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._role_styles = {}

    def _style(self, role: str) -> Style:
        role = "faint" if self._faint else role
        if role not in self._role_styles:
            own = self.get_component_rich_style(f"canvas--{role}") if role else Style()
            self._role_styles[role] = self.rich_style + own
        return self._role_styles[role]

    def _spans(self, y: int) -> list[Span]:
        if self._painted != self.size:
            self._paint()
        return fit(self._lines[y] if 0 <= y < len(self._lines) else "", self._painted.width)

    def render_line(self, y: int) -> Strip:
        segments, last = [], ""
        for text, role, _ in self._spans(y):
            # A change of style costs some 40 bytes, and blanks look the same in any plain one.
            if text.strip() or role in _FILLED or last in _FILLED:
                last = role
            segments.append(Segment(in_ascii(text) if self.ascii else text, self._style(last)))
        return Strip(segments).simplify()

    def click_at(self, x: int, y: int) -> Callable[[], object] | None:
        for span in self._spans(y):
            if (x := x - width_of(span)) < 0:
                return span.click
        return None
