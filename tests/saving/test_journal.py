import json
import shutil
from pathlib import Path

import pytest
from tinydb import TinyDB

from rules import Refusal
from saves.backups.recovery import recover
from tests.drivers import GM
from tests.processes import files_of


def test_undo_and_redo_are_unlimited_and_survive_a_restart(long):
    before = long.log()
    long(*["undo"] * 68)
    long.refused("undo", "nothing to undo")
    assert long("region list") == []
    long(*["redo"] * 68)
    assert long.log() == before


def test_redo_brings_back_the_same_dice_until_something_else_is_done(gm):
    rolled = gm("hunt start Band boar Wood", "next", "hunt save 1")
    assert gm("undo", "redo", "hunt show 1")["saves"] == rolled["saves"]
    gm("undo", "note other")
    gm.refused("redo", "nothing to redo")


def test_the_same_seed_and_actions_give_the_same_rolls(tmp_path):
    logs = [
        GM(tmp_path / name, "--name G")("hunt until Wardens boar 'Barley Vale' --for 30", "export hunts")
        for name in "ab"
    ]
    assert logs[0] == logs[1] != []


def test_stock_tinydb_opens_every_file(long):
    files = sorted((long.folder / "journal").iterdir())
    numbers = []
    for file in files:
        with TinyDB(file, access_mode="r", encoding="utf-8") as database:
            numbers += [entry.doc_id for entry in database.table("entries")]
    assert (len(files), numbers) == (4, list(range(1, 70)))


@pytest.mark.parametrize("garble", [lambda data: b"", lambda data: data.replace(b"Rivals", b"Rovals")])
def test_a_bad_checkpoint_is_only_a_cache(long, garble):
    cache, parties = long.folder / "checkpoint.cache", long("party list")
    cache.write_bytes(garble(cache.read_bytes()))
    assert long("party list") == parties


DAMAGE = {
    "truncated": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "empty": lambda path: path.write_bytes(b""),
    "blank database": lambda path: path.write_bytes(b"{}"),
    "missing": Path.unlink,
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize(
    "name", ["campaign.json", "journal/000000001.json", "journal/000000021.json", "journal/000000061.json"]
)
def test_a_damaged_file_is_named_and_recovered_whole(long, name, damage):
    before, file = long.log(), long.folder / name
    DAMAGE[damage](file)
    damaged = files_of(long.folder)
    for line in ("status", "note more", "check"):
        with pytest.raises(Refusal, match=f"{file.name}.*recover"):
            long(line)
    assert files_of(long.folder) == damaged
    recovered = long("recover")
    assert (recovered["whole"], long.log(), long("check")["entries"]) == (True, before, 69)
    kept = [each.read_bytes() for each in Path(recovered["kept"]).iterdir()]
    assert kept == ([damaged[file]] if file in damaged else [])


def test_with_no_backups_recovery_saves_what_came_before_the_damage(long):
    shutil.rmtree(long.folder / "backups")
    DAMAGE["truncated"](long.folder / "journal/000000021.json")
    recovered = long("recover")
    assert not recovered["whole"] and 25 < recovered["entries"] < 35
    assert len(list(Path(recovered["kept"]).iterdir())) == 4  # the file, the two after it, and the manifest
    assert long("note again", "check")["entries"] == recovered["entries"] + 1


def test_check_finds_an_entry_that_was_altered(long):
    long("party edit Band --size 5")
    file = long.folder / "journal/000000061.json"
    file.write_text(file.read_text().replace('"size":4', '"size":9'))
    with pytest.raises(Refusal, match=r"000000061\.json was altered at entry 70"):
        long("check")
    assert long("recover", "party show Band")["size"] == 5


def test_a_sound_campaign_is_left_alone_by_recovery(long):
    assert recover(long.folder).repaired == []


def test_a_newer_format_is_refused_untouched(gm):
    (gm.folder / "campaign.json").write_text(
        json.dumps({"campaign": {"1": {"format": 99, "other": "shape"}}})
    )
    before = files_of(gm.folder)
    for line in ("status", "note x", "recover"):
        with pytest.raises(Refusal, match=r"format 99.*Upgrade"):
            gm(line)
    assert files_of(gm.folder) == before


def test_new_never_overwrites(gm):
    gm.refused(f"new {gm.folder}", "already exists")
