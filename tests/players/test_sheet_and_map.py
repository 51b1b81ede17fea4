"""What a party knows, and its map."""

import csv
import io
from pathlib import Path
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from rules.players.projection import Projection
from tests.drivers import playing

HOSTILE = "<script>alert(1)</script>&amp;"
AROUND_0202 = ["0102", "0103", "0201", "0202", "0203", "0302", "0303"]


@pytest.fixture
def mapped(gm):
    gm("map new 9x4", "hex set 0102 0202 0302 --region Wood", "hex set 0802 0902 --region Fen")
    gm(
        "hex set 0202 --name Ford --notes Toll",
        "hex set 0302 --name Barrow --secret",
        "hex set 0902 --name Spire",
    )
    gm("party place Band 0202")
    return gm


def exported(gm, form):
    gm(f"export map --party Band --out map.{form} --force")
    return Path(f"map.{form}").read_text("utf-8")


def test_the_sheet_gathers_what_they_met_hold_and_learned(gm):
    gm.hunt("6,6", "Band boar Wood --modifier 3")
    gm("hunt finish 1 captured --count 2", "party edit Band --fact Stag", "note Rumour --for Band")
    gm.hunt("3,3", "Band boar Fen")
    gm("hunt explain 2 'The wind was wrong'", "population take boar 1 --in Fen --party Band")
    gm("reminder add Fair --on 1 --public", "reminder add Eclipse --on 3 --public", "note Plot --for Rivals")
    known = gm("knowledge Band")
    assert (known["day"], known["region"], known["facts"]) == (2, "Fen", ["Stag"])
    assert known["creatures"] == [{"name": "boar", "first": 1, "last": 2, "regions": ["Wood", "Fen"]}]
    assert known["lairs"] == [{"creature": "boar", "region": "Wood"}]
    assert known["captives"] == [{"name": "boar", "count": 2}]
    assert known["lessons"] == [
        {"day": 2, "creature": "boar", "region": "Fen", "reason": "The wind was wrong"}
    ]
    assert (known["notes"], known["reminders"]) == (
        [{"day": 1, "text": "Rumour"}],
        [{"day": 1, "text": "Fair"}],
    )


def test_a_split_party_knows_what_came_before_and_a_merge_unites_the_rest(gm):
    gm.hunt("6,6")
    gm("hunt finish 1 left", "party split Band Scouts --size 1")
    gm.hunt("6,6", "Band Stag Wood --days 1 --modifier 5")
    gm("hunt finish 2 captured")
    assert [met["name"] for met in gm("knowledge Scouts")["creatures"]] == ["boar"]
    known = gm("party merge Band Scouts", "knowledge Scouts")
    assert [met["name"] for met in known["creatures"]] == ["boar", "Stag"]
    assert known["captives"] == [{"name": "Stag", "count": 1}]


@pytest.mark.parametrize("form", ["svg", "csv", "json"])
def test_their_map_holds_only_what_they_have_seen(mapped, form):
    text = exported(mapped, form)
    assert all(word in text for word in (*AROUND_0202, "Ford", "Wood"))
    assert not any(word in text for word in ("0101", "0402", "Barrow", "Toll", "Fen", "Spire"))
    mapped("map new 30x20 --replace", "hex set 0102 0202 0302 --region Wood", "hex set 0202 --name Ford")
    mapped("party place Band 0202")
    assert exported(mapped, form) == text


def test_the_gm_reveals_and_hides(mapped):
    mapped("fog reveal Band 0902", "fog hide Band 0102")
    assert mapped("knowledge Band")["hexes"] == [*AROUND_0202[1:], "0902"]
    assert "Spire" in exported(mapped, "svg")
    assert mapped("knowledge Rivals")["hexes"] == mapped("export map --party Rivals") == []


def test_a_journey_is_one_passage_and_does_not_show_the_way_ahead(mapped):
    mapped("table add forest --dice 1d2 --row '1-2 Wolves'", "ruling set travel-encounters 1")
    mapped("hex set 0601 0602 0603 --region Wood", "travel start Band 0902", "advance 1")
    [under_way] = mapped("recap Band")["passages"]
    assert under_way["text"] == (
        "Band set out to the east. On 2 Thaw they had an encounter: Wolves. They are still on the road."
    )
    assert not any(word in str(mapped("knowledge Band")) for word in ("0902", "Spire"))
    told = mapped("advance 1", "recap Band")
    assert [each["text"] for each in told["passages"]] == [
        "Band set out for Fen (Spire). On 2 Thaw they had an encounter: Wolves. On 3 Thaw they arrived."
    ]
    assert [item["day"] for item in told["items"]] == [0, 1, 2]


