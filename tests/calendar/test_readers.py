"""One small calendar, written in the shape of each tool: Frost of 10 days, then Thaw of 12."""

import json
from pathlib import Path
from random import Random

import pytest

from rules.calendar.leaps import rule_matches
from rules.calendar.model import Date
from saves.calendars import load_calendar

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
    assert "export.txt, Someday" in left_out(use(gm, FILES["calendarium"]))
    assert [(each["text"], each["day"]) for each in gm("reminder list")] == [("Fair", 2)]


def test_the_gm_picks_among_several(gm):
    other = {**SIMPLE, "name": "Other", "currentDate": {"year": 7, "month": 0, "day": 0}}
    both = {"exportVersion": 2, "calendars": [SIMPLE, other]}
    assert use(gm, both, flags="--pick other")["date"] == "1 Frost 7"
    gm.refused("calendar set export.txt", "Small, Other", "--pick")


def left_out(done):
    return {part["where"]: part["why"] for part in done["left_out"]}


def reminders(gm):
    return [(each["text"], each["day"], each["public"]) for each in gm("reminder list")]


def test_calendariums_gregorian_leap_years(gm):
    terms = [{"interval": 4}, {"interval": 100, "exclusive": True}, {"interval": 400}]
    static = FILES["calendarium"]["static"] | {"leapDays": [{"timespan": 1, "interval": terms}]}
    use(gm, FILES["calendarium"] | {"static": static})
    after = [gm(f"date '12 Thaw {year}' --plus 1")["date"] for year in (96, 100, 400)]
    assert after == ["13 Thaw 96", "1 Frost 101", "13 Thaw 400"]


@pytest.mark.parametrize("key", ["date", "start"])
def test_calendariums_eras_begin_on_their_dates_in_old_files_too(gm, key):
    eras = [
        {"name": "Tin", key: {"year": 5, "month": 0, "day": 1}, "end": {"year": 7}},
        {"name": "Iron", key: {"year": 9, "month": 1, "day": 2}},
    ]
    done = use(gm, FILES["calendarium"] | {"static": FILES["calendarium"]["static"] | {"eras": eras}})
    starts = [era.start for era in gm.ledger.campaign.almanac.calendar.eras]
    assert starts == [Date(5, 0, 1), Date(9, 1, 2)]
    assert "ends of eras" in left_out(done)["export.txt, Tin"]


def test_simple_calendars_first_format_counts_from_one_and_passes_over_festivals(gm):
    frost, thaw = (month | {"numericRepresentation": n} for n, month in enumerate(SIMPLE["months"], 1))
    feast = {"name": "Feast", "numberOfDays": 1, "intercalary": True, "numericRepresentation": -1}
    first = {
        "currentDate": {"year": 1, "month": 2, "day": 4},
        "monthSettings": [frost, feast, thaw],
        "weekdaySettings": SIMPLE["weekdays"],
        "seasonSettings": [{"name": "Mud", "startingMonth": 2, "startingDay": 4}],
        "moonSettings": [
            {"name": "Pale", "cycleLength": 8, "firstNewMoon": {"year": 1, "month": 1, "day": 1}}
        ],
        "notes": [{"title": "Fair", "year": 1, "month": 2, "day": 6, "playerVisible": True}],
    }
    assert use(gm, first)["date"] == "4 Thaw 1"
    calendar = load_calendar("export.txt").calendar
    assert (calendar.seasons[0].month, calendar.seasons[0].day, calendar.moons[0].new) == (2, 4, 0)
    assert reminders(gm) == [("Fair", 2, True)]


def test_a_simple_calendar_moon_in_month_minus_one_starts_in_the_first(gm):
    moon = {"name": "Pale", "cycleLength": 8, "firstNewMoon": {"year": 1, "month": -1, "day": 2}}
    use(gm, {"calendar": SIMPLE | {"moons": [moon]}})
    assert load_calendar("export.txt").calendar.moons[0].new == 2


