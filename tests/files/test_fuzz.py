"""Damaged files are refused, or give a result that fits them. FUZZ_ROUNDS=20000 makes it a long run."""

import json
import os
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from rules.base.refusal import Refusal
from rules.calendar.almanac import Almanac
from saves.calendars import load_calendar
from saves.imports.action import import_source
from saves.imports.kinds import KINDS
from saves.imports.reading import SourceReader
from saves.imports.report import ImportRequest
from saves.maps.reading import read_map
from tests.calendar.test_readers import FILES, SIMPLE
from tests.files.helpers import write
from tests.files.test_foundry import ID, table
from tests.files.test_layouts import CSV, MARKDOWN
from tests.files.test_records import BESTIARIES, KEYS
from tests.files.test_workbooks import ods, xls, xlsx

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "300"))
SCRAPS = [
    *"\n\n\n,,;|\t\"'`*^#>-–.:{}0²\\",
    *(
        "[[",
        "]]",
        "%%",
        "~~",
        "<b>",
        "<!--",
        "---\n",
        "\n\n",
        "- ",
        "1. ",
        "\n# ",
        "00",
        "d6",
        "2d",
        "d0",
        "dF",
    ),
    *("999999", "1-", "12+", "1 or less", "#REF!", "Roll on wood", "`dice: [[#^a]]`", "\n^a\n", "x" * 130),
    *("Table,", "Roll,", "Weight,", "Dice,", "Notes,", "#,"),
]
VALUES = [
    None,
    True,
    0,
    -1,
    1,
    2,
    31,
    10**12,
    10**400,
    0.5,
    float("inf"),
    "",
    "x",
    "0",
    "²",
    [],
    [1],
    [[]],
    {},
]
DATE = {"year": 1, "month": 1, "day": 2}
NOTE = {"name": "n", "description": "<p>d</p>"}
EXTRAS = {
    "simple calendar": {
        "calendar": SIMPLE
        | {
            "leapYear": {"rule": "custom", "customMod": 4},
            "moons": [{"cycleLength": 8, "firstNewMoon": DATE | {"yearReset": "x-years", "yearX": 2}}],
            "seasons": [{"startingMonth": 1, "startingDay": 1}],
        },
        "notes": [
            {
                "pages": [{"text": {"content": "c"}}],
                "flags": {"foundryvtt-simple-calendar": {"noteData": {"startDate": DATE, "repeats": 3}}},
            }
        ],
    },
    "fantasy-calendar": {
        "categories": [{"id": 1, "name": "c", "category_settings": {"hide": True}}],
        "events": [NOTE | {"data": {"conditions": [["Day", "7", ["3"]], ["&&"], ["Year", "0", [1]]]}}],
    },
    "calendarium": {
        "static": FILES["calendarium"]["static"]
        | {
            "leapDays": [{"offset": 1, "interval": [{"interval": 4}]}],
            "moons": [{"cycle": 8}],
            "eras": [{"date": DATE}],
        }
    },
    "seasons & stars": {
        "leapYear": {"rule": "custom", "interval": 4, "month": "Thaw", "extraDays": 1},
        "seasons": [{"startMonth": 1, "endMonth": 2, "endDay": 3}],
        "events": [NOTE | {"recurrence": {"type": "interval", "intervalYears": 2, "anchorYear": 1} | DATE}],
    },
    "donjon": {"moons": ["m"], "lunar_cyc": {"m": 8}, "notes": {"1-1-2": "n"}},
}
FIRST_FORMAT = {
    "currentDate": DATE,
    "monthSettings": SIMPLE["months"],
    "moonSettings": [{"firstNewMoon": DATE}],
    "notes": [DATE],
}
CALENDARS = [FIRST_FORMAT, *(FILES[tool] | EXTRAS[tool] for tool in FILES)]
PACK = [
    table({"text": f"[[/r 1d4]] @UUID[RollTable.{ID}]"}, {"type": 1, "documentUuid": f"RollTable.{ID}"}, "r"),
    table({"name": "Owl", "weight": 2}, name="Deep", _id=ID),
    {"_id": "r", "range": [2, 3], "text": "Elk"},
]
TEXTS = [
    *((text, "a.csv") for text, _ in CSV.values()),
    *((f"# Wood\n{text}", "a.md") for text, _ in MARKDOWN.values()),
    *[("Monster,Tier,Biome,Number,Max,Terrain\nGnu,rare,Fen;Wood,3;4,5,fen\nYak,unique,Fen,1,,road", "a.csv")]
    * 9,
    *[
        (
            "---\nname: Gnu\nrarity: rare\nhabitat: [[Fen]]\ntags: [a, {b: c}]\ncount: &n 3\nmax: *n\n---\n",
            "a.md",
        )
    ]
    * 9,
]


def scrambled(rng, text):
    for _ in range(rng.randint(1, 4)):
        place = rng.randint(0, len(text))
        scrap = rng.choice([*SCRAPS, "", "", "", text[rng.randint(0, len(text)) :]])
        text = text[:place] + scrap + text[place + rng.choice((0, 0, 1, 5)) :]
    return text


