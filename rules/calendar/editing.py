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
from rules.calendar.model import Calendar, Date, Moon, date_key
from rules.calendar.moons import new_moon

T = TypeVar("T")
_MAX_LINE_LENGTH = 5 * limits.NAME


class CalendarEdit(NamedTuple):
    """A calendar's parts as text, with one item to a line. None leaves a part unchanged."""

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
    """A calendar that is being edited, with today's date in it."""

    calendar: Calendar
    today: Date
    lost: tuple[str, ...] = ()  # the seasons and leap days of deleted months

    @property
    def almanac(self) -> Almanac:
        """Return an almanac whose days are the calendar's own day numbers."""
        return Almanac(self.calendar, 0)

    @property
    def today_number(self) -> int:
        """Return the calendar's own day number for today."""
        return self.almanac.day_of(self.today)

    def with_fields(self, **fields: object) -> "CalendarDraft":
        """Return the draft with these fields of its calendar replaced and checked."""
        return self._replace(calendar=checks.check_calendar(replace(self.calendar, **fields)))


def editable_text(draft: CalendarDraft) -> CalendarEdit:
    """Return every part of the draft as the text that the editor shows."""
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
    """Return the new index of each old name. A name replaced by a new one counts as renamed."""
    before, after = list(map(date_key, old)), list(map(date_key, new))
    found = {index: after.index(name) for index, name in enumerate(before) if name in after}
    for change, start, end, new_start, new_end in SequenceMatcher(None, before, after, False).get_opcodes():
        if change == "replace":
            removed = [index for index in range(start, end) if index not in found]
            added = [index for index in range(new_start, new_end) if after[index] not in before]
            found.update(zip(removed, added, strict=False))
    return found


def match_months(old: Calendar, new: Calendar) -> dict[int, int]:
    """Return the new index of each old month that was kept or renamed."""
    return match_names([month.name for month in old.months], [month.name for month in new.months])


def nearest_date(calendar: Calendar, date: Date) -> Date:
    """Return the date if the calendar has it, or else the last date before it in its year."""
    almanac = Almanac(calendar, 0)
    return almanac.date(almanac.nearest_day(almanac.math.year_index(date.year), date.month, date.day))


def _lines(text: str, what: str, limit: int) -> list[str]:
    """Split a list that has one item to a line, or all on one line with semicolons between."""
    listed = text.splitlines() if "\n" in text.strip() else text.split(";")
    lines = [line for line in map(one_line, listed) if line]
    check_range(len(lines), 0, limit, f"The number of {what}")
    check_range(max(map(len, lines), default=0), 0, _MAX_LINE_LENGTH, f"The length of a line of {what}")
    return lines


def _parse_list(
    draft: CalendarDraft, part: str, text: str, limit: int, read: Callable[[str, T | None], T]
) -> tuple[T, ...]:
    """Parse one part, such as "moons". An unchanged line keeps its old item, with all that it omits."""
    what, old = part.replace("_", " "), getattr(draft.calendar, part)
    old_lines = getattr(editable_text(draft), part).splitlines()
    lines = _lines(text, what, limit)
    was = {new: index for index, new in match_names(old_lines, lines).items()}
    parts = []
    for index, line in enumerate(lines):
        before = old[was[index]] if index in was else None
        if before and line == old_lines[was[index]]:
            parts.append(before)
            continue
        try:
            parts.append(read(line, before))
        except Refusal as refusal:
            raise Refusal(f"In the {what}, “{line[:40]}”: {refusal}") from None
    return tuple(parts)


def _refuse_duplicates(names: Sequence[str], what: str) -> None:
    seen = set()
    for name in names:
        if date_key(name) in seen or not date_key(name):
            raise Refusal(f"The {what} “{name}” is too much like another to be typed. Rename it.")
        seen.add(date_key(name))


def _with_weekday(draft: CalendarDraft, column: int | None) -> CalendarDraft:
    """Shift the week so that today has this weekday index, if today is inside the week."""
    now = draft.almanac.weekday_index(draft.today_number)
    if now is None or column is None:
        return draft
    calendar = draft.calendar
    return draft.with_fields(first_weekday=(calendar.first_weekday + column - now) % len(calendar.weekdays))


def _with_year_structure(
    old: CalendarDraft, calendar: Calendar, moved: dict[int, int] | None = None
) -> CalendarDraft:
    """Return the draft with other months or leap days, keeping today's date, weekday and moons.

    `moved` gives the new index of each old month.
    """

    def convert_date(date: Date) -> Date:
        return nearest_date(calendar, replace(date, month=(moved or {}).get(date.month, date.month)))

    def with_same_phase(moon: Moon) -> Moon:
        age = old.today_number - new_moon(old.almanac.math, moon, old.today_number)
        if reset := moon.reset:
            moon = replace(moon, reset=replace(reset, month=(moved or {}).get(reset.month, reset.month)))
        new_age = new.today_number - new_moon(new.almanac.math, moon, new.today_number)
        return replace(moon, new=moon.new + (new_age - age))

    new = old._replace(calendar=checks.check_calendar(calendar), today=convert_date(old.today))
    shift = new.today_number - old.today_number
    seasons_shift = shift if any(season.days for season in calendar.seasons) else 0
    new = new.with_fields(
        moons=tuple(map(with_same_phase, calendar.moons)),
        seasons_start=calendar.seasons_start + seasons_shift,
        eras=tuple(replace(era, start=era.start and convert_date(era.start)) for era in calendar.eras),
    )
    return _with_weekday(new, old.almanac.weekday_index(old.today_number))


