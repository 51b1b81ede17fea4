"""Recognising a calendar file's format from its content, and calling its reader."""

import re
import tomllib
from collections.abc import Callable
from importlib import import_module
from itertools import islice
from typing import Any

import msgspec

from rules.base.refusal import Refusal
from saves.calendars import toml_format
from saves.calendars.result import CalendarFile
from saves.jsontext import json_values

_NO_CALENDAR = (
    "It is not a calendar. Give a Gamewarden TOML file, or JSON exported from Simple Calendar, "
    "Seasons & Stars, Fantasy-Calendar, Calendarium or donjon."
)
_KEY_PARTS = 16
_TOML_TEXT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|#[^\n]*+'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?",
    re.DOTALL,
)


def _reader(data: dict[str, Any]) -> tuple[str, str]:
    """Return the reader's module and the name of the tool that wrote the file."""
    if "static_data" in data:
        return "fantasy_calendar", "Fantasy-Calendar"
    if "year_len" in data:
        return "donjon", "donjon"
    if isinstance(data.get("calendar"), dict) or {"exportVersion", "monthSettings"} & data.keys():
        return "simple_calendar", "Simple Calendar"
    if "static" in data or "calendars" in data:
        return "calendarium", "Calendarium"
    if "id" in data and "translations" in data:
        return "seasons_and_stars", "Seasons & Stars"
    raise Refusal(_NO_CALENDAR)


def _without_nulls(data: dict[str, Any]) -> dict[str, Any]:
    # The tools write null for "not set", so a null takes the default as a missing key does.
    return {key: value for key, value in data.items() if value is not None}


def _fault(error: msgspec.ValidationError) -> str:
    return (
        str(error).replace("`$.", "`").replace("`", "").replace(" - at", " at").removeprefix("Object ")[:200]
    )


def _read_json(text: str, pick: str | None) -> CalendarFile:
    data, *more = islice(json_values(text, _without_nulls), 2)
    if isinstance(data, list) and data and all(isinstance(x, dict) and "static" in x for x in data):
        data = {"calendars": data}
    if more or not isinstance(data, dict):
        raise Refusal(_NO_CALENDAR)
    module, tool = _reader(data)
    reader: Callable[..., CalendarFile] = import_module(f"saves.calendars.{module}").read
    try:
        return reader(data, pick)
    except msgspec.ValidationError as error:
        raise Refusal(f"It is a damaged {tool} file ({_fault(error)}). Export it again.") from None


def _refuse_long_keys(text: str) -> None:
    """Refuse very long dotted keys, for which the TOML parser needs quadratic memory."""
    if re.search(rf"(?:\.[\w \t-]*+){{{_KEY_PARTS}}}", _TOML_TEXT.sub("", text)):
        raise Refusal(
            f"It has a key of more than {_KEY_PARTS} dotted parts, which no calendar needs. Remove it."
        )


def _read_toml(text: str) -> CalendarFile:
    _refuse_long_keys(text)
    if not re.search(r"^[ \t]*(\[+ *)?(months?|weekdays|today)\s*[=\]]", text, re.MULTILINE):
        raise Refusal(_NO_CALENDAR)
    try:
        data = tomllib.loads(text)
        if "today" in data:
            data["today"] = str(data["today"])  # TOML takes an unquoted 2024-03-01 for a date of its own
        return toml_format.read(data)
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"Its TOML is broken: {error}. Fix it there.") from None
    except msgspec.ValidationError as error:
        raise Refusal(
            f"A key is wrong: {_fault(error)}. The manual's calendar page lists the keys."
        ) from None


def read(text: str, pick: str | None) -> CalendarFile:
    """Read a calendar from JSON or TOML text. `pick` chooses among several."""
    if not text.strip():
        raise Refusal("It is empty. Export or save it again.")
    try:
        if re.match(r"\s*+(?:/[/*].*+\s*+)*+(\{|\[\s*[{\]])", text):
            return _read_json(text, pick)
        return _read_toml(re.sub(r"\r\n?", "\n", text))
    except (RecursionError, OverflowError, ValueError):
        raise Refusal("It holds a number too large or nesting too deep for a calendar. Remove it.") from None
