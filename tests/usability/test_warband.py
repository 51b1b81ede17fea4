"""Stumbles of a GM with one party, a villain and a rival."""

from tests.drivers import playing


async def test_today_draws_every_day_of_the_week_beside_the_story(gm):
    gm("advance 1", "note Bells")
    async with playing(gm.folder) as player:
        await player.sees("Lately", "Sun Moo Fir Wat Tre Gol Ear", "27 28")


async def test_a_page_quotes_one_row_of_a_table_that_mentions_it(gm):
    gm("table add moor --row 'A pedlar' --row 'A boar, rooting' --row 'Fog' --row 'Two boars'")
    async with playing(gm.folder) as player:
        await player.keys(":", "'boar", "enter")
        await player.sees("Mentioned in", "A boar, rooting (and 1 more)")
        assert "pedlar" not in (await player.look()).split("╰")[0]


async def test_a_search_looks_finished_only_on_its_last_day(gm):
    gm("hunt start Band Stag Wood --days 90", "advance 89")
    async with playing(gm.folder) as player:
        await player.sees("■■■■■· 89/90")
