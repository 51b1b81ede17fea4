"""Splits and merges are facts that can be corrected, and what they hand over is derived."""

from contextlib import suppress

from rules import Refusal

RED = "'Red Company'"


def sizes(gm, flags=""):
    return {row["name"]: row["size"] for row in gm(f"party list {flags}")}


def merge(gm):
    return gm(f"party place {RED} 0507", f"party merge Wardens {RED}")


def test_a_struck_out_release_returns_the_captive_to_the_heir(glass):
    glass("population take bear 1 --in Elderwood --party Wardens --captured")
    release = glass("creature release bear --in Elderwood")["id"]
    merge(glass)
    glass(f"population retire {release}")
    assert glass("creature captives") == [{"name": "bear", "party": "Red Company", "count": 1}]
    assert glass(f"knowledge {RED}")["captives"] == [{"name": "bear", "count": 1}]


def test_an_amended_capture_before_a_merge_reaches_the_heir(glass):
    take = glass("population take bear 1 --in Elderwood --party Wardens --captured")["id"]
    merge(glass)
    glass(f"population amend {take} --count 3")
    assert glass("creature captives") == [{"name": "bear", "party": "Red Company", "count": 3}]


def test_a_late_hunt_cannot_run_past_the_merge_that_ended_its_party(glass):
    glass("advance 3")
    merge(glass)
    glass("advance 10")
    glass.refused("hunt start Wardens bear Elderwood --on 1", "Wardens", "merge")


def test_a_late_hunt_before_a_merge_passes_its_captive_and_lair_to_the_heir(glass):
    glass("advance 8")
    merge(glass)
    hunt = glass("advance 10", "hunt start Wardens bear Elderwood --on 1")["id"]
    glass(f"hunt save {hunt} --dice 6,6", f"hunt finish {hunt} captured")
    known = glass(f"knowledge {RED}")
    assert known["captives"] == [{"name": "bear", "count": 1}]
    assert known["lairs"] == [{"creature": "bear", "region": "Elderwood"}]


def test_restoring_a_merged_party_does_not_double_its_people(glass):
    merge(glass)
    with suppress(Refusal):
        glass("advance 5", "party restore Wardens")
    assert sum(sizes(glass).values()) == 30
    assert sum(row["harpy"] for row in glass("party list")) == 1


def test_a_merge_can_be_struck_out_and_restored(glass):
    number = merge(glass)["id"]
    glass("advance 5", f"party change retire {number}")
    assert sizes(glass) == {"Red Company": 25, "Wardens": 5}
    assert [row["name"] for row in glass("party list") if row["harpy"]] == ["Wardens"]
    glass(f"party change restore {number}")
    assert sizes(glass) == {"Red Company": 30}


def test_a_split_can_be_late_amended_and_struck_out(glass):
    split = glass("advance 20", "party split Wardens Scouts --size 2 --on 10")["id"]
    assert sizes(glass, "--on 9") == {"Red Company": 25, "Wardens": 5}
    assert sizes(glass, "--on 10") == {"Red Company": 25, "Scouts": 2, "Wardens": 3}
    glass(f"party change amend {split} --on 15")
    assert sizes(glass, "--on 14") == {"Red Company": 25, "Wardens": 5}
    assert [row["day"] for row in glass("party change list") if row["id"] == split] == [15]
    glass(f"party change retire {split}")
    assert sizes(glass) == {"Red Company": 25, "Wardens": 5}


def test_a_new_party_starts_where_the_amended_journey_ended(glass):
    journey = glass("travel start Wardens 'Shard Peaks'")["id"]
    glass("next", "party split Wardens Scouts --size 2", f"travel amend {journey} --to Thornmere")
    assert glass("party show Wardens")["region"] == glass("party show Scouts")["region"] == "Thornmere"


def test_a_new_party_forgets_the_lair_of_a_struck_out_hunt(glass, find):
    hunt = find("bear", "Elderwood")
    glass(f"hunt finish {hunt} left", "party split Wardens Scouts --size 2", f"hunt retire {hunt}")
    assert glass("party show Scouts")["lairs"] == []


def test_a_party_cannot_act_before_the_split_that_made_it(glass):
    glass("advance 20", "party split Wardens Scouts --size 2")
    glass.refused("hunt start Scouts boar Elderwood --on 2", "Scouts")
    glass.refused("travel start Scouts Thornmere --on 2", "Scouts")
    glass.refused("population take boar 1 --in Elderwood --party Scouts --on 2", "Scouts")
    assert sizes(glass, "--on 3") == {"Red Company": 25, "Wardens": 5}


def test_a_merge_unites_what_both_have_seen(glass):
    glass(
        f"fog reveal {RED} 1905", "fog hide Wardens 1905", "fog reveal Wardens 1510", f"fog hide {RED} 1510"
    )
    glass("party place Wardens 0908", f"party merge Wardens {RED}")
    assert {"1905", "1510"} <= set(glass(f"fog show {RED}"))


def test_a_retired_party_that_was_behind_cannot_act(glass):
    glass("advance 50 --party Wardens", f"party retire {RED}")
    glass.refused(f"hunt start {RED} boar Elderwood", "Red Company")
    glass.refused(f"travel start {RED} Elderwood", "Red Company")


def test_a_split_is_not_struck_out_from_under_the_supplies_of_its_new_party(gm):
    split = gm("party split Band Scouts --size 2")["id"]
    gm("supply set Scouts rations 9")
    gm.refused(f"party change retire {split}", "supply record 1", "would not have been formed")
