"""Changing a calendar part by part. Today keeps its date, weekday and moons unless they are edited."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rules.base import limits
from rules.base.refusal import Refusal, check_range
from rules.base.text import choose, clean_name, one_line
from rules.calendar import checks, notation
from rules.calendar.almanac import Almanac
from rules.calendar.date_parsing import parse_date
from rules.calendar.model import Calendar, Date
from rules.calendar.words import date_key

T = TypeVar("T")
_LONGEST_LINE = 5 * limits.NAME


class CalendarEdit(NamedTuple):
    """A calendar as text, with each list one to a line. None leaves a part as it is."""

    name: str | None = None
    months: str | None = None
    week: str | None = None
    weeks_restart: bool | None = None
    leap_days: str | None = None
    seasons: str | None = None
    moons: str | None = None
    eras: str | None = None
    year_prefix: str | None = None
    year_suffix: str | None = None
    year_zero: bool | None = None
    today: str | None = None
    weekday: str | None = None


class CalendarDraft(NamedTuple):
    """A calendar being edited. Its almanac's days are the calendar's own day numbers."""

    calendar: Calendar
    today: Date
    lost: tuple[str, ...] = ()  # what lay in a month that has gone

    @property
    def almanac(self) -> Almanac:
        return Almanac(self.calendar, 0)

    @property
    def today_number(self) -> int:
        return self.almanac.day_of(self.today)

    def with_fields(self, **fields: object) -> "CalendarDraft":
        return self._replace(calendar=checks.check_calendar(replace(self.calendar, **fields)))


def editable_text(draft: CalendarDraft) -> CalendarEdit:
    calendar, almanac, today = draft.calendar, draft.almanac, draft.today_number
    return CalendarEdit(
        calendar.name,
        "\n".join(map(notation.month_line, calendar.months)),
        "\n".join(calendar.weekdays),
        calendar.weeks_restart,
        "\n".join(notation.leap_line(calendar, leap) for leap in calendar.leap_days),
        "\n".join(notation.season_line(calendar, season) for season in calendar.seasons),
        "\n".join(notation.moon_line(almanac, today, moon) for moon in calendar.moons),
        "\n".join(notation.era_line(almanac, era) for era in calendar.eras),
        calendar.year_prefix,
        calendar.year_suffix,
        calendar.year_zero,
        almanac.short(today),
        almanac.weekday(today) or "",
    )


def match_names(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """Where each old name is in the new list. One that has gone was renamed to what took its place."""
    before, after = list(map(date_key, old)), list(map(date_key, new))
    found = {place: after.index(name) for place, name in enumerate(before) if name in after}
    for change, start, end, new_start, new_end in SequenceMatcher(None, before, after, False).get_opcodes():
        if change == "replace":
            gone = [place for place in range(start, end) if place not in found]
            come = [place for place in range(new_start, new_end) if after[place] not in before]
            found.update(zip(gone, come, strict=False))
    return found


def nearest_date(calendar: Calendar, date: Date) -> Date:
    """The date, or the last before it in its year that the calendar has."""
    almanac = Almanac(calendar, 0)
    return almanac.date(almanac.nearest_day(almanac.math.year_index(date.year), date.month, date.day))


def _lines(text: str, what: str, most: int) -> list[str]:
    """One to a line, or all on one line with semicolons between."""
    listed = text.splitlines() if "\n" in text.strip() else text.split(";")
    lines = [line for line in map(one_line, listed) if line]
    check_range(len(lines), 0, most, f"The number of {what}")
    check_range(max(map(len, lines), default=0), 0, _LONGEST_LINE, f"The length of a line of {what}")
    return lines


def _read(
    text: str,
    what: str,
    most: int,
    old: Sequence[T],
    old_text: str | None,
    read: Callable[[str, T | None], T],
) -> tuple[T, ...]:
    """A line left as it was keeps its part exactly."""
    old_lines = (old_text or "").splitlines()
    lines = _lines(text, what, most)
    was = {new: place for place, new in match_names(old_lines, lines).items()}
    parts = []
    for place, line in enumerate(lines):
        before = old[was[place]] if place in was else None
        try:
            parts.append(before if before and line == old_lines[was[place]] else read(line, before))
        except Refusal as refusal:
            raise Refusal(f"In the {what}, “{line[:40]}”: {refusal}") from None
    return tuple(parts)


def _refuse_twins(names: Sequence[str], what: str) -> None:
    seen = set()
    for name in names:
        if date_key(name) in seen or not date_key(name):
            raise Refusal(f"The {what} “{name}” cannot be told from another when typed. Rename it.")
        seen.add(date_key(name))


def _with_weekday(draft: CalendarDraft, column: int | None) -> CalendarDraft:
    """Turns the week so that today is in that column, where the week runs on and today is inside it."""
    now = draft.almanac.column(draft.today_number)
    if now is None or column is None:
        return draft
    calendar = draft.calendar
    return draft.with_fields(first_weekday=(calendar.first_weekday + column - now) % len(calendar.weekdays))


def _reframed(old: CalendarDraft, calendar: Calendar, moved: dict[int, int] | None = None) -> CalendarDraft:
    """The sketch with a year of another shape. `moved` gives each old month's new place."""

    def carried(date: Date) -> Date:
        return nearest_date(calendar, replace(date, month=(moved or {}).get(date.month, date.month)))

    new = old._replace(calendar=checks.check_calendar(calendar), today=carried(old.today))
    shift = new.today_number - old.today_number
    new = new.with_fields(
        moons=tuple(replace(moon, new=moon.new + shift) for moon in calendar.moons),
        seasons_start=calendar.seasons_start + (shift if any(s.days for s in calendar.seasons) else 0),
        eras=tuple(replace(era, start=era.start and carried(era.start)) for era in calendar.eras),
    )
    return _with_weekday(new, old.almanac.column(old.today_number))


