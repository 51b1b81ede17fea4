"""One small calendar, written in the shape of each tool: Frost of 10 days, then Thaw of 12."""

import json
from pathlib import Path

import pytest

NAMES, LENGTHS, DAYS = ("Frost", "Thaw"), (10, 12), ["Sun", "Moon", "Star"]
MONTHS = [
    {"name": name, "type": "month", "length": length, "interval": 1, "offset": 0}
    for name, length in zip(NAMES, LENGTHS, strict=True)
]
SIMPLE = {
    "name": "Small",
    "currentDate": {"year": 1, "month": 1, "day": 3},
    "year": {"yearZero": 1, "firstWeekday": 0},
    "leapYear": {"rule": "none"},
    "months": [{"name": name, "numberOfDays": length} for name, length in zip(NAMES, LENGTHS, strict=True)],
    "weekdays": [{"name": day} for day in DAYS],
}
FILES = {
    "simple calendar": {"calendar": SIMPLE},
    "fantasy-calendar": {
        "name": "Small",
        "dynamic_data": {"year": 1, "timespan": 1, "day": 4},
        "static_data": {
            "year_data": {"first_day": 1, "overflow": True, "global_week": DAYS, "timespans": MONTHS}
        },
    },
    "calendarium": {
        "name": "Small",
        "current": {"year": 1, "month": 1, "day": 4},
        "static": {
            "firstWeekDay": 0,
            "overflow": True,
            "weekdays": [{"name": day} for day in DAYS],
            "months": MONTHS,
        },
        "events": [
            {"name": "Fair", "date": {"year": 1, "month": 1, "day": 6}},
            {"name": "Someday", "date": {}},
        ],
    },
    "seasons & stars": {
        "id": "small",
        "translations": {"en": {"label": "Small"}},
        "year": {"epoch": 1, "currentYear": 1, "startDay": 0},
        "leapYear": {"rule": "none"},
        "months": [{"name": name, "days": length} for name, length in zip(NAMES, LENGTHS, strict=True)],
        "weekdays": [{"name": day} for day in DAYS],
        "intercalary": [],
    },
    "donjon": {
        "year_len": 22,
        "n_months": 2,
        "months": NAMES,
        "month_len": dict(zip(NAMES, LENGTHS, strict=True)),
        "week_len": 3,
        "weekdays": DAYS,
        "year": 1,
        "first_day": 0,
    },
}


def use(gm, data, encoding="utf-8", flags=""):
    Path("export.txt").write_text(json.dumps(data), encoding)
    return gm(f"calendar set export.txt {flags}")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("tool", FILES)
def test_each_tool_is_known_by_its_content(gm, tool, encoding):
    has_today = tool not in ("donjon", "seasons & stars")
    assert use(gm, FILES[tool], encoding)["date"] == ("4 Thaw 1" if has_today else "1 Frost 1")
    date = gm("date '12 Thaw 1' --plus 1")
    assert (date["date"], date["weekday"]) == ("1 Frost 2", "Moon")  # 22 days on, in a week of 3


def test_notes_become_reminders_once_and_what_is_left_behind_is_listed(gm):
    use(gm, FILES["calendarium"])
    assert any("Someday" in line for line in use(gm, FILES["calendarium"])["dropped"])
    assert [(each["text"], each["day"]) for each in gm("reminder list")] == [("Fair", 2)]


def test_the_gm_picks_among_several(gm):
    other = {**SIMPLE, "name": "Other", "currentDate": {"year": 7, "month": 0, "day": 0}}
    both = {"exportVersion": 2, "calendars": [SIMPLE, other]}
    assert use(gm, both, flags="--pick other")["date"] == "1 Frost 7"
    gm.refused("calendar set export.txt", "Small, Other", "--pick")
