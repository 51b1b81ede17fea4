"""Altered bytes, old copies put back, and histories that part."""

import json
import shutil
import subprocess
from random import Random

import pytest

from rules import Refusal
from saves.backups.recovery import recover
from tests.drivers import GM
from tests.saving.folders import as_format_1, change, everything_in, notes, put_back, restored

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
BOTH_FORMATS = pytest.mark.parametrize("saved", [lambda gm: gm, as_format_1], ids=["format 2", "format 1"])


def stops(gm, *words):
    """A write and a check both say so, and leave every file as it is."""
    before = {path: data for path, data in everything_in(gm.folder).items() if data}
    for line in ("note x", "check"):
        with pytest.raises(Refusal) as caught:
            gm(line)
        assert all(word in str(caught.value) for word in words), caught.value
    after = {path: data for path, data in everything_in(gm.folder).items() if data}
    assert {path for path, _ in before.items() ^ after.items()} <= set(gm.folder.glob("*.cache"))


@BOTH_FORMATS
def test_a_change_in_the_first_file_is_not_blamed_on_the_second(small_files, empty, saved):
    empty("party add Band --size 4")
    notes(empty, 25)
    empty("party edit Band --size 5")
    notes(empty, 35)
    before = saved(empty).log()
    change(empty.folder / "journal/000000001.json", b'"size":4', b'"size":9')
    stops(empty, "000000001.json", "recover")
    recovered = empty("recover")
    assert (recovered["entries"], recovered["whole"], recovered["mended"]) == (63, True, ["000000001.json"])
    assert empty.log() == before
    assert empty("note x", "check")["entries"] == 64


def test_any_altered_byte_is_named_with_its_file_and_recovered(small_files, gm):
    notes(gm, 14)
    rng, sound = Random(1), {path: path.read_bytes() for path in gm.folder.rglob("*.json")}
    for path, data in sorted(sound.items()):
        every = range(len(data))
        for place in (
            every if path.name == "campaign.json" else [*every[:18], *every[-22:], *rng.sample(every, 25)]
        ):
            other = rng.choice([byte for byte in b' 0137a"}\xff' if byte != data[place]])
            path.write_bytes(data[:place] + bytes([other]) + data[place + 1 :])
            with pytest.raises(Refusal, match=f"{path.name} .*recover"):
                gm("check")
            recovered = recover(gm.folder)
            assert (path.read_bytes(), recovered.whole, recovered.rivals) == (data, True, [])
            shutil.rmtree(recovered.kept)


@pytest.mark.parametrize("name", ["campaign.json", "journal/000000021.json", "journal/000000061.json"])
@pytest.mark.parametrize(
    "alter",
    [lambda data: data + b"\r\n", lambda data: json.dumps(json.loads(data), indent=2).encode()],
    ids=["a line end", "laid out anew"],
)
def test_white_space_is_an_alteration_too_and_costs_no_entry(long, name, alter):
    path, before = long.folder / name, long.log()
    if name != "campaign.json":
        shutil.rmtree(long.folder / "backups")
    path.write_bytes(alter(path.read_bytes()))
    stops(long, path.name)
    long("recover", "check")
    assert long.log() == before


@pytest.mark.parametrize("old, new", [(b'"format":3', b'"format":4'), (b'"format":3', b'"format":1')])
def test_an_altered_format_number_is_damage_and_no_other_release(long, old, new):
    change(long.folder / "campaign.json", old, new)
    stops(long, "campaign.json", "recover")
    assert long("recover", "check")["entries"] == 69


@BOTH_FORMATS
def test_an_altered_seed_is_put_right(long, saved):
    change(saved(long).folder / "campaign.json", b'"seed":1', b'"seed":2')
    stops(long, "campaign.json")
    long("recover")
    assert long.ledger.journal.manifest.seed == 1


def test_a_changed_parent_in_format_1_is_found_with_no_backup_to_compare(long):
    shutil.rmtree(as_format_1(long).folder / "backups")
    change(long.folder / "journal/000000061.json", b'"parent":65', b'"parent":35')
    with pytest.raises(Refusal, match=r"000000061\.json holds entry 66"):
        long("check")


