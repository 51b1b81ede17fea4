def test_an_evening_is_the_day_on_which_it_began(gm):
    gm.refused("date last evening", "No evening has begun")
    gm(
        "advance 2",
        "evening",
        "advance 5",
        "evening",
        "advance 4",
        "evening Oops",
        "undo",
        "evening",
        "advance 9",
    )
    days = {"evening 1": 2, "Evening 2": 7, "last evening": 11, "this evening": 11, "previous evening": 7}
    assert {typed: gm(f"date {typed}")["elapsed"] for typed in days} == days
    assert gm("status --on 'evening 2'")["day"] == 7
    assert gm("raid add Wood --on 'last evening'", "raid list")[0]["day"] == 11
    gm.refused("note x --on 'evening 4'", "from 1 to 3")
    gm("evenings retire 2", "evenings retire 3")
    gm.refused("date evening 2", "struck out")
    gm.refused("date previous evening", "no evening before this one")


def test_a_month_named_for_the_evening_is_still_a_month(empty):
    empty("calendar edit --month 'Morning 30; Evening 30'", "evening", "evening")
    assert empty("date evening 2")["month"] == "Evening"
