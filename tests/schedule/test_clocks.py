"""Clocks on topics."""

from rules.play.upcoming import upcoming_events


def filled(gm, on=""):
    return gm(f"topic show Ritual {on and f'--on {on}'}")["filled"]


def test_four_segments_every_ten_days_fill_on_day_40_and_halt_once(gm):
    gm("topic add Ritual --clock 4 --repeat 'every 10 days'")
    reply = gm("advance 100")
    assert reply["day"] == 40 and [halt["kind"] for halt in reply["halted"]] == ["clock"]
    assert [filled(gm, day) for day in ("0", "9", "10", "39", "40")] == [0, 0, 1, 3, 4]
    assert gm("undo", "next")["day"] == 40
    assert gm("advance 25")["halted"] == [] and len(gm("tick list")) == 4
    assert gm("topic tick Ritual --by -2", "next")["day"] == 80
    gm("topic tick Ritual --by -1", "topic close Ritual")
    assert gm("advance 50")["halted"] == [] and filled(gm) == 3
    assert gm("schedule list") == gm("reminder list") == []


def test_ticks_are_dated_facts_within_the_clock(gm):
    gm("topic add Ritual --clock 4", "advance 10", "topic tick Ritual --by 3", "advance 10")
    assert gm("topic tick Ritual --by -5 --on 5")["warnings"] and filled(gm) == 3
    gm("tick amend 2 --by 2")
    assert [filled(gm, day) for day in ("4", "5", "10")] == [0, 2, 4]
    gm("topic edit Ritual --clock 8 --on 0")
    assert filled(gm) == 5
    assert (gm("tick retire 1") and filled(gm), gm("tick restore 1") and filled(gm)) == (2, 5)


def test_a_late_clock_has_its_ticks_and_an_edit_affects_only_what_is_to_come(gm):
    gm("advance 25", "topic add Ritual --clock 20 --repeat 'every 10 days' --on 0")
    assert filled(gm) == 2
    gm("topic edit Ritual --repeat daily", "advance 3")
    assert (filled(gm, "25"), filled(gm)) == (2, 5)
    gm("topic edit Ritual --repeat never", "advance 3")
    assert filled(gm) == 5


def test_bad_clocks_are_refused(gm):
    for flags, cause in (
        ("--clock 1", "2 to 20"),
        ("--clock 21", "2 to 20"),
        ("--repeat weekly", "no clock"),
        ("--clock 4 --chance 1/3", "needs a repeat"),
        ("--clock 4 --repeat daily --chance 2", "more than certain"),
    ):
        gm.refused(f"topic add Ritual {flags}", cause)
    gm("topic add Ritual")
    gm.refused("topic tick Ritual", "no clock")


def test_an_advance_reports_each_clock_once_and_status_says_when_it_fills(gm):
    gm("topic add Vex")
    assert gm("topic edit Vex --clock 6 --repeat weekly")["text"].endswith("clock of 6, which ticks weekly")
    text = gm("advance 22")["text"]
    assert text.count("Clock of Vex") == 1 and "3 of 6 (22 Thaw 1)" in text
    gm("supply set Band rations 10 --daily 2")
    campaign = gm.ledger.campaign
    coming = {campaign.render(each.text): each.day for each in upcoming_events(campaign, 30)}
    assert coming == {"Band short of rations": 28, "Clock of Vex fills": 42}
    assert gm("next")["day"] == 28
    assert gm("next")["text"] == "14 days passed. Clock of Vex: 6 of 6, full"
