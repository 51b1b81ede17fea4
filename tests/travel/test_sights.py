"""The hex key on journeys, meetings, and hunts that count the road."""

import pytest

from tests.drivers import playing


def halts(reply):
    return [each["kind"] for each in reply["halted"]]


def hex_of(gm, party="Band", flags=""):
    return gm(f"party show {party} {flags}")["hex"]


@pytest.fixture
def keyed(plain):
    plain("hex set 0303 --name Tomb --secret --notes 'A wight'", "hex set 0308 --notes 'A cairn'")
    plain("hex set 0309 --name Tower --notes 'Locked'")
    return plain


def test_a_journey_reports_the_keyed_hexes_that_it_passes_and_its_goal(keyed):
    arrival = keyed("travel start Band 0309", "next")
    assert (arrival["day"], halts(arrival)) == (2, ["arrival"])
    assert all(words in arrival["text"] for words in ("0303 Tomb (secret): A wight", "A cairn", "Locked"))
    assert "wight" not in keyed("recap Band --all")["markdown"]
    assert "A cairn" in keyed("advance 9", "travel start Band 0301 --on 3")["text"]


def test_exploring_halts_at_each_new_keyed_hex_and_costs_no_day(keyed):
    keyed("travel start Band 0309 --explore")
    stops = [(keyed("next")["day"], hex_of(keyed)) for _ in range(3)]
    assert stops == [(1, "0303"), (2, "0308"), (2, "0309")]
    assert hex_of(keyed, flags="--on 1") == "0305"
    back = keyed("travel start Band 0301 --explore", "next")
    assert (back["day"], halts(back)) == (4, ["arrival"])


def test_a_halted_party_has_seen_no_further_and_can_turn_aside_with_its_miles(keyed):
    keyed("travel start Band 0309 --explore", "next")
    assert "0305" not in keyed("fog show Band")
    step = keyed("travel stop Band", "travel step Band ne")
    assert (step["hex"], step["day"], step["miles_left"]) == ("0402", 1, 6)


def test_those_who_split_off_at_a_halt_stay_there(keyed):
    keyed("travel start Band 0307 --explore", "next", "party split Band Scouts --size 1", "next")
    assert (hex_of(keyed), hex_of(keyed, "Scouts")) == ("0307", "0303")


def test_a_party_halted_on_its_last_day_is_still_on_the_road(keyed):
    keyed("travel start Band 0305 --explore", "next")
    keyed.refused("hunt start Band boar Wood", "on the road")
    keyed.refused("party place Band 0101", "journey 1")
    assert halts(keyed("advance 5")) == ["arrival"] and keyed("status")["day"] == 1


def test_two_travellers_halt_once_at_the_earliest_hex_that_they_share(plain):
    plain("party place Rivals 0305", "travel start Band 0309", "travel start Rivals 0301")
    assert halts(plain("advance 5")) == ["meeting"]
    assert (hex_of(plain), hex_of(plain, "Rivals")) == ("0303", "0303")
    assert [(each["day"], halts(each)) for each in (plain("next"), plain("next"))] == [
        (1, ["arrival"]), (2, ["arrival"])
    ]  # fmt: skip
    assert hex_of(plain, flags="--on 1") == "0305"
    assert "Rivals" not in plain("recap Band --all")["markdown"]


def test_two_who_change_places_meet(plain):
    plain("ruling set miles-per-day 6", "party place Rivals 0302")
    assert "meeting" in halts(plain("travel start Band 0304", "travel start Rivals 0301", "next"))


def test_two_who_set_out_together_or_keep_company_do_not_meet_each_day(plain):
    plain("party place Rivals 0301", "travel start Band 0312", "travel start Rivals 0312")
    assert plain("next")["day"] == 3
    plain("advance 1", "party place Rivals 0311", "travel start Band 0301", "travel start Rivals 0301")
    assert halts(plain("next")) == ["meeting"]
    assert plain("next")["day"] == 7


def test_a_party_that_comes_back_the_next_day_meets_again(plain):
    plain("party place Rivals 0303", "travel start Band 0303 --via 0305")
    assert halts(plain("next")) == ["meeting"]
    assert halts(plain("next")) == ["meeting", "arrival"]


def test_where_a_party_that_is_ahead_stood_is_only_reported(plain):
    plain("party place Rivals 0303", "advance 30 --party Rivals", "travel start Band 0309")
    passed = plain("next --party Band")
    assert halts(passed) == ["arrival"] and "Band met Rivals in Wood (0303)" in passed["text"]


def test_a_rival_on_the_road_meets_a_party_that_stands(plain):
    plain("party add Osk --size 90 --rival", "party place Osk 0307", "travel start Osk 0301")
    assert set(halts(plain("advance 9"))) == {"meeting", "arrival"} and plain("status")["day"] == 2


def test_a_step_meets_and_a_goal_can_be_a_party(plain):
    plain("party place Rivals 0303")
    assert plain("travel plan Band Rivals")["route"] == ["0301", "0302", "0303"]
    step = plain("travel step Band s s s")
    assert (step["hex"], halts(step)) == ("0303", ["meeting"])
    assert halts(plain("travel step Band s")) == []


