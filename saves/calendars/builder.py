"""What every calendar reader shares: cleaning names, checking dates, and listing what was left out."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from rules.base import limits
from rules.base.refusal import Refusal, check_range
from rules.base.text import choose, one_line
from rules.calendar import checks
from rules.calendar.almanac import Almanac
from rules.calendar.leaps import rule_matches
from rules.calendar.model import (
    ONE_YEAR,
    Calendar,
    Date,
    Era,
    LeapDay,
    LeapRule,
    LeapTerm,
    Moon,
    Season,
    date_key,
)
from rules.calendar.repeats import DatedNote, Repeat
from saves.calendars.result import UNREAD, CalendarFile, SeveralCalendars
from saves.markup import html_text, without_enrichers

T = TypeVar("T")
ONCE = Repeat()
MULTI_DAY_NOTES = "The length of notes that last several days (the first day is kept)"
UNSUPPORTED_REPEATS = "Notes that repeat in a way that reminders cannot"
Years = tuple[int | None, int | None]
_SHORT_DESCRIPTION = 120
# How far back to look for a yearly note's date, which may be a leap day.
_SEARCH_YEARS = 400


class CamelCaseStruct(msgspec.Struct, rename="camel"):
    """A part of another tool's file, with its keys in camelCase."""


class NamedStruct(CamelCaseStruct):
    name: str = ""


def convert(data: object, kind: type[T]) -> T:
    """Convert parsed JSON or TOML to a type. Numbers may be text, as web forms save them so."""
    return msgspec.convert(data, kind, strict=False)


def imported_name(text: object, otherwise: str = "") -> str:
    """Return a name on one line and within the length limit, or `otherwise` if it is empty."""
    name = one_line(str(text)[: 10 * limits.NAME])[: limits.NAME].strip()
    return name if date_key(name) else otherwise


def _distinct(names: Iterable[str], what: str) -> list[str]:
    """Return the names, with a number added to each repeat and a made-up name for each blank."""
    seen: dict[str, str] = {}
    for place, text in enumerate(names, 1):
        name = imported_name(text, f"{what} {place}")
        while date_key(name) in seen:
            name = f"{name} ({place})"
        seen[date_key(name)] = name
    return list(seen.values())


def _unread_keys(raw: object, read: object, path: str) -> Iterator[str]:
    """Yield the dotted path of each key that has a value in `raw` and is missing from `read`."""
    if isinstance(raw, dict) and isinstance(read, dict):
        for key, value in raw.items():
            if key in read:
                yield from _unread_keys(value, read[key], f"{path}{key}.")
            elif value and key != "id":
                yield path + key
    elif isinstance(raw, list) and isinstance(read, list | tuple):
        for raw_item, read_item in zip(raw, read, strict=False):
            yield from _unread_keys(raw_item, read_item, path)


