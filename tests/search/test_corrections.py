def affected(answer):
    return [(each["hunt"], each["was"], each["now"]) for each in answer["affects"]]


def test_a_late_raid_names_each_save_that_it_bears_on_and_changes_none(gm):
    gm.hunt("2,2")  # day 1, before the raid
    gm.hunt("4,5", "Band boar Wood --days 9", find_die=6)
    gm.hunt("2,2", "Band boar Fen")
    gm.hunt("2,2", "Rivals boar Wood --days 24")  # day 35, its last day
    gm.hunt("2,2", "Rivals boar Wood")
    assert affected(gm("raid add Wood --on 5")) == [(2, "pass", "seven"), (4, "failure", "fumble")]
    assert gm("hunt show 2")["band"] == "pass"
    gm("hunt keep 2", "hunt revise 4")
    assert [gm(f"hunt show {hunt}")["band"] for hunt in (2, 4)] == ["pass", "fumble"]
    assert gm("hunt doubts") == []


def test_a_second_raid_does_not_bear_on_a_save_that_had_the_penalty(gm):
    gm("raid add Wood")
    gm.hunt("2,2", "Band boar Wood --days 5")
    assert affected(gm("raid add Wood --on 2")) == []


def test_striking_out_a_raid_offers_to_lift_its_penalty(gm):
    gm("raid add Wood")
    gm.hunt("4,4")
    assert affected(gm("raid retire 1")) == [(1, "failure", "seven")]
    assert gm("hunt revise 1")["due"] == 2


def test_a_raid_may_predate_the_campaign_but_is_not_amended_to_a_day_to_come(gm):
    gm("raid add Wood --on -30", "note Founded --on -400")
    assert gm("region list")[1]["raided"]
    assert gm("log")[0]["day"] == -400
    gm.refused("raid edit 1 --on 1", "today is day 0")


def test_a_revision_that_contradicts_a_kill_must_be_settled(gm):
    gm.hunt("4,5", "Band Stag Wood")
    gm("hunt finish 1 killed", "advance 20", "raid add Wood --on 80")
    gm.refused("hunt revise 1", "Band killed Stag", "--settle")
    assert gm("hunt revise 1 --settle keep")["fate"] == "killed"
    assert gm.count("Stag") == 0
    revised = gm("undo", "hunt revise 1 --settle strike")
    assert (revised["dice"], revised["band"], revised["fate"], revised["due"]) == (
        [4, 5],
        "seven",
        None,
        90 + 45,
    )
    assert (gm.count("Stag"), gm.count("Stag", on="95"), gm("creature fallen")) == (1, 1, [])
    gm("undo")
    assert gm.count("Stag") == 0


def test_an_amended_miss_becomes_a_find_without_a_die_being_rolled(gm):
    gm.hunt("2,3")
    gm("advance 40")
    assert gm("hunt amend 1 --dice 5,5")["stage"] == "find die"
    gm("hunt save 1 --find-die 3", "hunt finish 1 killed")
    assert [gm.count("boar", "Wood", day) for day in ("0", "1")] == [100, 99]


def test_amending_a_seven_names_the_saves_that_followed(gm):
    gm.hunt("4,4")
    gm("next", "hunt save 1 --dice 2,2")
    gm.refused("hunt amend 1 --save 1 --dice 2,3", "the Save of 3 Thaw")
    assert len(gm("hunt amend 1 --save 1 --dice 2,3 --settle strike")["saves"]) == 1


def test_a_correction_with_the_same_result_needs_no_settling(gm):
    gm.hunt("5,5")
    gm("hunt finish 1 killed")
    assert gm("hunt amend 1 --dice 5,6")["fate"] == "killed"


def test_amending_a_fate_mends_the_count(gm):
    gm.hunt("6,6")
    gm("hunt finish 1 killed --count 30", "hunt amend 1 --count 3")
    assert gm.count("boar", "Wood") == 97
    gm("hunt amend 1 --fate escaped")
    assert gm.count("boar", "Wood") == 100
    assert gm.hunt("2,2", "Rivals boar Wood")["reason"] == "other"


def test_a_unique_brought_back_puts_later_empty_saves_in_doubt(gm):
    gm.hunt("6,6", "Band Stag Wood")
    gm("hunt finish 1 killed")
    assert not gm.hunt("6,6", "Rivals Stag Fen --anyway --modifier 1")["found"]
    gm("hunt amend 1 --fate escaped")
    assert gm("hunt revise 2")["found"]


def test_a_lair_that_was_never_found_puts_its_bonus_in_doubt(gm):
    gm.hunt("5,5", find_die=6)
    assert gm.hunt("3,3")["total"] == 6
    gm("hunt amend 1 --dice 2,2")
    assert gm("party show Band")["lairs"] == []
    assert gm("hunt revise 2")["total"] == 5
