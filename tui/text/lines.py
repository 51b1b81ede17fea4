"""Lines of text with named roles. They are never parsed as markup, so the GM's words stay words."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.base.text import printable

_NARROW = frozenset(map(chr, range(32, 127))) | frozenset("·…›“”│─■█░╭╮╰╯↑↓←→")  # one cell each


class Span(NamedTuple):
    """Text in one style. The role, such as "title" or "warn", is mapped to a style by the theme."""

    text: str
    role: str = ""
    click: Callable[[], object] | None = None


Line = str | Span | Sequence[str | Span]


def spans(line: Line) -> list[Span]:
    """Return any form of line as a list of spans."""
    if isinstance(line, Span):
        return [line]
    if isinstance(line, str):
        return [Span(line)]
    return [part if isinstance(part, Span) else Span(part) for part in line]


def plain(line: Line) -> str:
    """Return a line's text without its roles."""
    if isinstance(line, (str, Span)):
        return line if isinstance(line, str) else line.text
    return "".join([part if isinstance(part, str) else part.text for part in line])


def _cells(text: str) -> int:
    if text.isascii() or _NARROW.issuperset(text):
        return len(text)
    from rich.cells import cell_len  # late, as most commands print nothing that needs its tables

    return cell_len(text)


def width_of(line: Line) -> int:
    """Return the number of terminal cells that a line takes."""
    return _cells(plain(line))


def fit(line: Line, width: int, right: bool = False) -> list[Span]:
    """Return the line padded or cut to exactly this width, without control characters."""
    parts, most = spans(line), 4 * width + 8
    text = "".join([part.text for part in parts])
    if len(text) > most or not text.isprintable():
        parts = [part._replace(text=printable(part.text[:most]).replace("\n", " ")) for part in parts]
        text = plain(parts)
    spare = width - _cells(text)
    if spare >= 0:
        pad = [Span(" " * spare)] if spare else []
        return [*pad, *parts] if right else [*parts, *pad]
    kept: list[Span] = []
    room = width - 1
    for part in parts:
        if _cells(part.text) > room:
            from rich.cells import set_cell_size

            return [*kept, part._replace(text=f"{set_cell_size(part.text, room)}…")] if width > 0 else []
        kept.append(part)
        room -= _cells(part.text)
    return kept


def _append(row: list[Span], like: Span, text: str) -> None:
    if text:
        row.append(like._replace(text=text))


def wrap(line: Line, width: int) -> list[list[Span]]:
    """Return the line broken into rows. Later rows are indented past a leading label or indent."""
    parts, text = spans(line), plain(line)
    if "\n" not in text and _cells(text.rstrip()) <= width:
        return [fit(parts, width) if _cells(text) <= width else without_trailing_spaces(parts)]
    from rich.cells import chop_cells

    hang = _cells(parts[0].text) if parts[0].role == "label" else len(text) - len(text.lstrip(" "))
    hang, width = min(hang, width // 2), max(width, 4)
    rows: list[list[Span]] = [[]]
    used = 0
    for part in parts:
        run = ""  # this part's words on the current row
        text = printable(part.text)
        if "\n" not in text and (cells := _cells(text)) <= width - max(used, hang):
            _append(rows[-1], part, text)
            used += cells
            continue
        for token in re.findall(r"\n| +|[^ \n]+", text):
            for word in chop_cells(token, width - hang) if _cells(token) > width - hang else [token]:
                if word == "\n" or used + _cells(word) > width:
                    _append(rows[-1], part, run)
                    rows.append([Span(" " * hang)])
                    run, used = "", hang
                    if word.isspace():
                        continue
                run += word
                used += _cells(word)
        _append(rows[-1], part, run)
    return rows


def without_trailing_spaces(parts: list[Span]) -> list[Span]:
    while parts and not parts[-1].text.strip():
        parts = parts[:-1]
    return [*parts[:-1], parts[-1]._replace(text=parts[-1].text.rstrip())] if parts else []


def wrapped(lines: Sequence[Line], width: int) -> list[list[Span]]:
    return [row for line in lines for row in wrap(line, width)]


def title(text: str) -> Span:
    return Span(text, "title")


def muted(text: str) -> Span:
    return Span(text, "muted")


def key_values(*pairs: tuple[str, Line]) -> list[Line]:
    """Return labels and values in two columns, leaving out empty values."""
    shown = [(label, value) for label, value in pairs if plain(value)]
    width = max((len(label) for label, _ in shown), default=0) + 2
    return [[Span(label.ljust(width), "label"), *spans(value)] for label, value in shown]


def section(heading: str, lines: Sequence[Line]) -> list[Line]:
    """Return the lines under a heading, or nothing if there are none."""
    return ["", title(heading), *lines] if lines else []


def signed(value: int) -> Span:
    return Span(f"{value:+}", "good" if value > 0 else "bad" if value < 0 else "")


def percent(chance: Fraction) -> str:
    """Return a chance as a percentage. It says 0% or 100% only if that is exact."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return f"{float(chance):.1%}" if 0 < chance < 1 else f"{int(chance) * 100}%"


def bar(part: float, width: int, role: str = "good", marks: str = "█░") -> list[Span]:
    """Return a bar filled to `part`, from 0 to 1. It is empty only at 0, and full only at 1."""
    filled = min(max(round(part * width), int(part > 0)), width - int(part < 1))
    return [Span(marks[0] * filled, role), muted(marks[1] * (width - filled))]


class OnClick:
    """A call to make on a click. Unlike lambdas, equal calls compare equal, so the line is not repainted."""

    def __init__(self, function: Callable[..., object], *args: object) -> None:
        self._call = function, args

    def __call__(self) -> object:
        return self._call[0](*self._call[1])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OnClick) and self._call == other._call


def beside(left: Sequence[Line], right: Sequence[Line], width: int, height: int) -> list[Line]:
    """Return two columns with a vertical line between them. `width` is the left one's."""
    pairs = zip([*left, *[""] * height][:height], [*right, *[""] * height], strict=False)
    return [[*fit(one, width), muted(" │ "), *spans(other)] for one, other in pairs]


def clipped(lines: Sequence[Line], height: int, more: str = "…") -> list[Line]:
    """Return exactly `height` lines. If some are left out, the last is `more`."""
    if len(lines) > height:
        return [*lines[: height - 1], muted(more)][:height]
    return [*lines, *[""] * (height - len(lines))]
