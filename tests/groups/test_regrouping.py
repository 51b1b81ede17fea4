"""Places, splits and merges."""

from contextlib import suppress
from random import Random

import pytest

from rules import Refusal
from tests.drivers import playing


def party(gm, name, *keys):
    shown = gm(f"party show {name}")
    return tuple(shown[key] for key in keys)


def test_a_party_is_where_it_last_hunted_or_was_put(gm):
    assert party(gm, "Band", "region", "hex") == (None, None)
    gm.hunt("2,3")
    assert party(gm, "Band", "region") == ("Wood",)
    gm("advance 5", "party place Band Fen")
    assert [each["region"] for each in gm("party list")] == ["Fen", None]
    assert gm("party show Band --on 3")["region"] == "Wood"
    gm("hunt start Band boar Wood")
    assert party(gm, "Band", "region") == ("Wood",)


def test_a_split_has_the_same_day_place_facts_knowledge_and_lairs(gm):
    gm("party edit Band --fact boar --knows Stag --harpy", "party lair Band boar Fen", "party place Band Fen")
    gm("advance 4", "advance 30 --party Rivals", "party split Band Scouts --size 1")
    same = ("day", "region", "facts", "knows", "lairs")
    expected = (4, "Fen", ["boar"], ["Stag"], [{"creature": "boar", "region": "Fen"}])
    assert party(gm, "Scouts", *same) == party(gm, "Band", *same) == expected
    assert [party(gm, name, "size", "harpy") for name in ("Band", "Scouts")] == [(3, True), (1, False)]
    assert [each["name"] for each in gm("party list --on 3")] == ["Band", "Rivals"]
    gm("undo")
    assert [(each["name"], each["size"]) for each in gm("party list")] == [("Band", 4), ("Rivals", 4)]


def test_a_split_must_leave_someone_and_take_a_new_name(gm):
    gm.refused("party split Band Scouts --size 4", "someone must stay", "3 or fewer")
    gm.refused("party split Band Scouts --size 0", "size")
    gm.refused("party split Band rivals --size 1", "already exists")


def test_a_merge_needs_two_free_parties_on_one_day_and_in_one_place(gm):
    gm("advance 7 --party Band")
    gm.refused("party merge Band Rivals", "day 0", "day 7", "advance Rivals by 7")
    gm("advance 7 --party Rivals", "party place Band Fen", "hunt start Rivals boar Wood")
    gm.refused("party merge Band Rivals", "Hunt 1 (Rivals after boar)")
    gm("hunt abandon 1")
    gm.refused("party merge Band Rivals", "Fen", "Wood")
    gm.refused("party merge Band band", "itself")


def test_a_merge_unites_what_they_know(gm):
    gm("party edit Band --fact boar --harpy", "party edit Rivals --fact Stag", "party lair Band boar Fen")
    gm("party place Band Fen", "advance 2", "party merge Band Rivals")
    [united] = gm("party list")
    assert (united["name"], united["size"], united["harpy"], united["region"]) == ("Rivals", 8, True, "Fen")
    assert (united["facts"], len(united["lairs"])) == (["boar", "Stag"], 1)
    assert [each["size"] for each in gm("party list --on 1")] == [4, 4]


def test_hunters_and_captives_go_with_their_party(gm):
    gm("hunter add Akane --party Band", "hunter add Goro --party Band")
    gm.hunt("6,6", "Band Stag Wood")
    gm("hunt finish 1 captured", "party split Band Scouts --size 1 --hunter Akane --captive Stag")
    assert [each["party"] for each in gm("hunter list")] == ["Scouts", "Band"]
    assert [each["party"] for each in gm("creature captives")] == ["Scouts"]
    gm("party merge Scouts Rivals")
    assert [each["party"] for each in gm("hunter list")] == ["Rivals", "Band"]
    assert [(each["party"], each["count"]) for each in gm("creature captives")] == [("Rivals", 1)]
    gm("creature release Stag --in Fen")
    assert (gm("creature captives"), gm.count("Stag")) == ([], 1)


def test_a_lair_that_was_inherited_goes_with_the_hunt_that_found_it(gm):
    gm("party edit Band --harpy")
    assert gm.hunt("6,6")["lair"]
    gm("hunt finish 1 left")
    gm("party split Band Scouts --size 1", "hunt retire 1")
    assert party(gm, "Scouts", "lairs") == ([],)
    gm("hunt restore 1")
    assert party(gm, "Scouts", "lairs") == ([{"creature": "boar", "region": "Wood"}],)


async def test_placing_splitting_and_merging_by_keyboard(gm):
    async with playing(gm.folder) as player:
        await player.keys("4")
        assert "Where" not in await player.look()
        await player.keys(":", "'place a", "enter", "'fen", "enter")
        await player.keys(":", "'split", "enter", "'Scouts", "enter", "1", "enter")
        await player.sees("Where", "Scouts split from Band: 1 went, 3 stayed")
        await player.keys(":", "'merge", "enter", "enter", "'riv", "enter")
        await player.sees("Scouts merged into Rivals, now 5 strong")
    assert party(gm, "Rivals", "region") == ("Fen",)


def test_hexes_part_two_parties_only_once_the_map_is_in_use(glass):
    glass.refused("party merge 'Red Company' Wardens", "Barley Vale", "Elderwood")
    glass("party place 'Red Company' Elderwood", "party merge 'Red Company' Wardens", "undo")
    here = party(glass, "Wardens", "hex")[0]
    other = next(
        each["hex"] for each in glass("hex list") if each["region"] == "Elderwood" and each["hex"] != here
    )
    glass(f"party place 'Red Company' {other}")
    glass.refused("party merge 'Red Company' Wardens", here, other)


@pytest.mark.parametrize("seed", range(3))
def test_regrouping_at_random_loses_no_person_and_no_captive(gm, seed):
    rng, caught = Random(seed), 0
    for step in range(30):
        one, other = (rng.choice(gm("party list"))["name"] for _ in range(2))
        line = rng.choice(
            [
                f"party split {one} P{step} --size 1",
                f"party split {one} P{step} --size 1 --captive boar",
                f"party merge {one} {other}",
                f"advance 2 --party {one}",
                f"evening --party {one}",
                f"population take boar 1 --in Fen --party {one} --captured",
                "catchup",
            ]
        )
        with suppress(Refusal):
            gm(line)
            caught += line.startswith("population")
    names = {each["name"] for each in gm("party list")}
    assert sum(each["size"] for each in gm("party list")) == 8
    assert sum(each["count"] for each in gm("creature captives") if each["party"] in names) == caught > 0
    assert names <= {lane["party"] for lane in gm("timeline")}
    gm("check")
