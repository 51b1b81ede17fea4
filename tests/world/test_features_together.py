"""The story, the schedule and supplies, with renaming, merges, a party that is behind and the past view."""

import shlex

import pytest

import tui
from rules import Refusal
from saves.live_view import Follower


@pytest.fixture
def printed(gm, capsys):
    def run(line):
        capsys.readouterr()
        assert tui.main(["-c", str(gm.folder), *shlex.split(line)]) == 0
        return "".join(capsys.readouterr())

    return run


def test_an_edit_says_when_a_later_one_ends_it(gm, printed):
    gm("map new 3x3", "party place Band 0202", "topic add Marra", "hunter add Ishi", "advance 10")
    for edit, early, late, other in [
        ("topic edit Marra", "--notes early", "--notes late", "--kind lich"),
        ("region edit Wood", "--terrain rough", "--terrain heavy", "--river"),
        ("creature edit boar", "--yield hides=1", "--yield hides=2", "--yield rations=3"),
        ("party edit Band", "--notes early", "--notes late", "--boats"),
        ("hunter edit Ishi", "--set hunting=1", "--set hunting=2", "--set spears=3"),
        ("hex set 0202", "--notes early", "--notes late", "--name Ford"),
        ("ruling set", "depleted 1", "depleted 2", "out-of-season 1"),
    ]:
        gm(f"{edit} {late} --on 8")
        assert "only until" not in printed(f"{edit} {other} --on 5"), edit
        assert "An edit of day 8" in printed(f"{edit} {early} --on 5"), edit
        assert "only until" not in printed(f"{edit} {early} --on 9"), edit


def test_every_list_shows_a_link_by_its_present_name(gm, printed):
    gm("topic add Marra", "topic add Debt --notes 'To [[Marra]]'", "evening 'At [[Marra]]'", "note Bells")
    gm("reminder add 'Pay [[Marra]]' --on +1", "advance 1", "topic edit Marra --name Lich")
    for view, texts in [
        ("topic list", ["To Lich"]),
        ("evenings list", ["At Lich"]),
        ("reminder list", ["Pay Lich"]),
        ("status", ["At Lich", "Pay Lich"]),
    ]:
        shown = printed(view)
        assert all(text in shown for text in texts) and "Marra" not in shown, shown


def test_a_scheduled_raid_a_condition_and_a_gift_can_link_to_a_topic(gm):
    gm("topic add Marra", "raid add Wood --on +9 --notes 'Torches of [[Marra]]'")
    gm("condition add 'Curse of [[Marra]]' --value -1")
    gm("population take boar 1 --in Wood --party Band --captured", "creature give boar --to '[[Marra]]'")
    links = sorted(gm("topic show Marra")["links"])
    assert links == ["Curse of [[Marra]]", "Torches of [[Marra]]", "[[Marra]]"]
    assert [found["text"] for found in gm("search torches")] == ["Torches of [[Marra]]"]


def test_the_past_view_says_how_far_behind_a_party_was_then(gm, printed):
    gm("advance 4", "advance 6 --party Band")
    assert "behind" not in printed("party list --on 3")
    assert "4, 2 behind" in printed("party list --on 6")
    assert "4, 6 behind" in printed("party list")


def test_an_item_that_is_restored_after_its_day_says_that_it_will_not_happen(gm, printed):
    gm("raid add Wood --on +2", "schedule retire 1", "advance 1")
    assert "will not happen" not in printed("schedule restore 1")
    gm("schedule retire 1", "advance 5")
    assert "will not happen" in printed("schedule restore 1")


def test_a_topic_with_marks_in_its_name_comes_back_from_a_vault(gm, empty):
    gm("topic add 'Quest: the *ford*' --notes Wet", "export vault notes")
    empty("import topics notes")
    assert [(each["name"], each["notes"]) for each in empty("topic list")] == [("Quest: the *ford*", "Wet")]


def test_the_players_screen_takes_a_rival_for_no_party(gm):
    gm("party add Crows --size 2 --rival")
    with pytest.raises(Refusal, match="no party of that name"):
        Follower(gm.folder, "Crows").look()


def schedule_for_crows(gm):
    gm("party add Crows --size 2 --rival", "topic add Marra")
    gm("population take boar 5 --in Wood --party Crows --on 3 --auto")
    gm("raid add Wood --by Crows --tell Rivals --on 3 --auto", "raid add Fen --by Marra --on 3 --auto")


def test_what_is_scheduled_for_a_party_passes_to_the_one_that_it_joins(gm):
    schedule_for_crows(gm)
    gm("party add Rooks --size 2 --rival", "supply set Rooks hides 0", "creature edit boar --yield hides=1")
    gm("party merge Crows Rooks", "party merge Rivals Band", "advance 3")
    assert {raid["by"] for raid in gm("raid list")} == {"Rooks", "Marra"}
    assert gm("supply list Rooks")[0]["amount"] == 5
    assert "Wood was raided" in gm("recap Band")["markdown"]


@pytest.mark.parametrize("end", ["party retire Crows", "party lose Crows 2"])
def test_those_who_are_gone_do_nothing_that_was_scheduled(gm, printed, end):
    schedule_for_crows(gm)
    gm(end, "topic retire Marra")
    assert printed("advance 3").count("Did not happen") == 3
    assert (gm("raid list"), gm.count("boar", "Wood")) == ([], 100)


def test_a_rival_with_nobody_left_stops_hunting(gm, printed):
    gm("party add Crows --size 2 --rival", "hunt start Crows boar Wood --days 5 --modifier +20")
    gm("advance 1", "party lose Crows 2")
    assert "nobody is left to hunt" in printed("advance 10")
    assert (gm("hunt show 1")["saves"], gm.count("boar", "Wood")) == ([], 100)
    gm("party retire Crows")


def test_an_older_sheet_does_not_bring_back_a_member_who_left_in_play(gm):
    gm(
        *(f"hunter add {name} --party Band" for name in ("Ishi", "Jun", "Kei")),
        "export hunters --out old.csv",
    )
    gm("party lose Band 1 --hunter Ishi", "party split Band Scouts --size 1 --hunter Jun")
    gm("hunter edit Kei --party Rivals")
    assert "Ishi" in gm("import hunters old.csv")["warnings"][0]
    assert [gm(f"party show {party}")["members"] for party in ("Band", "Scouts")] == [["Kei"], ["Jun"]]


def test_a_member_cannot_join_a_party_after_its_merge(gm):
    gm("hunter add Ishi", "advance 5", "party merge Rivals Band")
    gm.refused("hunter edit Ishi --party Rivals", "merged into Band")
    gm("hunter edit Ishi --party Rivals --on 2")
    assert gm("party show Band")["members"] == ["Ishi"]
