"""Typing over a line with 150 ms of delay each way."""

import sys
from difflib import SequenceMatcher
from pathlib import Path
from time import perf_counter, sleep

import tui
from tests.benchmark.report import ceiling, ms
from tests.processes import PROGRAM
from tests.pty_terminal import Terminal

DELAY = 0.15
KEY_GAP = 0.03  # so ten keys are typed before the first is echoed
LEFT, RIGHT, BACKSPACE = "\x1b[D", "\x1b[C", "\x7f"
WORDS = [f"word{number}" for number in range(20)]
# The keys that lead to each screen of a new hunt, and a text that the screen shows.
HUNT_SCREENS = (("h", "Party"), ("zep\rboar\relder\r", "Zephyrs set out"))


def _connect(folder):
    relay = Path(__file__).with_name("relay.py")
    terminal = Terminal(sys.executable, relay, DELAY, PROGRAM, "-c", folder, COLORTERM="truecolor")
    terminal.sees(" Now ")
    terminal.drain(1)
    return terminal


def _wrong_letters(terminal, folder):
    """Type a note without waiting for the screen, correcting each word. Count the letters that differ."""
    keys = ["N"]
    for word in WORDS:
        keys += [*word[1:], "x", BACKSPACE, *[LEFT] * len(word[1:]), word[0], *[RIGHT] * len(word[1:]), " "]
    for key in [*keys, "\r"]:
        terminal.type(key)
        sleep(KEY_GAP)
        terminal.feed(terminal.read(0))
    terminal.drain(1)
    meant, saved = " ".join(WORDS), tui.run("log", "--last", "1", campaign=folder)[0]["text"]
    same = sum(block.size for block in SequenceMatcher(None, meant, saved, False).get_matching_blocks())
    return len(keys) + 1, max(len(meant), len(saved)) - same


def _hunt_waits(terminal, folder):
    """Return the seconds from typing each screen's keys to seeing it."""
    waits = []
    for keys, text in HUNT_SCREENS:
        assert text not in terminal.text
        start = perf_counter()
        terminal.type(keys, text)
        waits.append(perf_counter() - start)
    hunt = max(tui.run("hunt", "list", campaign=folder), key=lambda hunt: hunt["id"])
    assert (hunt["party"], hunt["creature"], hunt["region"]) == ("Zephyrs", "boar", "Elderwood")
    return waits


def rows(campaigns):
    folder = campaigns.played(50_000)
    tui.run("party", "add", "Zephyrs", "--size", "4", campaign=folder)
    with _connect(folder) as terminal:
        typed, wrong = _wrong_letters(terminal, folder)
        what = "Keys lost or reordered at 50,000, with 150 ms of delay each way"
        yield ceiling(what, wrong, 0, str, f"{typed} keys")
        waits = _hunt_waits(terminal, folder)
    trips = sum(int(wait / (2 * DELAY)) for wait in waits)
    what = "Round trips for a new hunt on that line, against its screens"
    yield ceiling(what, trips, len(HUNT_SCREENS), str, " and ".join(map(ms, waits)))
