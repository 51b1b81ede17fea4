"""A decision has all that it needs in one dialog."""

import pytest

from rules.encounters.creatures_met import creatures_named
from tests.drivers import playing

ENTER = "enter"


@pytest.fixture
def due(gm):
    """Hunt 1 is due, at -1."""
    gm("hunt start Band boar Wood", "advance 1")
    return gm


@pytest.mark.parametrize(
    ("given", "total", "band"),
    [
        ("--total 9", 8, "pass"),
        ("--total 12", 11, "pass"),
        ("--total 2", 1, "fumble"),
        ("--dice 34", 6, "failure"),
    ],
)
def test_a_total_is_the_dice_before_modifiers(due, given, total, band):
    save = due(f"hunt save 1 {given}")
    assert (save["total"], save["band"]) == (total, band)


def test_a_total_that_cannot_be_is_refused(due):
    for total in (0, 1, 13):
        due.refused(f"hunt save 1 --total {total}", "2 to 12")
    due.refused("hunt save 1 --total 7 --dice 3,4", "not both")
    due.refused("hunt save 1 --dice 12", "--total")


def test_a_late_modifier_is_for_one_save_and_outlasts_amending(due):
    first = due("hunt save 1 --total 7 --modifier '+1 a good plan'")
    assert (first["band"], first["modifiers"][-1]) == ("seven", {"label": "a good plan", "value": 1})
    assert due("advance 1", "hunt save 1 --total 7")["total"] == 6
    assert due("hunt amend 1 --region Fen")["saves"][0]["total"] == 7
    assert due("hunt amend 1 --total 5")["total"] == 4
    assert due("hunt amend 1 --modifier 2")["total"] == 6
    assert due("hunt amend 1 --modifier 0")["total"] == 4


@pytest.mark.parametrize(("typed", "dice"), [("9", [9]), ("12", [12]), ("1 2", [1, 2]), ("34", [3, 4])])
async def test_the_dialog_takes_a_total_or_faces_and_a_modifier(due, typed, dice):
    async with playing(due.folder) as player:
        await player.keys("n", *typed, "tab", "'+1 plan")
        await player.sees(f"+0 = {sum(dice)}:")
        await player.keys(ENTER)
    assert (due("hunt show 1")["dice"], due("hunt show 1")["total"]) == (dice, sum(dice))


async def test_a_find_shows_the_notes_and_the_numbers(due):
    due("creature edit boar --notes 'HD 3, tusks 2d4'", "hunt save 1 --total 10 --find-die 1")
    async with playing(due.folder) as player:
        await player.keys("n")
        await player.sees("HD 3, tusks 2d4", "100 of 100 left in Wood, 200 in all")


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("5 hungry wolves", {"wolf": 5}),
        ("Wolves (3), and a boar", {"wolf": 3, "boar": 1}),
        ("2 dire wolves chase 1,200 boars", {"dire wolf": 2, "boar": 1200}),
        ("A boar, 3 wolves", {"boar": 1, "wolf": 3}),
        ("4 bandits and a wolf", {"wolf": 1}),
        ("A pair of HARPIES", {"harpy": 2}),
        ("A boarded-up hut; 3 werewolves", {}),
    ],
)
def test_an_encounter_is_read_for_creatures(gm, text, seen):
    gm(*(f"creature add '{name}' --rarity common" for name in ("wolf", "dire wolf", "harpy")))
    assert {creature.name: number for creature, number in creatures_named(gm.ledger.campaign, text)} == seen


async def test_a_fumble_offers_to_record_the_kills(due):
    due("table add forest --row '1-6 4 boars'")
    async with playing(due.folder) as player:
        await player.keys("n", "2", ENTER, ENTER)
        await player.sees("Were any killed?", "4 boars")
        await player.keys("4", ENTER)
    assert due.count("boar", "Wood") == 96


async def test_a_loose_encounter_starts_from_the_party_that_is_out(gm):
    gm("table add desert --row '1 Sand'", "table add marsh --row '1 3 boars'", "hunt start Band Stag Fen")
    async with playing(gm.folder) as player:
        await player.keys("E", ENTER, ENTER, "2", ENTER)
    assert gm.count("boar", "Fen") == 98
    assert gm("encounter marsh")["creatures"] == [{"name": "boar", "count": 3}]


async def test_an_encounter_on_the_road_offers_the_kills(gm):
    gm(
        "table add marsh --row '1 3 boars'",
        "ruling set travel-encounters 1",
        "travel start Band Fen --days 3",
    )
    async with playing(gm.folder) as player:
        await player.keys("n", ENTER, "3", ENTER)
    assert gm.count("boar", "Fen") == 97