def altered(rng, value):
    """With one value, at any depth, replaced."""
    if not (value and isinstance(value, dict | list)) or rng.random() < 0.05:
        return rng.choice(VALUES)
    copy = value.copy()
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[key] = altered(rng, value[key])
    return copy


def imported(ledger, kind, source):
    """Return the records that the import gives in a preview, or None if it is refused."""

    def action(turn):
        request = ImportRequest(kind, "rare", "clear", "wood", tables=["all"])
        report = import_source(turn, SourceReader(KINDS[kind].headers).read(source), request)
        rows = KINDS[kind].write(turn.campaign).objects()
        # The campaign was empty, so what the report counts is what it now holds.
        assert report.added == len({row.get("name") or row["table"] for row in rows}) > 0
        return rows

    with suppress(Refusal):
        return ledger.preview(action).value
    return None


def test_damaged_text_is_mostly_read_and_keeps_the_words_that_were_not_hit(empty):
    ledger, accepted, kept = empty.ledger, 0, 0
    for rng in map(Random, range(ROUNDS)):
        text, name = rng.choice(TEXTS)
        write(damaged := scrambled(rng, text), file := f"{name[2:]}/{name}")
        imported(ledger, rng.choice(list(KINDS)), name[2:])
        kind, word = ("creatures", "Gnu") if "Gnu" in text else ("encounters", "Elk")
        if word in damaged and (rows := imported(ledger, kind, file)):
            accepted += 1
            kept += word in str(rows)
    assert 0.4 * ROUNDS < accepted < 0.95 * ROUNDS and kept > 0.85 * accepted


def test_damaged_records_are_mostly_read(empty):
    ledger, accepted, kept = empty.ledger, 0, 0
    for rng in map(Random, range(ROUNDS)):
        form = rng.choice(list(BESTIARIES))
        file = write(scrambled(rng, BESTIARIES[form]), "a.yaml" if "YAML" in form else "a.md")
        if rows := imported(ledger, "creatures", file):
            accepted += 1
            kept += any((row["name"], row["rarity"]) in (("Elk", "rare"), ("Eel", "unique")) for row in rows)
    assert 0.5 * ROUNDS < accepted < ROUNDS and kept > 0.7 * accepted


def test_a_damaged_hex_key_is_mostly_read_and_shows_players_no_note():
    accepted = 0
    for rng in map(Random, range(ROUNDS)):
        name = rng.choice(list(KEYS))
        with suppress(Refusal):
            hexes = read_map(write(text := scrambled(rng, KEYS[name]), name)).hexes.values()
            if "forest" in text.lower() and "swamp" in text.lower():  # or else the note is the land's cell
                assert not any("A hermit" in found.land or "sunken bell" in found.land for found in hexes)
            accepted += 1
    assert 0.6 * ROUNDS < accepted < ROUNDS


def test_damage_to_one_foundry_table_leaves_the_other_as_it_was(empty):
    ledger, accepted = empty.ledger, 0
    for rng in map(Random, range(ROUNDS)):
        pack = [altered(rng, PACK[0]), PACK[1], PACK[2]]
        if rows := imported(ledger, "encounters", write(json.dumps(pack))):
            deep = [(row["dice"], row["roll"], row["encounter"]) for row in rows if row["encounter"] == "Owl"]
            assert deep == [("1d1", "1", "Owl")]
            accepted += 1
    assert 0.15 * ROUNDS < accepted < 0.9 * ROUNDS


@pytest.mark.parametrize("book", [xlsx, xls, ods])
def test_a_damaged_workbook_is_refused_or_gives_its_creatures(empty, book):
    sound, ledger = Path(book()).read_bytes(), empty.ledger

    def names(data):
        Path("book").write_bytes(data)
        rows = imported(ledger, "creatures", "book")
        return rows and [row["name"] for row in rows]

    assert names(sound) == ["Gnu", "Yak"]
    for rng in map(Random, range(ROUNDS // 150)):
        data = bytearray(sound)
        for _ in range(3):
            data[rng.randrange(len(data))] = rng.randrange(256)
        assert names(data) in (None, ["Gnu", "Yak"])
    assert names(sound[: len(sound) // 8]) is None


def test_a_damaged_calendar_is_refused_or_gives_each_day_its_own_date():
    own = (Path(__file__).parents[2] / "saves/calendars/gregorian.toml").read_text("utf-8")
    accepted = 0
    for rng in map(Random, range(ROUNDS)):
        for text in (json.dumps(altered(rng, altered(rng, rng.choice(CALENDARS)))), scrambled(rng, own)):
            try:
                almanac = Almanac(load_calendar(write(text)).calendar, 0)
            except Refusal:
                continue
            day = rng.randrange(5_000)
            assert almanac.day_of(almanac.date(day)) == day
            accepted += 1
    assert 0.1 * ROUNDS < accepted < 1.5 * ROUNDS
