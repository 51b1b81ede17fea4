"""The days that the timeline shows, and the ruler over them."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from rules.calendar.almanac import Almanac
from tui.text.lines import Span, fit, muted, width_of

_MONTH_COLUMNS = 4  # a month that is narrower than this is not named
_YEAR_COLUMNS = 8  # between the years that are named


class DayWindow(NamedTuple):
    first: int
    scale: int  # days in a column
    columns: int

    @property
    def last(self) -> int:
        """Return the last day shown."""
        return self.first + self.scale * self.columns - 1

    def column(self, day: int) -> int:
        """Return the column of a day, which may be outside the window."""
        return (day - self.first) // self.scale

    def days(self, column: int) -> range:
        """Return the days in a column."""
        return range(self.first + column * self.scale, self.first + (column + 1) * self.scale)

    def with_day_at(self, day: int, column: int) -> "DayWindow":
        """Return the window scrolled to put a day in a column, or further left to avoid days before 0.

        The same days always share a column, however it is scrolled.
        """
        first = (day // self.scale - column) * self.scale
        return self._replace(first=max(first, 0) if day >= 0 else first)


def _year_and_month(almanac: Almanac) -> tuple[int, int]:
    year = max(almanac.add_years(0, 1), 1)
    return year, max(year // max(sum(not month.festival for month in almanac.calendar.months), 1), 1)


def zoom_levels(almanac: Almanac) -> dict[int, str]:
    """Return the name of each zoom by its days to a column, closest first."""
    year, month = _year_and_month(almanac)
    week = len(almanac.week_names(0)) or 7
    named = {3: "3 days", week: "week", 3 * month: "quarter", month: "month", year: "year", 1: "day"}
    return dict(sorted(named.items()))


def zoom_text(almanac: Almanac, window: DayWindow) -> str:
    """Return the name of the window's zoom, such as "week"."""
    return zoom_levels(almanac).get(window.scale, f"{window.scale:,} days")


def span_text(almanac: Almanac, window: DayWindow) -> str:
    """Return the months or years that the window covers."""
    first, last = almanac.year(window.first), almanac.year(window.last)
    if first != last:
        return f"Years {first} to {last}"
    return f"{almanac.month_name(window.first)} to {almanac.month_title(window.last)}"


def place_labels(labels: Iterable[tuple[int, Span]], columns: int) -> list[Span]:
    """Return a line with each label at its column. A label that has no room is left out."""
    line: list[Span] = []
    used = -1
    for column, label in labels:
        if column > used and column + width_of(label) <= columns:
            line += [Span(" " * (column - max(used, 0))), label]
            used = column + width_of(label)
    return fit(line, columns)


def _spaced(labels: list[tuple[int, Span]], columns: int) -> list[Span]:
    """Place the labels, without the first if it would run into the second."""
    if len(labels) > 1 and labels[0][0] + width_of(labels[0][1]) >= labels[1][0]:
        labels = labels[1:]
    return place_labels(labels, columns)


def _has_room(almanac: Almanac, window: DayWindow, day: int) -> bool:
    """Return whether a day's number fits before the next month's tick and the window's edge."""
    return day + 3 <= min(window.last, almanac.month_days(day)[-1])


def _year_starts(almanac: Almanac, window: DayWindow, every: int) -> list[tuple[int, Span]]:
    """Return a label for the start of each year that is a multiple of `every`."""
    ends = range(window.first - 1, window.last + 1, window.scale)
    return [
        (column, Span(str(year), "title"))
        for column, (before, year) in enumerate(pairwise(map(almanac.year, ends)))
        if year != before and year % every == 0
    ]


def _month_starts(almanac: Almanac, window: DayWindow, axis: list[str]) -> list[tuple[int, Span]]:
    """Return a label for each month. Also mark the months on `axis`, and days at the closest zoom."""
    labels: list[tuple[int, Span]] = []
    before = almanac.date(window.first - 1)
    for column in range(window.columns):
        day = window.days(column)[-1]
        date = almanac.date(day)
        new_year, new_month = date.year != before.year, date.month != before.month
        before = date
        if new_year or new_month or column == 0:
            name = almanac.month_name(day)
            labels.append(
                (column, Span(f"{name} {date.year}", "title") if new_year or not column else Span(name))
            )
            axis[column] = "┬" if new_year or new_month else "─"
        elif window.scale == 1 and date.day % 5 == 0 and _has_room(almanac, window, day):
            axis[column : column + len(str(date.day))] = str(date.day)
    return labels


def ruler(almanac: Almanac, window: DayWindow) -> tuple[list[Span], str]:
    """Return the line of month or year names, and the axis beneath it."""
    year_days, month_days = _year_and_month(almanac)
    axis = ["─"] * window.columns
    if month_days >= _MONTH_COLUMNS * window.scale:
        labels = _month_starts(almanac, window, axis)
    else:
        every = next((n for n in (1, 2, 5, 10) if n * year_days >= _YEAR_COLUMNS * window.scale), 10)
        labels = _year_starts(almanac, window, every)
        for column, _ in labels:
            axis[column] = "┬"
    return _spaced(labels, window.columns) if labels else [muted("")], "".join(axis[: window.columns])
