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


async def test_the_add_key_asks_what_on_a_page_that_lists_nothing_to_add(gm):
    async with playing(gm.folder) as player:
        await player.keys("+")
        await player.sees("Add what?", "Note", "Creature something to hunt", "Topic")
        await player.keys("down", "down", "enter")
        await player.sees("Add a region")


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
