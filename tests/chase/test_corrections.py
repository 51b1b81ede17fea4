"""Correcting a chase, entering one late, and what either does to the rest of history."""

import pytest

from tests.chase.moves import sheet, take, track


def test_a_better_track_offers_the_hart_if_what_followed_is_struck_out(court):
    track(court, "Aki --region Wood", 13)
    court("chase strike 1 1 --total 20 --void", "chase glory 1 1")
    kept = court("chase amend 1 track --total 31")
    assert kept["taken"] and "--settle strike" in kept["warnings"][0]
    court("undo")
    amended = court("chase amend 1 track --total 31 --settle strike")
    assert (amended["step"], amended["quarries"]) == ("strike", [1, 2, 3, 4, 5])
    assert sheet(court, "Aki", "void_left", "glory_points", "trophies") == (2, 0, {})


def test_a_lower_track_that_still_reaches_the_quarry_strikes_out_nothing(court):
    take(court)
    assert court("chase amend 1 track --total 26 --settle strike")["taken"]


def test_tracks_that_were_found_outlive_a_later_kill(court):
    court("population set boar 1 --in Wood")
    track(court, "Aki --region Wood", 26)
    court("chase strike 1 4 --total 5")
    take(court, "Ben --region Wood")
    assert court("chase amend 1 track --total 27")["quarry"] == 4


@pytest.mark.parametrize("second", ["Ben --region Wood", "Ben --region Fen"])
def test_only_one_chase_takes_a_unique_hart(court, second):
    court("creature edit Stag --quarry 5")
    track(court, "Aki --region Wood")
    court("chase strike 1 5 --total 25 --pause")
    assert take(court, second, 5)["taken"]
    assert not court("chase damage 1 --total 30")["taken"]
    assert not court("chase amend 1 damage --total 31")["taken"]
    assert (court.count("Stag"), *sheet(court, "Aki", "trophies")) == (0, {})


def test_a_renamed_boar_is_still_the_quarry(court):
    court("creature edit boar --name tusker")
    take(court, "Aki --region Wood")
    assert court.count("tusker", "Wood") == 99


def test_a_chase_stays_with_the_party_of_its_day(court):
    take(court, "Aki --region Wood")
    court(
        "advance 1",
        "hunter edit Aki --party Rivals",
        "chase amend 1 track --total 31",
        "chase edit 1 --animal sow",
    )
    assert "sow" in str(court("recap Band")["items"]) and "Aki" not in str(court("recap Rivals")["items"])


def test_a_chase_struck_out_gives_all_back_and_is_restored_whole(court):
    take(court, "Aki --region Wood", how="--void")
    court("chase glory 1 3")

    def accounts():
        return (court.count("boar", "Wood"), *sheet(court, "Aki", "void_left", "glory_points", "trophies"))

    court("chase retire 1")
    assert (accounts(), court("chase list --all"), court("export chases")) == ((100, 2, 0, {}), [], [])
    court.refused("chase amend 1 track --total 30", "struck out")
    court.refused("chase post 1", "struck out")
    court("chase restore 1")
    assert accounts() == (99, 1, 3, {"boar": 1})
    court.refused("chase restore 1", "not struck out")


def test_void_spent_again_before_a_restore_is_still_counted_right(court):
    take(court, how="--void")
    court(
        "chase retire 1",
        "chase start Aki",
        "chase track 2 --void --total 20",
        "chase strike 2 1 --void --total 20",
    )
    assert "too many" in court("chase restore 1")["warnings"][0]
    court("chase retire 1")
    assert sheet(court, "Aki", "void_left") == (0,)


def test_a_late_chase_counts_from_its_own_day(court):
    court("advance 10")
    take(court, "Aki --region Wood --on 4", how="--void")
    assert [court.count("boar", "Wood", on=day) for day in ("3", "4")] == [100, 99]
    assert (court("chase show 1")["day"], *sheet(court, "Aki", "void_left")) == (4, 2)
    court.refused("chase start Aki --on 11", "day 11")


def test_a_late_kill_puts_a_later_one_in_doubt(court):
    court("creature edit Stag --quarry 5", "advance 10")
    take(court, "Aki --region Wood", 5)
    court("chase glory 1 5")
    assert "doubt" in court("chase start Ben --region Wood --on 2")["warnings"][0]
    court("chase track 2 --total 30", "chase strike 2 5 --total 25 --damage-total 18")
    assert [doubt["chase"] for doubt in court("doubt list")] == [1]
    court("doubt revise --chase 1")
    assert (court("chase show 1")["taken"], *sheet(court, "Aki", "glory_points")) == (False, 0)
    assert (court("doubt list"), court.count("Stag", on="2")) == ([], 0)


def test_a_kill_struck_out_puts_tracks_that_were_missed_in_doubt(court):
    court("creature edit Stag --quarry 5")
    take(court, "Aki --region Wood", 5)
    assert track(court, "Ben --region Wood")["quarries"] == [1, 2, 3, 4]
    court("chase retire 1", "doubt revise --chase 2")
    assert court("chase show 2")["quarries"] == [1, 2, 3, 4, 5]


def test_a_restored_kill_puts_a_second_kill_of_the_unique_in_doubt(court):
    court("creature edit Stag --quarry 5")
    take(court, "Aki --region Wood", 5)
    court("chase retire 1")
    take(court, "Ben --region Wood", 5)
    court("chase restore 1")
    assert [doubt["chase"] for doubt in court("doubt list")] == [2]


