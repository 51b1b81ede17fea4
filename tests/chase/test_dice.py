from fractions import Fraction
from itertools import product
from random import Random

import pytest

import tui
from rules import Refusal
from rules.chase.dice import Pool, TypedRoll, parse_pool, roll_pool, roll_text
from rules.chase.odds import chance


class Loaded(Random):
    def __init__(self, *faces):
        super().__init__()
        self.faces = list(faces)

    def randint(self, low, high):
        return self.faces.pop(0)


def test_an_explosion_stays_one_die():
    assert tui.run("roll", "5k3", "--dice", "5,14,1,15,8")["total"] == 37
    roll = roll_pool(Pool(5, 3), Loaded(5, 10, 4, 1, 10, 5, 8), TypedRoll())
    assert roll_text(roll) == "5k3: 5 [10+4=14] 1 [10+5=15] [8] = 37"


def test_every_ten_explodes_not_only_the_first():
    assert roll_pool(Pool(2, 2), Loaded(10, 10, 10, 3, 10, 1), TypedRoll()).total == 44


def test_an_emphasis_rerolls_a_first_one_once():
    dice = Loaded(1, 1, 1, 10, 1, 2)
    assert [die.value for die in roll_pool(Pool(3, 3, emphasis=True), dice, TypedRoll()).dice] == [1, 11, 2]
    assert not dice.faces


def test_unskilled_dice_do_not_explode():
    assert roll_pool(Pool(2, 2, unskilled=True), Loaded(10, 10), TypedRoll()).total == 20


def test_a_flat_bonus_leaves_keeping_on():
    assert tui.run("roll", "4k2+5", "--dice", "1 2 8 9")["total"] == 22


@pytest.mark.parametrize(
    "example",
    [
        "11k5 10k5",
        "12k4 10k5",
        "13k4 10k5",
        "13k9 10k10+2",
        "12k10 10k10+4",
        "10k12 10k10+4",
        "14k12 10k10+12",
        "3k5 3k3",
    ],
)
def test_the_ten_dice_rule(example):
    asked, rolled = example.split()
    assert tui.run("roll", asked)["pool"] == rolled


@pytest.mark.parametrize(
    "line",
    [
        "2k1 --dice 3",
        "2k1 --dice 3,10",
        "2k1 --dice 0,3",
        "2k1 --dice 3,14 --unskilled",
        "2k1 --dice a,b",
        "0k0",
        "101k5",
        "999999999k9",
        "five",
        "3k3 --total 2",
        "1k1 --total 20",
    ],
)
def test_impossible_dice_and_absurd_pools_are_refused(line):
    with pytest.raises(Refusal):
        tui.run("roll", *line.split())


@pytest.mark.parametrize(
    ("line", "expected"),
    [("5k3 --tn 20", 0.71794), ("5k3 --tn 30", 0.236519), ("3k3 --tn 20 --unskilled", 0.283)],
)
def test_worked_odds(line, expected):
    assert tui.run("odds", *line.split())["chance"] == pytest.approx(expected, abs=1e-6)


def test_odds_match_counting_every_throw():
    throws = list(product(range(1, 11), repeat=3))
    for tn in range(23):
        made = sum(sum(sorted(throw)[1:]) >= tn for throw in throws)
        assert chance(Pool(3, 2, unskilled=True), tn) == Fraction(made, 1000)
    assert chance(Pool(1, 1), 25) == Fraction(6, 1000)  # two tens, then 5 or more
    assert chance(Pool(1, 1, emphasis=True), 2) == Fraction(99, 100)


@pytest.mark.parametrize(
    ("pool", "tn"), [(Pool(5, 3), 30), (Pool(4, 2, emphasis=True), 20), (parse_pool("13k9"), 65)]
)
def test_odds_match_the_real_roller(pool, tn):
    rng, rolls = Random(5), 8000
    made = sum(roll_pool(pool, rng, TypedRoll()).total >= tn for _ in range(rolls))
    assert made / rolls == pytest.approx(float(chance(pool, tn)), abs=0.02)


@pytest.mark.parametrize(
    "typed", ["5d10!k3", "5D10!!kh3", "5d10k3!", "5d10xkh3", "5d10e10k3", "5d10! keep 3"]
)
def test_another_rollers_notation_is_answered_with_the_pool(empty, typed):
    empty.refused(f"roll '{typed}'", "Type 5k3.")
    empty.refused(f"odds '{typed}+2' --tn 20", "Type 5k3+2.")
    assert empty("roll 5d10k3")["pool"] == "5d10kh3"
