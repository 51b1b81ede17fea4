"""Sieges in lists, and raids in the past view."""

from tests.drivers import playing


async def test_a_lifted_siege_says_so_in_every_list(gm):
    gm("raid add Wood --kind besieged", "advance 4", "raid lift Wood", "advance 1")
    async with playing(gm.folder) as player:
        for key in "122":
            await player.keys(key)
            await player.sees("siege, lifted 5 Thaw 1")
        assert "besieged" not in await player.look()


async def test_the_past_view_steps_through_the_days_and_shows_no_later_raid(gm):
    gm("hunt start Band Stag Wood", "advance 15", "raid add Wood")
    async with playing(gm.folder) as player:
        await player.keys("v", "9", "enter", "enter")
        await player.sees("Hunt 1", "clear terrain")
        assert "raided" not in await player.look()
        await player.keys("escape", "left")
        await player.sees("Day 8 ", "←→ day")
        await player.keys(*["right"] * 7)
        await player.sees("Back to today", "raided today")
