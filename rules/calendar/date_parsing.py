"""Days and spans as a GM types them."""

import re

from rules.base import limits
from rules.base.refusal import Refusal, check_range
from rules.base.text import NUMBER_WORDS, one_line
from rules.calendar import month_names
from rules.calendar.almanac import Almanac
from rules.calendar.checks import MAX_YEAR
from rules.calendar.model import Date
from rules.calendar.words import date_key

_UNITS = {
    "d": "d|days?",
    "w": "w|wks?|weeks?",
    "t": "tendays?",
    "f": "fortnights?",
    "m": "m|mos?|months?",
    "y": "y|yrs?|years?",
}
_UNIT = "|".join(f"(?P<{key}>{words})" for key, words in _UNITS.items())
_PART = rf"(?:(?P<digits>[0-9]+) ?|(?P<word>an?|{'|'.join(NUMBER_WORDS)}) )(?:{_UNIT})(?![a-z]) ?(?:and )?"
_NEAR_DAYS = {"today": 0, "now": 0, "yesterday": -1, "tomorrow": 1}
_LONGEST_TEXT = 4 * limits.NAME
_DAY_FORMS = "Type a day such as 212, a date such as {date}, or yesterday, 2w ago or in 3 days."
_SPAN_FORMS = "Type a span such as 5, 2w or 1 month, or a date such as {date}."


def parse_units(text: str) -> dict[str, int] | None:
    """Loosened text such as `1 month 2 days` as amounts of d, w, m and y."""
    parts: dict[str, int] = {}
    while text:
        if not (match := re.match(_PART, text)):
            return None
        word = match["word"]
        amount = int(match["digits"] or (NUMBER_WORDS.index(word) + 1 if word in NUMBER_WORDS else 1))
        unit = next(key for key in _UNITS if match[key])
        unit, size = {"t": ("d", 10), "f": ("d", 14)}.get(unit, (unit, 1))
        parts[unit] = parts.get(unit, 0) + amount * size
        text = text[match.end() :]
    return parts or None


def normalize_time_text(text: str) -> str:
    """Loosened text that is short enough, and whose numbers are small enough, to work with."""
    if len(text) > _LONGEST_TEXT:
        raise Refusal("That is too long to be a day or a span. Shorten it.")
    if re.fullmatch(r"\s*[-+]?[0-9]{1,3}(,[0-9]{3})+( ?[a-z]+)?\s*", text):
        text = text.replace(",", "")
    if re.search(r"\d{13}", text := date_key(text)):
        raise Refusal("That number is too large. Give a smaller one.")
    return text


def _relative(almanac: Almanac, text: str, today: int, prefer: str) -> int | None:
    if text in _NEAR_DAYS:
        return today + _NEAR_DAYS[text]
    if re.fullmatch(r"\+ ?[0-9]+", text):
        return today + int(text[1:])
    text = re.sub(r"^(next|last) (day|week|month|year)$", r"\1 1 \2", text)
    sign = -1 if prefer == "past" else 1
    if match := re.fullmatch(r"(?:- ?|last )(.+)|(.+) ago", text):
        sign, text = -1, match[1] or match[2]
    elif match := re.fullmatch(r"(?:\+ ?|in |next )(.+)|(.+) (?:later|from now)", text):
        sign, text = 1, match[1] or match[2]
    if not (parts := parse_units(text)):
        return None
    day = almanac.add_months(almanac.add_years(today, sign * parts.get("y", 0)), sign * parts.get("m", 0))
    return day + sign * (parts.get("w", 0) * len(almanac.calendar.weekdays) + parts.get("d", 0))


def _numeric(almanac: Almanac, year: int, month: int, day: int) -> int:
    # Festivals have no number: Alturiak is the second month although Midwinter comes before it.
    months = [index for index, each in enumerate(almanac.calendar.months) if not each.festival]
    if not 1 <= month <= len(months):
        raise Refusal(f"There is no month {month}. Type YEAR-MONTH-DAY with a month from 1 to {len(months)}.")
    return almanac.day_of(Date(year, months[month - 1], day))


def _day(almanac: Almanac, typed: str, today: int, prefer: str, forms: str) -> int:
    text = normalize_time_text(typed)
    if re.fullmatch(r"-?[0-9]+", text):
        return int(text)
    if match := re.fullmatch(r"(-?[0-9]+)-([0-9]+)-([0-9]+)", text):
        return _numeric(almanac, *map(int, match.groups()))
    readings = month_names.match_named_dates(almanac.calendar, text)
    exact = bool(readings) and readings[0].exact
    if not exact and (match := re.fullmatch(r"day ?(-?[0-9]+)", text)):
        return int(match[1])
    shown = one_line(typed)[:60]
    if (day := _relative(almanac, text, today, prefer)) is not None:
        if exact and parse_units(text) and " " in text:
            raise Refusal(
                f"“{shown}” could be a span or a day of {readings[0].name}. "
                "Add the year for a date, or start with + for a span."
            )
        return day
    if len(readings) > 1:
        names = [reading.name for reading in readings[:12]]
        raise Refusal(f"“{shown}” could be {', '.join(names[:-1])} or {names[-1]}. Type more of the name.")
    if readings:
        return month_names.resolve(almanac, readings[0], today, prefer)
    if re.fullmatch(r"[0-9]+[/.][0-9]+[/.][0-9]+", text):
        raise Refusal(
            f"“{shown}” could have the day or the month first. Type YEAR-MONTH-DAY, or name the month."
        )
    problem = f"“{shown}” is not a day or a span." if text else "No time was given."
    raise month_names.unknown_month(almanac.calendar, text) or Refusal(
        f"{problem} {forms.format(date=almanac.short(today))}"
    )


def _in_reach(days: int) -> int:
    if abs(days) > limits.COUNT:
        raise Refusal(f"That is more than {limits.COUNT:,} days away. Give a nearer time.")
    return days


def parse_day(almanac: Almanac, text: str, today: int, prefer: str = "near") -> int:
    """A campaign day. `lean` (past, future or near) settles a date without a year, and a bare span."""
    return _in_reach(_day(almanac, text, today, prefer, _DAY_FORMS))


def parse_date(almanac: Almanac, text: str, near: int) -> Date:
    """A date of the calendar, where a count of days would mean nothing. It may lie in any year."""
    if re.fullmatch(r"[-+]?[0-9]*", normalize_time_text(text)):
        raise Refusal(f"“{one_line(text)}” is not a date. Give one such as {almanac.short(near)}.")
    date = almanac.date(_day(almanac, text, near, "near", "Give a date such as {date}."))
    check_range(date.year, -MAX_YEAR, MAX_YEAR, "The year")
    return date


def parse_span(almanac: Almanac, text: str, today: int) -> int:
    """A number of days, which is negative for a time already past."""
    if re.fullmatch(r"-?[0-9]+", number := normalize_time_text(text)):
        return _in_reach(int(number))
    return _in_reach(_day(almanac, text, today, "future", _SPAN_FORMS) - today)
