"""Scheduled raids, liftings, takes and arrivals."""

import pytest

import tui
from rules.base import limits


def raids(gm):
    return sorted((raid["day"], raid["region"], raid["kind"], raid["until"]) for raid in gm("raid list"))


def net(gm, party="Band"):
    return gm(f"hunt plan {party} boar Wood")["net"]


def test_a_raid_on_day_40_halts_the_advance_and_counts_until_day_70(gm):
    reply = gm("raid add Wood --on 40")
    assert "id" not in reply  # a script would take it for a raid's
    assert reply["scheduled"] == 1 and "Scheduled" in reply["text"] and "in 40 days" in reply["text"]
    assert raids(gm) == []
    reply = gm("advance 100")
    assert reply["day"] == 40 and [halt["kind"] for halt in reply["halted"]] == ["scheduled"]
    [item] = gm("schedule list")
    assert (item["id"], item["day"], item["text"], item["waiting"]) == (1, 40, "Wood raided", True)
    for line in ("advance 1", "next", "hunt until Band boar Wood --for 5"):
        gm.refused(line, "Wood raided", "Confirm, postpone or skip")
    gm("schedule confirm")
    assert raids(gm) == [(40, "Wood", "raided", 40)] and gm("schedule list") == []
    assert gm("advance 29")["halted"] == []
    assert net(gm) == -2  # a Save on day 70
    gm("advance 1")
    assert net(gm) == -1


def test_postponing_skipping_and_undo(gm):
    gm("raid add Wood --on 40 --repeat 'every 30 days'")
    gm.refused("schedule confirm", "Nothing scheduled is waiting")
    gm.refused("schedule confirm 1", "in 40 days")
    gm("advance 100")
    gm.refused("schedule postpone 1 --to 40", "later day")
    gm("schedule postpone 1 --to +10")
    assert gm("advance 100")["day"] == 50
    assert gm("undo", "advance 100")["day"] == 50
    assert gm("schedule skip", "advance 100")["day"] == 70
    gm("schedule confirm 1", "schedule skip 1")  # the second is day 100, which has not come
    assert gm("next")["day"] == 130
    assert [day for day, *_ in raids(gm)] == [70]
    assert gm("schedule retire 1", "advance 100")["day"] == 230


def test_a_forage_halts_and_goes_on_afterwards(gm):
    gm("population take boar 5 --in Wood --on 3")
    reply = gm("hunt until Band boar Wood --for 6 --modifier +20")
    assert (reply["stopped"], gm("status")["day"]) == ("scheduled", 3)
    gm("schedule confirm", "hunt resume")
    assert (gm("status")["day"], gm.count("boar", "Wood")) == (6, 100 - 6 - 5)


def test_a_party_that_is_behind_is_not_held_up(gm):
    gm("raid add Wood --on 10", "advance 30 --party Band")
    assert gm("advance 4 --party Rivals")["halted"] == []
    assert gm("advance 20 --party Rivals")["day"] == 10
    gm("schedule confirm", "advance 20 --party Band")
    assert gm("advance 20 --party Rivals")["halted"] == []
    assert len(raids(gm)) == 1


def test_automatic_items_happen_and_are_reported(gm):
    gm(
        "raid add Wood --kind besieged --on 5 --until 8 --auto --repeat 'every 10 days'",
        "population take boar 60 --in Fen --on 2 --repeat 'every 7 days' --auto",
        "population add boar 3 --in Wood --on 4 --auto",
    )
    reply = gm("advance 17")
    assert (reply["day"], reply["halted"]) == (17, [])
    assert "Wood besieged" in reply["text"] and "no boar is left in Fen" in reply["text"]
    assert raids(gm) == [(5, "Wood", "besieged", 8), (15, "Wood", "besieged", None)]
    assert [gm.count("boar", "Fen", day) for day in (1, 2, 8, 9)] == [100, 40, 40, 0]
    assert gm.count("boar", "Wood") == 103 and gm("doubt list") == []


def test_amending_changes_only_what_is_to_come_and_a_late_change_raises_a_doubt(gm):
    gm("population take boar 10 --in Wood --on 1 --repeat daily --auto", "advance 2")
    gm("schedule edit 1 --count 1 --region Fen", "advance 2")
    assert (gm.count("boar", "Wood"), gm.count("boar", "Fen")) == (80, 98)
    gm("population set boar 15 --in Wood --on 0")
    assert len(gm("doubt list")) == 1


def test_a_siege_with_a_later_end_schedules_its_lifting(gm):
    assert gm("raid add Wood --kind besieged --until 6")["until"] is None
    assert gm("next")["day"] == 6
    gm("schedule confirm")
    assert raids(gm) == [(0, "Wood", "besieged", 6)]
    gm("raid lift Wood --on +1", "next")
    gm.refused("schedule confirm", "not under siege", "skip")


@pytest.mark.parametrize("begins", [0, 1], ids=["recorded", "scheduled"])
def test_the_scheduled_end_of_a_siege_follows_the_siege(gm, begins):
    def liftings(*lines):
        return [(item["day"], item["text"]) for item in gm(*lines, "schedule list")]

    wood, fen = "The siege of Wood lifted", "The siege of Fen lifted"
    gm(f"raid add Wood --kind besieged --on {begins} --until 30{' --auto' if begins else ''}", "advance 2")
    assert liftings("raid edit 1 --until 50") == [(50, wood)]
    assert liftings("schedule edit 1 --on 40") == [(40, wood)]
    assert liftings("raid edit 1 --region Fen") == [(40, fen)]
    assert liftings("raid lift Fen") == []
    assert liftings("undo", "raid edit 1 --kind raided") == []
    assert liftings("undo", "raid retire 1") == []
    assert liftings("raid restore 1") == [(40, fen)]
    gm("raid retire 1", "advance 60", "raid restore 1", "schedule confirm")
    assert raids(gm) == [(begins, "Fen", "besieged", 40)]


