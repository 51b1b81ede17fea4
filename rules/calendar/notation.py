"""Formatting and parsing the one-line text for each month, leap day, season, moon and era.

An imported calendar may hold more than a line shows, such as a moon's own phases. So a parser is given the
`old` item that the line replaces, and keeps whatever the line does not mention.
"""

import re

from msgspec.structs import replace

from rules.base.refusal import Refusal
from rules.base.text import choose, clean_name, plural
from rules.calendar import month_names
from rules.calendar.almanac import Almanac
from rules.calendar.date_parsing import normalize_time_text, parse_date
from rules.calendar.leaps import parse_rule
from rules.calendar.model import Calendar, Era, LeapDay, LeapRule, Month, Moon, Season
from rules.calendar.moons import new_moon

_RULE = (
    r"(?P<rule>every (?P<terms>[+!0-9][+!0-9, ]*?)(?:(?:th|nd|rd)? years?)?"
    r"(?: from (?P<offset>-?[0-9]{1,9}))?)"
)
_WEEK = r"(?P<week>in|outside)(?: the)? week"
_DAYS = r"[0-9]{1,9}(?:\.[0-9]{1,20})?"
_MONTH = re.compile(
    rf"(?P<name>.+?)(?:[:,]? (?P<days>[0-9]{{1,9}})(?: days?)?)?(?:[:,]? (?P<festival>festival))?"
    rf"(?:,? {_WEEK})?(?:,? {_RULE})?",
    re.IGNORECASE,
)
_LEAP = re.compile(
    rf"(?:(?P<name>.*): )?(?P<month>.+?)(?: (?P<days>[-+][0-9]{{1,9}})(?: days?)?)?(?:,? {_RULE})?"
    rf"(?:,? after (?P<after>[0-9]{{1,9}}))?(?:,? {_WEEK})?",
    re.IGNORECASE,
)
_MOON = re.compile(
    rf"(?P<name>.+?):? (?P<cycle>{_DAYS})(?: days?)?(?:,? new (?:on )?(?P<new>.+))?", re.IGNORECASE
)
_ERA = re.compile(r"(?P<name>.+?)(?: \((?P<label>[^()]*)\))?(?:(?::|:? from) (?P<start>[^:]*[0-9][^:]*))?")


def _name(text: str, what: str) -> str:
    if re.search(r"[0-9].*, |festival, ", text):
        raise Refusal(
            "That looks like several items. Put each on a line of its own, or separate them with semicolons."
        )
    return clean_name(text, what)


def _rule_text(rule: LeapRule) -> str:
    if not rule:
        return ""
    offset = max(rule, key=lambda term: (term.offset != 0, term.every)).offset
    terms = []
    for term in rule:
        ignores_offset = (term.offset - offset) % term.every != 0
        prefix = "+" if ignores_offset else ""
        if not term.leap:
            prefix += "!"
        terms.append(f"{prefix}{term.every}")
    text = f" every {','.join(terms)}"
    return f"{text} from {offset}" if offset else text


def _read_rule(match: re.Match[str], old: LeapRule) -> LeapRule:
    if not match["rule"]:
        return ()
    if f" {match['rule']}" == _rule_text(old):
        return old
    return parse_rule(match["terms"].strip(" ,"), int(match["offset"] or 0))


def month_line(month: Month) -> str:
    """Return a month as text, such as "Thaw 30" or "Midsummer festival"."""
    if not month.festival:
        length = f"{month.days}"
        week = "" if month.in_week else " outside the week"
    else:
        plain_day = month.days == 1 and not month.name[-1:].isdigit()
        length = "festival" if plain_day else f"{month.days} festival"
        week = " in the week" if month.in_week else ""
    return f"{month.name} {length}{week}{_rule_text(month.years)}"


def read_month(line: str, old: Month | None) -> Month:
    """Parse a line in the form that `month_line` writes."""
    match = _MONTH.fullmatch(line)
    if not match or not (match["days"] or match["festival"]):
        raise Refusal("Give a name and its days, as in “Thaw 30”, or “Midsummer festival”.")
    festival = bool(match["festival"])
    return replace(
        old or Month("", 0),
        name=_name(match["name"], "month's name"),
        days=int(match["days"] or 1),
        years=_read_rule(match, old.years if old else ()),
        festival=festival,
        in_week=match["week"].lower() == "in" if match["week"] else not festival,
    )


def leap_line(calendar: Calendar, leap: LeapDay) -> str:
    """Return a leap day as text, such as "Frost +1 every 4"."""
    line = f"{calendar.months[leap.month].name} {leap.days:+}{_rule_text(leap.years)}"
    if leap.after is not None:
        line += f" after {leap.after}"
    if not leap.in_week:
        line += " outside the week"
    return f"{leap.name}: {line}" if leap.name else line


