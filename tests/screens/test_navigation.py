"""Links, the row menu, sorting, the help, messages, themes and set-up."""

import json
import re

from rules.records.world import Party, Region
from saves.locations import keys_file
from tests.drivers import playing
from tui.text.chart import chart, gauge
from tui.text.lines import plain
from tui.text.links import NameFinder


async def test_links_are_followed_and_esc_retraces_them(gm):
    gm("hunt start Band boar Wood")
    async with playing(gm.folder) as player:
        await player.keys("2", "j", "enter", "enter")
        await player.sees("Regions › Wood › boar")
        await player.click("Band")
        await player.sees("Wood › boar › Band")
        await player.keys("e", "'Crew", "ctrl+s")
        await player.sees("Wood › boar › Crew")
        await player.keys("escape")
        await player.sees("Regions › Wood › boar", "Crew after boar")
        await player.keys("escape", "escape")
        await player.sees("› Wood", "[Regions]")


async def test_the_page_of_something_undone_closes(gm):
    gm("note first")
    async with playing(gm.folder) as player:
        await player.keys("6", "enter")
        gm("undo", "note second")  # it takes the id of the first
        player.app.ui.catch_up()
        assert player.app.ui.page.name == "Journal" and not player.app.ui.pages.trail
        gm("party add Third --size 2")
        player.app.ui.catch_up()
        await player.keys(":", "'third", "enter")
        await player.sees("Journal › Third")
        await player.keys("u")
        await player.sees("[Journal]")


async def test_a_page_shows_the_day_in_view(gm):
    gm("advance 5", "population take boar 10 --in Wood", "party add Late --size 2")
    async with playing(gm.folder) as player:
        await player.keys("3", "enter")
        await player.sees("90 of 100")
        await player.keys("v", "2", "enter")
        await player.sees("THE PAST", "Creatures › boar")
        assert "90 of 100" not in await player.look()


def test_only_whole_names_are_linked_and_the_longest_wins():
    wood, old = Region(1, name="Wood", biome="", terrain="clear"), Party(2, name="Wood Folk", size=1)
    linked = NameFinder([wood, old]).linked("Wood Folk in Wood, not Woodland or Deadwood")
    assert [(span.text, span.click.targets) for span in linked if span.click] == [
        ("Wood Folk", (old,)),
        ("Wood", (wood,)),
    ]
    assert plain(linked) == "Wood Folk in Wood, not Woodland or Deadwood"


async def test_every_row_has_a_menu_that_fits_and_whose_keys_work(glass):
    glass("hunt start Wardens boar Elderwood", "raid add Elderwood", "reminder add Pay --on 3")
    async with playing(glass.folder) as player:
        for page in player.app.ui.pages.all:
            player.app.ui.pages.show(page.name)
            await player.keys("m")
            await player.sees("enter do it")
            await player.keys("escape")
        await player.keys(":", "'red company", "enter", "m")
        await player.sees("Split a party", "h Hunt")
        await player.keys("x")
    assert [party["name"] for party in glass("party list")] == ["Wardens"]


async def test_columns_sort_by_value_and_a_section_remembers_its_page(gm):
    gm("party add Horde --size 1000", "party add Ten --size 10")

    async def order():
        rows = (await player.look()).splitlines()[4:8]
        return [row[3:].split()[0] for row in rows]

    async with playing(gm.folder) as player:
        await player.keys("4", ">", ">")
        assert await order() == ["Band", "Rivals", "Ten", "Horde"]
        await player.keys("<")
        assert await order() == ["Horde", "Ten", "Band", "Rivals"]
        await player.click("Party ")
        assert await order() == ["Band", "Horde", "Rivals", "Ten"]
        await player.keys("2", "shift+tab", "1", "2")
        await player.sees("[Map]")
        await player.keys("tab")
        await player.sees("[Regions]")


async def test_the_help_fits_one_screen_and_can_be_searched(gm):
    async with playing(gm.folder) as player:
        await player.keys("?")
        await player.sees("Six keys run a campaign", "Real dice can be typed in")
        await player.keys("/", "'siege")
        await player.sees("Lift a siege")
        assert "Six keys" not in await player.look()


