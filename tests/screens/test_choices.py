"""Text that is none of a field's choices is refused, and not taken for one of them."""

from tests.drivers import playing


async def test_captives_are_not_freed_by_a_fate_that_is_not_listed(gm):
    gm("population take boar 3 --in Wood --party Band --captured")
    async with playing(gm.folder) as player:
        await player.keys("F", "enter", "'dead", "ctrl+s")
        assert gm.count("boar") == 197
        await player.sees("released, killed")


async def test_regions_are_not_edited_with_a_river_that_is_neither_yes_nor_no(gm):
    async with playing(gm.folder) as player:
        await player.keys("2", "*", "e", "tab", "'heavy", "tab", "'true", "ctrl+s")
        assert gm("region show Wood")["terrain"] == "clear"
        await player.sees("yes, no")
