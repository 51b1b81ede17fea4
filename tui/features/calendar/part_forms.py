"""A form for each part of a calendar, with the month drawn beside it as it is typed."""

from collections.abc import Callable
from typing import NamedTuple

from rules.base.refusal import Refusal
from rules.base.text import clean_name, first_few
from rules.calendar.editing import CalendarDraft, CalendarEdit, apply_edit, editable_text
from tui.features.calendar.draft_wording import lost_line, month_lines, today_line
from tui.kit.fields import Field, Values, checkbox
from tui.kit.form import Form
from tui.text.lines import Line, Span

_FIELDS_WIDTH, _MONTH_WIDTH = 38, 35


class CalendarPart(NamedTuple):
    name: str
    summary: str
    fields: list[Field]


def _list(key: str, text: str | None, hint: str) -> Field:
    return Field(key, "", text, "lines", hint=hint, blank="none")


def calendar_parts(draft: CalendarDraft) -> list[CalendarPart]:
    """Return the editor's parts, each with a summary and its form's fields."""
    calendar, text, today = draft.calendar, editable_text(draft), draft.almanac.short(draft.today_number)
    first = calendar.months[0].name
    months = _list(
        "months",
        text.months,
        "One a line, in order: “Thaw 30”, “Midsummer festival”, “Feast 5 festival in the week”, "
        "or for a leap month “Drift 20 every 3”.",
    )
    week = [
        _list("week", text.week, "One weekday a line, or just how many there are."),
        checkbox(
            "weeks_restart", "Restart", "Each month starts a new week.", text.weeks_restart, extra=False
        ),
    ]
    leap_days = _list(
        "leap_days",
        text.leap_days,
        f"“{first} +1 every 4”, or in full “Long Night: {first} +1 every 400,!100,4 from 2 after 15 "
        "outside the week”. The first number that divides the year decides, and ! means no.",
    )
    seasons = _list(
        "seasons", text.seasons, f"One a line: “spring: 1 {first}”. Or all by length: “spring: 91.3 days”."
    )
    moons = _list("moons", text.moons, f"One a line: “Pale: 29.5 days, new on {today}”.")
    eras = [
        _list("eras", text.eras, f"One a line: “After the Flood (AF): 1 {first} 1”. AF follows the year."),
        Field("year_prefix", "Before", text.year_prefix, hint="Text before every year.", blank="none"),
        Field(
            "year_suffix",
            "After",
            text.year_suffix,
            hint="Text after a year whose era has no label.",
            blank="none",
        ),
        checkbox("year_zero", "Year 0", "Without it, -1 comes just before 1.", text.year_zero, extra=False),
    ]
    weekdays = draft.almanac.week_names(draft.today_number)
    dates = [
        Field("today", "Date", text.today, hint="Every other day takes its date from this one."),
        Field(
            "weekday",
            "Weekday",
            "",
            "pick",
            weekdays,
            "Every other day's weekday follows from this one.",
            "unchanged",
        ),
    ]
    leaps = (leap.name or calendar.months[leap.month].name for leap in calendar.leap_days)
    return [
        CalendarPart(
            "Months",
            f"{len(calendar.months)}: {first_few(month.name for month in calendar.months)}",
            [months],
        ),
        CalendarPart("Week", f"{len(calendar.weekdays)}: {first_few(calendar.weekdays)}", week),
        CalendarPart("Leap days", first_few(leaps), [leap_days]),
        CalendarPart("Seasons", first_few(season.name for season in calendar.seasons), [seasons]),
        CalendarPart("Moons", first_few(moon.name for moon in calendar.moons), [moons]),
        CalendarPart("Eras", first_few(era.name for era in calendar.eras) or calendar.year_suffix, eras),
        CalendarPart("Today", draft.almanac.text(draft.today_number), dates),
        CalendarPart("Name", calendar.name, [Field("name", "Name", text.name, check=clean_name)]),
    ]


def _edit_from(values: Values, draft: CalendarDraft) -> CalendarEdit:
    return values.changes(draft).request(CalendarEdit)


def _changed_month(old: CalendarDraft, new: CalendarDraft) -> int | None:
    """Return the index of a month that differs between the drafts, if any does."""
    was, now = old.calendar, new.calendar
    months = [index for index, month in enumerate(now.months) if month not in was.months]
    months += [leap.month for leap in now.leap_days if leap not in was.leap_days]
    months += [season.month for season in now.seasons if season not in was.seasons and not season.days]
    return months[0] if months else None


def _day_to_draw(draft: CalendarDraft, month: int | None) -> int:
    """Return a day of that month in the next year in which it is longest, so that a leap day shows.

    A one-day festival is drawn with the month before it.
    """
    if month is None:
        return draft.today_number
    math = draft.almanac.math
    year = math.year_index(draft.today.year)
    dated_months = [dated for count in range(year, year + 20) if (dated := math.find_month(count, month))]
    if not dated_months:
        return draft.today_number
    dated = max(dated_months, key=lambda dated: dated.length)
    return dated.start - 1 if dated.month.festival and dated.length == 1 else dated.start


class _Preview:
    """Draws the month beside the form. While a line is half typed, it keeps the last valid month."""

    def __init__(self, draft: CalendarDraft) -> None:
        self.start = self.drawn = draft
        self.month: int | None = None

    def __call__(self, values: Values) -> list[Line]:
        notes: list[Line] = []
        try:
            draft = apply_edit(self.start, _edit_from(values, self.start))
        except Refusal as refusal:
            notes.append(Span(str(refusal), "warn"))
        else:
            if (touched := _changed_month(self.drawn, draft)) is not None:
                self.month = touched
            self.drawn = draft
            notes.append(today_line(draft))
            if lost := draft.lost[len(self.start.lost) :]:
                notes.append(lost_line(lost))
        return [*month_lines(self.drawn, _day_to_draw(self.drawn, self.month), _MONTH_WIDTH), "", *notes]


def part_form(part: CalendarPart, draft: CalendarDraft, keep: Callable[[CalendarEdit], object]) -> Form:
    """Return the form for one part. Confirming it passes the edit to `keep`."""
    return Form(
        f"Calendar: {part.name.lower()}",
        part.fields,
        lambda values: keep(_edit_from(values, draft)),
        "Done",
        preview=_Preview(draft),
        left=_FIELDS_WIDTH,
    )
