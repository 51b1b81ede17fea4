"""Drawing a month as a grid of days."""

from collections.abc import Callable
from typing import NamedTuple

from rules.calendar.almanac import Almanac
from rules.state.campaign import World
from tui.features.calendar.wording import Mark
from tui.text.lines import Line, OnClick, Span, fit, muted, wrapped

_MIN_CELL_WIDTH, _MAX_CELL_WIDTH, _MAX_CELL_HEIGHT = 5, 22, 6
Cells = dict[tuple[int | None, bool, int, int], list[list[Span]]]


def festival_line(
    almanac: Almanac,
    label: str,
    festivals: list[range],
    marked: dict[int, list[Mark]],
    choose: Callable[[int], object] | None = None,
) -> list[Span]:
    """Return a line that names the festivals on one side of a month, with the marks of their days."""
    line = [muted(f" {label}")]
    for days in festivals:
        length = f" ({len(days)} days)" if len(days) > 1 else ""
        click = OnClick(choose, days[0]) if choose else None
        line.append(Span(f" {almanac.month_name(days[0])}{length}", "key", click))
        if signs := dict.fromkeys(mark.sign for day in days for mark in marked.get(day, ())):
            line += [Span(" "), *signs]
        line.append(muted(","))
    return line[:-1]


def _rule(above: int, below: int, cell_width: int) -> Span:
    """Return the line between two weeks with so many days, joined to the borders of both."""
    last = max(above, below)
    joints = []
    for place in range(last + 1):
        up, down = 0 < above >= place, 0 < below >= place
        first, middle, end = "├┼┤" if up and down else "╰┴╯" if up else "╭┬╮"
        joints.append(first if place == 0 else end if place == last else middle)
    return Span(("─" * (cell_width - 1)).join(joints), "soft border")


class MonthGrid(NamedTuple):
    world: World
    day: int  # the selected day, whose month is drawn
    marked: dict[int, list[Mark]]
    choose: Callable[[int], object] | None = None  # called on a click. With it, the day is highlighted
    drawn: Cells | None = None  # a cache, since moving the cursor changes only two cells

    def _cell(self, day: int | None, width: int, height: int) -> list[list[Span]]:
        drawn = {} if self.drawn is None else self.drawn
        key = day, day == self.day, width, height
        if key not in drawn:
            drawn[key] = self._draw_cell(day, width, height)
        return drawn[key]

    def _draw_cell(self, day: int | None, width: int, height: int) -> list[list[Span]]:
        if day is None:
            return [fit("", width)] * height
        today, marks = self.world.day, self.marked.get(day, [])
        place = self.world.almanac.date(day).day
        if day == today:
            number = Span(f"[{place}]".rjust(4), "title")
        else:
            number = Span(f"{place:3} ", "muted" if day < today else "")
        signs = list(dict.fromkeys(mark.sign for mark in marks))[: max(width - 4, 0)]
        top = fit([number, *signs], width)
        if self.choose and day == self.day:
            top = [span._replace(role="cursor") for span in top]
        texts = [Span(f" {mark.text}", mark.sign.role) for mark in marks if mark.text and width > 9]
        wrapped_texts = wrapped(texts[:height], width)
        words = [fit(line, width) for line in (wrapped_texts if len(wrapped_texts) < height else texts)]
        click = OnClick(self.choose, day) if self.choose else None
        rows = [top, *words, *[fit("", width)] * height][:height]
        return [[span._replace(click=click) for span in row] for row in rows]

    def _week(self, days: list[int | None], width: int, height: int) -> list[Line]:
        """Draw one week. Cells that are tall enough get borders."""
        border = 1 if height > 2 else 0
        cells = [self._cell(day, width - border, height - border) for day in days]
        edge = [Span("│", "soft border")] if border else []
        rows = []
        for y in range(height - border):
            row = list(edge)
            for cell in cells:
                row += cell[y] + edge
            rows.append(row)
        almanac, first = self.world.almanac, days[0]
        if len(days) == 1 and first is not None and almanac.weekday(first) is None:
            rows[0].append(Span(f" {almanac.festival(first) or 'outside the week'}", "key"))
        return list(rows)

    def shows_whole_weeks(self, width: int) -> bool:
        return len(self.world.almanac.week_names(self.day)) * _MIN_CELL_WIDTH < width

    def lines(self, width: int, height: int | None = None) -> list[Line]:
        """Draw the month. With too little room, draw only the weeks and weekdays around the day."""
        almanac = self.world.almanac
        weeks, names = almanac.month_grid(self.day), almanac.week_names(self.day)
        row = next(place for place, week in enumerate(weeks) if self.day in week)
        across = min(len(names), max((width - 1) // _MIN_CELL_WIDTH, 1))
        before, after = almanac.adjacent_festivals(self.day)
        down = len(weeks) if height is None else max(height - 1 - bool(before) - bool(after), 1)
        left = weeks[row].index(self.day) // across * across
        cell_width, cell_height = (
            min((width - 1) // across, _MAX_CELL_WIDTH),
            min(max((down - 1) // len(weeks), min(down // len(weeks), 2), 1), _MAX_CELL_HEIGHT),
        )
        letters = cell_width - 1 if max(map(len, names)) < cell_width else min(cell_width - 2, 3)
        header = [
            span
            for name in names[left : left + across]
            for span in fit(muted(f" {name[:letters]}"), cell_width)
        ]
        lines: list[Line] = [header if almanac.locate(self.day)[0].month.in_week else ""]
        if before:
            lines.insert(0, fit(festival_line(almanac, "After", before, self.marked, self.choose), width))
        above = 0  # the days in the week above
        for week in weeks[row // down * down :][:down]:
            days = week if len(week) == 1 else week[left : left + across]
            if cell_height > 2:
                lines.append(_rule(above, len(days), cell_width))
            lines += self._week(days, cell_width, cell_height)
            above = len(days)
        if cell_height > 2:
            lines.append(_rule(above, 0, cell_width))
        if after:
            lines.append(fit(festival_line(almanac, "Then", after, self.marked, self.choose), width))
        return lines
