"""Each of the first tests is a fault that some calendar tool has shipped."""

import datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tui
from rules import Refusal
from rules.calendar.almanac import Almanac
from rules.calendar.model import Calendar, Date, LeapDay, LeapTerm, Month
from saves.calendars import load_calendar

GREGORIAN = load_calendar("gregorian").calendar
WEEK = 'weekdays = ["A", "B", "C", "D", "E", "F", "G"]\ntoday = "1 One 1"\n'
ONE, TWO = '{name = "One", days = 10}', '{name = "Two", days = 10}'


def own(months, more=""):
    Path("own.toml").write_text(f"{WEEK}months = [{', '.join(months)}]\n{more}", "utf-8")
    return lambda day, plus=0: tui.run("date", day, "--plus", str(plus), "--calendar", "own.toml")


def named(date):
    return date["day"], date["month"], date["year"]


@pytest.mark.parametrize(("in_week", "feast", "after"), [("false", None, "D"), ("true", "D", "E")])
def test_a_festival_uses_up_a_weekday_only_if_it_is_in_the_week(in_week, feast, after):
    date = own([ONE, f'{{name = "Feast", festival = true, in_week = {in_week}}}', TWO])
    assert [date(day)["weekday"] for day in ("10 One 1", "Feast 1", "1 Two 1")] == ["C", feast, after]


def test_a_leap_day_moves_the_weekday():
    date = own([ONE, TWO], 'leap_days = [{month = "One", years = 1}]')
    assert date("1 Two 1")["weekday"] == "E"


def test_adjacent_festivals_are_passed_and_the_last_starts_the_new_year():
    date = own([ONE, '{name = "Eve", festival = true}', '{name = "Feast", festival = true}'])
    assert [named(date("10 One 1", n)) for n in (1, 2, 3)] == [(1, "Eve", 1), (1, "Feast", 1), (1, "One", 2)]


@pytest.mark.parametrize(("zero", "year"), [("false", -1), ("true", 0)])
def test_weekdays_run_on_into_the_years_before_one(zero, year):
    before = own([ONE, TWO], f"year_zero = {zero}")("1 One 1", -1)
    assert (named(before), before["weekday"]) == ((10, "Two", year), "G")


def test_a_leap_offset_is_heeded():
    date = own([ONE], 'leap_days = [{month = "One", years = 4, offset = 1}]')
    assert [year for year in range(1, 10) if date(f"10 One {year}", 1)["day"] == 11] == [1, 5, 9]


def test_a_leap_month_comes_in_its_years():
    date = own([ONE, '{name = "Extra", days = 5, years = 3}'])
    assert [date(f"10 One {year}", 1)["month"] for year in (2, 3)] == ["One", "Extra"]


def test_a_moon_does_not_drift_over_leap_days_and_festivals():
    more = 'leap_days = [{month = "One", years = 2, in_week = false}]\n'
    more += 'moons = [{name = "M", cycle = 8, new = "1 One 1"}]'
    date = own([ONE, '{name = "Feast", festival = true}'], more)
    assert {date("1 One 1", 8 * cycles)["moons"]["M"] for cycles in (1, 7, 1000)} == {"new"}


def test_weeks_may_restart_each_month():
    assert own([ONE, TWO], "weeks_restart = true")("1 Two 5")["weekday"] == "A"


def test_an_era_labels_its_years():
    date = own([ONE], 'eras = [{name = "Crown", start = "1 One 5", label = "AC"}]')
    assert [date(f"2 One {year}")["date"] for year in (4, 5)] == ["2 One 4", "2 One 5 AC"]


def test_a_new_calendar_moves_nothing_and_survives_saving(gm):
    gm("hunt start Band Stag Wood", "advance 5", "calendar set gregorian --today '31 January 2024'")
    assert (named(gm("date")), gm("hunt show 1")["due"]) == ((31, "January", 2024), 90)
    assert "25 April 2024" in gm.log()[-3]  # 85 days on


def test_seasons_follow_the_calendar(gm):
    gm("creature edit boar --season summer", "calendar set rokugani --today '27 Serpent 1123'")
    assert [gm.hunt("2,2")["reason"] for _ in range(2)] == ["season", "other"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Dear players", "not a calendar"),
        ('{"a": 1}', "not a calendar"),
        ('months = [{name = "X", days = 0}]', "days"),
        ("months = [", "TOML"),
        ('months = [{name = "X", dayz = 3}]', "dayz"),
    ],
)
def test_a_bad_file_is_refused(gm, text, words):
    Path("bad.toml").write_text(text)
    gm.refused("calendar set bad.toml", words)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("212", 212),
        ("3 Harvest 1", 212),
        ("harvest 3", 212),
        ("3rd of Harvest", 212),
        ("1-8-3", 212),
        ("yesterday", 199),
        ("2w", 214),
        ("1 month", 230),
        ("2w ago", 186),
        ("-5", -5),
    ],
)
def test_time_as_it_is_typed(gm, typed, day):
    assert gm("advance 200", f"date '{typed}'")["elapsed"] == day


def test_a_week_is_the_calendars_week():
    Path("ten.toml").write_text(f"weekdays = 10\nmonths = [{ONE}, {TWO}]")
    assert tui.run("date", "2w", "--calendar", "ten.toml")["elapsed"] == 20


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("31 April 2024", "30 days"),
        ("3 Ju 2024", "June or July"),
        ("1/2/2024", "day or the month first"),
        ("3 Aprl 2024", "April"),
    ],
)
def test_impossible_and_ambiguous_dates_name_the_cause(typed, words):
    with pytest.raises(Refusal, match=words):
        tui.run("date", typed, "--calendar", "gregorian")


@given(st.dates())
def test_gregorian_agrees_with_datetime(date):
    almanac = Almanac(GREGORIAN, -1)  # datetime counts from 1
    assert almanac.date(date.toordinal()) == Date(date.year, date.month - 1, date.day)
    assert almanac.weekday(date.toordinal()) == GREGORIAN.weekdays[date.weekday()]
    assert almanac.day_of(Date(date.year, 11, 31)) == datetime.date(date.year, 12, 31).toordinal()


RULES = st.lists(st.builds(LeapTerm, st.integers(2, 30), st.integers(0, 1), st.booleans()), max_size=3).map(
    tuple
)
MONTHS = st.builds(Month, st.just("M"), st.integers(1, 40), RULES, st.booleans(), st.booleans())
CALENDARS = st.builds(
    Calendar,
    st.just("Any"),
    st.lists(MONTHS, max_size=5).map(lambda months: (Month("First", 20), *months)),
    st.just(tuple("ABCDE")),
    year_zero=st.booleans(),
    leap_days=st.lists(st.builds(LeapDay, st.just(0), RULES, in_week=st.booleans()), max_size=2).map(tuple),
)


@given(CALENDARS, st.integers(-(10**8), 10**8))
def test_day_to_date_to_day_with_the_week_running_on(calendar, first):
    almanac, days = Almanac(calendar, 0), range(first, first + 60)
    dates = [almanac.date(day) for day in days]
    assert [almanac.day_of(date) for date in dates] == list(days)
    assert dates == sorted(set(dates))
    assert "".join(almanac.weekday(day) or "" for day in days) in "ABCDE" * 13
