"""A count over time, in block characters."""

from bisect import bisect_right
from collections.abc import Iterable

from tui.text.lines import Line, Span, muted

WIDTH, HEIGHT = 44, 4
_BLOCKS = " ▁▂▃▄▅▆▇█"


def chart(points: list[tuple[int, int]], today: int, marks: Iterable[tuple[int, Span]] = ()) -> list[Line]:
    """`points` are the days on which the count changed, oldest first, and what it became."""
    points = [point for point in points if point[0] <= today]
    if not points:
        return []
    days, first = [day for day, _ in points], points[0][0]
    sampled = (first + round((today - first) * column / (WIDTH - 1)) for column in range(WIDTH))
    counts = [points[bisect_right(days, day) - 1][1] for day in sampled]
    top = max(count for _, count in points)
    # Rounded up, so that the last few of a thousand still show.
    eighths = [-(-count * HEIGHT * 8 // max(top, 1)) for count in counts]
    labels, margin = {HEIGHT - 1: f"{top:,}", 0: "0"}, len(f"{top:,}")
    lines: list[Line] = [
        [
            muted(f"{labels.get(row, ''):>{margin}} │"),
            Span("".join(_BLOCKS[min(max(e - row * 8, 0), 8)] for e in eighths), "good"),
        ]
        for row in reversed(range(HEIGHT))
    ]
    signs = [Span(" ")] * WIDTH
    for day, sign in marks:
        column = -(-max(day - first, 0) * (WIDTH - 1) // max(today - first, 1))
        signs[min(column, WIDTH - 1)] = sign
    lines.append([" " * (margin + 2), *signs])
    start, end = f"day {first}", f"day {today}: {counts[-1]:,}"
    return [*lines, muted(f"{'':{margin + 2}}{start}{end:>{WIDTH - len(start)}}")]
