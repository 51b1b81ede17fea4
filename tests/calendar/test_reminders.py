import pytest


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
    assert [each["day"] for each in gm("calendar show")["agenda"]] == [0, 7, 20]