@pytest.mark.parametrize(
    "pages",
    [
        ['<p>At the inn.</p><section class="secret"><section>A</section> spy.</section>'],
        ["<p>At the inn.</p><div class='big secret'>A spy."],
        ["At the inn.<!-- A spy. -->"],
        ["At the inn.", {"text": {"content": "A spy."}, "ownership": {"default": 0}}],
    ],
)
def test_the_secret_part_of_a_public_note_is_the_gms(gm, pages):
    note = {
        "name": "Ball",
        "ownership": {"default": 2},
        "pages": [{"text": {"content": page}} if isinstance(page, str) else page for page in pages],
        "flags": {
            "foundryvtt-simple-calendar": {"noteData": {"startDate": {"year": 1, "month": 1, "day": 4}}}
        },
    }
    use(gm, {"calendar": SIMPLE, "notes": [note]})
    assert reminders(gm) == [("Ball: At the inn.", 1, True), ("Ball (secret): A spy.", 1, False)]


@pytest.mark.parametrize(
    ("category", "settings", "public"),
    [
        (None, {}, True),
        ("feasts", {}, True),
        ("dark-plots", {}, False),
        (7, {}, False),
        ("lost", {}, False),
        (None, {"hide_events": True}, False),
    ],
)
def test_fantasy_calendars_hidden_events_and_its_days_in_the_year(gm, category, settings, public):
    file = FILES["fantasy-calendar"] | {
        "categories": [
            {"id": 6, "name": "Feasts"},
            {"id": 7, "name": "Dark plots", "category_settings": {"hide": True}},
        ],
        "events": [
            {
                "name": "Miller&#39;s fair",
                "description": "<h2>Dawn</h2><p>Rite</p>",
                "event_category_id": category,
                "data": {"conditions": [["Day", "7", ["16"]]]},
            }
        ],
    }
    use(gm, file | {"static_data": file["static_data"] | {"settings": settings}})
    gm("advance 30")
    assert ("Miller's fair: Dawn Rite" in gm("recap Band --all")["markdown"]) == public
    assert [(text, day % 22) for text, day, _ in reminders(gm)] == [("Miller's fair: Dawn Rite", 2)]


def test_a_seasons_and_stars_event_is_public_unless_it_says_otherwise(gm):
    when = {"recurrence": {"type": "fixed", "month": 1, "day": 1}}
    events = [{"name": "Fair", **when}, {"name": "Plot", "visibility": "gm-only", **when}]
    use(gm, FILES["seasons & stars"] | {"events": events})
    assert reminders(gm) == [("Fair", 0, True), ("Plot", 0, False)]


def test_a_vault_gives_its_calendarium_data(gm):
    data = Path("vault/.obsidian/plugins/calendarium/data.json")
    data.parent.mkdir(parents=True)
    gm.refused("calendar set vault", "no Calendarium data")
    data.write_text(json.dumps({"calendars": [FILES["calendarium"]]}))
    assert gm("calendar set vault")["date"] == "4 Thaw 1"


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "x = {{ {} = 1 }}"])
@pytest.mark.parametrize("part", ["a", '"a.b"', " 'a' "])
def test_a_key_of_thousands_of_dotted_parts_is_refused(gm, line, part):
    months = f'name = "{"a." * 40}"\nmonths = [{{ name = "Frost", days = 10 }}]\n'
    Path("own.toml").write_text(months + line.format(".".join([part] * 30_000)))
    gm.refused("calendar set own.toml", "dotted parts")
    Path("own.toml").write_text(months)
    assert gm("calendar set own.toml")["date"] == "1 Frost 1"


def test_a_word_too_long_for_a_file_name_is_an_unknown_calendar(empty):
    empty.refused(f"calendar set {'é' * 150}", "no calendar or file")


def with_leap_terms(terms, offset=0):
    """Return a Calendarium file with one leap day. A negative term is an exclusion."""
    listed = [{"interval": abs(term), "exclusive": term < 0} for term in terms]
    leap = {"timespan": 1, "offset": offset, "interval": listed}
    return FILES["calendarium"] | {"static": FILES["calendarium"]["static"] | {"leapDays": [leap]}}


