"""The installed program in a pseudo-terminal: first frame, keys, memory and bytes. Linux only."""

import re
import sys
from collections import namedtuple
from itertools import cycle
from pathlib import Path
from statistics import median
from time import perf_counter

from rules.world.notes import NoteRequest, add_note
from saves.store.ledger import Ledger
from tests.processes import PROGRAM
from tests.pty_terminal import Terminal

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


def launch(what, size=(80, 24)):
    """A campaign's folder or a yardstick's name. Gives the terminal, and the seconds to its first frame."""
    ours = isinstance(what, Path)
    command, sign = (
        ((PROGRAM, "-c", what), b"Lately") if ours else ((sys.executable, YARDSTICKS, what), b"ready")
    )
    start = perf_counter()
    terminal = Terminal(*command, size=size, COLORTERM="truecolor")
    while sign not in terminal.sent and (not ours or b"Under way" not in terminal.sent):
        assert terminal.read(60), terminal.sent
    seconds = perf_counter() - start
    terminal.drain()
    return terminal, seconds


def first_frames(*whats, rounds=9):
    """Taken in turns, so that a busy moment of the machine falls on all alike."""
    times = [[] for _ in whats]
    for _ in range(rounds):
        for what, taken in zip(whats, times, strict=True):
            terminal, seconds = launch(what)
            with terminal:
                taken.append(seconds)
    return [median(taken) for taken in times]


def press(terminal, key, quiet=0.03):
    """The seconds until the repaint arrives, and all the bytes that the key brought."""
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
            pairs = [(*press(terminal, key), press(table, own)[0]) for key, own in zip(keys, cycle(DOWN_UP))]
            seconds, sizes, theirs = zip(*pairs, strict=True)
            moves.append(Key(name, median(seconds), max(sizes), median(theirs)))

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
    """In megabytes."""
    with launch(what)[0] as terminal:
        terminal.type(keys, *texts)
        terminal.drain(1)
        status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024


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
