"""The map's keys start from the party that the GM means."""

from tests.drivers import playing
from tui.text.lines import plain


def hexes(gm):
    return {row["name"]: row["hex"] for row in gm("party list")}


async def test_a_step_from_the_list_of_parties_moves_the_party_of_that_row(glass):
    glass("party place 'Red Company' 0908", "party place Wardens 0507")
    async with playing(glass.folder) as player:
        await player.keys("4", "z")
        await player.sees("0908 Red Company", "A step begins a new day", "esc done")
        await player.keys("up", "4", "down", "z", "up")
    assert hexes(glass) == {"Red Company": "0907", "Wardens": "0506"}


async def test_a_journey_has_no_goal_until_one_is_given_and_shows_the_land_meanwhile(glass):
    async with playing(glass.folder) as player:
        await player.keys("4", "J")
        await player.sees("Say where to", "@R")
        await player.keys("enter", "enter")
        await player.sees("Say where to")
    assert glass("travel list") == []


async def test_a_raid_from_a_rivals_hex_is_by_that_rival_and_there(glass):
    glass("party add Host --size 400 --rival", "party place Host Saltgate")
    async with playing(glass.folder) as player:
        await player.keys("2", "2", "2", "2", "/", "'Host", "enter", "r", "ctrl+s")
    assert glass("raid list")[0].items() >= {"by": "Host", "region": "Barley Vale"}.items()
    assert "0511" in glass("raid list")[0].values()


async def test_a_keyed_hex_says_who_has_found_it_and_who_has_been_there(glass):
    notes = "A wight sleeps under the slab, and wakes if anybody lifts the crown."
    glass(f"hex set 0506 --name Tomb --secret --notes '{notes}'", "party place Wardens 0507")
    async with playing(glass.folder) as player:
        await player.keys("4", "down", "z", "up")
        await player.sees("found by no party yet", "the crown.")
        await player.keys("V", "enter", "escape")
        await player.sees("Found by Wardens", "Visited by Wardens")
        glass("fog share Wardens 'Red Company'")
        player.app.ui.catch_up()
        await player.keys("enter")
        await player.sees("Found by Red Company, Wardens", "Visited by Wardens")


async def test_a_long_encounter_on_the_road_can_be_read_whole(glass):
    glass("party place Wardens 0905", "ruling set travel-encounters 1")
    async with playing(glass.folder) as player:
        await player.keys("4", "down", "z", "up")
        form = player.app.ui.dialogs[-1].form
        assert [plain(line) for line in form.intro] == [form.fields[0].value]


async def test_a_party_is_placed_from_its_row_and_links_are_read_without_brackets(glass):
    glass("ruling set travel-encounters 1", "region edit 'Barley Vale' --biome farms")
    glass("table add farms --row '1 Spies of [[Wardens]]'", "party place Wardens 0507")
    async with playing(glass.folder) as player:
        await player.keys("4", "down", "@", "ctrl+u", "'0511", "enter", "z", "up")
        await player.sees("Wardens met: Spies of Wardens")
        await player.keys("enter", "escape")
        assert "[[" not in await player.look()


async def test_the_hunt_form_starts_with_the_game_and_the_region_where_a_starter_party_stands(glass):
    glass("evening --party 'Red Company'")
    async with playing(glass.folder) as player:
        await player.keys("escape", "h", "'boar", "enter", "enter")
    assert glass("hunt show 1")["region"] == "Barley Vale"


async def test_a_journey_does_not_ask_who_goes_with_one_party_at_the_table(glass):
    glass("evening --party Wardens")
    async with playing(glass.folder) as player:
        await player.keys("escape", "J", "'thorn", "enter")
    assert [journey["party"] for journey in glass("travel list")] == ["Wardens"]
