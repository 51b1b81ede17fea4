"""The line of JSON from the Save/Restore tab of donjon's calendar generator."""

import re
from typing import Any, TypeVar

from msgspec import Struct, field

from rules.base.refusal import Refusal, check_range
from rules.calendar import checks
from rules.calendar.model import Calendar, Date, Month, Moon
from saves.calendars.builder import ONCE, CalendarBuilder
from saves.calendars.result import CalendarFile

T = TypeVar("T")


class _File(Struct):
    year_len: int
    year: int = 1
    first_day: int = 0
    n_months: int | None = None
    months: tuple[str | None, ...] = ()
    month_len: dict[str, int] | list[int] = field(default_factory=dict)
    week_len: int | None = None
    weekdays: tuple[str | None, ...] = ()
    n_moons: int | None = None
    moons: tuple[str | None, ...] = ()
    lunar_cyc: dict[str, float] | list[float] = field(default_factory=dict)
    lunar_shf: dict[str, float] | list[float] = field(default_factory=dict)
    notes: dict[str, str] | list[Any] = field(default_factory=dict)


def _names(names: tuple[str | None, ...], count: int | None, most: int, what: str) -> list[str]:
    """Return exactly `count` names. The file's list may be shorter, or have blanks."""
    count = check_range(len(names) if count is None else count, 0, most, f"The number of {what}")
    return [name or "" for name in (*names, *[""] * count)][:count]


def _value(values: dict[str, T] | list[T], name: str, index: int) -> T | None:
    """Return a month's or moon's value. The file keys it by name, or by index if it has no name."""
    if isinstance(values, list):
        return values[index] if index < len(values) else None
    return values.get(name, values.get(str(index)))


def _months(builder: CalendarBuilder, file: _File) -> tuple[Month, ...]:
    if file.year_len < 1:
        raise Refusal("The year has no days. Give year_len a number above 0.")
    names = _names(file.months, file.n_months, checks.MAX_MONTHS, "months") or [""]
    lengths = [_value(file.month_len, x, i) or file.year_len // len(names) for i, x in enumerate(names)]
    if sum(lengths) > file.year_len:
        builder.leave_out(f"The year length of {file.year_len}, as the months add up to {sum(lengths)}")
    lengths[-1] += max(file.year_len - sum(lengths), 0)
    return tuple(map(Month, names, lengths))


def read(data: dict[str, Any], _pick: str | None) -> CalendarFile:
    """Read a donjon calendar."""
    builder = CalendarBuilder()
    file = builder.read(data, _File)
    weekdays = tuple(_names(file.weekdays, file.week_len, checks.MAX_WEEKDAYS, "weekdays"))
    builder.begin(
        Calendar("donjon", _months(builder, file), weekdays, False, file.first_day, file.year, True)
    )
    builder.set_today(file.year)
    # Our day number for donjon's day 0.
    origin = builder.year_start(file.year) - (file.year * file.year_len + file.first_day)
    for index, name in enumerate(_names(file.moons, file.n_moons, checks.MAX_MOONS, "moons")):
        with builder.skipping_bad("Moons", name):
            shift = _value(file.lunar_shf, name, index) or 0
            # It shows a phase from the first whole day after it, where we take the nearest day.
            builder.add_moon(Moon(name, _value(file.lunar_cyc, name, index) or 0, origin + shift + 0.5))
    for key, text in file.notes.items() if isinstance(file.notes, dict) else ():
        with builder.skipping_bad("Notes", text):
            year, month, day = re.findall(r"^(-?\d{1,12})-(\d{1,6})-(\d{1,6})$", key)[0]
            if text.strip():
                builder.add_reminder(text, Date(int(year), int(month) - 1, int(day)), ONCE, False)
    return builder.finish()