def _with_months(draft: CalendarDraft, text: str) -> CalendarDraft:
    old = draft.calendar
    months = _read(
        text, "months", checks.MAX_MONTHS, old.months, editable_text(draft).months, notation.read_month
    )
    _refuse_twins([month.name for month in months], "month")
    moved = match_names([month.name for month in old.months], [month.name for month in months])
    lost = [f"the leap day in {old.months[x.month].name}" for x in old.leap_days if x.month not in moved]
    lost += [f"the season {x.name}" for x in old.seasons if not x.days and x.month not in moved]
    calendar = replace(
        old,
        months=months,
        leap_days=tuple(replace(x, month=moved[x.month]) for x in old.leap_days if x.month in moved),
        seasons=tuple(
            replace(x, month=moved.get(x.month, 0)) for x in old.seasons if x.days or x.month in moved
        ),
    )
    return _reframed(draft, calendar, moved)._replace(lost=(*draft.lost, *lost))


def _with_week(draft: CalendarDraft, text: str) -> CalendarDraft:
    names = _lines(text if "\n" in text.strip() else text.replace(",", "\n"), "weekdays", checks.MAX_WEEKDAYS)
    if len(names) == 1 and names[0].isascii() and names[0].isdigit():
        days = check_range(int(names[0]), 1, checks.MAX_WEEKDAYS, "The number of weekdays")
        names = [f"Day {place}" for place in range(1, days + 1)]
    column = draft.almanac.column(draft.today_number)
    new = draft.with_fields(weekdays=tuple(clean_name(name, "weekday's name") for name in names))
    moved = match_names(draft.calendar.weekdays, names)
    return _with_weekday(new, None if column is None else moved.get(column, column))