def test_a_party_that_is_behind_does_not_yet_hold_what_it_is_scheduled_to_capture(gm, capsys):
    gm("party add Others --size 2", "population take boar 2 --in Wood --party Band --captured --on 5 --auto")
    for line, holds in (("advance 9 --party Others", False), ("catchup", True)):
        gm(line)
        tui.main(["-c", str(gm.folder), "status"])
        assert ("holds 2 boar" in capsys.readouterr().out) == holds


def test_a_preview_names_a_scheduled_raid_and_leaves_it_out_of_the_odds(gm):
    gm("raid add Wood --on 60", "raid add Wood --on 59", "raid add Wood --on 91", "raid add Fen --on 70")
    plan = gm("hunt plan Band Stag Wood")  # its Save is on day 90
    assert plan["net"] == -1 and len(plan["warnings"]) == 1 and "Wood raided" in plan["warnings"][0]


def test_a_raid_says_who_and_where_under_their_present_names(glass):
    glass("topic add Horde", "party add Crows --size 9 --rival")
    hex_label = glass("party place Crows Elderwood", "party show Crows")["hex"]
    glass(f"raid add Elderwood --by Crows --at {hex_label}", "raid add Thornmere --by Horde --on 2")
    glass("topic edit Horde --name Host")
    assert glass("schedule list")[0]["text"] == "Thornmere raided by Host"
    glass("next", "schedule confirm")
    assert [(raid["by"], raid["hex"]) for raid in glass("raid list")] == [
        ("Host", None),
        ("Crows", hex_label),
    ]
    glass.refused(f"raid add Thornmere --at {hex_label}", "is in Elderwood")
    glass.refused("raid add Thornmere --by Nobody", "party or topic")


def test_players_see_nothing_before_its_day(gm):
    def seen():
        return gm("recap Band"), gm("knowledge Band")

    gm("advance 3")
    before = seen()
    gm("raid add Wood --on 4 --public", "population take boar 1 --in Wood --party Band --on 4")
    assert seen() == before
    gm("advance 1")
    assert gm("knowledge Band")["raids"] == [] and gm("recap Band")["items"] == []
    gm("schedule confirm")
    assert len(gm("recap Band")["items"]) == 2


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--on 5 --chance 4/3", "more than certain"),
        ("--on 5 --chance 0", "never"),
        ("--on 5 --chance 1/0", "not a chance"),
        ("--on 5 --chance often", "not a chance"),
        ("--on 5 --repeat sometimes", "not a way to repeat"),
        ("--repeat weekly", "Only what is scheduled"),
        ("Fen", "several regions"),
        ("--on 5 --kind besieged --until 3", "cannot end"),
    ],
)
def test_bad_input_is_refused_with_the_cause(gm, flags, cause):
    gm.refused(f"raid add Wood {flags}", cause)


def test_the_limits(gm, monkeypatch):
    gm(*["raid add Wood --on 1 --repeat daily --auto"] * 3)
    gm.refused("advance 100000", "250,000", "at most 83,333 days")
    gm.refused("next", "lies ahead")
    assert gm("raid add Fen --on 9", "advance 100000")["day"] == 9
    monkeypatch.setattr(limits, "SCHEDULED", 4)
    gm.refused("raid add Wood --on 50", "At most 4")
    assert gm("schedule skip", "raid add Wood --on 50")["scheduled"] == 5


def test_the_shares_of_chances_and_regions(gm):
    gm("raid add Wood Fen --on 1 --repeat daily --chance 1/3 --auto", "advance 3000")
    regions = [raid["region"] for raid in gm("raid list")]
    # Within four standard deviations, which are 26 and 16.
    assert abs(len(regions) - 1000) < 104 and abs(regions.count("Wood") - len(regions) / 2) < 64


def test_saves_that_the_program_rolls_wait_for_what_is_confirmed_that_day(gm):
    gm("party add Crows --size 4 --rival", "hunt start Crows Stag Wood --days 2", "raid add Wood --on 2")
    gm("hunt until Band boar Wood --for 4 --days 2 --modifier +20", "schedule confirm", "hunt resume")
    assert gm("doubt list") == [] and gm("status")["day"] >= 2
    assert [gm(f"hunt show {number}")["saves"][0]["net"] for number in (1, 2)] == [-2, 18]


def test_an_automatic_arrival_does_not_free_a_captive_unique(gm):
    gm(
        "population add Stag 1 --in Fen --on 3 --auto",
        "population take Stag 1 --in Wood --party Band --captured",
    )
    assert "Did not happen, as Stag is held captive" in gm("advance 5")["text"]
    assert gm("creature show Stag")["state"] == "held"


def test_a_raid_by_a_party_that_is_behind_takes_its_day(gm):
    gm("advance 10 --party Rivals", "advance 2 --party Band")
    assert gm("raid add Wood --by Band")["day"] == 2
    assert gm("raid add Wood --by Band --on +20")["day"] == 22
