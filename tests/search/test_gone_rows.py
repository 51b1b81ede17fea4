"""The dead and the hunted-out do not turn up in encounters."""

from collections import Counter
from random import Random

import pytest

from rules.encounters.rolling import roll_on_table
from rules.records.world import Region


@pytest.fixture
def wood(gm):
    gm("table add forest --dice 1d6 --row '1-3 The Stag' --row '4 2d4 boars' --row '5-6 A stagnant pool'")
    return gm


def shares(gm, table="forest", region="Wood"):
    campaign, rng = gm.ledger.campaign, Random(1)
    place = campaign.named(Region, region).id
    return Counter(roll_on_table(campaign, table, rng, region=place).roll for _ in range(600))


@pytest.mark.parametrize(
    "text", ["A stag", "Two STAGS", "The Stag's shadow", "The Stag’s shadow", "A Hart King"]
)
def test_names_match_in_the_plural_the_possessive_and_as_they_were(gm, text):
    gm(f'table add forest --dice 1d2 --row "1 {text}" --row "2 A stagehand"')
    gm("creature edit Stag --name 'Hart King'", "population take 'Hart King' 1 --in Fen")
    gm.refused("encounter forest --roll 1", "Hart King is gone from the world", "--anyway")
    assert gm("encounter forest --roll 1 --anyway")["result"] == text
    assert gm("encounter forest --roll 2")["result"] == "A stagehand"


def test_the_rows_that_are_left_keep_their_odds(wood):
    wood("population take Stag 1 --in Wood --captured")
    left = shares(wood)
    assert set(left) == {4, 5, 6} and abs(left[4] - 200) < 46  # four standard deviations
    wood("population take boar 100 --in Wood")
    assert (set(shares(wood)), set(shares(wood, region="Fen"))) == ({5, 6}, {4, 5, 6})
    wood.refused("encounter forest --region Wood --roll 4", "no boar is left in Wood")
    assert "boars" in wood("encounter forest --roll 4")["result"]


def test_a_row_that_points_to_an_empty_table_is_gone_and_a_rare_row_is_still_found(wood):
    wood("table add omens --row '1-6 The Stag again'", "population take Stag 1 --in Wood")
    wood("table add deep --dice 6d6 --row '6-35 -> omens' --row '36 A pedlar'")
    assert wood("encounter deep")["result"] == "A pedlar"
    wood.refused("encounter omens", "No row is left")


def test_a_fumble_refuses_a_typed_roll_and_asks_the_gm_when_no_row_is_left(wood):
    wood("population take Stag 1 --in Wood", "hunt start Band boar Wood", "advance 1")
    wood.refused("hunt save 1 --dice 1,1 --encounter-roll 2", "Stag is gone", "--anyway")
    assert wood("hunt save 1 --dice 1,1 --encounter-roll 2 --anyway")["encounter"] == "The Stag"
    wood("undo", "table edit forest --row '1-6 The Stag'")
    save = wood("hunt save 1 --dice 1,1")
    assert (save["stage"], save["encounter"]) == ("untold", None)


def test_a_party_that_is_behind_meets_what_lived_on_its_day(wood):
    wood("advance 9 --party Rivals", "population take Stag 1 --in Wood")
    assert wood("encounter forest --party Band --roll 1")["result"] == "The Stag"
    wood.refused("encounter forest --party Rivals --roll 1", "gone")


def test_the_road(wood):
    wood("table edit forest --row '1-5 The Stag' --row '6 A pedlar'", "population take Stag 1 --in Wood")
    wood("ruling set travel-encounters 1", "party place Band Wood", "travel start Band Fen --days 9")
    assert all("met: A pedlar" in wood("next")["text"] for _ in range(5))
    wood("table edit forest --row '1-6 The Stag'")
    assert "every row of forest is gone" in wood("next")["halted"][0]["text"]


def test_a_late_kill_puts_later_encounters_with_it_in_doubt(wood):
    wood("advance 3", "hunt start Band boar Wood", "advance 1", "hunt save 1 --dice 1,1 --encounter-roll 1")
    wood("encounter forest --party Band --roll 1", "encounter forest --party Band --roll 5")
    wood("population take Stag 1 --in Fen")
    assert wood("doubt list") == []
    wood("population amend 3 --on 2")
    assert [doubt["kind"] for doubt in wood("doubt list")] == ["hunt", "note"]
    wood("population retire 3")
    assert wood("doubt list") == []
    wood("population restore 3", "doubt revise", "doubt revise")
    assert wood("doubt list") == [] and wood("hunt show 1")["stage"] == "untold"
    assert "Stag" not in str(wood("recap Band"))
