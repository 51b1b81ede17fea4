"""Late hunts, corrections, and the doubts that they raise."""

import pytest


def doubts(gm):
    return [(doubt["hunt"], doubt["cause"]) for doubt in gm("hunt doubts")]


def test_a_late_hunt_is_judged_by_the_world_of_its_own_days(gm):
    gm(
        "advance 5",
        "raid add Wood",
        "advance 95",
        "population set boar 0 --in Wood",
        "party edit Band --harpy",
    )
    assert gm("hunt plan Band boar Wood --on 2")["net"] == -1
    assert gm("hunt plan Band boar Wood --on 4")["net"] == -2
    assert gm("hunt start Band boar Wood --on 4")["due"] == 5
    assert gm("status")["due"] == [1]
    gm.refused("advance 1", "hunt 1")
    save = gm("hunt save 1 --dice 6,6 --find-die 1")
    assert (save["day"], save["total"], save["found"]) == (5, 10, True)
    assert "97 left" in gm("hunt finish 1 killed --count 3")["text"]
    assert [gm.count("boar", "Wood", day) for day in ("4", "5", "100")] == [100, 97, 0]
    assert [hunt["due"] for hunt in gm("status --on 4")["hunts"]] == [5]


def test_a_late_failure_knows_of_the_rivals_of_its_day(gm):
    gm("hunt start Rivals boar Wood --days 10", "next", "hunt save 1 --dice 2,2", "advance 100")
    gm("hunt start Band boar Wood --on 3")
    assert gm("hunt save 2 --dice 2,2")["reason"] == "rival"
    gm("hunt start Band boar Wood --on 50")
    assert gm("hunt save 3 --dice 2,2")["reason"] == "other"


def test_a_partys_hunts_may_touch_but_not_overlap(gm):
    gm("advance 10", "hunt start Band boar Wood --days 5", "next", "hunt save 1 --dice 2,2", "advance 20")
    gm.refused("hunt start Band boar Fen --on 8 --days 3", "hunt 1", "overlaps")
    gm.refused("hunt start Band boar Fen --on 14", "hunt 1", "overlaps")
    gm(
        "hunt start Band boar Fen --on 15",
        "hunt save 2 --dice 2,2",
        "hunt start Band boar Fen --on 8 --days 2",
    )
    seven = gm("hunt save 3 --dice 4,4")
    assert (seven["band"], seven["abandoned"], seven["ended"]) == ("seven", True, 10)
    gm("hunt retire 1", "hunt start Band boar Fen --on 11", "hunt save 4 --dice 2,2")
    gm.refused("hunt restore 1", "hunt 4", "overlaps")


def test_a_later_find_of_one_now_known_to_be_dead_is_in_doubt(glass, find):
    find("Great Stag", "Elderwood")
    glass("hunt finish 1 escaped")
    find("Great Stag", "Elderwood")
    glass("hunt finish 2 killed")
    assert "Keep or revise hunt 2" in glass("hunt amend 1 --fate killed")["warnings"][0]
    assert doubts(glass) == [(2, "gone")]
    assert glass("hunt show 2")["fate"] == "killed"
    glass("hunt amend 1 --fate left")
    assert doubts(glass) == []
    glass("undo")
    glass.refused("hunt revise 2", "contradicts")
    revised = glass("hunt revise 2 --settle strike")
    assert (revised["dice"], revised["found"], revised["reason"], revised["fate"]) == (
        [6, 6],
        False,
        "depleted",
        None,
    )
    assert doubts(glass) == []


def test_a_take_of_more_than_were_left_is_in_doubt(gm):
    gm("advance 5")
    gm.hunt("6,6")
    gm("hunt finish 1 killed --count 30", "population set boar 12 --in Wood --on 2")
    assert (doubts(gm), gm("hunt show 1")["count"], gm.count("boar", "Wood")) == ([(1, "short")], 30, 0)
    assert gm("hunt revise 1")["count"] == 12
    gm("undo", "hunt keep 1", "population take boar 1 --in Fen --on 1")
    assert (doubts(gm), gm("hunt show 1")["count"]) == ([], 30)


