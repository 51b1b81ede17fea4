"""Corners of the search that a small slip in the rules would get wrong."""

import pytest


@pytest.mark.parametrize(("size", "crowd"), [(9, 0), (10, 1), (19, 1), (20, 1), (100, 1)])
def test_read_literally_only_the_step_at_ten_counts(gm, size, crowd):
    gm("ruling set crowd literal")
    assert gm(f"hunt plan Band boar Wood --size {size}")["net"] == -1 + crowd
    assert gm(f"hunt plan Band Stag Wood --size {size}")["net"] == -1 - crowd


@pytest.mark.parametrize("typed", ["-2 fog", "fog: -2", "fog -2"])
def test_a_modifier_has_its_label_on_either_side(gm, typed):
    plan = gm(f"hunt plan Band boar Wood --modifier '{typed}'")
    assert {"label": "fog", "value": -2} in plan["modifiers"] and plan["net"] == -3


def test_a_ruling_takes_its_least_value(gm):
    gm("region edit Wood --river", "ruling set river-miles-per-day 2", "ruling set month-days 1")
    assert gm("hunt plan Band Stag Wood")["days"] == 3 + 3
    gm("ruling set river-miles-per-day 0")
    assert gm("hunt plan Band Stag Wood")["days"] == 3


def test_a_seven_names_the_day_of_the_next_save(gm):
    gm("hunt start Band boar Wood --days 5", "next")
    seven = gm("hunt save 1 --dice 4,4")
    assert seven["due"] == 8 and "9 Thaw 1" in seven["text"]


def test_a_failure_shows_no_find_die(gm):
    assert "d6" not in gm.hunt("2,2")["text"]
    assert "d6 5" in gm.hunt("5,5", find_die=5)["text"]


def test_repeat_sends_the_party_that_is_free(gm):
    gm.hunt("2,2")
    gm("hunt start Rivals Stag Fen")
    again = gm("hunt repeat")
    assert (again["party"], again["creature"], again["region"]) == ("Band", "boar", "Wood")


def test_a_forage_spends_the_days_too_few_for_another_search(gm):
    foraged = gm("hunt until Band boar Wood --for 7 --days 3 --modifier 20")
    assert (foraged["day"], foraged["hunts"], foraged["kills"]) == (7, [1, 2], 2)
    assert "1 search," in gm("hunt until Band boar Wood --for 1 --modifier 20")["text"]


def test_an_amended_find_die_turns_the_creature_into_its_lair(gm):
    gm.hunt("5,5", find_die=4)
    amended = gm("hunt amend 1 --find-die 5")
    assert (amended["found"], amended["lair"]) == (False, True)


def test_a_doubt_follows_its_save_when_that_is_amended(gm):
    gm.hunt("4,5")
    gm("raid add Wood --on 0")
    assert [(doubt["was"], doubt["now"]) for doubt in gm("hunt doubts")] == [("pass", "seven")]
    gm("hunt amend 1 --dice 2,2")
    assert [(doubt["was"], doubt["now"]) for doubt in gm("hunt doubts")] == [("failure", "fumble")]


def test_a_doubt_goes_when_its_save_is_struck_out(gm):
    gm.hunt("4,4")
    gm("next", "hunt save 1 --dice 3,3", "raid add Wood --on 0")
    assert [doubt["save"] for doubt in gm("hunt doubts")] == [1, 2]
    gm("hunt amend 1 --save 1 --dice 3,3 --settle strike")
    assert [doubt["save"] for doubt in gm("hunt doubts")] == [1]


def test_a_correction_is_dated_the_day_that_it_corrects(gm):
    gm.hunt("6,6")
    gm("hunt finish 1 killed --count 3", "advance 10", "raid add Wood --on 0")
    before = {entry["id"] for entry in gm("log")}
    gm("hunt revise 1", "hunt amend 1 --count 2", "raid edit 1 --on 1")
    assert [entry["day"] for entry in gm("log") if entry["id"] not in before] == [1, 1, 1]


def test_a_corrected_raid_counts_for_thirty_days_from_its_new_day(gm):
    gm("advance 40", "raid add Wood --on 2")
    raid = gm("raid edit 1 --on 11 --kind pillaged")
    assert (raid["day"], raid["kind"], raid["region"]) == (11, "pillaged", "Wood")
    assert [gm(f"hunt plan Band boar Wood --days {days}")["net"] for days in (1, 2)] == [-2, -1]


def test_a_lifted_siege_is_told_with_its_region(gm):
    assert "Fen" in gm("raid add Fen --kind besieged", "advance 1", "raid lift Fen")["text"]


def test_a_lair_told_to_a_party_is_local_knowledge_there_until_forgotten(gm):
    assert "learned" in gm("party lair Band boar Wood")["text"]
    assert [gm(f"hunt plan Band boar {region}")["net"] for region in ("Wood", "Fen")] == [0, -1]
    gm("party lair Band boar Wood --forget")
    assert gm("hunt plan Band boar Wood")["net"] == -1


def test_the_fallen_are_named_with_their_own_killers(gm):
    gm("creature add wyrm --rarity legendary", "population set wyrm 2 --in Fen")
    gm.hunt("6,6", "Band Stag Wood")
    gm("hunt finish 1 killed")
    gm.hunt("6,6", "Rivals wyrm Fen")
    assert "1 left" in gm("hunt finish 2 killed")["text"]
    [fallen] = gm("creature fallen")
    assert fallen["name"] == "Stag" and "Band" in fallen["fate"]


def test_a_kill_that_is_struck_out_leaves_no_count_on_the_hunt(gm):
    gm.hunt("6,6")
    gm("hunt finish 1 killed --count 3")
    amended = gm("hunt amend 1 --dice 2,2 --settle strike")
    assert (amended["fate"], amended["count"], gm.count("boar", "Wood")) == (None, 0, 100)


def test_a_fumble_amended_away_takes_its_encounter_with_it(gm):
    gm("table add forest --row '1-6 Wolves'")
    assert gm.hunt("1,1")["encounter"] == "Wolves"
    assert gm("hunt amend 1 --dice 2,2")["encounter"] is None


def test_the_save_that_is_named_is_the_one_revised(gm):
    gm.hunt("4,4")
    gm("next", "hunt save 1 --dice 3,3", "raid add Wood --on 0")
    assert [save["total"] for save in gm("hunt revise 1 --save 2")["saves"]] == [7, 4]


def test_a_raids_notes_are_corrected_and_its_striking_out_is_told(gm):
    gm("raid add Wood --notes Orcs")
    assert gm("raid edit 1 --notes Goblins")["notes"] == "Goblins"
    assert "struck out" in gm("raid retire 1")["text"]


def test_a_change_to_a_hunt_under_way_is_told(gm):
    gm("hunt start Band Stag Wood", "hunt edit 1 --bait --fact")
    assert "+1" in gm.log()[-1]


def test_a_region_shows_as_empty_until_it_was_restocked(gm):
    gm("population set boar 0 --in Wood", "advance 5", "population set boar 40 --in Wood")
    assert [gm.count("boar", "Wood", on=day) for day in (4, 5)] == [0, 40]
