import pytest


def test_a_slain_unique_is_gone_from_the_whole_world(gm):
    assert gm.hunt("6,6", "Band Stag Wood")["found"]
    assert gm.count("Stag") == 1, "finding is not killing"
    gm("hunt finish 1 killed")
    assert gm("population show Stag")["regions"] == {"Fen": 0, "Wood": 0}
    gm.refused("hunt start Rivals Stag Fen", "gone from the world", "Band", "anyway")


@pytest.mark.parametrize(
    ("fate", "left"), [("killed", 97), ("captured", 97), ("escaped", 100), ("left", 100)]
)
def test_only_killing_and_capture_lower_the_count(gm, fate, left):
    gm.hunt("6,6")
    gm(f"hunt finish 1 {fate} --count 3")
    assert (gm.count("boar", "Wood"), gm.count("boar", "Fen")) == (left, 100)


def test_a_count_never_falls_below_zero(gm):
    gm.hunt("6,6")
    assert "Only 100" in gm("hunt finish 1 killed --count 500")["warnings"][0]
    assert gm.count("boar", "Wood") == 0


@pytest.mark.parametrize(
    ("die", "who", "found", "lair"),
    [(4, "boar", True, False), (5, "boar", False, True), (6, "Stag", False, False)],
)
def test_the_four_in_six(gm, die, who, found, lair):
    save = gm.hunt("5,5", f"Band {who} Wood", die)
    assert (save["band"], save["found"], save["lair"]) == ("pass", found, lair)


def test_a_lair_is_local_knowledge_for_its_finders_alone(gm):
    gm.hunt("5,5", find_die=6)
    nets = [
        gm(f"hunt plan {who}")["net"]
        for who in ("Band boar Wood", "Band boar Wood --no-local", "Rivals boar Wood")
    ]
    assert nets == [0, -1, -1]


def test_a_hunt_resumes_between_the_save_and_the_find_die(gm):
    gm("hunt start Band boar Wood", "advance 1", "hunt save 1 --dice 5,5 --pause")
    gm.refused("advance 1", "due")
    gm.refused("hunt save 1 --dice 6,6", "waits for the d6")
    save = gm("hunt save 1 --find-die 2")
    assert (save["dice"], save["found"]) == ([5, 5], True)


def test_seven_after_seven_halves_again_rounding_up(gm):
    dues = [gm.hunt("4,4", "Band boar Wood --days 9")["due"]]
    for _ in range(4):
        dues.append(gm("next", "hunt save 1 --dice 4,4")["due"])
    assert dues == [9 + 5, 14 + 3, 17 + 2, 19 + 1, 20 + 1]
    assert gm("hunt abandon 1")["abandoned"]


def test_advancing_stops_on_the_day_a_save_falls_due(gm):
    gm("hunt start Band boar Wood --days 5", "hunt start Rivals boar Fen --days 3")
    gm.refused("hunt save 2", "day 3")
    stop = gm("advance 30")
    assert (stop["day"], stop["due"]) == (3, [2])
    gm.refused("advance 1", "Rivals")
    assert gm("hunt abandon 2", "advance 30")["due"] == [1]


def test_a_raid_counts_on_day_30_and_not_on_day_31(gm):
    gm("raid add Wood", "raid add Wood --kind pillaged")
    assert [gm(f"hunt plan Band boar Wood --days {days}")["net"] for days in (1, 30, 31)] == [-2, -2, -1]
    assert [gm(f"advance {days}", "region list")[1]["raided"] for days in (30, 1)] == [True, False]


def test_a_siege_begun_mid_hunt_counts_and_lasts_a_month_past_its_lifting(gm):
    gm("hunt start Band boar Wood --days 100", "advance 10", "raid add Wood --kind besieged", "advance 90")
    assert gm("hunt save 1 --dice 3,3")["total"] == 4
    gm.refused("raid add Wood --kind besieged", "already")
    gm("raid lift Wood")
    assert [gm(f"hunt plan Band boar Wood --days {days}")["net"] for days in (30, 31)] == [-2, -1]
    gm.refused("raid lift Wood", "not under siege")


def test_two_parties_that_both_found_the_unique_cannot_both_take_it(gm):
    gm("hunt start Band Stag Wood", "hunt start Rivals Stag Fen", "next")
    assert all(gm(f"hunt save {hunt} --dice 6,6 --find-die 1")["found"] for hunt in (1, 2))
    gm("hunt finish 2 captured")
    gm.refused("hunt finish 1 killed", "Rivals")
    assert gm("hunt finish 1 escaped")["fate"] == "escaped"


@pytest.mark.parametrize(
    ("dice", "band"), [("6,6", "pass"), ("4,4", "seven"), ("2,2", "failure"), ("1,1", "fumble")]
)
def test_with_none_left_only_a_fumble_is_still_a_fumble(gm, dice, band):
    gm("population set boar 0 --in Wood")
    assert gm("hunt plan Band boar Wood")["odds"]["find"] == 0
    save = gm.hunt(dice, "Band boar Wood --anyway")
    assert (save["band"], save["found"], save["lair"], save["due"]) == (band, False, False, None)
    assert save["reason"] == (None if band == "fumble" else "depleted")