def test_another_weapon_changes_the_pools_and_not_the_dice(court):
    take(court, how="--arrow 'flesh cutter'")
    court.refused("chase amend 1 --weapon yari", "2k2", "cannot make the 25")  # unskilled dice do not explode
    court("hunter edit Aki --set spears=1")
    amended = court("chase amend 1 --weapon yari --thrown")
    assert (amended["weapon"], amended["pool"], amended["total"]) == ("thrown yari", "3k2", 25)
    assert (amended["damage"]["pool"], amended["damage"]["total"]) == ("4k2", 18)
    assert any(line.startswith("(amended)") and "yumi" in line for line in court.log())


def test_dice_that_do_not_fit_are_asked_for(court):
    court("chase start Aki", "chase track 1 --dice 9,9,9,1,1")
    court.refused("chase amend 1 track --void", "6k4", "--dice")
    assert court("chase amend 1 track --bonus 3")["total"] == 30
    assert court("chase amend 1 track --void --dice 9,9,9,4,1,1")["total"] == 34
    assert sheet(court, "Aki", "void_left") == (1,)


def test_void_can_be_taken_off_moved_and_not_overspent(court):
    court("chase start Aki Ben", "chase track 1 --leader Aki --void --total 30")
    assert court("chase amend 1 track --leader Ben")["total"] == 32  # Aki helps with 2, where Ben did with 1
    assert (sheet(court, "Aki", "void_left"), sheet(court, "Ben", "void_left")) == ((2,), (1,))
    assert court("chase amend 1 track --no-void")["pool"] == "3k2"
    court("hunter edit Ben --void-left 0")
    court.refused("chase amend 1 track --void", "no Void point")


def test_another_quarry_moves_the_kill(court):
    take(court, "Aki --region Wood")
    court("chase glory 1 2")
    amended = court("chase amend 1 --quarry 3")
    assert (amended["tn"], amended["damage"], amended["glory_points"]) == (20, None, 2)
    assert (court.count("boar", "Wood"), *sheet(court, "Aki", "trophies")) == (100, {"young deer or doe": 1})
    court.refused("chase amend 1 --quarry 4", "the kill")
    assert court("chase amend 1 --quarry 4 --damage-total 16")["taken"] and court.count("boar", "Wood") == 99


def test_an_amended_attack_keeps_the_saddle_the_wounds_and_the_sheet_of_its_day(court):
    court("hunter edit Aki --wounds 3")
    track(court, total=33)
    assert court("chase strike 1 3 --mounted --total 40")["tn"] == 33
    court("hunter edit Aki --wounds 20", "advance 1", "hunter edit Aki --set reflexes=5")
    amended = court("chase amend 1 --raises 1")
    assert (amended["tn"], amended["pool"]) == (38, "5k3")


def test_the_wrong_hunter_hands_over_rolls_void_glory_and_party(court):
    take(court, "Aki --region Wood", how="--void")
    court("chase glory 1 3", "hunter edit Cho --set kyujutsu=1")
    assert court("chase edit 1 --hunter Cho")["leader"] == "Cho"
    assert sheet(court, "Aki", "void_left", "glory_points", "trophies") == (2, 0, {})
    assert sheet(court, "Cho", "void_left", "glory_points", "trophies") == (1, 3, {"boar": 1})
    assert "Cho" in str(court("recap Rivals")["items"]) and "boar" not in str(court("recap Band")["items"])
    assert court.count("boar", "Wood") == 99


def test_a_second_hunter_adds_help_and_ends_the_glory(court):
    take(court)
    court("chase glory 1 3")
    edited = court("chase edit 1 --hunter Aki --hunter Ben")
    assert (edited["total"], edited["glory"], *sheet(court, "Aki", "glory_points")) == (26, False, 0)
    assert court("chase edit 1 --hunter Aki")["step"] == "glory"


def test_help_that_is_taken_away_may_undo_the_kill(court):
    track(court, "Aki Ben")
    court("chase strike 1 3 --leader Aki --total 19")
    court.refused("chase edit 1 --hunter Aki", "the kill")
    assert not court("chase edit 1 --hunter Aki --settle strike")["taken"]


def test_a_party_that_is_behind_chases_and_corrects_on_its_own_day(court):
    court(
        "advance 20 --party Rivals",
        "hunter add Dai",
        "hunter edit Dai --party Band --set hunting=3 --set kyujutsu=4",
    )
    take(court, "Dai --region Wood", how="--void")
    assert (court("chase show 1")["day"], *sheet(court, "Dai", "void_left")) == (0, 1)
    assert "Dai" in str(court("recap Band")["items"])
    assert court("chase amend 1 attack --no-void")["pool"] == "6k2"
    court("chase amend 1 --quarry 3")
    assert (court.count("boar", "Wood", on="1"), *sheet(court, "Dai", "void_left")) == (100, 2)
    take(court, "Cho", 2)
    court.refused("chase edit 2 --hunter Aki", "day 0")


def test_each_correction_is_undone_whole(court):
    court("event add Court --glory 1,1,2,3,5")
    take(court, "Aki --region Wood", how="--void")
    before = court.ledger.campaign
    for line in (
        "amend 1 --quarry 5",
        "edit 1 --hunter Ben",
        "edit 1 --event Court --region Fen",
        "retire 1",
    ):
        court(f"chase {line}")
        assert court.ledger.campaign != before
        court("undo")
        assert court.ledger.campaign == before
    assert court("check")["ok"]
