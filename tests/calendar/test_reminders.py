from itertools import product

import pytest

from rules.calendar.almanac import Almanac
from rules.calendar.model import Calendar, LeapDay, LeapTerm, Month, Moon
from rules.calendar.occurrences import OccurrenceCache, occurrences
from rules.calendar.repeats import parse_repeat


def passed(answer):
    return {each["text"]: each["days"] for each in answer["reminders"]}


@pytest.mark.parametrize(
    ("repeat", "span", "days"),
    [
        ("once", 40, [3]),
        ("every 15 days", 40, [3, 18, 33]),
        ("weekly", 20, [3, 10, 17]),
        ("monthly", 70, [3, 33, 63]),
        ("yearly", 400, [3, 363]),
        ("full moon", 50, [15, 45]),
    ],
)
def test_an_advance_reports_every_reminder_that_it_passes(gm, repeat, span, days):
    assert passed(gm(f"reminder add It --on 3 --repeat '{repeat}'", f"advance {span}")) == {"It": days}


def test_it_stops_at_those_marked_and_undo_brings_them_back(gm):
    gm("reminder add Tithe --on 2", "reminder add Moot --on 5 --stop")
    first = gm("advance 30")
    assert (first["day"], passed(first)) == (5, {"Tithe": [2], "Moot": [5]})
    assert passed(gm("undo", "advance 30")) == passed(first)
    assert gm("advance 30")["day"] == 35


def test_a_retired_reminder_is_silent(gm):
    assert passed(gm("reminder add It --on 3", "reminder retire 1", "advance 9")) == {}


def test_the_month_marks_saves_raids_and_the_end_of_a_penalty(gm):
    gm("raid add Wood --on -10", "raid add Fen", "hunt start Band boar Wood --days 7")
    agenda = gm("calendar show")["agenda"]
    assert [each["day"] for each in agenda] == [0, 0, 7, 20]
    assert [each["text"] for each in agenda[:2]] == ["Fen raided", "Band after boar in Wood: set out"]


@pytest.mark.parametrize(
    ("repeat", "dates"),
    [
        ("first Monday", ["3 January 2000", "7 February 2000", "6 March 2000"]),
        ("the last fri of the month", ["28 January 2000", "25 February 2000", "31 March 2000"]),
        ("every 2nd Tuesday", ["11 January 2000", "8 February 2000", "14 March 2000"]),
        ("fifth Monday", ["31 January 2000"]),
        ("last day", ["31 January 2000", "29 February 2000", "31 March 2000"]),
        ("last day of the month", ["31 January 2000", "29 February 2000", "31 March 2000"]),
    ],
)
def test_a_reminder_repeats_on_a_weekday_of_the_month_or_its_last_day(empty, repeat, dates):
    days = passed(empty("calendar set gregorian", f"reminder add It --repeat '{repeat}'", "advance 90"))["It"]
    assert [empty(f"date {day}")["date"] for day in days] == dates


def test_a_repeat_that_is_unclear_is_refused_and_one_that_is_lost_is_warned_of(empty):
    empty.refused("reminder add It --repeat 'first Monday'", "Moonday")
    empty.refused("reminder add It --repeat 'every second day'", "every 2 days")
    empty("reminder add Market --repeat 'first Moonday'")
    assert "weekday that this calendar lacks: Market" in empty("calendar set gregorian")["warnings"][0]


def test_reminders_that_share_their_days_fall_as_each_would_alone():
    months = Month("A", 31), Month("Feast", 2, festival=True, in_week=False), Month("B", 17), Month("C", 9)
    leap = LeapDay(2, (LeapTerm(4),), after=5, in_week=False)
    almanac = Almanac(Calendar("", months, ("x", "y", "z"), leap_days=(leap,), moons=(Moon("m", 9.5),)), 0)
    typed = (
        "once",
        "every 3 days",
        "weekly",
        "monthly",
        "2 months",
        "yearly",
        "3 years",
        "full moon",
        "last y",
    )
    schedule = OccurrenceCache(almanac, 100, 900)
    for first, text in product(range(0, 330), typed):
        repeat = parse_repeat(almanac, text)
        assert list(schedule.days(first, repeat)) == list(occurrences(almanac, first, repeat, 100, 900))
