from pathlib import Path
from random import Random

import pytest

from saves.backups import audit
from tests.scenes import mid_play
from tests.table import playing
from tui.app import ACTIONS

LETTERS = [action.key for action in ACTIONS.values() if len(action.key) == 1]
KEYS = [
    *LETTERS,
    *"0123456789 jk[]-,;鬼'\"{}",
    *[
        "up",
        "down",
        "left",
        "right",
        "home",
        "end",
        "pageup",
        "pagedown",
        "backspace",
        "delete",
        "shift+tab",
        "ctrl+s",
        "ctrl+u",
        "ctrl+w",
        "ctrl+e",
        "ctrl+p",
        "ctrl+j",
        "ctrl+z",
        "ctrl+y",
        "ctrl+left",
        "ctrl+right",
    ],
    *["enter"] * 22,
    *["escape"] * 7,
    *["tab", "down"] * 4,
    *["'3 4", "'5k3", "'2w", "'-1", "'99999999999999999999", "'25"],
]


@pytest.mark.parametrize(("seed", "size"), [(1, (80, 24)), (2, (160, 48)), (3, (80, 24)), (4, (100, 30))])
async def test_random_keys_never_crash_it_or_damage_the_campaign(tmp_path, monkeypatch, seed, size):
    """An exception anywhere in the app fails the test when the app closes."""
    # Random keys type random paths, and none may lead out of the test's own folder.
    monkeypatch.setattr(
        "os.path.expanduser", lambda text: str(tmp_path / text.replace("/", "_").replace("..", "_"))
    )
    gm, rng, dialogs = mid_play(Path("marches").absolute()), Random(seed), set()
    entries = gm("check")["entries"]
    async with playing(gm.folder, size) as player:
        monkeypatch.setattr(player.app, "leave", lambda: None)
        for _ in range(250):
            await player.keys(*rng.choices(KEYS, k=6))
            dialogs |= {dialog.title for dialog in player.app.ui.dialogs}
        last = player.app.ui.ledger  # the keys may have begun another campaign
    assert len(dialogs) > 15
    played = gm("check")["entries"] - entries
    if "marches" not in last.folder.name:
        played += audit.check(last.folder).entries
    assert played > 0