@pytest.mark.parametrize(
    "late",
    [
        "population set boar 5 --in Wood --on 2",
        "population add boar 5 --in Wood --on 2",
        "population retire 3",
    ],
)
def test_an_empty_search_for_one_that_lived_is_in_doubt(gm, late):
    gm("population take boar 100 --in Wood", "advance 5")
    gm.hunt("6,6", "Band boar Wood --anyway")
    gm(late)
    assert doubts(gm) == [(1, "alive")]
    assert gm("hunt revise 1")["stage"] == "find die"
    assert gm("hunt save 1 --find-die 1")["found"]


def test_a_count_made_after_an_empty_search_on_its_day_contradicts_nothing(gm):
    gm("population set boar 0 --in Wood")
    gm.hunt("6,6", "Band boar Wood --anyway")
    gm("advance 1", "population set boar 9 --in Wood --on 1")
    assert doubts(gm) == []


def test_a_raid_on_the_day_of_a_save_already_rolled_puts_it_in_doubt(gm):
    gm.hunt("4,5")
    assert [(each["hunt"], each["was"], each["now"]) for each in gm("raid add Wood")["affects"]] == [
        (1, "pass", "seven")
    ]


def test_a_lair_found_late_or_struck_out_bears_on_later_saves(gm):
    gm("advance 10")
    gm.hunt("4,4")
    gm("hunt abandon 1", "hunt start Band boar Wood --on 2", "hunt save 2 --dice 6,6 --find-die 6")
    assert doubts(gm) == [(1, "lair")]
    assert [len(gm(f"party show Band --on {day}")["lairs"]) for day in (2, 3)] == [0, 1]
    gm("hunt retire 2")
    assert (doubts(gm), gm("party show Band")["lairs"]) == ([], [])


def test_a_lair_that_was_found_twice_stays_known_from_the_second_find(gm):
    gm.hunt("6,6", find_die=6)
    gm.hunt("5,5", find_die=6)
    gm("hunt retire 1")
    assert [len(gm(f"party show Band --on {day}")["lairs"]) for day in (1, 2)] == [0, 1]


def test_a_seven_that_would_overlap_the_next_hunt_is_named_as_a_conflict(gm):
    gm.hunt("2,2")
    gm("hunt start Band boar Fen --days 9")
    gm.refused("hunt amend 1 --dice 4,4", "contradicts", "hunt 2")
    gm("hunt amend 1 --dice 4,4 --settle keep", "advance 1")
    gm("undo", "undo", "hunt amend 1 --dice 4,4 --settle strike")
    assert [hunt["id"] for hunt in gm("hunt list")] == [1]


def test_who_what_and_where_are_amended_and_the_kill_moves(gm):
    gm("creature add deer --rarity common --habitat marsh", "region add Crag --biome rock --terrain extreme")
    gm.hunt("6,6")
    gm(
        "hunt finish 1 captured --count 4",
        "advance 3",
        "hunt amend 1 --party Rivals --creature deer --region Fen",
    )
    assert (gm.count("boar"), gm.count("deer", "Fen", "1"), doubts(gm)) == (200, 116, [])
    assert gm("creature captives") == [{"name": "deer", "party": "Rivals", "count": 4}]
    gm("population set deer 50 --in Crag --on 0", "hunt amend 1 --region Crag")
    assert doubts(gm) == [(1, "days"), (1, "moved")]  # extreme terrain takes five days, and is -5
    gm(f"doubt keep --id {gm('doubt list')[0]['id']}")
    assert (doubts(gm), gm("hunt show 1")["total"], gm.count("deer", "Crag")) == ([(1, "moved")], 11, 46)
    assert gm("hunt revise 1 --settle strike")["total"] == 7
    assert gm.count("deer", "Crag") == 50