def _with_leap_days(draft: CalendarDraft, text: str) -> CalendarDraft:
    old, read = draft.calendar, partial(notation.read_leap, draft.calendar)
    leap_days = _read(
        text, "leap days", checks.MAX_LEAP_DAYS, old.leap_days, editable_text(draft).leap_days, read
    )
    return _reframed(draft, replace(old, leap_days=leap_days))


def _with_seasons(draft: CalendarDraft, text: str) -> CalendarDraft:
    old, almanac = draft.calendar, draft.almanac
    seasons = _read(
        text,
        "seasons",
        checks.MAX_MONTHS,
        old.seasons,
        editable_text(draft).seasons,
        lambda line, _: notation.read_season(almanac, line),
    )
    if len({bool(season.days) for season in seasons}) > 1:
        raise Refusal("Some seasons have a first day and some a length. Give them all the same way.")
    if any(season.days for season in seasons) and not any(season.days for season in old.seasons):
        year_start = almanac.math.days.before(almanac.math.year_index(draft.today.year))
        return draft.with_fields(seasons=seasons, seasons_start=float(year_start))
    return draft.with_fields(seasons=seasons)


def _with_moons(draft: CalendarDraft, text: str) -> CalendarDraft:
    read = partial(notation.read_moon, draft.almanac, draft.today_number)
    moons = _read(text, "moons", checks.MAX_MOONS, draft.calendar.moons, editable_text(draft).moons, read)
    _refuse_twins([moon.name for moon in moons], "moon")
    return draft.with_fields(moons=moons)


def _with_eras(draft: CalendarDraft, text: str) -> CalendarDraft:
    eras = _read(
        text,
        "eras",
        checks.MAX_MONTHS,
        draft.calendar.eras,
        editable_text(draft).eras,
        lambda line, _: notation.read_era(draft.almanac, draft.today_number, line),
    )
    return draft.with_fields(eras=eras)


def _with_todays_weekday(draft: CalendarDraft, name: str) -> CalendarDraft:
    week = draft.almanac.week_names(draft.today_number)
    column = choose("weekday", name, {each: place for place, each in enumerate(week)})
    new = _with_weekday(draft, column)
    now = new.almanac.weekday(new.today_number)
    if now is None:
        raise Refusal("Today is outside the week, so it has no weekday. Leave that empty.")
    if now != week[column]:
        raise Refusal(
            f"The week starts with the month, so today is {now}. Let the weeks run on to change it."
        )
    return new


def _label(text: str) -> str:
    return clean_name(text, "year's label") if text.strip() else ""


def apply_edit(draft: CalendarDraft, parts: CalendarEdit) -> CalendarDraft:
    """Applies the parts that are given, each after those that it may name."""
    if parts.name is not None:
        draft = draft.with_fields(name=clean_name(parts.name, "calendar's name"))
    if parts.year_prefix is not None:
        draft = draft.with_fields(year_prefix=_label(parts.year_prefix))
    if parts.year_suffix is not None:
        draft = draft.with_fields(year_suffix=_label(parts.year_suffix))
    if parts.year_zero is not None:
        draft = _reframed(draft, replace(draft.calendar, year_zero=parts.year_zero))
    if parts.months is not None:
        draft = _with_months(draft, parts.months)
    if parts.leap_days is not None:
        draft = _with_leap_days(draft, parts.leap_days)
    if parts.week is not None:
        draft = _with_week(draft, parts.week)
    if parts.weeks_restart is not None:
        draft = _reframed(draft, replace(draft.calendar, weeks_restart=parts.weeks_restart))
    if parts.today:
        draft = draft._replace(today=parse_date(draft.almanac, parts.today, draft.today_number))
    if parts.weekday:
        draft = _with_todays_weekday(draft, parts.weekday)
    if parts.seasons is not None:
        draft = _with_seasons(draft, parts.seasons)
    if parts.moons is not None:
        draft = _with_moons(draft, parts.moons)
    if parts.eras is not None:
        draft = _with_eras(draft, parts.eras)
    return draft
