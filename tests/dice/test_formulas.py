from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest

from rules.chase.dice import Pool
from rules.dice.formula import parse_dice
from rules.encounters.counts import roll_counts
from rules.play.loose_rolls import chance


@pytest.mark.parametrize(
    ("typed", "faces", "shown", "total"),
    [
        ("1d20+5", "14", "1d20+5", 19),
        ("2D6", "3,4", "2d6", 7),
        ("4d6kh3", "1,6,3,5", "4d6kh3", 14),
        ("4d6k3", "1,6,3,5", "4d6kh3", 14),
        ("4d6 keep 3", "1,6,3,5", "4d6kh3", 14),
        ("4d6 keeping three", "1,6,3,5", "4d6kh3", 14),
        ("4d6, drop the lowest", "1,6,3,5", "4d6kh3", 14),
        ("4d6dl1+2", "1,6,3,5", "4d6kh3+2", 16),
        ("4d6 drop highest 2", "1,6,3,5", "4d6kl2", 4),
        ("2d20kl", "17,4", "2d20kl1", 4),
        ("d66", "3,5", "d66", 35),
        ("d66", "35", "d66", 35),
        ("1d66", "7", "1d66", 7),
        ("d%", "00", "1d100", 100),
        ("4dF+1", "+,-,0,-1", "4dF+1", 0),
        ("2d6*10", "3,4", "2d6x10", 70),
        ("'1d4 × 1,000'", "3", "1d4x1000", 3000),
        ("1d6+1 x 10", "3", "(1d6+1)x10", 40),
        ("1d6x10+1d4", "3,2", "1d6x10+1d4", 32),
        ("1d4+10x1d6", "3,2", "1d4+10x1d6", 23),
        ("100+1d6x10", "3", "1d6x10+100", 130),
        ("'1d6 + -1'", "1", "1d6-1", 0),
        ("1d4–1d6", "1,5", "1d4-1d6", -4),
        ("２ｄ６", "3,4", "2d6", 7),
    ],
)
def test_real_dice_add_up_as_written(empty, typed, faces, shown, total):
    rolled = empty(f"roll {typed} --dice {faces}")
    assert (rolled["pool"], rolled["total"]) == (shown, total)
    assert str(parse_dice(shown)) == shown


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("roll 2d6 --dice 3", "rolls 2 dice, not 1"),
        ("roll 2d6 --dice 3,7", "cannot be 7"),
        ("roll d66 --total 17", "cannot total 17"),
        ("roll 2d6x10 --total 25", "cannot total 25"),
        ("roll 2d6 7", "not dice"),
        ("roll 1d6!", "not dice"),
        ("roll 0d6", "from 1 to 100"),
        ("roll 101d6", "from 1 to 100"),
        ("roll 1d100001", "100,000"),
        ("roll 4d6kh5", "from 1 to 4"),
        ("roll 2d6 --emphasis", "for a pool"),
        ("roll wolves", "not a pool or dice"),
        ("odds 100d100000 --tn 5", "too many outcomes"),
        ("odds 50d6kh3 --tn 5", "too many outcomes"),
        ("odds 10k10-1000 --tn 200", "up to 300"),
    ],
)
def test_what_cannot_be_rolled_is_refused_with_its_cause(empty, line, words):
    empty.refused(line, words)


D6 = range(1, 7)


@pytest.mark.parametrize(
    ("typed", "dice", "total"),
    [
        ("1d20+5", [range(1, 21)], lambda f: f[0] + 5),
        ("4d6k3", [D6] * 4, lambda f: sum(f) - min(f)),
        ("4d6kl2-1", [D6] * 4, lambda f: sum(sorted(f)[:2]) - 1),
        ("d66", [D6] * 2, lambda f: 10 * f[0] + f[1]),
        ("3dFkh2", [(-1, 0, 1)] * 3, lambda f: sum(f) - min(f)),
        ("2dF", [(-1, 0, 1)] * 2, sum),
        ("(2d6-1d4)x5", [D6, D6, range(1, 5)], lambda f: 5 * (f[0] + f[1] - f[2])),
    ],
)
def test_odds_and_reach_agree_with_counting_every_roll(typed, dice, total):
    formula, totals = parse_dice(typed), Counter(map(total, product(*dice)))
    for tn in range(min(totals) - 1, max(totals) + 2):
        ways = sum(count for each, count in totals.items() if each >= tn)
        assert chance(formula, tn) == Fraction(ways, totals.total())
        assert formula.can_roll(tn) == (tn in totals)
    rng = Random(1)
    assert {formula.roll(rng) for _ in range(200)} <= set(totals)


@pytest.mark.parametrize(("rolled", "kept", "tn"), [(1, 1, 21), (5, 3, 20), (6, 2, 41), (4, 4, 30)])
def test_a_pools_odds_agree_with_icepool(rolled, kept, tn):
    die = icepool.d10.explode(depth=4).reroll([1], depth=1)
    assert chance(Pool(rolled, kept, emphasis=True), tn) == die.highest(rolled, kept).probability(">=", tn)


def test_a_roll_can_be_written_in_the_journal(empty):
    empty("roll 4d6k3 --dice 1,6,3,5 --record")
    assert empty.log()[-1] == "Rolled 4d6kh3: 1 [6] [3] [5] = 14"


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("1d6 + -1 wolves", {f"{n} wolves" for n in range(6)}),
        ("1d4–1 wolves", {f"{n} wolves" for n in range(4)}),
        ("1d4 x 1,000 gp", {f"{n}000 gp" for n in range(1, 5)}),
        ("wolves (1d6), 1 bear", {f"wolves ({n}), 1 bear" for n in D6}),
        ("owls (1d2) or bats (1d2)", {f"owls ({a}) or bats ({b})" for a in (1, 2) for b in (1, 2)}),
        ("a reeve (1) and men (1d6) at work", {f"a reeve (1) and men ({n}) at work" for n in D6}),
        ("A rat whose bite (1d6) festers", {"A rat whose bite (1d6) festers"}),
        ("2d4kh1 elves", {f"{n} elves" for n in range(1, 5)}),
        ("A fall for 2d6 damage", {"A fall for 2d6 damage"}),
    ],
)
def test_counts_are_rolled_as_books_write_them(empty, text, results):
    assert empty(f"table add moor --row '1 {text}'")["warnings"] == []
    assert {roll_counts(text, Random(seed)) for seed in range(150)} == results


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0d6 wolves", "0d6 (roll 1)"),
        ("1d6! ogres", "1d6!"),
        ("999d6 ants", "999d6"),
        ("A herd of great elk, numbering 2d4", "2d4"),
        ("Roll on fen, then roll on crag", "one pointer"),
        ("Roll on fen and crag", "one pointer"),
        ("Roll on fen -> fen", "one pointer"),
    ],
)
def test_what_will_not_be_rolled_is_warned_of_when_the_row_is_added(empty, text, words):
    [warning] = empty("table add fen --row '1 Eels'", f"table add moor --row '1 {text}'")["warnings"]
    assert words in warning


def test_a_table_takes_any_dice(empty):
    rows = " ".join(f"--row '{n}: met {n}'" for n in range(-2, 3))
    assert empty(f"table add fen --dice 2dF {rows}")["warnings"] == []
    assert empty("encounter fen --roll -2")["result"] == "met -2"
    empty.refused("encounter fen --roll 3", "2dF", "-2 to 2")
