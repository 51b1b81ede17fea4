"""Entering late and correcting, by keyboard."""

from tests.drivers import playing


async def test_a_forgotten_hunt_is_entered_and_played_at_once(gm):
    gm("advance 40")
    async with playing(gm.folder) as player:
        await player.keys("h", "'band", "enter", "'boar", "enter", "'wood", *["tab"] * 8, "'5")
        await player.sees("day 6")
        await player.keys("ctrl+s")
        await player.sees("The Save")
        await player.keys("'66", "enter", "1", "enter", "enter", "3", "enter")
    assert [gm.count("boar", "Wood", day) for day in ("5", "6")] == [100, 97]


async def test_a_correction_names_its_doubts_before_it_is_made(gm):
    for fate in ("escaped", "killed"):
        hunt = gm.hunt("6,6", "Band Stag Wood --days 3")
        gm(f"hunt finish {hunt['id']} {fate}")
    async with playing(gm.folder) as player:
        await player.keys("6", "6", "j", "e", "j", "enter", "'kill", "enter", "enter")
        await player.sees("puts other play in doubt", "no Stag was left by then")
        assert gm("hunt show 1")["fate"] == "escaped"
        await player.keys("enter")
        await player.sees("A Save in doubt", "Revised")
        await player.keys("j", "enter", "enter")
    assert (gm("hunt show 1")["fate"], gm("hunt show 2")["found"], gm("doubt list")) == ("killed", False, [])


async def test_x_in_the_journal_strikes_a_hunt_out_and_restores_it(gm):
    gm.hunt("6,6")
    gm("hunt finish 1 killed --count 4")
    async with playing(gm.folder) as player:
        await player.keys("6", "x")
        await player.sees("(struck out) Band killed 4 boar")
        assert gm.count("boar", "Wood") == 100
        await player.keys("x")
    assert gm.count("boar", "Wood") == 96


async def test_a_take_is_recorded_amended_charted_and_its_captives_freed(gm):
    async with playing(gm.folder) as player:
        await player.keys(
            "K", "'boar", "enter", "'wood", "enter", "9", "tab", "'band", "tab", "tab", " ", "ctrl+s"
        )
        await player.keys("6", "e", "5", "ctrl+s", "G", "'boar", "enter", "'wood")
        await player.sees("boar in Wood", "5 boar captured by Band", "x taken")
        await player.keys("escape", "4", "enter")
        await player.sees("Captives 5 boar")
        await player.keys("escape", "F", "enter", "enter", "'fen", "enter")
    assert gm("population show boar")["regions"] == {"Fen": 105, "Wood": 95}


async def test_captives_are_freed_where_their_holders_are_unless_another_region_is_chosen(gm):
    gm.hunt("6,6", "Band boar Wood")
    gm("hunt finish 1 captured --count 3")
    async with playing(gm.folder) as player:
        await player.keys("F", "ctrl+s")
    assert gm("population show boar")["regions"] == {"Fen": 100, "Wood": 100}


async def test_a_kill_is_not_put_down_to_the_party_that_todays_cursor_rests_on(gm):
    async with playing(gm.folder) as player:
        await player.keys(
            "K", "'boar", "enter", "'wood", "ctrl+s", "4", "K", "'boar", "enter", "'fen", "ctrl+s"
        )
    assert [line.partition(":")[0] for line in gm.log()[-2:]] == [
        "1 boar killed in Wood",
        "1 boar killed by Band in Fen",
    ]
