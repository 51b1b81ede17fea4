"""Whatever is typed gives a result or a refusal. FUZZ_ROUNDS=200000 makes a long run of it."""

import os
from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from rules import Refusal
from rules.base.text import closest_names, name_key, search_key
from rules.calendar.almanac import Almanac
from rules.calendar.date_parsing import parse_day, parse_span
from rules.calendar.editing import CalendarDraft, CalendarEdit, apply_edit, editable_text
from rules.calendar.occurrences import occurrences
from rules.calendar.repeats import parse_repeat, repeat_text
from rules.chase.dice import TypedRoll
from rules.dice.formula import parse_dice
from rules.encounters.counts import roll_counts, unrolled_dice
from rules.encounters.row_text import format_row, parse_rows
from rules.encounters.tables import table_dice
from rules.play.loose_rolls import chance, make_roll, parse_roll
from rules.search.modifiers import read_extras
from saves.calendars import load_calendar
from tui.features.calendar.draft_wording import month_lines
from tui.features.scripts.commands import split_line

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "400"))
ODD = [
    *"0123456789+-−–,.:;()#'\"\\=%!x*{}\n\t\0 ",
    *(
        "00",
        "-1",
        "1,000",
        "9" * 12,
        "9" * 5000,
        "²",
        "٣",
        "３",
        "é",
        "e\u0301",
        "\u200b",
        "\ud800",
        "ß",
        "İ",
        "ſ",
    ),
]


def typed(*examples):
    """The examples with pieces cut out, doubled, swapped and dropped in."""
    rng = Random(examples[0])
    for _ in range(ROUNDS):
        text = rng.choice(examples)
        for _ in range(rng.randint(0, 3)):
            start = rng.randint(0, len(text))
            end = start + rng.choice((0, 0, 1, 1, 4))
            other = rng.choice(examples)
            piece = rng.choice(("", rng.choice(ODD), rng.choice(ODD), text[start:end] * 3, other[start:]))
            text = text[:start] + piece + text[end:]
        yield text


@pytest.fixture(scope="module")
def draft():
    file = load_calendar("gregorian")
    months = "January 31; February 28; Feast 2 festival; March 31; Drift 9 every 3"
    return apply_edit(
        CalendarDraft(file.calendar, file.today), CalendarEdit(months=months, eras="Late (AL): 1 March 3")
    )


def test_days_and_spans(draft):
    almanac = Almanac.anchored(draft.calendar, draft.today, 0)
    examples = (
        "3 March 412 AL",
        "412-2-29",
        "2w ago",
        "in 1y 3 months",
        "29th of Feb",
        "feast 2",
        "day 9",
        "+5",
    )
    for text in typed(*examples, "Leap Day 2004", "drift 3"):
        with suppress(Refusal):
            day = parse_day(almanac, text, 40, Random(len(text)).choice(("past", "near", "future")))
            assert parse_day(almanac, almanac.short(day), 0) == day
        with suppress(Refusal):
            parse_span(almanac, text, 40)


def test_repeats(draft):
    almanac = draft.almanac
    for text in typed(
        "every 10 days", "first Monday", "last day of the month", "full moon", "2 years", "3mo"
    ):
        with suppress(Refusal):
            repeat = parse_repeat(almanac, text)
            days = list(islice(occurrences(almanac, 3, repeat, 0, 500), 9))
            assert days == sorted(set(days))
            assert parse_repeat(almanac, repeat_text(repeat)) == repeat


def test_calendar_parts(draft):
    examples = {
        "months": "January 31; Feast 2 festival in the week; Drift 9 every 400,!100,4 from 2",
        "leap_days": "Long: March +2 every 4 from 1 after 3 outside the week; January -1 every 7",
        "week": "Sun, Moon, Star",
        "seasons": "wet: 3 March; dry: 1 Feast",
        "moons": "Pale: 29.5 days, new on 3 March 2000",
        "eras": "Old; New (N): 2 January 12",
        "today": "2 Feast 412",
    }
    for part, example in examples.items():
        for text in islice(typed(example, "wet: 91.5 days", "12"), ROUNDS // 5):
            with suppress(Refusal):
                new = apply_edit(draft, CalendarEdit(**{part: text}))
                editable_text(new)
                month_lines(new, new.today_number, 35)


def test_dice():
    for text in typed(
        "1d20+5", "4d6kh3", "4d6 drop lowest", "d66", "d%", "2dF", "(1d6-1d4)x10", "1d4+5x1d6", "5k3+2"
    ):
        with suppress(Refusal):
            dice = parse_roll(text)
            total = make_roll(dice, Random(1), TypedRoll()).total
            assert make_roll(parse_roll(str(dice)), Random(1), TypedRoll()).total == total
            assert chance(dice, min(total, 60)) > 0


def test_real_dice():
    for text in typed("3 7 14", "=23", "1,2,3", "+ - 0", "35", "00"):
        for dice in ("3k2", "3d6kh2", "3dF", "d66", "d%"):
            with suppress(Refusal):
                make_roll(parse_roll(dice), Random(1), TypedRoll.parse(text))


def test_modifiers():
    for text in typed("+1", "-2 fog, rain", "fog: -2"):
        with suppress(Refusal):
            assert all(abs(modifier.value) <= 100 for modifier in read_extras([text]))


def test_table_lines():
    examples = "2-4 2d4 wolves\n5 Stones -> Ruins", "95–00: elk (1d6), 1d4 x 1,000 gp", "12+ 4d6 keep 3 elves"
    for text in typed(*examples):
        with suppress(Refusal):
            rows = parse_rows(text)
            for row in rows:
                roll_counts(row.text, Random(1))
                unrolled_dice(row.text)
                format_row(row)
            assert parse_dice(table_dice("", rows)).total_ranges


def test_script_lines():
    for text in typed("note 'a b' # c", 'hunt start "The Band" boar Wood --modifier "-2 fog"'):
        with suppress(Refusal):
            assert all(isinstance(word, str) for word in split_line(text))


def test_a_name_always_finds_itself():
    for text in typed("Ryū", "Will-o’-wisp", "ＢＯＡＲ", "می\u200cخواهم", "👩\u200d🦰 Ann", "Ёж"):
        assert closest_names(text, [text, f"{text}x"]) == [text]
        assert bool(name_key(text)) or not search_key(text)
