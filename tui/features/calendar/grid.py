"""A month as a grid."""

from collections.abc import Callable
from typing import NamedTuple

from rules.calendar.almanac import Almanac
from rules.state.campaign import Campaign
from tui.features.calendar.wording import Mark
from tui.text.lines import Line, OnClick, Span, fit, muted, wrapped

_NARROWEST, _WIDEST, _TALLEST = 6, 22, 5
Cells = dict[tuple[int | None, bool, int, int], list[list[Span]]]


def festival_line(
    almanac: Almanac,
    label: str,
    festivals: list[range],
    marked: dict[int, list[Mark]],
    choose: Callable[[int], object] | None = None,
) -> list[Span]:
    """The festivals on one side of a month, with the signs of what falls in them."""
    line = [muted(f" {label}")]
    for days in festivals:
        length = f" ({len(days)} days)" if len(days) > 1 else ""
        click = OnClick(choose, days[0]) if choose else None
        line.append(Span(f" {almanac.month_name(days[0])}{length}", "key", click))
        if signs := dict.fromkeys(mark.sign for day in days for mark in marked.get(day, ())):
            line += [Span(" "), *signs]
        line.append(muted(","))
    return line[:-1]


class MonthGrid(NamedTuple):
    campaign: Campaign
    day: int  # the month is this day's
    marked: dict[int, list[Mark]]
    choose: Callable[[int], object] | None = None  # on screen, where the day shows as chosen
    drawn: Cells | None = None  # kept from one key to the next, as a move changes only two days

    def _cell(self, day: int | None, width: int, height: int) -> list[list[Span]]:
        drawn = {} if self.drawn is None else self.drawn
        key = day, day == self.day, width, height
        if key not in drawn:
            drawn[key] = self._draw_cell(day, width, height)
        return drawn[key]

    def _draw_cell(self, day: int | None, width: int, height: int) -> list[list[Span]]:
        if day is None:
            return [fit("", width)] * height
        today, marks = self.campaign.day, self.marked.get(day, [])
        place = self.campaign.almanac.date(day).day
        number = Span(f"{place:3} ", "muted" if day < today else "")
        number = Span(f"[{place}]".rjust(4), "title") if day == today else number
        signs = list(dict.fromkeys(mark.sign for mark in marks))[: max(width - 4, 0)]
        top = fit([number, *signs], width)
        if self.choose and day == self.day:
            top = [span._replace(role="cursor") for span in top]
        texts = [Span(f" {mark.text}", mark.sign.role) for mark in marks if mark.text and width > 9]
        folded = wrapped(texts[:height], width)
        words = [fit(line, width) for line in (folded if len(folded) < height else texts)]
        click = OnClick(self.choose, day) if self.choose else None
        rows = [top, *words, *[fit("", width)] * height][:height]
        return [[span._replace(click=click) for span in row] for row in rows]

    def _week(self, days: list[int | None], width: int, height: int) -> list[Line]:
        """Cells that are large enough get rules between them."""
        ruled = height > 2
        cells = [self._cell(day, width - ruled, height - ruled) for day in days]
        edge = [muted("│")] * ruled
        rows = [[span for cell in cells for span in (*edge, *cell[y])] + edge for y in range(height - ruled)]
        almanac, first = self.campaign.almanac, days[0]
        if len(days) == 1 and first is not None and almanac.weekday(first) is None:
            rows[0].append(Span(f" {almanac.festival(first) or 'outside the week'}", "key"))
        return [*rows, *[muted("─" * (width * len(days) + 1))] * ruled]

    def lines(self, width: int, height: int | None = None) -> list[Line]:
        """With too little room, it shows the weeks and weekdays around the day."""
        almanac = self.campaign.almanac
        weeks, names = almanac.month_grid(self.day), almanac.week_names(self.day)
        row = next(place for place, week in enumerate(weeks) if self.day in week)
        across = min(len(names), max(width // _NARROWEST, 1))
        before, after = almanac.adjacent_festivals(self.day)
        down = len(weeks) if height is None else max(height - 1 - bool(before) - bool(after), 1)
        left = weeks[row].index(self.day) // across * across
        wide, tall = min((width - 1) // across, _WIDEST), min(max(down // len(weeks), 1), _TALLEST)
        header = [
            span for name in names[left : left + across] for span in fit(muted(f" {name[: wide - 1]}"), wide)
        ]
        lines: list[Line] = [header if almanac.locate(self.day)[0].month.in_week else ""]
        if before:
            lines.insert(0, fit(festival_line(almanac, "After", before, self.marked, self.choose), width))
        for week in weeks[row // down * down :][:down]:
            lines += self._week(week if len(week) == 1 else week[left : left + across], wide, tall)
        if after:
            lines.append(fit(festival_line(almanac, "Then", after, self.marked, self.choose), width))
        return lines
