"""A campaign in mid-play, and the keys that reach each screen of it. It feeds the snapshots and the README.

`python -m tests.scenes FOLDER [THEME]` writes every scene there as SVG, at each size.
"""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

from tests.drivers import GM, playing

SIZES = ((80, 24), (120, 36), (160, 48))
STORY = """
party add Host --size 120
hunt start Wardens 'Great Stag' Elderwood
hunt until Host boar Elderwood --for 6 --each 8
hunt start 'Red Company' Simurgh 'Shard Peaks' --days 134 --modifier '4 stolen map'
advance 134
hunt save {simurgh} --dice 6,6 --find-die 1
hunt finish {simurgh} killed
advance 28
raid add 'Ashen Hills' --kind pillaged
raid add 'Barley Vale' --kind besieged
reminder add 'Pay the Host' --repeat monthly --on +15
reminder add 'The moot at Elderwood' --on +40 --stop --public
note 'The miller saw antlers by the ford' --public
event add 'Autumn Court' --region Elderwood
chase start Akane --event 'Autumn Court'
chase track 1 --dice 3,9,14,2,8,7
chase strike 1 4 --dice 9,8,7,2,2,3 --damage-dice 9,8,1,2,3
chase glory 1 3
advance 3
hunt start 'Red Company' oni 'Ashen Hills'
advance 9
population set kappa 1 --in Reedmarch
"""
SCENES = {
    "today": [],
    "regions": ["2"],
    "region": ["2", "enter"],
    "raids": ["2", "2"],
    "encounters": ["2", "2", "2"],
    "map": ["2", "2", "2", "2"],
    "map-close": ["2", "2", "2", "2", "+"],
    "bestiary": ["3"],
    "creature": ["3", "j", "j", "enter"],
    "fallen": ["3", "3"],
    "parties": ["4"],
    "month": ["5"],
    "reminders": ["5", "5"],
    "timeline": ["L", "-"],
    "journal": ["6"],
    "hunts": [":", "'hunts", "enter"],
    "chases": ["7"],
    "hunters": ["7", "7"],
    "standings": ["7", "7", "7", "enter"],
    "rulings": ["8"],
    "hunt-form": ["h", "'host", "enter", "'wolf"],
    "save": ["n"],
    "fate": ["n", "'66", "enter"],
    "planner": ["w", "'host", "enter", "'oni", "enter"],
    "raid-form": ["r", "'shard", "enter", "enter", "'130"],
    "doubt": ["r", "'shard", "enter", "enter", "'130", "enter"],
    "strike": ["c", "'aka", "enter", "'dai", "enter", "enter", "enter", "'33", "enter"],
    "hunter-form": ["7", "7", "e"],
    "table-form": ["2", "2", "2", "e"],
    "recap": ["R", "'ward"],
    "past": ["v", "'139", "enter"],
    "palette": [":"],
    "found": [":", "'simurgh"],
    "menu": ["3", "j", "j", "m"],
    "help": ["?"],
}


def mid_play(folder):
    gm = GM(folder, "--name 'The Marches' --today '1 Thaw 412'")
    simurgh = 0
    for line in STORY.strip().splitlines():
        answer = gm(line.format(simurgh=simurgh))
        simurgh = answer["id"] if "Simurgh" in line else simurgh
    return gm


async def _write(out, theme):
    for name, keys in SCENES.items():
        for size in SIZES:
            with tempfile.TemporaryDirectory() as home:
                os.environ["XDG_CONFIG_HOME"] = home
                async with playing(mid_play(Path(home, "marches")).folder, size) as player:
                    player.app.theme = theme
                    await player.keys(*keys)
                    await player.look()
                    (out / f"{name}-{size[0]}.svg").write_text(
                        player.app.export_screenshot(title="gamewarden"), "utf-8"
                    )


if __name__ == "__main__":
    asyncio.run(_write(Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else "gamewarden"))
