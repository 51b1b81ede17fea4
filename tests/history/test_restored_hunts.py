"""A party's last hunt, its recap and its kept doubts follow the hunts as corrected."""

from rules.records.search import Hunt


def test_a_restored_hunt_can_be_repeated(glass):
    hunt = glass("hunt start Wardens bear Elderwood")["id"]
    glass("next", f"hunt abandon {hunt}", f"hunt retire {hunt}", f"hunt restore {hunt}")
    assert glass("hunt repeat Wardens")["creature"] == "bear"


def test_the_hunt_to_repeat_is_the_latest_that_stands(glass, find):
    glass("advance 10")
    glass(f"hunt finish {find('bear', 'Elderwood')} left")
    struck = find("wolf", "Elderwood")
    glass(f"hunt finish {struck} left", f"hunt retire {struck}")
    glass(f"hunt finish {find('boar', 'Elderwood', flags='--on 0')} left")
    assert glass("hunt repeat Wardens")["creature"] == "bear"


def test_a_kept_doubt_stays_kept_when_its_hunt_or_its_cause_is_restored(glass, find):
    hunt = find("boar", "Elderwood")
    raid = glass(f"hunt finish {hunt} killed", "raid add Elderwood --on 0")["id"]
    assert glass("doubt list")
    assert glass("doubt keep", f"hunt retire {hunt}", f"hunt restore {hunt}", "doubt list") == []
    assert glass(f"raid retire {raid}", f"raid restore {raid}", "doubt list") == []


def test_a_hunt_amended_to_another_party_reaches_its_recap(glass, find):
    glass("evening")
    hunt = find("boar", "Elderwood")
    glass(f"hunt finish {hunt} killed", "advance 5", "evening", "advance 1")
    glass(f"hunt amend {hunt} --party 'Red Company'")
    assert "Red Company killed boar" in glass("recap 'Red Company'")["markdown"]
    assert "boar" not in glass("recap Wardens --all")["markdown"]


def test_an_undo_or_a_restore_leaves_what_is_under_way_in_its_order(glass):
    glass("hunt start Wardens boar Elderwood --size 2", "hunt start Wardens bear Elderwood --size 2")
    before = glass("previously --party Wardens")["under_way"]
    assert ["boar" in line for line in before] == [True, False]
    for lines in (["hunt abandon 1", "undo"], ["hunt edit 1 --bait"], ["hunt retire 1", "hunt restore 1"]):
        glass(*lines)
        assert glass("previously --party Wardens")["under_way"] == before
        assert [hunt.id for hunt in glass.ledger.campaign.all(Hunt)] == [1, 2]
