"""What every page shares: marks, the add key and the palette."""

from saves.locations import keys_file
from tests.drivers import playing


async def test_rows_marked_under_different_searches_are_edited_together(gm):
    gm("region add Moor --biome heath --terrain clear")
    async with playing(gm.folder) as player:
        await player.keys("2", "/", "'wood", "enter", " ", "/", "'fen", "enter", " ")
        await player.sees("2 marked")
        await player.keys("e", "tab", "'heavy", "ctrl+s")
    terrains = {region["name"]: region["terrain"] for region in gm("region list")}
    assert terrains == {"Wood": "heavy", "Fen": "heavy", "Moor": "clear"}


async def test_only_the_rulings_page_speaks_of_rulings_when_nothing_can_be_added(gm):
    async with playing(gm.folder) as player:
        await player.keys("L", ":", "'add to this page", "enter")
        await player.sees("Nothing can be added here.")
        assert "change a ruling" not in await player.look()
        await player.keys("escape", "8", "+")
        await player.sees("Press Enter to change a ruling.")


async def test_an_action_that_has_lost_its_key_is_run_by_the_name_that_the_screen_gives(gm):
    keys_file().parent.mkdir(parents=True, exist_ok=True)
    keys_file().write_text('note = "e"\n', "utf-8")
    async with playing(gm.folder) as player:
        await player.keys("2", "*")
        await player.sees(":edit edits them together")
        await player.keys(":", "'edit", "enter", "tab", "'heavy", "ctrl+s")
    assert [region["terrain"] for region in gm("region list")] == ["heavy", "heavy"]


async def test_the_months_legend_explains_an_arrival_only_when_there_is_one(gm):
    async with playing(gm.folder) as player:
        await player.keys("5")
        await player.sees("S Save")
        assert "A arrival" not in await player.look()
    gm("map new 4x1", "hex set 0101 0201 0301 0401 --region Wood", "party place Band 0101")
    gm("travel start Band 0401")
    async with playing(gm.folder) as player:
        await player.keys("5")
        await player.sees("A arrival", "○ full")
