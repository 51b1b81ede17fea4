"""Backup files, snapshots and exports, on disks that misbehave."""

import errno
import os
import shutil
import zipfile
from pathlib import Path

import pytest

from rules import Refusal
from saves.store import disk, layout
from tests.drivers import GM
from tests.processes import on_a_full_disk, posix_only
from tests.saving.folders import as_format_1, notes, restored


def snapshots(gm):
    return [path.name for path in layout.snapshots(gm.folder)]


def size_of(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def refusing(code):
    def refuse(*args, **more):
        raise OSError(code, os.strerror(code))

    return refuse


def test_backup_and_restore(long, tmp_path):
    long("backup one.zip", "restore one.zip again")
    again = GM(tmp_path / "again", None)
    assert again.log() == long.log()
    assert again("undo")["text"] == "Undone: note 59"
    long.refused("backup one.zip", "already exists")
    long.refused("restore one.zip again", "already exists")


def test_a_bad_backup_makes_nothing(gm):
    Path("text.zip").write_text("not a zip")
    with zipfile.ZipFile("other.zip", "w") as archive:
        archive.writestr("../stray.json", "{}")
    for file in ("text.zip", "other.zip"):
        gm.refused(f"restore {file} made", "not a Gamewarden backup")
    assert not Path("made").exists() and not list(Path().glob(".restore*"))


@pytest.mark.parametrize("files, megabytes", [(1, 101), (6, 90)])
def test_a_backup_that_would_unpack_past_the_limit_is_refused_unread(gm, files, megabytes):
    with zipfile.ZipFile("bomb.zip", "w") as archive:
        for number in range(files):
            archive.writestr(f"journal/{number + 1:09}.json", "{}")
            archive.infolist()[-1].file_size = megabytes * 2**20
    gm.refused("restore bomb.zip made", "over 500 MB, or 100 MB in one file")


def test_snapshots_rotate_and_can_be_restored_without_the_journal(long, real_day):
    for day in range(1, 14):
        real_day(2999, 1, day)
        notes(long, 3, f"day {day}")
    assert snapshots(long) == [f"2999-01-{day:02}" for day in range(4, 14)]
    log = long.log()
    for name in ("journal", "backups/latest"):
        shutil.rmtree(long.folder / name)
    assert restored(long, long.folder / "backups/2999-01-05").log() == log[: log.index("day 5 0") + 1]
    shutil.copytree(long.folder / "backups/2999-01-05", "moved")
    with pytest.raises(Refusal, match="shares its older files"):
        long("restore moved then")


def test_only_our_snapshots_are_pruned(gm, real_day):
    [first] = layout.snapshots(gm.folder)
    theirs = [gm.folder / "backups" / name / "map.txt" for name in ("1999-01-01", "0 old maps", first.name)]
    for path in theirs:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    own_copy = shutil.copytree(first, first.with_name("2001-01-01 before the dragon"))
    for day in range(1, 13):
        real_day(2999, 1, day)
        gm("note x")
    assert len(snapshots(gm)) == 10 and all(path.exists() for path in theirs)
    assert (own_copy / "campaign.bak").exists()


def test_snapshots_dated_in_the_future_crowd_out_no_real_day(gm, real_day):
    for year, days in ((2999, 10), (2998, 2)):
        for day in range(1, days + 1):
            real_day(year, 1, day)
            gm("note x")
    assert snapshots(gm)[:3] == ["2998-01-01", "2998-01-02", "2999-01-03"]


def test_a_copied_folder_with_ten_snapshots_is_under_three_times_its_journal(long, real_day):
    notes(long, 400)
    as_format_1(long, [f"2020-01-{day:02}" for day in range(1, 11)])
    for day in range(1, 4):
        real_day(2999, 1, day)
        long("note x")
    assert len(snapshots(long)) == 10
    copy = shutil.copytree(long.folder, Path("copy"))
    assert size_of(copy) < 2.85 * size_of(copy / "journal")


@posix_only
def test_backup_and_restore_sync_each_file_before_it_is_in_place(gm, monkeypatch):
    synced = {}

    def fsync(descriptor):
        synced[os.fstat(descriptor).st_ino] = Path("again/journal").exists()

    monkeypatch.setattr(disk, "fcntl", None)  # so that macOS calls fsync too
    monkeypatch.setattr(os, "fsync", fsync)
    gm("backup one.zip")
    assert {Path("one.zip").stat().st_ino, Path().stat().st_ino} <= set(synced)
    gm("restore one.zip again")
    for path in (*Path("again").rglob("*.json"), Path("again/journal")):
        assert synced[path.stat().st_ino] is False
    assert synced[Path().stat().st_ino] is synced[Path("again").stat().st_ino] is True


@posix_only
def test_links_are_written_through(gm):
    Path("folder").mkdir()
    for name in ("real.zip", "real.md"):
        Path(name).write_text("stale")
    for link, target in (("link.zip", "real.zip"), ("link.md", "real.md"), ("link", "folder")):
        Path(link).symlink_to(target)
    gm("backup link.zip --force", "restore real.zip link", "export chronicle --out link.md --force")
    assert all(Path(link).is_symlink() for link in ("link.zip", "link.md", "link"))
    assert GM(Path("folder"), None).log() == gm.log()
    assert "Wood" in Path("real.md").read_text()


@pytest.mark.parametrize("words", [["export", "chronicle", "--out"], ["backup"]])
def test_a_full_disk_leaves_the_file_that_was_to_be_replaced(gm, words):
    Path("out").mkdir()
    Path("out/old").write_text("last month's")
    full = on_a_full_disk(100, "-c", gm.folder, *words, "out/old", "--force")
    assert (full.returncode, "Free some disk space" in full.stderr) == (1, True)
    assert [path.read_text() for path in Path("out").iterdir()] == ["last month's"]


def test_a_replaced_file_stays_as_private_as_it_was(gm):
    Path("secret.md").touch(0o600)
    gm("export chronicle --out secret.md --force")
    assert Path("secret.md").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("code", [errno.EPERM, errno.EOPNOTSUPP, errno.ENOLCK, errno.ENOSYS])
@posix_only
def test_a_disk_with_no_permissions_links_or_locks_works(gm, real_day, monkeypatch, code):
    for name in ("chmod", "fchmod", "link", "utime"):
        monkeypatch.setattr(os, name, refusing(code))
    (gm.folder / "lock").unlink(missing_ok=True)
    monkeypatch.setattr("fcntl.flock", refusing(code))
    real_day(2999, 1, 1)
    assert gm("note x")["warnings"] == []
    gm("backup one.zip", "backup one.zip --force")
    for source in ("one.zip", gm.folder / "backups/2999-01-01"):
        assert restored(gm, source).log()[-1] == "x"


def test_an_automatic_backup_that_fails_is_a_warning_and_is_made_up_later(gm):
    shutil.rmtree(gm.folder / "backups")
    (gm.folder / "backups").write_text("in the way")
    [warning] = gm("note x")["warnings"]
    assert "saved, but the automatic backup failed" in warning and "Not a directory" in warning
    (gm.folder / "backups").unlink()
    gm("note y")
    assert restored(gm, gm.folder / "backups/latest").log()[-2:] == ["x", "y"]
