"""Parsing the days, dates and spans of time that a GM types."""

import re

from rules.base import limits
from rules.base.refusal import Refusal, check_range
from rules.base.text import NUMBER_WORDS, one_line
from rules.calendar import month_names
from rules.calendar.almanac import Almanac
from rules.calendar.checks import MAX_YEAR
from rules.calendar.model import Date, date_key

_UNITS = {
    "d": "d|days?",
    "w": "w|wks?|weeks?",
    "t": "tendays?",
    "f": "fortnights?",
    "m": "m|mos?|months?",
    "y": "y|yrs?|years?",
}
_FIXED_DAYS = {"t": 10, "f": 14}
_UNIT = "|".join(f"(?P<{key}>{words})" for key, words in _UNITS.items())
_PART = rf"(?:(?P<digits>[0-9]+) ?|(?P<word>an?|{'|'.join(NUMBER_WORDS)}) )(?:{_UNIT})(?![a-z]) ?(?:and )?"
_NEAR_DAYS = {"today": 0, "now": 0, "yesterday": -1, "tomorrow": 1}
_MAX_TEXT_LENGTH = 4 * limits.NAME
_DAY_FORMS = "Type a day such as 212, a date such as {date}, or yesterday, 2w ago or in 3 days."
_SPAN_FORMS = "Type a span such as 5, 2w or 1 month, or a date such as {date}."


def parse_units(text: str) -> dict[str, int] | None:
    """Return the amounts in normalized text such as "1 month 2 days", keyed by d, w, m and y."""
    parts: dict[str, int] = {}
    while text:
        if not (match := re.match(_PART, text)):
            return None
        if match["digits"]:
            amount = int(match["digits"])
        elif match["word"] in NUMBER_WORDS:
            amount = NUMBER_WORDS.index(match["word"]) + 1
        else:  # "a" or "an"
            amount = 1
        unit = next(key for key in _UNITS if match[key])
        if unit in _FIXED_DAYS:
            unit, amount = "d", amount * _FIXED_DAYS[unit]
        parts[unit] = parts.get(unit, 0) + amount
        text = text[match.end() :]
    return parts or None


def normalize_time_text(text: str) -> str:
    """Return the text in the form of `date_key`. Refuse it if it, or a number in it, is too long."""
    if len(text) > _MAX_TEXT_LENGTH:
        raise Refusal("That is too long to be a day or a span. Shorten it.")
    if re.fullmatch(r"\s*[-+]?[0-9]{1,3}(,[0-9]{3})+( ?[a-z]+)?\s*", text):
        text = text.replace(",", "")
    text = date_key(text)
    if re.search(r"\d{13}", text):
        raise Refusal("That number is too large. Give a smaller one.")
    return text


def _parse_relative(almanac: Almanac, text: str, today: int, prefer: str) -> int | None:
    """Return the day for text such as "yesterday" or "2w ago", or None for any other text."""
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


def _parse_numeric(almanac: Almanac, year: int, month: int, day: int) -> int:
    # Festivals have no number: Alturiak is the second month although Midwinter comes before it.
    months = [index for index, each in enumerate(almanac.calendar.months) if not each.festival]
    if not 1 <= month <= len(months):
        raise Refusal(f"There is no month {month}. Type YEAR-MONTH-DAY with a month from 1 to {len(months)}.")
    return almanac.day_of(Date(year, months[month - 1], day))


def _parse_any(almanac: Almanac, typed: str, today: int, prefer: str, forms: str) -> int:
    text = normalize_time_text(typed)
    if re.fullmatch(r"-?[0-9]+", text):
        return int(text)
    if match := re.fullmatch(r"(-?[0-9]+)-([0-9]+)-([0-9]+)", text):
        return _parse_numeric(almanac, *map(int, match.groups()))
    candidates = month_names.match_named_dates(almanac.calendar, text)
    exact = bool(candidates) and candidates[0].exact
    if not exact and (match := re.fullmatch(r"day ?(-?[0-9]+)", text)):
        return int(match[1])
    shown = one_line(typed)[:60]
    if (day := _parse_relative(almanac, text, today, prefer)) is not None:
        if exact and parse_units(text) and " " in text:
            raise Refusal(
                f"“{shown}” could be a span or a day of {candidates[0].name}. "
                "Add the year for a date, or start with + for a span."
            )
        return day
    if len(candidates) > 1:
        names = [candidate.name for candidate in candidates[:12]]
        raise Refusal(f"“{shown}” could be {', '.join(names[:-1])} or {names[-1]}. Type more of the name.")
    if candidates:
        return month_names.resolve(almanac, candidates[0], today, prefer)
    if re.fullmatch(r"[0-9]+[/.][0-9]+[/.][0-9]+", text):
        raise Refusal(
            f"“{shown}” could have the day or the month first. Type YEAR-MONTH-DAY, or name the month."
        )
    if refusal := month_names.unknown_month(almanac.calendar, text):
        raise refusal
    problem = f"“{shown}” is not a day or a span." if text else "No time was given."
    raise Refusal(f"{problem} {forms.format(date=almanac.short(today))}")


def _check_distance(days: int) -> int:
    if abs(days) > limits.COUNT:
        raise Refusal(f"That is more than {limits.COUNT:,} days away. Give a nearer time.")
    return days


def parse_day(almanac: Almanac, text: str, today: int, prefer: str = "near") -> int:
    """Return the campaign day that the text names.

    `prefer` is "past", "future" or "near". It chooses the year of a date that has none, and the direction of
    a bare span such as "2w".
    """
    return _check_distance(_parse_any(almanac, text, today, prefer, _DAY_FORMS))


def parse_date(almanac: Almanac, text: str, near: int) -> Date:
    """Return the date that the text names, in any year. Refuse a bare number of days."""
    if re.fullmatch(r"[-+]?[0-9]*", normalize_time_text(text)):
        raise Refusal(f"“{one_line(text)}” is not a date. Give one such as {almanac.short(near)}.")
    date = almanac.date(_parse_any(almanac, text, near, "near", "Give a date such as {date}."))
    check_range(date.year, -MAX_YEAR, MAX_YEAR, "The year")
    return date


def parse_span(almanac: Almanac, text: str, today: int) -> int:
    """Return the days in a span, or the days until a date. A past date gives a negative number."""
    if re.fullmatch(r"-?[0-9]+", number := normalize_time_text(text)):
        return _check_distance(int(number))
    return _check_distance(_parse_any(almanac, text, today, "future", _SPAN_FORMS) - today)
