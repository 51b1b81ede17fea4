"""The palette, the `search` command and the detail pane."""

from functools import partial

import tui
from tests.benchmark.report import ceiling, in_bytes, in_turns, ms, ratio
from tests.benchmark.saving import command
from tests.benchmark.screens import DOWN_UP, launch, press

TYPED = ("simurgh", "add note", "hnt", "creature 4999", "no such words")


def _palette_keys(folder):
    """Return the seconds of each key. They follow at typing speed, while the journal is being searched."""
    seconds = []
    with launch(folder)[0] as terminal:
        for text in TYPED:
            seconds.append(press(terminal, ":", 0.05)[0])
            for letter in text:
                seconds.append(press(terminal, letter, 0.05)[0])
            press(terminal, "\x1b", 0.7)
    return seconds


def _pane_bytes(folder):
    """Return the most bytes for one move in a list, with the pane that follows once the cursor rests."""
    sizes = []
    with launch(folder)[0] as terminal:
        for section in "2346":
            press(terminal, section, 1)
            sizes += [press(terminal, key, 0.5)[1] for key in DOWN_UP]
    return max(sizes)


def rows(campaigns):
    folder = campaigns.played(50_000)
    yield ceiling(
        "Bytes for a cursor move and then its detail pane, most", _pane_bytes(folder), 3_000, in_bytes
    )
    sheet = campaigns.scratch / "many-creatures.csv"
    lines = (f"Creature {number},common,It is number {number} of its kind.\n" for number in range(5_000))
    sheet.write_text("name,rarity,notes\n" + "".join(lines), "utf-8")
    many = campaigns.played(50_000)
    tui.run("import", "creatures", str(sheet), campaign=many)
    yield ceiling(
        "A key in the palette at 50,000 with 5,000 creatures, slowest", max(_palette_keys(many)), 0.05, ms
    )
    searches = [partial(command, folder, "search", text) for text in ("no such words", "simurgh", "boar")]
    status, *found = in_turns([partial(command, folder, "status"), *searches], 7)
    yield ratio("`search` at 50,000, slowest of three, against `status`", max(found), status, 3)