@pytest.mark.parametrize(
    ("terms", "offset", "years"),
    [
        ([3, 5, -15], 0, [3, 5, 6, 9, 10, 12, 15]),  # the exclusion cancels the 5, and not the 3
        ([2, -3], 0, [2, 4, 8, 10, 14]),
        ([-4], 0, [1, 2, 3, 5, 6, 7, 9, 10, 11, 13, 14, 15]),
        ([4, -8, -12], 1, [5, 13]),
    ],
)
def test_calendariums_exclusion_cancels_only_the_term_before_it(empty, terms, offset, years):
    use(empty, with_leap_terms(terms, offset))
    after = {year: empty(f"date '12 Thaw {year}' --plus 1")["day"] for year in range(1, 16)}
    assert [year for year, day in after.items() if day == 13] == years


def test_any_calendarium_leap_terms_give_the_plugins_years():
    rng = Random(1)
    for _ in range(60):
        terms = [
            size * rng.choice((1, 1, -1)) for size in sorted(rng.sample(range(2, 13), rng.randint(1, 4)))
        ]
        Path("leap.json").write_text(json.dumps(with_leap_terms(terms)))
        leap_days = load_calendar("leap.json").calendar.leap_days
        years = set(range(1, 300))
        wanted = years - set(range(0, 300, -terms[0])) if terms[0] < 0 else set()
        for term, following in zip(terms, [*terms[1:], 0], strict=True):
            cancelled = range(0, 300, -following) if following < 0 else ()
            wanted |= set(range(term, 300, term) if term > 0 else ()).difference(cancelled)
        assert {year for year in years for leap in leap_days if rule_matches(leap.years, year)} == wanted


def test_calendarium_has_a_year_zero_only_where_the_file_uses_one(empty):
    file = FILES["calendarium"]
    assert use(empty, file | {"current": {"year": 0, "month": 1, "day": 5}})["date"] == "5 Thaw 0"
    use(empty, file | {"events": [{"name": "Flood", "date": {"year": 0, "month": 1, "day": 7}}]})
    assert ("Flood", 2, False) in reminders(empty)
    use(empty, file)
    assert empty("date '1 Frost 1' --plus -1")["date"] == "12 Thaw -1"


def simple_note(name, ownership, pages=()):
    data = {"noteData": {"startDate": {"year": 1, "month": 1, "day": 4}}}
    return {
        "name": name,
        "ownership": ownership,
        "pages": pages,
        "flags": {"foundryvtt-simple-calendar": data},
    }


def test_a_simple_calendar_note_is_public_if_some_player_may_see_it_and_none_is_shut_out(empty):
    ownerships = {
        "each by name": ({"default": 0, "gm": 3, "ann": 2, "bob": 2}, True),
        "by default": ({"default": 2, "gm": 3}, True),
        "a player's, shared": ({"default": 0, "ann": 3, "bob": 2}, True),
        "one shut out": ({"default": 2, "gm": 3, "ann": 0, "bob": 2}, False),
        "one limited": ({"default": 2, "gm": 3, "ann": 1}, False),
        "one not named": ({"default": 0, "gm": 3, "bob": 2}, False),
        "owners only": ({"default": 0, "gm": 3}, False),
        "nobody": ({}, False),
    }
    notes = [simple_note(name, ownership) for name, (ownership, _) in ownerships.items()]
    page = {"text": {"content": "A spy."}, "ownership": {"default": -1, "ann": 0}}
    use(empty, {"calendar": SIMPLE, "notes": [*notes, simple_note("Ball", {"default": 2}, [page])]})
    wanted = {name: public for name, (_, public) in ownerships.items()}
    found = {text: public for text, _, public in reminders(empty)}
    assert found == wanted | {"Ball": True, "Ball (secret): A spy.": False}


@pytest.mark.parametrize("tool", FILES)
def test_a_key_that_is_not_read_is_listed(empty, tool):
    file = FILES[tool]
    assert "export.txt, zodiac" not in left_out(use(empty, file))
    file = {"calendar": SIMPLE | {"zodiac": ["Ram"]}} if "calendar" in file else file | {"zodiac": ["Ram"]}
    done = use(empty, file)
    assert "does not read" in left_out(done)["export.txt, zodiac"]
    assert any("zodiac" in warning for warning in done["warnings"])


