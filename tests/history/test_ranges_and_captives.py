"""Where a legendary or unique creature roams, and who holds a captive, follow from the standing facts."""

from contextlib import suppress

from rules import Refusal

STAG = "'Great Stag'"


def roams(gm, creature, flags=""):
    return set(gm(f"population show {creature} {flags}")["regions"])


def captives(gm, flags=""):
    return [(row["name"], row["party"], row["count"]) for row in gm(f"creature captives {flags}")]


def last_fact(gm, creature):
    return gm(f"population history {creature}")["facts"][-1]["id"]


def remove(gm, creature, region):
    return gm(f"population remove {creature} --in {region}").get("id") or last_fact(gm, creature)


def test_striking_out_a_count_takes_its_region_out_of_the_range(glass):
    count = glass("population set Simurgh 1 --in 'Long Grass'")["id"]
    glass(f"population retire {count}")
    assert roams(glass, "Simurgh") == {"Shard Peaks", "White Crown"}
    glass(f"population restore {count}")
    assert roams(glass, "Simurgh") == {"Long Grass", "Shard Peaks", "White Crown"}


def test_a_region_stays_in_the_range_while_another_count_stands_there(glass):
    first = glass("population set hydra 3 --in Elderwood")["id"]
    glass("advance 5", "population set hydra 2 --in Elderwood", f"population retire {first}")
    assert "Elderwood" in roams(glass, "hydra")
    assert "Elderwood" not in roams(glass, "hydra", "--on 4")


def test_amending_a_counts_region_moves_the_range(glass):
    count = glass("population set Simurgh 1 --in 'Long Grass'")["id"]
    glass(f"population amend {count} --in 'Barley Vale'")
    assert roams(glass, "Simurgh") == {"Barley Vale", "Shard Peaks", "White Crown"}


def test_amending_a_counts_day_moves_the_day_on_which_the_range_grew(glass):
    count = glass("advance 20", "population set hydra 3 --in Elderwood")["id"]
    glass(f"population amend {count} --on 10")
    assert "Elderwood" not in roams(glass, "hydra", "--on 9")
    assert "Elderwood" in roams(glass, "hydra", "--on 10")


def test_a_late_count_widens_the_range_from_its_own_day(glass):
    glass("advance 50", "population set hydra 3 --in Elderwood")
    glass("population set hydra 3 --in Elderwood --on 10")
    glass.refused("hunt start Wardens hydra Elderwood --on 2 --days 5", "hydra", "Elderwood")
    assert glass("hunt start Wardens hydra Elderwood --on 12 --days 5")["due"] == 17


def test_an_amended_removal_removes_the_other_region(glass):
    removal = remove(glass, "hydra", "Reedmarch")
    glass(f"population amend {removal} --in 'Drowned Court'")
    assert roams(glass, "hydra") == {"Reedmarch"}


def test_restoring_a_removal_leaves_a_later_return_standing(glass):
    removal = remove(glass, STAG, "Thornmere")
    glass("advance 10", f"population set {STAG} 1 --in Thornmere", f"population retire {removal}")
    assert roams(glass, STAG, "--on 5") == {"Elderwood", "Thornmere"}
    glass(f"population restore {removal}")
    assert roams(glass, STAG) == {"Elderwood", "Thornmere"}
    assert roams(glass, STAG, "--on 5") == {"Elderwood"}


def test_a_captive_stays_held_when_a_late_count_puts_its_capture_in_doubt(glass, find):
    glass(f"hunt finish {find('bear', 'Elderwood')} captured", "population set bear 0 --in Elderwood --on 1")
    assert glass("knowledge Wardens")["captives"] == [{"name": "bear", "count": 1}]
    glass("doubt keep")
    assert captives(glass) == [("bear", "Wardens", 1)]
    glass("creature release bear --in Thornmere")
    assert captives(glass) == []


def test_a_captive_goes_with_its_amended_capture(glass):
    take = glass("population take bear 2 --in Elderwood --party Wardens --captured")["id"]
    glass("advance 3", f"population amend {take} --party 'Red Company' --on 2")
    assert captives(glass) == [("bear", "Red Company", 2)]
    assert captives(glass, "--on 1") == []


def test_an_arrival_never_makes_two_of_a_captive_unique(glass):
    glass(f"population take {STAG} 1 --in Elderwood --party Wardens --captured")
    with suppress(Refusal):
        assert glass(f"population add {STAG} 1 --in Thornmere")["warnings"]
    assert len(captives(glass)) + glass.count("Great Stag") == 1


def test_a_late_capture_never_makes_two_of_a_unique_that_was_counted_since(glass):
    glass("advance 10", f"population set {STAG} 1 --in Thornmere")
    glass(f"population take {STAG} 1 --in Elderwood --party Wardens --captured --on 4")
    assert (captives(glass, "--on 5"), glass.count("Great Stag", on=5)) == ([("Great Stag", "Wardens", 1)], 0)
    assert (captives(glass), glass.count("Great Stag")) == ([], 1)


def test_a_unique_that_was_once_released_names_who_killed_it(glass):
    glass(f"population take {STAG} 1 --in Thornmere --party Wardens --captured")
    glass(f"creature release {STAG} --in Elderwood")
    kill = glass(f"population take {STAG} 1 --in Elderwood --party 'Red Company'")["id"]
    [fallen] = glass("creature fallen")
    assert "killed by Red Company in Elderwood" in fallen["fate"]
    glass(f"population retire {kill}")
    assert glass("creature fallen") == []
