"""The map page, played by keyboard and mouse, and the drawing under it."""

from itertools import product
from pathlib import Path
from random import Random

import pytest

from rules.hexes.labels import Labels
from rules.hexes.lands import Ground
from rules.hexes.layout import Bounds, Layout
from rules.hexes.picture import Marker, Picture, Tile, Trail
from tests.drivers import playing
from tui.text.hexes.view import MapView
from tui.text.lines import plain, width_of
from tui.text.screen import Screen

MAP = ("2", "2", "2", "2")


def having(gm, key, value):
    return [row["hex"] for row in gm("hex list") if row[key] == value]


async def test_a_new_gm_makes_a_map_and_paints_a_region_a_road_and_a_lake(empty):
    async with playing(empty.folder) as player:
        await player.keys(*MAP)
        await player.sees("No map yet", "makes a blank map")
        await player.keys("+", "'5x5", "enter", "enter")
        await player.sees("0303", "In no region")
        await player.keys("H", "enter", "'Weald", "enter", "'for", "enter", "enter")
        assert empty("region list")[0].items() >= {"biome": "forest", "terrain": "rough"}.items()
        await player.keys(">", " ", " ")
        assert having(empty, "region", "Weald") == having(empty, "land", "forest")
        assert having(empty, "region", "Weald") == ["0202", "0203", "0302", "0303", "0304", "0402", "0403"]
        entries = len(empty.log())
        await player.keys("H", "'road", "enter", " ", "down", "down", "right")
        await player.sees("PEN DOWN", "4 hexes")
        assert having(empty, "road", True) == []
        await player.keys(" ")
        assert having(empty, "road", True) == ["0303", "0304", "0305", "0405"]
        assert len(empty.log()) == entries + 1
        await player.keys("u", "H", "'water", "enter", "*")
        assert having(empty, "road", True) == [] and len(having(empty, "terrain", "water")) == 18
        await player.keys("H", "'river", "enter", " ", "up", "1")  # leaving the page saves the stroke
        assert having(empty, "river", True) == ["0404", "0405"]


async def test_the_hex_under_the_cursor_leads_to_its_raid_hunt_and_notes(glass):
    async with playing(glass.folder) as player:
        await player.keys(*MAP)
        await player.sees("0507 Warden's Lodge", "@ Wardens", "boar 160", "? legend")
        await player.keys("/", "'kiln", "enter", "r", "ctrl+s")
        assert [x["name"] for x in glass("region list") if x["raided"]] == ["Ashen Hills"]
        await player.sees("0905 Old Kilns", "raided: -1")
        await player.keys("h")
        await player.sees("Region Ashen Hills")
        await player.keys("escape", "e", "enter", "'Still warm", "ctrl+s")
        assert (
            glass("hex show 0905").items() >= {"notes": "Still warm", "land": "hills", "road": True}.items()
        )
        await player.keys("N", "'Ambush", "enter", "left", "right")
        await player.sees("Still warm", "Day 0 Ambush")
        await player.keys("enter")
        assert (await player.look()).count("Old Kilns") == 1


async def test_a_party_is_placed_sent_by_way_of_stops_and_stopped_from_the_map(gm):
    Path("key.csv").write_text("hex;land\n" + "".join(f"{x},{y};\n" for x in "123" for y in "123"), "utf-8")
    gm("import map key.csv")
    async with playing(gm.folder) as player:
        await player.keys(*MAP, "@", "'band", "ctrl+s", "J", "'3,3", "tab", "'1,1 3, 1", "ctrl+s")
        assert {"2,2", "1,1", "3,1", "3,3"} <= set(gm("travel show 1")["route"])
        await player.sees("Band: 2 days to 3,3")
        await player.keys("x")
    assert gm("travel show 1")["stopped"]


async def test_shading_and_the_past(glass):
    glass("advance 5", "raid add Elderwood")
    async with playing(glass.folder, (160, 48)) as player:
        await player.keys(*MAP, "s", "down", "down", "enter", "'bear", "enter")
        await player.sees("Thornmere 10", "Shard Peaks 6", "raided")
        await player.keys("s", "down", "down", "down", "enter", "'ward", "enter", "'boar", "enter")
        days = round(glass("hunt where Wardens boar")[0]["expected_days"])
        await player.sees("Wardens to find boar", f"Barley Vale {days} day")
        await player.keys("v", "'2", "enter")
        await player.sees("[Map]", "< > day")
        assert "raided" not in await player.look()
        await player.keys(">", ">", ">")
        await player.sees("Back to today", "raided")
        await player.keys("v", "'2", "enter")
        await player.keys("H")
        await player.sees("only for looking")
    assert len(glass.log()) == 3