def read_leap(calendar: Calendar, line: str, old: LeapDay | None) -> LeapDay:
    """Parse a line in the form that `leap_line` writes."""
    match = _LEAP.fullmatch(line)
    if not match or not (match["days"] or match["rule"]):
        raise Refusal("Give a month, the days that it gains and the years, as in “Frost +1 every 4”.")
    return LeapDay(
        choose("month", match["month"], {month.name: index for index, month in enumerate(calendar.months)}),
        _read_rule(match, old.years if old else ()),
        _name(match["name"], "leap day's name") if match["name"] else "",
        int(match["days"] or 1),
        int(match["after"]) if match["after"] else None,
        (match["week"] or "in").lower() == "in",
    )


def season_line(calendar: Calendar, season: Season) -> str:
    """Return a season as text, such as "spring: 1 Thaw" or "spring: 91 days"."""
    if any(each.days for each in calendar.seasons):
        return f"{season.name}: {season.days:.10g} days"
    return f"{season.name}: {season.day} {calendar.months[season.month].name}"


def read_season(almanac: Almanac, line: str) -> Season:
    """Parse a line in the form that `season_line` writes."""
    match = re.fullmatch(r"(.+): (.+)", line) or re.fullmatch(r"(.+?) (?:from )?([0-9].*)", line)
    if not match:
        raise Refusal(
            "Give a name and its first day, as in “spring: 1 Thaw”, or its length: “spring: 91 days”."
        )
    name = _name(match[1], "season's name")
    if length := re.fullmatch(rf"({_DAYS}) days?", match[2]):
        if not float(length[1]):
            raise Refusal(f"{name} would have no days. Give it a length, or leave it out.")
        return Season(name, days=float(length[1]))
    found = month_names.match_named_dates(almanac.calendar, normalize_time_text(match[2]))
    if len(found) != 1 or found[0].leap:
        raise month_names.unknown_month(almanac.calendar, normalize_time_text(match[2])) or Refusal(
            f"Give the day and the month on which {name} starts, as in 1 {almanac.calendar.months[0].name}."
        )
    day = 1 if found[0].day is None else found[0].day
    longest = almanac.math.max_length(found[0].month)
    if not 1 <= day <= longest:
        raise Refusal(f"{found[0].name} has {plural(longest, 'day')}. Start {name} on one of them.")
    return Season(name, found[0].month, day)


def _last_new(almanac: Almanac, moon: Moon, today: int) -> int:
    """Return the day number nearest to the latest new moon."""
    return round(today - (today - new_moon(almanac.math, moon, today) + 0.5) % moon.cycle + 0.5)


def moon_line(almanac: Almanac, today: int, moon: Moon) -> str:
    """Return a moon as text, such as "Pale: 29.5 days, new on 1 Thaw 412"."""
    return f"{moon.name}: {moon.cycle:.12g} days, new on {almanac.short(_last_new(almanac, moon, today))}"


def read_moon(almanac: Almanac, today: int, line: str, old: Moon | None) -> Moon:
    """Parse a line in the form that `moon_line` writes. A new cycle stretches the old moon's phases."""
    match = _MOON.fullmatch(line)
    if not match:
        raise Refusal(f"Give a name and its cycle, as in “Pale: 29.5 days, new on {almanac.short(today)}”.")
    name, cycle = _name(match["name"], "moon's name"), float(match["cycle"])
    new = _last_new(almanac, old, today) if old else today
    if match["new"]:
        new = almanac.day_of(parse_date(almanac, match["new"], today))
    if old is None:
        return Moon(name, cycle, float(new))
    if (match["cycle"], new) == (f"{old.cycle:.12g}", _last_new(almanac, old, today)):
        return replace(old, name=name)
    phases = tuple(replace(phase, days=phase.days * cycle / old.cycle) for phase in old.phases)
    return Moon(name, cycle, float(new), phases)


def era_line(almanac: Almanac, era: Era) -> str:
    """Return an era as text, such as "After the Flood (AF): 1 Thaw 1"."""
    line = f"{era.name} ({era.label})" if era.label or era.name.endswith(")") else era.name
    return f"{line}: {almanac.short(almanac.day_of(era.start))}" if era.start else line


def read_era(almanac: Almanac, today: int, line: str) -> Era:
    """Parse a line in the form that `era_line` writes. A bare year means its first day."""
    match = _ERA.fullmatch(line)
    assert match  # any line is at least a name
    start = match["start"]
    if start and re.fullmatch(r"-?[0-9]+", start):
        start = f"1 {almanac.calendar.months[0].name} {start}"
    return Era(
        _name(match["name"], "era's name"),
        parse_date(almanac, start, today) if start else None,
        clean_name(match["label"], "era's label") if match["label"] else "",
    )
