"""What hunters carry, what their advantages add, and dice as they are typed."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.chase.dice import Pool, TypedRoll, die_text, roll_pool
from tests.chase.moves import track


def test_the_odds_are_for_the_tanto_and_the_strike_bears_them_out(gm):
    gm("hunter add Gen --weapon tanto --set kyujutsu=3 --set reflexes=3 --set knives=1 --set hunting=1")
    offers = track(gm, "Gen", 31)["offers"]
    assert {offer["weapon"] for offer in offers} == {"tanto"}
    hit, damage = gm("odds 3k2 --tn 25")["chance"], gm("odds 3k1 --tn 18")["chance"]
    assert offers[4]["chance"] == pytest.approx(hit * damage)
    struck = gm("chase strike 1 --total 25 --pause")
    assert (struck["quarry"], struck["weapon"], struck["pool"]) == (5, "tanto", "3k2")


def test_a_falconer_goes_after_what_a_falcon_can_take(court):
    assert [offer["chance"] > 0 for offer in track(court, "Cho", 26)["offers"]] == [True, True, False, False]
    struck = court("chase strike 1 --total 20")
    assert (struck["quarry"], struck["weapon"], struck["taken"]) == (2, "falcon", True)


def test_the_best_of_several_weapons_is_used_and_any_may_be_chosen(court):
    hunter = court("hunter edit Cho --weapon falcon --weapon 'tanto, spear' --set spears=1")
    assert hunter["weapons"] == ["falcon", "tanto", "yari"]
    assert [offer["weapon"] for offer in track(court, "Cho", 25)["offers"]] == ["falcon"] * 2 + ["yari"] * 2
    assert court("chase strike 1 4 --total 5")["weapon"] == "yari"
    track(court, "Cho")
    assert court("chase strike 2 4 --weapon yumi --total 5")["weapon"] == "yumi"


def test_a_hunter_with_none_listed_is_shown_the_odds_of_the_default_strike(gm):
    gm("hunter add Dai --set spears=4 --weapon tanto", "hunter edit Dai --weapon ''")
    assert track(gm, "Dai", 20)["offers"][2]["weapon"] == "yumi"
    assert gm("chase strike 1 3 --total 5")["weapon"] == "yumi"


@pytest.mark.parametrize(
    ("bonus", "pool"),
    [
        ("1k0", "6k3"),
        ("+2", "5k3+2"),
        ("1k0+2", "6k3+2"),
        ("'+1K1, + 2'", "6k4+2"),
        ("-1k0", "4k3"),
        ("0k3", "5k5"),
        ("7k1", "10k5"),  # 12k4
        ("8k6+1", "10k10+3"),  # 13k9 is 10k10+2
    ],
)
def test_a_bonus_counts_in_the_pool_and_the_ten_dice_rule(court, bonus, pool):
    assert court("chase start Aki", f"chase track 1 --bonus {bonus}")["pool"] == pool


def test_a_flat_bonus_is_added_to_dice_and_to_a_called_total(court):
    assert court("chase start Aki", "chase track 1 --bonus 1k0+2 --dice 9,9,5,1,1,1")["total"] == 25
    struck = court("chase strike 1 4 --bonus 3 --total 17 --damage-bonus 1k1+1 --damage-dice 5,5,5,1,1,1")
    assert (struck["total"], struck["damage"]["total"], struck["taken"]) == (20, 16, True)
    assert "6k3+1 with bonus +1k1+1" in struck["text"]
    assert court("chase amend 1 attack --total 19")["total"] == 22


def test_a_standing_bonus_is_for_its_skill_and_counts_in_the_odds(court):
    court("hunter edit Aki --bonus kyujutsu=+1k0+2 --bonus 'damage +1k1'")
    tracked = track(court)
    assert tracked["pool"] == "5k3"
    expected = court("odds 6k3 --tn 18")["chance"] * court("odds 6k3 --tn 16")["chance"]
    assert tracked["offers"][3]["chance"] == pytest.approx(expected)
    assert court("chase strike 1 4 --bonus 1k0 --total 30 --pause")["pool"] == "7k3+2"
    assert court("hunter edit Aki --bonus kyujutsu=0")["bonuses"] == {"damage": "+1k1"}


def test_the_ten_dice_rule_meets_a_damage_bonus_once(court):
    court("hunter edit Ben --set strength=9")  # 11k2, which alone is 10k2
    track(court, "Ben")
    assert (
        court("chase strike 1 4 --total 30 --pause", "chase damage 1 --bonus 1k0")["damage"]["pool"] == "10k3"
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("chase track 1 --bonus 1d6", "not a bonus"),
        ("chase track 1 --bonus 999k0", "-20 to 20"),
        ("chase track 1 --bonus -5k0", "no dice"),
        ("hunter edit Aki --bonus +2", "Name a skill"),
        ("hunter edit Aki --bonus huntng=2", "hunting"),
        ("chase track 1 --dice 9+4,9,8,2,1", "only a 10"),
        ("chase track 1 --dice 10+4=15,9,8,2,1", "add up"),
        ("chase track 1 --dice 10+10,9,8,2,1", "ends on 20"),
    ],
)
def test_refusals(court, line, words):
    court("chase start Aki")
    court.refused(line, words)


def test_an_exploded_die_may_be_spelled_out(empty):
    assert (
        empty("roll 5k3 --dice 10+4,9,8,2,1")["total"]
        == empty("roll 5k3 --dice '10 + 4 9 8 2 1'")["total"]
        == 31
    )


@given(st.integers(1, 10), st.integers(1, 10), st.booleans(), st.integers())
def test_dice_are_read_as_they_are_printed(rolled, kept, emphasis, seed):
    pool = Pool(rolled, kept, emphasis=emphasis).capped()
    roll = roll_pool(pool, Random(seed), TypedRoll())
    assert roll_pool(pool, Random(), TypedRoll(" ".join(map(die_text, roll.dice)))) == roll


def test_a_wild_total_is_queried(court):
    assert "330" in court("roll 6k3 --total 330")["warnings"][0]
    assert court("roll 6k3 --total 58")["warnings"] == []
    assert "330" in track(court, total=330)["warnings"][0]
    assert "188" in court("chase strike 1 4 --total 22 --damage-total 188")["warnings"][0]
    assert "220" in court("chase amend 1 attack --total 220")["warnings"][0]
