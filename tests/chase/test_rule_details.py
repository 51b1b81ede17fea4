"""Corners of the chase that a small slip in the rules would get wrong."""

import pytest


@pytest.fixture
def gm(gm):
    gm("hunter add Aki --set hunting=3 --set kyujutsu=3 --set void=3 --party Band")
    return gm


def take_boar(gm):
    chase = gm("chase start Aki --region Wood")["id"]
    return gm(f"chase track {chase} --total 25", f"chase strike {chase} 4 --total 20 --damage-total 16")


def test_void_points_left_lie_within_the_ring(gm):
    assert gm("hunter edit Aki --void-left 1")["void_left"] == 1
    gm.refused("hunter edit Aki --void-left 4", "Void")
    gm.refused("hunter edit Aki --void-left -1", "Void")
    gm("chase start Aki", "chase track 1 --void --total 25")
    gm.refused("chase strike 1 4 --void", "Void")


def test_void_points_left_stand_when_the_ring_changes_with_them(gm):
    assert gm("hunter edit Aki --set void=5 --void-left 3")["void_left"] == 3
    gm.refused("hunter edit Aki --set void=2 --void-left 3", "Void")


def test_a_new_weapon_is_the_one_that_strikes(gm):
    gm("hunter edit Aki --weapon yari --set spears=1")
    struck = take_boar(gm)
    assert (struck["weapon"], struck["pool"], struck["damage"]["pool"]) == ("yari", "3k2", "4k2")


def test_each_kill_is_a_trophy(gm):
    take_boar(gm)
    take_boar(gm)
    assert gm("hunter show Aki")["trophies"] == {"boar": 2}


def test_a_quarry_may_stand_for_several_creatures(gm):
    for name, region in (("hare", "Fen"), ("quail", "Wood")):
        gm(f"creature add {name} --rarity common --habitat {region}", f"creature edit {name} --quarry 1")
    gm("chase start Aki --region Wood", "chase track 1 --total 10", "chase strike 1 1 --total 10")
    assert (gm.count("hare"), gm.count("quail")) == (120, 119)


def test_an_event_holds_its_own_chases_in_its_own_region(gm):
    gm("event add Court --region Wood", "event edit Court --region Fen")
    assert gm("chase start Aki --event Court")["region"] == "Fen"
    gm("chase abandon 1", "chase start Aki", "chase abandon 2")
    assert [row["chase"] for row in gm("event standings Court")] == [1]


def test_glory_awarded_late_is_undone_whole(gm):
    take_boar(gm)
    gm("chase glory 1 2", "advance 3", "chase glory 1 5")
    assert gm("hunter show Aki")["glory_points"] == 5
    gm("undo")
    assert gm("hunter show Aki")["glory_points"] == gm("chase show 1")["glory_points"] == 2


def test_an_amended_track_that_still_reaches_the_quarry_leaves_the_kill_alone(gm):
    take_boar(gm)
    gm("chase glory 1 2")
    amended = gm("chase amend 1 track --total 27")
    assert (amended["taken"], amended["glory_points"], gm.count("boar", "Wood")) == (True, 2, 99)
    gm.refused("chase amend 1 track", "total")


def test_a_kill_struck_out_makes_no_rival(gm):
    take_boar(gm)
    assert gm.hunt("2,2", "Rivals boar Wood")["reason"] == "rival"
    gm("chase amend 1 damage --total 15 --settle strike")
    assert gm.count("boar", "Wood") == 100
    assert gm.hunt("2,2", "Rivals boar Wood")["reason"] == "other"


def test_an_amended_attack_keeps_the_track(gm):
    take_boar(gm)
    gm("chase amend 1 attack --total 22")
    assert "25" in gm("chase amend 1 track --total 26")["text"]


def test_a_chase_is_in_the_recap_of_its_hunters_party_alone(gm):
    gm("advance 2")
    take_boar(gm)
    [item] = gm("recap Band")["items"]
    assert item["day"] == 2 and "Aki" in item["text"] and "boar" in item["text"]
    assert gm("recap Rivals")["items"] == []


def test_a_recorded_roll_is_in_the_journal(gm):
    assert gm("roll 5k3 --dice 5,14,1,15,8 --record")["total"] == 37
    assert "37" in gm.log()[-1]


def test_a_solo_kill_is_told_as_a_chance_of_glory(gm):
    assert "glory" in take_boar(gm)["text"]


def test_only_a_hunter_in_an_unfinished_chase_is_warned_of(gm):
    take_boar(gm)
    assert gm("chase start Aki")["warnings"] == []
    assert gm("hunter add Ben", "chase start Ben")["warnings"] == []
    [warning] = gm("chase start Aki")["warnings"]
    assert "chase 2" in warning


def test_an_event_keeps_its_region_under_a_new_name(gm):
    gm("event add Court --region Wood", "event edit Court --name Autumn")
    assert gm("chase start Aki --event Autumn")["region"] == "Wood"


def test_only_a_hunter_who_is_out_cannot_retire(gm):
    gm("hunter add Ben", "chase start Aki", "hunter retire Ben")
    gm.refused("hunter retire Aki", "chase 1")
