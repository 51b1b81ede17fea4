"""Evenings as records, and recaps between their marks."""

import shutil
from pathlib import Path

import pytest

from tests.drivers import GM, playing


def passages(gm, line):
    return [passage["text"] for passage in gm(line)["passages"]]


def test_an_evening_has_its_title_days_and_deeds(gm):
    gm("evening Ford", "advance 4", "population take boar 2 --in Wood --party Band", "note Mist")
    gm("evening", "advance 3", "evenings edit 2 --title Fen")
    rows = [(row["number"], row["title"], row["from"], row["to"]) for row in gm("evenings list")]
    assert rows == [(1, "Ford", 0, 4), (2, "Fen", 4, 7)]
    shown = gm("evenings show 1")
    assert shown["deeds"] == [{"day": 4, "text": "Band killed 2 boar in Wood"}]
    assert shown["notes"] == [{"day": 4, "text": "Mist"}]
    assert gm("evenings retire 2", "evenings show 1")["to"] == 7
    gm.refused("recap Band --evening 2", "struck out")
    gm.refused("evenings show 3", "from 1 to 2")
    assert gm("evenings restore 2", "evenings show 1")["to"] == 4


def test_evenings_that_share_a_day_are_told_apart(gm):
    for word in ("One", "Two", "Three"):
        gm("evening", f"note {word} --public")
    assert passages(gm, "recap Band --evening 2") == ["Two"]
    assert passages(gm, "recap Band --since 'evening 2'") == ["Two", "Three"]
    assert passages(gm, "recap Band --since 'last evening'") == ["Three"]
    assert passages(gm, "recap Band --since 0 --until 'evening 2'") == ["One", "Two"]
    gm.refused("recap Band --evening 1 --since 0", "either")


def test_a_fate_that_was_settled_in_the_next_evening_belongs_to_that(gm):
    gm("evening")
    gm.hunt("6,6")
    gm("evening", "hunt finish 1 killed")
    assert "killed" not in gm("recap Band --evening 1")["markdown"]
    assert "found it" in gm("recap Band --evening 1")["markdown"]
    assert "Band killed boar" in gm("recap Band --evening 2")["markdown"]


def test_a_recap_can_end_on_a_day(gm):
    gm("note One --public", "advance 2", "note Two --public", "advance 2", "note Three --public")
    assert passages(gm, "recap Band --until 2") == ["One", "Two"]
    assert passages(gm, "recap Band --since 1 --until 3") == ["Two"]
    gm.refused("recap Band --since 3 --until 1", "earlier start")


def test_the_evening_of_a_party_that_is_behind_ends_on_its_own_day(gm):
    gm("advance 20 --party Rivals", "note Late --public --on 9", "evening --party Band")
    gm("advance 3 --party Band", "evening --party Rivals", "evening --party Band", "advance 8 --party Band")
    assert [(row["from"], row["to"]) for row in gm("evenings list")] == [(0, 3), (20, 20), (3, 11)]
    assert passages(gm, "recap Band --evening 1") == []
    assert passages(gm, "recap Band --evening 3") == ["Late"]


def test_a_party_reads_of_a_raid_that_it_was_told_of(gm):
    gm("raid add Wood --notes Duke --tell Band")
    assert passages(gm, "recap Band") == ["Wood was raided."]
    assert passages(gm, "recap Rivals") == []


def test_a_recap_says_who_rejoined_and_which_lands_were_crossed(glass):
    glass("party split Wardens Scouts --size 2", "party merge Scouts Wardens")
    assert "Scouts rejoined Wardens." in passages(glass, "recap Wardens")
    glass("travel start Wardens Thornmere", "advance 1")
    assert "led through forest" in passages(glass, "recap Wardens")[-1]


def test_next_names_a_party_that_is_behind_on_the_road(glass):
    glass("travel start Wardens Thornmere", "advance 30 --party 'Red Company'")
    glass.refused("next", "Wardens is on the road on day 0")


def test_previously_is_for_one_table_too(gm):
    gm("evening", "population take boar 2 --in Wood --party Band")
    assert gm("evening")["previously"]["last_deeds"][-1]["text"] == "Band killed 2 boar in Wood"


async def test_previously_has_one_line_for_a_clocks_ticks(gm):
    gm("evening", "topic add Vex --clock 12 --repeat daily", "advance 10")
    async with playing(gm.folder) as player:
        await player.keys("b", "enter")
        await player.sees("Previously, for you alone", "11 Thaw 1  The clock of Vex ticked by 10")


@pytest.mark.parametrize("number", [1, 2])
def test_the_evenings_of_an_older_format_become_records(tmp_path, number):
    folder = shutil.copytree(Path(__file__).parents[1] / "saving" / "formats" / str(number), tmp_path / "old")
    gm = GM(folder, None)
    lines = [line for line in gm.log() if line.startswith("Evening ")]
    assert lines
    assert [row["title"] for row in gm("evenings list")] == [line.partition(": ")[2] for line in lines]
    assert gm("evening")["number"] == len(lines) + 1


def test_a_recap_until_a_day_skips_an_evening_that_had_only_begun(gm):
    gm("evening", "note Bells --public", "evening", "advance 5", "note Drums --public")
    assert [each["text"] for each in gm("recap Band --until 0")["passages"]] == ["Bells"]
