"""The reason for a failed search is judged again, or put in doubt, when what it rested on changes."""


def fail(gm, creature):
    hunt = gm(f"hunt start Wardens {creature} Elderwood")["id"]
    return gm("next", f"hunt save {hunt} --dice 2,2")


def reason(gm, hunt):
    return gm(f"hunt show {hunt['id']}")["saves"][-1]["reason"]


def test_scarcity_is_not_told_of_the_creature_that_a_hunt_is_amended_to(glass):
    glass("population set bear 1 --in Elderwood")
    hunt = fail(glass, "bear")
    assert hunt["reason"] == "depleted"
    glass(f"hunt amend {hunt['id']} --creature boar")
    assert reason(glass, hunt) != "depleted" or glass("doubt list")


def test_striking_out_the_count_that_made_game_scarce_raises_a_doubt(glass):
    count = glass("population set bear 1 --in Elderwood")["id"]
    hunt = fail(glass, "bear")
    glass(f"population retire {count}")
    assert [each["hunt"] for each in glass("doubt list")] == [hunt["id"]]
    assert reason(glass, hunt) == "depleted"
    glass("doubt revise")
    assert reason(glass, hunt) != "depleted"


def test_striking_out_a_rival_raises_a_doubt_and_leaves_what_was_told(glass):
    rival = glass("hunt start 'Red Company' boar Elderwood --days 9")["id"]
    hunt = fail(glass, "boar")
    told = glass("knowledge Wardens")["lessons"]
    assert hunt["reason"] == "rival"
    glass(f"hunt retire {rival}")
    assert [each["hunt"] for each in glass("doubt list")] == [hunt["id"]]
    assert glass("knowledge Wardens")["lessons"] == told
    glass(f"hunt restore {rival}")
    assert glass("doubt list") == []


def test_a_late_count_that_makes_game_scarce_raises_a_doubt(glass):
    hunt = fail(glass, "bear")
    glass("population set bear 1 --in Elderwood --on 1")
    assert [each["hunt"] for each in glass("doubt list")] == [hunt["id"]]
    glass("doubt revise")
    assert reason(glass, hunt) == "depleted"


def test_moving_the_seasons_raises_a_doubt_and_renaming_them_does_not(glass):
    glass("creature edit boar --season winter")
    hunt = fail(glass, "boar")
    assert hunt["reason"] == "season"
    glass("advance 3", "creature edit boar --season summer --season winter")
    others = "--season 'summer: 1 Meadow' --season 'autumn: 1 Gleaning'"
    glass(f"calendar edit --season 'spring: 1 Thaw' {others} --season 'Dark: 1 Frost'")
    assert glass("doubt list") == []
    assert glass("creature show boar --on 1")["seasons"] == ["Dark"]
    assert glass("creature show boar")["seasons"] == ["summer", "Dark"]
    glass(f"calendar edit --season 'Dark: 1 Thaw' {others} --season 'spring: 1 Frost'")
    assert [each["hunt"] for each in glass("doubt list")] == [hunt["id"]]
    glass("doubt revise")
    assert reason(glass, hunt) == "other"


def test_moving_the_date_puts_a_save_in_doubt_that_the_season_bore_on(glass):
    glass("ruling set out-of-season 1", "creature edit boar --season summer")
    hunt = fail(glass, "boar")
    glass("calendar edit --today '20 Meadow 1'")
    texts = [each["text"] for each in glass("doubt list") if each["hunt"] == hunt["id"]]
    assert len(texts) == 2 and "it would not have out of season -1" in " ".join(texts)
    glass("undo")
    assert glass("doubt list") == []