def test_a_hunt_counts_the_road_once_the_gm_moves_parties_on_the_map(glass):
    def road_days(flags=""):
        return glass(f"hunt plan Wardens bear Thornmere {flags}")["travel_days"]

    days = glass("travel plan Wardens Thornmere")["days"]
    assert (road_days(), road_days("--travel")) == (0, days)
    placing = glass("party place Wardens 0507")["id"]
    assert (road_days(), road_days("--no-travel")) == (days, 0)
    glass(f"party change retire {placing}")
    assert road_days() == 0


def test_a_forage_counts_the_road_too_and_a_region_off_the_map_has_none(road):
    road("hunt until Band boar Fen --for 9")
    assert [each["days"] for each in road("travel list")] == [2]  # 12 miles, and then 33
    road("region add Isle --biome wild --terrain clear", "population set boar 30 --in Isle")
    assert (
        road("hunt plan Rivals boar Isle")["travel_days"]
        == road("hunt plan Band boar Isle")["travel_days"]
        == 0
    )


async def test_the_forage_form_previews_the_road_and_can_leave_it_out(road):
    async with playing(road.folder) as player:
        await player.keys("f", "'band", "enter", "'boar", "enter", "'fen", "enter", "1")
        await player.sees("Travel first [x]", "2 on the road")
        player.app.ui.dialogs[-1].fill({"travel": "no"})
        await player.keys("ctrl+s")
    assert (road("travel list"), len(road("hunt list --all"))) == ([], 1)


def test_the_planner_counts_the_road_as_a_hunt_does(road):
    def road_days(line):
        return {each["region"]: each["travel_days"] for each in road(line)}

    road("region add Isle --biome wild --terrain clear", "population set boar 30 --in Isle")
    road("creature edit boar --yield rations=30")
    for line in ("hunt where Band boar", "hunt game Band rations"):
        assert road_days(line) == {"Wood": 0, "Fen": 2, "Isle": 0}
        assert road_days(f"{line} --no-travel") == {"Wood": 0, "Fen": 0, "Isle": 0}
    assert road_days("hunt where Rivals boar") == {"Wood": 0, "Fen": 0, "Isle": 0}  # they are not on the map


def test_a_raid_is_nearby_by_where_they_were_on_its_day(gm):
    gm("map new 1x20", "hex set 0101 0103 --line --region Wood", "hex set 0118 0120 --line --region Fen")
    gm("party place Band 0101", "advance 10 --party Rivals", "raid add Fen --on 1", "raid add Fen --on 5")
    assert [each["day"] for each in gm("travel start Band 0120", "next --party Band")["nearby"]] == [5]


def test_a_route_keeps_to_the_straight_line_and_gives_its_legs(gm):
    gm("map new 20x15", "party place Band 0108")
    assert gm("travel plan Band 1908")["route"] == [f"{column:02}08" for column in range(1, 20)]
    assert gm("travel plan Band 0112 --via 0110 --via 0105")["legs"] == [
        {"to": "0110", "miles": 12}, {"to": "0105", "miles": 30}, {"to": "0112", "miles": 42}
    ]  # fmt: skip
    gm("hex set 0203 0803 --line --road")
    assert [each["hex"] for each in gm("hex list") if each["road"]] == [
        f"0{column}03" for column in range(2, 9)
    ]


def test_a_hunt_that_needed_no_road_is_in_doubt_if_they_were_elsewhere(road):
    road("advance 3", "hunt start Band boar Wood", "party place Band 0401 --on 1")
    assert [(each["kind"], each["cause"]) for each in road("doubt list")] == [("hunt", "route")]
    road.refused("doubt revise", "would need a journey")
    assert road("party change retire 2", "doubt list") == []


def test_a_detachments_road_follows_a_corrected_place(road):
    assert road("advance 3", "hunt start Band boar Fen --size 2 --days 1")["due"] == 6
    road("party place Band 0401 --on 1", "doubt revise")
    assert road("hunt show 1")["due"] == 4


def test_a_meeting_leaves_a_rival_in_that_hex_and_it_meets_the_next_party_the_same_day(plain):
    def host():
        return plain("party show Host")["hex"]

    plain("party add Scouts --size 2", "party add Host --size 400 --rival", "party add Late --size 2")
    plain(
        "party place Band 0303", "party place Scouts 0304", "party place Host 0301", "travel start Host 0312"
    )
    first = plain("advance 10 --party Band --party Scouts")
    assert (first["day"], host()) == (1, "0303") and "Host met Band in Wood (0303)" in first["text"]
    second = plain("next --party Band --party Scouts")
    assert (second["day"], host()) == (1, "0304") and "Host met Scouts in Wood (0304)" in second["text"]
    plain("travel stop Host", "advance 1 --party Band")
    assert host() == "0304"
    for party in ("Band", "Late"):  # on the world's day, and from behind it: 66 miles still take 3 days
        plain("undo", *(["undo"] if party == "Band" else []))
        assert (plain(f"advance 10 --party {party}")["day"], host()) == (3, "0312")
        assert plain("party show Host --on 1")["hex"] == "0305"


def test_a_journey_to_a_party_that_is_ahead_says_where_that_will_be(plain):
    plain("party place Rivals 0305", "travel start Rivals 0309", "next --party Rivals")
    (warning,) = plain("travel start Band Rivals")["warnings"]  # four hexes are a day's march
    assert "Rivals will have left: on day 1" in warning and "0309" in warning
