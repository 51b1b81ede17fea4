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


async def test_a_menu_lists_only_the_features_in_use(gm):
    gm("party retire Rivals")
    unused = (
        "Merge",
        "Add condition",
        "Captives",
        "Supplies",
        "Member",
        "Bait",
        "Place a",
    )
    async with playing(gm.folder) as player:
        await player.keys("4", "m")
        await player.sees("h Hunt", "Recap", "Anything else")
        menu = await player.look()
        assert [text for text in unused if text in menu] == []
        await player.keys("escape", "1", "m")
        assert (await player.look()).count(" Note ") == 1
    gm("supply set Band rations 9", "population take boar 1 --in Wood --party Band --captured")
    async with playing(gm.folder) as player:
        await player.keys("4", "m")
        await player.sees("Supplies", "Captives")


async def test_a_clock_keeps_the_cursor_and_its_ticks_are_one_line(gm):
    gm("advance 1", "topic add Vex --clock 6", "topic add Osk --clock 4")
    async with playing(gm.folder) as player:
        await player.keys("tab", "down", "=", "=", "=")
        await player.sees("Vex ■■■··· 3/6", "Osk ···· 0/4", "The clock of Vex ticked by 3")
        assert (await player.look()).count("ticked") == 1
        await player.keys("D")
    assert {topic["name"]: topic["open"] for topic in gm("topic list")} == {"Osk": True, "Vex": False}


async def test_next_asks_before_it_waits_on_a_rival_and_a_recap_is_never_theirs(gm):
    gm("party add Crows --size 4 --rival", "hunt start Crows Stag Wood --modifier -3 --days 90")
    async with playing(gm.folder) as player:
        await player.keys("n")
        await player.sees("Nothing lies ahead but a rival's next Save", "(day 90)")
        await player.keys("escape", "down", "down", "R")
        await player.sees("Band: recap")
    assert gm("status")["day"] == 0


async def test_enter_on_a_scheduled_item_offers_to_skip_it(gm):
    gm("raid add Wood --on +40")
    async with playing(gm.folder) as player:
        await player.keys("5", "tab", "enter", "down", "enter")
        await player.sees("Skipped: Wood raided")


async def test_a_late_save_says_its_date_and_the_only_supply_is_filled_in(gm):
    gm("party retire Rivals")
    gm("supply set Band rations 9", "advance 9", "hunt start Band boar Wood --on 2 --days 1")
    async with playing(gm.folder) as player:
        await player.keys("n")
        await player.sees("The Save of 4 Thaw 1")
        await player.keys("escape", ":", "'supplies", "enter", "enter", "enter", "'1", "enter")
        await player.sees("Supply rations", "Type how much they have now")


async def test_a_form_asks_how_something_repeats_only_once_it_has_a_date(gm):
    async with playing(gm.folder) as player:
        await player.keys("r", "'Wood")
        assert "Repeats" not in await player.look()
        await player.keys("enter", "enter", "'+40")
        await player.sees("Repeats", "Chance", "Automatic")
        await player.keys("enter")
        await player.sees("Scheduled: Wood raided")


async def test_a_villains_page_says_what_is_coming_and_a_trend_names_its_range(gm):
    gm("topic add Vex --clock 4 --repeat weekly --notes 'Hates [[Band]]'", "raid add Fen --on +40 --by Vex")
    gm("raid add Wood --on +9", "advance 2", "population take boar 30 --in Wood")
    async with playing(gm.folder) as player:
        await player.keys("6", "tab", "tab")
        await player.sees("0/4 Hates Band", "29 Thaw 1 Clock of Vex fills", "11 Seed 1 Fen raided by Vex")
        assert "Wood raided" not in await player.look()
        await player.keys(":", "'boar", "enter")
        total = gm.count("boar")
        await player.sees(f"high {total + 30}, low {total}")


async def test_the_footer_leaves_out_keys_that_would_be_refused(gm):
    async with playing(gm.folder, (160, 48)) as player:
        await player.keys("7")
        footer = (await player.look()).splitlines()[-1]
        assert "c chase" in footer and "e edit" not in footer
        await player.keys(":", "'boar", "enter")
        footer = (await player.look()).splitlines()[-1]
        assert "K kill" in footer and "F free" not in footer
