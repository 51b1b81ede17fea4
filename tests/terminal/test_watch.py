"""The players' screen, as the installed program in a pseudo-terminal."""

import os
import string
import sys
from pathlib import Path

import pytest

from tests.processes import PROGRAM, gamewarden, without_root_powers
from tests.pty_terminal import Terminal


def watching(gm, party="Band", **more):
    return Terminal(PROGRAM, "-c", gm.folder, "watch", party, **more)


def everything_in(*folders):
    return {path: path.stat().st_mtime_ns for folder in folders for path in [folder, *folder.rglob("*")]}


def test_it_follows_the_gm_and_is_silent_in_between(gm):
    with watching(gm) as terminal:
        terminal.sees("Band", "1 Thaw 1", "Nothing to tell yet")
        gm("note 'Bells ring' --public", "advance 3")
        terminal.sees("Bells ring", "4 Thaw 1")
        terminal.drain()
        gm("note 'The duke is a wolf'", "hunt start Rivals boar Wood")
        assert terminal.drain(1) == b""
        gm("undo", "undo", "undo", "undo")
        terminal.sees("1 Thaw 1", "Nothing to tell yet")
        gm("party edit Band --name Crew", "party edit Rivals --name Band", "note Renamed --public")
        terminal.sees("Crew", "Renamed")


@pytest.mark.parametrize("leave", ["q", "\x03"])
def test_no_other_key_leaves_or_writes(gm, leave):
    gm(*["note words"] * 120)
    for cache in gm.folder.glob("*.cache"):
        cache.unlink()
    home = Path(os.environ["HOME"])
    before = everything_in(gm.folder, home, Path.cwd())
    controls = "".join(chr(code) for code in range(32) if code not in (3, 27))
    functions = "".join(f"\x1b[{code}~" for code in (2, 3, 5, 6, 15, 17, 21, 24)) + "\x1bOP\x1b[Z\x1b[A\x1b[D"
    with watching(gm, EDITOR=f"touch {home}/edited") as terminal:
        terminal.sees("Story")
        terminal.type(string.printable.replace("q", "") + controls + functions + "\x1b[200~q\x1b[201~")
        terminal.resize(20, 4)
        terminal.drain()
        terminal.resize(80, 24)
        terminal.drain()
        assert terminal.process.poll() is None
        assert b"Rivals" not in terminal.sent
        terminal.type(leave)
        terminal.drain()
        assert terminal.process.wait(10) == 0
    assert everything_in(gm.folder, home, Path.cwd()) == before


def test_it_needs_only_to_read(gm):
    gm("note 'Bells ring' --public")
    for path in [gm.folder, *gm.folder.rglob("*")]:
        path.chmod(0o555 if path.is_dir() else 0o444)
    with watching(gm, before=without_root_powers) as terminal:
        terminal.sees("Bells ring")


def test_a_party_that_is_undone_does_not_become_the_next_one_added(gm):
    gm("party add Scouts --size 2")
    with watching(gm, "Scouts") as terminal:
        terminal.sees("Story")
        gm("undo", "party add Assassins --size 2")
        terminal.sees("no party of that name")
        assert b"Assassins" not in terminal.sent


def test_its_errors_name_no_party_path_or_entry(gm):
    missed = gamewarden("-c", gm.folder, "watch", "Rival")
    assert missed.returncode == 1 and "Rivals" not in missed.stderr
    gm("note 'The duke is a wolf'")
    file = gm.ledger.journal.path(1)
    sound = file.read_bytes()
    with watching(gm) as terminal:
        terminal.sees("Story")
        file.write_bytes(sound.replace(b"duke", b"earl"))
        terminal.sees("cannot be read")
        damaged = gamewarden("-c", gm.folder, "watch", "Band")
        file.write_bytes(sound)
        terminal.sees("Story")
    assert damaged.returncode == 1
    said = terminal.sent.decode() + damaged.stderr
    assert not any(secret in said for secret in (gm.folder.name, "wolf", "Traceback"))


def test_a_fault_of_its_own_prints_no_traceback(gm):
    broken = (
        "import sys, tui, tui.watch.player_screen as b; b.PlayerScreen.press = None; sys.exit(tui.main())"
    )
    with Terminal(sys.executable, "-c", broken, "-c", gm.folder, "watch", "Band") as terminal:
        terminal.sees("Story")
        terminal.type("x", "an internal error")
        assert terminal.process.wait(10) == 1
    assert b"Traceback" not in terminal.sent and b".py" not in terminal.sent
