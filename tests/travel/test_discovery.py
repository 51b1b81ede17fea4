"""What each party has found, sharing maps, and an expedition by keyboard."""

import pytest

from rules.players.projection import Projection
from saves.handouts.files import party_map_grid
from saves.live_view import Follower
from saves.maps.svg import svg
from tests.drivers import playing


@pytest.fixture
def tomb(plain):
    plain("party place Rivals 0302", "hex set 0302 --name Tomb --secret --text 'A mossy door' --notes Wight")
    return plain


def places(gm, party):
    return [(each["hex"], each["name"], each["text"]) for each in gm(f"knowledge {party}")["places"]]


def mapped(gm, flags):
    return {each["hex"]: each for each in gm(f"export map {flags}")}


def test_only_the_party_that_found_a_place_learns_it(tomb):
    found = tomb("hex discover 0302 --party Band")["id"]
    assert (places(tomb, "Band"), places(tomb, "Rivals")) == ([("0302", "Tomb", "A mossy door")], [])
    assert [mapped(tomb, f"--party {party}")["0302"]["name"] for party in ("Band", "Rivals")] == ["Tomb", ""]
    assert "Band found Tomb (hex 0302). A mossy door." in tomb("recap Band --all")["markdown"]
    assert "Wight" not in tomb("knowledge Band")["markdown"]
    tomb(f"fog retire {found}")
    assert places(tomb, "Band") == [] and "Tomb" not in tomb("recap Band --all")["markdown"]
    tomb.refused("hex discover 0303 --party Band", "no place")


def test_a_discovery_is_told_as_on_its_day_and_gives_no_later_secret(tomb):
    tomb("hex set 0201 --text 'A well'", "hex discover 0302 0201 --party Band", "advance 2 --party Band")
    tomb("hex set 0302 --text 'In ruins'", "hex set 0201 --name Hideout --secret --text Bandits")
    told = tomb("recap Band --all")["markdown"]
    assert "A well. A mossy door." in told and "Hideout" not in told
    assert places(tomb, "Band") == [("0302", "Tomb", "In ruins")]
    assert "with Tomb. In ruins. " in tomb("travel step Band s")["read_aloud"]
    tomb("hex discover 0201 --party Band")
    assert ("0201", "Hideout", "Bandits") in places(tomb, "Band")
    tomb("hex set 0303 --name Cave --secret")
    tomb.refused("hex discover 0303 --party Rivals", "on day 0", "holds from that day")
    assert "Tomb (hex 0302)" in tomb("map new 2x2 --replace", "recap Band --all")["markdown"]


def test_a_days_finds_losses_and_kills_are_told_in_order(tomb):
    tomb(
        "party lose Band 1", "population take boar 1 --in Wood --party Band", "hex discover 0302 --party Band"
    )
    assert [each["text"].split()[1] for each in tomb("recap Band --all")["items"]] == [
        "lost",
        "killed",
        "found",
    ]


@pytest.mark.parametrize("stop", [[], ["travel stop Band"]], ids=["halted", "stopped"])
def test_another_goal_keeps_a_halt_that_is_on_the_way(tomb, stop):
    tomb("travel start Band 0305 --explore", "next", "party split Band Scouts --size 1", *stop)
    tomb("travel amend 1 --to 0304")
    assert [tomb(f"party show {party}")["hex"] for party in ("Band", "Scouts")] == ["0302", "0302"]
    assert "0304" not in tomb("fog show Band")
    if not stop:
        tomb.refused("party merge Scouts Band", "on journey 1", "Stop it first")
        assert (tomb("next")["day"], tomb("party show Band")["hex"]) == (1, "0304")


def test_a_shared_map_gives_what_was_known_then_and_no_visit(tomb):
    tomb("hex discover 0302 --party Rivals", "advance 2", "fog share Rivals Band", "fog reveal Rivals 0510")
    theirs = mapped(tomb, "--party Band")
    assert theirs["0302"]["name"] == "Tomb" and "0303" in theirs and "0510" not in theirs
    assert [label for label in theirs if theirs[label]["visited"]] == ["0301"]
    assert "0303" not in tomb("fog show Band --on 1")
    tomb.refused("fog share Band Band", "another party")
    tomb("advance 9 --party Band")
    tomb.refused("fog share Rivals Band --on 5", "Rivals is on day 2")


