import pytest

from rules.chase.attack_rolls import Tactic
from rules.chase.best_choices import best_attack, best_track_roll, track_odds
from rules.chase.quarries import QUARRIES
from rules.records.chase import Chase


@pytest.fixture
def gm(gm):
    """Aki rolls 5k3 to track and to shoot, and 5k2 damage."""
    gm(
        "hunter add Aki --set perception=3 --set hunting=2 --set reflexes=3 --set kyujutsu=2 --set "
        "strength=3",
        "hunter add Ben --set hunting=1 --set spears=3 --set agility=4 --weapon yari",
        "hunter add Cho",
    )
    return gm


def tracked(gm, who="Aki", total=30):
    number = gm(f"chase start {who}")["id"]
    gm(f"chase track {number} --total {total}")
    return number


def blow(gm, quarry=4, **tactic):
    return best_attack(gm.ledger.campaign, Chase(1, 0, (1,)), QUARRIES[quarry], None, Tactic(**tactic))


@pytest.mark.parametrize(
    ("total", "best"), [(9, 0), (10, 1), (14, 1), (15, 2), (20, 3), (25, 4), (29, 4), (30, 5)]
)
def test_tracking_opens_every_quarry_that_it_reaches(gm, total, best):
    chase = gm("chase start Aki", f"chase track 1 --total {total}")
    assert (chase["quarries"], chase["step"]) == (list(range(1, best + 1)), "strike" if best else "over")


def test_attack_and_falconry_tns(gm):
    assert [blow(gm, n).tn for n in range(1, 6)] == [10, 15, 20, 20, 25]
    assert [blow(gm, n, weapon="falcon").tn for n in (1, 2)] == [15, 20]
    assert [blow(gm, n).damage is None for n in range(1, 6)] == [True, True, True, False, False]


@pytest.mark.parametrize(
    ("ranks", "tactic", "damage"),
    [
        ("strength=2", {}, "4k2"),  # a weak archer does not get the bow's whole Strength
        ("strength=5", {}, "5k2"),
        ("strength=5 --set kyujutsu=7", {}, "6k2"),
        ("strength=5 --set kyujutsu=10", {}, "7k2"),  # the free raise
        ("strength=5", {"weapon": "han-kyu"}, "3k2"),
        ("strength=5", {"weapon": "dai-kyu"}, "6k2"),
        ("strength=3", {"raises": 2}, "7k2"),
        *[
            ("strength=3", {"arrow": a}, d)
            for a, d in {
                "flesh cutter": "5k3",
                "armour piercing": "4k1",
                "rope cutter": "4k1",
                "humming bulb": "3k1",
            }.items()
        ],
        *[
            ("strength=4", {"weapon": w}, d)
            for w, d in {
                "yari": "6k2",
                "nage-yari": "5k2",
                "mai chong": "4k3",
                "kumade": "5k1",
                "kama": "4k2",
            }.items()
        ],
        *[("strength=4", {"weapon": w}, "5k1") for w in ("tanto", "aiguchi", "sai", "jitte")],
        ("strength=4", {"weapon": "yari", "thrown": True}, "5k2"),
    ],
)
def test_the_weapon_table(gm, ranks, tactic, damage):
    gm(f"hunter edit Aki --set {ranks}")
    assert str(blow(gm, **tactic).damage) == damage


def test_each_way_to_strike_has_its_own_trait(gm):
    gm(
        "hunter edit Aki --set agility=4 --set awareness=5 --set spears=1 --set knives=2 --set "
        "animal-handling=3"
    )
    ways = [
        ("yumi", False),
        ("yari", False),
        ("yari", True),
        ("tanto", False),
        ("tanto", True),
        ("falcon", False),
    ]
    assert [str(blow(gm, 1, weapon=w, thrown=t).skill_roll.pool) for w, t in ways] == [
        "5k3",
        "5k4",
        "5k4",
        "6k4",
        "5k3",
        "8k5",
    ]


def test_saddles_raises_and_wounds_add_to_the_tn(gm):
    bows = [blow(gm, weapon=w, mounted=m).tn for w in ("yumi", "dai-kyu") for m in (False, True)]
    assert bows == [20, 30, 30, 20]
    gm("hunter edit Aki --wounds 3")
    assert blow(gm, raises=2).tn == 33
    assert gm("chase start Aki", "chase track 1 --total 17")["quarries"] == [1]


@pytest.mark.parametrize(
    ("ruling", "quarry", "needed"),
    [("subtract", 4, 16), ("subtract", 5, 18), ("exceed", 4, 15), ("exceed", 5, 15)],
)
def test_damage_must_pass_reduction(gm, ruling, quarry, needed):
    gm(f"ruling set reduction {ruling}")
    strikes = [
        gm(f"chase strike {tracked(gm)} {quarry} --total 25 --damage-total {n}") for n in (needed - 1, needed)
    ]
    assert [(each["hit"], each["taken"], each["glory"]) for each in strikes] == [
        (True, False, False),
        (True, True, True),
    ]


def test_the_others_add_their_ranks_to_skill_rolls_and_not_to_damage(gm):
    assert gm("chase start Aki Ben Cho", "chase track 1 --dice 9,9,9,1,1")["total"] == 28
    strike = gm("chase strike 1 4 --weapon yumi --leader Ben --dice 9,9 --damage-dice 8,8,1,1")
    assert (strike["total"], strike["damage"]["total"], strike["taken"], strike["glory"]) == (
        20,
        16,
        True,
        False,
    )


