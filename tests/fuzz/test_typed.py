"""Mistyped text gives a sound result or a refusal, and never a crash. FUZZ_ROUNDS=200000 makes a long run."""

import os
import re
import shlex
from functools import partial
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
from rules.chase.dice import Pool, TypedRoll
from rules.dice.formula import parse_dice
from rules.encounters.counts import roll_counts, unrolled_dice
from rules.encounters.row_text import format_row, parse_rows
from rules.encounters.tables import table_dice
from rules.play.loose_rolls import chance, make_roll, parse_roll
from rules.search.modifiers import read_extras
from saves.calendars import load_calendar
from tui.features.calendar.draft_wording import month_lines
from tui.features.scripts.commands import split_line
from tui.text.lines import plain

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


def typed(*examples, rounds=ROUNDS):
    """Yield the examples with pieces cut out, doubled, swapped and inserted."""
    rng = Random(examples[0])
    for _ in range(rounds):
        text = rng.choice(examples)
        for _ in range(rng.randint(0, 3)):
            start = rng.randint(0, len(text))
            end = start + rng.choice((0, 0, 1, 1, 4))
            other = rng.choice(examples)
            piece = rng.choice(("", rng.choice(ODD), rng.choice(ODD), text[start:end] * 3, other[start:]))
            text = text[:start] + piece + text[end:]
        yield text


def accepted(parse, *examples, rounds=ROUNDS):
    """Return (text, result) for each mistyped example that `parse` accepts.

    Every example itself must be accepted, and so must more than one in twenty of the mistyped ones.
    """
    results = [(example, parse(example)) for example in examples]
    mistyped = [text for text in typed(*examples, rounds=rounds) if text not in examples]
    for text in mistyped:
        try:
            results.append((text, parse(text)))
        except Refusal as refusal:
            assert len(str(refusal)) > 15, text
    share = (len(results) - len(examples)) / len(mistyped)
    assert share > 0.05, f"{share:.0%} of the mistyped texts were accepted"
    return results


@pytest.fixture(scope="module")
def draft():
    file = load_calendar("gregorian")
    months = "January 31; February 28; Feast 2 festival; March 31; Drift 9 every 3"
    return apply_edit(
        CalendarDraft(file.calendar, file.today), CalendarEdit(months=months, eras="Late (AL): 1 March 3")
    )


def test_days_and_spans(draft):
    almanac = Almanac.anchored(draft.calendar, draft.today, 0)  # day 0 is 1 January 2000
    known = {"2w ago": 26, "day 9": 9, "+5": 45, "2000-2-29": 59, "feast 2 2000": 61, "3 March 2000 AL": 64}
    others = "in 1y 3 months", "29th of Feb", "feast 2", "Leap Day 2004", "drift 3"
    for prefer in ("past", "near", "future"):
        days = accepted(partial(parse_day, almanac, today=40, prefer=prefer), *known, *others)
        assert known.items() <= dict(days).items()
        for _, day in days:
            assert parse_day(almanac, almanac.short(day), 0) == day
    for text, span in accepted(partial(parse_span, almanac, today=40), *known, *others):
        if re.search("[a-z]", text):  # a bare number is a span here and a day there
            assert parse_day(almanac, text, 40, "future") == 40 + span


def test_repeats(draft):
    almanac = draft.almanac
    examples = "every 10 days", "first Monday", "last day of the month", "full moon", "2 years", "3mo"
    repeats = accepted(partial(parse_repeat, almanac), *examples)
    assert [repeat.kind for _, repeat in repeats[:6]] == ["days", "nth", "nth", "moon", "yearly", "monthly"]
    for _, repeat in repeats:
        days = list(islice(occurrences(almanac, 3, repeat, 0, 500), 9))
        assert days and days == sorted(set(days))
        assert parse_repeat(almanac, repeat_text(repeat)) == repeat


