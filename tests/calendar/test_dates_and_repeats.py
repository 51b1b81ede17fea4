"""Corners of dates and reminders. The plain calendar has twelve 30-day months, and starts at a new moon."""

import json
from pathlib import Path

import pytest

MONTHS = 'months = [{ name = "Wet", days = 10 }, { name = "Dry", days = 10 }]\n'


def own(gm, more):
    Path("own.toml").write_text(f'today = "1 Wet 1"\n{MONTHS}{more}')
    return gm("calendar set own.toml")


def days_reminded(gm, days):
    return [day for reminder in gm(f"advance {days}")["reminders"] for day in reminder["days"]]


def test_two_leap_days_both_count(empty):
    leaps = '{ name = "Eve", month = "Wet", years = "2" }, { name = "Morn", month = "Dry", years = "1,2" }'
    own(empty, f'leap_days = [{leaps}, {{ name = "Noon", month = "Dry", years = "!2,1" }}]')
    # Every year has Morn, and either Eve or Noon.
    for year in (2, 3, 4, 101):
        assert empty(f"date 1 Wet {year}")["elapsed"] == 22 * (year - 1)


def test_every_day_is_named_under_a_leap_day_each_second_year(empty):
    own(empty, 'leap_days = [{ month = "Dry", years = "2", days = 30 }]')
    years = [empty(f"date {day}")["year"] for day in (19, 20, 69, 70, 89, 90, 139, 140)]
    assert years == [1, 2, 2, 3, 3, 4, 4, 5]


def test_a_date_is_read_as_it_is_shown(empty):
    own(empty, 'year_prefix = "Anno"')
    assert empty("date 33")["date"] == "4 Dry Anno 2"
    assert empty("date 4 Dry Anno 2")["elapsed"] == 33


def test_a_month_alone_is_its_first_day(empty):
    assert empty("date Bloom")["elapsed"] == 60


def test_a_span_adds_up_its_parts(empty):
    assert empty("date --plus '1y 2 months 1w 3d'")["elapsed"] == 360 + 60 + 7 + 3


def test_the_first_day_of_the_campaign_is_found_without_its_year(empty):
    assert empty("advance 5", "calendar show 1 Thaw")["month"] == "Thaw 1"


def test_a_date_that_cannot_be_is_refused_with_the_cause(empty):
    empty.refused("date 1-13-1", "13", "12")
    empty.refused("date 3 Smarch 1", "month")
    empty.refused(f"date {'3 Thaw ' * 200}", "too long")


def test_seasons_of_a_set_length_follow_each_other(empty):
    seasons = [{"name": name, "duration": days} for name, days in (("mud", 4), ("dust", 6), ("ice", 10))]
    year = {"global_week": ["Up", "Down"], "timespans": [{"name": "Long", "length": 20}]}
    today = {"year": 1, "timespan": 0, "day": 1}
    file = {"static_data": {"year_data": year, "seasons": {"data": seasons}}, "dynamic_data": today}
    Path("seasons.json").write_text(json.dumps(file))
    empty("calendar set seasons.json")
    assert [empty(f"date {day}")["season"] for day in (2, 7, 15, 22)] == ["mud", "dust", "ice", "mud"]


def test_a_calendar_without_a_creatures_season_is_warned_of(gm):
    gm("creature edit boar --season winter")
    assert any("boar" in warning for warning in own(gm, "")["warnings"])


def test_a_weekly_reminder_keeps_its_weekday_past_a_festival(empty):
    months = '{ name = "Wet", days = 10 }, { name = "Feast", festival = true }, { name = "Dry", days = 10 }'
    Path("own.toml").write_text(f'today = "1 Wet 1"\nweekdays = 4\nmonths = [{months}]')
    empty("calendar set own.toml", "reminder add Market --on 1 --repeat weekly")
    assert days_reminded(empty, 30) == [1, 5, 9, 14, 18, 22, 26, 30]


@pytest.mark.parametrize(
    ("repeat", "days"),
    [
        ("new moon", [30, 60]),
        ("full moon", [15, 45]),
        ("every 25", [1, 26, 51]),
        ("every 4 weeks", [1, 29, 57]),
    ],
)
def test_a_reminder_is_given_a_new_way_to_repeat(empty, repeat, days):
    assert "2 Thaw 1" in empty("reminder add Rite --on 1")["text"]
    empty(f"reminder edit 1 --repeat '{repeat}'", "reminder edit 1 --text Vigil")
    assert days_reminded(empty, 60) == days


def test_a_reminder_may_come_every_one_day(empty):
    empty("reminder add Watch --on 1 --repeat 'every 1 day'")
    assert days_reminded(empty, 3) == [1, 2, 3]


def test_a_span_may_be_counted_in_words(empty):
    assert empty("advance two weeks")["day"] == 14


def test_two_leap_days_in_one_month_keep_their_order(empty):
    eve = '{ name = "Eve", month = "Wet", after = 3, years = "2" }'
    morn = '{ name = "Morn", month = "Wet", after = 6, years = "2" }'
    own(empty, f"leap_days = [{eve}, {morn}]")
    assert [empty(f"date {name} 2")["elapsed"] for name in ("Eve", "Morn")] == [20 + 3, 20 + 6 + 1]


def test_a_date_with_no_year_is_never_shown_before_the_campaign(empty):
    assert empty("calendar show 20 Icefall")["month"] == "Icefall 1"


def test_a_span_may_count_one_unit_twice(empty):
    assert empty("advance 2d 3d")["day"] == 5


def test_months_are_added_across_a_year(empty):
    assert empty("date 5 Night 1 --plus '3 months'")["date"] == "5 Seed 2"


def test_a_calendars_own_notes_become_reminders_once(empty):
    for _ in range(2):
        own(empty, 'notes = [{ text = "Fair", on = "4 Dry", repeat = "yearly" }]')
    assert days_reminded(empty, 40) == [13, 33]


def test_a_reminder_that_can_never_come_is_warned_of(empty):
    empty("advance 10")
    assert empty("reminder add Rent --on 2 --repeat weekly")["warnings"] == []
    [passed] = empty("reminder add Envoy --on 2")["warnings"]
    assert "passed" in passed
    empty("reminder add Howl --repeat 'full moon'")
    assert any("Howl" in warning for warning in own(empty, "")["warnings"])


def test_an_edited_reminder_stays_public_or_secret(gm):
    gm("reminder add Fair --on 1 --public", "reminder add Ambush --on 1")
    gm("reminder edit 1 --on 2", "reminder edit 2 --on 2", "advance 3")
    assert [(item["day"], item["text"]) for item in gm("recap Band")["items"]] == [(2, "Fair")]


def test_a_bare_span_counts_back_for_what_has_happened(empty):
    assert empty("advance 10", "status --on 3d")["day"] == 7


def test_a_public_reminder_can_be_made_secret(gm):
    gm("reminder add Ambush --on 1 --public", "reminder edit 1 --no-public", "advance 3")
    assert gm("recap Band")["items"] == []
