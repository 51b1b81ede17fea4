"""Converting Simple Calendar's version 1 export to version 2. It has other keys, and counts from 1."""

from typing import Any

from saves.calendars.builder import CamelCaseStruct, convert

Json = dict[str, Any]
_KEYS = {
    "yearSettings": "year",
    "monthSettings": "months",
    "weekdaySettings": "weekdays",
    "leapYearSettings": "leapYear",
    "timeSettings": "time",
    "seasonSettings": "seasons",
    "moonSettings": "moons",
    "generalSettings": "general",
}


class _Month(CamelCaseStruct):
    numeric_representation: int | None = None
    numeric_representation_offset: int = 0


def _from_zero(months: list[_Month], date: object, month_key: str = "month", day_key: str = "day") -> Json:
    """Convert a date's printed month and day numbers to indexes. Printed numbers skip festivals."""
    fields = convert(date, Json)
    month, day = convert((fields.get(month_key, 1), fields.get(day_key, 1)), tuple[int, int])
    numbers = [each.numeric_representation for each in months]
    index = numbers.index(month) if numbers.count(month) == 1 else max(month - 1, 0)
    offset = months[index].numeric_representation_offset if index < len(months) else 0
    return fields | {month_key: index, day_key: max(day - offset - 1, 0)}


def _note(months: list[_Month], note: Json) -> Json:
    if "flags" in note:
        return note
    dates = {"startDate": _from_zero(months, note), "repeats": note.get("repeats", 0)}
    if note.get("endDate"):
        dates["endDate"] = _from_zero(months, note["endDate"])
    return {
        "name": note.get("title", ""),
        "content": note.get("content", ""),
        "ownership": {"default": 2 if note.get("playerVisible") is True else 0},
        "flags": {"foundryvtt-simple-calendar": {"noteData": dates}},
    }


def convert_to_v2(calendar: Json, notes: Any, counts_from_one: bool) -> tuple[Json, Any]:
    """Return the calendar and its notes as version 2 writes them."""
    new = {_KEYS.get(key, key): value for key, value in calendar.items()}
    if not counts_from_one:
        return new, notes
    months = convert(new["months"], list[_Month])
    if "currentDate" in new:
        new["currentDate"] = _from_zero(months, new["currentDate"])
    seasons, moons = (convert(new.get(key, []), list[Json]) for key in ("seasons", "moons"))
    new["seasons"] = [_from_zero(months, season, "startingMonth", "startingDay") for season in seasons]
    new["moons"] = [
        moon | {"firstNewMoon": _from_zero(months, moon.get("firstNewMoon", {}))} for moon in moons
    ]
    if isinstance(notes, list):
        notes = [_note(months, note) for note in convert(notes, list[Json])]
    return new, notes
