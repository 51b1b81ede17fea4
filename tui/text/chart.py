"""Numbers at a glance: a gauge, a one-line trend, a small line chart, a clock and a supply's level."""

from bisect import bisect_right
from collections.abc import Iterable
from math import ceil

from rules.records.story import Topic
from rules.supplies.levels import Level, level_text
from tui.text.lines import Line, Span, bar, muted

WIDTH = 32  # it fits the narrowest detail pane
HEIGHT = 4
_LOW_DAYS = 3  # of a supply, at which it turns amber
_BLOCKS = "▁▂▃▄▅▆▇"
Points = list[tuple[int, int]]  # the days on which a count changed, oldest first, and what it became


def gauge(count: int, capacity: int, width: int = 6) -> list[Span]:
    """Return a bar that is full only at capacity. It turns amber at half, and red at a quarter."""
    part = count / max(capacity, count, 1)
    role = "bad" if part <= 0.25 else "warn" if part <= 0.5 else "good"
    # Small squares, since solid blocks would read backwards under the reversed cursor.
    return bar(part, width, role, marks="■·")


def _sampled(points: Points, today: int, width: int) -> list[int]:
    """Return the count at evenly spaced days, from the first point to today."""
    days, first = [day for day, _ in points], points[0][0]
    sampled = (first + round((today - first) * column / (width - 1)) for column in range(width))
    return [points[bisect_right(days, day) - 1][1] for day in sampled]


def _levels(counts: list[int], low: int, high: int, levels: int) -> list[int]:
    return [round((count - low) * (levels - 1) / max(high - low, 1)) for count in counts]


def trend(points: Points, today: int, width: int = 10) -> list[Span]:
    """Return a count's history on one line, with its range. It is empty if the count never changed."""
    points = [point for point in points if point[0] <= today]
    if len({count for _, count in points}) < 2:
        return []
    counts = _sampled(points, today, width)
    blocks = "".join(_BLOCKS[level] for level in _levels(counts, min(counts), max(counts), len(_BLOCKS)))
    low, high = min(count for _, count in points), max(count for _, count in points)
    return [Span(blocks, "good"), muted(f" high {high:,}, low {low:,}")]


def _step_line(levels: list[int], height: int) -> list[str]:
    """Return the rows of a line that steps between levels, top row first."""
    grid = [[" "] * len(levels) for _ in range(height)]
    for x, (was, now) in enumerate(zip([levels[0], *levels], levels, strict=False)):
        for y in range(min(was, now), max(was, now) + 1):
            grid[y][x] = "│"
        if was == now:
            grid[now][x] = "─"
        else:
            grid[was][x], grid[now][x] = "╯╭" if now > was else "╮╰"
    return ["".join(row) for row in reversed(grid)]


def chart(points: Points, today: int, marks: Iterable[tuple[int, Span]] = ()) -> list[Line]:
    """Return a line chart that spans the count's own range, with a row of marks under it."""
    points = [point for point in points if point[0] <= today]
    if not points:
        return []
    first, counts = points[0][0], _sampled(points, today, WIDTH)
    low, high = min(count for _, count in points), max(count for _, count in points)
    height = min(high - low + 1, HEIGHT)
    labels, margin = {height - 1: f"{low:,}", 0: f"{high:,}"}, len(f"{high:,}")
    lines: list[Line] = [
        [muted(f"{labels.get(y, ''):>{margin}} {'┤' if y in labels else '│'}"), Span(row, "good")]
        for y, row in enumerate(_step_line(_levels(counts, low, high, height), height))
    ]
    signs = [Span(" ")] * WIDTH
    for day, sign in marks:
        column = ceil(max(day - first, 0) * (WIDTH - 1) / max(today - first, 1))
        signs[min(column, WIDTH - 1)] = sign
    lines.append([" " * (margin + 2), *signs])
    start, end = f"day {first}", f"day {today}: {counts[-1]:,}"
    return [*lines, muted(f"{'':{margin + 2}}{start}{end:>{WIDTH - len(start)}}")]


def clock_spans(topic: Topic) -> list[Span]:
    """Return a topic's clock, such as ■■·· 2/4, or nothing if it has none."""
    if not topic.segments:
        return []
    role = "bad" if topic.is_full else "warn"
    count = Span(" full", role) if topic.is_full else Span(f" {topic.filled}/{topic.segments}")
    return [Span("■" * topic.filled, role), muted("·" * (topic.segments - topic.filled)), count]


def level_span(level: Level) -> Span:
    """Return a supply in a few words, coloured as it runs low."""
    if level.days_left is None or level.days_left > _LOW_DAYS:
        return Span(level_text(level))
    return Span(level_text(level), "warn" if level.days_left else "bad")