def test_the_old_line_is_marked_and_the_new_one_gives_that_days_count(glass, find):
    find("bear", "Elderwood")
    glass("hunt finish 1 killed --count 2", "advance 60", "hunt amend 1 --count 3")
    set_out, _, save, kill, amendment, _ = glass.log()[1:]
    assert kill.startswith("(amended) ") and not set_out.startswith("(") and not save.startswith("(")
    assert amendment.endswith("5 left there")
    glass("hunt retire 1")
    assert [line.startswith("(struck out) ") for line in glass.log()[1:5]] == [True, False, True, True]
    assert glass("recap Wardens --all")["items"] == [] and glass("export hunts") == []


def test_the_last_lines_are_those_of_the_latest_days(gm):
    gm("advance 5", "note five", "advance 5", "note ten", "note one --on 1", "note seven --on 7")
    assert gm("log --last 4") == gm("log")[-4:]
    assert [line["day"] for line in gm("log --last 4")] == [5, 7, 10, 10]


def test_a_captive_unique_is_held_and_not_fallen(gm):
    gm.hunt("6,6", "Band Stag Wood --days 1")
    gm("hunt finish 1 captured", "advance 9")
    assert (gm("creature fallen"), gm.count("Stag")) == ([], 0)
    gm.refused("creature release Stag --in Fen --on 0", "No Stag is held")
    gm("creature release Stag --in Fen --on 4")
    assert ([gm.count("Stag", on=day) for day in ("3", "4")], gm("creature captives")) == ([0, 1], [])
    assert gm("creature captives --on 3") == [{"name": "Stag", "party": "Band", "count": 1}]
    gm("undo", "creature kill Stag")
    assert "killed in captivity by Band" in gm("creature fallen")[0]["fate"]


def test_captives_are_released_by_number_and_by_party(gm):
    gm("population take boar 5 --in Wood --party Band --captured")
    gm("population take boar 2 --in Wood --party Rivals --captured")
    gm.refused("creature release boar --in Fen", "Band and Rivals")
    gm.refused("creature release boar --in Fen --party Band --count 6", "Only 5")
    gm("creature release boar --in Fen --party Band --count 3")
    assert (gm.count("boar", "Fen"), [each["count"] for each in gm("creature captives")]) == (103, [2, 2])
    gm("population amend 3 --no-captured")
    assert [(each["record"], each["cause"]) for each in gm("doubt list")] == [(5, "unheld")]
    gm("doubt revise")
    assert gm.count("boar", "Fen") == 100


def test_the_hunt_form_warns_a_party_that_is_behind_of_a_later_find(gm):
    gm("hunt start Rivals Stag Wood --days 50", "next --party Rivals", "hunt save 1 --dice 6,6 --find-die 1")
    assert "Rivals after Stag" in gm("hunt plan Band Stag Fen --days 5")["warnings"][0]
    assert gm("hunt plan Band boar Fen")["warnings"] == []


def test_links_survive_renaming(glass):
    glass("table edit forest --name woods", "region biome forest weald", "creature edit boar --name swine")
    glass("hunt start Wardens swine Elderwood --modifier -20", "next")
    assert glass("hunt save 1 --dice 1,1")["encounter"]
    assert glass("encounter weald")["result"]
    assert glass("creature show swine")["quarry"] == 4


def test_a_habitat_follows_its_region_and_its_biome(gm):
    gm("creature add eel --rarity common --habitat Fen --habitat forest")
    gm("region edit Fen --name Mire", "region biome forest weald")
    assert gm("creature show eel")["habitats"] == ["Mire", "weald"]


def test_the_index_can_be_deleted_or_garbled(gm):
    gm(*["population take boar 1 --in Wood", "advance 1"] * 60)
    assert gm.count("boar", "Wood", "9") == 90
    cache = gm.folder / "history.cache"
    cache.write_bytes(cache.read_bytes().replace(b"killed", b"counts"))
    assert gm.count("boar", "Wood", "9") == 90
    cache.unlink()
    gm(*["undo"] * 102)
    assert (gm.count("boar", "Wood", "3"), gm.count("boar", "Wood")) == (96, 91)


