"""Sending only the changed cells. Textual sends each changed line from its widget's left edge."""

import re
from collections.abc import Iterator

from rich.color import ColorSystem
from rich.console import Console, RenderableType
from textual._compositor import ChopsUpdate
from textual.strip import Strip

# Two numbered colours replace the two before them, so the reset between is not needed.
_INKED = r"\x1b\[38;5;\d+;48;5;\d+m"
_NEEDLESS_RESET = re.compile(rf"({_INKED}[^\x1b]*)\x1b\[0m(?={_INKED})")


def _move_to(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


def _cells(strip: Strip, first: int, last: int, console: Console) -> Iterator[str]:
    """Yield the styled cells in a range of a strip without wide characters. Cropping it would be slower."""
    colours, x = console._color_system or ColorSystem.TRUECOLOR, 0
    for text, style, _ in strip:
        if x < last and (shown := text[max(first - x, 0) : last - x]):
            yield shown if style is None else Strip.render_style(style, shown, colours)
        x += len(text)


class SentCells:
    """The stretches of each row that were sent whole, and not drawn over since.

    When a dialog closes, Textual asks three times for the page behind it.
    """

    def __init__(self) -> None:
        self._rows: dict[int, dict[tuple[int, int], Strip]] = {}

    def clear(self) -> None:
        self._rows.clear()

    def holds(self, y: int, x: int, end: int, strip: Strip) -> bool:
        return self._rows.get(y, {}).get((x, end)) == strip

    def note(self, y: int, x: int, end: int, whole: Strip | None) -> None:
        """Record that a stretch was sent: whole, or with None only in part."""
        row = self._rows.get(y, {})
        row = {(left, right): strip for (left, right), strip in row.items() if right <= x or end <= left}
        self._rows[y] = row if whole is None else row | {(x, end): whole}


class NarrowUpdate(ChopsUpdate):
    """An update of only the changed cells. A whole line of the map costs about 400 bytes."""

    sent_cells: SentCells

    def render_segments(self, console: Console) -> str:
        sent: list[str] = []
        for y, first, last in self.spans:
            for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is None or x >= last or end <= first or self.sent_cells.holds(y, x, end, strip):
                    continue
                self.sent_cells.note(y, x, end, strip if first <= x and end <= last else None)
                if len(strip.text) == strip.cell_length:
                    sent += _move_to(max(first, x), y), *_cells(strip, first - x, last - x, console)
                else:  # a cut through a wide character would blank it
                    sent += _move_to(x, y), strip.crop(0, min(end, last) - x).render(console)
        return _NEEDLESS_RESET.sub(r"\1", "".join(sent))


def narrowed(update: RenderableType | None, sent_cells: SentCells) -> RenderableType | None:
    """Return one of Textual's partial updates as a NarrowUpdate, and any other as it is."""
    if isinstance(update, ChopsUpdate):
        narrow = NarrowUpdate(update.chops, update.spans, update.chop_ends)
        narrow.sent_cells = sent_cells
        return narrow
    if update is not None:
        sent_cells.clear()
    return update


_COLOUR = r"(?:2;\d+;\d+;\d+|5;\d+)"
_STYLE = re.compile(rf"(\x1b\[0m(\x1b\[\d+;\d+H)?)?\x1b\[((?:\d;)*)(38;{_COLOUR});(48;{_COLOUR})m([^\x1b]*)")


def shortened_styles(data: str) -> str:
    """Return terminal output in which a change of the text's colour alone does not repeat the background."""
    # Where the last styled run ended, its attributes and its background.
    last = -1, "", ""

    def shorten(run: re.Match[str]) -> str:
        nonlocal last
        reset, move, attributes, foreground, background, text = run.groups()
        follows = reset and last == (run.start(), attributes, background)
        last = run.end(), attributes, background
        return f"{move or ''}\x1b[{foreground}m{text}" if follows else run[0]

    return _STYLE.sub(shorten, data)
