"""How a reminder repeats, as it is typed and as it is saved."""

import re
from typing import Literal

from msgspec import Struct

from rules.base import limits
from rules.base.refusal import Refusal, check_range
from rules.base.text import one_line, unknown_name
from rules.calendar.almanac import Almanac
from rules.calendar.model import Date, Quarter, date_key

Kind = Literal["once", "days", "weekly", "monthly", "nth", "yearly", "moon"]


class Repeat(Struct, frozen=True, omit_defaults=True):
    kind: Kind = "once"
    every: int = 1  # days, months or years
    moon: str = ""
    quarter: Quarter = "full"
    nth: int = 1  # which of them in each month; -1 is the last
    weekday: str = ""  # what is counted: this weekday, or else any day


class DatedNote(Struct, frozen=True):
    """A note of an imported calendar, which becomes a reminder."""

    text: str
    date: Date
    repeat: Repeat
    public: bool


_WORDS = {
    "": Repeat(),
    "once": Repeat(),
    "never": Repeat(),
    "daily": Repeat("days"),
    "weekly": Repeat("weekly"),
    "monthly": Repeat("monthly"),
    "yearly": Repeat("yearly"),
    "annually": Repeat("yearly"),
}
_QUARTERS: dict[str, Quarter] = {
    "new": "new",
    "first quarter": "first quarter",
    "full": "full",
    "last quarter": "last quarter",
    "third quarter": "last quarter",
}
_UNITS: dict[str, Kind] = {"d": "days", "w": "weekly", "m": "monthly", "y": "yearly"}
_ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", -1: "last", -2: "second last"}
_NTHS = {word: nth for nth, word in _ORDINALS.items()} | {"second to last": -2, "final": -1}
_NTHS |= {"1st": 1, "2nd": 2, "3rd": 3, "4th": 4, "5th": 5}
_NTH = (
    rf"(?:monthly (?:on )?)?(?:the )?(?P<nth>{'|'.join(sorted(_NTHS, key=len, reverse=True))})"
    r"(?: (?P<what>.+?))??"
    r"(?P<month> (?:of|in) (?:the |each |every |a )?month| (?:each|every) month| monthly)?"
)


def _moon_named(almanac: Almanac, typed: str) -> str:
    names = [moon.name for moon in almanac.calendar.moons]
    if not names:
        raise Refusal("This calendar has no moon. Repeat by days instead, as in every 28 days.")
    bare = re.sub(r"^(moon ?)?(of )?| moon$", "", typed)
    found = [name for name in names if date_key(name) == typed]
    found = found or [name for name in names if date_key(name) == bare]
    found = found or [name for name in names if date_key(name).startswith(bare)]
    if len(found) > 1:
        raise Refusal(f"That moon could be {' or '.join(found)}. Name one, as in full {found[0]}.")
    if not found:
        raise unknown_name("moon", bare, names)
    return found[0]


def _weekday_named(almanac: Almanac, typed: str) -> str:
    names = almanac.calendar.all_weekdays
    found = [name for name in names if date_key(name) == typed][:1]
    found = found or [name for name in names if date_key(name).startswith(typed)]
    if len(found) > 1:
        raise Refusal(f"That weekday could be {' or '.join(found[:12])}. Type more of the name.")
    if not found:
        raise unknown_name("weekday", typed, names, "Type a weekday of this calendar, or “last day”.")
    return found[0]


def _nth(almanac: Almanac, match: re.Match[str]) -> Repeat:
    nth, what = _NTHS[match["nth"]], match["what"] or "day"
    if what != "day":
        return Repeat("nth", nth=nth, weekday=_weekday_named(almanac, what))
    if nth > 1 and not match["month"]:
        raise Refusal(
            f"That could be every {nth} days, or the {_ORDINALS[nth]} day of the month. Type one of those."
        )
    return Repeat("nth", nth=nth)


def parse_repeat(almanac: Almanac, text: str) -> Repeat:
    """Parse text such as "weekly", "every 10 days", "first Monday" or "full moon"."""
    from rules.calendar.date_parsing import normalize_time_text, parse_units

    rule = re.sub(r"^(every|each|on)( the)? ", "", normalize_time_text(text))
    if rule in _WORDS:
        return _WORDS[rule]
    if match := re.fullmatch(rf"({'|'.join(_QUARTERS)})(?:[ -](.+))?", rule):
        return Repeat("moon", moon=_moon_named(almanac, match[2] or ""), quarter=_QUARTERS[match[1]])
    if (match := re.fullmatch(_NTH, rule)) and (match["what"] or match["month"]):
        return _nth(almanac, match)
    parts = parse_units(rule) or parse_units(f"1 {rule}") or parse_units(f"{rule}d") or {}
    if "w" in parts and parts != {"w": 1}:
        parts["d"] = parts.get("d", 0) + parts.pop("w") * len(almanac.calendar.weekdays)
    if len(parts) != 1:
        raise Refusal(
            f"“{one_line(text)[:60]}” is not a way to repeat. "
            f"Type once, every 10 days, weekly, monthly, yearly, first {almanac.calendar.weekdays[0]}, "
            "last day or full moon."
        )
    [(unit, every)] = parts.items()
    return Repeat(_UNITS[unit], check_range(every, 1, limits.COUNT, "The time between repeats"))


def repeat_text(repeat: Repeat) -> str:
    """Return a repeat as text that `parse_repeat` reads back."""
    if repeat.kind == "moon":
        return f"{repeat.quarter} {repeat.moon}"
    if repeat.kind == "nth":
        return f"{_ORDINALS[repeat.nth]} {repeat.weekday or 'day of the month'}"
    if repeat.every == 1:
        return "daily" if repeat.kind == "days" else repeat.kind
    unit = {"monthly": "months", "yearly": "years"}.get(repeat.kind, "days")
    return f"every {repeat.every} {unit}"