def test_copies_that_are_each_damaged_give_the_whole_history_together(long):
    before = long.log()
    shutil.rmtree(long.folder / "backups/closed")
    change(long.folder / "journal/000000021.json", b"note 13", b"nose 13")
    change(long.folder / "backups/latest/000000021.bak", b'"text":"note 25', b'"text":note 25')
    assert long("recover")["whole"]
    assert long.log() == before


def test_a_damaged_backup_stops_no_play_and_is_set_aside(long):
    change(long.folder / "backups/latest/000000061.bak", b"note 55", b"nose 55")
    assert "1 damaged file" in long("note x")["warnings"][0]
    [kept] = long.folder.glob("damaged/*/*")
    assert b"nose 55" in kept.read_bytes()


@pytest.mark.parametrize("name, more", [("journal/000000001.json", 8), ("campaign.json", 25)])
def test_an_old_copy_put_back_stops_the_writer_and_recovery_takes_the_longer(small_files, gm, name, more):
    old, short = (gm.folder / name).read_bytes(), gm.log()
    notes(gm, more)
    whole = gm.log()
    (gm.folder / name).write_bytes(old)
    stops(gm, name, "old copy", "--keep-journal")
    recovered = recover(gm.folder)
    assert (recovered.whole, recovered.rivals, gm.log()) == (True, [], whole)
    assert "on purpose" in recovered.text
    assert restored(gm, recovered.as_it_stood.path).log()[: len(short)] == short
    assert gm("note x", "check")["entries"] == 10 + more


def test_an_old_manifest_is_noticed_with_no_backups(small_files, gm):
    old = (gm.folder / "campaign.json").read_bytes()
    notes(gm, 25)
    (gm.folder / "campaign.json").write_bytes(old)
    shutil.rmtree(gm.folder / "backups")
    stops(gm, "campaign.json does not name the journal file 000000021.json")
    assert gm("recover")["entries"] == 34


def test_a_snapshot_is_never_pruned_while_it_holds_what_the_journal_lacks(long, real_day):
    old = everything_in(long.folder)
    real_day(2999, 1, 1)
    long("note 'only in the snapshot'")
    put_back(long.folder, old)
    stops(long, "2999-01-01")
    long("recover")
    assert long.log()[-1] == "only in the snapshot"


def test_a_gm_who_rolled_back_on_purpose_keeps_the_shorter_history_for_good(long):
    old, short = everything_in(long.folder / "journal"), long.log()
    manifest = (long.folder / "campaign.json").read_bytes()
    notes(long, 40, "regretted")
    whole = long.log()
    put_back(long.folder, {**old, "campaign.json": manifest})
    [rival] = recover(long.folder, keep_journal=True).rivals
    assert (long.log(), restored(long, rival.path).log()) == (short, whole)
    long("note afresh")
    assert long("recover")["mended"] == []
    (long.folder / "journal/000000061.json").unlink()
    assert (recover(long.folder).rivals, long.log()) == ([], [*short, "afresh"])


@BOTH_FORMATS
@pytest.mark.parametrize("here, there", [(3, 6), (6, 3), (5, 30), (30, 5)])
def test_of_two_histories_the_longer_is_taken_and_the_other_kept(long, tmp_path, saved, here, there):
    other = GM(shutil.copytree(long.folder, tmp_path / "laptop"), None)
    other("advance 3")
    notes(other, there, "there")
    notes(long, here, "here")
    longer, shorter = sorted([saved(long).log(), saved(other).log()], key=len, reverse=True)
    shutil.copytree(other.folder / "journal", long.folder / "journal", dirs_exist_ok=True)
    shutil.copyfile(other.folder / "campaign.json", long.folder / "campaign.json")
    stops(long, "000000061.json differs from its backup", "entry 70")
    recovered = recover(long.folder)
    [rival] = recovered.rivals
    assert (long.log(), restored(long, rival.path).log()) == (longer, shorter)
    assert recovered.as_it_stood is None
    assert f"day 0, ending “here {here - 1}”" in recovered.text
    assert f"day 3, ending “there {there - 1}”" in recovered.text
    assert long("note x", "recover")["mended"] == []


