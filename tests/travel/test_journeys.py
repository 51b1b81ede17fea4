import shutil

import pytest

from tests.drivers import GM, playing


def at(gm, day="", party="Band"):
    shown = gm(f"party show {party} {day and f'--on {day}'}")
    return shown["hex"], shown["region"]


def test_a_route_costs_its_hexes_and_a_road_only_their_width(road):
    plan = road("travel plan Band 0401")
    assert (plan["route"], plan["miles"], plan["days"]) == (["0101", "0201", "0301", "0401"], 51, 3)
    assert road("travel plan Band Fen")["miles"] == 45
    road("hex set 0101 0201 0301 0401 --road")
    assert [road("travel plan Band 0401")[key] for key in ("miles", "days")] == [18, 1]
    assert road("travel plan Band 0101 --via 0301")["miles"] == 24


def test_of_two_ways_as_cheap_the_road_is_taken_and_a_stop_may_be_a_region(road):
    assert road("travel plan Band 0101 --via Fen")["miles"] == 45 + 12 + 6
    road("map new 2x3 --replace", "party place Band 0101")
    for middle, other in (("0102", "0201"), ("0201", "0102")):
        road(f"hex set 0101 {middle} 0202 --road", f"hex set {other} --no-road")
        assert road("travel plan Band 0202")["route"] == ["0101", middle, "0202"]


def test_a_journey_is_on_the_timeline_in_the_journal_and_in_the_recap_until_struck_out(road):
    road("hex set 0401 --name Eelpool", "travel start Band 0401", "next")

    def spans():
        lane = next(lane for lane in road("timeline") if lane["party"] == "Band")
        return [(span["kind"], span["from"], span["to"]) for span in lane["spans"]]

    assert spans() == [("travel", 0, 3)]
    assert "Band arrived in Fen (0401 Eelpool)" in road.log()[-1]
    assert "Eelpool" in road("recap Band --all")["markdown"]
    road("travel retire 1")
    assert spans() == [] and "Eelpool" not in road("recap Band --all")["markdown"]


def test_a_place_is_found_by_its_name_as_a_region_is(road):
    road("hex set 0201 --name Élan", "hex set 0301 0401 --name Ford")
    assert road("travel plan Band elan")["route"][-1] == "0201"
    road.refused("travel plan Band Elam", "Élan")
    road.refused("travel plan Band ford", "Several", "0301", "0401")


def test_the_pace_is_the_ruling_or_the_partys_own(road):
    road("ruling set miles-per-day 10")
    assert road("travel plan Band 0401")["days"] == 6
    road("party edit Band --pace 51")
    assert road("travel plan Band 0401")["days"] == 1


def test_a_party_is_in_the_last_hex_that_it_has_paid_for_and_arriving_halts(road):
    assert road("travel start Band 0401")["due"] == 3
    assert road("advance 10")["day"] == 3
    assert [at(road, day) for day in "0123"] == [
        ("0101", "Wood"),
        ("0201", "Wood"),
        ("0301", "Fen"),
        ("0401", "Fen"),
    ]
    assert road("advance 10")["day"] == 13


def test_repainting_never_changes_a_journey_already_begun(road):
    road("travel start Band 0401", "hex set 0201 0301 --terrain water", "ruling set miles-per-day 1")
    assert (road("next")["day"], at(road)[0]) == (3, "0401")
    road.refused("travel plan Band 0101", "water", "0301")


def test_a_journey_is_stopped_amended_and_struck_out(road):
    road("travel start Band 0401", "advance 1", "travel stop Band", "advance 5")
    assert at(road) == ("0201", "Wood")
    road("undo", "undo", "travel amend 1 --days 6")
    assert (road("next")["day"], at(road, "3")[0], at(road)[0]) == (6, "0201", "0401")
    road("travel amend 1 --to 0201")
    assert (at(road, "1")[0], at(road)[0]) == ("0201", "0201")
    road("travel retire 1")
    assert at(road)[0] == "0101"
    road("travel restore 1")
    assert at(road)[0] == "0201"


def test_days_given_outright_need_no_map(gm):
    gm.refused("travel start Band Fen", "no map", "--days")
    gm("party place Band Wood", "travel start Band Fen --days 4")
    assert (gm("next")["day"], at(gm, "3"), at(gm)) == (4, (None, "Wood"), (None, "Fen"))


def test_a_party_does_one_thing_at_a_time(road):
    road("travel start Band 0401")
    road.refused("hunt start Band boar Wood", "on the road")
    road.refused("travel start Band 0201", "on the road")
    road.refused("party place Band 0201", "journey 1")
    road.refused("party retire Band", "journey 1")
    road.refused("party merge Rivals Band", "journey 1")
    road("advance 3", "advance 9")
    road.refused("hunt start Band boar Wood --on 1", "journey 1")
    road("hunt start Band boar Fen")
    road.refused("travel start Band 0101", "hunt 1")


def test_a_journey_that_is_entered_late_is_over_at_once(road):
    road("advance 20", "travel start Band 0401 --on 5")
    assert [at(road, day)[0] for day in ("5", "6", "20")] == ["0101", "0201", "0401"]
    assert road("advance 5")["day"] == 25


def test_one_partys_arrival_halts_nobody_else(road):
    road("travel start Band 0401")
    assert road("advance 9 --party Rivals")["day"] == 9
    assert (at(road)[0], road("advance 9 --party Band")["day"]) == ("0101", 3)