def test_every_note_and_calendar_that_is_left_out_is_listed(empty):
    file = FILES["calendarium"] | {"events": [{"name": f"Rumour {n}", "date": {}} for n in range(9)]}
    done = use(empty, {"calendars": [file, file | {"name": "Other"}]}, flags="--pick Small")
    assert {"export.txt, Other", *(f"export.txt, Rumour {n}" for n in range(9))} <= set(left_out(done))


def test_an_empty_file_is_called_empty(empty):
    Path("blank.json").touch()
    empty.refused("calendar set blank.json", "It is empty")


@pytest.mark.parametrize(("month", "day", "phase"), [(0, 1, "new"), (2, 2, "full")])
def test_calendariums_moon_has_the_plugins_phase_today_despite_festivals(empty, month, day, phase):
    """The plugin does not count the feast, so this moon is new on each year's first day."""
    feast = {"name": "Feast", "type": "intercalary", "length": 2}
    static = {"months": [MONTHS[0], feast, MONTHS[1]], "moons": [{"name": "Pale", "cycle": 22}]}
    source = FILES["calendarium"]
    use(
        empty,
        source | {"current": {"year": 4, "month": month, "day": day}, "static": source["static"] | static},
    )
    assert empty("date")["moons"] == {"Pale": phase}


def test_a_year_that_an_era_cut_short_does_not_shift_todays_weekday_or_moon(empty):
    """Year 1 has 22 days and year 2 ends after 5, so year 3 starts after nine weeks and one cycle."""
    era = {"name": "Iron", "date": {"year": 2, "timespan": 0, "day": 5}, "settings": {"ends_year": True}}
    source = FILES["fantasy-calendar"]
    static = source["static_data"] | {"eras": [era], "moons": [{"name": "Pale", "cycle": 27}]}
    use(empty, source | {"dynamic_data": {"year": 3, "timespan": 0, "day": 1}, "static_data": static})
    assert (empty("date")["weekday"], empty("date")["moons"]) == ("Sun", {"Pale": "new"})


def test_a_leap_day_that_removes_a_day_shortens_its_month(empty):
    source = FILES["fantasy-calendar"]
    year = source["static_data"]["year_data"] | {
        "leap_days": [{"timespan": 0, "interval": "2", "removes_day": True}]
    }
    use(empty, source | {"static_data": {"year_data": year}})
    assert [empty(f"date '9 Frost {year}' --plus 1")["date"] for year in (2, 3)] == ["1 Thaw 2", "10 Frost 3"]


def calendarium(year, **static):
    source = FILES["calendarium"]
    return source | {"current": {"year": year, "month": 0, "day": 1}, "static": source["static"] | static}


def test_calendariums_moons_skip_every_later_festival(empty):
    """The plugin counts 22 days a year, and an ordinary leap day even in a festival: so 45 in two years."""
    feast = {"name": "Feast", "type": "intercalary", "length": 2}
    leap = {"timespan": 1, "interval": [{"interval": 2}]}
    moons = [{"name": "Pale", "cycle": 45}]
    months = [MONTHS[0], feast, MONTHS[1]]
    done = use(empty, calendarium(1, months=months, leapDays=[leap], moons=moons, overflow=False))
    assert [empty(f"date '1 Frost {year}'")["moons"]["Pale"] for year in (3, 41, 4001)] == ["new"] * 3
    empty("advance 1", "reminder add Howl --repeat 'new moon'", "calendar edit --year-zero")
    assert empty("advance 100")["reminders"][0]["days"] == [49, 98]  # 24 days, and 25 in a leap year
    assert not any("oons" in warning for warning in done["warnings"])


