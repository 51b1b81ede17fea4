"""Each party stands on its own day."""

import tui


def days(gm):
    return {party["name"]: party["day"] for party in gm("party list")}


def last_day(gm):
    """Of the line that was entered last."""
    return max(gm("log"), key=lambda entry: entry["id"])["day"]


def test_an_advance_with_no_party_moves_all_on_the_worlds_day(gm):
    gm("party add Third --size 4", "advance 2", "advance 5 --party Band --party Rivals", "advance 3")
    assert (days(gm), gm("status")["day"]) == ({"Band": 10, "Rivals": 10, "Third": 2}, 10)


def test_passing_the_worlds_day_moves_it(gm):
    gm("advance 10 --party Band")
    assert gm("advance 4 --party Rivals")["day"] == 4
    assert gm("status")["day"] == 10
    gm("advance 8 --party Rivals")
    assert (days(gm), gm("status")["day"]) == ({"Band": 10, "Rivals": 12}, 12)


def test_parties_that_are_apart_cannot_advance_or_sit_together(gm):
    gm("advance 10 --party Band")
    for line in ("advance 1", "next", "evening"):
        gm.refused(f"{line} --party Band --party Rivals", "day 0", "day 10", "advance Rivals by 10")


def test_a_party_goes_back_only_by_undo(gm):
    gm("advance 10 --party Band")
    gm.refused("advance -3 --party Band", "only moves forward")
    gm("undo")
    assert days(gm) == {"Band": 0, "Rivals": 0}


def test_a_save_holds_up_nobody_else(gm):
    due = gm("hunt start Rivals boar Fen")["due"]
    assert gm("advance 30 --party Band").items() >= {"day": 30, "due": []}.items()
    assert gm("advance 30 --party Rivals").items() >= {"day": due, "due": [1]}.items()
    gm.refused("advance 1 --party Rivals", "Save of Rivals")
    assert gm("advance 1")["day"] == 31


def test_a_party_behind_meets_the_world_of_its_day(gm):
    gm("advance 71 --party Band", "raid add Fen --on 60")
    assert gm("hunt plan Band boar Fen")["net"] == gm("hunt plan Rivals boar Fen")["net"] - 1
    assert gm("hunt start Rivals boar Fen --days 2")["due"] == 2
    gm("next --party Rivals", "hunt save 1 --dice 6,6 --find-die 1", "hunt finish 1 killed")
    assert (gm.count("boar", "Fen", on="1"), gm.count("boar", "Fen", on="2")) == (100, 99)


def test_a_forage_moves_all_on_the_foragers_day_unless_some_are_named(gm):
    gm("party add Third --size 4", "advance 50 --party Third", "table add forest --row '1-6 A crow'")
    moved = gm("hunt until Band boar Wood --for 1", "party show Band")["day"]
    assert (moved, days(gm)) == (1, {"Band": 1, "Rivals": 1, "Third": 50})
    gm("hunt until Band boar Wood --for 1 --party Band")
    assert days(gm) == {"Band": 2, "Rivals": 1, "Third": 50}


def test_a_chase_needs_its_parties_on_one_day_and_belongs_to_each(gm):
    gm("hunter add Akane --party Band", "hunter add Goro --party Rivals", "advance 5 --party Band")
    gm.refused("chase start Akane Goro", "day 0", "day 5")
    gm("advance 5 --party Rivals", "chase start Akane Goro")
    for lane in gm("timeline"):
        assert [(span["kind"], span["from"]) for span in lane["spans"]] == [("chase", 5)]


def test_what_is_undated_takes_the_day_of_its_party_or_else_the_worlds(gm):
    gm("advance 9 --party Band", "evening --party Rivals")
    lines = {
        "population take boar 1 --in Fen --party Rivals": 0,
        "note Word --for Rivals": 0,
        "note Word": 9,
        "raid add Fen": 9,
        "population set boar 50 --in Wood": 9,
        "ruling set regrowth off": 9,
    }
    assert {line: gm(line) and last_day(gm) for line in lines} == lines


def test_an_advance_reports_the_reminders_and_the_deeds_nearby(gm):
    gm("reminder add Market --on 3", "hunt start Band boar Fen --days 2", "next --party Band")
    gm("hunt save 1 --dice 6,6 --find-die 1", "hunt finish 1 killed", "advance 20 --party Band")
    gm("raid add Wood --on 4", "raid add Fen --on 5", "raid add Fen --on 11", "party place Rivals Fen")
    passed = gm("advance 10 --party Rivals")
    assert [each["text"] for each in passed["reminders"]] == ["Market"]
    assert passed["nearby"] == [
        {"day": 2, "text": "Band killed boar in Fen"},
        {"day": 5, "text": "Fen raided"},
    ]
    assert "Band" not in passed["text"]


def test_the_fall_of_a_unique_is_near_wherever_it_roamed(gm):
    gm("advance 5 --party Band", "population take Stag 1 --in Wood --party Band", "party place Rivals Fen")
    assert [deed["day"] for deed in gm("advance 5 --party Rivals")["nearby"]] == [5]


def test_catching_up_stops_each_party_for_its_own_save(gm):
    gm("party add Third --size 4", "hunt start Rivals boar Fen --days 6", "advance 20 --party Band")
    assert gm("catchup").items() >= {"days": {"Rivals": 6, "Third": 20}, "due": [1]}.items()
    gm("hunt abandon 1", "catchup --party Rivals")
    assert set(days(gm).values()) == {20}
    gm.refused("catchup", "No party is behind")