async def test_keys_mean_on_the_map_what_they_mean_elsewhere_and_the_help_begins_with_its_own(glass):
    async with playing(glass.folder) as player:
        await player.keys(*MAP, "?")
        await player.sees("On this page: Map", "mountains ×4", "Zoom in and out")
        await player.keys("escape", "m")
        await player.sees("Paint hexes", "J Journey")
        await player.keys("escape", "p")
        await player.sees("Creature", "Count")
        await player.keys("escape", "L")
        assert player.app.ui.page.name == "Timeline"


async def test_the_mouse_moves_the_cursor_and_zooms(glass):
    async with playing(glass.folder) as player:
        await player.keys(*MAP)
        await player.click("@R")
        await player.sees("0908 Tollbridge", "@ Red Company")
        await player.pilot.click(offset=(76, 2))
        await player.sees("0907", "1108")


async def test_the_import_preview_asks_and_lets_a_word_be_changed(glass):
    Path("key.csv").write_text("Hex,Terrain\n0101,Glimmer\n0102,forest\n0201,forest\n", "utf-8")
    async with playing(glass.folder) as player:
        await player.keys(*MAP, "i", "'key.csv", "enter")
        await player.sees("Miles", "Low columns", "Glimmer", "3 hexes added", "♣")
        await player.keys("'3", "enter", "'odd", "enter", "tab", "tab", "'extr", "tab", "'heavy", "ctrl+s")
        await player.sees("Replace the map?")
        assert glass("map show")["hexes"] == 300
        await player.keys("down", "enter")
        await player.sees("3 hexes added")
    assert [row["terrain"] for row in glass("hex list")] == ["extreme", "heavy", "heavy"]
    assert glass("map show").items() >= {"miles": 3, "low": "odd"}.items()


@pytest.mark.parametrize(("pointed", "odd"), list(product((False, True), repeat=2)))
@pytest.mark.parametrize("screen", [Screen(256), Screen(16, ascii=True), Screen(0)], ids=str)
def test_every_zoom_fills_its_room_and_a_click_finds_the_cursor(pointed, odd, screen):
    rng, bounds = Random(1), Bounds(-3, 0, 40, 30)
    names = ["", "", "", "Ryū", "竜の巣 [/]\x1b"]
    tiles = {
        key: Tile(
            rng.choice(list(Ground)), "", rng.choice(names), rng.random() < 0.2, False, rng.choice(names)
        )
        for key in bounds.every_key()
        if rng.random() < 0.9
    }
    layout, (home, goal) = Layout(pointed, odd), rng.sample(sorted(tiles), 2)
    trail = Trail(layout.line(home, goal))
    view = MapView(Picture(layout, Labels(), bounds, 6, tiles, [Marker(home, "party", "Wardens")], [trail]))
    for view.zoom in range(4):
        view.go_to(home)
        rows = view.lines(53, 16, screen)
        assert [width_of(row) for row in rows] == [53] * 16
        assert not any("\x1b" in plain(row) for row in rows)
        [(y, before)] = [(y, plain(row).partition("@")[0]) for y, row in enumerate(rows) if "@" in plain(row)]
        if view.zoom < 3:
            assert view.key_at(width_of(before), y) == home
    assert view.fits(3) and not view.fits(2)


@pytest.mark.parametrize("seed", range(3))
async def test_random_keys_on_the_map_break_nothing(glass, seed):
    rng = Random(seed)
    keys = [
        *"HHHsS *>+-uUeYJ/",
        "up",
        "down",
        "left",
        "right",
        "shift+right",
        "enter",
        "enter",
        "escape",
        "'r",
    ]
    async with playing(glass.folder) as player:
        await player.keys(*MAP)
        for _ in range(12):
            await player.keys(*rng.choices(keys, k=12))
            await player.look()
    assert glass("check")["ok"] and len(glass("hex list")) == 300


async def test_a_map_is_offered_among_the_imports_of_any_page(empty):
    Path("key.csv").write_text("Hex,Terrain\n0101,forest\n0201,hills\n", "utf-8")
    async with playing(empty.folder) as player:
        await player.keys("i", "'map", "enter", "'key.csv", "enter", "ctrl+s")
    assert [row["hex"] for row in empty("hex list")] == ["0101", "0201"]


async def test_a_long_legend_leaves_room_for_the_hex_on_a_wide_and_low_screen(empty):
    empty("map new 6x3")
    for column, row in product(range(1, 7), range(1, 4)):
        name = f"'The Long Marches {column}{row}'"
        empty(f"region add {name} --biome forest --terrain clear", f"hex set 0{column}0{row} --region {name}")
    async with playing(empty.folder, (120, 24)) as player:
        await player.keys(*MAP, "s", "down", "enter")
        await player.sees("0302", "6 miles to enter", "? shows all")
