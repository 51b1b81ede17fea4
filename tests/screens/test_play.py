"""Play through the real screens."""

from pathlib import Path

from saves.locations import keys_file
from tests.drivers import GM, playing

ENTER = "enter"


async def test_from_nothing_to_a_slain_stag_that_stays_dead():
    async with playing() as gm:
        await gm.sees("The world of Glass", "An empty world", "Open a path")
        await gm.keys(ENTER)
        gm.presses = 0
        await gm.keys("h", "w", ENTER, "'gre", ENTER)
        await gm.sees("180 days", "day 180", "Find 53.7%", "+1  harpy scout", "-2  rough terrain")
        await gm.keys(ENTER)
        assert gm.presses <= 10
        await gm.keys("a", "'1 year", ENTER)
        await gm.sees("Day 180", "Save due today")
        await gm.keys("n", "'3 4", ENTER)
    async with playing() as gm:
        await gm.keys("n", "2", ENTER, ENTER, "q")
    async with playing() as gm:
        await gm.sees("gone: killed by Wardens")
        await gm.keys("h", "'red", ENTER, "'great", ENTER, "'thorn")
        await gm.sees("A find is impossible")
        await gm.keys(ENTER)
        await gm.sees("set out anyway")
        await gm.keys(" ", ENTER)
        await gm.sees("Red Company set out after Great Stag in Thornmere")


async def test_one_key_repeats_a_hunt_and_one_undoes_it(gm):
    gm.hunt("2,2", "Band boar Fen --bait")
    async with playing(gm.folder) as player:
        await player.keys(".")
        assert gm("hunt show 2")["region"] == "Fen"
        await player.keys("u")
        await player.sees("Undone: Band set out")
        await player.keys("U")
    assert len(gm("hunt list")) == 1


async def test_an_empty_world_is_built_edited_and_retired_by_keyboard(empty):
    async with playing(empty.folder) as gm:
        await gm.keys("h")
        await gm.sees("That needs a region")
        await gm.keys("escape", "2")
        await gm.sees("Press + to add one")
        await gm.keys("+", "'Wood", ENTER, "'forest", ENTER, "'swa", ENTER, " ", ENTER, "'Dark", ENTER)
        await gm.keys("2", "2", "+", "'forest", ENTER, ENTER, "'1-3 Owl", ENTER, "'4-6 Elk", "ctrl+s")
        await gm.keys(
            "3",
            "+",
            "'elk",
            ENTER,
            "'unc",
            ENTER,
            "'for",
            ENTER,
            ENTER,
            ENTER,
            ENTER,
            "'win",
            ENTER,
            "ctrl+s",
        )
        await gm.keys("p", "'wo", ENTER, ENTER, "5", ENTER, "e", "'moose", "ctrl+s")
        await gm.keys("4", "+", "'Us", ENTER, "'many", "ctrl+s")
        await gm.sees("Size must be a whole number")
        await gm.keys("ctrl+u", "'12", ENTER, ENTER, "'mo", "ctrl+s", "x")
        await gm.sees("Us (retired)")
        await gm.keys("x", "E", ENTER, "5", ENTER)
        await gm.sees("Elk")
    assert empty("region list")[0] | {"raided": None} == {
        "name": "Wood",
        "biome": "forest",
        "terrain": "heavy",
        "river": True,
        "climate": None,
        "notes": "Dark",
        "retired": False,
        "raided": None,
    }
    assert (empty.count("moose"), empty("creature show moose")["seasons"]) == (5, ["winter"])
    assert empty("hunt plan Us moose Wood")["net"] == 1 - 3 - 1


async def test_a_form_is_checked_again_against_a_world_that_has_changed(gm):
    async with playing(gm.folder) as player:
        await player.keys("h", "'band", ENTER, "'stag", ENTER)
        gm("population set Stag 0")
        await player.keys(ENTER)
        await player.sees("gone from the world")
        await player.keys("escape", "4", "e", "'Gang")
        gm("party edit Band --size 7")
        await player.keys("ctrl+s")
    assert (gm("hunt list"), gm("party show Gang")["size"]) == ([], 7)


async def test_the_gms_text_is_never_markup_or_an_escape_on_any_page(empty):
    name = "[/] [b]鬼\x1b[2J"
    for line in (
        "region add '{0}' --biome '{0}' --terrain clear --notes '{0}'",
        "creature add '{0}' --rarity common --habitat '{0}'",
        "party add '{0}' --size 3",
        "hunter add '{0}'",
        "event add '{0}'",
        "table add '{0}' --row '1 {0}'",
        "raid add '{0}'",
        "reminder add '{0}'",
        "chase start '{0}'",
        "hunt start '{0}' '{0}' '{0}'",
        "rename '{0}'",
    ):
        empty(line.format(name))
    async with playing(empty.folder, (160, 48)) as gm:
        for _ in range(14):
            for keys in ([], [ENTER], ["escape", "h"]):
                await gm.keys(*keys)
                screen = await gm.look()
                assert "[/] [b]鬼[2J" in screen and "\x1b" not in screen
            gm.app.ui.dialogs.clear()
            await gm.keys("tab")


async def test_the_mouse(glass):
    async with playing(glass.folder) as gm:
        for text in ("Parties", "Wardens", "h hunt", "Creature", "boar", "[ Set out"):
            await gm.click(text)
        await gm.sees("Wardens set out after boar")


