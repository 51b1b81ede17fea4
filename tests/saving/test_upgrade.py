"""Upgrading a campaign from an older save format."""

import json
import shutil
import zipfile
from itertools import count
from pathlib import Path

import pytest

from rules import Refusal
from saves.backups.recovery import recover
from tests.drivers import GM
from tests.processes import files_of, gamewarden, posix_only, without_root_powers
from tests.saving.folders import (
    Killed,
    as_format_1,
    change,
    everything_in,
    kill_at_rename,
    notes,
    put_back,
    restored,
)


@pytest.fixture
def old(long):
    return as_format_1(long, ["2020-01-01", "2020-01-02"])


def format_of(gm):
    return json.loads((gm.folder / "campaign.json").read_bytes())["campaign"]["1"]["format"]


def test_reading_changes_nothing_on_disk(old):
    before = everything_in(old.folder)
    old("status", "log", "check", "recover", "export chronicle", "backup one.zip")
    assert everything_in(old.folder) == before


@posix_only
def test_a_read_only_folder_can_be_read(old):
    everything = [old.folder, *old.folder.rglob("*")]
    for path in everything:
        path.chmod(0o555)
    done = [gamewarden("-c", old.folder, word, preexec_fn=without_root_powers) for word in ("log", "check")]
    for path in everything:
        path.chmod(0o755)
    assert [(each.returncode, each.stderr) for each in done] == [(0, "")] * 2


def test_a_refused_action_upgrades_nothing(old):
    old.refused("party add Band --size 4", "Band")
    assert format_of(old) == 1


def test_the_first_write_raises_the_number_and_keeps_a_copy_as_it_was(old):
    before, log = files_of(old.folder), old.log()
    old("note x")
    assert format_of(old) == 3
    with zipfile.ZipFile(old.folder / "backups/format-1.zip") as copy:
        assert {old.folder / name: copy.read(name) for name in copy.namelist()} == before
    assert all(path.read_bytes() == data for path, data in before.items() if path.name != "campaign.json")
    assert old("check")["entries"] == 70
    assert restored(old, old.folder / "backups/format-1.zip").log() == log
    old(*["undo"] * 69)
    assert old("region list") == []


def test_old_files_are_under_a_checksum_from_then_on(old):
    old("note x")
    log = old.log()
    for name in ("latest", "closed"):
        shutil.rmtree(old.folder / "backups" / name)
    change(old.folder / "journal/000000021.json", b"note 13", b"nose 13")
    with pytest.raises(Refusal, match=r"000000021\.json was altered"):
        old("check")
    assert (recover(old.folder).rivals, old.log()) == ([], log)


def test_a_campaign_that_a_tool_has_laid_out_anew_opens_and_upgrades(old):
    log = old.log()
    for path in old.folder.rglob("*.json"):
        path.write_text(json.dumps(json.loads(path.read_bytes()), indent=1), newline="\r\n")
    assert old("check", "recover")["mended"] == []
    old("note x", "check")
    assert old.log() == [*log, "x"]


def test_a_kill_at_any_moment_of_the_upgrade_loses_nothing(old, tmp_path, monkeypatch):
    log, formats = old.log(), []
    for which in count(1):
        gm = GM(shutil.copytree(old.folder, tmp_path / str(which)), None)
        try:
            with monkeypatch.context() as patch:
                kill_at_rename(patch, which)
                gm("note x")
            break
        except Killed:
            formats.append(format_of(gm))
        assert gm.log() in (log, [*log, "x"])
        assert gm("check", "note y")["warnings"] == []
        assert gm("check", "recover")["mended"] == []
        assert restored(gm, gm.folder / "backups/2020-01-01").log() == log
    assert formats.count(1) >= 2 and formats.count(3) > 10


def test_a_kill_at_any_moment_of_a_recovery_loses_neither_history(long, tmp_path, monkeypatch):
    other = GM(shutil.copytree(long.folder, tmp_path / "laptop"), None)
    notes(other, 15, "there")
    notes(long, 35, "here")
    longer, shorter = long.log(), other.log()
    shutil.copytree(other.folder / "journal", long.folder / "journal", dirs_exist_ok=True)
    shutil.copyfile(other.folder / "campaign.json", long.folder / "campaign.json")
    for which in count(1):
        gm = GM(shutil.copytree(long.folder, tmp_path / str(which)), None)
        try:
            with monkeypatch.context() as patch:
                kill_at_rename(patch, which)
                recover(gm.folder)
            break
        except Killed:
            gm("recover", "check")
        [rival] = gm.folder.glob("rivals/*")
        assert (gm.log(), restored(gm, rival).log()) == (longer, shorter)
    assert which > 5


def test_the_format_1_manifest_put_back_is_noticed(old):
    manifest = (old.folder / "campaign.json").read_bytes()
    old("note x")
    put_back(old.folder, {"campaign.json": manifest})
    old.refused("note y", "campaign.json", "old copy")
    old("recover")
    assert (format_of(old), old.log()[-1]) == (3, "x")


def test_release_1s_snapshots_lose_their_bulk_and_still_restore(old):
    log = old.log()
    old("note x")
    snapshot = old.folder / "backups/2020-01-02"
    assert sorted(path.name for path in snapshot.iterdir()) == ["000000061.bak", "campaign.bak"]
    then = restored(old, snapshot)
    assert then.log() == log
    then("note y", "check")


def test_a_backup_file_of_format_1_opens_whole_and_plays_on(gm):
    fixture = Path(__file__).parent / "formats/1"
    again = restored(gm, shutil.make_archive("old", "zip", fixture))
    assert list(files_of(again.folder).values()) == list(files_of(fixture).values())
    again("redo", "check")
    assert (format_of(again), again.log()[-1]) == (3, "Undone, and waiting for a redo")


@pytest.fixture(params=[1, 2])
def released(request, tmp_path):
    """A campaign as release 1 or release 2 saved it."""
    fixture = Path(__file__).parent / f"formats/{request.param}"
    return GM(shutil.copytree(fixture, tmp_path / "released"), None)


def test_a_released_format_is_read_untouched_and_upgraded_by_the_first_action(released):
    number, before, log = format_of(released), everything_in(released.folder), released.log()
    assert released("status", "check", "recover")["mended"] == []
    assert everything_in(released.folder) == before
    released("undo")  # an undo entry must state its format too
    assert format_of(released) == 3
    kept = restored(released, released.folder / f"backups/format-{number}.zip")
    assert (format_of(kept), kept.log()) == (number, log)
    assert released("redo", "check", "recover")["mended"] == []
    assert released.log() == log


@pytest.mark.parametrize("lost", ["campaign.json", "journal/000000001.json", "journal"])
def test_recovery_keeps_the_format_of_each_file(released, lost):
    released("undo", "note x")
    before = files_of(released.folder)
    shutil.move(released.folder / lost, "lost")
    released("recover", "check")
    assert files_of(released.folder) == before


def test_an_older_manifest_put_back_does_not_adopt_a_newer_entry(released):
    manifest, log = (released.folder / "campaign.json").read_bytes(), released.log()
    released("note x")
    put_back(released.folder, {"campaign.json": manifest})
    assert released.log() == log
    released.refused("note y", "old copy")
    released("recover")
    assert (format_of(released), released.log()) == (3, [*log, "x"])
