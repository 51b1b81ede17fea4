"""The first frame is drawn before most features are loaded."""

import subprocess
import sys

import pytest

from tests.drivers import playing
from tests.scenes import SIZES, mid_play

FIRST_FRAME = """
import sys
from tui.app import Gamewarden

app = Gamewarden(sys.argv[1])
for strip in (app.frame.tabs, app.frame.keys, app.frame.body):
    strip(160, 40)
print(*sys.modules)
"""


def test_the_first_frame_does_without_importers_and_maps(tmp_path):
    folder = mid_play(tmp_path / "marches").folder
    loaded = subprocess.check_output([sys.executable, "-c", FIRST_FRAME, folder], text=True).split()
    assert "tui.features.today.page" in loaded
    assert not {"tui.features.today.feature", "tui.features.map.page", "saves.imports.action"} & set(loaded)


@pytest.mark.parametrize("size", SIZES)
async def test_the_first_frame_is_whole(tmp_path, monkeypatch, size):
    monkeypatch.setattr("tui.app.Gamewarden.on_ready", lambda app: None)
    async with playing(mid_play(tmp_path / "marches").folder, size) as player:
        first = (await player.look()).replace(" Press ? for help. Every action is saved as it happens.", "")
        await player.keys("2", "1")
        assert await player.look() == first
