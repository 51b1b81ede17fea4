"""Frames with titles, and ways to put blocks of lines next to each other."""

from collections.abc import Sequence

from tui.text.lines import Line, Span, fit, plain, spans, width_of, wrap


def _edge(corners: str, left: Line, right: Line, width: int, role: str) -> list[Span]:
    """Return a top or bottom border with text at either end. The left text is cut first."""
    end = _spaced(right, (width - 4) * 2 // 3)
    start = _spaced(left, width - 4 - width_of(end))
    rule = "─" * (width - 4 - width_of(start) - width_of(end))
    return [Span(f"{corners[0]}─", role), *start, Span(rule, role), *end, Span(f"─{corners[1]}", role)]


def _spaced(text: Line, room: int) -> list[Span]:
    if not plain(text) or room < 4:
        return []
    return [Span(" "), *fit(text, min(width_of(text), room - 2)), Span(" ")]


def framed(
    lines: Sequence[Line],
    width: int,
    height: int,
    title: Line = "",
    corner: Line = "",
    footer: Line = "",
    active: bool = False,
    padding: int = 0,
) -> list[Line]:
    """Return the lines inside a border, exactly `width` by `height`.

    `title` and `corner` go in the top border and `footer` in the bottom one. `active` brightens the border.
    """
    role = "border" if active else "soft border"
    left, right = Span("│" + " " * padding, role), Span(" " * padding + "│", role)
    inner = width - 2 - 2 * padding
    rows: list[Line] = [[left, *fit(line, inner), right] for line in lines[: height - 2]]
    rows += [[left, Span(" " * inner), right]] * (height - 2 - len(rows))
    return [_edge("╭╮", title, corner, width, role), *rows, _edge("╰╯", "", footer, width, role)]


def side_by_side(left: Sequence[Line], right: Sequence[Line]) -> list[Line]:
    """Join two blocks of the same height. Every line of the left one must be equally wide."""
    return [[*spans(one), *spans(other)] for one, other in zip(left, right, strict=True)]


def flowed(lines: Sequence[Line], width: int, height: int) -> tuple[list[Line], bool]:
    """Return as much of a description as fits, and whether some was left out.

    A low, wide pane drops blank lines. If the second section's lines are short, it goes beside the first.
    """
    rows = _rows(lines, width, height)
    if len(rows) <= height or width < 4 * height:
        return rows[:height], len(rows) > height
    half = (width - 3) // 2
    gap = next((place for place, line in enumerate(lines) if not plain(line)), len(lines))
    first, rest = lines[:gap], [line for line in lines[gap : gap + 2 * height] if plain(line)]
    if not (first and rest) or 2 * sum(width_of(line) > half for line in rest[:height]) > len(rest[:height]):
        rows = _rows([*first, *rest], width, height)
        return rows[:height], len(rows) > height
    left, right = _rows(first, half, height), _rows(rest, half, height)
    cut = max(len(left), len(right)) > height
    left = [[*fit(row, half), Span(" │ ", "soft border")] for row in [*left, *[""] * height][:height]]
    return side_by_side(left, [*right, *[""] * height][:height]), cut


def _rows(lines: Sequence[Line], width: int, height: int) -> list[Line]:
    """Wrap just enough lines to tell whether they fit. A heading is not left alone on the last row."""
    rows = [row for line in lines[: height + 1] for row in wrap(line, width)]
    if len(rows) > height > 1 and rows[height - 1] and rows[height - 1][0].role == "title":
        rows[height - 1] = []
    return list(rows)
