"""Random keys never crash the UI or damage a campaign. KEY_SEEDS=50 makes a long run."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from rules import Refusal
from saves.backups import integrity
from tests.drivers import GM, all_actions, playing
from tests.scenes import mid_play
from tui.shell import keymap

ACTIONS = all_actions()
EVERY_KIND = Path(__file__).parents[1] / "saving/formats/2"
SEEDS = int(os.environ.get("KEY_SEEDS", "2"))
LETTERS = [key for key in keymap.KEYS.values() if len(key) == 1]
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


PAGE_KEYS = [*"+-<>=,. []jkexu/", "up", "down", "left", "right", "home", "end", "pageup", "pagedown", "enter"]


@pytest.fixture(autouse=True)
def own_paths(tmp_path, monkeypatch):
    """Random keys type random paths, and none may lead out of the test's own folder."""
    monkeypatch.setattr(
        "os.path.expanduser", lambda text: str(tmp_path / text.replace("/", "_").replace("..", "_"))
    )


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_random_keys_never_crash_it_or_damage_the_campaign(monkeypatch, seed):
    """An exception anywhere in the app fails the test when the app closes."""
    gm, rng, dialogs = mid_play(Path("marches").absolute()), Random(seed), set()
    entries = gm("check")["entries"]
    async with playing(gm.folder, [(80, 24), (100, 30), (160, 48)][seed % 3]) as player:
        monkeypatch.setattr(player.app, "leave", lambda: None)
        for _ in range(250):
            await player.keys(*rng.choices(KEYS, k=6))
            dialogs |= {dialog.title for dialog in player.app.ui.dialogs}
        last = player.app.ui.ledger  # the keys may have begun another campaign
    assert len(dialogs) > 15
    played = gm("check")["entries"] - entries
    if "marches" not in last.folder.name:
        played += integrity.check(last.folder).entries
    assert played > 0


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_random_keys_on_every_page_of_a_world_with_groups_and_a_map(monkeypatch, seed):
    gm, rng = GM("marches", None), Random(seed)
    shutil.copytree(EVERY_KIND, os.path.expanduser("marches"))  # noqa: PTH111
    entries, moved = gm("check")["entries"], set()
    async with playing(gm.folder, [(80, 24), (160, 48)][seed % 2]) as player:
        monkeypatch.setattr(player.app, "leave", lambda: None)
        await player.keys("escape")
        ui = player.app.ui
        names = [page.name for page in ui.pages.all]
        for name in [*names, *["Map", "Timeline"] * 3]:
            for _ in range(4):
                for _ in range(8):
                    if ui.dialogs or ui.page.typing:
                        await player.keys("escape")
                own = [key for key, _ in ui.pages.show(name).own_hints() if len(key) == 1]
                await player.keys(*rng.choices([*PAGE_KEYS, *own * 3], k=5))
                await player.keys(*rng.choices([key for key in KEYS if key != "O"], k=6))
                moved.add(ui.ledger.head.number)
    assert {"Map", "Timeline", "Events"} <= set(names)
    assert gm("check")["entries"] > entries and len(moved) > 3


STORY_AND_SUPPLIES = """
party place Wardens Elderwood
topic add Marra --notes 'Lives in [[Elderwood]]' --clock 4 --repeat weekly
evening First
note 'Ask [[Marra]]' --prep
party add Crows --size 6 --rival
hunt start Crows bear Elderwood
supply set Wardens rations 90 --each 1
party gain Wardens 4 --why Recruits
condition add Blight --value -1 --region Elderwood
weather set hail --foul
population take bear 2 --in Elderwood --party Wardens --captured
creature give bear --count 1 --to [[Marra]] --ransom silver=20
hunter add Ishi --party Wardens --fact boar
party lair Wardens bear Elderwood --at 0506
hex set 0506 --name Tomb --secret
travel step Wardens n
hex discover 0506 --party Wardens
fog share Wardens 'Red Company'
raid add Elderwood --on 9 --by Marra
hunt start Wardens boar Elderwood --size 3 --days 12
advance 8 --party Wardens
"""
FORM_KEYS = [*["tab", "down", "enter"] * 3, "right", " ", "backspace", "ctrl+e", *"01239-ae", "'[[", "'2w"]
ELSEWHERE = [  # what a second terminal does while a form is open
    *["undo"] * 4,
    "redo",
    "advance 1",
    "catchup",
    "schedule confirm",
    "evening --party 'Red Company'",
    "topic edit Marra --name Lich --notes Gone",
    "topic retire Marra",
    "party edit Wardens --name Keepers",
    "party place 'Red Company' Thornmere",
    "party split 'Red Company' Scouts --size 2",
    "hunt retire 1",
    "condition retire 1",
    "supply amend 1 --amount 5",
]
SHARES = 4  # so many seeds run every action once


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_random_keys_in_every_form_of_a_world_with_a_story_and_supplies(monkeypatch, glass, seed):
    glass(*STORY_AND_SUPPLIES.strip().splitlines())
    rng, entries, opened = Random(seed), glass("check")["entries"], set()
    names = [name for name in ACTIONS if name != "open"][seed % SHARES :: SHARES]
    async with playing(glass.folder, [(80, 24), (160, 48)][seed // SHARES % 2]) as player:
        monkeypatch.setattr(player.app, "leave", lambda: None)
        ui = player.app.ui
        for name in names:
            for _ in range(8):
                if ui.dialogs or ui.page.typing or ui.past_view:
                    await player.keys("escape")
            ui.pages.show(rng.choice(ui.pages.all).name)
            await player.keys(*["down"] * rng.randrange(4))
            with suppress(Refusal):
                ui.actions.run(ui, name)
            opened |= {name for _ in ui.dialogs}
            if rng.random() < 0.3:
                with suppress(Refusal):
                    glass(rng.choice(ELSEWHERE))
                if rng.random() < 0.5:
                    ui.catch_up()
            await player.keys(*rng.choices(FORM_KEYS, k=6), "ctrl+s", *rng.choices(FORM_KEYS, k=2))
    assert len(opened) > len(names) / 2
    assert glass("check")["entries"] > entries