@pytest.mark.parametrize(("year", "weekday"), [(3, "Sun"), (4, "Moon")])
def test_calendariums_own_count_of_leap_days_gives_todays_weekday(empty, year, weekday):
    """With an offset of 3 it counts one leap day before either year: 45 and 67 days, in weeks of three."""
    leap = {"timespan": 1, "offset": 3, "interval": [{"interval": 5}]}
    use(empty, calendarium(year, leapDays=[leap]))
    assert empty("date")["weekday"] == weekday


def test_a_calendarium_era_ends_its_year_with_the_month_and_starts_the_week_afresh(empty):
    use(empty, calendarium(6, eras=[{"name": "Iron", "date": {"year": 5, "month": 0}, "endsYear": True}]))
    assert (empty("date")["weekday"], empty("date -- -1")["date"]) == ("Sun", "10 Frost 5")


def test_every_year_that_an_era_cuts_short_ends_on_its_day(empty):
    ends = {"ends_year": True}
    eras = [{"date": {"year": year, "timespan": 0, "day": 2}, "settings": ends} for year in (2, 4)]
    source = FILES["fantasy-calendar"]
    use(empty, source | {"static_data": source["static_data"] | {"eras": eras}})
    after = [empty(f"date '2 Frost {year}' --plus 1")["date"] for year in (2, 3, 4)]
    assert after == ["1 Frost 3", "3 Frost 3", "1 Frost 5"]
    assert empty("date '1 Frost 5'")["weekday"] == "Sun"  # 22 + 2 + 22 + 2 days on
    empty("calendar edit --week 4")


@pytest.mark.parametrize(
    ("reset", "new"),
    [
        ({"yearReset": "leap-year"}, {8: 1, 9: 7, 400: 1, 401: 7}),
        ({"yearReset": "x-years", "yearX": 4}, {0: 1, 4: 4, 9: 7, 401: 7}),  # year 4 counts from year 0
    ],
)
def test_a_simple_calendar_moon_follows_every_reset(empty, reset, new):
    """In the year after a reset a moon of 7 days is 22.25 days old on 1 Frost, so it is new on the 7th."""
    moon = {"name": "Pale", "cycleLength": 7, "firstNewMoon": {"year": 0, "month": 0, "day": 0} | reset}
    use(empty, {"calendar": SIMPLE | {"moons": [moon], "leapYear": {"rule": "custom", "customMod": 4}}})
    assert {empty(f"date '{day} Frost {year}'")["moons"]["Pale"] for year, day in new.items()} == {"new"}


def test_pathfinders_second_edition_has_earths_leap_years_and_weekdays(empty):
    """Its year 4724 is our 2024, which began on a Monday."""
    months = [{"name": "Abadius", "numberOfDays": 365, "numberOfLeapYearDays": 366}]
    changes = {
        "general": {"pf2eSync": True},
        "months": months,
        "weekdays": [{"name": name} for name in ("Moonday", "B", "C", "D", "E", "F", "G")],
        "year": {"yearZero": 2700, "firstWeekday": 6},
        "leapYear": {"rule": "custom", "customMod": 4},
        "currentDate": {"year": 4724, "month": 0, "day": 0},
    }
    use(empty, {"calendar": SIMPLE | changes})
    assert empty("date")["weekday"] == "Moonday"


def test_a_yearly_note_ends_with_its_last_year(empty):
    events = [{"name": "Tithe", "date": {"year": [1, 3], "month": 1, "day": 6}}]
    use(empty, FILES["calendarium"] | {"events": events})
    assert [day for passed in empty("advance 200")["reminders"] for day in passed["days"]] == [2, 24, 46]


def test_a_note_on_a_day_of_the_year_is_kept_unless_leap_days_move_it(empty):
    source = FILES["fantasy-calendar"]
    year = source["static_data"]["year_data"] | {"leap_days": [{"timespan": 0, "interval": "4"}]}
    events = [{"name": f"Day {n}", "data": {"conditions": [["Day", "7", [n]]]}} for n in (5, 15)]
    done = use(empty, source | {"static_data": {"year_data": year}, "events": events})
    assert [text for text, _, _ in reminders(empty)] == ["Day 5"]
    assert "export.txt, Day 15" in left_out(done)
