"""What a late fact contradicts, beyond a plain find."""

import pytest


def doubts(gm):
    return [(doubt["hunt"] or doubt["chase"], doubt["cause"]) for doubt in gm("doubt list")]


@pytest.mark.parametrize(("dice", "find_die"), [("4,4", 1), ("5,5", 6)], ids=["tracks", "lair"])
def test_the_tracks_or_the_lair_of_one_that_was_gone_are_in_doubt(gm, dice, find_die):
    gm.hunt(dice, find_die=find_die)
    gm("population take boar 100 --in Wood --on 0")
    assert doubts(gm) == [(1, "gone")]
    gm("doubt revise")
    hunt = gm("hunt show 1")
    assert (hunt["stage"], hunt["saves"][0]["reason"]) == ("over", "depleted")
    assert gm("knowledge Band")["lairs"] == []


def test_a_fumble_says_nothing_of_whether_one_lived(gm):
    take = gm("population take boar 100 --in Wood")["id"]
    gm.hunt("1,1", "Band boar Wood --anyway")
    gm(f"population retire {take}")
    assert doubts(gm) == []
    gm("hunt amend 1 --dice 6,6")
    assert doubts(gm) == [(1, "alive")]


def test_a_chase_loses_the_tracks_of_one_that_was_gone_and_keeps_its_other_kill(glass):
    glass("advance 5", "chase start Akane --region Elderwood", "chase track 1 --total 31")
    glass("chase strike 1 4 --weapon yumi --total 30 --damage-total 25")
    glass("population set hart 0 --in Elderwood --on 2")
    assert doubts(glass) == [(1, "gone")]
    glass("undo")
    assert doubts(glass) == []
    glass("redo", "doubt revise")
    chase = glass("chase show 1")
    assert (chase["quarries"], chase["taken"]) == ([1, 2, 3, 4], True)
    assert glass.count("boar", "Elderwood") == 159
    glass("population add hart 1 --in Elderwood --on 3")
    assert doubts(glass) == [(1, "alive")]


@pytest.mark.parametrize("amendment", ["--party Rivals", "--region Fen", "--creature boar"])
def test_a_doubt_outlasts_an_amendment_that_does_not_settle_it(gm, amendment):
    gm("creature add hare --rarity common", "population set hare 50 --in Wood --in Fen")
    gm.hunt("5,5", "Band hare Wood")
    for creature in ("hare", "boar"):
        gm(f"population set {creature} 0 --in Wood --in Fen --on 0")
    gm(f"hunt amend 1 {amendment}")
    assert doubts(gm) == [(1, "gone")]


def test_a_unique_that_is_amended_to_where_it_never_roamed_is_in_doubt(gm):
    gm("region add Moor --biome hills --terrain clear")
    gm.hunt("5,5", "Band Stag Wood")
    gm("hunt finish 1 killed", "hunt amend 1 --region Moor")
    assert doubts(gm) == [(1, "gone")]
    gm("doubt revise --settle strike")
    assert (gm.count("Stag"), doubts(gm)) == (1, [])


def test_a_lair_that_is_struck_out_bears_on_a_party_that_split_off(gm):
    gm.hunt("5,5", find_die=6)
    gm("party split Band Scouts --size 2")
    assert gm.hunt("4,4", "Scouts boar Wood")["band"] == "pass"
    gm("hunt retire 1")
    assert doubts(gm) == [(2, "lair")]
    gm("hunt restore 1")
    assert doubts(gm) == []


def test_arrivals_while_it_was_legendary_are_kept_by_region(glass):
    glass("creature edit boar --rarity legendary", "population add boar 2 --in Elderwood")
    glass("creature edit boar --rarity common")
    assert list(glass("population show boar")["regions"].values()) == [60, 48, 162, 120]


def test_amending_a_hunt_names_the_journey_that_led_to_it(glass):
    glass("hunt start Wardens bear Thornmere --travel", "next", "next")
    warnings = glass("hunt amend 1 --party 'Red Company'")["warnings"]
    assert any("Keep or revise journey 1" in warning for warning in warnings)


def test_a_chase_is_not_doubted_for_its_own_kill(glass):
    glass("population set hart 1 --in Thornmere", "chase start Akane --region Elderwood")
    glass("chase track 1 --total 31", "chase strike 1 5 --weapon yumi --total 30 --damage-total 25")
    glass("chase edit 1 --region Thornmere", "chase amend 1 track --total 33")
    glass("chase retire 1", "chase restore 1")
    assert (doubts(glass), glass.count("hart", "Thornmere")) == ([], 0)


def test_a_kept_doubt_stays_kept_after_a_further_change_is_struck_out(gm):
    gm.hunt("6,6")
    gm("condition add Curse --value -1 --on 0", "doubt keep")
    blight = gm("condition add Blight --value -1 --on 0")["id"]
    assert doubts(gm) == [(1, "moved")]
    gm(f"condition retire {blight}")
    assert doubts(gm) == []


def test_a_journey_that_only_a_detachment_would_have_made_is_in_doubt(glass):
    glass("party place Wardens 0507")
    split = glass("party split Wardens Scouts --size 2")["id"]
    glass("hunt start Wardens boar Thornmere --size 3", f"party change retire {split}")
    assert doubts(glass) == [(1, "place")]


def test_a_raid_that_is_struck_out_is_in_doubt_even_if_a_kept_penalty_makes_up_for_it(gm):
    gm("raid add Wood")
    gm.hunt("6,6")
    gm("condition add Blight --value -1 --on 0", "doubt keep", "raid retire 1")
    assert doubts(gm) == [(1, "raid")]
