"""The UI, for a table that is behind."""

import pytest

from rules.records.world import Party, Region
from rules.state.active_group import playing_group
from saves.store.ledger import Ledger
from tests.drivers import playing


@pytest.fixture
def behind(gm):
    """Rivals are at the table on day 5. Band is on day 40, with a Save due."""
    gm("advance 5", "advance 33 --party Band", "hunt start Band boar Wood --days 2", "next --party Band")
    gm("raid add Fen --on 30", "evening --party Rivals")
    return gm


def days(gm):
    return {party["name"]: party["day"] for party in gm("party list")}


async def test_one_table_sees_none_of_it(gm):
    async with playing(gm.folder) as player:
        for keys, unseen in ((["b"], "Parties  "), (["E"], "For "), (["N"], "For "), (["4"], "Where")):
            gm("table add ruins --row '1-6 Rats'" if keys == ["b"] else "status")
            await player.keys(*keys)
            assert unseen not in "".join((await player.look()).splitlines()[2:])
            await player.keys("escape")
        await player.keys("b")
        await player.sees("Time will pass for every party", "press t")
        await player.keys("enter")
        assert not player.app.ui.dialogs
        assert "Band" not in (await player.look()).splitlines()[0]


async def test_the_header_and_undo_follow_the_table(behind):
    async with playing(behind.folder) as player:
        await player.sees("Rivals", "Day 5 ", "35 days behind")
        await player.keys("t", "enter")
        await player.sees("Previously", "Day 40 ", "Band after boar in Wood: Save due today")
        await player.keys("escape", "u")
        await player.sees("Day 5 ", "35 days behind")


async def test_hunting_repeating_and_advancing_are_for_the_table_alone(behind):
    async with playing(behind.folder) as player:
        await player.keys("w", "'boar", "enter")
        await player.sees("Where should Rivals hunt boar?")
        await player.keys("escape", "h", "'boar", "enter", "'fen")
        assert "raided" not in (await player.look())
        await player.keys("ctrl+s", "n", "'23", "enter")
        while player.app.ui.dialogs:
            await player.keys("escape")
        await player.keys(".", "a", "enter")
        await player.sees("1 day passed for Rivals")
    assert days(behind) == {"Band": 40, "Rivals": 7}  # boar take a day to search for
    assert [span["from"] for span in behind("timeline")[1]["spans"]] == [5, 6]


async def test_what_is_undated_takes_the_tables_day(behind):
    async with playing(behind.folder) as player:
        await player.keys("N", "'Word", "enter", "r", "'wood", "ctrl+s", "p", "'boar", "enter")
        await player.keys("'fen", "enter", "enter", "'50", "ctrl+s")
    assert [entry["day"] for entry in sorted(behind("log"), key=lambda entry: entry["id"])[-3:]] == [5, 5, 5]


async def test_the_month_and_the_past_go_by_the_tables_day(behind):
    async with playing(behind.folder) as player:
        await player.keys("v", "'yesterday", "enter")
        await player.sees("THE PAST", "Day 4 ")
        await player.keys("escape", "v", "'31", "enter")
        await player.sees("AHEAD", "Day 31 ")
        await player.keys("escape", "5", "right", "right", "enter")
        await player.sees("A day to come", "See the world then")
        await player.keys("enter")
    assert days(behind) == {"Band": 40, "Rivals": 7}


async def test_another_terminal_leaves_the_table_on_its_day(behind):
    async with playing(behind.folder) as player:
        behind("hunt abandon 1", "advance 10")
        assert player.app.ui.catch_up()
        await player.keys("4")
        await player.sees("Day 5 ", "45 days behind", "5, 45 behind")


async def test_one_choice_catches_up(behind):
    behind("party place Rivals Fen")
    async with playing(behind.folder) as player:
        await player.keys("A", "enter")
        await player.sees("Day 40 ", "Nearby, 1 Seed 1: Fen raided")
    assert days(behind) == {"Band": 40, "Rivals": 40}


async def test_hunters_of_no_party_and_rulings_go_by_the_table(behind):
    behind("hunter add Akane")
    async with playing(behind.folder) as player:
        await player.keys("c", "'aka", "enter", "ctrl+s", "escape", "8", "enter", "down", "ctrl+s")
    chase, ruling = sorted(behind("log"), key=lambda entry: entry["id"])[-2:]
    assert (chase["kind"], chase["day"], ruling["kind"], ruling["day"]) == ("chase", 5, "ruling", 5)


async def test_a_form_offers_those_at_the_table_first(behind):
    async with playing(behind.folder) as player:
        await player.keys("R")
        await player.sees("› Rivals", "day 5")


async def test_n_on_the_map_is_about_the_hex_and_its_region(glass):
    async with playing(glass.folder) as player:
        player.app.ui.pages.show("Map")
        region = player.app.ui.page.named_at_cursor(Region)
        await player.keys("N", "'Cairns", "enter")
    assert glass("notes list")[-1]["about"] == ["Warden's Lodge", region.name]


def test_a_party_that_splits_off_stays_in_the_active_group(behind):
    behind("party edit Rivals --size 6", "party split Rivals Scouts --size 2")
    campaign = Ledger(behind.folder).campaign
    names = [campaign.require(Party, party).name for party in playing_group(campaign).parties]
    assert names == ["Rivals", "Scouts"]


async def test_a_table_that_is_behind_sees_what_the_world_has_had_since(gm):
    gm("topic add Rite --clock 2 --repeat 'every 2 days'", "topic add Flood --clock 9 --repeat daily")
    gm("evening --party Band", "advance 3 --party Band", "raid add Fen", "advance 1 --party Band")
    gm("party split Band Scouts --size 1", "hunt start Scouts boar Wood --days 2", "evening --party Rivals")
    async with playing(gm.folder, (160, 48)) as player:
        await player.sees(
            "in 3 days Fen raided, as played already",
            "in 4 days Clock of Rite fills",
            "in 9 days Clock of Flood fills",
            "Save: Scout",  # which did not exist on their day
        )


async def test_a_group_that_has_split_is_offered_as_a_table_and_merges_back(gm):
    gm("party add Aides --size 2", "evening --party Rivals", "party split Rivals Scouts --size 1")
    gm("evening --party Band")
    async with playing(gm.folder) as player:
        await player.keys("t", "end", "up", "enter", "escape")
        await player.sees("· Rivals, Scouts")
        await player.keys("4", "end", ":", "'merge", "enter", "ctrl+s")
        await player.sees("Scouts merged into Rivals")


async def test_previously_tells_a_raid_of_their_own_evening_once(gm):
    gm("party place Band Fen", "evening --party Band", "raid add Fen", "evening --party Rivals")
    async with playing(gm.folder) as player:
        await player.keys("t", "enter")
        await player.sees("Evening 1", "Fen raided")
        assert "changed near them" not in (await player.look()).casefold()


@pytest.mark.parametrize(
    ("keys", "chosen"),
    [(["'riv"], "Rivals"), (["'kes"], "Kestrels"), (["'jjk"], "Kestrels"), (["'riv", "home", "'b"], "Band")],
)
async def test_typing_a_name_chooses_that_table(behind, keys, chosen):
    behind("party add Kestrels --size 2")
    async with playing(behind.folder) as player:
        await player.keys("t", *keys, "enter")
        assert f"· {chosen} " in (await player.look()).splitlines()[0]
