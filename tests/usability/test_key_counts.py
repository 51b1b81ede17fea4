"""The keys that common things take, in the starter world, with and without its map in use."""

import pytest

from tests.drivers import playing

ENTER = "enter"


@pytest.fixture(params=["no map", "map"])
def table(request, glass):
    if request.param == "map":
        glass("party place Wardens 0304")
    return glass


async def count(gm, *keys):
    async with playing(gm.folder) as player:
        await player.keys(*keys)
        assert not player.app.ui.dialogs
        return player.presses


async def test_a_new_hunt(table):
    assert await count(table, "h", "w", ENTER, "'gre", ENTER, "e", ENTER) <= 10
    [hunt] = table("hunt list")
    assert (hunt["party"], hunt["creature"], hunt["region"]) == ("Wardens", "Great Stag", "Elderwood")


async def test_a_repeat(table):
    table.hunt("2,3", "Wardens boar Elderwood --no-travel")
    assert await count(table, ".") == 1
    assert table("hunt show 2")["creature"] == "boar"


async def test_a_save_through_to_the_kill(table):
    table("hunt start Wardens boar Elderwood --no-travel")
    assert await count(table, "n", "'10", ENTER, "2", ENTER, ENTER, ENTER) <= 10
    assert table("hunt show 1")["fate"] == "killed"


async def test_a_raid(table):
    assert await count(table, "r", "'eld", ENTER, ENTER, ENTER) <= 7
    assert [each["name"] for each in table("region list") if each["raided"]] == ["Elderwood"]


async def test_a_kill_outside_a_hunt(table):
    before = table.count("boar", "Elderwood")
    assert await count(table, "K", "'bo", ENTER, "e", ENTER, ENTER, ENTER) <= 8
    assert table.count("boar", "Elderwood") == before - 1
