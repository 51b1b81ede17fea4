"""Damaged files are read or refused, and never crash a reader. FUZZ_ROUNDS=20000 makes it a long run."""

import json
import os
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from rules.base.refusal import Refusal
from saves.calendars import load_calendar
from saves.imports.action import import_source
from saves.imports.kinds import KINDS
from saves.imports.reading import SourceReader
from saves.imports.report import ImportRequest
from tests.calendar.test_readers import FILES, SIMPLE
from tests.files.helpers import write
from tests.files.test_foundry import ID, table
from tests.files.test_layouts import CSV, MARKDOWN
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


def read(ledger, kind, source):
    """Whether it could be imported."""
    with suppress(Refusal):
        sheets = SourceReader(KINDS[kind].headers).read(source)
        ledger.preview(import_source, sheets, ImportRequest(kind, "rare", "clear", "wood", tables=["all"]))
        return True
    return False


def test_damaged_text(gm):
    ledger, outcomes = gm.ledger, set()
    for rng in map(Random, range(ROUNDS)):
        text, name = rng.choice(TEXTS)
        write(scrambled(rng, text), file := f"{name[2:]}/{name}")
        outcomes |= {read(ledger, kind, source) for kind in KINDS for source in (file, name[2:])}
    assert outcomes == {True, False}


def test_damaged_foundry_tables(gm):
    ledger, rngs = gm.ledger, map(Random, range(ROUNDS))
    outcomes = {
        read(ledger, "encounters", write(json.dumps(altered(rng, altered(rng, PACK))))) for rng in rngs
    }
    assert outcomes == {True, False}


@pytest.mark.parametrize("book", [xlsx, xls, ods])
def test_damaged_workbooks(gm, book):
    sound, ledger = Path(book()).read_bytes(), gm.ledger
    for rng in map(Random, range(ROUNDS // 150)):
        data = bytearray(sound)
        for _ in range(3):
            data[rng.randrange(len(data))] = rng.randrange(256)
        Path("book").write_bytes(data)
        read(ledger, "creatures", "book")
    Path("book").write_bytes(sound[: len(sound) // 8])
    assert not read(ledger, "creatures", "book")


def test_damaged_calendars():
    own = (Path(__file__).parents[2] / "saves/calendars/gregorian.toml").read_text("utf-8")
    read = 0
    for rng in map(Random, range(ROUNDS)):
        for text in (json.dumps(altered(rng, altered(rng, rng.choice(CALENDARS)))), scrambled(rng, own)):
            with suppress(Refusal):
                read += bool(load_calendar(write(text)).calendar.months)
    assert 0 < read < 2 * ROUNDS
