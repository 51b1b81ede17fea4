"""Corners of encounter tables."""

import pytest


def test_rows_with_no_numbers_are_equally_likely(gm):
    assert (
        gm("table add forest --row Fog --row Rain --row Wolves --row Bees", "table show forest")["dice"]
        == "1d4"
    )
    drawn = gm("encounter forest --roll 3")
    assert (drawn["roll"], drawn["result"]) == (3, "Wolves")


@pytest.mark.parametrize(("rows", "dice"), [("1-10", "1d10"), ("0-9", "1d10-1")])
def test_a_d10_is_read_from_0_only_when_the_rows_are(gm, rows, dice):
    assert gm(f"table add forest --dice 1d10 --row '{rows} Fog'", "table show forest")["dice"] == dice


@pytest.mark.parametrize("text", ["Falling rocks deal 2d6 damage", "A flood that lasts 1d4 days"])
def test_dice_that_count_nothing_stay_as_written(gm, text):
    gm(f"table add forest --row '1-6 {text}'")
    assert gm("encounter forest")["result"] == text


def test_a_pointer_survives_the_renaming_of_its_table(gm):
    gm("table add marsh --row '1-6 Leeches'", "table add forest --row '1-6 -> marsh'")
    gm("table edit marsh --name bog")
    assert gm("encounter forest")["result"] == "Leeches"


def test_a_pointer_to_a_table_out_of_play_loses_no_fumble(gm):
    gm("table add forest --row '1-6 -> marsh'")
    assert "marsh" in gm.hunt("1,1")["encounter"]
    gm("table add marsh --row '1-6 Leeches'", "table retire marsh")
    assert "Leeches" not in gm.hunt("1,1")["encounter"]


def test_a_die_that_is_taken_away_lowers_the_roll(gm):
    gm("table add forest --dice 1d2-1d2+5 --row '4-6 Fog'")
    assert {gm("encounter forest --record")["roll"] for _ in range(20)} == {4, 5, 6}


def test_rows_from_2_to_12_are_rolled_on_two_dice(gm):
    gm("table add forest --row '2-6 Fog' --row '7-12 Rain'")
    assert gm("table show forest")["dice"] == "2d6"


def test_a_gap_is_warned_of_with_its_rolls(gm):
    warnings = gm("table add forest --row '1-2 Fog' --row '5-6 Rain'")["warnings"]
    assert any("3-4" in warning.replace("–", "-") for warning in warnings)


@pytest.mark.parametrize(
    ("text", "warns"),
    [
        ("Roll on Ruins", True),
        ("A door: roll on the Ruins table", True),
        ("Boulders roll on the path", False),
    ],
)
def test_a_pointer_to_no_known_table_is_warned_of(empty, text, warns):
    warnings = empty(f"table add hills --row '1-6 {text}'")["warnings"]
    assert any("left to you" in warning for warning in warnings) == warns
