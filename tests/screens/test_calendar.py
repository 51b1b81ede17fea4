from tests.drivers import playing


async def test_a_calendar_is_edited_with_its_month_in_view(gm):
    gm("advance 35", "note late")
    async with playing(gm.folder) as player:
        await player.keys("5", "e", "enter", *["up"] * 11, "end", "backspace", "backspace", "'14")
        await player.sees("Thaw 1", "13   14  ", "The year 1 has 344 days")
        await player.keys("ctrl+s", "ctrl+s")
        await player.sees("9 will show another date", "1 Thaw 1 becomes 15 Icefall -1")
        assert gm("date 0")["date"] == "1 Thaw 1"
        await player.keys("enter")
    assert (gm("date 0")["date"], gm("date")["date"]) == ("15 Icefall -1", "6 Seed 1")


async def test_a_built_in_calendar_is_a_start_and_leaving_asks_first(gm):
    async with playing(gm.folder) as player:
        await player.keys("C", "'greg", "tab", "tab", "tab", " ", "ctrl+s")
        await player.sees("Edit the calendar", "January 2000")
        await player.keys(*["down"] * 7, "enter", "'Julian", "enter", "escape")
        await player.sees("not saved")
        await player.keys("enter", "ctrl+s", "enter")
    assert gm.log()[-1] == "Calendar Julian edited: today is 1 January 2000"


async def test_a_festival_shows_in_both_its_months_and_is_a_stop_between_them(gm):
    gm("calendar edit --month 'Thaw 30; Midwinter festival; Seed 30'", "advance 35")
    async with playing(gm.folder) as player:
        await player.keys("5")
        await player.sees("After Midwinter", "5 Seed 1")
        await player.keys("[")
        await player.sees("Midwinter 1", "day 30")
        await player.keys("[")
        await player.sees("Then Midwinter", "5 Thaw 1")


async def test_ordinary_dice_are_rolled_from_the_form_and_the_palette(gm):
    async with playing(gm.folder) as player:
        await player.keys("d", "'1d20+5")
        await player.sees("6 to 25, on average 15.5", "25 or more: 5.0%")
        await player.keys(*["tab"] * 4, "'14", "enter")
        assert gm.log()[-1] == "Rolled 1d20+5: [14] = 19"
        for typed, rolled in (
            ("roll 2d6", "2d6"),
            ("4d6 keep 3", "4d6kh3"),
            ("d66", "d66"),
            ("5k3 20", "5k3"),
        ):
            await player.keys(":", f"'{typed}", "enter")
            assert gm.log()[-1].startswith(f"Rolled {rolled}:")
        await player.keys(":", "'odds 2d6 7", "enter")
        await player.sees("2d6 reaches TN 7: 58.3%")