def test_the_best_leader_is_proposed_for_each_roll(gm):
    assert gm("chase start Cho Ben Aki", "chase track 1 --total 30")["leader"] == "Aki"
    assert gm("chase strike 1 3 --weapon yari")["leader"] == "Ben"


@pytest.mark.parametrize(("hunters", "expected"), [((1,), 0.0450), ((1, 2), 0.1664)])
def test_the_worked_chance_of_a_hart(gm, hunters, expected):
    gm("hunter edit Ben --set hunting=6 --set kyujutsu=6")
    campaign, chase = gm.ledger.campaign, Chase(1, 0, hunters)
    found = track_odds(best_track_roll(campaign, chase, "Aki"))[5]
    assert float(found * best_attack(campaign, chase, QUARRIES[5], "Aki", Tactic()).takes) == pytest.approx(
        expected, abs=5e-5
    )


def test_each_offer_shows_its_chance_and_what_void_would_make_it(gm):
    deer = gm("chase start Aki", "chase track 1 --total 20")["offers"][2]
    assert (deer["weapon"], deer["chance"]) == ("yumi", pytest.approx(0.71794))
    assert deer["with_void"] == gm("odds 6k4 --tn 20")["chance"]


def test_void_is_spent_for_the_day(gm):
    assert gm("chase start Aki", "chase track 1 --void --total 30")["pool"] == "6k4"
    assert gm("chase strike 1 1 --weapon yari --void-skill --dice 14,2,3")["total"] == 17
    gm("chase start Aki")
    gm.refused("chase track 2 --void", "no Void point left")
    assert gm("advance 1", "hunter show Aki")["void_left"] == 2


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("chase start Aki Ben Cho Aki", "one to three"),
        ("chase start Ben Ben", "twice"),
        ("chase strike 1 1 --weapon katana", "sword"),
        ("chase strike 1 3 --weapon falcon", "falcon cannot"),
        ("chase strike 1 5", "not tracked"),
        ("chase strike 1 1 --weapon yari --raises 1", "unskilled"),
        ("chase strike 1 1 --raises 3", "0 to 2"),
        ("chase strike 1 1 --leader Ben", "not in chase"),
        ("chase strike 1 1 --thrown", "not thrown"),
        ("chase strike 1 4 --total 30 --damage-dice 1,2", "rolls 5 dice"),
        ("chase damage 1 --void", "Void cannot"),
        ("chase track 1", "waits for its strike"),
        ("hunter edit Aki --set hunting=11", "0 to 10"),
    ],
)
def test_refusals(gm, line, words):
    tracked(gm, total=25)
    gm.refused(line, words)


def test_glory_of_one_and_a_tenth_is_exact(gm):
    gm("hunter edit Aki --glory 1.0")
    assert gm(f"chase strike {tracked(gm)} 1 --total 20", "chase glory 1 1")["text"].endswith("1.1")
    assert gm("hunter show Aki")["trophies"] == {"rabbit or small bird": 1}


def test_a_chase_draws_on_its_region_and_an_emptied_quarry_leaves_no_tracks(gm):
    gm("population set boar 1 --in Wood", "raid add Wood")
    gm(
        f"chase strike {tracked(gm, 'Aki --region Wood', 25)} 4 --total 20 --pause",
        "chase damage 1 --total 16",
    )
    assert (gm.count("boar", "Wood"), gm.count("boar", "Fen")) == (0, 100)
    assert "Took the boar" in gm("log --region Wood")[-1]["text"]
    assert gm("chase start Aki --region Wood", "chase track 2 --total 30")["quarries"] == [1, 2, 3, 5]


def test_a_linked_creature_stands_for_its_quarry(gm):
    gm("creature edit Stag --quarry 5")
    gm(f"chase strike {tracked(gm, 'Aki --region Fen')} 5 --total 25 --damage-total 18")
    assert gm.count("Stag") == 0


def test_amending_a_hit_to_a_miss_takes_back_the_kill_and_its_glory(gm):
    gm(f"chase strike {tracked(gm, 'Aki --region Wood')} 4 --total 21 --damage-total 20", "chase glory 1 4")
    gm.refused("chase amend 1 attack --total 12", "the kill and its glory")
    assert not gm("chase amend 1 attack --total 12 --settle strike")["taken"]
    hunter = gm("hunter show Aki")
    assert (gm.count("boar", "Wood"), hunter["glory_points"], hunter["trophies"]) == (100, 0, {})


def test_standings_put_the_best_quarry_first_and_solo_above_group(gm):
    gm("event add 'Court|1'")
    for who, quarry, total in (("Cho", 2, 2), ("Ben", 1, 20), ("Aki Ben", 3, 25), ("Aki", 3, 25)):
        number = tracked(gm, f"{who} --event 'Court|1'", 20)
        gm(f"chase strike {number} {quarry} --total {total}")
    rows = [(row["place"], row["hunters"]) for row in gm("event standings 'Court|1'")]
    assert rows == [(1, "Aki"), (2, "Aki and Ben"), (3, "Ben"), (None, "Cho")]