def test_failure_reasons_come_from_the_world_in_order(gm):
    assert gm.hunt("2,2")["reason"] == "other"
    gm("creature edit boar --season winter")
    assert gm.hunt("2,2")["reason"] == "season"
    gm("hunt start Rivals boar Wood --days 50", "population set boar 26 --in Wood")
    assert gm.hunt("2,2")["reason"] == "rival"
    gm("population set boar 25 --in Wood")
    assert gm.hunt("2,2")["reason"] == "depleted"


@pytest.mark.parametrize(("days", "reason"), [(30, "rival"), (31, "other")])
def test_a_rivals_kill_is_felt_for_a_month(gm, days, reason):
    gm.hunt("6,6", "Rivals boar Wood")
    gm("hunt finish 1 killed")
    assert gm.hunt("2,2", f"Band boar Wood --days {days}")["reason"] == reason


def test_a_fumble_rolls_on_the_biomes_table_or_asks_the_gm(gm):
    gm("table add forest --row '1-3 An owl' --row '4-6 A bear'", "hunt start Band boar Wood", "next")
    assert gm("hunt save 1 --dice 1,1 --encounter-roll 5")["encounter"] == "A bear"
    assert gm.hunt("1,1", "Band boar Fen")["encounter"] is None
    assert gm("hunt explain 2 Leeches")["encounter"] == "Leeches"


@pytest.mark.parametrize("dice", ["0,4", "7,1", "3", "1,2,3", "a,b", "-1,4"])
def test_impossible_dice_are_refused(gm, dice):
    gm("hunt start Band boar Wood", "next")
    gm.refused(f"hunt save 1 --dice {dice}", "two faces from 1 to 6")


@pytest.mark.parametrize("dice", ["11", "12"])
def test_what_may_be_a_high_total_is_not_taken_for_a_fumble(gm, dice):
    gm("hunt start Band boar Wood", "next")
    gm.refused(f"hunt save 1 --dice {dice}", "a total or two dice")


def test_a_repeat_brings_the_same_outfit(gm):
    gm.hunt("2,2", "Band boar Fen --bait --modifier '2 dogs'")
    gm("hunt repeat Band", "next")
    save = gm("hunt save 2 --dice 1,1")
    assert (save["region"], save["total"]) == ("Fen", 4)


def test_a_party_that_finds_bait_on_the_way_has_it_at_the_save(gm):
    gm("hunt start Band boar Wood --days 5", "party edit Band --bait boar", "hunt edit 1 --harpy --days 2")
    assert (gm("next")["day"], gm("hunt save 1 --dice 2,2")["total"]) == (2, 5)


def test_a_new_ruling_leaves_rolled_saves_alone(gm):
    gm.hunt("3,3", "Band boar Wood --size 100")
    assert gm("ruling set crowd literal", "hunt show 1")["total"] == 9


def test_the_planner_ranks_by_mean_days_and_says_what_would_help(gm):
    gm(
        "region add Peak --biome rock --terrain extreme",
        "population set boar 50 --in Peak",
        "raid add Fen --on -29",
    )
    gm("party edit Band --harpy --bait boar")
    ranked = gm("hunt where Band boar --modifier -2")
    assert [(row["region"], row["net"]) for row in ranked] == [("Wood", -1), ("Fen", -2), ("Peak", -5)]
    assert [row["expected_days"] for row in ranked] == [pytest.approx(27 / 5), pytest.approx(9), None]
    assert ranked[1]["helps"][1] == {"what": "waiting 1 day", "expected_days": pytest.approx(27 / 5 + 1)}


def test_hunt_until_is_one_action_that_ends_on_its_day_or_its_kills(gm):
    before = len(gm.log())
    foraged = gm("hunt until Band boar Wood --for 20 --modifier 5 --each 2")
    assert (foraged["day"], foraged["stopped"], len(gm.log())) == (20, "days", before + 1)
    assert gm.count("boar", "Wood") == 100 - foraged["kills"] < 100
    gm("undo")
    assert (gm("status")["day"], gm.count("boar", "Wood")) == (0, 100)
    assert gm("hunt until Band boar Wood --kills 5 --each 2 --modifier 5")["kills"] == 5


def test_hunt_until_stops_for_a_fumble_another_save_and_an_empty_wood(gm):
    assert gm("hunt until Band boar Wood --for 20 --modifier -20")["stopped"] == "fumble"
    gm("hunt start Rivals boar Fen --days 5")
    foraged = gm("hunt until Band boar Wood --for 20 --modifier 20")
    assert (foraged["stopped"], foraged["day"], foraged["kills"], foraged["due"]) == ("save", 6, 5, [2])
    assert (
        gm("hunt abandon 2", "hunt until Band boar Wood --for 20 --modifier 20 --each 50")["stopped"]
        == "depleted"
    )
