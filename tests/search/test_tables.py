"""Every row of the search's tables, and every worked example."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from rules.search.hunts import roll_save
from rules.state.turn import Turn

RARITIES = {"common": 1, "uncommon": 3, "rare": 7, "legendary": 30, "unique": 90}
TERRAINS = {
    ("clear", 1): "clear, road, highway, plains, grassland, farmland",
    ("rough", 2): "rough, hills, desert, marsh, forest",
    ("heavy", 3): "heavy, dunes, forested hills, snowy hills, swamp",
    ("mountainous", 4): "mountainous, mountain",
    ("extreme", 5): "extreme, forested mountain, snowy mountain",
}


def plan(gm, size, rarity, terrain, flags="", river=""):
    gm(
        f"region add Here --biome b --terrain '{terrain}' {river}",
        f"creature add it --rarity {rarity} --habitat Here",
        f"party add Us --size {size}",
    )
    return gm(f"hunt plan Us it Here {flags}")


@pytest.mark.parametrize(("rarity", "count"), list(zip(RARITIES, (120, 8, 4, 4, 1), strict=True)))
def test_base_days_and_default_counts(empty, rarity, count):
    assert plan(empty, 4, rarity, "clear")["days"] == RARITIES[rarity]
    assert empty.count("it") == count


@pytest.mark.parametrize(
    ("word", "terrain", "times"), [(w, *key) for key, words in TERRAINS.items() for w in words.split(", ")]
)
def test_terrain_multiplies_the_days_and_comes_off_the_save(empty, word, terrain, times):
    ahead = plan(empty, 4, "rare", word.upper())
    assert (ahead["days"], ahead["net"]) == (7 * times, -times)
    assert empty("region list")[0]["terrain"] == terrain


@pytest.mark.parametrize("flag", ["--fact", "--local", "--bait", "--harpy", "--modifier 1"])
def test_each_bonus_is_one(gm, flag):
    assert gm(f"hunt plan Band boar Wood {flag}")["net"] == 0


@pytest.mark.parametrize(
    ("rarity", "sign"), [("common", 1), ("uncommon", 0), ("rare", -1), ("legendary", -1), ("unique", -1)]
)
def test_the_crowd_ladder(empty, rarity, sign):
    plan(empty, 1, rarity, "clear")
    for size, steps in {9: 0, 10: 1, 19: 1, 20: 2, 49: 2, 50: 3, 99: 3, 100: 4, 5000: 4}.items():
        assert empty(f"hunt plan Us it Here --size {size}")["net"] == -1 + sign * steps


def test_the_literal_crowd_shows_both_halves(empty):
    empty("ruling set crowd literal")
    assert [each["value"] for each in plan(empty, 120, "rare", "clear")["modifiers"]] == [-1, 3, -3, -1]


@pytest.mark.parametrize(
    ("setup", "world", "days", "net", "find", "fumble", "mean"),
    [
        ("", (4, "common", "rough"), 2, -2, "1/9", "1/6", 17.0),
        ("", (120, "common", "rough"), 2, 2, "29/54", "0", 3.5),
        ("ruling set crowd literal", (120, "common", "rough"), 2, -1, "5/27", "1/12", 10.1),
        ("", (25, "uncommon", "heavy", "--fact --bait", "--river"), 9, -2, "1/9", "1/6", 76.8),
        ("raid add Here", (12, "rare", "rough", "--fact --bait --local"), 14, -1, "5/27", "1/12", 70.0),
        ("", (5, "unique", "rough", "--fact --bait --local --harpy"), 180, 2, "29/54", "0", 315.5),
        ("", (5, "unique", "extreme"), 450, -5, "0", "7/12", None),
    ],
)
def test_worked_examples(empty, setup, world, days, net, find, fumble, mean):
    plan(empty, *world)
    ahead = empty(*filter(None, [setup]), f"hunt plan Us it Here {world[3] if len(world) > 3 else ''}")
    assert (ahead["days"], ahead["net"]) == (days, net)
    assert ahead["odds"]["find"] == pytest.approx(float(Fraction(find)))
    assert ahead["odds"]["fumble"] == pytest.approx(float(Fraction(fumble)))
    assert ahead["expected_days"] == (mean and pytest.approx(mean, abs=0.051))


@pytest.mark.parametrize(
    ("total", "band"),
    [
        (1, "fumble"),
        (2, "fumble"),
        (3, "failure"),
        (6, "failure"),
        (7, "seven"),
        (8, "pass"),
        (11, "pass"),
        (12, "crit"),
        (13, "crit"),
    ],
)
def test_bands_go_by_the_modified_total(gm, total, band):
    save = gm.hunt("3,4", f"Band boar Wood --modifier {total - 6}")
    assert (save["total"], save["band"]) == (total, band)


def test_rulings_set_the_days(empty):
    empty("ruling set week-days 10", "ruling set month-days 28", "ruling set river-miles-per-day 4")
    assert plan(empty, 4, "rare", "heavy", river="--river")["days"] == 10 * 3 + 4  # 15 miles at 4 a day
    empty("creature edit it --rarity unique")
    assert empty("hunt plan Us it Here")["days"] == 84 * 3 + 4


def test_the_odds_shown_are_the_odds_rolled(gm):
    odds = gm("hunt plan Band boar Wood --modifier 1")["odds"]
    gm("hunt start Band boar Wood --modifier 1", "advance 1")
    ledger, rng, seen, rolls = gm.ledger, Random(7), Counter(), 6000
    for _ in range(rolls):
        save = roll_save(Turn(ledger.campaign, rng, ledger.past), 1).saves[-1]
        seen.update([save.band, "find"] if save.found else [save.band])
    assert {key: seen[key] / rolls for key in odds} == pytest.approx(odds, abs=0.02)
