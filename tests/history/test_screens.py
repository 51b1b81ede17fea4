"""Correcting by keyboard, from the line that tells of it."""

from tests.drivers import playing


async def test_amending_starts_on_what_the_line_tells_of(gm):
    gm.hunt("4,4")
    gm("next", "hunt save 1 --dice 5,5 --find-die 1", "hunt finish 1 killed --count 2")
    async with playing(gm.folder) as player:
        await player.keys("6", "down", "e")
        await player.sees("› Save of day 2")
        await player.keys("escape", "up", "e")
        await player.sees("› The fate")
        await player.keys("enter", "tab", "ctrl+u", "5", "ctrl+s")
    assert gm.count("boar", "Wood") == 95


async def test_a_forages_line_asks_which_of_its_searches_is_meant(gm):
    gm("hunt until Band boar Wood --for 3 --modifier 20 --each 2")
    async with playing(gm.folder) as player:
        await player.keys("6", "x")
        await player.sees("which search?")
        await player.keys("down", "enter")
    assert [gm.count("boar", "Wood", day) for day in "123"] == [98, 98, 96]
