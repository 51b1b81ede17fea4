"""The one Textual widget. It draws lines through the Line API, and sends only those that changed."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.color import Color, ColorType
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget

from tui.kit.terminal import in_ascii
from tui.text.lines import Line, Span, fit, width_of
from tui.text.screen import INK

Painter = Callable[[int, int], Sequence[Line]]
_FILLED = ("cursor", "field", "caret")
_NEAR = 8  # cells: a shorter gap is cheaper to send again than to skip
_ROLES = ("title", "label", "muted", "good", "bad", "warn", "key", "faint", *_FILLED)
# At 16 colours, the nearest to a theme's soft green or red is white. These stand in: on light, and on dark.
_PLAIN_COLOURS = {"good": ("2", "10"), "bad": ("1", "9"), "warn": ("3", "11")}


def _is_filled(role: str) -> bool:
    return role in _FILLED or role.startswith(INK)


def _numbered(text: str) -> Color | None:
    """With its true colour given too, Textual sends the number and not the longer form."""
    if not text:
        return None
    number = int(text)
    kind = ColorType.STANDARD if number < 16 else ColorType.EIGHT_BIT
    return Color(f"color({number})", kind, number, Color.from_ansi(number).get_truecolor())


def _placed(spans: Sequence[Span]) -> set[tuple[int, int, str, str]]:
    """Each span's first column and the one past its last, with what it shows."""
    placed, x = set(), 0
    for span in spans:
        start, x = x, x + width_of(span)
        placed.add((start, x, span.text, span.role))
    return placed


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
        self._fitted: dict[int, list[Span]] = {}
        self._painted = Size(0, 0)
        self._role_styles: dict[str, Style] = {}

    def _paint(self) -> None:
        self._painted = width, height = self.size
        lines = list(self._painter(width, height))[:height] if width and height else []
        self._lines, self._fitted = lines + [""] * (height - len(lines)), {}

    def repaint(self, faint: bool = False) -> None:
        """A page is `faint` behind a dialog, so that only one cursor shows."""
        old = self._lines if faint == self._faint else []
        self._faint = faint
        self._paint()
        if len(old) != len(self._lines):
            self.refresh()
            return
        rows = (y for y, line in enumerate(self._lines) if line != old[y])
        if changed := [region for y in rows for region in self._differences(old[y], y)]:
            self.refresh(*changed)

    def _differences(self, old: Line, y: int) -> list[Region]:
        """The stretches of the line whose spans are not as they were."""
        stretches: list[list[int]] = []
        for start, end, _, _ in sorted(_placed(self._spans(y)) - _placed(fit(old, self._painted.width))):
            if stretches and start - stretches[-1][1] < _NEAR:
                stretches[-1][1] = end
            else:
                stretches.append([start, end])
        return [Region(start, y, end - start, 1) for start, end in stretches]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._role_styles = {}

    def _style(self, role: str) -> Style:
        if role not in self._role_styles:
            if role.startswith(INK):
                own = Style.from_color(*map(_numbered, role.removeprefix(INK).split(":")))
            elif role in _PLAIN_COLOURS and self.app.console.color_system in ("standard", "windows"):
                own = Style.from_color(_numbered(_PLAIN_COLOURS[role][self.app.current_theme.dark]))
            else:
                own = self.get_component_rich_style(f"canvas--{role}") if role else Style()
            self._role_styles[role] = self.rich_style + own
        return self._role_styles[role]

    def _spans(self, y: int) -> list[Span]:
        if y not in self._fitted:
            self._fitted[y] = fit(self._lines[y] if 0 <= y < len(self._lines) else "", self._painted.width)
        return self._fitted[y]

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._painted != self.size:
            self._paint()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        texts: list[str] = []
        roles: list[str] = []
        for text, own, _ in self._spans(y):
            role = "faint" if self._faint else own
            # A change of style costs some 40 bytes, and blanks look the same in any plain one.
            if roles and (
                role == roles[-1] or not (text.strip() or _is_filled(role) or _is_filled(roles[-1]))
            ):
                texts[-1] += text
            else:
                texts.append(text)
                roles.append(role)
        shown = map(in_ascii, texts) if self.ascii else texts
        return Strip(map(Segment, shown, map(self._style, roles)), self._painted.width)

    def click_at(self, x: int, y: int) -> Callable[[], object] | None:
        for span in self._spans(y):
            if (x := x - width_of(span)) < 0:
                return span.click
        return None