async def test_search_the_palette_and_help(glass):
    glass("note 'antlers by the ford'", "note 'rain'")
    async with playing(glass.folder) as gm:
        await gm.keys("6", "/", "'FORD ant")
        assert "antlers" in (screen := await gm.look()) and "rain" not in screen
        await gm.keys(ENTER, "e", "' at dusk", ENTER, "ctrl+p", "'roll 13k4", ENTER)
        await gm.sees("10k5: ")
        await gm.keys(":", "'odds 5k3 20", ENTER)
        await gm.sees("5k3 reaches TN 20: 71.8%")
        await gm.keys("escape", ":", "'go to rul", ENTER, ENTER, "down", ENTER, "?")
        await gm.sees("Six keys run a campaign")
    assert "antlers by the ford at dusk" in glass.log()
    assert glass("ruling list")[0]["value"] == "literal"


async def test_the_past_is_marked_and_cannot_be_changed(gm):
    gm("advance 10", "population set boar 30 --in Wood")
    async with playing(gm.folder) as player:
        await player.keys("5", "left", ENTER, ENTER, "3")
        await player.sees("THE PAST", "Day 9", "200")
        await player.keys("u")
        await player.sees("only for looking")
        await player.keys("escape")
        await player.sees("Day 10", "130")


async def test_a_ten_day_week_fits_and_the_calendar_advances_to_a_day(gm):
    Path("ten.toml").write_text(
        'weekdays = 10\nmonths = [{name = "Long", days = 40}, {name = "Feast", festival = true}]'
    )
    gm("calendar set ten.toml", "reminder add Moot --on '40 Long'")
    async with playing(gm.folder) as player:
        await player.keys("g", "'40 long", ENTER)
        await player.sees("[1]", "31", "40 !", "! Moot")
        await player.keys(ENTER, ENTER, "right")
        await player.sees("Day 39", "Feast 1", "Reminders: Moot")


async def test_the_planner_starts_the_hunt_from_its_row(glass):
    async with playing(glass.folder) as gm:
        await gm.keys("w", "'red", ENTER, "'oni", ENTER)
        await gm.sees("Ashen Hills", "a party under 10")
        await gm.keys("j", ENTER, ENTER)
    assert glass("hunt show 1")["region"] == "Shard Peaks"


async def test_an_import_is_reviewed_corrected_and_then_edited_in_bulk(gm):
    Path("beasts.csv").write_text("Tier;Beest\n1;Gnu\n2;Gnat\n")
    async with playing(gm.folder) as player:
        await player.keys("3", "i", "'beas", "tab", ENTER)
        await player.sees("No column of names")
        await player.keys("'rare", "tab", "'bee", "tab", "backspace")
        await player.sees("2 added", "Gnu: rare")
        await player.keys("ctrl+s", "/", "'gn", ENTER, "*", "e", "'unc", ENTER, "'mar", "ctrl+s")
    assert [gm.count(name, "Fen") for name in ("Gnu", "Gnat")] == [8, 8]


async def test_the_theme_the_campaign_and_the_gms_own_keys_are_remembered(gm, glass):
    keys_file().write_text('hunt = "a"\nadvance = "A"')
    async with playing() as player:
        await player.sees("Glass", "a hunt", "A advance")
        await player.keys("T", "'nord", ENTER, "O", ENTER)
    async with playing() as player:
        await player.keys("a")
        await player.sees("small", "Set out")
        assert player.app.theme == "nord"
    keys_file().write_text('hnt = "a"')
    async with playing() as player:
        await player.sees("Did you mean hunt", "h hunt")


async def test_a_damaged_campaign_offers_its_recovery(gm):
    (gm.folder / "journal/000000001.json").write_text("")
    async with playing(gm.folder) as player:
        await player.sees("The campaign is damaged", "is empty")
        await player.keys(ENTER)
        await player.sees("now holds 9 entries")
        await player.keys(ENTER)
        (gm.folder / "campaign.json").unlink()
        await player.keys("a", ENTER)
        await player.sees("is missing")
        await player.keys(ENTER)
    assert gm("check")["entries"] == 9


async def test_a_new_campaign_and_a_restored_one(tmp_path):
    async with playing() as player:
        await player.keys("j", "j", ENTER, "'Ours", ENTER, "'emp", ENTER, "'ours", ENTER, "'rok", ENTER)
        await player.sees("Ours", "1 Hare 1123")
        await player.keys("B", "ctrl+u", "'ours.zip", ENTER, ":", "'restore a b", ENTER, ENTER)
        await player.keys("'ours.zip", ENTER, "'again", ENTER)
        await player.sees("Opened again")
    assert GM(tmp_path / "again", None)("status")["name"] == "Ours"


async def test_a_few_letters_pick_a_file_to_read_but_never_one_to_write(glass):
    Path("marsh beasts.csv").write_text("Name,Rarity\nEel,common\n")
    async with playing(glass.folder) as gm:
        await gm.keys("i", "enter", "'mars", "enter", "ctrl+s")
        await gm.sees("1 added")
        await gm.keys("B", "ctrl+u", "'mars", "ctrl+s")
    assert Path("mars").exists() and Path("marsh beasts.csv").read_text().startswith("Name")


async def test_a_refusal_leaves_the_screen_at_the_next_key(empty):
    async with playing(empty.folder) as gm:
        await gm.keys("u")
        await gm.sees("There is nothing to undo")
        await gm.keys("down")
        assert "nothing to undo" not in await gm.look()


async def test_long_warnings_open_in_full_once(glass):
    Path("gaps.csv").write_text("Table,d6,Result\n" + "".join(f"Cave {n},1,Bats\n" for n in range(5)))
    async with playing(glass.folder) as gm:
        await gm.keys("i", "'enc", ENTER, "'gaps", ENTER, "ctrl+s")
        await gm.sees("─ Message ─", "Cave 4")
        await gm.keys("escape")
        assert "─ Message ─" not in await gm.look()