def test_a_hunt_with_travel_starts_its_search_on_arrival(road):
    plan = road("hunt plan Band boar Fen --travel")
    assert (plan["travel_days"], plan["days"], plan["due"]) == (2, 1, 3)
    ranked = road("hunt where Band boar --travel")
    assert [(each["region"], each["travel_days"]) for each in ranked] == [("Wood", 0), ("Fen", 2)]
    assert ranked[1]["expected_days"] == pytest.approx(ranked[0]["expected_days"] + 2)
    started = road("hunt start Band boar Fen --travel")
    assert (started["travel_days"], started["due"]) == (2, 3)
    assert (road("next")["day"], at(road), road("next")["due"]) == (2, ("0301", "Fen"), [1])


@pytest.mark.parametrize("line", ["travel stop Band", "hunt abandon 1"])
def test_a_hunt_that_is_given_up_on_the_way_leaves_them_on_the_way(road, line):
    road("hunt start Band boar Fen --travel", "advance 1", line, "advance 9")
    assert (at(road), road("hunt list"), road("status")["day"]) == (("0201", "Wood"), [], 10)


def test_a_hunt_with_no_travel_puts_them_in_the_nearest_hex_or_in_none(road):
    road("region add Far --biome x --terrain clear")
    assert road("hunt start Band boar Fen --no-travel")["due"] == 1
    assert at(road) == ("0301", "Fen")
    road("hunt abandon 1", "hunt start Band boar Far --anyway")
    assert at(road) == (None, "Far")


def test_in_the_starter_world_nobody_travels_unless_asked(glass):
    assert (
        glass("hunt start Wardens boar Thornmere")["due"] == glass("hunt plan Wardens boar Thornmere")["days"]
    )
    hexes = {each["hex"]: each["region"] for each in glass("hex list")}
    assert hexes[at(glass, party="Wardens")[0]] == "Thornmere"
    assert glass("travel plan 'Red Company' 'Shard Peaks'")["days"] > 0


def encounter_days(gm, step):
    days = []
    while gm("travel show 1")["ended"] is None:
        passed = gm(f"advance {step}")
        if " met: " in passed["text"]:
            days.append((passed["day"], passed["text"].partition(" met: ")[2].partition(".")[0]))
    return days


def test_the_size_of_the_steps_does_not_change_the_days_of_encounters(road, tmp_path):
    road("table add forest --row '1 2d20 wolves'", "table add marsh --row '1 3d20 eels'")
    road("ruling set travel-encounters 4", "travel start Band 0401 --days 60")
    twin = GM(shutil.copytree(road.folder, tmp_path / "twin"), None)
    days = encounter_days(road, 1)
    assert days == encounter_days(twin, 100)
    assert 5 < len(days) < 28 and {text.split()[1] for _, text in days} == {"wolves", "eels"}
    assert days[0][1] in road("recap Band --all")["markdown"]


def test_encounters_are_off_unless_ruled(road):
    road("table add forest --row '1 wolves'", "travel start Band 0201 --days 50")
    assert road("advance 99")["day"] == 50
    assert {each["name"]: each["value"] for each in road("ruling list")}["travel-encounters"] == "off"


def test_a_party_has_seen_the_hexes_that_it_entered_and_those_around(road):
    assert (road("fog show Band"), road("fog show Rivals")) == (["0101", "0201"], [])
    road("travel start Band 0401", "advance 1")
    assert road("fog show Band") == ["0101", "0201", "0301"]
    road("fog hide Band 0101 0301", "fog reveal Rivals Fen")
    assert (road("fog show Band"), road("fog show Rivals")) == (["0201"], ["0301", "0401"])
    road("next")
    assert road("fog show Band") == ["0201", "0301", "0401"]
    road("party split Band Scouts --size 1")
    assert road("fog show Scouts") == ["0201", "0301", "0401"]
    assert road("fog show Band --on 0") == ["0101", "0201"]


def test_another_map_clears_the_hexes_and_the_fog(road):
    road("travel start Band 0401", "advance 1", "map new 5x5 --replace", "next")
    assert (at(road), road("fog show Band")) == ((None, "Fen"), [])


def test_a_hunts_journey_is_struck_out_and_restored_with_it(road):
    start = road("party show Band")["hex"]
    on_the_way = road("hunt start Band boar Fen --travel", "advance 1", "party show Band")["hex"]
    assert (road("hunt retire 1", "travel list"), road("party show Band")["hex"]) == ([], start)
    assert road("hunt restore 1", "party show Band")["hex"] == on_the_way != start
    assert road("next")["day"] == 2


async def test_a_label_means_its_hex_though_a_regions_name_holds_it(road):
    road("region edit Fen --name 'Fen 0401'")
    async with playing(road.folder) as player:
        await player.keys("J", "'band", "enter", "'0401", "enter", "enter")
    assert road("travel show 1")["route"][-1] == "0401"


async def test_a_journey_by_keyboard(road):
    async with playing(road.folder) as player:
        await player.keys("J", "'band", "enter", "'0401")
        await player.sees("51 miles, 3 days", "0101 0201 0301 0401")
        await player.keys("enter", "a", "enter")
        await player.sees("Band", "1/3 days")
        await player.keys("n")
        await player.sees("Band arrived in Fen (0401)")
        await player.keys("6", "j", "j", "x")
    assert road("travel show 1")["retired"]
