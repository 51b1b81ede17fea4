"""A campaign with 2,000 topics: its pages, its first frame, and its vault."""

from functools import partial
from itertools import count

import tui
from tests.benchmark.report import ceiling, long_and_short, ms, ratio, timed
from tests.benchmark.screens import first_frames, launch, press


def _page_times(folder, names):
    """The seconds that each page takes to open from the palette. Each is the first of its run."""
    seconds = {}
    for name in names:
        with launch(folder)[0] as terminal:
            press(terminal, f":{name}", 0.5)
            seconds[name] = press(terminal, "\r", 0.1)[0]
    return seconds


def rows(campaigns):
    large, small = campaigns.played(50_000), campaigns.played(5_000)
    topics = tui.run("topic", "list", campaign=large)
    villain = topics[0]["notes"].partition("]]")[0].removeprefix("[[")
    seconds = _page_times(
        large, [villain, topics[-1]["name"], "Wardens", "boar", "Elderwood", "Topics", "Evenings"]
    )
    slowest = max(seconds, key=seconds.get)
    yield ceiling(
        "Opening a page with its links, with 2,000 topics at 50,000, slowest",
        seconds[slowest],
        0.1,
        ms,
        slowest,
    )
    yield ratio(
        "First frame with 2,000 topics at 50,000, against an empty app", *first_frames(large, "empty"), 1.5
    )

    numbers = count()

    def export(folder):
        return timed(
            tui.run, "export", "vault", str(campaigns.scratch / f"vault-{next(numbers)}"), campaign=folder
        )

    times = long_and_short(partial(export, large), partial(export, small))
    yield ratio("Exporting a vault of 2,000 topics at 50,000, against a tenth of both", *times, 12)
