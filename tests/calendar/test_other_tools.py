"""Other tools' real files, against the answers that those tools give. Skipped where the files are absent."""

import json
from pathlib import Path

import pytest

from rules.calendar.almanac import Almanac
from rules.calendar.leaps import parse_rule, rule_matches
from rules.calendar.model import Date
from saves.calendars import load_calendar

FOLDER = Path(__file__).parents[3] / "shared" / "calendars"
if not FOLDER.is_dir():
    pytest.skip("the reference calendars in ../shared are absent", allow_module_level=True)
ANSWERS = json.loads((FOLDER / "answers.json").read_text("utf-8"))


def day_of(almanac, date):
    names = [month.name for month in almanac.calendar.months]
    return almanac.day_of(Date(date["year"], names.index(date["month"]), date["day"]))


def facts(file, kind):
    almanac = Almanac(load_calendar(str(FOLDER / file)).calendar, 0)
    wanted = [fact for fact in ANSWERS[file]["facts"] if fact["kind"] == kind]
    assert wanted, f"{file} has no answers of this kind"
    return almanac, wanted


@pytest.mark.parametrize("file", ANSWERS)
def test_year_lengths(file):
    almanac, wanted = facts(file, "year_length")
    for fact in wanted:
        first, after = (almanac.day_of(Date(fact["year"] + n, 0, 1)) for n in (0, 1))
        assert after - first == fact["days"], fact


@pytest.mark.parametrize("file", ANSWERS)
def test_date_sums(file):
    almanac, wanted = facts(file, "add_days")
    for fact in wanted:
        day = day_of(almanac, fact["date"]) + fact["n"]
        date = almanac.date(day)
        assert {"year": date.year, "month": almanac.month_name(day), "day": date.day} == fact["result"]


@pytest.mark.parametrize("file", ANSWERS)
def test_weekdays(file):
    almanac, wanted = facts(file, "weekday")
    for fact in wanted:
        assert almanac.weekday(day_of(almanac, fact["date"])) == fact["weekday"], fact


@pytest.mark.parametrize(
    "file", [file for file in ANSWERS if file.startswith(("simple", "seasons")) and "traveller" not in file]
)
def test_named_moon_phases(file):
    almanac, wanted = facts(file, "moon")
    for fact in wanted:
        phases = {moon.moon: moon.phase for moon in almanac.moons(day_of(almanac, fact["date"]))}
        assert phases[fact["moon"]] == fact["phase"], fact


def test_fantasy_calendar_moon_ages():
    almanac, wanted = facts("fantasy-calendar/harptos-custom-export.json", "moon")
    for fact in wanted:
        [moon] = almanac.moons(day_of(almanac, fact["date"]))
        assert round(moon.age * fact["of"]) % fact["of"] == fact["phase_index"], fact


def test_leap_rules():
    for case in json.loads((FOLDER / "leap-rules.json").read_text("utf-8")):
        rule = parse_rule(case["interval"], case["offset"])
        assert [year for year in range(1, 405) if rule_matches(rule, year)] == case["leap_years_1_to_404"]


def test_calendarium_moon_quarters():
    almanac, wanted = facts("calendarium/golarion-data.json", "moon")
    quarters = {"Full moon": "full", "Last quarter": "last quarter"}
    found = [almanac.moons(day_of(almanac, fact["date"]))[0].quarter for fact in wanted]
    assert found == [quarters.get(fact["phase"]) for fact in wanted]