async def test_an_advance_says_what_passed_once_and_then_the_message_goes(gm):
    gm("hunt start Band Stag Wood")
    async with playing(gm.folder) as player:
        await player.keys("n")
        await player.sees("The Save", "90 days passed")
        await player.keys("escape", "2")
        assert "days passed" not in await player.look()
        await player.keys(":", "'last message", "enter")
        await player.sees("90 days passed")


async def test_a_long_message_is_drawn_in_place_and_takes_no_key(gm):
    async with playing(gm.folder) as player:
        player.app.ui.say("Done.", warnings=[f"Warning {number}" for number in range(30)])
        await player.keys("down")
        await player.sees("Warning 1", "m shows all")
        await player.keys("m", "end")
        await player.sees("Warning 29")
        player.app.ui.say("Done.", warnings=["One", "Two", "Three"])
        await player.keys("escape")
        await player.sees("Three")
        await player.keys("3")
        assert "Three" not in await player.look() and player.app.ui.page.name == "Creatures"


async def test_a_theme_is_previewed_and_kept_only_if_chosen(gm):
    async with playing(gm.folder) as player:
        await player.keys("T", "'nord")
        await player.look()
        assert player.app.theme == "nord"
        await player.keys("escape")
        assert player.app.theme == "gamewarden"
        await player.keys("T", "'dracula", "enter")
        assert player.app.theme == "dracula"
    assert json.loads(keys_file().with_name("habits.json").read_text())["theme"] == "dracula"


async def test_an_action_that_lacks_something_opens_its_form_and_goes_on(gm):
    async with playing(gm.folder) as player:
        await player.keys("c")
        await player.sees("That needs a hunter")
        await player.keys("'Akane", "ctrl+s")
        await player.sees("Begin a chase")
        await player.keys("escape", "1", "c", "enter", "enter")
        await player.sees("›!Hunters", "Name at least one")


async def test_a_hunt_in_an_empty_world_asks_for_the_region_before_what_lives_there(empty):
    async with playing(empty.folder) as player:
        await player.keys("h", "'Wood", "enter", "'forest", "ctrl+s")
        await player.keys("'elk", "enter", "enter", "'wood", "enter", "ctrl+s")
        await player.keys("'Band", "enter", "5", "ctrl+s")
        await player.keys("enter", "enter")
        await player.sees("Band set out after elk in Wood")


async def test_set_up_covers_the_calendar_the_map_and_regrowth(empty):
    async with playing(empty.folder) as player:
        await player.sees("[ ] Add a region", "[ ] Calendar", "[ ] Map", "[ ] Regrowth")
        await player.click("Regrowth")
        await player.keys("enter", "'on", "enter")
        await player.sees("[x] Regrowth")


async def test_a_merged_actions_old_name_still_binds_a_key(gm):
    keys_file().parent.mkdir(parents=True, exist_ok=True)
    keys_file().write_text('note-for = "z"\nkeep-encounter = ""\n', "utf-8")
    async with playing(gm.folder) as player:
        await player.keys("z")
        await player.sees("Write a note")


def test_a_gauge_is_full_or_empty_only_when_the_count_is():
    bars = [plain(gauge(count, 1000)) for count in (0, 1, 500, 999, 1000)]
    assert bars == ["······", "■·····", "■■■···", "■■■■■·", "■■■■■■"]


def test_a_small_loss_from_a_large_count_shows_in_the_chart():
    top, *_, bottom = [plain(line) for line in chart([(0, 1000), (50, 997)], 100)[:4]]
    assert top.startswith("1,000 ┤───") and top.rstrip().endswith("╮")
    assert bottom.startswith("  997 ┤") and bottom.endswith("───")


async def test_the_journal_sorts_by_day_until_the_next_action(gm):
    gm("advance 9", "note Second", "note First --on 4", "note Third")
    async with playing(gm.folder) as player:

        async def order(*keys):
            await player.keys(*keys)
            return re.findall("Note: (First|Second|Third)", await player.look())

        assert await order("6") == ["Third", "First", "Second"]
        assert await order(">", "end") == ["First", "Second", "Third"]
        assert await order("<") == ["Third", "Second", "First"]
        assert await order("u", "U") == ["Third", "First", "Second"]