@pytest.mark.parametrize(
    ("part", "example"),
    [
        ("months", "January 31; Feast 2 festival in the week; Drift 9 every 400,!100,4 from 2"),
        ("leap_days", "Long: March +2 every 4 from 1 after 3 outside the week; January -1 every 7"),
        ("week", "Sun; Moon; Star"),
        ("seasons", "wet: 3 March; dry: 1 Feast"),
        ("seasons", "wet: 91.5 days"),
        ("moons", "Pale: 29.5 days, new on 3 January 1999"),
        ("eras", "Old; New (N): 2 January 12"),
        ("today", "2 Feast 412"),
    ],
)
def test_calendar_parts(draft, part, example):
    def edit(text):
        return apply_edit(draft, CalendarEdit(**{part: text}))

    drafts = accepted(edit, example, rounds=ROUNDS // 4)
    shown = getattr(editable_text(drafts[0][1]), part).replace("\n", "; ")
    assert shown.partition(", new on")[0] == example.partition(", new on")[0]  # it shows the latest new moon
    for _, new in drafts:
        text = getattr(editable_text(new), part)
        assert apply_edit(new, CalendarEdit(**{part: text})).today == new.today
        assert new.almanac.month_title(new.today_number) in plain(month_lines(new, new.today_number, 35)[0])


def test_dice():
    extremes = {
        "1d20+5": (6, 25),
        "4d6kh3": (3, 18),
        "4d6 drop lowest": (3, 18),
        "d66": (11, 66),
        "d%": (1, 100),
        "2dF": (-2, 2),
        "(1d6-1d4)x10": (-30, 50),
        "1d4+5x1d6": (6, 34),
    }
    for text, dice in accepted(parse_roll, *extremes, "5k3+2"):
        total = make_roll(dice, Random(1), TypedRoll()).total
        assert parse_roll(str(dice)) == dice
        if text in extremes:
            low, high = extremes[text]
            assert chance(dice, low) == 1 > chance(dice, low + 1)
            assert chance(dice, high) > 0 == chance(dice, high + 1)
        try:
            assert chance(dice, min(total, 60)) > 0
        except Refusal as refusal:
            assert "too many outcomes" in str(refusal) or "TN" in str(refusal)


@pytest.mark.parametrize(
    ("dice", "totals"),
    [
        ("3k2", {"3 7 14": 21, "1,2,3": 5, "=23": 23}),
        ("3d6kh2", {"1,2,3": 5, "6 1 6": 12, "=11": 11}),
        ("3dF", {"+ - 0": 0, "1 1 -1": 1}),
        ("d66", {"35": 35, "6 1": 61}),
        ("d%", {"35": 35, "=100": 100}),
    ],
)
def test_real_dice(dice, totals):
    dice = parse_roll(dice)

    def roll(text):
        return make_roll(dice, Random(1), TypedRoll.parse(text)).total

    rolls = accepted(roll, *totals)
    assert totals.items() <= dict(rolls).items()
    for _, total in rolls:
        assert total >= dice.kept if isinstance(dice, Pool) else dice.can_roll(total)


def test_modifiers():
    results = accepted(lambda text: read_extras([text]), "+1", "-2 fog, rain", "fog: -2")
    assert [modifier.value for _, [modifier] in results[:3]] == [1, -2, -2]
    for text, modifiers in results:
        assert len(modifiers) == bool(text.strip())
        assert all(abs(each.value) <= 100 and str(abs(each.value)) in text for each in modifiers)


def test_table_lines():
    examples = "2-4 2d4 wolves\n5 Stones -> Ruins", "95–00: elk (1d6), 1d4 x 1,000 gp", "12+ 4d6 keep 3 elves"
    tables = accepted(parse_rows, *examples)
    assert [(row.low, row.high, row.table) for row in tables[0][1]] == [(2, 4, ""), (5, 5, "Ruins")]
    assert re.fullmatch("[2-8] wolves", roll_counts(tables[0][1][0].text, Random(1)))
    for _, rows in tables:
        assert parse_rows("\n".join(map(format_row, rows))) == rows
        for row in rows:
            assert all(dice[:1] in row.text for dice in unrolled_dice(row.text))
            assert bool(roll_counts(row.text, Random(1))) == bool(row.text)
        try:
            dice = parse_dice(table_dice("", rows))
        except Refusal as refusal:
            assert "sides of a die" in str(refusal)
        else:
            assert any(dice.can_roll(row.low) or dice.can_roll(row.high) for row in rows)


def test_script_lines():
    lines = accepted(split_line, "note 'a b' # c", 'hunt start "The Band" boar --modifier "-2 fog"')
    assert lines[0][1] == ["note", "a b"]
    assert lines[1][1] == ["hunt", "start", "The Band", "boar", "--modifier", "-2 fog"]
    for _, words in lines:
        assert split_line(shlex.join(words)) == words


def test_a_name_always_finds_itself():
    for text in typed("Ryū", "Will-o’-wisp", "ＢＯＡＲ", "می\u200cخواهم", "👩\u200d🦰 Ann", "Ёж"):
        assert closest_names(text, [text, f"{text}x"]) == [text]
        assert bool(name_key(text)) or not search_key(text)
