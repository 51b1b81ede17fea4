from pathlib import Path

import pytest

from rules.calendar.editing import CalendarDraft, CalendarEdit, apply_edit, editable_text
from saves.calendars import BUILT_IN, load_calendar

OTHER_TOOLS = sorted((Path(__file__).parents[3] / "shared" / "calendars").glob("*/*.json"))
FOUR_MONTHS = "--month 'Sowing 90' --month 'Sun 91' --month 'Midsummer festival' --month 'Reaping 91'"


def test_a_calendar_is_made_from_nothing_but_flags(empty):
    empty(
        f"calendar edit --name Marches {FOUR_MONTHS} --week 'Hearth, Field, Forge, Market, Rest' "
        "--leap-day 'Long Night: Reaping +1 every 400,!100,4' --today '3 Reaping 412' --weekday forge "
        "--season 'summer: 1 Sun' --season 'winter: 30 Reaping' --moon 'Pale: 20 days, new on 3 Reaping 412' "
        "--era 'After the Flood (AF): 1'"
    )
    today = empty("date")
    assert (today["date"], today["weekday"], today["season"]) == ("3 Reaping 412 AF", "Forge", "summer")
    assert (today["moons"], empty("date 10")["moons"]) == ({"Pale": "new"}, {"Pale": "full"})
    assert empty("date '3 days ago'")["weekday"] is None
    assert empty("date 'Long Night 412'")["elapsed"] == 89
    empty.refused("date 'Long Night 500'", "no Long Night")


def test_it_says_what_a_change_does_to_the_journal_before_anything_is_saved(empty):
    empty("advance 10", "note early", "advance 25", "note late")  # 11 Thaw, then 6 Seed
    months = "; ".join(empty("calendar edit")["parts"]["months"]).replace("Thaw 30", "Thaw 28")
    head = empty.ledger.head
    told = empty(f"calendar edit --month '{months}' --dry-run")
    assert empty.ledger.head == head
    assert (told["entries"], told["redated"]) == (5, 3)
    assert {"what": "early", "was": "11 Thaw 1", "now": "9 Thaw 1"} in told["examples"]
    before = empty("date")
    empty(f"calendar edit --month '{months}'")
    assert empty("date") == before  # with its weekday and its moon
    assert empty("date 10")["day"] == 9
    assert empty("undo", "date 10")["day"] == 11


def test_what_names_a_part_follows_its_renaming(gm):
    gm(
        "creature edit boar --season winter",
        "reminder add Howl --repeat 'full moon'",
        "reminder add Market --repeat 'first Moonday'",
        "reminder add Fair --on '10 Bloom' --repeat yearly",
    )
    parts = {part: "; ".join(lines) for part, lines in gm("calendar edit")["parts"].items() if lines}
    done = gm(
        f"calendar edit --month '{parts['months'].replace('Seed 30', 'Sowing 33')}' --moon 'Selûne: 30' "
        f"--week '{parts['week'].replace('Moonday', 'Lunes')}' "
        f"--season '{parts['seasons'].replace('winter', 'dark')}'"
    )
    assert done["warnings"] == []
    assert gm("creature show boar")["seasons"] == ["dark"]
    reminders = {each["text"]: each for each in gm("reminder list")}
    assert (reminders["Howl"]["repeat"], reminders["Market"]["repeat"]) == ("full Selûne", "first Lunes")
    assert gm(f"date {reminders['Fair']['day']}")["date"] == "10 Bloom 1"


def test_an_edit_may_start_from_another_calendar_and_names_what_it_loses(empty):
    done = empty("calendar edit --from gregorian --month 'January 31; March 31' --year-suffix CE")
    assert done["date"] == "1 January 2000 CE"
    assert "the leap day in February, the season summer" in done["warnings"][0]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--month Thaw", "Thaw 30"),
        ("--month 'Thaw 30, Seed 30'", "looks like several"),
        ("--season 'wet: 1 Thaw, dry: 1 Frost'", "looks like several"),
        ("--month 'Thaw 0'", "no days"),
        ("--month 'Thaw 30; thaw 2'", "too much like another"),
        ("--month 'Feast festival'", "only festivals"),
        ("--leap-day 'Forst +1 every 4'", "Did you mean Frost"),
        ("--season 'wet: 31 Thaw'", "30 days"),
        ("--season 'wet: 1 Thaw; dry: 9 days'", "the same way"),
        ("--moon 'Pale: 0.2'", "cycle"),
        ("--week 101", "1 to 100"),
        ("--today 5", "not a date"),
        ("--weeks-restart --weekday Fireday", "starts with the month"),
    ],
)
def test_a_part_that_cannot_be_is_refused_with_its_cause(empty, flags, words):
    empty.refused(f"calendar edit {flags}", words)


@pytest.mark.parametrize("source", [*BUILT_IN, *OTHER_TOOLS], ids=lambda source: Path(source).name)
def test_an_edit_loses_nothing_that_it_does_not_touch(source):
    file = load_calendar(str(source))
    old = CalendarDraft(file.calendar, file.today)
    assert apply_edit(old, editable_text(old)) == old
    # A change of case makes every line be read afresh.
    lines = editable_text(old)
    new = apply_edit(old, CalendarEdit(months=lines.months.upper(), leap_days=lines.leap_days.upper()))
    for day in range(old.today_number - 2000, old.today_number + 2000, 37):
        for name in ("date", "weekday", "season", "moons"):
            assert getattr(new.almanac, name)(day) == getattr(old.almanac, name)(day)


def test_a_season_has_days_and_starts_on_one(glass):
    glass.refused("calendar edit --season 'wet: 0 days' --season 'dry: 0 days'", "wet would have no days")
    glass.refused("calendar edit --season 'wet: 0 Thaw'", "Thaw has 30 days")
