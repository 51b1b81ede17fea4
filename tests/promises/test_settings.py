"""The settings files of releases 1 and 2 still work."""

import json

import pytest
from platformdirs import user_config_path

import tui
from tests.drivers import playing

ACTIONS = """
    hunt next repeat where forage encounter chase dice copy add-hunter add-event advance go past reminder
    calendar raid lift population lair add-region add-creature add-party add-table note evening recap undo
    redo details add edit retire mark mark-all search message back import export backup restore check recover
    open rename theme palette help quit
    resume keep-encounter dismiss edit-calendar take release chart rename-biome stock-region note-for pin
    doubts knowledge reopen table previously catch-up timeline split merge travel place paint shade
    party-map reveal legend grow new-map edit-map import-map export-map
"""


@pytest.fixture
def settings():
    folder = user_config_path("gamewarden", appauthor=False)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


async def test_keys_toml_takes_every_action_name(gm, settings):
    """One unknown name would set the whole file aside, and Z would then undo nothing."""
    keys = dict.fromkeys(ACTIONS.split(), "") | {"undo": "Z"}
    (settings / "keys.toml").write_text("".join(f'{name} = "{key}"\n' for name, key in keys.items()))
    async with playing(gm.folder) as player:
        await player.keys("Z")
    assert [party["name"] for party in gm("party list")] == ["Band"]


async def test_habits_json_is_read_and_kept(gm, settings, tmp_path):
    habits = settings / "habits.json"
    habits.write_text(json.dumps({"recent": [str(gm.folder)], "theme": "gamewarden-light", "ascii": True}))
    assert len(tui.run("party", "list")) == 2
    async with playing(gm.folder) as player:
        assert (await player.look()).isascii()
        assert player.app.theme == "gamewarden-light"
    tui.run("new", "second", "--world", "empty")
    kept = json.loads(habits.read_text())
    assert kept["recent"] == [str((tmp_path / "second").resolve()), str(gm.folder.resolve())]
    assert (kept["theme"], kept["ascii"]) == ("gamewarden-light", True)


async def test_the_name_of_a_merged_action_gives_its_successor_a_second_key(gm, settings):
    (settings / "keys.toml").write_text('note-for = "Z"\nadd-party = "h"\n')
    async with playing(gm.folder) as player:
        await player.keys("Z", "'One", "enter", "N", "'Two", "enter", "h")
        await player.sees("Add a party")
    assert [note["text"] for note in gm("notes list")] == ["One", "Two"]
