"""The timeline, printed and as a page."""

from random import Random

import pytest

import tui
from tests.drivers import playing


@pytest.fixture
def apart(gm):
    """Band kills on day 4 and stands on day 20, with a Save to come on 26. Rivals stand on day 3."""
    gm("hunt start Band boar Wood --days 4", "next --party Band", "hunt save 1 --dice 6,6 --find-die 1")
    gm("hunt finish 1 killed", "advance 16 --party Band", "hunt start Band Stag Fen --days 6")
    gm("hunt start Rivals boar Fen --days 3", "next --party Rivals", "hunt save 3 --dice 2,3")
    gm("raid add Fen --kind besieged --on 6", "raid lift Fen --on 9", "raid add Wood --on 15")
    return gm


def spans(lanes):
    return {
        lane["party"]: (lane["day"], [(span["kind"], span["from"], span["to"]) for span in lane["spans"]])
        for lane in lanes
    }


def test_each_party_has_its_day_and_its_spans(apart):
    assert spans(apart("timeline")) == {
        "Band": (20, [("search", 0, 4), ("search", 20, 26)]),
        "Rivals": (3, [("search", 0, 3)]),
    }
    assert spans(apart("timeline --from 4 --to 19")) == {"Band": (20, [("search", 0, 4)]), "Rivals": (3, [])}
    apart("hunt retire 1")
    assert spans(apart("timeline --to 19"))["Band"] == (20, [])
    apart.refused("timeline --from 9 --to 2", "comes before")
    apart.refused("timeline --to 5000 --by day", "1,000")


def test_the_printed_timeline(apart, capsys):
    assert tui.main(["-c", str(apart.folder), "timeline"]) == 0
    printed = capsys.readouterr().out
    for lane in (
        "Band         ━━━━x               ━│╌╌╌╌S",
        "Rivals       ━━━o│░░░░░░░░░░░░░░░░",
        "Fen                ■■■■──────────────────",
        "Wood                        R────────────",
        "17 behind",
        "│ their today",
    ):
        assert lane in printed, printed


async def test_it_is_legible_in_ascii_and_without_colour(apart, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(apart.folder, ascii=True) as player:
        await player.keys("L")
        await player.sees(
            "====x               =|~~~~S", "===o|................", "####----", "# siege", "Wood"
        )
        assert (await player.look()).isascii()


async def test_what_is_under_the_cursor_opens_and_is_amended(apart):
    async with playing(apart.folder) as player:
        await player.keys("L", "<", "enter")
        await player.sees("Hunt 1: Band after boar in Wood")
        await player.keys("escape", "j", "j", "right", "right", "right", "right", "right", "right", "e")
        await player.sees("besieged", "Amend a raid")
        await player.keys("escape", "x")
        await player.keys("u", "k", "k", "k", "<", "x")
    assert [hunt["from"] for hunt in apart("timeline")[0]["spans"]] == [20]


async def test_it_zooms_scrolls_and_takes_clicks(apart):
    async with playing(apart.folder) as player:
        await player.keys("L", "-", "-")
        await player.sees("by week")
        await player.keys("-", "-", "-", "-")
        await player.sees("by year", "widest zoom")
        await player.keys(*"+++++", "]", "]")
        assert "━" not in (await player.look()).partition("Band")[2].partition("\n")[0]
        await player.keys("g", "3", "enter")
        await player.click("o│")
        await player.sees("Rivals after boar in Fen")
        await player.click("o│")
        await player.sees("Why did they fail?")


async def test_the_past_view_shows_it_as_it_stood(apart):
    async with playing(apart.folder) as player:
        await player.keys("v", "2", "enter", "L")
        await player.sees("THE PAST", "━━━│S")
        assert "siege" not in await player.look()


@pytest.mark.parametrize("world", ["empty", "apart"])
async def test_no_key_upsets_it(world, request):
    keys = Random(1).choices([*"+-<>[]jk", "left", "right", "home", "end"], k=120)
    async with playing(request.getfixturevalue(world).folder, (160, 48)) as player:
        await player.keys("L")
        for start in range(0, len(keys), 6):
            await player.keys(*keys[start : start + 6])
        await player.sees("[Timeline]")


async def test_a_journey_comes_before_its_search(gm):
    gm("party place Band Wood", "travel start Band Fen --days 5", "next --party Band")
    gm("hunt start Band boar Fen --days 3", "party place Rivals Fen")
    assert spans(gm("timeline"))["Band"] == (5, [("travel", 0, 5), ("search", 5, 8)])
    assert gm("advance 5 --party Rivals")["nearby"] == [
        {"day": 5, "text": "Band came to Fen"},
        {"day": 5, "text": "Band after boar in Fen: set out"},
    ]
    async with playing(gm.folder) as player:
        await player.keys("L", "left")
        await player.sees("@>>>>>│╌S", "on the road to Fen, in Wood", "Band to Fen: arrived (days 0 to 5)")


async def test_a_party_that_has_long_stayed_put_is_still_somewhere(gm):
    gm("party place Band Fen", "advance 300")
    async with playing(gm.folder) as player:
        await player.keys("L")
        await player.sees("Band Fen Rivals", "free, in Fen", "Band, in Fen, now on day 300")


def test_a_party_that_merged_late_ends_on_the_day_of_the_merge(gm):
    gm("advance 8", "party merge Rivals Band --on 6")
    assert {lane["party"]: lane["day"] for lane in gm("timeline --from 0")} == {"Band": 8, "Rivals": 6}


async def test_a_repeat_runs_to_the_edge_at_the_widest_zoom_and_the_legend_explains_a_rival(gm):
    gm("party add Host --size 90 --rival", "raid add Wood --on +5 --repeat weekly")
    async with playing(gm.folder) as player:
        await player.keys("L", *"-----")
        await player.sees("by year", "$ Host", "$ rival", "P scheduled")
        assert any(line.endswith("P" * 60 + "│") for line in (await player.look()).splitlines())