def test_a_large_import_leaves_the_index_ready(gm, tmp_path):
    sheet = tmp_path / "beasts.csv"
    sheet.write_text("Name,Rarity,Habitat\n" + "".join(f"beast {n},rare,forest\n" for n in range(400)))
    gm(f"import creatures {sheet}")
    assert b"beast 399" in (gm.folder / "history.cache").read_bytes()


def test_a_captive_unique_is_never_said_to_be_gone(gm):
    gm.hunt("6,6", "Band Stag Wood")
    assert gm("hunt finish 1 captured")["text"].endswith("none left at large")
    gm.refused("hunt start Rivals Stag Fen", "is held by Band")
    assert gm("creature release Stag --in Fen")["text"].endswith("now 1 in the world")


def test_a_capture_that_is_learned_of_after_a_merge_goes_to_the_heir(gm):
    gm.hunt("5,5")
    gm("hunt finish 1 killed --count 2", "party place Rivals Wood", "advance 3", "party merge Band Rivals")
    gm("advance 1", "hunt amend 1 --fate captured", "hunt amend 1 --count 3")
    assert gm("creature captives") == [{"name": "boar", "party": "Rivals", "count": 3}]
    gm("undo", "undo")
    assert gm("creature captives") == []
    gm.refused("population take Stag 1 --in Wood --party Band --captured", "merged into Rivals")
    gm("population take Stag 1 --in Wood --party Band --captured --on 2")
    assert gm("creature captives") == [{"name": "Stag", "party": "Rivals", "count": 1}]


def test_an_arrival_that_is_amended_to_another_region_widens_the_range(glass):
    arrival = glass("advance 5", "population add hydra 1 --in Reedmarch --on 2")["id"]
    glass(f"population amend {arrival} --in Elderwood")
    assert (glass.count("hydra", "Elderwood"), glass.count("hydra", "Elderwood", "2")) == (4, 4)
    assert "Elderwood" not in glass("population show hydra --on 1")["regions"]


def test_a_chase_that_an_amendment_ends_keeps_its_place_in_the_day(glass):
    glass("chase start Akane", "chase track 1 --total 31", "chase strike 1 4 --total 35 --pause")
    glass("note Later", "chase amend 1 attack --total 5")
    texts = [row["text"] for row in glass("calendar show")["agenda"] if row["day"] == 0]
    assert "Akane gave chase" in texts[0] and texts[1] == "Later"


def test_the_month_lists_a_late_raid_where_it_would_have_stood(gm):
    gm("ruling set month-days 3", "advance 2", "raid add Wood", "raid add Fen --kind besieged --on 0")
    gm("raid lift Fen")
    texts = [row["text"] for row in gm("calendar show")["agenda"] if "Last day" in row["text"]]
    assert ["Fen" in text for text in texts] == [True, False]


def test_a_pass_that_is_amended_to_a_failure_shows_no_d6_until_it_is_amended_back(gm):
    gm("hunt start Band boar Wood", "next")
    assert gm("hunt save 1 --dice 5,5 --find-die 1")["find_die"] == 1
    assert gm("hunt amend 1 --dice 2,3")["find_die"] is None
    assert gm("hunt amend 1 --dice 5,5")["find_die"] == 1


def test_a_late_prep_note_waits_in_the_order_of_its_day(gm):
    gm("advance 2", "note Second --prep", "note First --prep --on 1")
    assert gm("status")["prep"] == ["First", "Second"]


def test_a_change_that_cancels_a_kept_doubt_leaves_the_save_as_it_was_played(gm):
    gm("party edit Band --size 12", "party lose Band 3", "hunt start Band boar Wood", "next")
    played = gm("hunt save 1 --dice 2,3")["modifiers"]
    gm("raid add Wood --on 0", "doubt keep", "party change retire 1", "party change restore 1")
    assert gm("hunt show 1")["modifiers"] == played
