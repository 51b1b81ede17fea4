"""While the map is shown as a party sees it, nothing of the GM's is on the screen."""

import pytest

from rules.world.notes import NoteRequest, add_note
from tests.drivers import playing


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
async def test_no_message_of_the_gms_shows_under_it(glass, size):
    async with playing(glass.folder, size) as player:
        await player.settle()
        ui = player.app.ui
        glass("raid add Elderwood --notes 'The duke did it'")
        ui.catch_up()
        player.app.paint()
        await player.sees("duke")
        await player.keys("S", "enter")
        assert ui.page.for_players and "duke" not in await player.look()
        glass.ledger.do(add_note, NoteRequest("The duke " * 100))
        ui.catch_up()
        player.app.paint()
        assert "duke" not in await player.look()
        await player.keys("u")
        assert "duke" not in await player.look()
        await player.keys("X", "ctrl+s")
        await player.sees("Their map was sent")


@pytest.fixture
def two_groups(glass):
    """Red Company is at Tollbridge on day 0, and Wardens are ahead. Next to Tollbridge is a secret tomb."""
    glass(
        "hex set 0907 --name 'Tomb of Kings' --secret --notes 'A wight'",
        "party add Host --size 400 --rival",
        "party place Host 1103",
        "party place 'Red Company' 0908",
        "party place Wardens 0507",
        "travel step Wardens n n --party Wardens",
        "raid add 'Barley Vale' --kind besieged --on +4",
    )
    return glass


SECRETS = ("Tomb", "wight", "Host", "besieged", "Shard Peaks")


async def shows_no_secret(player):
    text = await player.look()
    return player.app.ui.page.for_players and not [secret for secret in SECRETS if secret in text]


async def test_the_past_view_stays_on_their_map(two_groups):
    async with playing(two_groups.folder, (160, 48)) as player:
        await player.keys("S", "'Ward", "enter")
        await player.sees("Black Lake", "Day 2")
        await player.keys("v", "'0", "enter")
        await player.sees("THE PAST", "Day 0", "Warden's Lodge")
        assert await shows_no_secret(player) and "Black Lake" not in await player.look()
        await player.keys("escape")
        await player.sees("Black Lake", "Day 2")
        assert await shows_no_secret(player)


async def test_finding_sending_and_stepping_keep_to_what_that_party_knows(two_groups):
    async with playing(two_groups.folder, (160, 48)) as player:
        await player.keys("S", "'Red", "enter")
        banner = (await player.look()).splitlines()[0]
        assert "Red Company" in banner and "Day 0" in banner and "Wardens" not in banner
        for keys in (["/"], ["/", "'Tomb", "enter"], ["J"], ["J", "'0905"]):
            await player.keys(*keys)
            text = await player.look()
            assert not [each for each in ("Kings", *SECRETS[1:], "Old Kilns") if each in text]
            await player.keys("escape")
        await player.keys("z", "up")
        await player.sees("0907 Red Company", "Read aloud", "18 miles left")
        assert await shows_no_secret(player)
    assert {row["name"]: row["hex"] for row in two_groups("party list")}["Wardens"] == "0505"


async def test_their_map_goes_blank_if_the_party_is_undone(glass):
    glass("party add Scouts --size 2")
    async with playing(glass.folder) as player:
        await player.keys("S", "'Scouts", "enter", "u")
        assert player.app.ui.page.for_players and "Tollbridge" not in await player.look()


async def test_the_gms_forms_and_pages_wait_for_a_word_from_the_gm(two_groups):
    async with playing(two_groups.folder, (160, 48)) as player:
        await player.keys("S", "'Red", "enter", "up")
        for key in "ehr:Na1L":
            await player.keys(key)
            await player.sees("For the GM")
            assert await shows_no_secret(player), key
            await player.keys("escape")
        for keys in (["m", "enter"], ["J", "shift+tab"], ["X", "shift+tab", "shift+tab", "shift+tab"]):
            await player.keys(*keys)
            assert await shows_no_secret(player) and "For the GM" not in await player.look()
            await player.keys("escape")
        await player.keys("e", "enter")
        await player.sees("Tomb of Kings")
        await player.keys("escape", "1", "enter")
        await player.sees("Coming up")
