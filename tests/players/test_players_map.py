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
