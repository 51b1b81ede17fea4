"""Conditions, and the rulings that let the season, depletion and the weather reach a Save."""


def extra(gm, who="Band boar Wood"):
    """Return the modifiers of a plan, without the terrain."""
    found = {each["label"]: each["value"] for each in gm(f"hunt plan {who}")["modifiers"]}
    del found["clear terrain"]
    return found


def test_a_condition_holds_only_within_its_limits(gm):
    gm(
        "condition add Blight --value -1 --region Wood",
        "condition add Shy --value -2 --creature Stag",
        "condition add Blessed --value 3 --party Rivals --on 1 --until 2",
        "condition add Rut --value 4 --season SUMMER",
    )
    assert extra(gm) == {"Blight": -1}
    assert extra(gm, "Rivals boar Fen") == {"Blessed": 3}
    assert extra(gm, "Rivals Stag Fen") == {"Shy": -2, "Rut": 4}  # day 90
    assert extra(gm, "Rivals boar Fen --days 3") == {}
    gm("condition edit 1 --region '' --label Drought", "condition retire 3")
    assert extra(gm, "Rivals boar Fen") == {"Drought": -1}
    gm.refused("condition add Odd --value 0", "change nothing")
    gm.refused("condition add Odd --value 1 --season monsoon", "season")
    gm.refused("condition add Odd --value 1 --on 5 --until 4", "cannot end")


def test_a_late_condition_raises_a_doubt_that_can_be_revised(gm):
    assert gm.hunt("4,4")["band"] == "seven"
    gm("hunt abandon 1", "advance 5", "condition add Blight --value -1 --region Fen --on 0")
    assert gm("doubt list") == []
    gm("condition edit 1 --region Wood")
    assert len(gm("doubt list")) == 1
    gm("doubt revise --settle strike")
    assert gm("hunt show 1")["band"] == "failure"


def test_the_season_is_named_and_counts_only_by_the_ruling(gm):
    gm("creature edit boar --season winter")
    assert "out of season" in gm("hunt plan Band boar Wood")["warnings"][0] and extra(gm) == {}
    assert "out of season" in gm("hunt where Band boar")[0]["warnings"][0]
    gm("ruling set out-of-season 2")
    assert extra(gm) == {"out of season": -2}
    assert gm("hunt plan Band boar Wood --days 300")["warnings"] == []
    assert extra(gm, "Band boar Wood --days 300") == {}


def test_depleted_is_a_quarter_of_capacity_or_less(gm):
    gm("population take boar 75 --in Wood", "population take boar 74 --in Fen")
    assert extra(gm) == {}
    gm("ruling set depleted 1")
    assert (extra(gm), extra(gm, "Band boar Fen")) == ({"depleted": -1}, {})
    gm.hunt("6,6", "Band boar Fen")
    gm("population take boar 1 --in Fen --on 0")
    assert len(gm("doubt list")) == 1


def test_foul_weather_needs_more_than_half_of_the_days_searched(gm):
    gm(
        "ruling set weather on",
        "weather set calm --until 20",
        "weather set storm --foul --until 2 --region Wood",
    )
    assert extra(gm, "Band boar Wood --days 3") == {}
    gm("ruling set foul-weather 2")
    assert extra(gm, "Band boar Wood --days 3") == {"foul weather": -2}
    assert extra(gm, "Band boar Wood --days 4") == extra(gm, "Band boar Fen --days 3") == {}
    gm.hunt("6,6", "Band boar Wood --days 4")
    gm("advance 5", "weather set sleet --foul --on 3")
    assert len(gm("doubt list")) == 1


def test_a_party_that_is_behind_is_not_judged_by_later_days(gm):
    gm("creature edit boar --season winter", "advance 50 --party Rivals")
    gm("ruling set out-of-season 2", "condition add Blight --value -1", "ruling set depleted 1")
    gm("population take boar 90 --in Wood")
    assert extra(gm) == {}
    assert extra(gm, "Rivals boar Wood") == {"out of season": -2, "Blight": -1, "depleted": -1}
