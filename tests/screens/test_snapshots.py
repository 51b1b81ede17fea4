"""Each screen against its stored text. After a meant change, set UPDATE_SNAPSHOTS=1 and read the diff."""

import os
import re
from pathlib import Path

import pytest

from tests.drivers import playing
from tests.scenes import SCENES, mid_play

WIDE = ("today", "regions", "bestiary", "month", "hunt-form", "strike")
FOLDER = Path(__file__).with_name("snapshots")


@pytest.mark.parametrize(
    ("scene", "width", "height"), [*((s, 80, 24) for s in SCENES), *((s, 160, 48) for s in WIDE)]
)
async def test_snapshot(tmp_path, scene, width, height):
    async with playing(mid_play(tmp_path / "marches").folder, (width, height)) as player:
        await player.keys(*SCENES[scene])
        screen = await player.look() + "\n"
    screen = re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d", "YYYY-MM-DD hh:mm", screen)  # the real time of an entry
    stored = FOLDER / f"{scene}-{width}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        stored.write_text(screen, "utf-8")
    assert screen == stored.read_text("utf-8")
