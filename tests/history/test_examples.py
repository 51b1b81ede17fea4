"""Whatever is corrected, and whenever, each day's count is what the standing facts give."""

import pytest


def bears(gm, *days):
    return [gm.count("bear", "Elderwood", str(day)) for day in days]


@pytest.mark.parametrize(
    ("correction", "counts"),
    [
        ("status", [6, 7, 8]),
        ("hunt amend 1 --count 1", [7, 8, 8]),
        ("hunt amend 1 --count 3", [5, 6, 7]),
        ("hunt amend 1 --fate escaped", [8, 8, 8]),
        ("hunt retire 1", [8, 8, 8]),
    ],
)
def test_two_bears_killed_on_day_6(glass, find, correction, counts):
    find("bear", "Elderwood")
    glass("hunt finish 1 killed --count 2", "advance 60", correction)
    assert bears(glass, 10, 30, 66) == counts
    assert glass.count("bear", "Elderwood") == counts[-1]


def test_an_emptied_region_is_resettled_whether_they_were_killed_or_captured(glass, find):
    find("bear", "Elderwood")
    glass("hunt finish 1 killed --count 8", "advance 400")
    assert bears(glass, 6, 179, 180, 389, 390) == [0, 0, 1, 7, 8]
    glass("hunt amend 1 --fate captured")
    assert bears(glass, 6, 179, 180, 389, 390) == [0, 0, 1, 7, 8]
    assert glass("creature captives") == [{"name": "bear", "party": "Wardens", "count": 8}]


@pytest.mark.parametrize(("amended", "on_day_3"), [(2, 58), (50, 10)])
def test_a_count_is_the_truth_whatever_came_before(glass, find, amended, on_day_3):
    find("boar", "Ashen Hills")
    glass("hunt finish 1 killed --count 12", "advance 5", "population set boar 30 --in 'Ashen Hills'")
    glass(f"hunt amend 1 --count {amended}")
    assert [glass.count("boar", "Ashen Hills", day) for day in ("3", "7")] == [on_day_3, 30]


def test_a_party_that_is_behind_meets_the_world_of_its_own_day(gm):
    gm("advance 71 --party Rivals", "raid add Fen --on 60")
    assert gm("hunt plan Band boar Fen --days 2")["net"] == -1
    gm("hunt start Band boar Fen --days 2")
    assert gm("next --party Band")["day"] == 2
    gm("hunt save 1 --dice 6,6 --find-die 1", "hunt finish 1 killed --count 3")
    assert [gm.count("boar", "Fen", day) for day in ("1", "2", "71")] == [100, 97, 97]


def test_an_amended_take_keeps_its_place_in_its_day(gm):
    gm.hunt("6,6")
    gm("hunt finish 1 escaped", "population set boar 40 --in Wood", "hunt amend 1 --fate killed --count 9")
    assert gm.count("boar", "Wood") == 40
    gm("hunt retire 1", "hunt restore 1")
    assert gm.count("boar", "Wood") == 40


def test_a_captured_stag_that_was_counted_again_lives_throughout_once_it_escaped(glass, find):
    find("Great Stag", "Elderwood")
    glass(
        "hunt finish 1 captured", "advance 60", "population set 'Great Stag' 1", "hunt amend 1 --fate escaped"
    )
    assert [glass.count("Great Stag", on=day) for day in ("179", "200", "240")] == [1, 1, 1]


def test_capacity_is_the_highest_count_so_far_unless_it_was_fixed(gm):
    gm("ruling set regrowth on", "advance 100", "population set boar 50 --in Wood --on 40")
    assert [gm.count("boar", "Wood", day) for day in ("59", "60", "100")] == [50, 60, 70]
    gm("population set boar 200 --in Wood --on 10")
    assert [gm.count("boar", "Wood", day) for day in ("10", "60", "100")] == [200, 70, 90]
    gm("population set boar 20 --in Wood --on 20 --capacity 55")
    assert [gm.count("boar", "Wood", day) for day in ("30", "40", "100")] == [26, 50, 55]


def test_regrowth_goes_by_the_rulings_of_each_day(gm):
    gm("advance 30", "ruling set regrowth on", "advance 35", "ruling set month-days 10", "advance 15")
    gm("population take boar 90 --in Wood --on 1")
    assert [gm.count("boar", "Wood", day) for day in ("30", "60", "69", "70", "80")] == [10, 20, 20, 30, 40]


def test_takes_and_arrivals_need_no_sums(gm):
    gm("advance 9", "population take boar 130 --in Wood --on 3", "population add boar 4 --in Wood --on 5")
    assert [gm.count("boar", "Wood", day) for day in ("2", "3", "5")] == [100, 0, 4]
    gm("population set boar 150 --in Wood --on 1", "population add Stag 1 --in Fen")
    assert (gm.count("boar", "Wood"), gm.count("Stag")) == (24, 1)
    gm.refused("population take boar 1", "Say where")
    assert gm("population take boar 1 --in Wood --on 10")["scheduled"]


def test_a_take_is_amended_and_struck_out(gm):
    take = gm("advance 9", "population take boar 5 --in Wood --party Band")["id"]
    gm(f"population amend {take} --count 7 --in Fen --on 2")
    assert (gm.count("boar", "Wood"), gm.count("boar", "Fen", "1"), gm.count("boar", "Fen", "2")) == (
        100,
        100,
        93,
    )
    gm(f"population retire {take}")
    assert gm.count("boar") == 200
    gm(f"population restore {take}")
    assert gm.count("boar") == 193


def test_a_rarity_that_is_changed_and_changed_back_keeps_the_counts(glass):
    before = glass("population show boar")
    glass("hunt start Wardens boar Elderwood")
    assert (
        "Wardens for boar (hunt 1) is under way"
        in glass("creature edit boar --rarity legendary")["warnings"][0]
    )
    assert glass.count("boar") == before["total"]
    glass("population take boar 10 --in Elderwood", "creature edit boar --rarity common")
    assert glass("population show boar")["regions"] == before["regions"] | {"Elderwood": 150}
    assert (
        "Wardens for boar (hunt 1) is under way"
        in glass("region edit Elderwood --terrain heavy")["warnings"][0]
    )


def test_a_record_is_not_amended_in_a_part_that_it_lacks(gm):
    arrival = gm("population add boar 2 --in Wood")["id"]
    removal = gm("population remove boar --in Fen")["id"]
    gm.refused(f"population amend {arrival} --party Band", "Only a take")
    gm.refused(f"population amend {removal} --count 3", "has no count")