def _with_months(draft: CalendarDraft, text: str) -> CalendarDraft:
    old = draft.calendar
    months = _parse_list(draft, "months", text, checks.MAX_MONTHS, notation.read_month)
    _refuse_duplicates([month.name for month in months], "month")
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
    return _with_year_structure(draft, calendar, moved)._replace(lost=(*draft.lost, *lost))


def _with_week(draft: CalendarDraft, text: str) -> CalendarDraft:
    if "\n" not in text.strip():
        text = text.replace(",", "\n")
    names = _lines(text, "weekdays", checks.MAX_WEEKDAYS)
    if len(names) == 1 and names[0].isascii() and names[0].isdigit():
        days = check_range(int(names[0]), 1, checks.MAX_WEEKDAYS, "The number of weekdays")
        names = [f"Day {index}" for index in range(1, days + 1)]
    column = draft.almanac.weekday_index(draft.today_number)
    new = draft.with_fields(weekdays=tuple(clean_name(name, "weekday's name") for name in names))
    moved = match_names(draft.calendar.weekdays, names)
    return _with_weekday(new, None if column is None else moved.get(column, column))


def _with_leap_days(draft: CalendarDraft, text: str) -> CalendarDraft:
    old, read = draft.calendar, partial(notation.read_leap, draft.calendar)
    leap_days = _parse_list(draft, "leap_days", text, checks.MAX_LEAP_DAYS, read)
    return _with_year_structure(draft, replace(old, leap_days=leap_days))


def _with_seasons(draft: CalendarDraft, text: str) -> CalendarDraft:
    old, almanac = draft.calendar, draft.almanac
    seasons = _parse_list(
        draft, "seasons", text, checks.MAX_MONTHS, lambda line, _: notation.read_season(almanac, line)
    )
    if len({bool(season.days) for season in seasons}) > 1:
        raise Refusal("Some seasons have a first day and some a length. Give them all the same way.")
    if any(season.days for season in seasons) and not any(season.days for season in old.seasons):
        year_start = almanac.math.days.before(almanac.math.year_index(draft.today.year))
        return draft.with_fields(seasons=seasons, seasons_start=float(year_start))
    return draft.with_fields(seasons=seasons)


def _with_moons(draft: CalendarDraft, text: str) -> CalendarDraft:
    read = partial(notation.read_moon, draft.almanac, draft.today_number)
    moons = _parse_list(draft, "moons", text, checks.MAX_MOONS, read)
    _refuse_duplicates([moon.name for moon in moons], "moon")
    return draft.with_fields(moons=moons)


def _with_eras(draft: CalendarDraft, text: str) -> CalendarDraft:
    eras = _parse_list(
        draft,
        "eras",
        text,
        checks.MAX_MONTHS,
        lambda line, _: notation.read_era(draft.almanac, draft.today_number, line),
    )
    return draft.with_fields(eras=eras)


def _with_todays_weekday(draft: CalendarDraft, name: str) -> CalendarDraft:
    week = draft.almanac.week_names(draft.today_number)
    column = choose("weekday", name, {each: index for index, each in enumerate(week)})
    new = _with_weekday(draft, column)
    now = new.almanac.weekday(new.today_number)
    if now is None:
        raise Refusal("Today is outside the week, so it has no weekday. Leave that empty.")
    if now != week[column]:
        raise Refusal(
            f"The week starts with the month, so today is {now}. To change that, stop weeks restarting."
        )
    return new


def _label(text: str) -> str:
    return clean_name(text, "year's label") if text.strip() else ""


def apply_edit(draft: CalendarDraft, parts: CalendarEdit) -> CalendarDraft:
    """Return the draft with an edit applied. Months go first, since other parts refer to them."""
    if parts.name is not None:
        draft = draft.with_fields(name=clean_name(parts.name, "calendar's name"))
    if parts.year_prefix is not None:
        draft = draft.with_fields(year_prefix=_label(parts.year_prefix))
    if parts.year_suffix is not None:
        draft = draft.with_fields(year_suffix=_label(parts.year_suffix))
    if parts.year_zero is not None:
        draft = _with_year_structure(draft, replace(draft.calendar, year_zero=parts.year_zero))
    if parts.months is not None:
        draft = _with_months(draft, parts.months)
    if parts.leap_days is not None:
        draft = _with_leap_days(draft, parts.leap_days)
    if parts.week is not None:
        draft = _with_week(draft, parts.week)
    if parts.weeks_restart is not None:
        draft = _with_year_structure(draft, replace(draft.calendar, weeks_restart=parts.weeks_restart))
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