class CalendarBuilder:
    """Collects a calendar as a file is read. Call `begin`, add the other parts, then call `finish`."""

    almanac: Almanac  # its days are the calendar's own day numbers
    today: Date

    def __init__(self) -> None:
        self.seasons: list[Season] = []
        self.seasons_start = 0.0
        self.eras: list[Era] = []
        self._moons: list[Moon] = []
        self.has_weather = False
        self._notes: list[DatedNote] = []
        self._skipped: dict[str, list[str]] = {}

    def pick(self, calendars: list[dict[str, Any]], name: str | None) -> dict[str, Any]:
        """Return the file's only calendar or the one named, and list the others as left out."""
        if not calendars:
            raise Refusal("Its list of calendars is empty. Export it again with a calendar in it.")
        if len(calendars) == 1:
            return calendars[0]
        names = _distinct((each.get("name", "") for each in calendars), "Calendar")
        if name is None:
            raise SeveralCalendars(names)
        chosen = choose("calendar", name, {each: index for index, each in enumerate(names)})
        for other in names[:chosen] + names[chosen + 1 :]:
            self.leave_out("The file's other calendars", other)
        return calendars[chosen]

    def read(self, data: dict[str, Any], kind: type[T], known: Iterable[str] = (), path: str = "") -> T:
        """Convert a part of the file to `kind`, and list the keys that it lacks as left out.

        The caller deals with the `known` keys itself. `path` says where the part is, as in "events.".
        """
        part = convert(data, kind)
        read = dict.fromkeys(known) | msgspec.to_builtins(part)
        for key in dict.fromkeys(_unread_keys(data, read, path)):
            self.leave_out(UNREAD, key)
        return part

    def leave_out(self, what: str, name: object = "") -> None:
        """List something as not imported. `what` is its kind, and `name` says which one."""
        self._skipped.setdefault(what, []).append(imported_name(name).split(": ")[0][:60])

    @contextmanager
    def skipping_bad(self, what: str, name: object) -> Iterator[None]:
        """List a note, moon or era as left out if reading it fails, so that the rest still comes in."""
        try:
            yield
        except (Refusal, msgspec.ValidationError, LookupError):
            self.leave_out(f"{what} with a date or a value that does not fit the calendar", name)

    def _week(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(imported_name(name, f"Day {place}") for place, name in enumerate(names, 1))

    def begin(self, calendar: Calendar) -> None:
        """Set the calendar's months, weeks and leap days, which all dates depend on."""
        check_range(len(calendar.months), 0, checks.MAX_MONTHS, "The number of months")
        months = []
        for month, name in zip(
            calendar.months, _distinct((x.name for x in calendar.months), "Month"), strict=True
        ):
            if name != imported_name(month.name, name):
                self.leave_out("Repeated month names, now numbered", name)
            months.append(replace(month, name=name, weekdays=self._week(month.weekdays)))
        if not calendar.weekdays:
            self.leave_out("The file has no weekdays, so the week has seven numbered days")
        calendar = replace(
            calendar,
            name=imported_name(calendar.name, "Calendar"),
            months=tuple(months),
            weekdays=self._week(calendar.weekdays or [""] * 7),
            first_weekday=calendar.first_weekday % (len(calendar.weekdays) or 7),
            leap_days=tuple(replace(leap, name=imported_name(leap.name)) for leap in calendar.leap_days),
            year_prefix=imported_name(calendar.year_prefix),
            year_suffix=imported_name(calendar.year_suffix),
        )
        self.almanac = Almanac(checks.check_calendar(calendar), 0)

    def year_start(self, year: int) -> int:
        """Return the day number of a year's first day."""
        math = self.almanac.math
        return math.days.before(
            math.year_index(check_range(year, -checks.MAX_YEAR, checks.MAX_YEAR, "The year"))
        )

    def day_number(self, date: Date) -> int:
        """Return the day number of a date, and refuse a date that does not exist."""
        check_range(date.year, -checks.MAX_YEAR, checks.MAX_YEAR, "The year")
        return self.almanac.day_of(date)

    def cut_year(self, last: Date) -> None:
        """End a year early, on this day or on the last that its month has. A bad date changes nothing."""
        calendar, math = self.almanac.calendar, self.almanac.math
        year = math.year_index(last.year)
        if abs(year) > checks.MAX_YEAR or last.day < 1 or not math.find_month(year, last.month):
            return

        def in_other_years(rule: LeapRule) -> LeapRule:
            return (LeapTerm(ONE_YEAR, year, leap=False), *(rule or (LeapTerm(1),)))

        months = [
            replace(month, years=in_other_years(month.years)) if index > last.month else month
            for index, month in enumerate(calendar.months)
        ]
        leap_days = list(calendar.leap_days)
        dated = math.find_month(year, last.month)
        if dated and last.day < dated.length:
            kept = [leap for day, leap in dated.leap_days.items() if day <= last.day]
            for index, leap in enumerate(leap_days):
                if leap.month == last.month and leap not in kept and rule_matches(leap.years, year):
                    leap_days[index] = replace(leap, years=in_other_years(leap.years))
            days = last.day - len(kept) - dated.month.days
            leap_days.append(LeapDay(last.month, (LeapTerm(ONE_YEAR, year),), days=days))
        self.begin(replace(calendar, months=tuple(months), leap_days=tuple(leap_days)))

    def set_today(self, year: int, month: int | None = None, day: int = 1) -> None:
        """Set today. A missing or impossible date gives the first day of its year, and is listed."""
        self.today = self.almanac.date(self.year_start(year))
        if month is None:
            self.leave_out("The file has no current day, so today is the first day of its year")
            return
        try:
            self.today = self.almanac.date(self.day_number(Date(year, month, day)))
        except Refusal:
            self.leave_out("The current date does not exist, so today is the first day of its year")

    def add_season(self, name: str, month: int, day: int) -> None:
        """Add a season that starts on this date each year."""
        with self.skipping_bad("Seasons", name):
            check_range(month, 0, len(self.almanac.calendar.months) - 1, "The month")
            self.seasons.append(Season(name, month, check_range(day, 1, checks.MAX_MONTH_DAYS, "The day")))

    def add_era(self, name: str, start: Date | None) -> None:
        """Add an era. With no `start`, it has always been."""
        with self.skipping_bad("Eras", name):
            if start:
                self.day_number(start)
            self.eras.append(Era(name, start))

    def add_moon(self, moon: Moon) -> None:
        """Add a moon, and refuse one that is outside the limits."""
        checks.check_calendar(replace(self.almanac.calendar, moons=(moon,)))
        phases = tuple(replace(phase, name=imported_name(phase.name, "Phase")) for phase in moon.phases)
        self._moons.append(replace(moon, phases=phases))

    def _latest(self, month: int, day: int, year_index: int, every: int) -> Date:
        """Return the last date with this month and day, in that year or an earlier one."""
        math = self.almanac.math
        check_range(month, 0, len(self.almanac.calendar.months) - 1, "The month")
        check_range(day, 1, math.max_length(month), "The day")
        for each in range(year_index, year_index - _SEARCH_YEARS * every, -every):
            if (dated := math.find_month(each, month)) and day <= dated.length:
                return Date(math.year_number(each), month, day)
        raise Refusal("No recent year has that date. Give a date that recurs.")

    def add_yearly(
        self, text: str, month: int, day: int, public: bool, years: Years = (None, None), every: int = 1
    ) -> None:
        """Add a note that repeats from the first of `years` to the last. None leaves an end open."""
        first, last = (None if year is None else self.almanac.math.year_index(year) for year in years)
        now = self.almanac.math.year_index(self.today.year)
        still_to_come = (month, day) > (self.today.month, self.today.day)
        year_index = now - 1 if still_to_come else now
        if last is not None:
            year_index = min(year_index, last)
        if first is not None:
            check_range(every, 1, checks.MAX_YEAR, "The interval")
            year_index = max(first, year_index - (year_index - first) % every)
        if last is None or last - year_index > _SEARCH_YEARS:
            self.add_reminder(
                text, self._latest(month, day, year_index, every), Repeat("yearly", every), public
            )
            if last is not None:
                self.leave_out(f"The last year of notes that go on for over {_SEARCH_YEARS} years", text)
            return
        # A reminder has no end, so each year that is left gets its own.
        years_left = range(year_index, max(last, year_index) + 1, every)
        for date in dict.fromkeys(self._latest(month, day, each, every) for each in years_left):
            self.add_reminder(text, date, ONCE, public)

    def add_monthly(self, text: str, day: int, public: bool) -> None:
        """Add a note that repeats on a day of each month, starting before this year."""
        dated_months = self.almanac.math.months_of_year(self.almanac.math.year_index(self.today.year) - 1)
        dated = [dated for dated in dated_months if dated.length >= day and not dated.month.festival][-1]
        date = Date(self.almanac.math.year_number(dated.year_index), dated.index, day)
        self.add_reminder(text, date, Repeat("monthly"), public)

    def _described(self, title: str, body: str) -> str:
        if not title or body in ("", title):
            return title or body
        if len(body) <= _SHORT_DESCRIPTION:
            return f"{title}: {body}"
        # A reminder is one line of an agenda, so a long description does not fit.
        self.leave_out("Long descriptions of notes (their titles are kept)", title)
        return title

    def note_texts(self, title: str, body: str, public: bool) -> list[tuple[str, bool]]:
        """Return a note's reminders as (text, public). A secret section becomes a reminder of its own."""
        title = one_line(title)
        shown, secret = (one_line(without_enrichers(part, {})) for part in html_text(body))
        if not public:
            return [(self._described(title, f"{shown} {secret}".strip()), False)]
        texts = [(self._described(title, shown), True)]
        if secret:
            texts.append((self._described(f"{title} (secret)".strip(), secret), False))
        return texts

    def add_reminder(self, text: str, date: Date, repeat: Repeat, public: bool) -> None:
        """Add a note as a reminder, and refuse a date that does not exist."""
        self.day_number(date)
        text = one_line(text) or "Untitled note"
        if len(self._notes) >= limits.FILE_ROWS:
            self.leave_out(f"Notes after the first {limits.FILE_ROWS:,}", text)
            return
        if len(text) > limits.NOTE:
            self.leave_out(f"Text after a note's first {limits.NOTE:,} characters", text)
        self._notes.append(DatedNote(text[: limits.NOTE], date, repeat, public))

    def finish(self) -> CalendarFile:
        """Return the checked calendar with its today, its notes and what was left out."""
        if self.has_weather:
            self.leave_out("The calendar's own weather")
        check_range(len(self._moons), 0, checks.MAX_MOONS, "The number of moons")
        moons = zip(self._moons, _distinct((moon.name for moon in self._moons), "Moon"), strict=True)
        calendar = replace(
            self.almanac.calendar,
            seasons=tuple(
                replace(x, name=imported_name(x.name, f"Season {n}")) for n, x in enumerate(self.seasons, 1)
            ),
            seasons_start=self.seasons_start,
            moons=tuple(replace(moon, name=name) for moon, name in moons),
            eras=tuple(
                replace(x, name=imported_name(x.name, "Era"), label=imported_name(x.label)) for x in self.eras
            ),
        )
        return CalendarFile(
            checks.check_calendar(calendar),
            self.today,
            self._notes,
            self._skipped,
            has_weather=self.has_weather,
        )
