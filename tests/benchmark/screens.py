"""The installed program in a pseudo-terminal: first frame, keys, memory and bytes. Linux only."""

import re
import sys
from collections import namedtuple
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from time import perf_counter

from rules.world.notes import NoteRequest, add_note
from saves.store.ledger import Ledger
from tests.benchmark.report import ceiling, in_bytes, in_turns, megabytes, ms, ratio
from tests.benchmark.saving import bestiary
from tests.processes import PROGRAM
from tests.pty_terminal import Terminal

WIDE = (160, 48)
KEY_GAP = 0.015  # seconds. The cursor never rests, so no detail pane is sent between the keys
YARDSTICKS = Path(__file__).with_name("yardsticks.py")
# Each page's name, and the keys that reach it from Today.
LISTS = {
    "Today": "",
    "Regions": "2",
    "Raids": "22",
    "Creatures": "3",
    "Parties": "4",
    "Month": "5",
    "Journal": "6",
    "Hunts": "66",
    "Chases": "7",
}
DOWN_UP, RIGHT_LEFT = ["\x1b[B", "\x1b[A"], ["\x1b[C", "\x1b[D"]
FORM_KEYS = ["b", "o", "\x7f", "\x7f", *DOWN_UP]
Key = namedtuple("Key", "page seconds sent table", defaults=[None])


def launch(what, size=(80, 24), quiet=1):
    """A campaign's folder or a yardstick's name. Gives the terminal, and the seconds to its first frame."""
    ours = isinstance(what, Path)
    command, sign = (
        ((PROGRAM, "-c", what), b"Now ") if ours else ((sys.executable, YARDSTICKS, what), b"ready")
    )
    start = perf_counter()
    terminal = Terminal(*command, size=size, COLORTERM="truecolor")
    while sign not in terminal.sent:
        assert terminal.read(60), terminal.sent
    seconds = perf_counter() - start
    terminal.drain(quiet)
    return terminal, seconds


def _first_frame(what):
    terminal, seconds = launch(what, quiet=0)
    with terminal:
        return seconds


def first_frames(*whats, rounds=9):
    return in_turns([partial(_first_frame, what) for what in whats], rounds)


def press(terminal, key, quiet=0.03):
    """The seconds until the repaint arrives, and all the bytes that the key brought."""
    terminal.drain(0)  # such as a detail pane that followed the last key
    start = perf_counter()
    terminal.type(key)
    first = terminal.read(30)
    seconds = perf_counter() - start
    assert first, f"{key!r} drew nothing"
    return seconds, len(first) + len(terminal.drain(quiet))


def keys(folder, size=(80, 24), pages=LISTS):
    """The keys of each page and of the hunt form, each followed by one in the table; and turning to them."""
    moves, turns = [], []
    with launch(folder, size)[0] as terminal, launch("table", size)[0] as table:

        def move(name, keys):
            pairs = [
                (*press(terminal, key, KEY_GAP), press(table, own, KEY_GAP)[0])
                for key, own in zip(keys, cycle(DOWN_UP))
            ]
            seconds, sizes, theirs = zip(*pairs, strict=True)
            sent = max(median(sizes[0::2]), median(sizes[1::2]))  # one move there, and one back
            moves.append(Key(name, median(seconds), sent, median(theirs)))

        for name in pages:
            turns += [Key(name, *press(terminal, key, 0.3)) for key in LISTS[name]][-1:]
            move(name, (RIGHT_LEFT if name == "Month" else DOWN_UP) * 12)
            if LISTS[name]:
                press(terminal, "1", 0.3)
        turns.append(Key("hunt form", *press(terminal, "h", 0.3)))
        press(terminal, "\r")
        move("hunt form", FORM_KEYS * 6)
    return moves, turns


def peak_memory(what, keys="", *texts):
    with launch(what)[0] as terminal:
        terminal.type(keys, *texts)
        terminal.drain(1)
        status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024


def idle_and_news(folder):
    """The bytes of five idle seconds in a form, and the slowest showing of another writer's action."""
    with launch(folder)[0] as terminal:
        ledger, waits = Ledger(folder), []
        for number in range(9):
            ledger.do(add_note, NoteRequest(f"News {number}"))
            start = perf_counter()
            assert terminal.read(30)
            waits.append(perf_counter() - start)
            terminal.drain(0.05)
        press(terminal, "h", 0.5)
        return len(terminal.read(5)), max(waits)


def _slowest(where, moves):
    key = max(moves, key=lambda key: key.seconds / key.table)
    what = f"Key to repaint {where}, slowest page, against `DataTable`"
    return ratio(what, key.seconds, key.table, 2, where=key.page)


def rows(campaigns):
    large, vast = campaigns.played(50_000), campaigns.scratch / "vast"
    moves, turns = keys(large)
    yield _slowest("at 50,000", moves)
    yield _slowest("at 50,000 and 160x48", keys(large, WIDE)[0])
    bestiary(vast, 5_000, 2_000)
    vast_moves, vast_turns = keys(vast, pages=["Regions", "Creatures"])
    yield _slowest("with 5,000 creatures and 2,000 regions", vast_moves)
    key = max(turns + vast_turns, key=lambda key: key.seconds)
    yield ceiling("Opening a page or the hunt form in either, slowest", key.seconds, 0.1, ms, key.page)

    idle, news = idle_and_news(large)
    yield ceiling("Bytes in five idle seconds", idle, 0, in_bytes)
    for what, presses, most in (
        ("a cursor move in a list", moves[:-1], 1_000),
        ("a change of screen", turns, 12_000),
    ):
        key = max(presses, key=lambda key: key.sent)
        yield ceiling(f"Bytes for {what}, most", key.sent, most, in_bytes, key.page)
    yield ceiling("Another terminal's action on screen, slowest", news, 1, ms)

    bare = peak_memory("empty")
    for what, typed, sign in (
        ("open", "6", "What happened"),
        ("read to its end", "6\x1b[F", "world of Glass"),
    ):
        peak = peak_memory(large, typed, sign)
        yield ratio(f"Peak memory at 50,000, journal {what}, against an empty app", peak, bare, 4, megabytes)
