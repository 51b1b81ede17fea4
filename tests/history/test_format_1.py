"""`amended/` is the campaign that release 1 made of `amended.txt`."""

import shutil
from pathlib import Path

import pytest

from tests.drivers import GM


@pytest.fixture
def old(tmp_path):
    return GM(shutil.copytree(Path(__file__).with_name("amended"), tmp_path / "old"), None)


def test_it_keeps_the_count_that_the_table_played_by(old):
    assert [old.count("bear", on=day) for day in ("5", "6", "30", "65", "66")] == [8, 6, 7, 8, 6]
    last = old("population history bear")["facts"][-1]
    assert (last["day"], last["effect"], last["count"]) == (66, "adjustment", -2)
    old("population take bear 1 --on 66", "advance 1", "population take bear 1 --on 62")
    assert old.count("bear") == 4


def test_amending_an_old_hunt_still_reaches_today(old):
    old("hunt amend 1 --count 5")
    assert [old.count("bear", on=day) for day in ("6", "65", "66")] == [3, 5, 3]


def test_undoing_into_its_past_drops_the_adjustment(old):
    old("note x", "undo", "undo", "undo")
    assert [old.count("bear", on=day) for day in ("6", "66")] == [7, 8]
    old("advance 1", "population take bear 1 --on 65")
    assert old.count("bear") == 7


def test_its_captives_are_held(old):
    assert old("creature captives") == [{"name": "Stag", "party": "Rivals", "count": 1}]
    assert old("creature fallen") == []
    old("creature release Stag")
    assert old.count("Stag") == 1


def test_its_chases_stay_with_the_party_of_their_day(old):
    assert "Archer" in old("recap Band --all")["markdown"]
    assert "Archer" not in old("recap Rivals --all")["markdown"]