def git(gm, *words, code=0):
    options = ["-c", "user.name=GM", "-c", "user.email=gm@example.com", "-c", "core.autocrlf=true"]
    done = subprocess.run(["git", *options, *words], cwd=gm.folder, check=False, capture_output=True)
    assert done.returncode == code, done.stderr


@needs_git
@pytest.mark.parametrize("more", [4, 30])
def test_both_sides_of_a_merge_conflict_are_kept(small_files, gm, more):
    git(gm, "init", "-b", "desk")
    git(gm, "add", ".")
    git(gm, "commit", "-m", "An evening")
    git(gm, "branch", "laptop")
    logs = []
    for branch, count in (("laptop", more + 1), ("desk", more)):
        git(gm, "checkout", branch)
        notes(gm, count, branch)
        logs.append(gm.log())
        git(gm, "add", ".")
        git(gm, "commit", "-m", "Another")
    git(gm, "merge", "laptop", code=1)
    stops(gm, "recover")
    recovered = recover(gm.folder)
    [rival] = recovered.rivals
    assert [gm.log(), restored(gm, rival.path).log()] == logs
    assert (gm.ledger.journal.manifest.seed, gm("note x", "recover")["mended"]) == (1, [])


@needs_git
@pytest.mark.parametrize("ignored", ["", "backups/"])
def test_git_stash_splices_nothing(small_files, gm, ignored):
    (gm.folder / ".gitignore").write_text(ignored)
    git(gm, "init")
    git(gm, "add", ".")
    git(gm, "commit", "-m", "An evening")
    notes(gm, 20, "stashed")
    stashed = gm.log()
    git(gm, "stash")
    stops(gm, "old copy")
    recover(gm.folder, keep_journal=True)
    notes(gm, 14, "later")
    later = gm.log()
    git(gm, "checkout", ".")
    git(gm, "stash", "pop")
    stops(gm, "000000021.json")
    recover(gm.folder)
    histories = [gm.log(), *(restored(gm, path).log() for path in gm.folder.glob("rivals/*"))]
    assert stashed in histories and later in histories
    gm("note x", "check")


@pytest.mark.parametrize(
    "name", ["000000061 (conflicted copy).json", "000000061.sync-conflict-20260101.json"]
)
@pytest.mark.parametrize("theirs", [2, 6])
def test_the_play_in_a_syncing_services_conflicted_copy_is_kept(long, tmp_path, name, theirs):
    laptop = GM(shutil.copytree(long.folder, tmp_path / "laptop"), None)
    notes(long, 4, "desk")
    notes(laptop, theirs, "laptop")
    logs = sorted([long.log(), laptop.log()], key=len, reverse=True)
    shutil.copy(laptop.folder / "journal/000000061.json", long.folder / "journal" / name)
    [rival] = recover(long.folder).rivals
    assert [long.log(), restored(long, rival.path).log()] == logs
    assert long("note x", "check", "recover")["rivals"] == []
    assert (long.folder / "journal" / name).exists()


def test_files_that_are_not_ours_are_passed_over(long):
    strays = [
        "journal/._000000001.json",
        "journal/000000061 (conflicted copy).json",
        "backups/latest/000000001 2.bak",
        "backups/latest/._000000001.bak",
        "backups/closed/.DS_Store",
        "writing/.DS_Store",
    ]
    for name in strays:
        (long.folder / name).write_text("theirs")
    assert long("note x", "check", "recover")["mended"] == []
    (long.folder / "journal/000000001.json").unlink()
    assert long("recover")["whole"]
    assert restored(long, long.folder / "backups/latest").log() == long.log()
    assert all((long.folder / name).read_text() == "theirs" for name in strays)
