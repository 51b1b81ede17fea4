"""What the UI does when the folder changes under it."""

import pytest

from tests.drivers import playing
from tests.saving.folders import notes, restored


@pytest.fixture
def roll_back(gm):
    file = gm.folder / "journal/000000001.json"
    old = file.read_bytes()
    gm("advance 4")
    notes(gm, 3, "lost")
    return lambda: file.write_bytes(old)


async def test_opening_a_rolled_back_campaign_offers_the_longest_history(gm, roll_back):
    roll_back()
    async with playing(gm.folder) as player:
        await player.sees("13 entries, to day 4, ending “lost 2”", "This journal: 9 entries, to day 0")
        await player.keys("enter")
        await player.sees("now holds 13 entries", "rolled back on purpose")
    assert gm.log()[-1] == "lost 2"


async def test_the_shorter_history_can_be_kept_and_so_is_the_note_that_was_being_typed(gm, roll_back):
    async with playing(gm.folder) as player:
        await player.settle()
        player.app.ui.actions.run(player.app.ui, "note")
        await player.keys("'Smoke")
        roll_back()
        await player.keys("enter")
        await player.sees("Keep this journal")
        await player.keys("down", "enter")
        await player.sees("Another history is kept")
        await player.keys("escape", "enter")
    assert gm.log()[9:] == ["Smoke"]
    [rival] = gm.folder.glob("rivals/*")
    assert restored(gm, rival).log()[-1] == "lost 2"


@pytest.mark.parametrize("name", ["", "journal"])
async def test_other_terminals_show_again_once_a_moved_folder_is_back(gm, tmp_path, name):
    async with playing(gm.folder) as player:
        await player.settle()
        ui = player.app.ui
        (gm.folder / name).rename(tmp_path / "away")
        assert ui.catch_up() and not ui.catch_up()
        player.app.paint()
        await player.sees("is missing" if name else "is gone")
        (tmp_path / "away").rename(gm.folder / name)
        gm("note 'Smoke to the north'")
        ui.catch_up()
        player.app.paint()
        await player.sees("From another terminal: Smoke to the north")
        assert not ui.dialogs


async def test_the_check_offers_to_repair_a_damaged_backup(gm):
    [copy] = (gm.folder / "backups/latest").glob("0*.bak")
    copy.write_bytes(copy.read_bytes().replace(b"Band", b"Bend", 1))
    async with playing(gm.folder) as player:
        await player.keys(":", "'recover", "enter")
        await player.sees("The check found damage", copy.name)
        await player.keys("enter")
    assert b"Bend" not in copy.read_bytes()
