"""Text for a calendar that is being edited: a small month, and what saving it would change."""

from collections.abc import Iterable

from rules.base.text import first_few, plural
from rules.calendar.editing import CalendarDraft
from rules.calendar.moons import MoonPhase
from rules.play.calendar_edit import Effects
from tui.features.calendar.grid import festival_line
from tui.features.calendar.wording import MOONS
from tui.text.lines import Line, Span, fit, muted, title
from tui.text.phrases import date_text

_MAX_WEEKS = 12
_MAX_EXAMPLES = 6


def _day_cell(draft: CalendarDraft, day: int | None, width: int) -> list[Span]:
    if day is None:
        return fit("", width)
    dated, place = draft.almanac.locate(day)
    role = "key" if place in dated.leap_days else ""
    number = Span(f"{place:{width - 1}}", "cursor" if day == draft.today_number else role)
    return fit([number, muted(_moon_sign(draft.almanac.moons(day)))], width)


def _moon_sign(phases: list[MoonPhase]) -> str:
    return next((MOONS[phase.quarter] for phase in phases if phase.quarter in ("new", "full")), " ")


def month_lines(draft: CalendarDraft, day: int, width: int) -> list[Line]:
    """Draw the month that contains one of the calendar's own day numbers, in a small grid."""
    almanac = draft.almanac
    days, names, weeks = almanac.month_days(day), almanac.week_names(day), almanac.month_grid(day)
    cell = min(max(width // len(names), 3 if len(days) < 100 else 4), 5)
    across = width // cell
    seasons = " to ".join(dict.fromkeys(filter(None, map(almanac.season, (days[0], days[-1])))))
    lines: list[Line] = [[title(almanac.month_title(day)), muted(f" {seasons}")]]
    before, after = almanac.adjacent_festivals(day)
    if before:
        lines.append(festival_line(almanac, "After", before, {}))
    if any(map(almanac.weekday, days[:400])):
        initials = (name.removeprefix("Day ")[: cell - 1] for name in names[:across])
        lines.append([span for name in initials for span in fit(muted(f"{name} "), cell, right=True)])
    for week in weeks[:_MAX_WEEKS]:
        row = [span for each in week[:across] for span in _day_cell(draft, each, cell)]
        if len(week) == 1 and week[0] is not None and almanac.weekday(week[0]) is None:
            row.append(Span(f" {almanac.festival(week[0]) or 'outside the week'}", "key"))
        lines.append(row)
    if len(weeks) > _MAX_WEEKS or len(names) > across:
        lines.append(muted(f"… {plural(len(days), 'day')} in weeks of {len(names)}"))
    if after:
        lines.append(festival_line(almanac, "Then", after, {}))
    return lines


def today_line(draft: CalendarDraft) -> Span:
    """Return a line with today's date and the length of its year."""
    math = draft.almanac.math
    days = sum(dated.length for dated in math.months_of_year(math.year_index(draft.today.year)))
    today = date_text(draft.almanac, draft.today_number)
    return muted(f"Today is {today}. The year {draft.today.year} has {plural(days, 'day')}.")


def lost_line(lost: Iterable[str]) -> Span:
    """Return the warning for seasons and leap days whose month was deleted."""
    return Span(f"Deleted with its month: {first_few(lost)}.", "warn")


def effect_lines(effects: Effects) -> list[Line]:
    """Return lines that say which dates saving the calendar changes."""
    entries = plural(effects.entries, "entry", "entries")
    if effects.redated:
        summary = f"Of the journal's {entries}, {effects.redated:,} will show another date."
    else:
        summary = "No date in the journal changes."
    lines: list[Line] = [[title(summary), " Every event and every Save keeps its day."]]
    for what, was, now in effects.examples[:_MAX_EXAMPLES]:
        lines.append([f"  {was} becomes {now}", muted(f": {what.splitlines()[0][:70]}")])
    if len(effects.examples) > _MAX_EXAMPLES:
        lines.append(muted(f"  and {len(effects.examples) - _MAX_EXAMPLES:,} more in the future"))
    return lines
