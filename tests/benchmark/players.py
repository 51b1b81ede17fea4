"""What players are shown."""

from functools import partial
from time import perf_counter

import tui
from tests.benchmark import saving
from tests.benchmark.report import ceiling, in_bytes, in_turns, ms, ratio
from tests.processes import PROGRAM
from tests.pty_terminal import Terminal

PARTY = "Wardens"


def _until_sent(terminal, sign):
    while sign.encode() not in terminal.sent:
        assert terminal.read(60), terminal.sent


def _watching(folder):
    """The terminal, and the seconds to a first frame that holds the sheet."""
    start = perf_counter()
    terminal = Terminal(PROGRAM, "-c", folder, "watch", PARTY, COLORTERM="truecolor")
    _until_sent(terminal, "What you know")
    return terminal, perf_counter() - start


def _first_frame(folder):
    terminal, seconds = _watching(folder)
    with terminal:
        return seconds


def _idle_and_news(folder):
    with _watching(folder)[0] as terminal:
        terminal.drain(1)
        idle, delays = len(terminal.drain(5)), []
        for word in ("Alder", "Birch", "Cedar", "Damson", "Elm"):
            tui.run("note", f"{word}wood", "--public", campaign=folder)
            start = perf_counter()
            _until_sent(terminal, f"{word}wood")
            delays.append(perf_counter() - start)
            terminal.drain()
    return idle, max(delays)


def _play_an_evening(folder):
    """The same one in each campaign."""

    def run(line):
        return tui.run(*line.split(), campaign=folder)

    for hunt in run("hunt list"):
        if hunt["stage"] in ("searching", "find die", "encounter"):
            run(f"hunt abandon {hunt['id']}")
    run("evening")
    for _ in range(10):
        hunt = run(f"hunt start {PARTY} boar Elderwood --days 1 --anyway --no-travel")["id"]
        run("advance 1")
        run(f"hunt save {hunt} --dice 1,2")
        run("note Smoke --public")


def rows(campaigns):
    folders = [campaigns.played(entries) for entries in (50_000, 5_000)]
    for folder in folders:
        _play_an_evening(folder)
    yield ratio(
        "A recap of one evening at 50,000, against 5,000", *saving.commands(["recap", PARTY], *folders), 2
    )
    frames = in_turns([partial(_first_frame, folder) for folder in folders], 7)
    yield ratio("The first frame of `watch` at 50,000, against 5,000", *frames, 2)
    idle, news = _idle_and_news(folders[0])
    yield ceiling("Bytes from `watch` in five idle seconds", idle, 0, in_bytes)
    yield ceiling("An action on the `watch` screen at 50,000, slowest", news, 1, ms)
