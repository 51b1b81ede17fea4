"""Kills, full disks and rival writers, against the installed program. KILLS=200 makes a long run."""

import json
import os
import signal
import subprocess
import time
from random import Random

import pytest

from rules import Refusal
from rules.play.raids import RaidRequest, add_raid
from rules.world.notes import NoteRequest, add_note
from saves.store import storage
from tests.drivers import GM
from tests.processes import PROGRAM, files_of, gamewarden, on_a_full_disk, posix_only, without_root_powers

pytestmark = posix_only


def writer(gm, name, count):
    script = gm.folder.with_name(f"{name}.txt")
    script.write_text("".join(f"note {name}-{number}\n" for number in range(count)))
    return subprocess.Popen(
        [PROGRAM, "-c", gm.folder, "run", script, "--json"], stdout=subprocess.PIPE, text=True
    )


def test_a_killed_writer_loses_nothing_that_it_reported(tmp_path):
    gm, rng, reported = GM(tmp_path / "c"), Random(0), []
    kills = int(os.environ.get("KILLS", "25"))
    for round_ in range(kills):
        with writer(gm, f"r{round_}", 2000) as process:
            first = process.stdout.readline()
            time.sleep(rng.uniform(0, 0.03))
            process.kill()
            reported += [json.loads(line)["text"] for line in (first, *process.stdout) if line.endswith("\n")]
        assert process.returncode == -signal.SIGKILL
        log = gm.log()
        assert set(reported) <= set(log)
        assert len(set(log)) == len(log)
    assert gm("check")["entries"] > kills


def test_four_writers_lose_and_duplicate_nothing(empty):
    for process in [writer(empty, name, 60) for name in "abcd"]:
        assert len(process.communicate()[0].splitlines()) == 60
    notes = empty("notes list")
    assert sorted(note["text"] for note in notes) == sorted(
        f"{name}-{n}" for name in "abcd" for n in range(60)
    )
    assert [note["id"] for note in notes] == list(range(1, 241))
    assert empty("check")["entries"] == 241


def test_a_frozen_writer_locks_nobody_out_and_overwrites_nothing_when_it_wakes(empty, monkeypatch):
    monkeypatch.setattr(storage, "LOCK_SECONDS", 0.05)
    rng, held = Random(1), 0
    with writer(empty, "frozen", 600) as process:
        process.stdout.readline()
        for number in range(30):
            time.sleep(rng.uniform(0, 0.01))
            process.send_signal(signal.SIGSTOP)
            os.waitid(os.P_PID, process.pid, os.WSTOPPED)
            held += any((empty.folder / "writing").iterdir())
            empty(f"note awake-{number}")
            process.send_signal(signal.SIGCONT)
        process.communicate()
    assert held > 10, "the writer was seldom frozen in mid-write, so this proved little"
    assert sorted(empty.log()[1:]) == sorted(
        [*(f"frozen-{n}" for n in range(600)), *(f"awake-{n}" for n in range(30))]
    )


def test_a_stale_ledger_checks_its_action_against_the_world_as_it_now_is(gm):
    stale = gm.ledger
    gm("region retire Fen")
    with pytest.raises(Refusal, match="retired"):
        stale.do(add_raid, RaidRequest("Fen"))
    stale.do(add_note, NoteRequest("after"))
    assert gm.log()[-2:] == ["Region Fen retired", "after"]


def test_a_full_disk_changes_nothing_and_the_action_can_be_retried(gm):
    before = files_of(gm.folder)
    full = on_a_full_disk(500, "-c", gm.folder, "note", "x")
    assert (full.returncode, full.stdout) == (1, "")
    assert "Free some disk space" in full.stderr and "Traceback" not in full.stderr
    assert files_of(gm.folder) == before
    assert gamewarden("-c", gm.folder, "note", "x").returncode == 0


def test_a_read_only_campaign_can_be_read_and_says_why_it_cannot_be_changed(gm):
    before, everything = files_of(gm.folder), [gm.folder, *gm.folder.rglob("*")]
    for path in everything:
        path.chmod(0o555)
    done = [
        gamewarden("-c", gm.folder, *line, preexec_fn=without_root_powers)
        for line in (["status"], ["note", "x"], ["new", gm.folder / "in"])
    ]
    for path in everything:
        path.chmod(0o755)
    assert [each.returncode for each in done] == [0, 1, 1]
    assert all("you may write to it" in each.stderr for each in done[1:])
    assert files_of(gm.folder) == before