def test_an_evening_is_by_default_for_all_on_the_worlds_day(gm):
    assert "previously" not in gm("evening")
    gm("advance 4 --party Band")
    assert gm("evening").items() >= {"parties": ["Band"], "day": 4}.items()
    assert gm("evening --party Rivals").items() >= {"parties": ["Rivals"], "day": 0}.items()
    assert gm("advance 1")["day"] == 5  # commands still name their parties


def test_an_evening_opens_with_what_went_before(gm):
    gm("raid add Fen", "evening --party Band", "hunt start Band boar Fen --days 2", "next --party Band")
    gm("hunt save 1 --dice 6,6 --find-die 1", "hunt finish 1 killed", "hunt start Band Stag Fen")
    gm("evening --party Rivals", "population take boar 3 --in Fen --party Rivals", "raid add Wood")
    told = gm("evening --party Band")["previously"]
    assert told["places"] == {"Band": "Fen"}
    assert [line.partition(":")[0] for line in told["under_way"]] == ["Band after Stag in Fen"]
    assert told["last_deeds"] == [{"day": 2, "text": "Band killed boar in Fen"}]
    assert told["changes"] == [{"day": 0, "text": "Rivals killed 3 boar in Fen"}]
    assert gm("previously") == told


def test_a_recap_starts_at_the_partys_own_last_evening(gm, capsys):
    gm("note Before --public", "advance 1", "evening --party Band", "note During --public")
    gm("evening --party Rivals")
    assert tui.main(["-c", str(gm.folder), "recap", "Band"]) == 0
    recap = capsys.readouterr().out
    assert "During" in recap
    assert "Before" not in recap


def test_last_evening_is_the_partys_own(gm):
    gm("advance 30 --party Band", "evening --party Band", "advance 1", "evening --party Rivals")
    assert [gm(f"recap {party} --since 'last evening'")["since"] for party in ("Band", "Rivals")] == [30, 0]


def test_catching_up_goes_on_past_an_arrival_and_stops_for_an_encounter(gm):
    gm("advance 20 --party Band", "travel start Rivals Wood --days 3")
    assert gm("catchup")["days"] == {"Rivals": 20}
    gm("undo", "table add forest --dice 1d2 --row '1-2 Wolves'", "ruling set travel-encounters 1 --on 0")
    stopped = gm("catchup")
    assert stopped["days"] == {"Rivals": 1}
    assert "still 19 days behind" in stopped["warnings"][0]


def test_a_forage_is_one_deed_and_a_search_is_passed_as_it_begins(gm):
    gm("hunt until Band boar Fen --for 6 --modifier 20 --party Band", "party place Rivals Fen")
    gm("hunt start Band boar Fen --days 9", "next", "hunt save 7 --dice 3,3")
    foraged = {"day": 6, "text": "Band foraged for boar in Fen: 6 searches, 6 taken"}
    set_out = {"day": 6, "text": "Band after boar in Fen: set out"}
    assert gm("advance 8 --party Rivals")["nearby"] == [foraged, set_out]
    gm("population take boar 2 --in Fen --party Band")
    last = gm("previously --party Band")["last_deeds"]
    assert (last[0], last[-1]["text"]) == (foraged, "Band killed 2 boar in Fen")


def test_the_first_counts_are_no_news(gm):
    assert gm("party place Band Wood", "evening --party Band")["previously"]["changes"] == []


def test_a_reminder_has_not_passed_while_a_party_has_yet_to_reach_it(gm):
    gm("advance 10 --party Band")
    added = gm("reminder add Fair --on 6 --public")
    assert added["text"].startswith("Public reminder") and not added["warnings"]
    gm("advance 10 --party Rivals")
    assert "has passed" in gm("reminder add Fair --on 6")["warnings"][0]


def test_a_forage_reports_what_it_passes_nearby_as_an_advance_does(gm):
    gm("advance 20 --party Band", "raid add Wood --on 1", "raid add Fen --on 1")
    done = gm("hunt until Rivals boar Wood --for 3 --modifier 9")
    assert done["nearby"] == [{"day": 1, "text": "Wood raided"}]


def test_previously_leaves_out_what_no_longer_counts(gm):
    gm(
        "party place Band Wood",
        "party add Crows --size 4 --rival",
        "raid add Wood --kind besieged",
        "evening",
    )
    gm("population take boar 1 --in Wood --party Crows", "raid add Wood", "advance 100", "raid lift Wood")
    gm(
        "population take boar 2 --in Wood --party Crows",
        "population take boar 3 --in Wood --party Rivals --on 1",
    )
    assert [each["text"] for each in gm("evening --party Band")["previously"]["changes"]] == [
        "Rivals killed 3 boar in Wood",
        "The siege of Wood lifted",
        "Crows killed 2 boar in Wood",
    ]


def test_previously_judges_a_raid_at_a_hex_as_an_advance_does(gm):
    gm("map new 1x15", "hex set 0101 --fill --region Wood", "party place Band 0101")
    gm("raid add Wood --at 0115 --notes far", "raid add Wood --at 0105 --notes near")
    assert [each["text"] for each in gm("previously --party Band")["changes"]] == ["Wood raided: near"]
