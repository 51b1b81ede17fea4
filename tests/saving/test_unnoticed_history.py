"""No damaged backup, conflicted copy, witnessed rollback or interrupted save passes in silence."""

import errno
import os
import shutil
import zipfile
from pathlib import Path
from random import Random
from zlib import crc32

import msgspec
import pytest

import tui
from rules import Refusal
from rules.world.notes import NoteRequest, add_note
from saves.store import disk, storage
from saves.store.journal import Diverged
from tests.drivers import GM, playing
from tests.saving.folders import as_format_1, change, everything_in, notes, restored

FORMATS = Path(__file__).parent / "formats"


def flip_a_bit(path, rng):
    data = bytearray(path.read_bytes())
    # The headers of an archive hold bytes that nothing reads.
    data[len(data) // 2 if path.suffix in (".gz", ".zip") else rng.randrange(len(data))] ^= (
        1 << rng.randrange(8)
    )
    path.write_bytes(data)


async def test_the_ui_repairs_old_backups_after_it_has_saved_the_days_first_action(long, real_day):
    real_day(2100, 1, 1)
    old = [min((long.folder / "backups" / name).glob("0*")) for name in ("latest", "closed")]
    for path in old:
        flip_a_bit(path, Random(0))
    long.refused("check", "2 damaged files")
    async with playing(long.folder) as player:
        done = player.app.ui.do(add_note, NoteRequest("Smoke"))
        assert done.warnings == []
        long.refused("check", "2 damaged files")
        player.app.paint()
        await player.sees("2 damaged files", "had to be repaired")
    assert long("check") and long.log()[-1] == "Smoke"


@pytest.mark.parametrize("seed, repair", [(0, "note x"), (1, "note x"), (2, "recover")])
def test_check_names_every_damaged_backup_and_they_are_repaired(long, real_day, seed, repair):
    real_day(2100, 1, 1)
    long("note then")
    then = long.log()
    notes(long, 30)
    files, rng = (
        [path for path in sorted((long.folder / "backups").rglob("*")) if path.is_file()],
        Random(seed),
    )
    for path in files:
        flip_a_bit(path, rng)
    long.refused("check", *(path.relative_to(long.folder).as_posix() for path in files))
    long("backup b.zip")  # the journal is sound, so this is the time for one
    real_day(2100, 1, 2)
    assert "epaired" in str(long(repair))
    log = long.log()
    assert long("check", "recover")["mended"] == []
    if repair != "recover":
        assert restored(long, long.folder / "backups/2100-01-01").log() == then
    shutil.rmtree(long.folder / "journal")
    assert long("recover")["whole"] and long.log() == log


def test_an_old_copy_is_read_by_the_days_first_write_only(long, real_day):
    real_day(2100, 1, 1)
    long("note x")
    change(long.folder / "backups/latest/000000021.bak", b"note 13", b"nose 13")
    assert long("note y")["warnings"] == []
    real_day(2100, 1, 2)
    assert "1 damaged file" in long("note z")["warnings"][0]
    long("check")


def test_a_damaged_journal_file_never_replaces_its_good_copy(long, real_day):
    ledger_file, copy = long.folder / "journal/000000021.json", long.folder / "backups/latest/000000021.bak"
    good, stamp = copy.read_bytes(), ledger_file.stat()
    change(ledger_file, b"note 13", b"nose 13")
    os.utime(ledger_file, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))  # as a failing disk does it
    real_day(2100, 1, 1)
    assert "gamewarden check" in long("note x")["warnings"][0]
    assert copy.read_bytes() == good


@pytest.mark.parametrize("number", [1, 2])
def test_the_copy_from_before_an_upgrade_is_repaired(tmp_path, real_day, number):
    gm = GM(shutil.copytree(FORMATS / str(number), tmp_path / "old"), None)
    gm("note x")
    copy = gm.folder / f"backups/format-{number}.zip"
    flip_a_bit(copy, Random(number))
    gm.refused("check", copy.name)
    real_day(2100, 1, 1)
    gm("note y", "check")
    with zipfile.ZipFile(copy) as archive:
        for path in (FORMATS / str(number)).rglob("*.json"):
            assert archive.read(path.relative_to(FORMATS / str(number)).as_posix()) == path.read_bytes()


