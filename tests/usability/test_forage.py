"""A forage that is cut short goes on as it was asked."""

import tui
from tests.drivers import playing

ENTER = "enter"
SURE = "hunt until Band boar Wood --modifier 12"  # every Save is a crit: one find a day


def test_it_resumes_to_its_first_end(gm):
    gm("reminder add Moot --on 3 --stop")
    assert gm(f"{SURE} --for 10 --each 2")["stopped"] == "reminder"
    done = gm("hunt resume")
    assert (done["day"], done["stopped"], gm.count("boar", "Wood")) == (10, "days", 80)
    gm.refused("hunt resume", "No forage")
    assert gm("undo", "hunt resume Band")["day"] == 10


def test_its_kills_so_far_count(gm):
    gm("hunt start Rivals boar Fen --days 3", f"{SURE} --kills 5")
    gm.refused("hunt resume", "Save of Rivals")
    done = gm("hunt abandon 1", "hunt resume")
    assert (done["day"], done["kills"], done["stopped"]) == (5, 2, "kills")


def test_a_search_that_was_under_way_is_played_on(gm):
    gm("reminder add Moot --on 3 --stop", f"{SURE} --days 2 --for 6", "hunt resume")
    assert [hunt["ended"] for hunt in gm("hunt list --all")] == [2, 4, 6]


def test_it_lapses_with_its_days_or_is_dropped(gm):
    gm("reminder add Moot --on 3 --stop", f"{SURE} --for 5", "hunt resume --drop")
    gm.refused("hunt resume", "No forage")
    gm("undo", "advance 2")
    gm.refused("hunt resume", "days are over")


async def test_next_passes_over_a_forage_whose_party_has_set_out_elsewhere(gm):
    gm("hunt until Band boar Wood --modifier -12 --for 2w")
    due = gm("hunt start Band Stag Wood")["due"]
    async with playing(gm.folder) as player:
        await player.keys("n")
    assert gm("status")["day"] == due


async def test_next_asks_what_came_of_a_fumble_and_then_goes_on_with_the_forage(gm):
    gm("hunt until Band boar Wood --modifier -12 --for 2w")
    async with playing(gm.folder) as player:
        await player.sees("forage interrupted", "until 15 Thaw 1")
        await player.keys("n", "enter", "n")
    assert gm("status")["day"] == 2


def test_real_dice_at_the_command_line(gm):
    assert gm("hunt until Band boar Wood --for 2 --each 3 --real-dice")["due"] == [1]
    assert gm("hunt save 1 --total 10 --find-die 1", "hunt resume")["due"] == [2]
    assert gm("hunt save 2 --total 10 --find-die 1", "hunt resume")["stopped"] == "days"
    assert gm.count("boar", "Wood") == 94


async def test_real_dice_lead_from_save_to_save(gm):
    async with playing(gm.folder) as player:
        await player.keys("f", ENTER, ENTER, "'wo", ENTER, "3", "tab", "tab", "tab", " ", "ctrl+s")
        await player.keys("'10", ENTER, "1", ENTER, "5", ENTER, "'11", ENTER, "2", ENTER)
        await player.sees("(2 in all)")
    assert [hunt["dice"] for hunt in gm("hunt list --all")] == [[10], [5], [11]]
    assert (gm("status")["day"], gm.count("boar", "Wood")) == (3, 98)


async def test_the_scheduled_item_that_halts_it_is_offered(gm, capsys):
    gm("raid add Fen --on 1")
    tui.main(["-c", str(gm.folder), *SURE.split(), "--for", "5"])
    assert "Next: schedule confirm 1" in capsys.readouterr().out
    gm("undo")
    async with playing(gm.folder) as player:
        await player.keys("f", ENTER, ENTER, "'wo", ENTER, "5")
        player.app.ui.dialogs[-1].fill({"extras": "+12"})
        await player.keys("ctrl+s")
        await player.sees("Fen raided", "Confirm", "Postpone")