def test_the_gms_text_stays_text_in_a_page_that_needs_nothing_else(mapped):
    mapped(f"hex set 0202 --name '{HOSTILE}'", "hex set 0102 --name =1+1", f"note '{HOSTILE}' --public")
    mapped(f"region edit Wood --name '</svg>{HOSTILE}'")
    assert HOSTILE in ElementTree.fromstring(exported(mapped, "svg").encode()).itertext()
    assert "'=1+1" in [row["name"] for row in csv.DictReader(io.StringIO(exported(mapped, "csv")))]
    mapped(f"party edit Band --name '</title>{HOSTILE}'", f"knowledge '</title>{HOSTILE}' --out sheet.html")
    page = BeautifulSoup(Path("sheet.html").read_text("utf-8"), "html.parser")
    assert not page.select("script, link, img, [src], [href]")
    assert page.title.text == f"</title>{HOSTILE}: what they know"
    assert HOSTILE in page.select("li")[-1].text and HOSTILE in page.svg.text


async def test_the_gm_checks_their_map_on_the_map_page(mapped):
    async with playing(mapped.folder) as gm:
        await gm.keys("2", "2", "2", "2", "S", "'band", "enter")
        await gm.sees("As Band see it", "0202 Ford")
        await gm.keys("right")
        screen = await gm.look()
        assert not any(secret in screen for secret in ("Barrow", "Spire", "boar"))
        await gm.keys("right")
        await gm.sees("They have not seen it")
        await gm.keys("V", "ctrl+s")
        assert "0402" in mapped("knowledge Band")["hexes"]
        await gm.keys("left", "escape")
        await gm.sees("0302 Barrow", "secret name")


async def test_a_long_recap_scrolls_and_the_sheet_is_written_as_a_page(gm):
    gm(*(f"note 'Word {number}.' --public" for number in range(60)))
    async with playing(gm.folder) as player:
        await player.keys("R", "'band", "enter")
        await player.sees("Word 0.")
        await player.keys(*["pagedown"] * 9)
        await player.sees("Word 59.")
        await player.keys("escape", "R", "'band", *["tab"] * 3, " ", "shift+tab", "'sheet.html", "enter")
        await player.sees("written to")
    assert Path("sheet.html").read_text("utf-8").startswith("<!DOCTYPE html>")


def test_their_map_shows_a_siege_only_until_they_hear_it_lifted(glass):
    glass("advance 9 --party 'Red Company'", "raid add Elderwood --kind besieged --on 0 --until 5 --public")

    def labels():
        ledger = glass.ledger
        markers = Projection.named(ledger.campaign, ledger.past, "Wardens").chart().markers
        return [marker.text for marker in markers if marker.kind == "raid"]

    assert labels() == ["besieged"]
    glass("catchup")
    assert labels() == ["siege lifted"]


def test_the_sheet_calls_an_animal_what_the_table_was_told(gm):
    gm("hunter add Aki --party Band", "chase start Aki", "chase track 1 --total 16")
    gm("chase strike 1 2 --total 16 --animal pheasant")
    assert [each["name"] for each in gm("knowledge Band")["creatures"]] == ["pheasant"]


async def test_no_page_or_dialog_of_the_gms_opens_unasked_on_a_partys_map(glass):
    glass("hex set 0507 --notes Ambush", "raid add Elderwood --on +1 --notes Treachery")
    async with playing(glass.folder) as gm:
        await gm.keys("S", "'wa", "enter", "enter")
        await gm.sees("Hex", "0507 Warden's Lodge")
        assert "Ambush" not in await gm.look()
        await gm.keys("escape", "n")
        await gm.sees("For the GM")
        assert "Treachery" not in await gm.look()
        await gm.keys("enter")
        await gm.sees("Treachery")
        await gm.keys("enter")
    assert len(glass("raid list")) == 1


def test_the_creatures_met_include_those_that_a_fumble_brought(gm):
    gm("table add forest --row '1 3 boar'")
    gm.hunt("1,1", "Band Stag Wood")
    assert [(each["name"], each["first"]) for each in gm("knowledge Band")["creatures"]] == [("boar", 90)]
