"""Today is a briefing."""

import pytest

import tui
from tests.drivers import GM, playing
from tests.scenes import SIZES

ENTER = "enter"
FEASTS = """
name = "Feasts"
today = "1 Early 1"
weekdays = ["Work", "Rest"]
months = [
    { name = "Early", days = 10 },
    { name = "Lantern Night", days = 1, festival = true },
    { name = "Late", days = 9 },
]
seasons = [{ name = "wet", start = "1 Early" }, { name = "dry", start = "1 Late" }]
"""


def status(gm, capsys):
    assert tui.main(["-c", str(gm.folder), "status"]) == 0
    return capsys.readouterr().out


@pytest.fixture
def feasts(tmp_path):
    (tmp_path / "feasts.toml").write_text(FEASTS)
    return GM(tmp_path / "feasts", "--calendar feasts.toml")


def test_it_tells_what_is_coming_who_is_idle_and_what_is_scarce(gm, capsys):
    gm(
        "raid add Fen",
        "population set boar 3 --in Wood",
        "hunt start Band Stag Wood",
        "reminder add Moot --on 4",
    )
    told = " ".join(status(gm, capsys).split())
    assert "Rivals 4 people" in told and "Coming up 5 Thaw 1, in 4 days Moot" in told
    assert "Moon" not in told
    for words in (
        "in 30 days Last day of the -1 in Fen",
        "in 90 days Save of Band, for Stag",
        "Summer begins",
    ):
        assert words in told
    assert "3 of 100 left in Wood; regrowth is off" in told
    gm("ruling set regrowth on")
    assert "regrowth is off" not in status(gm, capsys)


def test_a_save_is_one_row_in_the_gms_calendar(gm, capsys):
    gm("hunt start Band boar Wood", "advance 1", "hunt save 1 --total 10 --pause", "hunt save 1 --find-die 5")
    rows = [row for row in status(gm, capsys).partition("Lately")[2].splitlines() if "after boar" in row]
    assert [" ".join(row.split()) for row in rows] == [
        "2 Thaw 1 Band after boar in Wood: Found its lair, but not the creature"
    ]


def test_an_advance_reports_what_it_goes_by(feasts):
    feasts("raid add Elderwood")
    assert feasts("advance 11")["passed"] == ["Lantern Night (Lantern Night 1)", "dry began (1 Late 1)"]
    assert not any("Elderwood" in each for each in feasts("advance 19")["passed"])
    assert "the -1 in Elderwood ended (Lantern Night 2)" in feasts("advance 1")["passed"]
    long = feasts("advance 100000")["passed"]
    assert long[0] == "Lantern Night (5,000 times from Lantern Night 3)"
    assert len(long) == 5


def test_a_penalty_has_not_ended_while_another_raid_counts(gm):
    assert gm("raid add Wood", "advance 10", "raid add Wood", "advance 25")["passed"] == []


def test_a_reminder_waits_until_it_is_dismissed(gm):
    gm("reminder add Pay --on 2 --repeat weekly", "hunt start Band boar Wood --days 3")
    gm.refused("reminder dismiss 1", "not waiting")
    assert gm("next", "status")["reminders"] == [1]
    assert gm("reminder dismiss 1", "status")["reminders"] == []
    assert gm("undo", "status")["reminders"] == [1]
    assert gm("status --on 1")["reminders"] == []
    assert gm("undo", "status")["reminders"] == []


async def test_a_waiting_reminder_does_not_block_the_next_decision(gm):
    gm(
        "reminder add Pay --on 1",
        "reminder add Moot --on 1",
        "hunt start Band boar Wood --days 5",
        "advance 2",
    )
    async with playing(gm.folder) as player:
        await player.sees("Waiting on you", "enter dismiss")
        await player.keys(ENTER, "n")
        await player.sees("The Save")
        assert gm("status")["reminders"] == [2]
        await player.keys("escape", "D")
    assert gm("status")["reminders"] == []


async def test_it_is_pinned_to_those_at_the_table(gm):
    gm("hunt start Rivals Stag Wood", "advance 5 --party Rivals", "evening --party Band")
    async with playing(gm.folder) as player:
        await player.sees("Now", "Band")
        assert "after Stag" not in await player.look()
        assert "Save of Rivals" not in await player.look()


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("world", ["empty", "glass"])
async def test_a_new_campaign_is_not_mostly_blank(request, world, size):
    async with playing(request.getfixturevalue(world).folder, size) as player:
        body = (await player.look()).splitlines()[3:-4]
    assert sum(bool(row[: size[0] // 2].strip()) for row in body) > len(body) * 2 / 3


async def test_enter_leads_through_an_empty_world_to_a_hunt(empty):
    async with playing(empty.folder) as player:
        await player.keys(ENTER, "'Wood", ENTER, "'forest", "ctrl+s")
        await player.keys(ENTER, "'elk", "ctrl+s")
        await player.keys(ENTER, ENTER, "w", ENTER, ENTER, "'50", ENTER)
        await player.keys(ENTER, "'Us", ENTER, "4", "ctrl+s")
        await player.keys("h", ENTER, ENTER)
        await player.sees("Us set out after elk in Wood")
        screen = (await player.look()).lower()
    assert not any(word in screen for word in ("hex", "group", "behind"))


async def test_a_hunt_from_a_region_offers_what_lives_there(gm):
    gm("party retire Rivals", "creature add ant --rarity common")
    async with playing(gm.folder) as player:
        await player.keys("2", "h", ENTER, ENTER)
        await player.sees("Band set out after boar in Fen")
