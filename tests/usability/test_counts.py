"""Counts are set where the GM is looking."""

from tests.drivers import playing

ENTER, TAB = "enter", "tab"


async def test_a_new_creature_takes_its_counts_in_its_own_form(gm):
    async with playing(gm.folder) as player:
        await player.keys("3", "+", "'elk", ENTER, "'unc", ENTER)
        assert "In Fen" not in await player.look()  # no row for a region where it has no count
        await player.keys(*[TAB] * 5, "'fen", ENTER, "'wood", ENTER, TAB, "'12", "ctrl+s")
    assert gm("population show elk")["regions"] == {"Fen": 12, "Wood": 12}
    gm("undo")
    assert "elk" not in [each["name"] for each in gm("creature list")]


async def test_a_sign_makes_an_arrival_or_a_take_in_either_form(gm):
    async with playing(gm.folder) as player:
        await player.keys("3", "e")
        await player.sees("In Fen", "100 of 100")
        await player.keys(*[TAB] * 8, "'+2", TAB, "'-2", "ctrl+s")
        assert gm("population show boar")["regions"] == {"Fen": 102, "Wood": 98}
        await player.keys("2", "e", *[TAB] * 5, "'-10", "ctrl+s")
    assert gm.count("boar", "Fen") == 92


async def test_among_many_regions_the_rest_are_picked_by_name(gm):
    gm(*(f"region add Moor{number} --biome moor --terrain clear" for number in range(9)))
    async with playing(gm.folder) as player:
        await player.keys("3", "e", *[TAB] * 10, "'moor7", ENTER, "ctrl+s")
        await player.sees("Give the count for Moor7")
        await player.keys("5", "ctrl+s")
    assert gm.count("boar", "Moor7") == 5


def test_a_new_region_is_stocked_only_when_asked(gm):
    gm(
        "creature add deer --rarity common --habitat forest",
        "creature add crab --rarity common --habitat shore",
    )
    assert gm("region add Grove --biome Forest --terrain rough")["stocked"] == []
    assert "Grove" not in gm("population show deer")["regions"]
    # The boar has no habitats, but lives in a forest. The Stag's range is the GM's to widen.
    assert gm("region add Holt --biome forest --terrain rough --stock")["stocked"] == ["boar", "deer"]
    assert gm.count("deer", "Holt") == gm.count("deer", "Wood")
    gm("population set deer 0 --in Grove")
    assert gm("region stock Grove")["stocked"] == ["boar"]
    assert gm.count("deer", "Grove") == 0
    gm.refused("region stock Grove", "No other creature")


async def test_the_form_offers_to_stock_a_new_region(gm):
    async with playing(gm.folder) as player:
        await player.keys("2", "+", "'Holt", ENTER, "'for", ENTER, "ctrl+s")
        await player.sees("Stock Holt?", "boar")
        await player.keys(ENTER)
    assert gm.count("boar", "Holt") > 0
