"""Fantasy-Calendar's events: when each falls, and whether players may see it."""

import re
from typing import Any

from msgspec import Struct, field

from rules.base.refusal import Refusal, check_range
from rules.calendar.model import Date
from saves.calendars.builder import MULTI_DAY_NOTES, ONCE, UNSUPPORTED_REPEATS, CalendarBuilder, convert


class _Category(Struct):
    id: str | int = ""
    name: str = ""
    category_settings: dict[str, Any] = field(default_factory=dict)
    event_settings: dict[str, Any] = field(default_factory=dict)


class _When(Struct):
    conditions: tuple[list[Any], ...] = ()
    date: tuple[Any, ...] = ()
    has_duration: bool = False
    duration: int = 0
    limited_repeat: bool = False


class _Event(Struct):
    data: _When
    name: str = ""
    description: str = ""
    event_category_id: str | int = -1
    category: str | int = -1  # its name in older exports
    settings: dict[str, Any] = field(default_factory=dict)


_YEARS_COMPARED = 100
# The tests that a reminder can stand for, by their kind and their place in the tool's menu.
_TESTS = {
    ("Date", "0"): "date",
    ("Year", "0"): "year",
    ("Month", "0"): "month",
    ("Day", "0"): "day",
    ("Day", "7"): "day in year",
}


def _hides(settings: dict[str, Any]) -> bool:
    return bool(settings.get("hide") or settings.get("hide_full"))


def _slug(name: str | int) -> str:
    return re.sub(r"[\W_]", "", str(name)).lower()


def _hidden_categories(categories: tuple[_Category, ...]) -> dict[str, bool]:
    """Return whether each category is hidden, keyed by its id, its name and sometimes its index."""
    hidden: dict[str, bool] = {}
    ids = {_slug(each.id) for each in categories}
    for place, each in enumerate(categories):
        keys = [each.id, each.name] if len(ids) == len(categories) else [each.id, each.name, place]
        for key in map(_slug, keys):
            hidden[key] = hidden.get(key) or _hides(each.category_settings) or _hides(each.event_settings)
    return hidden


def _is_public(event: _Event, hidden: dict[str, bool]) -> bool:
    category = event.category if event.event_category_id == -1 else event.event_category_id
    if _hides(event.settings):
        return False
    if str(category) in ("", "-1"):
        return True
    # A category that cannot be found may be one of the hidden ones.
    return not hidden.get(_slug(category), any(hidden.values()))


def _tests(when: _When) -> dict[str, list[int]]:
    """Return an event's conditions by kind, or nothing if no reminder can repeat that way."""
    conditions = [each for each in when.conditions if each != ["&&"]]
    if not conditions and when.date:
        return {"date": convert(when.date, list[int])}
    tests = {_TESTS.get((str(x[0]), str(x[1])), ""): x[2] for x in conditions if len(x) == 3}
    return {} if "" in tests or len(tests) != len(conditions) else convert(tests, dict[str, list[int]])


def _day_in_year(builder: CalendarBuilder, year: int, day: int) -> Date:
    date = builder.almanac.date(builder.year_start(year) + check_range(day, 1, 10**7, "The day") - 1)
    if date.year != year:
        raise Refusal("The year is too short for that day. Give an earlier one.")
    return date


def _remind(builder: CalendarBuilder, tests: dict[str, list[int]], text: str, public: bool) -> bool:
    """Add the reminder for these conditions. Return False if no reminder repeats that way."""
    match sorted(tests.items()):
        case [("date", [year, month, day, *_])] | [("day", [day]), ("month", [month]), ("year", [year])]:
            builder.add_reminder(text, Date(year, month, day), ONCE, public)
        case [("day", [day]), ("month", [month])]:
            builder.add_yearly(text, month, day, public)
        case [("day", [day])]:
            builder.add_monthly(text, day, public)
        case [("day in year", [day]), ("year", [year])]:
            builder.add_reminder(text, _day_in_year(builder, year, day), ONCE, public)
        case [("day in year", [day])]:
            years = range(builder.today.year, builder.today.year + _YEARS_COMPARED)
            dates = {(x.month, x.day) for x in (_day_in_year(builder, year, day) for year in years if year)}
            if len(dates) > 1:  # leap days move it
                return False
            builder.add_yearly(text, *dates.pop(), public)
        case _:
            return False
    return True


def _event(builder: CalendarBuilder, event: _Event, public: bool) -> None:
    tests = _tests(event.data)
    texts = builder.note_texts(event.name, event.description, public) if tests else []
    if not (texts and all(_remind(builder, tests, *text) for text in texts)):
        builder.leave_out(UNSUPPORTED_REPEATS, event.name)
        return
    if event.data.has_duration and event.data.duration > 1:
        builder.leave_out(MULTI_DAY_NOTES, event.name)
    if event.data.limited_repeat:
        builder.leave_out("Limits on how often a note repeats", event.name)


def read_events(builder: CalendarBuilder, data: dict[str, Any], all_hidden: bool) -> None:
    """Add the file's events as reminders. `all_hidden` says that players see none of them."""
    hidden = _hidden_categories(convert(data.get("categories", ()), tuple[_Category, ...]))
    for raw in convert(data.get("events", []), list[dict[str, Any]]):
        with builder.skipping_bad("Notes", raw.get("name", "")):
            event = builder.read(raw, _Event, path="events.")
            _event(builder, event, not all_hidden and _is_public(event, hidden))