def test_the_map_of_two_parties_has_what_either_knows(tomb):
    tomb("hex discover 0302 --party Band", "fog reveal Rivals 0510")
    both = mapped(tomb, "--party Band --party Rivals")
    assert both.keys() == {*tomb("fog show Band"), *tomb("fog show Rivals")}
    assert (both["0302"]["name"], both["0302"]["visited"]) == ("Tomb", True)


def test_an_unseen_goal_is_a_direction_unless_it_was_given_as_a_region(plain):
    plain("hex set 0112 0512 --line --region Fen", "travel start Band 0312")
    told = plain("recap Band --all")["markdown"]
    assert "to the south" in told and "Fen" not in told
    assert "for Fen" in plain("travel amend 1 --to Fen", "recap Band --all")["markdown"]


def test_text_for_players_comes_back_from_a_hex_key(tomb):
    tomb("export map --out key.csv", "map new 2x2 --replace", "import map key.csv --replace")
    assert [tomb("hex show 0302")[key] for key in ("text", "notes")] == ["A mossy door", "Wight"]


def test_secret_later_and_others_facts_change_nothing_that_a_party_is_shown(tomb):
    def shown():
        ledger = tomb.ledger
        projection = Projection.named(ledger.campaign, ledger.past, "Band")
        files = svg(projection.chart()), party_map_grid(projection.chart())
        return projection.view(), files, tomb("knowledge Band"), tomb("recap Band --all")

    tomb("party place Rivals 0510", "travel step Band s s --party Band", "travel start Band 0312 --explore")
    before = shown()
    for line in (
        "hex set 0302 --name Crypt --text 'Open now' --notes Lich --on 0",
        "hex set 0303 --name Cave --secret --on 0",
        "hex set 0305 --road --river --name Mill --text Flour --on 0",
        "hex set 0312 --region Fen --name Tower",
        "hex discover 0302 --party Rivals",
        "travel step Rivals n n n n n n --party Rivals",
        "party add Osk --size 9 --rival",
        "party place Osk 0303",
        "advance 5 --party Rivals",
        "hex set 0301 --terrain swamp --name Ruin",
        "map edit --size 9x14",
        "raid add Wood --at 0303 --on 1",
    ):
        tomb(line)
        assert shown() == before, line


async def test_an_expedition_of_two_groups_by_keyboard(plain):
    plain("hex set 0303 --name Tomb --secret --notes 'A sleeping wight' --text 'A mossy door'")
    plain("party place Rivals 0307", "evening --party Band")
    async with playing(plain.folder) as player:
        await player.keys(":", "'step by", "enter", "down", "down")
        await player.sees("12 miles left today", "Read aloud", "sleeping wight")
        await player.keys("V", "ctrl+s", "pagedown")
        await player.sees("0403 Band", "6 miles left")
        await player.keys("u")
        await player.sees("0303 Band", "12 miles left")
        await player.keys("right")
        await player.sees("No hex lies due east")
        await player.keys("escape", "t", "down", "enter", "escape", ":", "'journey", "enter")
        await player.keys("enter", "'Band")
        await player.sees("36 miles", "Passes   Tomb", "[x]")
        await player.keys("ctrl+s", "n")
        await player.sees("Rivals met Band in Wood (0303)")
        assert places(plain, "Rivals") == []
        await player.keys(":", "'share map", "enter", "'Rivals", *["tab"] * 4, "'Band", "ctrl+s")
        await player.sees("Band shared their map with Rivals")
    assert places(plain, "Band") == places(plain, "Rivals") == [("0303", "Tomb", "A mossy door")]


