"""A chase's kill, trophy, glory and Void count on its own day, whenever it was entered."""


def test_a_late_count_is_lowered_by_a_chase_that_was_played_before_there_was_any(glass, chase):
    glass("advance 5")
    chase(5, "--region 'Ashen Hills'")
    glass("population set hart 5 --in 'Ashen Hills' --on 0")
    assert (glass.count("hart", "Ashen Hills", on=4), glass.count("hart", "Ashen Hills")) == (5, 4)


def test_a_late_count_of_none_puts_such_a_chase_in_doubt(glass, chase):
    glass("advance 5")
    number = chase(5, "--region 'Ashen Hills'")
    glass("population set hart 0 --in 'Ashen Hills' --on 0")
    assert {each["chase"] for each in glass("doubt list")} == {number}


def test_a_late_trophy_and_its_glory_show_from_their_own_day(glass, chase):
    glass("advance 10")
    chase(1)
    glass(f"chase glory {chase(3, '--on 3')} 2")
    before, then, now = (glass(f"hunter show Akane --on {day}") for day in (2, 3, 10))
    assert (before["trophies"], before["glory_points"]) == ({}, 0)
    assert (then["trophies"], then["glory_points"]) == ({"young deer or doe": 1}, 2)
    assert now["trophies"] == {"young deer or doe": 1, "rabbit or small bird": 1}


def test_glory_that_the_gm_set_later_outlasts_striking_out_and_restoring_a_chase(glass, chase):
    number = chase()
    glass(f"chase glory {number} 3", "advance 5", "hunter edit Akane --glory 1")
    assert glass(f"chase retire {number}", "hunter show Akane")["glory_points"] == 1
    assert glass(f"chase restore {number}", "hunter show Akane")["glory_points"] == 1
    assert glass("hunter show Akane --on 4")["glory_points"] == 3


def test_void_spent_in_a_late_chase_is_gone_on_that_day_alone(glass):
    number = glass("advance 10", "chase start Akane --on 3")["id"]
    glass(f"chase track {number} --total 12 --void")
    assert [glass(f"hunter show Akane --on {day}")["void_left"] for day in (2, 3, 4, 10)] == [2, 1, 2, 2]


def test_a_chase_that_was_given_up_stays_over_when_its_tracking_is_amended(glass):
    number = glass("chase start Akane")["id"]
    glass(f"chase track {number} --total 12", f"chase abandon {number}")
    assert glass(f"chase amend {number} track --total 31")["step"] == "over"