@pytest.mark.parametrize("name", ["000000061 (Konflikt).json", "000000061 2.json", "000000061-LAPTOP.json"])
@pytest.mark.parametrize("here, flag", [(0, ""), (3, ""), (0, "--keep-journal"), (3, "--keep-journal")])
def test_nothing_goes_past_a_conflicted_copy_until_it_is_recovered(long, capsys, name, here, flag):
    laptop = GM(shutil.copytree(long.folder, Path("laptop")), None)
    notes(laptop, 6, "laptop")
    notes(long, here, "desk")
    desk = long.log()
    shutil.copy(laptop.folder / "journal/000000061.json", long.folder / "journal" / name)
    assert tui.main(["-c", str(long.folder), "status"]) == 0
    assert name in capsys.readouterr().err
    for command in ("note x", "undo", "backup b.zip", "check"):
        long.refused(command, name, "gamewarden recover")
    kept = [restored(long, rival["path"]).log() for rival in long(f"recover {flag}")["rivals"]]
    assert (long.log(), kept) == ((desk, [laptop.log()]) if flag else (laptop.log(), [desk] * bool(here)))
    assert long("note x", "backup b.zip", "check", "recover")["kept"] is None


def put_over(folder, old):
    shutil.rmtree(folder)
    shutil.copytree(old, folder)


@pytest.mark.parametrize("keep", [False, True])
async def test_an_open_ui_keeps_what_it_saw_when_an_older_folder_is_put_back(long, keep):
    old = GM(shutil.copytree(long.folder, Path("older")), None)
    notes(long, 45, "last week")  # two more files, which the UI has no need to read
    async with playing(long.folder) as player:
        await player.settle()
        ui = player.app.ui
        ui.actions.run(ui, "note")
        await player.keys("'Tonight", "enter")
        seen = long.log()
        for _ in range(2):  # a syncing service may delete the saved copy too
            put_over(long.folder, old.folder)
            ui.catch_up()
        player.app.paint()
        await player.sees("this terminal has seen", "ending “Tonight”", "This journal: 69 entries")
        long.refused("note elsewhere", "gamewarden recover")
        await player.keys(*["down"] * keep, "enter")
    assert long.log() == (old.log() if keep else seen)
    assert [restored(long, rival).log() for rival in long.folder.glob("rivals/*")] == [seen] * keep
    long("note x", "check")
    assert not list(long.folder.glob("journal/*seen*"))


@pytest.mark.parametrize("flag", ["", "--keep-journal"])
@pytest.mark.parametrize("noticed", [False, True])
def test_a_witness_goes_on_after_a_recovery_in_another_terminal(gm, flag, noticed):
    file = gm.folder / "journal/000000001.json"
    old = file.read_bytes()
    gm("note lost")
    ledger = gm.ledger
    ledger.journal.watch_for_rollbacks()
    file.write_bytes(old)
    if noticed:
        with pytest.raises(Diverged):
            ledger.refresh()
    gm(f"recover {flag}", "note after")
    assert ledger.refresh() and ledger.head.text == "after"
    gm("check")


def test_an_altered_format_1_journal_is_compared_with_its_cache(gm):
    as_format_1(gm)
    shutil.rmtree(gm.folder / "backups")
    rivals = {"is": "party", "id": 2, "name": "Rivals", "size": 4}
    data = msgspec.msgpack.encode({"format": 1, "number": 9, "records": [rivals]})
    (gm.folder / "checkpoint.cache").write_bytes(crc32(data).to_bytes(4) + data)
    gm("check")
    change(gm.folder / "journal/000000001.json", b'"Rivals","size":4', b'"Rivals","size":7')
    for command in ("check", "note x"):
        gm.refused(command, "was altered", "Rivals")
    assert gm.ledger.journal.manifest.format == 1
    (gm.folder / "checkpoint.cache").unlink()
    gm("note x", "check")


def test_a_recovery_on_a_full_disk_does_not_claim_that_nothing_changed(long, monkeypatch):
    for first in (21, 41):
        (long.folder / f"journal/{first:09}.json").write_text("garbled")
    before, replace = everything_in(long.folder), os.replace

    def until_full(source, target):
        if Path(target).name == "000000041.json":
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(source, target)

    with monkeypatch.context() as patch, pytest.raises(Refusal, match=r"part-way.*Free some disk") as caught:
        patch.setattr(os, "replace", until_full)
        long("recover")
    assert everything_in(long.folder) != before and "Nothing was changed" not in str(caught.value)
    assert long("recover", "check")["entries"] == 69


@pytest.mark.parametrize(
    "call, said", [("sync", "No action was saved"), ("sync_folder", "this was saved: Bells")]
)
def test_ctrl_c_says_whether_the_action_was_saved(empty, monkeypatch, capsys, call, said):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(disk if call == "sync" else storage, call, interrupt)
    assert tui.main(["-c", str(empty.folder), "note", "Bells"]) == 130
    assert said in capsys.readouterr().err
    assert ("Bells" in empty.log()) == ("Bells" in said)