async def test_the_gm_rewords_or_hides_a_road_encounter_before_it_reaches_the_recap(plain):
    def met():
        return [each["text"] for each in plain("knowledge Band")["encounters"]]

    plain("table add forest --dice 1d2 --row '1-2 2 boar'", "ruling set travel-encounters 1")
    plain("travel start Band 0312")
    async with playing(plain.folder) as player:
        await player.keys("n")
        await player.sees("Band have an encounter")
        assert met() == [] and "boar" not in plain("recap Band --all")["markdown"]
        await player.keys("end", "' asleep", "enter")
        await player.sees("Were any killed?", "2 came")
        await player.keys("ctrl+s", "n", "tab", " ")
        await player.keys("ctrl+s", "escape")
    assert (met(), plain("party show Band")["day"]) == (["2 boar asleep (Wood)"], 2)
    assert plain.count("boar", "Wood") == 100


async def test_six_keys_move_the_cursor_and_a_slash_searches_the_key(plain):
    plain("hex set 0509 --notes 'The baron hid a ring here'")
    async with playing(plain.folder) as player:
        await player.keys(":", "'step by", "enter", "'Band", "enter", "escape")
        for key, label in (
            ("pagedown", "0401"),
            ("'", "0502"),
            ("end", "0402"),
            ("[", "0302"),
            ("]", "0401"),
        ):
            await player.keys(key if key != "'" else "''")
            await player.sees(label)
        await player.keys("/", "'ring baron", "enter")
        await player.sees("0509", "The baron hid")


@pytest.mark.parametrize("behind", [False, True])
def test_every_meeting_of_rivals_on_one_day_is_told(plain, behind):
    if behind:
        plain("advance 1 --party Rivals")
    for name, start in (("Crows", "0101"), ("Osk", "0102"), ("Wolves", "0104")):
        plain(f"party add {name} --size 4 --rival", f"party place {name} {start}")
    plain("travel start Crows 0112")
    first = plain(f"advance 9 --party {'Rivals' if behind else 'Band'}")["halted"]
    second = plain("advance 9 --party Band")["halted"]
    assert [halt["text"] for halt in first + second] == [
        "Crows met Osk in Wood (0102)",
        "Crows met Wolves in Wood (0104)",
    ]


def test_the_players_screen_waits_for_the_gm_to_see_a_road_encounter(plain):
    screen = Follower(plain.folder, "Band")

    def watched():
        view = screen.look()
        met = [each.text for each in view.sheet.encounters]
        assert str(view.story.passages).count("an encounter") == len(met)
        return met

    plain("table add forest --dice 1d2 --row '1-2 Wolves'", "ruling set travel-encounters 1")
    plain("party edit Band --pace 6", "travel start Band 0312", "next")
    assert watched() == []
    assert "Wolves" in plain("recap Band")["markdown"]  # the GM has been shown it, and asks for this
    plain("notes edit 1 --text Dogs", "next", "notes edit 2 --for ''", "next", "notes edit 3 --for Band")
    assert watched() == ["Dogs (Wood)", "Wolves (Wood)"]
    foraged = plain("hunt until Rivals boar Fen --for 9")
    assert (foraged["days"], foraged["stopped"], len(watched())) == (1, "encounter", 2)
    plain("next")
    assert len(watched()) == 3


def test_a_party_that_splits_off_knows_the_raids_that_it_had_heard_of(gm):
    gm("raid add Wood --tell Band", "party split Band Scouts --size 1", "raid add Fen --tell Band")
    assert [each["text"] for each in gm("knowledge Scouts")["raids"]] == ["Wood was raided."]


@pytest.mark.parametrize(
    ("land", "before"),
    [("jungle ruin", "jungle"), ("green large-town", "green"), ("Hills with a Cave", "Hills"), ("keep", "")],
)
def test_the_land_does_not_give_a_secret_place_away(tomb, land, before):
    tomb(f"hex set 0302 --land '{land}'")
    assert mapped(tomb, "--party Band")["0302"]["land"] == before
    tomb("hex discover 0302 --party Band")
    assert mapped(tomb, "--party Band")["0302"]["land"] == land
