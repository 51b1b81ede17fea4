"""The default campaign changes only when the GM means it to, and a new folder can always be made again."""

from itertools import count
from pathlib import Path

import pytest

import tui
from rules import Refusal
from saves.locations import remember_campaign
from tests.drivers import GM, playing
from tests.saving.folders import Killed, kill_at_rename
from tui.cli.base import Session, dispatch
from tui.root import root


def default():
    return tui.run("status")["name"]


def test_only_new_and_use_change_the_default(gm, glass, monkeypatch):
    gm("status", "note x", "backup b.zip", "restore b.zip old", "check")
    with monkeypatch.context() as patch:
        patch.setenv("GAMEWARDEN_CAMPAIGN", "old")
        tui.run("note", "x")
        assert "GAMEWARDEN_CAMPAIGN is set" in glass("use glass")["warnings"][0]
    assert default() == "Glass"
    assert tui.run("use", "small")["path"] == str(gm.folder.resolve())
    with pytest.raises(Refusal, match="no campaign"):
        tui.run("use", "nowhere")
    assert default() == "small"


async def test_opening_a_campaign_in_the_ui_makes_it_the_default(gm, glass):
    async with playing(gm.folder) as player:
        await player.settle()
    assert default() == "small"


def test_a_script_keeps_its_campaign_until_it_chooses_another(gm, glass):
    session = Session(output=lambda *_: None)
    dispatch(root, session, ["note", "one"])
    remember_campaign(gm.folder)  # in another terminal
    for words in (["note", "two"], ["use", "small"], ["note", "three"]):
        dispatch(root, session, words)
    assert (glass.log()[-2:], gm.log()[-1]) == (["one", "two"], "three")


@pytest.mark.parametrize("command", ["new {} --world empty", "restore b.zip {}"])
def test_a_killed_attempt_leaves_a_campaign_or_can_be_run_again(empty, monkeypatch, command):
    empty("backup b.zip")
    again = 0
    for which in count(1):
        try:
            with monkeypatch.context() as patch:
                kill_at_rename(patch, which)
                patch.setattr("shutil.rmtree", lambda *args, **more: None)  # a kill cleans nothing up
                empty(command.format(which))
            break
        except Killed:
            if not Path(f"{which}/journal").exists():
                empty(command.format(which))
                again += 1
        assert GM(Path(str(which)), None)("note x", "check")["entries"] == 2
    assert again >= 2


@pytest.mark.parametrize("command", ["new here --world empty", "restore b.zip here"])
def test_a_folder_of_clutter_is_empty_and_one_with_the_gms_files_is_not(empty, command):
    empty("backup b.zip")
    Path("here").mkdir()
    for name in (".DS_Store", "desktop.ini"):
        Path("here", name).write_text("x")
    for name in ("campaign.json", "lock", "writing", "notes.md"):
        Path("here", name).write_text("mine")
        empty.refused(command, "already exists")
        assert Path("here", name).read_text() == "mine"
        Path("here", name).unlink()
    empty(command)
    assert GM(Path("here"), None)("check")["entries"] == 1
    assert Path("here/.DS_Store").exists()
    empty.refused(command, "already exists")
