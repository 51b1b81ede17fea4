"""Parties that the GM runs."""

import pytest

import tui
from rules.base import limits


@pytest.fixture
def world(gm):
    gm("party add Crows --size 4 --rival")
    return gm


def test_a_rival_stands_on_the_worlds_day_and_is_never_at_the_table(world):
    world("advance 9 --party Band")
    days = {party["name"]: (party["day"], party["rival"]) for party in world("party list")}
    assert days == {"Band": (9, False), "Crows": (9, True), "Rivals": (0, False)}
    for line in ("advance 1 --party Crows", "evening --party Crows", "recap Crows", "knowledge Crows"):
        world.refused(line, "Crows is a rival")
    world.refused("hunt until Crows boar Wood --for 3", "Crows is a rival")
    world.refused("party edit Rivals --rival", "behind")


def test_it_kills_one_of_common_game_without_halting(world):
    world("hunt start Crows boar Wood")
    reply = world("advance 200")
    assert (reply["day"], reply["halted"], reply["due"]) == (200, [], []) and "Crows killed boar" in reply[
        "text"
    ]
    assert world.count("boar", "Wood") == 99 and world("hunt show 1")["fate"] == "killed"


def test_an_advance_tells_of_the_saves_that_it_missed(world):
    world("hunt start Crows boar Wood --days 5 --modifier -20")  # every Save is a fumble
    assert world("advance 4")["passed"] == []
    assert world("advance 11")["passed"] == ["Crows found no boar in 3 Saves"]
    assert world("advance 5")["passed"] == ["Crows found no boar in 1 Save"]


def test_it_follows_sevens_remembers_the_lair_and_searches_again_under_one_id(world):
    world("creature add drake --rarity legendary", "population set drake 3 --in Wood")
    bands = set()
    for number in range(1, 13):
        world(
            f"party add Crows{number} --size 4 --rival", f"hunt start Crows{number} drake Wood --modifier -2"
        )
        reply = world("next")
        assert [halt["kind"] for halt in reply["halted"]] == ["rival"]
        hunt = world(f"hunt show {number}")
        assert hunt["stage"] == "found" and hunt["saves"][-1]["day"] == reply["day"]
        day, period, knows_lair = hunt["started"], 30, False
        for save in hunt["saves"]:
            day += period
            assert (save["day"], save["net"], save["encounter"]) == (day, -3 + knows_lair, None)
            period = (period + 1) // 2 if save["band"] == "seven" else 30
            bands.add("lair, then on" if knows_lair else save["band"])
            knows_lair |= save["lair"]
        world(f"hunt finish {number} escaped")
    assert bands >= {"seven", "failure", "fumble", "lair, then on"}


def test_it_stops_when_none_is_left_and_is_the_reason_for_others_failures(world):
    world("hunt start Crows Stag Wood --modifier -20")
    assert world.hunt("2,3", "Band Stag Wood")["reason"] == "rival"
    world("population take Stag 1 --in Fen", "advance 200")
    hunt = world("hunt show 1")
    assert (hunt["stage"], hunt["ended"], hunt["fate"]) == ("over", 180, None)


def test_a_hopeless_rival_gives_up_at_the_limit(world, monkeypatch):
    monkeypatch.setattr(limits, "RIVAL_SAVES", 30)
    assert (
        "gave up after 30 Saves" in world("hunt start Crows boar Wood --modifier -20", "advance 50")["text"]
    )
    monkeypatch.setattr(limits, "RIVALS", 1)
    world.refused("party add Ravens --size 2 --rival", "at most 1 rivals")


def test_a_late_hunt_is_rolled_as_it_would_have_been_and_a_late_raid_puts_it_in_doubt(world):
    world("hunt start Crows boar Wood --modifier -2", "advance 99")
    in_order = world("hunt show 1")
    world("undo", "undo", "advance 99", "hunt start Crows boar Wood --modifier -2 --on 0")
    assert world("hunt show 1") == in_order and in_order["fate"] == "killed"
    world("raid add Wood --on 0")
    assert world("doubt list") and world("hunt show 1")["saves"] == in_order["saves"]


def test_its_arrival_halts_the_world_and_it_meets_nothing_on_the_road(glass):
    glass(
        "party add Army --size 900 --rival",
        "party place Army 'White Crown'",
        "ruling set travel-encounters 1",
    )
    due = glass("travel start Army Reedmarch")["due"]
    reply = glass("advance 500 --party Wardens")
    if reply["day"] < due:  # it passes the Red Company
        assert reply["halted"][0]["kind"] == "meeting"
        reply = glass("advance 500 --party Wardens")
    assert (reply["day"], [halt["kind"] for halt in reply["halted"]]) == (due, ["arrival"]) and due > 1
    assert glass("party show Army")["region"] == "Reedmarch" and glass("notes list") == []
    assert "arrival" not in str(glass("advance 500 --party 'Red Company'")["halted"])


def test_it_has_no_fog(glass):
    glass("party add Army --size 900 --rival", "party place Army Elderwood")
    for line in ("fog show Army", "fog reveal Army 0101", "fog share Wardens Army"):
        glass.refused(line, "Army is a rival")


def test_a_raid_is_in_the_history_of_whoever_made_it(gm, capsys):
    def page(line):
        assert tui.main(["-c", str(gm.folder), *line.split()]) == 0
        return capsys.readouterr().out

    gm("topic add Osk", "raid add Wood --by Osk", "raid add Fen --by Rivals")
    assert "Wood raided by Osk" in page("topic show Osk")
    assert "Fen raided by Rivals" in page("party show Rivals")
    assert "Fen" not in gm("recap Rivals --all")["markdown"]
    gm("raid edit 1 --by Rivals")
    assert "Wood raided" not in page("topic show Osk")
    assert "Wood raided by Rivals" in page("party show Rivals")


def test_the_hint_to_tell_a_witness_keeps_those_who_were_told(gm, capsys):
    gm("party place Band Wood")
    tui.main(["-c", str(gm.folder), "raid", "add", "Wood", "--tell", "Rivals"])
    assert gm(capsys.readouterr().out.partition("To tell them: ")[2])["told"] == ["Band", "Rivals"]
